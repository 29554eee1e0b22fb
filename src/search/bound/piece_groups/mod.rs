//! Groups of pieces: a bound for puzzles in which every piece has a target of its own. The tables
//! are the additive pattern databases of Korf and Felner (2002).
//!
//! A *partition* divides the pieces into *groups*. Each group gives a smaller puzzle, in which the
//! other pieces have left the board. The moves that a group's pieces make in a real solution solve
//! that smaller puzzle. Each move belongs to one group, so the lengths of the smaller puzzles add
//! up to a consistent bound. The bound still holds under rules that forbid some moves.
//!
//! With only one empty square, taking the other pieces away would give far too much room. So there
//! they stay on the board, are not told apart, and move for free.
//!
//! | Module | Its job |
//! |---|---|
//! | `pieces` | the puzzle, as the other modules need it |
//! | `length` | the length of one group's puzzle, from its start alone |
//! | `partition` | the search for a partition whose lengths have a high sum |
//! | `table` | the distances from all positions of one group |
//! | `additive` | looks a position up in the tables of a partition, and adds the distances |

mod additive;
mod length;
mod partition;
mod pieces;
mod table;

pub(crate) use additive::{GroupEstimator, GroupTables};
pub(crate) use partition::{Partition, PieceGroup};
pub(crate) use pieces::LabelledPieces;
