//! Limits on the time, memory and threads of long work, and reports of its progress.
//!
//! A caller states [`Limits`]. The work makes a [`Budget`] from them, and uses it to check the
//! clock, to run tasks on threads, and to take a [`Lease`] on memory before it allocates a large
//! table. When a limit is reached, the work ends with a [`Stop`].

mod budget;
mod free_memory;
mod memory;
mod threads;

use std::sync::{Arc, atomic::AtomicBool};
use std::{fmt, time::Duration};

pub(crate) use budget::Budget;
pub(crate) use memory::Lease;

pub use crate::stop::Stop;

type Listener = Arc<dyn Fn(&Progress) + Send + Sync>;

/// How much time, memory and how many threads a long computation may take.
///
/// By default it has all cores, half of the free memory and no time limit.
///
/// ```
/// use std::time::Duration;
/// let limits = kgraph::Limits::default().timeout(Duration::from_secs(5)).max_memory(512 << 20);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Limits {
    threads: Option<usize>,
    timeout: Option<Duration>,
    max_memory: Option<usize>,
    interrupt: Option<Arc<AtomicBool>>,
    listener: Option<Listener>,
}

impl Limits {
    /// Uses this many threads. Finished answers are the same at every thread count.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    /// Stops after this long.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Keeps the search's tables within this many bytes.
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// Stops soon after `flag` is set, from any thread.
    pub fn interrupt(self, flag: Arc<AtomicBool>) -> Self {
        Self { interrupt: Some(flag), ..self }
    }

    /// Calls `listener` as the work goes on, from any thread.
    pub fn on_progress(self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Limits")
            .field("threads", &self.threads)
            .field("timeout", &self.timeout)
            .field("max_memory", &self.max_memory)
            .finish_non_exhaustive()
    }
}

/// How far a computation has got.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing, in a few words.
    pub activity: &'static str,
    /// How many positions or candidates it has been through in this activity.
    pub visited: usize,
    /// The answer is at least this.
    pub at_least: Option<usize>,
    /// The answer is at most this.
    pub at_most: Option<usize>,
}
