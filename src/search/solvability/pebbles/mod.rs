//! Pebble motion on one connected graph: whether a goal can be reached, and a way to it, both in
//! polynomial time (Wilson 1974; Kornhauser, Miller and Spirakis 1984).
//!
//! Everything here is about pieces that go one at a time along the edges of one graph to empty
//! nodes. Nodes are numbered from 0.

mod build;
mod component;
mod core;
mod decide;
mod ears;
mod exchange;
#[cfg(test)]
mod tests;
mod yard;
mod zones;

pub(crate) use build::build;
pub(crate) use component::Component;
pub(crate) use decide::{Conflict, Decision, Fault, decide};
pub use zones::Freedom;
pub(crate) use zones::Zoning;

use crate::search::model::ArmyId;

/// What stands on a node.
type Content = Option<ArmyId>;
