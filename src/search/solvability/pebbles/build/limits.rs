//! Keeps the building of a solution within its limits on time, memory and moves.

use super::recorder::{Hop, Recorder};
use crate::limits::{Budget, Lease, Stop};

/// The error for a step that should always succeed on a reachable goal, but did not. The caller
/// handles it as it does a solution that is too long: it goes on without one.
pub(super) const GAVE_UP: Stop = Stop::Size;

pub(super) struct BuildLimits<'a> {
    pub budget: &'a Budget,
    /// The memory of the moves so far.
    lease: Lease,
    max_hops: usize,
}

impl<'a> BuildLimits<'a> {
    pub fn new(budget: &'a Budget, max_hops: usize) -> Result<Self, Stop> {
        Ok(Self { budget, lease: budget.lease(0)?, max_hops })
    }

    /// Fails if `recorder` has too many moves, or if the budget has run out.
    pub fn check(&mut self, recorder: &Recorder<'_>) -> Result<(), Stop> {
        if recorder.hops.len() > self.max_hops {
            return Err(Stop::Size);
        }
        // This leaves room for the list to double.
        self.lease.resize(2 * recorder.hops.capacity() * size_of::<Hop>())?;
        self.budget.check()
    }
}
