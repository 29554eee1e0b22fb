//! The hardest puzzles so far. Ties go by diagram, so the result does not depend on who finds what
//! first.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::Design;
use super::cast::Cast;
use super::drawing::Drawing;

pub(super) struct Podium {
    places: usize,
    entries: Mutex<BTreeSet<(usize, Drawing)>>,
    /// A shorter puzzle than this has no chance of a place.
    floor: AtomicUsize,
}

impl Podium {
    pub fn new(places: usize) -> Self {
        Self { places, entries: Mutex::default(), floor: 0.into() }
    }

    pub fn has_room_for(&self, length: usize) -> bool {
        length >= self.floor.load(Relaxed)
    }

    pub fn enter(&self, length: usize, drawing: Drawing) {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        entries.insert((length, drawing));
        if entries.len() > self.places {
            entries.pop_first();
        }
        if let Some((shortest, _)) = entries.first().filter(|_| entries.len() == self.places) {
            self.floor.store(*shortest, Relaxed);
        }
    }

    pub fn into_designs(self, cast: &Arc<Cast>) -> Vec<Design> {
        let entries = self.entries.into_inner().unwrap_or_else(PoisonError::into_inner);
        let design = |(length, drawing)| Design::new(cast, drawing, length);
        entries.into_iter().rev().map(design).collect()
    }
}
