//! Keeps count of the memory that large tables take.
//!
//! Nothing here allocates or measures memory. Code that is about to allocate takes a [`Lease`] for
//! its estimate of the bytes, and the lease is refused if the total would pass the limit.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::Stop;
use super::free_memory::free_memory;

/// If no limit was given, this much is granted without asking the system for its free memory.
/// Asking would take longer than solving a tiny puzzle.
const ALWAYS_FREE: usize = 4 << 20;

/// A memory limit, and the bytes that are leased under it.
#[derive(Debug)]
pub(super) struct Account {
    /// The limit that the user gave, if any.
    given: Option<usize>,
    /// The limit otherwise: half of the memory that is free when it is first needed.
    default: OnceLock<usize>,
    used: AtomicUsize,
}

impl Account {
    pub fn new(given: Option<usize>) -> Arc<Self> {
        Arc::new(Self { given, default: OnceLock::new(), used: AtomicUsize::new(0) })
    }

    pub fn limit(&self) -> usize {
        self.given.unwrap_or_else(|| *self.default.get_or_init(|| free_memory() / 2))
    }

    /// What is left to lease.
    pub fn available(&self) -> usize {
        self.leasable().saturating_sub(self.used.load(Relaxed))
    }

    /// The most that can be leased in all. A seventh of the limit is kept back, for freed memory
    /// that the allocator has not returned to the system.
    fn leasable(&self) -> usize {
        self.limit() / 7 * 6
    }

    /// The limit minus what is leased. It is the limit to give to work that has an account of its
    /// own.
    pub fn unused_limit(&self) -> usize {
        self.limit().saturating_sub(self.used.load(Relaxed))
    }

    /// The lowest limit under which `bytes` more could be leased. It allows for the seventh that
    /// [`Self::leasable`] keeps back.
    pub fn limit_needed(&self, bytes: usize) -> usize {
        self.used.load(Relaxed).saturating_add(bytes).div_ceil(6).saturating_mul(7)
    }

    pub fn affords(&self, bytes: usize) -> bool {
        self.allows_total(self.used.load(Relaxed).saturating_add(bytes))
    }

    fn allows_total(&self, total: usize) -> bool {
        (self.given.is_none() && total <= ALWAYS_FREE) || total <= self.leasable()
    }

    /// Checks and adds in one atomic step, so that two threads cannot both take the last bytes.
    fn take(&self, bytes: usize) -> Result<(), Stop> {
        let add = |used: usize| used.checked_add(bytes).filter(|&total| self.allows_total(total));
        self.used.fetch_update(Relaxed, Relaxed, add).map(drop).map_err(|_| Stop::Memory)
    }
}

/// Memory taken from a budget, and given back on drop.
#[derive(Debug)]
pub(crate) struct Lease {
    account: Arc<Account>,
    bytes: usize,
}

impl Lease {
    pub(super) fn empty(account: Arc<Account>) -> Self {
        Self { account, bytes: 0 }
    }

    /// Changes the lease to `bytes` in all. If that fails, the lease stays as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes <= self.bytes {
            self.account.used.fetch_sub(self.bytes - bytes, Relaxed);
        } else {
            self.account.take(bytes - self.bytes)?;
        }
        self.bytes = bytes;
        Ok(())
    }

    pub fn grow(&mut self, bytes: usize) -> Result<(), Stop> {
        self.resize(self.bytes.saturating_add(bytes))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.account.used.fetch_sub(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_never_hold_more_than_the_limit_between_them() {
        let account = Account::new(Some(700));
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    for _ in 0..200_000 {
                        let mut lease = Lease::empty(account.clone());
                        if lease.resize(400).is_ok() {
                            assert_eq!(account.used.load(Relaxed), 400);
                        }
                    }
                });
            }
        });
        assert_eq!(account.available(), 600);
    }
}
