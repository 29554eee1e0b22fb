//! Breadth-first search over three bits for each position, moving 64 positions at a time.
//!
//! It requires that occupancy alone decides which moves are legal, and that moves can be taken
//! back. It is right because it is plain breadth-first search, with the positions stored another
//! way.
//!
//! # Tiles
//!
//! The board is split into *outer* and *inner* squares. A *tile* is all the positions that agree on
//! the outer squares, and on which inner squares are occupied. Those occupied inner squares are the
//! tile's *slots*, and the multiset of pieces on them is its *content*. The positions of a tile
//! differ only in the *order* of that content over the slots. They lie side by side in the bit
//! arrays, in lexicographic order.
//!
//! # Moving a whole tile at once
//!
//! All positions of a tile have the same squares occupied, and so have the same moves. Lifting a
//! piece out of a slot, or putting it into one, keeps the lexicographic order of the rest. Here an
//! `A` is lifted out of the middle slot of a tile with the content `AAB`:
//!
//! ```text
//! orders of the tile        AAB  ABA  BAA
//! A in the middle slot?      1    0    1     the selector
//! orders that are left      AB        BA     all orders of AB, still sorted
//! ```
//!
//! So lifting gathers the selected bits, which is one `pext` instruction for each word of the tile.
//! Landing scatters them again by another selector, which is one `pdep`.
//!
//! | File | Job |
//! |---|---|
//! | `selectors.rs` | numbers the orders of each content, and builds the selectors |
//! | `ranking.rs` | numbers all positions, and lists the moves of a tile |
//! | `planes.rs` | the three bit arrays |
//! | `search.rs` | makes each layer from the one before |
//! | `goal.rs` | tells when the goal has been reached |
//! | `engine.rs` | runs the search as an engine |
//! | `cpu.rs` | `pext` and `pdep`, with portable versions |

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
/// Room for a tile with some to spare. It is a power of two, so that masking an index can replace a
/// bounds check.
const BUFFER_WORDS: usize = 2 * MAX_TILE / 64;

/// One bit for each position of a tile.
type Buffer = [u64; BUFFER_WORDS];
