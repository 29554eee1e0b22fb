//! Finds tours of large boards quickly, though it can never show that there is none.
//!
//! The path grows by Warnsdorff's rule. When it is stuck, its head leaps to a square already on it
//! and the part beyond that square is turned round, which gives a new head (Pósa's rotation).

use fastrand::Rng;

use super::graph::{Ends, TourGraph};
use crate::limits::{Budget, Stop};

const OFF_PATH: usize = usize::MAX;

pub(super) fn tour(
    graph: &TourGraph,
    ends: Ends,
    seed: u64,
    effort: usize,
    budget: &Budget,
) -> Result<Option<Vec<usize>>, Stop> {
    let mut rng = Rng::with_seed(seed);
    let centrality = graph.centrality();
    let moves = &graph.moves;
    let (given, last) = match ends {
        Ends::Open { first, last } => (first, last),
        Ends::Joined => (None, None),
    };
    let is_closed = matches!(ends, Ends::Joined);
    // An open tour does well to start in a tight spot; a closed one must be able to come back.
    let rating = |&node: &usize| {
        let degree = moves.degree(node);
        (if is_closed { usize::MAX - degree } else { degree }, rng.u32(..))
    };
    let starts = moves.nodes().filter(|&node| graph.may_end(node));
    let Some(first) = given.or_else(|| starts.min_by_key(rating)) else { return Ok(None) };
    // The square that the head must be a move from, once the path has all others.
    let target = is_closed.then_some(first).or(last);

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
        let is_fresh = |node: usize| place[node] == OFF_PATH && Some(node) != last;
        let fresh = |node: usize| moves.neighbours(node).filter(move |&next| is_fresh(next));
        if let Some(next) = fresh(head).min_by_key(|&next| (fresh(next).count(), centrality[next]))
        {
            place[next] = path.len();
            lure = None;
            path.push(next);
            continue;
        }
        let is_complete = path.len() + usize::from(last.is_some()) == graph.len();
        if is_complete && target.is_none_or(|target| moves.has_edge(head, target)) {
            path.extend(last);
            return Ok(Some(path));
        }
        // A head keeps its side through rotations, so only squares of the other side can be next.
        let is_wanted = |&node: &usize| {
            if is_complete {
                Some(node) == target
            } else {
                is_fresh(node) && graph.parity_allows(node, head, 1)
            }
        };
        let lure = lure.get_or_insert_with(|| moves.distances(moves.nodes().filter(is_wanted)));
        let pivots = moves
            .neighbours(head)
            .map(|pivot| place[pivot])
            .filter(|&pivot| pivot < path.len().saturating_sub(2));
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
