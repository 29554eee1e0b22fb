//! A sample of the candidates of each length: those with the lowest [`SortKey`]s.
//!
//! A *candidate* is a puzzle that the search tries.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::sort_key::SortKey;
use crate::design::canonical::Candidate;

/// At least this many candidates of each length are kept, if memory allows. That is far more than a
/// pack has levels, because a filter on the number of solutions may pass few of them.
const USUAL_CAPACITY: usize = 2_000;
/// A large pack keeps more: this many candidates of each length for each of its levels.
const CANDIDATES_PER_LEVEL: usize = 4;
/// The memory limit that it takes to keep one more candidate of every length. It is generous, so
/// that the search has room beside the sample.
const BYTES_PER_UNIT_OF_CAPACITY: usize = 64 << 10;
/// Lengths below this have a cut-off. Longer puzzles are so rare that each can take the lock.
const LENGTHS_WITH_CUT_OFF: usize = 512;

/// The kept candidates of one length, best first.
type RankedCandidates = BTreeMap<SortKey, Candidate>;

pub(in crate::design) struct Sample {
    /// The number of levels that the pack should have.
    pub levels: usize,
    /// The most candidates that are kept of one length.
    capacity: usize,
    by_length: Mutex<BTreeMap<usize, RankedCandidates>>,
    /// For each length, the key of the last candidate that was dropped, or `u64::MAX` if none was.
    /// A key from there up has no chance, which a thread can tell without the lock.
    cut_offs: Vec<AtomicU64>,
}

impl Sample {
    pub fn new(levels: usize, memory_limit: usize) -> Self {
        let affordable = memory_limit / BYTES_PER_UNIT_OF_CAPACITY;
        let capacity = USUAL_CAPACITY.max(CANDIDATES_PER_LEVEL * levels).min(affordable).max(1);
        let cut_offs = (0..LENGTHS_WITH_CUT_OFF).map(|_| u64::MAX.into()).collect();
        Self { levels, capacity, by_length: Mutex::default(), cut_offs }
    }

    pub fn might_keep(&self, length: usize, SortKey(key): SortKey) -> bool {
        self.cut_offs.get(length).is_none_or(|cut_off| key < cut_off.load(Relaxed))
    }

    /// Adds a candidate, and drops the worst of its length if there are then too many.
    pub fn insert(&self, length: usize, key: SortKey, candidate: Candidate) {
        let mut by_length = self.by_length.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = by_length.entry(length).or_default();
        kept.insert(key, candidate);
        if kept.len() > self.capacity
            && let Some((SortKey(dropped), _)) = kept.pop_last()
            && let Some(cut_off) = self.cut_offs.get(length)
        {
            cut_off.store(dropped, Relaxed);
        }
    }

    /// Whether any candidate has been dropped.
    pub fn has_overflowed(&self) -> bool {
        self.cut_offs.iter().any(|cut_off| cut_off.load(Relaxed) < u64::MAX)
    }

    /// Each length in rising order, with its candidates from the best down.
    pub fn into_lengths(self) -> impl Iterator<Item = (usize, Vec<Candidate>)> {
        let by_length = self.by_length.into_inner().unwrap_or_else(PoisonError::into_inner);
        by_length.into_iter().map(|(length, kept)| (length, kept.into_values().collect()))
    }
}
