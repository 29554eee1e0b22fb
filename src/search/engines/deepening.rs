//! Iterative deepening (IDA*), which goes on in a fixed amount of memory when the layers no longer
//! fit.
//!
//! It requires a bound that never overestimates. For each length, a depth-first search follows
//! every path on which the depth plus the bound stays within that length. The only other paths that
//! it cuts short are those to a position that it has already reached at no greater depth.
//!
//! A *key* is a position packed into bits.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::limits::{Lease, Stop};
use crate::number::{fit, float};
use crate::search::bound::Guide;
use crate::search::engine::{Engine, Known, NewEngine, Report, Task};
use crate::search::evidence::Evidence;
use crate::search::model::{Cursor, Direction, Key, Property, Step};

/// The steps that one turn tries.
const STEPS_AT_A_TIME: usize = 1 << 16;
/// If memory is short, the table of recent positions is halved until it has only this many slots.
const MIN_SLOTS: usize = 16;

/// A position on the current path.
struct PathPosition<K> {
    key: K,
    /// The steps from it that the bound allows, and that have not been tried yet.
    untried: Vec<Step>,
}

pub(crate) struct IterativeDeepening<'a, K> {
    task: Task<'a>,
    /// Recent positions with their depths. Forgetting one only repeats work.
    table: Vec<Option<(K, usize)>>,
    /// The length being tried.
    length: usize,
    /// The starting positions that have not been searched from yet.
    origins: Vec<K>,
    /// The positions of the current path.
    frames: Vec<PathPosition<K>>,
    /// The steps between those positions.
    path: Vec<Step>,
    visited: u64,
    /// The time on the clock of its first turn.
    began: Option<f64>,
    /// Keeps the memory of the other fields counted against the memory limit.
    lease: Lease,
}

impl<'a, K: Key> NewEngine<'a> for IterativeDeepening<'a, K> {
    const REQUIRES: &'static [Property] = &[Property::PebbleMoves];

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        let Task { model, budget, .. } = task;
        if !model.has_room_for_layers() {
            return Ok(None);
        }
        let mut slots = model.tuning.deepening_table;
        while slots > MIN_SLOTS && !budget.affords(2 * slots * Self::entry_bytes(task)) {
            slots /= 2;
        }
        Ok(Some(Self {
            task,
            lease: budget.lease(slots * Self::entry_bytes(task))?,
            table: vec![None; slots],
            length: 0,
            origins: Vec::new(),
            frames: Vec::new(),
            path: Vec::new(),
            visited: 0,
            began: None,
        }))
    }
}

impl<K: Key> Engine for IterativeDeepening<'_, K> {
    fn due(&self, known: &Known) -> Option<f64> {
        let work = float(self.visited) * self.task.model.guided_cost();
        (known.guide.is_some() && known.is_open()).then(|| self.began.unwrap_or(0.0) + work)
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        let Task { model, budget, .. } = self.task;
        let Some(guide) = &known.guide else { return Ok(Vec::new()) };
        self.began.get_or_insert(known.clock);
        if budget.time_left().is_none() && self.visited > model.tuning.deepening_positions as u64 {
            // It stands in for layers that did not fit, and could go on for years.
            return Err(Stop::Memory);
        }
        // A higher lower bound begins a new search.
        if self.length != known.lower_bound {
            self.length = known.lower_bound;
            self.origins = model.origins(Direction::Forward);
            self.table.fill(None);
            self.frames.clear();
            self.path.clear();
            let frame_bytes = Self::entry_bytes(self.task)
                + 2 * model.steps_per_position.most * size_of::<Step>();
            let table_bytes = self.table.len() * Self::entry_bytes(self.task);
            self.lease
                .resize(self.length.saturating_mul(frame_bytes).saturating_add(table_bytes))?;
        }
        budget.report_visits("looking for a proof in little memory", self.visited);
        Ok(self.search(guide)?.into_iter().collect())
    }
}

impl<K: Key> IterativeDeepening<'_, K> {
    /// The memory of one slot of the table: a key, its depth, and the tag of the `Option`.
    fn entry_bytes(task: Task<'_>) -> usize {
        task.model.codec.key_bytes() + 16
    }

    /// Goes on with the search for one turn. It has a report only once the length is settled.
    fn search(&mut self, guide: &Guide) -> Result<Option<Report>, Stop> {
        let model = self.task.model;
        let mut cursor = Cursor::new(model, self.task.budget);
        let mut estimator = guide.to_goal.estimator();
        for _ in 0..STEPS_AT_A_TIME.div_ceil(model.steps_per_position.most) {
            let Some(key) = self.next_position() else {
                let evidence = Evidence::new("iterative deepening").with("positions", self.visited);
                return Ok(Some(Report::Bound(self.length + 1, evidence)));
            };
            self.visited += 1;
            cursor.visit(&key, Direction::Forward)?;
            if estimator.go_to(&cursor.placement) == 0 && model.is_goal(&cursor.placement) {
                return Ok(Some(Report::Solution(self.path.clone())));
            }
            let mut promising = cursor.steps.clone();
            promising.retain(|&step| self.path.len() + 1 + estimator.after(step) <= self.length);
            self.frames.push(PathPosition { key, untried: promising });
        }
        Ok(None)
    }

    /// Goes on to the next position to expand. `None` if the search of this length is over.
    fn next_position(&mut self) -> Option<K> {
        loop {
            let depth = self.frames.len();
            let Some(PathPosition { key, untried }) = self.frames.last_mut() else {
                return self.origins.pop();
            };
            let Some(step) = untried.pop() else {
                self.frames.pop();
                self.path.pop();
                continue;
            };
            let child = self.task.model.codec.moved(key, step);
            let index: usize =
                fit(FixedState::default().hash_one(&child) % self.table.len() as u64);
            let slot = &mut self.table[index];
            let is_repeat =
                slot.as_ref().is_some_and(|(known, earlier)| *known == child && *earlier <= depth);
            if !is_repeat {
                *slot = Some((child.clone(), depth));
                self.path.push(step);
                return Some(child);
            }
        }
    }
}
