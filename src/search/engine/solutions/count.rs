//! Counts the shortest solutions. The number of paths to a position is the sum of the numbers of
//! paths to its parents.

use num_bigint::BigUint;

use super::graph::{SolutionGraph, positions_per_task};
use crate::limits::{Budget, Stop};
use crate::search::model::{Cursor, Direction, Model};

pub(super) fn count_solutions(
    model: &Model,
    budget: &Budget,
    graph: &dyn SolutionGraph,
) -> Result<BigUint, Stop> {
    // Two layers of counts are held at once, and a count grows by up to about a byte a step.
    let widest = (0..=graph.length()).map(|depth| graph.layer_size(depth)).max().unwrap_or(0);
    let _lease = budget.lease(2 * widest * (size_of::<BigUint>() + 32 + graph.length()))?;

    let per_task = positions_per_task(model);
    let mut counts = vec![BigUint::from(1_u8); graph.layer_size(0)];
    for depth in 1..=graph.length() {
        let size = graph.layer_size(depth);
        let count_part = |cursor: &mut Cursor<'_>, task: usize| {
            let mut sums: Vec<BigUint> = Vec::new();
            for index in task * per_task..size.min((task + 1) * per_task) {
                let to_parents = graph.steps(cursor, depth, index, Direction::Backward)?;
                sums.push(to_parents.iter().map(|step| &counts[step.target]).sum());
            }
            Ok(sums)
        };
        let parts =
            budget.run(size.div_ceil(per_task), || Cursor::new(model, budget), count_part)?;
        counts = parts.into_iter().flatten().collect();
    }
    Ok(counts.into_iter().sum())
}
