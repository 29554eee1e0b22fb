//! The best puzzles so far. Ties go by diagram, so the result does not depend on who finds what
//! first.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::{Design, DesignOptions};
use crate::board::Wrap;
use crate::limits::Budget;

pub(super) struct Podium {
    places: usize,
    /// What every entry shares.
    pattern: Design,
    entries: Mutex<BTreeSet<Reverse<(usize, String)>>>,
    /// A shorter puzzle than this has no chance of a place.
    floor: AtomicUsize,
    best: AtomicUsize,
    tried: AtomicUsize,
}

impl Podium {
    pub fn new(options: &DesignOptions, wrap: Wrap) -> Self {
        let DesignOptions { metric, movement, .. } = *options;
        Self {
            places: options.top,
            pattern: Design { start: String::new(), length: 0, metric, movement, wrap },
            entries: Mutex::default(),
            floor: 0.into(),
            best: 0.into(),
            tried: 0.into(),
        }
    }

    pub fn design(&self, length: usize, start: String) -> Design {
        Design { start, length, ..self.pattern }
    }

    pub fn has_room_for(&self, length: usize) -> bool {
        length >= self.floor.load(Relaxed)
    }

    pub fn enter(&self, length: usize, diagram: String) {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        entries.insert(Reverse((length, diagram)));
        if entries.len() > self.places {
            entries.pop_last();
        }
        if let Some(Reverse((last, _))) = entries.last().filter(|_| entries.len() == self.places) {
            self.floor.store(*last, Relaxed);
        }
        self.best.fetch_max(length, Relaxed);
    }

    pub fn report(&self, budget: &Budget, activity: &'static str, tried: usize) {
        let tried = self.tried.fetch_add(tried, Relaxed) + tried;
        budget.report(|progress| {
            progress.activity = activity;
            progress.visited = tried;
            progress.at_least = Some(self.best.load(Relaxed));
        });
    }

    pub fn into_designs(self) -> Vec<Design> {
        let entries =
            std::mem::take(&mut *self.entries.lock().unwrap_or_else(PoisonError::into_inner));
        entries.into_iter().map(|Reverse((length, start))| self.design(length, start)).collect()
    }
}
