//! Lower bounds on the steps between a position and one end of the puzzle.

mod abstraction;
mod assignment;
mod crowding;
mod flow;
mod guide;
mod lines;
mod matching;
mod relaxed;

pub(super) use abstraction::{Abstractor, best_split};
pub(super) use assignment::Assignment;
pub(super) use crowding::{Crowding, CrowdingBuilder};
pub(super) use flow::MinCostFlow;
pub(super) use guide::{Assigner, Bound, Estimator, Guide};
pub(crate) use relaxed::assignment_bound;
