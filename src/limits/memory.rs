//! The account that large tables are leased from.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::Stop;
use super::free_memory::free_memory;

/// Below this the default limit is not even looked up, which keeps tiny puzzles instant.
const ALWAYS_FREE: usize = 4 << 20;

#[derive(Debug)]
pub(super) struct Account {
    given: Option<usize>,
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

    /// What is left to lease. A seventh is kept back for what the allocator holds on to.
    pub fn available(&self) -> usize {
        (self.limit() / 7 * 6).saturating_sub(self.used.load(Relaxed))
    }

    /// The limit under which `bytes` more could be leased.
    pub fn limit_needed(&self, bytes: usize) -> usize {
        self.used.load(Relaxed).saturating_add(bytes).div_ceil(6).saturating_mul(7)
    }

    pub fn affords(&self, bytes: usize) -> bool {
        let is_tiny = self.used.load(Relaxed).saturating_add(bytes) <= ALWAYS_FREE;
        (self.given.is_none() && is_tiny) || bytes <= self.available()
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

    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes <= self.bytes {
            self.account.used.fetch_sub(self.bytes - bytes, Relaxed);
        } else if self.account.affords(bytes - self.bytes) {
            self.account.used.fetch_add(bytes - self.bytes, Relaxed);
        } else {
            return Err(Stop::Memory);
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
