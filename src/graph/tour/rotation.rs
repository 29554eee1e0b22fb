//! Finds tours of large boards quickly, though it can never show that there is none.
//!
//! A path grows at its *head* by Warnsdorff's rule: go to the square with the fewest ways on. When
//! it is stuck, it gets a new head by Pósa's rotation. The head is joined to a *pivot* that is
//! already on the path, and the part after the pivot is reversed. If `e` is a move from `b`, then
//! `a b c d e` becomes `a b e d c`. Pivots are chosen to bring the head near an unvisited square.

use fastrand::Rng;

use super::graph::{Ends, TourGraph};
use crate::limits::{Budget, Stop};

const OFF_PATH: usize = usize::MAX;
/// A random number below this is added to each pivot's distance, so that rotations do not go round
/// in circles.
const PIVOT_NOISE: u32 = 6;
/// The limits are checked once in this many steps.
const STEPS_PER_CHECK: usize = 256;

/// Looks for a tour with up to `effort` moves and rotations. Each `seed` makes other choices.
pub(super) fn tour(
    graph: &TourGraph,
    ends: Ends,
    seed: u64,
    effort: usize,
    budget: &Budget,
) -> Result<Option<Vec<usize>>, Stop> {
    let mut rng = Rng::with_seed(seed);
    let nearness_to_middle = graph.nearness_to_middle();
    let moves = &graph.moves;
    let (given, last) = match ends {
        Ends::Open { first, last } => (first, last),
        Ends::Closed => (None, None),
    };
    let is_closed = matches!(ends, Ends::Closed);
    // An open tour starts on a square with few moves, which would be hard to reach later. A closed
    // one starts on a square with many, because it has to come back.
    let rating = |&node: &usize| {
        let degree = moves.degree(node);
        (if is_closed { usize::MAX - degree } else { degree }, rng.u32(..))
    };
    let starts = moves.nodes().filter(|&node| graph.may_end(node));
    let Some(first) = given.or_else(|| starts.min_by_key(rating)) else { return Ok(None) };
    // The square that the head must be one move from in the end. A given last square is kept off
    // the path until then.
    let target = if is_closed { Some(first) } else { last };
    let squares_to_visit = if last.is_some() { graph.len() - 1 } else { graph.len() };

    let mut path = vec![first];
    // Each square's index in the path.
    let mut place = vec![OFF_PATH; graph.len()];
    place[first] = 0;
    // Each square's distance from the nearest one that the head is trying to get to. It is
    // measured once each time that the path gets stuck.
    let mut to_wanted: Option<Vec<u32>> = None;
    for step in 0..effort {
        if step % STEPS_PER_CHECK == 0 {
            budget.check()?;
        }
        let head = path[path.len() - 1];
        let is_fresh = |node: usize| place[node] == OFF_PATH && Some(node) != last;
        let fresh = |node: usize| moves.neighbours(node).filter(move |&next| is_fresh(next));
        if let Some(next) =
            fresh(head).min_by_key(|&next| (fresh(next).count(), nearness_to_middle[next]))
        {
            place[next] = path.len();
            to_wanted = None;
            path.push(next);
            continue;
        }
        let is_complete = path.len() == squares_to_visit;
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
        let to_wanted =
            to_wanted.get_or_insert_with(|| moves.distances(moves.nodes().filter(is_wanted)));
        let pivots = moves
            .neighbours(head)
            .map(|pivot| place[pivot])
            .filter(|&pivot| pivot < path.len().saturating_sub(2));
        let Some(pivot) = pivots
            .min_by_key(|&pivot| to_wanted[path[pivot + 1]].saturating_add(rng.u32(..PIVOT_NOISE)))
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
