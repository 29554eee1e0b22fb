//! Pebble motion on a connected graph: whether a goal can be reached, and a way to reach it. Both
//! take polynomial time (Wilson 1974; Kornhauser, Miller and Spirakis 1984).
//!
//! Pieces stand on the nodes of a graph, and a move takes one piece along an edge to an empty node.
//! The 15 puzzle is the best known case. Nodes are numbered from 0.
//!
//! # The idea
//!
//! Any set of nodes of the right size can be made the empty ones, by pushing pieces along paths. So
//! the only question is how the pieces can be permuted. They fall into *zones*: groups whose pieces
//! can change places with one another, but with no other piece. The zones depend only on the graph
//! and on the number of empty nodes. A goal can be reached just if every zone has the same pieces
//! in the start and in the goal, and can bring them into the goal's order.
//!
//! # Terms
//!
//! - The *gap* is the empty node, where there is only one. Moving a piece into the gap is the same
//!   as moving the gap onto the piece, so a list of moves is also a *walk* of the gap.
//! - A *block* is a biconnected component: a largest part of the graph that stays connected without
//!   any one of its nodes. A *bridge* is an edge on no cycle, and is a block of two nodes.
//! - The *members* of a zone are the nodes that its pieces stand on in some position.
//! - A node is *open* if the goal does not care what ends on it.
//!
//! # Files, in the order to read them
//!
//! | File | Job |
//! |---|---|
//! | `component.rs` | turns a puzzle into graphs with pieces on them |
//! | `zoning.rs`, `corridors.rs` | find the zones, and each zone's members |
//! | `decide.rs` | compares the start and the goal, zone by zone |
//! | `open_nodes.rs` | lists the ways in which open nodes can end empty |
//! | `build/` | finds the moves to a goal that can be reached |
//! | `zone.rs`, `orders.rs` | the types, and the work on orders of pieces, that those files share |

mod build;
mod component;
mod corridors;
mod decide;
mod open_nodes;
mod orders;
#[cfg(test)]
mod tests;
mod zone;
mod zoning;

pub(crate) use build::{Hop, build};
pub(crate) use component::Component;
pub(crate) use decide::{Conflict, Decision, ZoneFault, decide};
pub use zone::Freedom;
pub(crate) use zoning::Zoning;

use crate::search::model::ArmyId;

/// The army of the piece on a node, or `None` if the node is empty. Pieces of one army are alike.
type Occupant = Option<ArmyId>;
