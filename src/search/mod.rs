//! Search over positions of many pieces.

mod answer;
mod bound;
mod breadth;
mod cheapest;
mod construct;
mod dense;
mod diameter;
mod distinct;
mod engine;
mod evidence;
mod explain;
mod explore;
mod flow;
mod heuristic;
mod impossible;
mod layers;
mod model;
mod paths;
mod pebbles;
mod portfolio;
mod positions;
mod roster;
mod solve;
mod symbolic;
#[cfg(test)]
mod tests;
mod tuning;
mod walks;
mod zones;

pub use answer::{Answer, Outcome};
pub(crate) use bound::assignment_bound;
pub use diameter::Diameter;
pub use evidence::Evidence;
pub(crate) use explain::Argument;
pub use explain::{Certificate, ExplainOptions, Explanation, explain};
pub use explore::{Census, SurveyOptions, explore, survey};
pub use pebbles::Freedom;
pub(crate) use positions::{GraphNeeds, PositionNode, position_graph};
pub use roster::Method;
pub use solve::{SolveOptions, answer, solve};
pub use zones::{Zone, zones};
