//! Settles a length at or just above the assignment bound, by flows and a SAT solver.
//!
//! A *timetable* groups the moves of a solution into *ticks*, in each of which several moves are
//! made at once. If the length is near the bound, only a few moves are affordable at all
//! (`arcs.rs`). The question is whether the pieces can make them without blocking one another, and
//! that is put to the solver (`timetable.rs`). On a roomy board the positions are far too many to
//! search, but the solver soon finds a timetable, or the jam that rules all of them out.
//!
//! It requires one goal, and single moves that touch only their two squares. Every solution is then
//! a timetable of affordable moves. So if there is none with as many ticks as moves, there is no
//! solution.
//!
//! A timetable knows nothing of turns or attacks. Under those rules it can still rule a length out,
//! but a timetable that is found may break the rule. So on finding one, the engine retires.

mod arcs;
mod timetable;

use arcs::Arcs;
use timetable::{Horizon, Timetable};

use crate::limits::{Budget, Lease, Stop};
use crate::number::float;
use crate::sat::Sat;
use crate::search::bound::MinCostFlow;
use crate::search::engine::{Engine, Known, NewEngine, Report, Task};
use crate::search::evidence::Evidence;
use crate::search::model::{Model, Placement, Property, Step};

/// The conflicts that the solver is allowed double every second round, up to this many times.
const MAX_DOUBLINGS: usize = 18;

/// How the attempts on one length stand.
enum LengthStatus {
    Found(Vec<Step>),
    Refuted,
    Open,
}

/// The engine that works on the lower bound while that is near the assignment bound.
pub(crate) struct Timetables<'a> {
    task: Task<'a>,
    attempts: Option<Attempts<'a>>,
}

impl<'a> NewEngine<'a> for Timetables<'a> {
    const REQUIRES: &'static [Property] =
        &[Property::PebbleMoves, Property::Leapers, Property::UnitMoves, Property::OneGoal];

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        let (model, tuning) = (task.model, &task.model.tuning);
        let suits = model.squares.len() <= tuning.timetable_most_squares
            && model.armies.len() <= tuning.timetable_most_armies
            && concurrency(model) >= tuning.timetable_least_concurrency;
        Ok(suits.then_some(Self { task, attempts: None }))
    }
}

/// How many moves can be made at once, which is what swamps a search of positions.
fn concurrency(model: &Model) -> usize {
    model.piece_count().min(model.empty_count())
}

impl Engine for Timetables<'_> {
    /// Its work is counted afresh for each length.
    fn due(&self, known: &Known) -> Option<f64> {
        let (model, tuning) = (self.task.model, &self.task.model.tuning);
        if known.guide.is_none() || !known.is_open() {
            return None;
        }
        let Some(attempts) = self.current(known) else { return Some(0.0) };
        let gain = (concurrency(model) + 1 - tuning.timetable_least_concurrency)
            .min(tuning.timetable_most_share);
        let share = float(gain) / float(attempts.spare.saturating_sub(1)).exp2();
        let work = float(attempts.work + attempts.preparation()) * tuning.sat_step_cost;
        Some(work * tuning.fatigue(work) / share)
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        let length = known.lower_bound;
        let Some(attempts) = self.attempts.as_mut().filter(|attempts| attempts.length == length)
        else {
            self.attempts = Attempts::new(self.task, length)?;
            return Ok(self.attempts.is_none().then_some(Report::Retired).into_iter().collect());
        };
        self.task.budget.report_visits("ruling out short solutions", attempts.work);
        Ok(match attempts.advance()? {
            LengthStatus::Found(steps) if self.task.model.has(&[Property::MovesCommute]) => {
                vec![Report::Solution(steps)]
            }
            LengthStatus::Found(_) => vec![Report::Retired],
            LengthStatus::Refuted => {
                let evidence = Evidence::new("timetables").with("arcs", attempts.arcs.all.len());
                vec![Report::Bound(length + 1, evidence)]
            }
            LengthStatus::Open => Vec::new(),
        })
    }
}

impl<'a> Timetables<'a> {
    fn current(&self, known: &Known) -> Option<&Attempts<'a>> {
        self.attempts.as_ref().filter(|attempts| attempts.length == known.lower_bound)
    }
}

/// The attempts on one length.
struct Attempts<'a> {
    model: &'a Model,
    goal: &'a Placement,
    budget: &'a Budget,
    flows: Vec<MinCostFlow<'a>>,
    arcs: Arcs,
    /// `None` until the mutexes have been found.
    mutexes_lease: Option<Lease>,
    length: usize,
    /// The length less the assignment bound.
    spare: usize,
    /// The ticks for the next try at finding a solution. Few ticks are quick to search, but finding
    /// nothing in them does not rule the length out.
    few_ticks: usize,
    /// An even round looks for a solution, and an odd round tries to rule the length out.
    round: usize,
    /// The work done, in the solver's steps.
    work: u64,
}

impl<'a> Attempts<'a> {
    /// `None` if the length is not near the bound.
    fn new(Task { model, budget, .. }: Task<'a>, length: usize) -> Result<Option<Self>, Stop> {
        let Some((flows, goal)) = MinCostFlow::of_armies(model, budget)?.zip(model.goal.as_ref())
        else {
            return Ok(None);
        };
        let spare = length.checked_sub(flows.iter().map(|flow| flow.cost).sum());
        Ok(spare.filter(|&spare| spare <= model.tuning.timetable_most_slack).map(|spare| Self {
            model,
            goal,
            budget,
            arcs: Arcs::new(&flows, spare),
            flows,
            mutexes_lease: None,
            length,
            spare,
            few_ticks: model.tuning.timetable_first_ticks,
            round: 0,
            work: 0,
        }))
    }

    /// An estimate of the work before the solver starts. On a large board that is most of the work.
    fn preparation(&self) -> u64 {
        const CLAUSES_PER_ARC: usize = 8;
        // The work of finding the mutexes is estimated as a number of extra ticks.
        let mutexes = if self.lacks_mutexes() { self.model.squares.len().pow(2) / 100 } else { 0 };
        (CLAUSES_PER_ARC * self.arcs.all.len() * (self.horizons()[0].ticks + mutexes)) as u64
    }

    fn lacks_mutexes(&self) -> bool {
        self.spare > 0 && self.mutexes_lease.is_none()
    }

    /// Whether this round uses few ticks. That is pointless once they are half of the length.
    fn is_finding(&self) -> bool {
        self.round.is_multiple_of(2) && 2 * self.few_ticks < self.length
    }

    /// The two problems of this round. Neither is the quicker on every board, so they are solved
    /// side by side.
    fn horizons(&self) -> [Horizon; 2] {
        if self.is_finding() {
            [self.few_ticks, self.few_ticks * 3 / 2].map(|ticks| Horizon { ticks, may_wait: true })
        } else {
            [true, false].map(|may_wait| Horizon { ticks: self.length, may_wait })
        }
    }

    /// Looks for a solution within the length and for a refutation by turns, harder each time.
    fn advance(&mut self) -> Result<LengthStatus, Stop> {
        if self.lacks_mutexes() {
            self.mutexes_lease =
                Some(self.arcs.find_mutexes(&self.flows, self.spare, self.budget)?);
        }
        let conflicts =
            self.model.tuning.timetable_first_conflicts << (self.round / 2).min(MAX_DOUBLINGS);
        let pair = self.horizons();
        let is_finding = self.is_finding();
        let attempts =
            self.budget.each(pair.to_vec(), |horizon| self.attempt(horizon, conflicts))?;
        // The two attempts ran side by side, so their mean is counted.
        self.work += attempts.iter().map(|(_, work)| work).sum::<u64>() / 2;
        debug_assert!(
            !matches!(attempts[..], [(LengthStatus::Found(_), _), (LengthStatus::Refuted, _)]),
            "the second horizon has room for any solution of the first"
        );
        // If even the larger number of ticks was too few, the same round is repeated with more.
        if !(is_finding && matches!(attempts[1], (LengthStatus::Refuted, _))) {
            // After a try at ruling the length out comes the next even round.
            self.round =
                if is_finding { self.round + 1 } else { (self.round + 1).next_multiple_of(2) };
        }
        for (horizon, (status, _)) in pair.into_iter().zip(attempts) {
            match status {
                LengthStatus::Open => {}
                LengthStatus::Refuted if is_finding => {
                    self.few_ticks = horizon.ticks + horizon.ticks / 3;
                }
                status => return Ok(status),
            }
        }
        Ok(LengthStatus::Open)
    }

    /// What can be said about the timetables of `horizon`, and the work that it took.
    fn attempt(&self, horizon: Horizon, conflicts: usize) -> Result<(LengthStatus, u64), Stop> {
        let mut sat = Sat::new(self.budget, conflicts)?;
        let timetable = Timetable::new(&mut sat, self.model, self.goal, &self.arcs, horizon)?;
        let status = match sat.solve()? {
            Some(true) => LengthStatus::Found(timetable.steps(&sat)),
            Some(false) => LengthStatus::Refuted,
            None => LengthStatus::Open,
        };
        Ok((status, sat.work()))
    }
}
