//! Visits all the positions that can be reached from the start, to count, measure or draw them.

mod depths;
mod diameter;
mod position_graph;
mod survey;
mod traversal;

#[cfg(test)]
pub(super) use depths::DepthCounts;
pub use diameter::Diameter;
pub(crate) use position_graph::{GraphNeeds, PositionNode, position_graph};
#[cfg(test)]
pub(super) use survey::survey_with;
pub use survey::{Census, SurveyOptions, explore, survey};
