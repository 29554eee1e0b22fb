//! The engine that builds ever larger tables of the crowding bound (`bound/crowding.rs`).
//!
//! It publishes a table only if that gives the start a higher bound than the first guide does.
//!
//! The *guide* gives a lower bound on the steps left from any position.

use std::sync::Arc;

use crate::limits::Stop;
use crate::number::float;
use crate::search::bound::Crowding;
use crate::search::engine::{Engine, Known, NewEngine, Report, Task};
use crate::search::evidence::Evidence;
use crate::search::model::Property;

/// Each table may have this many times as many entries as the one before.
const GROWTH: usize = 4;

pub(crate) struct CrowdingBound<'a> {
    task: Task<'a>,
    /// The most entries that the next table may have.
    entries: usize,
}

impl<'a> NewEngine<'a> for CrowdingBound<'a> {
    const REQUIRES: &'static [Property] = Crowding::REQUIRES;

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        let model = task.model;
        // Regions are bitboards, and all counts are packed in a word.
        let fits = model.squares.len() <= 64 && model.armies.len() <= 4;
        let is_crowded = model.tuning.crowded_one_in * model.empty_count() <= model.squares.len();
        Ok((fits && is_crowded)
            .then_some(Self { task, entries: model.tuning.crowding_first_entries }))
    }
}

impl Engine for CrowdingBound<'_> {
    fn due(&self, known: &Known) -> Option<f64> {
        let cost = float(self.entries) * self.task.model.tuning.crowding_entry_cost;
        known.guide.is_some().then_some(cost)
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        let Task { model, budget, .. } = self.task;
        let Some(guide) = &known.guide else { return Ok(Vec::new()) };
        let mut reports = Vec::new();
        if let Some(table) = Crowding::new(model, budget, &guide.to_goal.assignment, self.entries)?
            && let Some(bound) = table.bound(table.reduce(&model.start))
            && bound > guide.basic_bound
        {
            let evidence = Evidence::new("crowding").with("entries", table.entries());
            reports = vec![Report::Bound(bound, evidence), Report::Crowding(Arc::new(table))];
        }
        self.entries *= GROWTH;
        if self.entries > model.tuning.crowding_most_entries {
            reports.push(Report::Retired);
        }
        Ok(reports)
    }
}
