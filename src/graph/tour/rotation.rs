//! Finds tours of large boards quickly, though it can never show that there is none.
//!
//! The path grows by Warnsdorff's rule. When it is stuck, its head leaps to a square already on it
//! and the part beyond that square is turned round, which gives a new head (Pósa's rotation).

use fastrand::Rng;

use super::search::{Ends, centrality, is_mostly_dark};
use crate::board::{Adjacency, Square};
use crate::limits::{Budget, Stop};

const OFF_PATH: usize = usize::MAX;

pub(super) fn tour(
    graph: &Adjacency,
    squares: &[Square],
    ends: Ends,
    seed: u64,
    effort: usize,
    budget: &Budget,
) -> Result<Option<Vec<usize>>, Stop> {
    let mut rng = Rng::with_seed(seed);
    let centrality = centrality(squares);
    let mostly_dark = is_mostly_dark(squares);
    let may_start =
        |&node: &usize| graph.len().is_multiple_of(2) || squares[node].is_dark() == mostly_dark;
    let given = if let Ends::Open { first, .. } = ends { first } else { None };
    // An open tour does well to start in a tight spot; a closed one must be able to come back.
    let rating = |&node: &usize| {
        (
            if matches!(ends, Ends::Joined) { 8 - graph.degree(node) } else { graph.degree(node) },
            rng.u32(..),
        )
    };
    let Some(first) = given.or_else(|| (0..graph.len()).filter(may_start).min_by_key(rating))
    else {
        return Ok(None);
    };

    let mut path = vec![first];
    let mut place = vec![OFF_PATH; graph.len()];
    place[first] = 0;
    // The distances to the squares that the head is trying to get to.
    let mut lure: Option<Vec<u32>> = None;
    for step in 0..effort {
        if step % 256 == 0 {
            budget.check()?;
        }
        let head = path[path.len() - 1];
        let fresh = |node: usize| graph.neighbours(node).filter(|&next| place[next] == OFF_PATH);
        if let Some(next) = fresh(head).min_by_key(|&next| (fresh(next).count(), centrality[next]))
        {
            place[next] = path.len();
            lure = None;
            path.push(next);
            continue;
        }
        let is_complete = path.len() == graph.len();
        if is_complete && (!matches!(ends, Ends::Joined) || graph.has_edge(head, first)) {
            return Ok(Some(path));
        }
        // A head keeps its colour through rotations, so only squares of the other colour can be
        // next.
        let is_wanted = |&node: &usize| {
            if is_complete {
                node == first
            } else {
                place[node] == OFF_PATH && squares[node].is_dark() != squares[head].is_dark()
            }
        };
        let lure = lure.get_or_insert_with(|| graph.distances((0..graph.len()).filter(is_wanted)));
        let pivots = graph
            .neighbours(head)
            .map(|pivot| place[pivot])
            .filter(|&pivot| pivot + 2 < path.len());
        let Some(pivot) =
            pivots.min_by_key(|&pivot| lure[path[pivot + 1]].saturating_add(rng.u32(..6)))
        else {
            return Ok(None);
        };
        path[pivot + 1..].reverse();
        for index in pivot + 1..path.len() {
            place[path[index]] = index;
        }
    }
    Ok(None)
}
