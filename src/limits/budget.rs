//! Holds running work to its [`Limits`].

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{Limits, Progress, Stop, free_memory::free_memory};

/// Below this the default memory limit is not even looked up, which keeps tiny puzzles instant.
const ALWAYS_FREE: usize = 4 << 20;

/// The clock, the memory account and the threads of one computation.
pub(crate) struct Budget {
    limits: Limits,
    deadline: Option<Instant>,
    default_memory: OnceLock<usize>,
    used: AtomicUsize,
    pool: OnceLock<Option<rayon::ThreadPool>>,
    progress: Mutex<Progress>,
}

/// Memory taken from a [`Budget`], and given back on drop.
pub(crate) struct Lease<'a> {
    budget: &'a Budget,
    bytes: usize,
}

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            deadline: limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            default_memory: OnceLock::new(),
            used: AtomicUsize::new(0),
            pool: OnceLock::new(),
            progress: Mutex::default(),
        }
    }

    /// Fails once the work should stop. It reads the clock, so call it between batches.
    pub fn check(&self) -> Result<(), Stop> {
        if self.limits.interrupt.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            Err(Stop::Interrupt)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The same budget, with `timeout` from now if it has no time limit.
    pub fn or_timeout(self, timeout: Duration) -> Self {
        Self { deadline: self.deadline.or(Instant::now().checked_add(timeout)), ..self }
    }

    pub fn threads(&self) -> usize {
        self.pool().map_or(1, rayon::ThreadPool::current_num_threads)
    }

    /// Limits for one of many computations that the threads run side by side: a thread's share of
    /// the memory, and a share of the time left.
    pub fn for_one_task(&self) -> Limits {
        let timeout =
            self.time_left().map(|left| (left / 4).max(left.min(Duration::from_millis(200))));
        Limits {
            threads: Some(1),
            timeout,
            max_memory: Some(self.memory() / self.threads()),
            interrupt: self.limits.interrupt.clone(),
            listener: None,
        }
    }

    fn memory(&self) -> usize {
        self.limits
            .max_memory
            .unwrap_or_else(|| *self.default_memory.get_or_init(|| free_memory() / 2))
    }

    /// Whether `bytes` more would stay within the limit.
    pub fn affords(&self, bytes: usize) -> bool {
        let total = self.used.load(Relaxed).saturating_add(bytes);
        // A seventh is kept back for what the allocator holds on to between tables.
        (self.limits.max_memory.is_none() && total <= ALWAYS_FREE) || total <= self.memory() / 7 * 6
    }

    /// Accounts for `bytes`, before they are allocated.
    pub fn lease(&self, bytes: usize) -> Result<Lease<'_>, Stop> {
        let mut lease = Lease { budget: self, bytes: 0 };
        lease.resize(bytes)?;
        Ok(lease)
    }

    /// Updates the progress report and passes it to the listener.
    pub fn report(&self, update: impl FnOnce(&mut Progress)) {
        if let Some(listener) = &self.limits.listener {
            let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
            update(&mut progress);
            listener(&progress);
        }
    }

    pub fn report_visits(&self, activity: &'static str, visited: usize) {
        self.report(|progress| (progress.activity, progress.visited) = (activity, visited));
    }

    /// Runs `task` for each number below `tasks` on all threads, and returns the results in order.
    ///
    /// A thread reuses one `scratch` value for many tasks. A single task starts no thread.
    pub fn run<Scratch, Output: Send>(
        &self,
        tasks: usize,
        scratch: impl Fn() -> Scratch + Sync + Send,
        task: impl Fn(&mut Scratch, usize) -> Result<Output, Stop> + Sync + Send,
    ) -> Result<Vec<Output>, Stop> {
        let checked =
            |scratch: &mut Scratch, index: usize| self.check().and_then(|()| task(scratch, index));
        if let Some(pool) = (tasks > 1).then(|| self.pool()).flatten() {
            return pool
                .install(|| (0..tasks).into_par_iter().map_init(scratch, checked).collect());
        }
        let mut scratch = scratch();
        (0..tasks).map(|index| checked(&mut scratch, index)).collect()
    }

    /// Runs `task` on each of `items` on all threads, and returns the results in order.
    pub fn each<Item: Send, Output: Send>(
        &self,
        items: Vec<Item>,
        task: impl Fn(Item) -> Result<Output, Stop> + Sync + Send,
    ) -> Result<Vec<Output>, Stop> {
        let checked = |item: Item| self.check().and_then(|()| task(item));
        match (items.len() > 1).then(|| self.pool()).flatten() {
            Some(pool) => pool.install(|| items.into_par_iter().map(checked).collect()),
            None => items.into_iter().map(checked).collect(),
        }
    }

    /// Runs `work` among the threads, which saves waking them for each of many short parallel steps.
    pub fn on_pool<Output: Send>(&self, work: impl FnOnce() -> Output + Send) -> Output {
        match self.pool() {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// None if one thread was asked for, or the system will start no more.
    fn pool(&self) -> Option<&rayon::ThreadPool> {
        let build = || match self.limits.threads {
            Some(1) => None,
            threads => {
                rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build().ok()
            }
        };
        self.pool.get_or_init(build).as_ref()
    }
}

impl Lease<'_> {
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes <= self.bytes {
            self.budget.used.fetch_sub(self.bytes - bytes, Relaxed);
        } else if self.budget.affords(bytes - self.bytes) {
            self.budget.used.fetch_add(bytes - self.bytes, Relaxed);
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

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.bytes, Relaxed);
    }
}
