//! The engine that grows layers of diagrams from both ends until they meet.
//!
//! An *army* is a set of pieces that the search does not tell apart. An engine's *share* of the
//! work decides how often it has a turn (`engine/interface.rs`).

use super::diagram::{Diagrams, NodeId, Pause};
use super::image::LevelMoves;
use super::intersection::Intersection;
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

/// The indices of the two ends of the search.
const START: usize = 0;
const GOAL: usize = 1;

/// The engine for puzzles with `WIDTH - 2` or `WIDTH - 1` armies.
pub(crate) struct DecisionDiagrams<'a, const WIDTH: usize> {
    task: Task<'a>,
    search: Option<SymbolicSearch<'a, WIDTH>>,
    /// The fraction of its share that it keeps. It is 1 on a narrow graph, and less on a wider one.
    fitness: f64,
}

struct SymbolicSearch<'a, const WIDTH: usize> {
    moves: LevelMoves,
    diagrams: Diagrams<'a, WIDTH>,
    /// The layers of the start and of the goal, and the work that each end has taken.
    layers: [Vec<NodeId>; 2],
    work: [u64; 2],
    /// If the goal is the start with its armies exchanged, this is what each value turns into. The
    /// start's layers then serve for both ends.
    renaming: Option<[usize; WIDTH]>,
    /// The length that is being settled and the search for its middle positions, if that has begun.
    meeting: Option<(usize, Intersection<WIDTH>)>,
}

impl<'a, const WIDTH: usize> NewEngine<'a> for DecisionDiagrams<'a, WIDTH> {
    const REQUIRES: &'static [Property] = LevelMoves::REQUIRES;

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
        let Some(search) = &self.search else { return Some(tuning.warm_up) };
        let spanned =
            float(search.span() + 1) / float(known.lower_bound) / tuning.diagram_keeping_up;
        let share =
            tuning.diagram_share * self.fitness * spanned.powi(GROWTH).clamp(LEAST_PACE, 1.0);
        let work = float(search.diagrams.work) * tuning.diagram_step_cost;
        Some(tuning.warm_up + work * tuning.fatigue(work) / share)
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        let Task { model, budget, .. } = self.task;
        let Some(search) = &mut self.search else {
            let Some((moves, width)) =
                LevelMoves::if_narrow(model, model.tuning.diagram_most_width)
            else {
                return Ok(vec![Report::Retired]);
            };
            self.search = Some(SymbolicSearch::new(self.task, moves)?);
            let excess = width.saturating_sub(model.tuning.diagram_best_width);
            // One edge too many across a cut leaves 1/5 of the share, and two leave 1/17.
            self.fitness = 1.0 / float(1 + 4 * excess * excess);
            return Ok((excess == 0).then_some(Report::Narrow).into_iter().collect());
        };
        budget.report_visits(METHOD, search.diagrams.node_count());
        search.diagrams.pause_at = search.diagrams.work + model.tuning.steps_in_a_turn as u64;
        match search.attempt(self.task, known.lower_bound) {
            Ok(report) => Ok(vec![report]),
            Err(Pause::Spent) => Ok(Vec::new()),
            Err(Pause::Stopped(Stop::Size)) => Ok(vec![Report::Retired]),
            Err(Pause::Stopped(stop)) => Err(stop),
        }
    }
}

impl<'a, const WIDTH: usize> SymbolicSearch<'a, WIDTH> {
    fn new(Task { model, budget, .. }: Task<'a>, moves: LevelMoves) -> Result<Self, Stop> {
        let mut diagrams = moves.diagrams(budget)?;
        let start =
            moves.positions_meeting(&mut diagrams, &model.demands_of(Direction::Backward))?;
        let goal = moves.positions_meeting(&mut diagrams, &model.demands)?;
        let reversal = model.army_exchange();
        let renaming = reversal.map(|reversal| {
            std::array::from_fn(|value| match LevelMoves::content(value) {
                Some(army) if value <= reversal.armies.len() => {
                    LevelMoves::value(Some(reversal.armies[army]))
                }
                // An empty square stays empty, and a value that no army has is never used.
                _ => value,
            })
        });
        Ok(Self {
            moves,
            diagrams,
            layers: [vec![start], vec![goal]],
            work: [0; 2],
            renaming,
            meeting: None,
        })
    }

    fn evidence(&self) -> Evidence {
        Evidence::new(METHOD).with("nodes", self.diagrams.node_count())
    }

    /// The goal's layers, as they are stored.
    fn far_layers(&self) -> &[NodeId] {
        &self.layers[if self.renaming.is_some() { START } else { GOAL }]
    }

    /// The greatest length that its layers can settle.
    fn span(&self) -> usize {
        self.layers[START].len() + self.far_layers().len() - 2
    }

    /// Settles `length`, given that no solution is shorter.
    fn attempt(&mut self, task: Task<'_>, length: usize) -> Result<Report, Pause> {
        while self.span() < length {
            let is_goal_cheaper = self.work[GOAL] < self.work[START];
            let end = if self.renaming.is_none() && is_goal_cheaper { GOAL } else { START };
            if self.grow(task.model, end)? {
                let reason = Reason::Exhausted {
                    evidence: self.evidence(),
                    positions: None,
                    from: Direction::Forward,
                };
                return Ok(Report::Settled(Finding::Impossible(reason)));
            }
        }
        // The solutions' middle positions are those that a layer of each end has in common. The
        // search for them goes on from the last turn, if it was paused.
        let depth = (self.layers[START].len() - 1).min(length);
        let (near, far) = (self.layers[START][depth], self.far_layers()[length - depth]);
        let common = match &mut self.meeting {
            Some((begun, common)) if *begun == length => common,
            other => {
                let most = if task.question.wants_count() {
                    usize::MAX
                } else {
                    task.model.tuning.choice_width
                };
                let renaming = self.renaming.unwrap_or(std::array::from_fn(|value| value));
                let levels = self.moves.squares.len();
                let common = Intersection::new(levels, renaming, most, task.budget)?;
                &mut other.insert((length, common)).1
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
            let value =
                |level: usize| LevelMoves::value(placement.army_at(self.moves.squares[level]));
            match end {
                Direction::Forward => self.diagrams.holds(self.layers[START][distance], value),
                Direction::Backward => self.diagrams.holds(self.far_layers()[distance], |level| {
                    self.renaming.map_or(value(level), |renaming| renaming[value(level)])
                }),
            }
        };
        let finding =
            finding_from_placements(task, self.evidence(), length, (depth, &mut cut), &is_at)?;
        Ok(Report::Settled(finding))
    }

    /// Adds a layer at one end. It returns whether that layer equals the one two before, in
    /// which case the end will never reach anything new.
    fn grow(&mut self, model: &Model, end: usize) -> Result<bool, Pause> {
        let last = self.layers[end][self.layers[end].len() - 1];
        let began = self.diagrams.work;
        let next = self.moves.image(&mut self.diagrams, 0, last);
        self.work[end] += self.diagrams.work - began;
        self.layers[end].push(next?);
        if self.diagrams.has_much_garbage(model.tuning.diagram_garbage_nodes) {
            let mut roots = self.layers.concat();
            self.meeting = None;
            self.diagrams.collect_garbage(&mut roots)?;
            self.layers[GOAL] = roots.split_off(self.layers[START].len());
            self.layers[START] = roots;
        }
        Ok(matches!(self.layers[end][..], [.., old, _, new] if old == new))
    }
}
