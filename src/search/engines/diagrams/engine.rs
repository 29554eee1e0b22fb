//! The engine that grows layers of diagrams from both ends until they meet.

use super::common::Common;
use super::diagram::{Diagrams, NodeId, Pause};
use super::image::Moves;
use crate::limits::Stop;
use crate::number::float;
use crate::search::engine::{
    Engine, Finding, Known, NewEngine, Report, Task, finding_from_placements,
};
use crate::search::evidence::Evidence;
use crate::search::model::{Direction, Model, Placement, Property};
use crate::search::solvability::Reason;

const METHOD: &str = "decision diagrams";
/// The work grows about as this power of the depth.
const GROWTH: i32 = 5;
/// The least fraction of its share that the engine keeps.
const LEAST_PACE: f64 = 0.03;

/// The engine, for one or two armies fewer than `WIDTH`.
pub(crate) struct DecisionDiagrams<'a, const WIDTH: usize> {
    task: Task<'a>,
    search: Option<Search<'a, WIDTH>>,
    /// What is left of its share at the width of its order.
    fitness: f64,
}

struct Search<'a, const WIDTH: usize> {
    moves: Moves,
    diagrams: Diagrams<'a, WIDTH>,
    /// The layers of the start and of the goal, and the work that the last of each took.
    layers: [Vec<NodeId>; 2],
    last_work: [u64; 2],
    /// If the goal's layers are the start's with the armies renamed: the new value for each.
    renaming: Option<[usize; WIDTH]>,
    /// The attempt on a length, once its layers are there.
    meeting: Option<(usize, Common<WIDTH>)>,
}

impl<'a, const WIDTH: usize> NewEngine<'a> for DecisionDiagrams<'a, WIDTH> {
    const REQUIRES: &'static [Property] = Moves::REQUIRES;

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        // A node has a child for each army, so narrower ones serve fewer armies.
        let suits = (WIDTH - 2..WIDTH).contains(&task.model.armies.len());
        Ok(suits.then_some(Self { task, search: None, fitness: 1.0 }))
    }
}

impl<const WIDTH: usize> Engine for DecisionDiagrams<'_, WIDTH> {
    /// Its share shrinks while the lower bound is far ahead of its layers.
    fn due(&self, known: &Known) -> Option<f64> {
        let tuning = &self.task.model.tuning;
        let Some(search) = &self.search else { return Some(tuning.diagram_delay) };
        let spanned =
            float(search.span() + 1) / float(known.lower_bound) / tuning.diagram_keeping_up;
        let share =
            tuning.diagram_share * self.fitness * spanned.powi(GROWTH).clamp(LEAST_PACE, 1.0);
        let work = float(search.diagrams.work) * tuning.diagram_step_cost;
        Some(tuning.diagram_delay + work * tuning.fatigue(work) / share)
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        let Task { model, budget, .. } = self.task;
        let Some(search) = &mut self.search else {
            let Some((moves, width)) = Moves::if_narrow(model, model.tuning.diagram_most_width)
            else {
                return Ok(vec![Report::Retired]);
            };
            self.search = Some(Search::new(self.task, moves)?);
            let excess = width.saturating_sub(model.tuning.diagram_best_width);
            self.fitness = 1.0 / float(1 + 4 * excess * excess);
            return Ok((excess == 0).then_some(Report::Narrow).into_iter().collect());
        };
        budget.report_visits(METHOD, search.diagrams.node_count());
        search.diagrams.allowed =
            search.diagrams.work + model.tuning.diagram_steps_at_a_time as u64;
        match search.attempt(self.task, known.lower_bound) {
            Ok(report) => Ok(vec![report]),
            Err(Pause::Spent) => Ok(Vec::new()),
            Err(Pause::Stopped(Stop::Size)) => Ok(vec![Report::Retired]),
            Err(Pause::Stopped(stop)) => Err(stop),
        }
    }
}

impl<'a, const WIDTH: usize> Search<'a, WIDTH> {
    fn new(Task { model, budget, .. }: Task<'a>, moves: Moves) -> Result<Self, Stop> {
        let mut diagrams = moves.diagrams(budget)?;
        let start = moves.meeting(&mut diagrams, &model.demands_of(Direction::Backward))?;
        let goal = moves.meeting(&mut diagrams, &model.demands)?;
        let reversal = model.army_exchange();
        let renaming = reversal.map(|reversal| {
            let renamed = |value: usize| {
                Moves::content(value)
                    .filter(|_| value <= reversal.armies.len())
                    .map(|army| Moves::value(Some(reversal.armies[army])))
            };
            std::array::from_fn(|value| renamed(value).unwrap_or(value))
        });
        Ok(Self {
            moves,
            diagrams,
            layers: [vec![start], vec![goal]],
            last_work: [0; 2],
            renaming,
            meeting: None,
        })
    }

    fn evidence(&self) -> Evidence {
        Evidence::new(METHOD).with("nodes", self.diagrams.node_count())
    }

    /// The goal's layers, as they are stored.
    fn far_layers(&self) -> &[NodeId] {
        &self.layers[usize::from(self.renaming.is_none())]
    }

    /// The greatest length that its layers can settle.
    fn span(&self) -> usize {
        self.layers[0].len() + self.far_layers().len() - 2
    }

    /// Settles `length`, given that no solution is shorter.
    fn attempt(&mut self, task: Task<'_>, length: usize) -> Result<Report, Pause> {
        while self.span() < length {
            let end = usize::from(self.renaming.is_none() && self.last_work[1] < self.last_work[0]);
            if self.grow(task.model, end)? {
                let reason = Reason::Exhausted {
                    evidence: self.evidence(),
                    positions: None,
                    from: Direction::Forward,
                };
                return Ok(Report::Settled(Finding::Impossible(reason)));
            }
        }
        let depth = (self.layers[0].len() - 1).min(length);
        let (near, far) = (self.layers[0][depth], self.far_layers()[length - depth]);
        let common = match &mut self.meeting {
            Some((begun, common)) if *begun == length => common,
            other => {
                let most = if task.question.wants_count() {
                    usize::MAX
                } else {
                    task.model.tuning.choice_width
                };
                let renaming = self.renaming.unwrap_or(std::array::from_fn(|value| value));
                &mut other
                    .insert((
                        length,
                        Common::new(self.moves.squares.len(), renaming, most, task.budget)?,
                    ))
                    .1
            }
        };
        common.find(&mut self.diagrams, near, far)?;
        let found = std::mem::take(&mut common.found);
        if found.is_empty() {
            self.meeting = None;
            return Ok(Report::Bound(length + 1, self.evidence()));
        }
        let mut cut = found.iter().map(|values| self.moves.placement(task.model, values));
        let is_at = |end: Direction, distance: usize, placement: &Placement| {
            let value = |level: usize| Moves::value(placement.army_at(self.moves.squares[level]));
            match end {
                Direction::Forward => self.diagrams.holds(self.layers[0][distance], value),
                Direction::Backward => self.diagrams.holds(self.far_layers()[distance], |level| {
                    self.renaming.map_or(value(level), |renaming| renaming[value(level)])
                }),
            }
        };
        let finding =
            finding_from_placements(task, self.evidence(), length, (depth, &mut cut), &is_at)?;
        Ok(Report::Settled(finding))
    }

    /// Adds a layer at one end. Returns whether it has nothing new.
    fn grow(&mut self, model: &Model, end: usize) -> Result<bool, Pause> {
        let last = self.layers[end][self.layers[end].len() - 1];
        let began = self.diagrams.work;
        let next = self.moves.image(&mut self.diagrams, 0, last);
        self.last_work[end] += self.diagrams.work - began;
        self.layers[end].push(next?);
        if self.diagrams.has_much_garbage(model.tuning.diagram_garbage_nodes) {
            let mut roots = self.layers.concat();
            self.meeting = None;
            self.diagrams.collect_garbage(&mut roots)?;
            self.layers[1] = roots.split_off(self.layers[0].len());
            self.layers[0] = roots;
        }
        Ok(matches!(self.layers[end][..], [.., old, _, new] if old == new))
    }
}
