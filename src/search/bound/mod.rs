//! Lower bounds on the number of steps between a position and one end of the puzzle.

mod abstraction;
mod assignment;
mod crowding;
mod dijkstra;
mod guide;
mod hungarian;
mod lines;
mod min_cost_flow;
mod relaxed;

pub(super) use abstraction::{Abstractions, Climber, Edges, Part, best_split};
pub(super) use assignment::Assignment;
pub(super) use crowding::Crowding;
pub(super) use dijkstra::Cheapest;
pub(super) use guide::{Bound, Estimator, Guide};
pub(super) use min_cost_flow::MinCostFlow;
pub(crate) use relaxed::assignment_bound;
