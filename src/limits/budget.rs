//! Holds running work to its [`Limits`].

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::memory::{Account, Lease};
use super::threads::{self, Slots};
use super::{Limits, Progress, Stop};
use crate::error::Error;
use crate::number::float;
use crate::remedy::Remedy;

/// How long a result that is in hand may take to be written down, once a limit has been reached.
const OVERTIME: Duration = Duration::from_millis(300);

/// The clock, the memory account and the threads of one computation.
#[derive(Debug)]
pub(crate) struct Budget {
    limits: Limits,
    deadline: Option<Instant>,
    /// If overtime is allowed: when it began.
    overtime: Option<OnceLock<Instant>>,
    account: Arc<Account>,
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

    /// A budget for writing down a result, which a limit that has just run out should not lose.
    /// It has one thread, a moment past the time limit, and a few MiB past the memory limit.
    pub fn with_overtime(&self) -> Self {
        let memory = self.limits.max_memory.map(|_| self.account.available() + (8 << 20));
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

    /// The same budget, or a moment of its own if this one has run out.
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

    /// Limits for one of many computations that the threads run side by side: a thread's share of
    /// the memory, and a share of the time left.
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

    /// Accounts for `bytes`, before they are allocated.
    pub fn lease(&self, bytes: usize) -> Result<Lease, Stop> {
        let mut lease = Lease::empty(self.account.clone());
        lease.resize(bytes)?;
        Ok(lease)
    }

    /// Leases `bytes` that `work` cannot begin without, or says what limit it needs.
    pub fn require(&self, bytes: usize, work: &str) -> Result<Lease, Error> {
        self.lease(bytes).map_err(|_| {
            let needed = self.account.limit_needed(bytes).div_ceil(1 << 20);
            Error::too_large(
                format!("{work} needs more memory than it may use"),
                Remedy::RaiseMemoryLimit(needed),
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

    pub fn report_visits(&self, activity: &'static str, visited: impl TryInto<usize>) {
        let visited = visited.try_into().unwrap_or(usize::MAX);
        self.report(|progress| (progress.activity, progress.visited) = (activity, visited));
    }

    /// Runs `task` for each number below `tasks` on all threads, and returns the results in order.
    ///
    /// A thread reuses one `scratch` value for many tasks. A single task starts no thread.
    pub fn run<Scratch, Output: Send>(
        &self,
        tasks: usize,
        scratch: impl Fn() -> Scratch + Sync,
        task: impl Fn(&mut Scratch, usize) -> Result<Output, Stop> + Sync,
    ) -> Result<Vec<Output>, Stop> {
        let results = Slots::empty(tasks);
        let failure = OnceLock::new();
        threads::share_out((tasks > 1).then(|| self.pool()).flatten(), tasks, &|share| {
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
        failure.into_inner().map_or_else(|| Ok(results.into_vec()), Err)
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
