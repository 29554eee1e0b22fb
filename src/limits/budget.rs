//! Keeps running work within its [`Limits`].
//!
//! Nothing is stopped from outside. The work itself must call [`Budget::check`] every so often, and
//! [`Budget::lease`] before each large allocation.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
use std::time::Instant;

// The standard library has no clock in a browser.
#[cfg(target_family = "wasm")]
use web_time::Instant;

use super::memory::{Account, Lease};
use super::threads::{self, Slots};
use super::{Limits, Progress, Stop};
use crate::error::Error;
use crate::number::float;
use crate::remedy::Remedy;

/// The time that is allowed for finishing a result after a limit has been reached.
const OVERTIME: Duration = Duration::from_millis(300);

/// The memory that is allowed beyond the limit for the same purpose.
const OVERTIME_BYTES: usize = 8 << 20;

/// The clock, the memory account and the threads of one computation.
#[derive(Debug)]
pub(crate) struct Budget {
    limits: Limits,
    deadline: Option<Instant>,
    /// `None` if this budget has no overtime. Otherwise it is set to the time when a check first
    /// finds that a limit has been reached.
    overtime: Option<OnceLock<Instant>>,
    account: Arc<Account>,
    /// The threads, which are started when they are first needed.
    pool: OnceLock<Option<rayon::ThreadPool>>,
    progress: Mutex<Progress>,
}

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            deadline: limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            overtime: None,
            account: Account::new(limits.max_memory),
            pool: OnceLock::new(),
            progress: Mutex::default(),
        }
    }

    /// A budget for finishing a result, so that the result is not lost to a limit that has just
    /// been reached. It has one thread, and may go a moment past the time limit or an interrupt,
    /// and a few MiB past the memory limit.
    pub fn with_overtime(&self) -> Self {
        let memory = self.limits.max_memory.map(|_| self.account.available() + OVERTIME_BYTES);
        let limits = Limits { threads: Some(1), max_memory: memory, ..self.limits.clone() };
        Self { deadline: self.deadline, overtime: Some(OnceLock::new()), ..Self::new(&limits) }
    }

    /// Fails once the work should stop. It reads the clock, so call it between batches.
    pub fn check(&self) -> Result<(), Stop> {
        let stop = if self.limits.interrupt.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            Stop::Interrupt
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Stop::Timeout
        } else {
            return Ok(());
        };
        match &self.overtime {
            Some(began) if began.get_or_init(Instant::now).elapsed() < OVERTIME => Ok(()),
            _ => Err(stop),
        }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The same budget, with `timeout` from now if it has no time limit.
    pub fn or_timeout(self, timeout: Duration) -> Self {
        Self { deadline: self.deadline.or(Instant::now().checked_add(timeout)), ..self }
    }

    /// The budget of the first of several `parts` of the work, which share the time left equally.
    /// It draws on the same memory account.
    pub fn first_part(&self, parts: usize) -> Self {
        self.with_timeout(self.time_left().map(|left| left.div_f64(float(parts))))
    }

    /// A budget with a clock of its own, which draws on the same memory account.
    pub fn with_timeout(&self, timeout: Option<Duration>) -> Self {
        let limits = Limits { timeout, ..self.limits.clone() };
        Self { account: self.account.clone(), ..Self::new(&limits) }
    }

    /// The same budget if it has not run out. Otherwise a new one, which lasts for a moment and
    /// cannot be interrupted.
    pub fn or_moment(self) -> Self {
        match self.check() {
            Ok(()) => self,
            Err(_) => {
                Self::new(&Limits { timeout: Some(OVERTIME), interrupt: None, ..self.limits })
            }
        }
    }

    pub fn threads(&self) -> usize {
        self.pool().map_or(1, rayon::ThreadPool::current_num_threads)
    }

    /// Limits for one of many computations that the threads run side by side. It gets one thread's
    /// share of the memory. It gets a quarter of the time that is left, but at least 200 ms if that
    /// much is left.
    pub fn for_one_task(&self) -> Limits {
        let timeout =
            self.time_left().map(|left| (left / 4).max(left.min(Duration::from_millis(200))));
        Limits {
            threads: Some(1),
            timeout,
            max_memory: Some(self.account.unused_limit() / self.threads()),
            interrupt: self.limits.interrupt.clone(),
            listener: None,
        }
    }

    pub fn memory_limit(&self) -> usize {
        self.account.limit()
    }

    /// Whether `bytes` more would stay within the limit.
    pub fn affords(&self, bytes: usize) -> bool {
        self.account.affords(bytes)
    }

    /// Reserves `bytes` until the lease is dropped. Call it before they are allocated.
    pub fn lease(&self, bytes: usize) -> Result<Lease, Stop> {
        let mut lease = Lease::empty(self.account.clone());
        lease.resize(bytes)?;
        Ok(lease)
    }

    /// Like [`Self::lease`], for memory that the work cannot begin without. The error names the
    /// `work`, and says what memory limit would be enough.
    pub fn require(&self, bytes: usize, work: &str) -> Result<Lease, Error> {
        self.lease(bytes).map_err(|_| {
            let mebibytes = self.account.limit_needed(bytes).div_ceil(1 << 20);
            Error::too_large(
                format!("{work} needs more memory than it may use"),
                Remedy::RaiseMemoryLimit(mebibytes),
            )
        })
    }

    /// Updates the progress report and passes it to the listener.
    pub fn report(&self, update: impl FnOnce(&mut Progress)) {
        if let Some(listener) = &self.limits.listener {
            let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
            update(&mut progress);
            listener(&progress);
        }
    }

    /// Reports the current activity, and how many positions or candidates it has been through.
    pub fn report_visits(&self, activity: &'static str, visited: impl TryInto<usize>) {
        let visited = visited.try_into().unwrap_or(usize::MAX);
        self.report(|progress| (progress.activity, progress.visited) = (activity, visited));
    }

    /// Runs `task` for each number below `tasks` on all threads, and returns the results in order.
    ///
    /// `scratch` makes working storage, which a thread reuses for many tasks. The limits are
    /// checked before each task, and the first failure ends the run. A single task starts no
    /// thread.
    pub fn run<Scratch, Output: Send>(
        &self,
        tasks: usize,
        scratch: impl Fn() -> Scratch + Sync,
        task: impl Fn(&mut Scratch, usize) -> Result<Output, Stop> + Sync,
    ) -> Result<Vec<Output>, Stop> {
        let results = Slots::empty(tasks);
        let failure = OnceLock::new();
        let pool = if tasks > 1 { self.pool() } else { None };
        threads::share_out(pool, tasks, &|share| {
            let mut scratch = scratch();
            for index in share {
                if failure.get().is_some() {
                    return;
                }
                match self.check().and_then(|()| task(&mut scratch, index)) {
                    Ok(output) => results.put(index, output),
                    Err(stop) => _ = failure.set(stop),
                }
            }
        });
        match failure.into_inner() {
            Some(stop) => Err(stop),
            None => Ok(results.into_vec()),
        }
    }

    /// Runs `task` on each of `items` on all threads, and returns the results in order.
    pub fn each<Item: Send, Output: Send>(
        &self,
        items: Vec<Item>,
        task: impl Fn(Item) -> Result<Output, Stop> + Sync,
    ) -> Result<Vec<Output>, Stop> {
        let items = Slots::holding(items);
        self.run(items.len(), || (), |(), index| task(items.take(index)))
    }

    /// Runs `task` on a few `items` at once, and returns the results in order. Unlike
    /// [`Self::each`] it does not check the limits, so no result is lost. Even a single task runs
    /// on one of the pool's threads, for the reason given at [`Self::on_pool`].
    pub fn side_by_side<Item: Send, Output: Send>(
        &self,
        items: Vec<Item>,
        task: impl Fn(Item) -> Output + Sync,
    ) -> Vec<Output> {
        let items = Slots::holding(items);
        let results = Slots::empty(items.len());
        threads::one_by_one(self.pool(), items.len(), &|index| {
            results.put(index, task(items.take(index)));
        });
        results.into_vec()
    }

    /// Runs `work` on one of the pool's threads. If `work` has many short parallel steps, that
    /// saves waking the pool for each of them.
    pub fn on_pool<Output: Send>(&self, work: impl FnOnce() -> Output + Send) -> Output {
        self.side_by_side(vec![work], |work| work()).remove(0)
    }

    /// The pool of threads. There is none if only one thread was asked for, or if the system
    /// refuses to start more.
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
