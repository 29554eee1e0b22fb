//! Additive abstractions: a bound that sees pieces wait for one another in corridors. The tables
//! are additive pattern databases, in which each edge's cost is charged to one table.
//!
//! The bound requires steps that are single moves along one edge each. A *split* divides the edges
//! into *groups*. Each group gives a smaller puzzle, its *abstraction*: all other edges are
//! contracted, so that the squares beyond the group merge into regions that only count their
//! pieces. A breadth-first search tabulates the distances in each abstraction.
//!
//! A real move is a move in one abstraction at most, so the distances add up to a consistent bound.
//! The bound still holds under rules that forbid some moves, such as alternating turns.
//!
//! | Module | Its job |
//! |---|---|
//! | `regions` | the abstraction of one group |
//! | `table` | the distances in one abstraction |
//! | `split` | the search for a split whose distances have a high sum |
//! | `additive` | looks a position up in all tables, and adds the distances |
//! | `best_split` | a split for `explain` |

mod additive;
mod best_split;
mod regions;
mod split;
mod table;

pub(crate) use additive::{AbstractionEstimator, AdditiveAbstractions, Estimate, GroupTable};
pub(crate) use best_split::{KeptEdges, best_split};
pub(crate) use split::{NumberedEdges, SplitClimber};
