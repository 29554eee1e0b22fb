//! Beam search: a breadth-first search that keeps only the most promising positions of each depth.
//!
//! It proves nothing, so it requires only the backward steps by which it retraces a solution.

mod tie_break;

use std::hash::BuildHasher;
use std::marker::PhantomData;
use std::ops::Range;

use fastrand::Rng;
use foldhash::{HashSet, fast::FixedState};

use tie_break::TieBreak;

use crate::limits::{Budget, Stop};
use crate::number::float;
use crate::search::bound::{Bound, Estimator, Guide};
use crate::search::engine::{Engine, Known, NewEngine, Report, Task};
use crate::search::model::{Cursor, Direction, Key, Model, Property, Step};

/// A beam opens well but meets the traffic jam of the ending unprepared. So it keeps this many
/// percent of the opening, and searches from the other end towards it; then the other way round.
const KEPT_PERCENT: [usize; 4] = [33, 33, 20, 20];
/// Where tables guide it, the share of the solution that is searched afresh is drawn from these.
const REDONE_PERCENT: Range<usize> = 10..70;

/// The engine that runs ever wider beams. Each round breaks ties another way.
pub(crate) struct Beam<'a, K> {
    task: Task<'a>,
    width: usize,
    round: usize,
    /// The last round that shortened the best solution.
    last_gain: usize,
    /// The solution that this round is reworking, and the passes that it has had.
    draft: Option<(Vec<Step>, usize)>,
    /// The positions expanded: in all, before this round, and in the last round.
    expanded: u64,
    before_round: u64,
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
        let (model, tuning) = (self.task.model, &self.task.model.tuning);
        let share =
            1.0 / float(1 + self.round.saturating_sub(self.last_gain) / tuning.beam_patience);
        // With one length left, the proof finds a shorter solution as soon as it could refute one.
        let is_last = known.upper_bound() == Some(model.feasible_length(known.lower_bound + 1));
        let share =
            share.max(tuning.beam_least_share) * if is_last { tuning.beam_last_share } else { 1.0 };
        let guide = known.guide.as_ref().filter(|_| known.is_open())?;
        let next_round =
            if self.round == 0 { (self.width * known.lower_bound) as u64 } else { self.last_round };
        let positions = float(self.before_round + next_round) / share;
        Some((positions - tuning.beam_head_start).max(positions / 2.0) * guide.to_goal.cost(model))
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        self.task.budget.report_visits("looking for a short solution", self.expanded);
        self.draft = match self.draft.take() {
            None => self.first_draft(known)?.map(|steps| (steps, 0)),
            Some((steps, pass)) => {
                match known.guide.as_ref().filter(|guide| guide.needs_tables()) {
                    Some(guide) => Some((self.rework_an_end(guide, steps, pass)?, pass + 1)),
                    None => Some((self.rework(steps, pass)?, pass + 1)),
                }
            }
        };
        let mut reports = Vec::new();
        if let Some((steps, _)) = &self.draft
            && known.upper_bound().is_none_or(|length| steps.len() < length)
        {
            self.last_gain = self.round + 1;
            reports.push(Report::Solution(steps.clone()));
        }
        if !self.can_rework()
            || self.draft.as_ref().is_none_or(|(_, pass)| *pass == KEPT_PERCENT.len())
        {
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

    fn first_draft(&mut self, known: &Known) -> Result<Option<Vec<Step>>, Stop> {
        let Some(guide) = &known.guide else { return Ok(None) };
        let longest = match known.upper_bound() {
            // A fresh solution that is a little too long is better to rework than the old one
            // again.
            Some(length) if self.can_rework() => length + 2,
            Some(length) => length - 1,
            None => self.task.model.tuning.beam_depth * (known.lower_bound + 10) + self.width,
        };
        Ok(self.search(self.task.model, &guide.to_goal, longest)?.or_else(|| known.best.clone()))
    }

    /// Tables lead only to the two ends, so this searches from within the solution to one of them.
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

/// How promising a position is, lowest first: its bound in the top 16 bits, then its tie-break, and
/// then a hash that decides the rest evenly.
type Rating = u64;

fn beam<K: Key>(
    Task { model, budget, .. }: Task<'_>,
    bound: &Bound,
    tie_break: &TieBreak,
    width: usize,
    longest: usize,
    work: &mut u64,
) -> Result<Option<Vec<Step>>, Stop> {
    let bytes_per_parent = model.children_bytes(2 * size_of::<Rating>());
    let task_parents = model.parents_per_task(bytes_per_parent).min(256);
    let mut layers: Vec<Vec<K>> = vec![model.origins(Direction::Forward)];
    let mut seen: HashSet<K> = layers[0].iter().cloned().collect();
    let mut lease = budget.lease(0)?;
    let mut cursor = Cursor::new(model, budget);
    let mut lowest = (u64::MAX, 0);
    for depth in 1..=longest {
        let parents = &layers[depth - 1];
        *work += parents.len() as u64;
        lease.resize(
            (2 * parents.len()).saturating_mul(bytes_per_parent)
                + 4 * (seen.len() + width) * model.codec.key_bytes(),
        )?;
        let tasks: Vec<&[K]> = parents.chunks(task_parents).collect();
        let rated = budget.run(
            tasks.len(),
            || (Cursor::new(model, budget), bound.estimator()),
            |scratch, task| {
                let mut rated = Vec::new();
                for parent in tasks[task] {
                    rate_children(model, tie_break, scratch, parent, longest - depth, &mut rated)?;
                }
                Ok(rated)
            },
        )?;
        let mut rated = rated.concat();
        let mut layer = Vec::with_capacity(width.min(rated.len()));
        let mut rest = &mut rated[..];
        while layer.len() < width && !rest.is_empty() {
            budget.check()?;
            let batch = (2 * width).min(rest.len());
            rest.select_nth_unstable(batch - 1);
            let best = rest.split_off_mut(..batch).unwrap_or_default();
            best.sort_unstable();
            lowest = lowest.min((best[0].0 >> 48, depth));
            for (rating, key) in &*best {
                if rating >> 48 == 0 && model.is_goal(cursor.unpack(key)) {
                    return trace(model, &budget.with_overtime(), &layers, key.clone()).map(Some);
                }
                if layer.len() < width && seen.insert(key.clone()) {
                    layer.push(key.clone());
                }
            }
        }
        // A beam that has stalled for so long hardly ever finds its way again.
        if layer.is_empty() || depth > lowest.1 + model.tuning.beam_stall + width.isqrt() {
            break;
        }
        layer.sort_unstable();
        layers.push(layer);
    }
    Ok(None)
}

#[inline]
fn rate_children<K: Key>(
    model: &Model,
    tie_break: &TieBreak,
    (cursor, estimator): &mut (Cursor<'_>, Estimator<'_>),
    parent: &K,
    most: usize,
    rated: &mut Vec<(Rating, K)>,
) -> Result<(), Stop> {
    cursor.visit(parent, Direction::Forward)?;
    estimator.go_to(&cursor.placement);
    let before = tie_break.of(&cursor.placement);
    for &step in &cursor.steps {
        let estimate = estimator.estimate(step);
        if estimate.bound <= most {
            let child = model.codec.moved(parent, step);
            let luck = FixedState::default().hash_one(&child) % (1 << 20);
            rated.push((
                (estimate.total.min(0xffff) as u64) << 48
                    | u64::from(tie_break.after(before, step)) << 20
                    | luck,
                child,
            ));
        }
    }
    Ok(())
}

/// The steps to `key`, which is a child of the last layer.
fn trace<K: Key>(
    model: &Model,
    budget: &Budget,
    layers: &[Vec<K>],
    mut key: K,
) -> Result<Vec<Step>, Stop> {
    let mut cursor = Cursor::new(model, budget);
    let mut steps = Vec::new();
    for layer in layers.iter().rev() {
        let parent = cursor
            .neighbours(&key, Direction::Backward)?
            .find(|(_, parent)| layer.binary_search(parent).is_ok());
        let Some((step, parent)) = parent else {
            unreachable!("each key is a child of the layer before")
        };
        steps.push(step.reversed());
        key = parent;
    }
    steps.reverse();
    Ok(steps)
}
