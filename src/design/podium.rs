//! The hardest puzzles so far. Ties go by diagram, so the result does not depend on who finds what
//! first.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::Design;
use super::cast::Cast;
use super::drawing::Drawing;
use crate::board::Board;
use crate::error::Error;
use crate::limits::{Budget, Lease};

/// What an entry takes besides its two diagrams, here and later as a [`Design`].
const BYTES_PER_ENTRY: usize = 128 + size_of::<Design>();

pub(super) struct Podium {
    /// How many puzzles were asked for.
    wanted: usize,
    /// How many it keeps, which is fewer if they would take over half of the memory.
    places: usize,
    entries: Mutex<BTreeSet<(usize, Drawing)>>,
    /// A shorter puzzle than this has no chance of a place.
    floor: AtomicUsize,
    /// Whether more puzzles have been entered than it has places.
    has_overflowed: AtomicBool,
    _lease: Lease,
}

impl Podium {
    pub fn new(wanted: usize, cast: &Cast, board: &Board, budget: &Budget) -> Result<Self, Error> {
        let longest_symbol = cast.pieces.iter().map(|piece| piece.symbol.len()).fold(1, usize::max);
        let diagram_bytes = board.files() * board.ranks() * (longest_symbol + 1);
        let entry_bytes = BYTES_PER_ENTRY + 2 * diagram_bytes;
        let places = if budget.affords(2 * wanted * entry_bytes) {
            wanted
        } else {
            (budget.memory_limit() / 2 / entry_bytes).clamp(1, wanted)
        };
        Ok(Self {
            wanted,
            places,
            entries: Mutex::default(),
            floor: 0.into(),
            has_overflowed: false.into(),
            _lease: budget.require(places * entry_bytes, "listing the puzzles")?,
        })
    }

    pub fn has_room_for(&self, length: usize) -> bool {
        length >= self.floor.load(Relaxed)
    }

    pub fn enter(&self, length: usize, drawing: Drawing) {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        entries.insert((length, drawing));
        if entries.len() > self.places {
            entries.pop_first();
            self.has_overflowed.store(true, Relaxed);
            // The floor rises only now, so that no puzzle is turned away unnoticed.
            self.floor.store(entries.first().map_or(0, |&(shortest, _)| shortest), Relaxed);
        }
    }

    /// Whether puzzles that were asked for have been left out for lack of memory.
    pub fn is_truncated(&self) -> bool {
        self.places < self.wanted && self.has_overflowed.load(Relaxed)
    }

    pub fn into_designs(self, cast: &Arc<Cast>) -> Vec<Design> {
        let entries = self.entries.into_inner().unwrap_or_else(PoisonError::into_inner);
        let design = |(length, drawing)| Design::new(cast, drawing, length);
        entries.into_iter().rev().map(design).collect()
    }
}
