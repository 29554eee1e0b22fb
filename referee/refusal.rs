//! The reasons for refusing a certificate, and the limits on the work of checking one.

use std::cell::Cell;

/// Checking may go through this many bytes, which takes a few minutes.
const MAX_WORK: u64 = 30_000_000_000;
/// Every piece of work counts as this many bytes more than it goes through.
const WORK_OVERHEAD: u64 = 100;
const MAX_MEMORY: u64 = 1 << 30;

pub enum Refusal {
    /// The file is malformed, or is past the referee's limits. Nothing is known about its claim.
    Unreadable(String),
    /// The file is well formed, but does not prove its claim.
    Unproved(String),
}

impl From<std::io::Error> for Refusal {
    fn from(error: std::io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

/// Refuses the file as unreadable, with the message `otherwise`, unless the condition `holds`.
pub fn readable(holds: bool, otherwise: impl Into<String>) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::Unreadable(otherwise.into())) }
}

/// Refuses the claim as unproved, with the message `otherwise`, unless the condition `holds`.
pub fn proved(holds: bool, otherwise: impl Into<String>) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::Unproved(otherwise.into())) }
}

/// Ends the check of a file that would take too long, or too much memory. Time is estimated from
/// the bytes that are gone through, so that a file gets the same verdict on every machine.
#[derive(Default)]
pub struct Meter {
    work: Cell<u64>,
    memory: Cell<u64>,
}

impl Meter {
    pub fn count_work(&self, bytes: usize) -> Result<(), Refusal> {
        self.work.set(self.work.get() + bytes as u64 + WORK_OVERHEAD);
        readable(self.work.get() <= MAX_WORK, "checking it would take too long")
    }

    pub fn count_memory(&self, bytes: usize) -> Result<(), Refusal> {
        self.memory.set(self.memory.get() + bytes as u64);
        readable(self.memory.get() <= MAX_MEMORY, "checking it would take more than 1 GiB")
    }
}
