//! Builds solutions without searching positions, and so works at any size.
//!
//! Each attempt has three stages:
//!
//! 1. `filling.rs` brings pieces to the goal's squares greedily, with random prices.
//! 2. If some squares are still wrong, `solvability/pebbles/` puts them right. That always succeeds
//!    if all pieces move alike and there is a solution, but it takes many moves.
//! 3. `runs.rs` drops needless moves, and joins the rest into the puzzle's own steps.
//!
//! The first two stages use *single steps*, along one edge each, even for a piece that slides. So
//! the engine requires that only the occupied squares decide which moves are legal.
//!
//! An *army* is a set of pieces that the search does not tell apart. An engine's *share* of the
//! work decides how often it has a turn (`engine/interface.rs`).

mod filling;
mod runs;

use fastrand::Rng;

use filling::GoalFiller;
use runs::tidied;

use crate::limits::{Lease, Stop};
use crate::number::float;
use crate::puzzle::Puzzle;
use crate::search::bound::MinCostFlow;
use crate::search::engine::{Engine, Known, NewEngine, Question, Report, Task};
use crate::search::model::{Model, Property, Step};
use crate::search::solvability::pebbles::{Component, Decision, Hop, build, decide};

/// Setting up one square, or building one move, counts as this many visits to squares.
const WORK_PER_ITEM: u64 = 4;
/// An attempt may use this many single steps for each step of the best solution. Tidying can save
/// many of them, and one move of a sliding piece is several.
const SINGLES_PER_STEP: usize = 4;
/// The memory that tidying takes for each single step.
const TIDYING_BYTES: usize = 64;

pub(crate) struct Construction<'a> {
    task: Task<'a>,
    /// Each army's cheapest flow to its targets, worked out in the first attempt.
    flows: Option<(Vec<MinCostFlow<'a>>, Lease)>,
    rng: Rng,
    attempts: usize,
    /// The number of the last attempt that improved on the best solution.
    last_gain: usize,
    /// The squares that its searches have visited, plus a weight for each move that it has built.
    work: u64,
}

impl<'a> NewEngine<'a> for Construction<'a> {
    const REQUIRES: &'static [Property] = &[Property::PebbleMoves, Property::OccupancyDecides];

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        let rng = Rng::with_seed(1);
        Ok(Some(Self { task, flows: None, rng, attempts: 0, last_gain: 0, work: 0 }))
    }
}

impl Engine for Construction<'_> {
    /// Its share shrinks while it finds nothing better.
    fn due(&self, known: &Known) -> Option<f64> {
        let tuning = &self.task.model.tuning;
        let idle = float(self.attempts - self.last_gain) / tuning.builder_patience;
        let work = float(self.work) * tuning.lookup_cost * (1.0 + idle) / tuning.builder_share;
        let delay = if self.task.question == Question::AnySolution { 1.0 } else { tuning.warm_up };
        known.is_open().then_some(delay + work)
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        self.task.budget.report_visits("building a solution", self.attempts);
        self.attempts += 1;
        let most_steps = match known.upper_bound() {
            Some(length) if self.task.model.has(&[Property::UnitMoves]) => length,
            _ => Puzzle::MAX_MOVES,
        };
        let most_singles = SINGLES_PER_STEP * most_steps + self.task.model.squares.len().pow(2);
        let steps = match self.attempt(most_singles) {
            Ok(steps) => steps,
            Err(Stop::Size) => None,
            Err(stop) => return Err(stop),
        };
        let is_gain = |steps: &Vec<Step>| known.upper_bound().is_none_or(|best| steps.len() < best);
        if let Some(steps) = steps.filter(is_gain) {
            self.last_gain = self.attempts;
            return Ok(vec![Report::Solution(steps)]);
        }
        let is_spent = self.attempts - self.last_gain > self.task.model.tuning.builder_attempts;
        Ok(is_spent.then_some(Report::Retired).into_iter().collect())
    }
}

impl<'a> Construction<'a> {
    /// Goes through the three stages once. `None` if they lead to no solution.
    fn attempt(&mut self, most_singles: usize) -> Result<Option<Vec<Step>>, Stop> {
        let Task { model, budget, .. } = self.task;
        let (flows, _) = match &mut self.flows {
            Some(known) => known,
            unknown => unknown.insert(Self::flows(self.task)?),
        };
        let mut filler = GoalFiller::new(model, flows.clone(), &mut self.rng);
        filler.run(budget)?;
        self.work += filler.work() + WORK_PER_ITEM * model.squares.len() as u64;
        let mut singles = filler.steps;

        let placement = model.after(&singles);
        if !model.is_goal(&placement) {
            if !model.has(&[Property::SharedGraph]) {
                return Ok(None);
            }
            for component in Component::all(model, &placement, budget)?.0 {
                let Some(more) = self.finish(model, &component, most_singles)? else {
                    return Ok(None);
                };
                singles.extend(more);
            }
        }
        let _lease = budget.lease(TIDYING_BYTES * singles.len())?;

        Ok(tidied(model, &singles))
    }

    /// The flows of all armies. The list is empty if they do not exist or would take too much
    /// memory.
    fn flows(Task { model, budget, .. }: Task<'a>) -> Result<(Vec<MinCostFlow<'a>>, Lease), Stop> {
        let bytes =
            model.army_ids().map(|army| 2 * MinCostFlow::bytes(&model.table(army).steps)).sum();
        if bytes > model.tuning.most_flow_bytes || !budget.affords(2 * bytes) {
            return Ok((Vec::new(), budget.lease(0)?));
        }
        let lease = budget.lease(bytes)?;
        Ok((MinCostFlow::of_armies(model, budget)?.unwrap_or_default(), lease))
    }

    /// The single steps that put one component right by pebble motion. It stops with `Stop::Size`
    /// if there are more than `most`.
    fn finish(
        &mut self,
        model: &Model,
        component: &Component,
        most: usize,
    ) -> Result<Option<Vec<Step>>, Stop> {
        let Component { squares, graph, start, demands } = component;
        let Decision::Solvable(goal) = decide(graph, start, demands, model.tuning.zone_work) else {
            return Ok(None);
        };
        let hops = build(graph, start, &goal, self.task.budget, most);
        self.work += WORK_PER_ITEM * hops.as_ref().map_or(most, Vec::len) as u64;
        let mut contents = start.clone();
        let step = |Hop { from, to }| {
            contents.swap(from, to);
            Some(Step { army: contents[to]?, from: squares[from], to: squares[to] })
        };
        Ok(hops?.into_iter().map(step).collect())
    }
}
