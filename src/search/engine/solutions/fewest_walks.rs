//! Picks, among the shortest solutions, the one that is easiest to follow.
//!
//! A *walk* is a run of consecutive moves by one piece, and fewer walks are easier to follow. Under
//! the `plays` metric all shortest solutions have as many walks, so the fewest single moves win.
//!
//! This is a cheapest path through the layers. A step costs 1 if it begins a walk, and nothing if
//! it continues one. So the cost of a step depends on the step before it, and each position keeps
//! all of its cheapest arrivals. A dearer arrival is of no use: it could save at most the one walk
//! that it costs more.

use super::graph::{LayerStep, SolutionGraph};
use crate::limits::{Budget, Stop};
use crate::puzzle::Move;
use crate::search::model::{Cursor, Direction, Model, Step};

/// The last step of a cheapest path to a position.
#[derive(Clone, Copy)]
struct Arrival {
    step: Step,
    /// The index of the position before, and of that position's own arrival on this path.
    parent: usize,
    previous: usize,
}

/// The cheapest paths to one position.
#[derive(Clone)]
struct BestPaths {
    cost: usize,
    arrivals: Vec<Arrival>,
}

const NO_PATH: BestPaths = BestPaths { cost: usize::MAX, arrivals: Vec::new() };

pub(super) fn fewest_walks(
    model: &Model,
    budget: &Budget,
    graph: &dyn SolutionGraph,
) -> Result<Vec<Move>, Stop> {
    let mut cursor = Cursor::new(model, budget);
    let mut layers = vec![vec![BestPaths { cost: 0, arrivals: Vec::new() }; graph.layer_size(0)]];
    for depth in 0..graph.length() {
        let mut next = vec![NO_PATH; graph.layer_size(depth + 1)];
        for (parent, paths) in layers[depth].iter().enumerate() {
            if paths.cost == NO_PATH.cost {
                continue;
            }
            for LayerStep { step, target } in
                graph.steps(&mut cursor, depth, parent, Direction::Forward)?
            {
                let continued = paths.arrivals.iter().position(|last| last.step.to == step.from);
                let step_cost = if model.properties.chains_moves {
                    model.moves_of(&mut cursor.placement, step).len()
                } else {
                    usize::from(continued.is_none())
                };
                let (cost, best) = (paths.cost + step_cost, &mut next[target]);
                if cost < best.cost {
                    *best = BestPaths { cost, arrivals: Vec::new() };
                }
                if cost == best.cost {
                    let previous = continued.unwrap_or(0);
                    best.arrivals.push(Arrival { step, parent, previous });
                }
            }
        }
        layers.push(next);
    }
    Ok(model.spelled_out(&cheapest_path(&layers)))
}

/// Follows the arrivals back from the cheapest position of the last layer.
fn cheapest_path(layers: &[Vec<BestPaths>]) -> Vec<Step> {
    let last = &layers[layers.len() - 1];
    let mut position = (0..last.len()).min_by_key(|&index| last[index].cost).unwrap_or(0);
    let mut arrival = 0;
    let mut steps = Vec::new();
    for layer in layers[1..].iter().rev() {
        let Arrival { step, parent, previous } = layer[position].arrivals[arrival];
        steps.push(step);
        (position, arrival) = (parent, previous);
    }
    steps.reverse();
    steps
}
