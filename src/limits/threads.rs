//! Shares numbered tasks among the threads of a pool.
//!
//! These functions take their work as `dyn Fn`, so that rayon is compiled once. Compiled for each
//! caller's closure, rayon would make up a fifth of the library's code.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rayon::ThreadPool;
use rayon::prelude::*;

/// Cuts `0..tasks` into ranges, as few as will keep the threads busy, and calls `work` on each.
/// Without a pool there is one range.
pub(super) fn share_out(
    pool: Option<&ThreadPool>,
    tasks: usize,
    work: &(dyn Fn(Range<usize>) + Sync),
) {
    let halves = |range: Range<usize>| {
        if range.len() < 2 {
            return (range, None);
        }
        let middle = range.start + range.len() / 2;
        (range.start..middle, Some(middle..range.end))
    };
    match pool {
        Some(pool) => pool.install(|| rayon::iter::split(0..tasks, halves).for_each(work)),
        None => work(0..tasks),
    }
}

/// Calls `work` on each of `0..tasks`. Any task can go to an idle thread, so none waits behind a
/// long one.
pub(super) fn one_by_one(pool: Option<&ThreadPool>, tasks: usize, work: &(dyn Fn(usize) + Sync)) {
    match pool {
        Some(pool) => pool.install(|| (0..tasks).into_par_iter().with_max_len(1).for_each(work)),
        None => (0..tasks).for_each(work),
    }
}

/// A place for one value for each task, which any thread can fill or empty.
pub(super) struct Slots<T>(Vec<Mutex<Option<T>>>);

impl<T> Slots<T> {
    pub fn empty(count: usize) -> Self {
        let mut slots = Vec::new();
        slots.resize_with(count, Mutex::default);
        Self(slots)
    }

    pub fn holding(values: Vec<T>) -> Self {
        let slots = Self::empty(values.len());
        for (index, value) in values.into_iter().enumerate() {
            slots.put(index, value);
        }
        slots
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn put(&self, index: usize, value: T) {
        *self.0[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
    }

    /// The slot must be full.
    pub fn take(&self, index: usize) -> T {
        let value = self.0[index].lock().unwrap_or_else(PoisonError::into_inner).take();
        value.unwrap_or_else(|| unreachable!("each task runs once"))
    }

    /// All slots must be full.
    pub fn into_vec(self) -> Vec<T> {
        let mut values = Vec::with_capacity(self.len());
        for index in 0..self.len() {
            values.push(self.take(index));
        }
        values
    }
}
