//! Search over positions of many pieces.

mod bound;
mod breadth;
mod dense;
mod explore;
mod flow;
mod heuristic;
mod layers;
mod model;
mod obstacles;
mod paths;
mod positions;
mod schedule;
mod solve;
#[cfg(test)]
mod tests;
mod walks;

pub use explore::{Census, explore};
pub(crate) use positions::{PositionNode, position_graph};
pub use schedule::Method;
pub use solve::{Outcome, SolveOptions, solve};
