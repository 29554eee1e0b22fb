//! Search over positions of many pieces.

mod answer;
mod bound;
mod breadth;
mod dense;
mod engine;
mod evidence;
mod explore;
mod flow;
mod heuristic;
mod impossible;
mod layers;
mod model;
mod paths;
mod portfolio;
mod positions;
mod roster;
mod solve;
#[cfg(test)]
mod tests;
mod tuning;
mod walks;

pub use answer::{Answer, Outcome};
pub use evidence::Evidence;
pub use explore::{Census, explore};
pub(crate) use positions::{PositionNode, position_graph};
pub use roster::Method;
pub use solve::{SolveOptions, answer, solve};
