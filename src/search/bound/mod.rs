//! Lower bounds on the steps between a position and one end of the puzzle.

mod assignment;
mod crowding;
mod flow;
mod guide;
mod matching;

pub(super) use assignment::{Assignment, Estimator};
pub(super) use crowding::{Crowding, CrowdingBuilder};
pub(super) use flow::MinCostFlow;
pub(super) use guide::{Assigner, Guide};
