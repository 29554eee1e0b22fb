//! Where the searches put the candidates that they find, from many threads at once.
//!
//! A *candidate* is a puzzle that the search tries.
//!
//! Far more candidates are found than could be stored, so only the best so far are kept. Which are
//! best never depends on the order in which they arrive. A search that finishes therefore gives the
//! same result at every thread count.

mod sample;
mod sort_key;
mod top_n;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(super) use sample::Sample;
pub(super) use sort_key::SortKey;
pub(super) use top_n::TopN;

use super::job::DesignJob;
use crate::error::Error;
use crate::limits::Budget;

/// The candidates that are kept, and figures on all that were tried.
pub(super) struct Candidates {
    pub store: CandidateStore,
    longest: AtomicUsize,
    tried: AtomicUsize,
    boards: AtomicUsize,
}

pub(super) enum CandidateStore {
    /// The longest puzzles, which are the result.
    Longest(TopN),
    /// Some puzzles of each length, from which the levels of a pack are chosen later.
    ForLevels(Sample),
}

impl Candidates {
    pub fn new(job: &DesignJob<'_>, budget: &Budget) -> Result<Self, Error> {
        let store = match job.options.levels {
            Some(levels) => CandidateStore::ForLevels(Sample::new(levels, budget.memory_limit())),
            None => CandidateStore::Longest(TopN::new(job, budget)?),
        };
        Ok(Self { store, longest: 0.into(), tried: 0.into(), boards: 0.into() })
    }

    /// Whether such a candidate has a chance of being kept. It takes no lock, so call it before
    /// spending work on a candidate.
    pub fn might_keep(&self, length: usize, key: SortKey) -> bool {
        match &self.store {
            CandidateStore::Longest(top) => top.might_keep(length),
            CandidateStore::ForLevels(sample) => sample.might_keep(length, key),
        }
    }

    /// The greatest length that has been reported, even if the options do not want that length.
    pub fn longest(&self) -> usize {
        self.longest.load(Relaxed)
    }

    pub fn placements_tried(&self) -> usize {
        self.tried.load(Relaxed)
    }

    pub fn boards_tried(&self) -> usize {
        self.boards.load(Relaxed)
    }

    /// Records that the search has begun on this many more boards.
    pub fn count_boards(&self, boards: usize) {
        self.boards.fetch_add(boards, Relaxed);
    }

    /// Reports as progress that `tried` more candidates were tried, and the `longest` among them.
    pub fn report(&self, budget: &Budget, activity: &'static str, tried: usize, longest: usize) {
        let tried = self.tried.fetch_add(tried, Relaxed) + tried;
        self.longest.fetch_max(longest, Relaxed);
        budget.report(|progress| {
            progress.activity = activity;
            progress.visited = tried;
            progress.at_least = Some(self.longest());
        });
    }
}
