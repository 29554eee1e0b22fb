//! Breadth-first search over three bits for each position, moving 64 positions at a time.
//!
//! It requires that occupancy alone decides which moves are legal, and that they can be taken back.
//! It is right because it is plain breadth-first search on another layout.
//!
//! The board is split into outer and inner squares. A *tile* is all the positions that agree on
//! the outer squares and on which inner ones are occupied; they differ in the order of the armies
//! over those inner *slots*, and lie side by side in the bit arrays in lexicographic order.
//!
//! All positions of a tile have the same moves. Lifting a piece out of a slot, or putting it into
//! one, keeps the lexicographic order of the rest. So lifting is one `pext` for each word of the
//! tile, by the mask of the orders that have that army in that slot, and landing is one `pdep`.

mod cpu;
mod engine;
mod goal;
mod planes;
mod ranking;
mod search;
mod selectors;

pub(crate) use cpu::Cpu;
pub(crate) use engine::BitArrays;
pub(crate) use ranking::Ranking;
pub(crate) use search::BitSearch;

use crate::search::model::Property;

const REQUIRES: &[Property] =
    &[Property::PebbleMoves, Property::OccupancyDecides, Property::Reversible];

/// The most positions in one tile.
const MAX_TILE: usize = 65_536;
/// Room for a tile and some slack, and a power of two so that a mask does for a bounds check.
const BUFFER_WORDS: usize = 2 * MAX_TILE / 64;

/// One bit for each position of a tile.
type Buffer = [u64; BUFFER_WORDS];
