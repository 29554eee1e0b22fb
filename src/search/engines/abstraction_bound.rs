//! The engine that improves the additive abstractions of `bound/abstraction/`.
//!
//! It runs a few hill climbers, each on a split of the edges of its own, and allows them ever
//! larger tables. When their bounds have risen, it publishes a new guide with their tables.
//!
//! An *army* is a set of pieces that the search does not tell apart. The *guide* gives a lower
//! bound on the steps left from any position. An engine's *share* of the work decides how often it
//! has a turn (`engine/interface.rs`). An *abstraction* is a smaller puzzle, in which squares are
//! merged into regions that only count their pieces. A *split* divides the edges into groups, each
//! of which gives one abstraction.

use std::sync::Arc;

use itertools::Itertools;

use crate::limits::Stop;
use crate::number::float;
use crate::search::bound::{AdditiveAbstractions, GroupTable, NumberedEdges, SplitClimber, Tables};
use crate::search::engine::{Engine, Known, NewEngine, Report, Task};
use crate::search::evidence::Evidence;
use crate::search::model::{Direction, Property};

/// The most that the engine's share is divided by while its work brings no higher bounds.
const MAX_SLOWDOWN: f64 = 8.0;

pub(crate) struct AbstractionBound<'a> {
    task: Task<'a>,
    /// `None` until the engine's first turn.
    edges: Option<NumberedEdges>,
    climbers: Vec<SplitClimber>,
    /// The sum of the climbers' bounds when it last published a guide.
    published_sum: usize,
    /// Its work by then.
    published_work: usize,
}

impl<'a> NewEngine<'a> for AbstractionBound<'a> {
    const REQUIRES: &'static [Property] = AdditiveAbstractions::REQUIRES;

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        let climbers = (0..task.model.tuning.abstraction_splits).map(SplitClimber::new).collect();
        let engine = Self { task, edges: None, climbers, published_sum: 0, published_work: 0 };
        Ok((task.model.squares.len() <= AdditiveAbstractions::MAX_SQUARES).then_some(engine))
    }
}

impl Engine for AbstractionBound<'_> {
    /// Its share shrinks while its work brings no higher bounds.
    fn due(&self, known: &Known) -> Option<f64> {
        let tuning = &self.task.model.tuning;

        // The share begins to shrink once the work has doubled since the last guide.
        let slowdown = (self.idle() / 2.0).clamp(1.0, MAX_SLOWDOWN);
        let work = float(self.work()) * tuning.lookup_cost * slowdown;
        (known.guide.is_some() && known.is_open()).then_some(tuning.warm_up + work)
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        let Task { model, budget, .. } = self.task;
        let Some(guide) = &known.guide else { return Ok(Vec::new()) };
        let tuning = &model.tuning;
        let work = self.work();
        let is_spent = self.idle() > tuning.abstraction_most_idle;
        let edges = self.edges.get_or_insert_with(|| NumberedEdges::new(model));
        if is_spent || edges.is_roomy(tuning) {
            return Ok(vec![Report::Retired]);
        }
        budget.report_visits("working out lower bounds", work);
        let size = edges.size_after(work, tuning);
        let Some(climber) = self.climbers.iter_mut().min_by_key(|climber| climber.work) else {
            return Ok(vec![Report::Retired]);
        };
        climber.climb(model, edges, size, budget)?;

        let values = self.climbers.iter().map(SplitClimber::value).collect_vec();
        let bound = values.iter().copied().max().unwrap_or(0);
        // A gain that does not raise the lower bound is published only once the work has grown by
        // half, because a new guide takes work too.
        let is_news = values.iter().sum::<usize>() > self.published_sum
            && (bound > known.lower_bound || 2 * work > 3 * self.published_work);
        if !is_news || bound <= guide.basic_bound || values.contains(&0) {
            return Ok(Vec::new());
        }
        self.published_sum = values.iter().sum();
        self.published_work = work;
        let groups = self.climbers.iter().flat_map(|climber| &climber.groups);
        let entries: usize = groups.map(|group| group.table.entries()).sum();
        let evidence = Evidence::new("abstractions").with("entries", entries);
        Ok(vec![Report::Bound(bound, evidence), Report::Tables(self.tables()?)])
    }
}

impl AbstractionBound<'_> {
    fn work(&self) -> usize {
        self.climbers.iter().map(|climber| climber.work).sum()
    }

    /// About how many times as much work it has done as when it last published a guide.
    fn idle(&self) -> f64 {
        float(self.work())
            / (float(self.published_work) + self.task.model.tuning.abstraction_patience)
    }

    /// The climbers' tables. The way to the start needs tables of its own, unless exchanging armies
    /// turns the goal into the start.
    fn tables(&mut self) -> Result<Tables, Stop> {
        let Task { model, budget, .. } = self.task;
        let Some(edges) = &self.edges else { unreachable!("the climbers have used them") };
        let squares_of = |group: &[usize]| group.iter().map(|&edge| edges.all[edge]).collect_vec();
        let parts = |climber: &SplitClimber| -> Vec<GroupTable> {
            climber
                .groups
                .iter()
                .map(|group| GroupTable {
                    edges: squares_of(&group.edges),
                    table: group.table.clone(),
                })
                .collect()
        };
        let splits = self.climbers.iter().map(parts).collect_vec();
        let armies = model.army_ids().collect_vec();
        let to_goal = AdditiveAbstractions::new(model, &splits, &armies);
        let exchange = model.army_exchange();
        let to_start = match exchange {
            _ if model.goal.is_none() => None,
            Some(reversal) => Some(AdditiveAbstractions::new(model, &splits, &reversal.armies)),
            None => {
                let demands = model.demands_of(Direction::Backward);
                let mut splits = Vec::new();
                for climber in &mut self.climbers {
                    let mut parts = Vec::new();
                    for group in &climber.groups {
                        let table = edges.table(model, &demands, &group.edges, budget)?;
                        climber.work += group.table.work;
                        parts.extend(table.map(|table| GroupTable {
                            edges: squares_of(&group.edges),
                            table: Arc::new(table),
                        }));
                    }
                    splits.push(parts);
                }
                Some(AdditiveAbstractions::new(model, &splits, &armies))
            }
        };
        Ok(Tables::Abstractions { to_goal: Arc::new(to_goal), to_start: to_start.map(Arc::new) })
    }
}
