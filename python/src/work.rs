//! Long work, which holds no lock on the interpreter and yields to Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use kgraph::{Error, Limits};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::Fallible;

const SIGNAL_GAP: Duration = Duration::from_millis(50);
/// As much as the command line's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Seconds, bytes and threads.
#[derive(Default, FromPyObject)]
pub struct LimitArgs(Option<f64>, Option<i64>, Option<i64>);

impl LimitArgs {
    fn limits(self) -> Result<Limits, Error> {
        let Self(timeout, max_memory, threads) = self;
        let mut limits = Limits::default();
        if let Some(seconds) = timeout.filter(|&seconds| seconds != f64::INFINITY) {
            let refusal = |_| {
                Error::invalid(format!("a timeout cannot be {seconds}"), "give seconds, or None")
            };
            limits = limits.timeout(Duration::try_from_secs_f64(seconds).map_err(refusal)?);
        }
        if let Some(bytes) = max_memory {
            let refusal = |_| {
                Error::invalid(format!("a memory limit cannot be {bytes}"), "give bytes, or None")
            };
            limits = limits.max_memory(bytes.try_into().map_err(refusal)?);
        }
        if let Some(count) = threads {
            let refusal = || {
                Error::invalid(format!("it cannot use {count} threads"), "give 1 to 1,024, or None")
            };
            let count = usize::try_from(count).ok().filter(|count| (1..=1024).contains(count));
            limits = limits.threads(count.ok_or_else(refusal)?);
        }
        Ok(limits)
    }
}

/// Runs `work` on this thread. It is for work that takes less time than starting a thread would.
pub fn run_briefly<T: Send>(
    py: Python<'_>,
    limits: LimitArgs,
    work: impl FnOnce(Limits) -> Fallible<T> + Send,
) -> Fallible<T> {
    let limits = limits.limits()?;
    py.detach(|| work(limits))
}

/// Runs `work` on another thread, while this one checks for signals, which only Python's main
/// thread can do. If a signal's handler raises an exception, that is returned at once. The work is
/// told to stop, and ends in the background.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    limits: LimitArgs,
    work: impl FnOnce(Limits) -> Fallible<T> + Send + 'static,
) -> Fallible<T> {
    let flag = Arc::new(AtomicBool::new(false));
    let limits = limits.limits()?.interrupt(flag.clone());
    let (sender, mut receiver) = mpsc::channel();
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || drop(sender.send(work(limits))))?;
    loop {
        // A receiver may go to another thread, but not be shared with one.
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_GAP)) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("a fault in kgraph ended the work").into());
            }
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| flag.store(true, Relaxed))?;
            }
        }
    }
}
