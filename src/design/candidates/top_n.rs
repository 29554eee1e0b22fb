//! The longest puzzles so far. Among puzzles of one length, the greater canonical form wins.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use crate::design::Design;
use crate::design::canonical::CanonicalForm;
use crate::design::job::DesignJob;
use crate::design::template::PuzzleTemplate;
use crate::error::Error;
use crate::limits::{Budget, Lease};

/// The memory of an entry without its two diagrams, both here and later as a [`Design`].
const BYTES_PER_ENTRY: usize = 128 + size_of::<Design>();

pub(in crate::design) struct TopN {
    /// How many puzzles were asked for.
    wanted: usize,
    /// How many are kept. That is fewer than `wanted` if those would take over half of the memory.
    capacity: usize,
    /// Each puzzle after its length, so the first entry is the worst.
    entries: Mutex<BTreeSet<(usize, CanonicalForm)>>,
    /// A puzzle that is shorter than this has no chance, which a thread can tell without the lock.
    min_length: AtomicUsize,
    /// Whether any puzzle has been dropped.
    has_overflowed: AtomicBool,
    /// Keeps the memory of the other fields counted against the memory limit.
    _lease: Lease,
}

impl TopN {
    /// Fails if the memory limit has no room for even one puzzle.
    pub fn new(job: &DesignJob<'_>, budget: &Budget) -> Result<Self, Error> {
        let wanted = job.options.top;
        let board = &job.space.board;
        let symbol_lengths = job.template.pieces.iter().map(|piece| piece.symbol.len());
        let diagram_bytes =
            board.files() * board.ranks() * (symbol_lengths.fold(1, usize::max) + 1);
        let entry_bytes = BYTES_PER_ENTRY + 2 * diagram_bytes;
        let capacity = if budget.affords(2 * wanted * entry_bytes) {
            wanted
        } else {
            (budget.memory_limit() / 2 / entry_bytes).clamp(1, wanted)
        };
        Ok(Self {
            wanted,
            capacity,
            entries: Mutex::default(),
            min_length: 0.into(),
            has_overflowed: false.into(),
            _lease: budget.require(capacity * entry_bytes, "listing the puzzles")?,
        })
    }

    pub fn might_keep(&self, length: usize) -> bool {
        length >= self.min_length.load(Relaxed)
    }

    /// Adds a puzzle unless it is there already, and drops the worst if there are then too many.
    pub fn insert(&self, length: usize, form: CanonicalForm) {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        entries.insert((length, form));
        if entries.len() > self.capacity {
            entries.pop_first();
            self.has_overflowed.store(true, Relaxed);
            // If the minimum rose as soon as the list was full, `might_keep` could turn puzzles
            // away while `has_overflowed` was still false.
            self.min_length.store(entries.first().map_or(0, |&(shortest, _)| shortest), Relaxed);
        }
    }

    /// Whether puzzles that were asked for have been left out for lack of memory.
    pub fn is_truncated(&self) -> bool {
        self.capacity < self.wanted && self.has_overflowed.load(Relaxed)
    }

    /// The puzzles, longest first.
    pub fn into_designs(self, template: &Arc<PuzzleTemplate>) -> Vec<Design> {
        let entries = self.entries.into_inner().unwrap_or_else(PoisonError::into_inner);
        let design = |(length, form)| Design::new(template, form, length);
        entries.into_iter().rev().map(design).collect()
    }
}
