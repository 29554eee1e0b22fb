//! Counts the shortest solutions as people count them, ignoring the order of independent moves.
//!
//! Two solutions count as one if exchanging two neighbouring moves, again and again, turns one into
//! the other with every solution on the way legal. For example, `a1-b3 c1-a2` and `c1-a2 a1-b3` are
//! one opening. No solution is ever listed, since there can be astronomically many.

mod classes;
mod layer_moves;
mod sleep_sets;

use num_bigint::BigUint;

use layer_moves::MoveLister;

use super::graph::SolutionGraph;
use crate::limits::{Budget, Stop};
use crate::search::model::{Model, Property};

/// `graph` must have every position that lies on a shortest solution. It fails with [`Stop::Size`]
/// if the count would take more than some seconds.
pub(super) fn count_distinct(
    model: &Model,
    budget: &Budget,
    graph: &dyn SolutionGraph,
) -> Result<BigUint, Stop> {
    let mut lister = MoveLister::new(model, budget, graph);
    if model.has(&[Property::MovesCommute]) {
        sleep_sets::count(&mut lister)
    } else {
        classes::count(&mut lister)
    }
}
