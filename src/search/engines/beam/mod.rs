//! Beam search: a breadth-first search that keeps only the most promising positions of each depth.
//!
//! The engine works in *rounds*, each with a wider beam and another way to break ties. A round
//! first finds a *draft* of a solution. A beam opens well, but meets the traffic jam of the ending
//! unprepared. So the round then reworks its draft in four *passes*. Each pass keeps one end of the
//! draft, and searches again for the rest, from alternate sides.
//!
//! It proves nothing, so it requires only the backward steps by which it traces a solution.
//!
//! A *key* is a position packed into bits. The *guide* gives a lower bound on the steps left from
//! any position.

mod search;
mod tie_break;

use std::marker::PhantomData;
use std::ops::Range;

use fastrand::Rng;

use search::beam;
use tie_break::TieBreak;

use crate::limits::Stop;
use crate::number::float;
use crate::search::bound::{Bound, Guide};
use crate::search::engine::{Engine, Known, NewEngine, Report, Task};
use crate::search::model::{Direction, Key, Model, Property, Step};

/// How much of the draft each pass keeps. The first and third keep its opening, and the others its
/// ending.
const KEPT_PERCENT: [usize; 4] = [33, 33, 20, 20];
/// How much of the draft a pass of `rework_an_end` redoes. It is drawn at random from this range.
const REDONE_PERCENT: Range<usize> = 10..70;
/// A fresh draft may be this much longer than the best solution. Reworking such a draft is more
/// promising than reworking the best solution again.
const DRAFT_EXCESS: usize = 2;
/// This is added to the lower bound in choosing a first beam's depth, in case the bound is tiny.
const DEPTH_MARGIN: usize = 10;

/// The solution that a round is reworking.
struct Draft {
    steps: Vec<Step>,
    passes_done: usize,
}

/// The engine. `K` is the type of its keys.
pub(crate) struct Beam<'a, K> {
    task: Task<'a>,
    width: usize,
    round: usize,
    /// The last round that shortened the best solution.
    last_gain: usize,
    draft: Option<Draft>,
    /// The number of positions that all rounds have expanded.
    expanded: u64,
    /// How many of those were expanded before the current round.
    before_round: u64,
    /// How many were expanded in the last finished round.
    last_round: u64,
    keys: PhantomData<K>,
}

impl<'a, K: Key> NewEngine<'a> for Beam<'a, K> {
    const REQUIRES: &'static [Property] = &[Property::KnownPredecessors];

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        Ok(task.model.has_room_for_layers().then_some(Self {
            task,
            width: task.model.tuning.beam_first_width,
            round: 0,
            last_gain: 0,
            draft: None,
            expanded: 0,
            before_round: 0,
            last_round: 0,
            keys: PhantomData,
        }))
    }
}

impl<K: Key> Engine for Beam<'_, K> {
    /// It has a head start, and a share that shrinks while it finds nothing better.
    fn due(&self, known: &Known) -> Option<f64> {
        if !known.is_open() {
            return None;
        }
        let guide = known.guide.as_ref()?;
        let (model, tuning) = (self.task.model, &self.task.model.tuning);
        let fatigue = float(1 + self.round.saturating_sub(self.last_gain) / tuning.beam_patience);
        // If only one shorter length is possible, the bidirectional search settles it either way,
        // and so the beam matters less.
        let is_last = known.upper_bound() == Some(model.feasible_length(known.lower_bound + 1));
        let full_share = if is_last { tuning.beam_last_share } else { 1.0 };
        let share = full_share / fatigue.min(tuning.most_fatigue);
        // The next round is expected to expand as many positions as the last one.
        let next_round =
            if self.round == 0 { (self.width * known.lower_bound) as u64 } else { self.last_round };
        let positions = float(self.before_round + next_round) / share;
        Some((positions - tuning.beam_head_start).max(positions / 2.0) * guide.to_goal.cost(model))
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        self.task.budget.report_visits("looking for a short solution", self.expanded);
        self.draft = match self.draft.take() {
            None => self.first_draft(known)?.map(|steps| Draft { steps, passes_done: 0 }),
            Some(Draft { steps, passes_done }) => {
                let steps = match known.guide.as_ref().filter(|guide| guide.needs_tables()) {
                    Some(guide) => self.rework_an_end(guide, steps, passes_done)?,
                    None => self.rework(steps, passes_done)?,
                };
                Some(Draft { steps, passes_done: passes_done + 1 })
            }
        };
        let mut reports = Vec::new();
        if let Some(Draft { steps, .. }) = &self.draft
            && known.upper_bound().is_none_or(|length| steps.len() < length)
        {
            self.last_gain = self.round + 1;
            reports.push(Report::Solution(steps.clone()));
        }
        let is_round_over = !self.can_rework()
            || self.draft.as_ref().is_none_or(|draft| draft.passes_done == KEPT_PERCENT.len());
        if is_round_over {
            self.draft = None;
            self.last_round = self.expanded - self.before_round;
            self.before_round = self.expanded;
            // A beam that was never full would do the same at any width.
            let was_full = self.last_round >= self.width as u64;
            if !was_full
                || known.best.is_none() && self.width >= self.task.model.tuning.beam_most_width
            {
                reports.push(Report::Retired);
            }
            self.width += (self.width / 2).max(1);
            self.round += 1;
        }
        Ok(reports)
    }
}

impl<K: Key> Beam<'_, K> {
    fn can_rework(&self) -> bool {
        self.task.model.has(&[Property::OneGoal, Property::Reversible])
    }

    fn search(
        &mut self,
        model: &Model,
        bound: &Bound,
        longest: usize,
    ) -> Result<Option<Vec<Step>>, Stop> {
        let tie_break = TieBreak::new(model, self.task.budget, self.round)?;
        beam::<K>(
            Task { model, ..self.task },
            bound,
            &tie_break,
            self.width,
            longest,
            &mut self.expanded,
        )
    }

    /// A fresh solution, or the best known one if the beam finds none.
    fn first_draft(&mut self, known: &Known) -> Result<Option<Vec<Step>>, Stop> {
        let Some(guide) = &known.guide else { return Ok(None) };
        let longest = match known.upper_bound() {
            Some(length) if self.can_rework() => length + DRAFT_EXCESS,
            Some(length) => length - 1,
            None => {
                self.task.model.tuning.beam_depth * (known.lower_bound + DEPTH_MARGIN) + self.width
            }
        };
        Ok(self.search(self.task.model, &guide.to_goal, longest)?.or_else(|| known.best.clone()))
    }

    /// A pass that uses the guide's tables. They measure only the way to the start and to the goal,
    /// so it searches from a position within the draft to one of those.
    fn rework_an_end(
        &mut self,
        guide: &Guide,
        mut steps: Vec<Step>,
        pass: usize,
    ) -> Result<Vec<Step>, Stop> {
        let model = self.task.model;
        let (Some(goal), Some(to_start)) = (&model.goal, &guide.to_start) else { return Ok(steps) };
        let percent =
            Rng::with_seed((self.round * KEPT_PERCENT.len() + pass) as u64).usize(REDONE_PERCENT);
        let redone = steps.len() * percent / 100;
        if pass.is_multiple_of(2) {
            let part = model.between(model.after(&steps[..redone]), model.start.clone());
            if let Some(way_back) = self.search(&part, to_start, redone)? {
                steps.splice(..redone, way_back.into_iter().rev().map(Step::reversed));
            }
        } else {
            let kept = steps.len() - redone;
            let part = model.between(model.after(&steps[..kept]), goal.clone());
            if let Some(ending) = self.search(&part, &guide.to_goal, redone)? {
                steps.splice(kept.., ending);
            }
        }
        Ok(steps)
    }

    /// A pass that searches from one end of the draft towards the part that it keeps, with a bound
    /// made for the purpose.
    fn rework(&mut self, mut steps: Vec<Step>, pass: usize) -> Result<Vec<Step>, Stop> {
        let model = self.task.model;
        let kept = steps.len() * KEPT_PERCENT[pass] / 100;
        let backwards = pass.is_multiple_of(2);
        let range = if backwards { kept..steps.len() } else { 0..steps.len() - kept };
        let (from, to) =
            if backwards { (range.end, range.start) } else { (range.start, range.end) };
        let part = model.between(model.after(&steps[..from]), model.after(&steps[..to]));
        let bound = Bound::new(&part, self.task.budget, Direction::Forward)?;
        if let Some(mut shorter) = self.search(&part, &bound, range.len())? {
            if backwards {
                shorter = shorter.into_iter().rev().map(Step::reversed).collect();
            }
            steps.splice(range, shorter);
        }
        Ok(steps)
    }
}
