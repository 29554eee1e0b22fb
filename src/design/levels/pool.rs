//! A sample of the candidates of each length: those with the lowest tickets.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::design::drawing::Candidate;
use crate::design::finds::Ticket;

/// The least size of a sample, given the memory. A filter on the number of solutions may pass few
/// of them.
const SAMPLE: usize = 2_000;
/// About what one more in every sample takes, with room for the search beside them.
const BYTES_PER_SAMPLED: usize = 64 << 10;
/// Longer puzzles are so rare that they can take the lock.
const CUT_OFF_LENGTHS: usize = 512;

pub(in crate::design) struct Pool {
    pub levels: usize,
    sample_size: usize,
    samples: Mutex<BTreeMap<usize, BTreeMap<Ticket, Candidate>>>,
    /// By length: a ticket from this one up has no chance.
    cut_offs: Vec<AtomicU64>,
}

impl Pool {
    pub fn new(levels: usize, memory_limit: usize) -> Self {
        let sample_size = SAMPLE.max(4 * levels).min(memory_limit / BYTES_PER_SAMPLED).max(1);
        let cut_offs = (0..CUT_OFF_LENGTHS).map(|_| u64::MAX.into()).collect();
        Self { levels, sample_size, samples: Mutex::default(), cut_offs }
    }

    pub fn has_room_for(&self, length: usize, Ticket(ticket): Ticket) -> bool {
        self.cut_offs.get(length).is_none_or(|cut_off| ticket < cut_off.load(Relaxed))
    }

    pub fn enter(&self, length: usize, ticket: Ticket, candidate: Candidate) {
        let mut samples = self.samples.lock().unwrap_or_else(PoisonError::into_inner);
        let sample = samples.entry(length).or_default();
        sample.insert(ticket, candidate);
        if sample.len() > self.sample_size
            && let Some((Ticket(dropped), _)) = sample.pop_last()
            && let Some(cut_off) = self.cut_offs.get(length)
        {
            cut_off.store(dropped, Relaxed);
        }
    }

    /// Whether any candidate has been left out.
    pub fn has_overflowed(&self) -> bool {
        self.cut_offs.iter().any(|cut_off| cut_off.load(Relaxed) < u64::MAX)
    }

    /// By length, and each by ticket.
    pub fn into_samples(self) -> impl Iterator<Item = (usize, Vec<Candidate>)> {
        let samples = self.samples.into_inner().unwrap_or_else(PoisonError::into_inner);
        samples.into_iter().map(|(length, sample)| (length, sample.into_values().collect()))
    }
}
