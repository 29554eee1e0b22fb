//! Additive abstractions: a bound that sees pieces wait for one another in corridors.
//!
//! It requires steps that are single moves along one edge each. The edges are split into groups.
//! For each group all other edges are contracted, so that the squares beyond it become regions that
//! only count their pieces, and a breadth-first search tabulates that small puzzle. A real move is
//! a move in one table at most, so the distances add up to a consistent bound. Rules that forbid
//! some moves, as turns do, leave it true.

mod best_split;
mod regions;
mod split;
mod sums;
mod table;

pub(crate) use best_split::best_split;
pub(crate) use split::{Climber, Edges};
pub(crate) use sums::{Abstractions, Estimate, Part, Sums};
