//! Shortens the best solution by solving small parts of it exactly: a large-neighbourhood search.
//!
//! An engine's *share* of the work decides how often it has a turn (`engine/interface.rs`).
//!
//! Each attempt picks a few connected squares near some point of the solution. A *part* is the
//! moves among those squares that can be brought together in time. Moves can be reordered as long
//! as no two that share a square pass each other, which is why the engine requires single moves
//! that commute. Any other way between the same two positions of those squares may then stand in
//! for the part. The shortest is taken even if it is no shorter, because a change opens new
//! chances.

mod local_puzzle;

use fastrand::Rng;

use local_puzzle::LocalPuzzle;

use crate::board::Node;
use crate::limits::Stop;
use crate::number::{float, whole};
use crate::search::engine::{Engine, Known, NewEngine, Report, Task};
use crate::search::model::{ArmyId, Model, Property, SquareId, Step};

/// Each attempt begins fewer than this many steps after the one before.
const MAX_STRIDE: usize = 8;
/// The fewest squares, and the fewest moves, that an attempt aims to put in its part.
const MIN_SQUARES: usize = 4;
const MIN_MOVES: usize = 3;
/// Setting up an attempt is as much work as looking up this many positions.
const WORK_PER_ATTEMPT: usize = 30;
/// Reordering this many steps is as much work as looking up one position.
const STEPS_PER_WORK: usize = 4;
/// The tries at finding each of a part's random neighbouring squares.
const TRIES_PER_SPARE: usize = 4;

pub(crate) struct Shortening<'a> {
    task: Task<'a>,
    rng: Rng,
    /// Its own copy of the best solution, which drifts among solutions of the same length.
    steps: Vec<Step>,
    /// It sweeps through the solution over and over. This is the step that it has come to.
    next: usize,
    /// The position before that step.
    contents: Vec<Option<ArmyId>>,
    /// The positions that it has looked up, plus an equivalent for its other work.
    work: usize,
    /// Its work when it last found a shorter solution.
    work_at_gain: usize,
    /// The most positions to search for one part. It grows while nothing is gained.
    effort: f64,
}

impl<'a> NewEngine<'a> for Shortening<'a> {
    const REQUIRES: &'static [Property] =
        &[Property::PebbleMoves, Property::MovesCommute, Property::UnitMoves, Property::Reversible];

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        let rng = Rng::with_seed(1);
        Ok(Some(Self {
            task,
            rng,
            steps: Vec::new(),
            next: 0,
            contents: Vec::new(),
            work: 0,
            work_at_gain: 0,
            effort: 0.0,
        }))
    }
}

impl Engine for Shortening<'_> {
    /// Its share is larger if the best solution is far above the lower bound, and if it has lately
    /// found a shorter one.
    fn due(&self, known: &Known) -> Option<f64> {
        let tuning = &self.task.model.tuning;
        if !known.is_open() {
            return None;
        }
        let gap = known.gap()?.min(1.0);
        let lately = float(self.work_at_gain) / float(self.work.max(1));
        let share = tuning.shortener_share * gap + tuning.shortener_gain_bonus * lately.powi(2);
        Some(tuning.warm_up + float(self.work) * tuning.lookup_cost / share)
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        let Task { model, budget, .. } = self.task;
        let tuning = &model.tuning;
        let Some(best) = &known.best else { return Ok(Vec::new()) };
        if self.steps.len() != best.len() {
            self.steps.clone_from(best);
            self.next = best.len();
            self.effort = tuning.shortener_first_effort;
        }
        budget.report_visits("shortening a solution", self.work);
        let _lease =
            budget.lease(LocalPuzzle::bytes(whole(self.effort)) + 2 * size_of_val(&best[..]))?;
        let most = whole(self.effort);
        // A turn is long enough for the copying of the solution to be a small part of it.
        let until = self.work + tuning.steps_in_a_turn + best.len();
        while self.work < until {
            let length = self.steps.len();
            self.move_on();
            self.attempt(most);
            // The effort grows a little with each fruitless attempt, and falls back with each gain.
            let doublings = if self.steps.len() < length { -tuning.shortener_relief } else { 1.0 };
            self.effort *= (doublings / tuning.shortener_patience / float(length)).exp2();
            self.effort =
                self.effort.clamp(tuning.shortener_first_effort, tuning.shortener_most_effort);
        }
        if self.steps.len() < best.len() {
            self.work_at_gain = self.work;
            return Ok(vec![Report::Solution(self.steps.clone())]);
        }
        // With no time limit, a search that cannot prove its answer must still come to an end.
        let is_spent =
            self.work - self.work_at_gain > tuning.most_idle_steps && budget.time_left().is_none();
        Ok(is_spent.then_some(Report::Retired).into_iter().collect())
    }
}

impl Shortening<'_> {
    /// Goes a few steps further in the solution, or back to its beginning.
    fn move_on(&mut self) {
        let next = self.next + self.rng.usize(..MAX_STRIDE);
        if next < self.steps.len() {
            for step in &self.steps[self.next..next] {
                self.contents.swap(step.from.index(), step.to.index());
            }
            self.next = next;
        } else {
            self.contents = self.task.model.start.contents(self.task.model.squares.len());
            self.next = 0;
        }
    }

    /// Solves one part of the solution again, with up to `most` positions.
    fn attempt(&mut self, most: usize) {
        let model = self.task.model;
        let tuning = &model.tuning;
        let size = MIN_SQUARES
            + whole(self.rng.f64() * float(most).log2() * tuning.shortener_squares_per_doubling);
        let ahead =
            &self.steps[self.next..self.steps.len().min(self.next + tuning.shortener_lookahead)];
        let squares = nearby_squares(model, ahead, size, &mut self.rng);
        let most_moves = self.rng.usize(MIN_MOVES..=tuning.shortener_moves_per_square * size);
        let SplitSteps { before, within, after } = split_steps(model, ahead, &squares, most_moves);
        let part = self.next..self.next + before.len() + within.len() + after.len();
        self.work += WORK_PER_ATTEMPT + part.len() / STEPS_PER_WORK;
        if within.len() < 2 {
            return;
        }
        let mut contents = self.contents.clone();
        for step in &before {
            contents.swap(step.from.index(), step.to.index());
        }
        let Some(mut local_puzzle) = LocalPuzzle::new(model, squares, &contents) else { return };
        if let Some(way) = local_puzzle.shortest(&within, most, &mut self.rng) {
            self.steps.splice(part, [before, way, after].concat());
        }
        self.work += local_puzzle.work;
    }
}

/// Up to `size` connected squares. Most are squares that the earliest of `steps` use, and the rest
/// are random neighbours, which give room for other ways.
fn nearby_squares(model: &Model, steps: &[Step], size: usize, rng: &mut Rng) -> Vec<SquareId> {
    let mut squares = vec![steps[0].from];
    // Up to a third of the squares are left for random neighbours.
    let spare = rng.usize(..=size / 3);
    // A move out of the squares always adds its other square. A move into them does so with this
    // chance, out of 256.
    let arrivals_taken = rng.u8(100..);
    for step in steps {
        if squares.len() + spare >= size {
            break;
        }
        match (squares.contains(&step.from), squares.contains(&step.to)) {
            (true, false) => squares.push(step.to),
            (false, true) if rng.u8(..) <= arrivals_taken => squares.push(step.from),
            _ => {}
        }
    }
    for _ in 0..TRIES_PER_SPARE * spare {
        let graph = &model.tables[rng.usize(..model.tables.len())].steps;
        let square = squares[rng.usize(..squares.len())];
        let next = graph.neighbour(square, rng.usize(..graph.degree(square).max(1)));
        squares.extend(next.filter(|next| squares.len() < size && !squares.contains(next)));
    }
    squares
}

/// A stretch of a solution, reordered so that the moves of a part are together.
struct SplitSteps {
    /// The moves that can be made before the part.
    before: Vec<Step>,
    within: Vec<Step>,
    /// The moves that have to wait for the part.
    after: Vec<Step>,
}

/// Gathers up to `most` moves among `squares` from the beginning of `steps`.
fn split_steps(model: &Model, steps: &[Step], squares: &[SquareId], most: usize) -> SplitSteps {
    const BEFORE: u8 = 0;
    const WITHIN: u8 = 1;
    const AFTER: u8 = 2;
    let mut parts = [Vec::new(), Vec::new(), Vec::new()];
    // The list that has the last move on each square. No later move there can go in an earlier
    // list.
    let mut last = vec![BEFORE; model.squares.len()];
    let mut is_inside = vec![false; model.squares.len()];
    for &square in squares {
        is_inside[square] = true;
    }
    // The number of the squares on which a move can still join the part.
    let mut open = squares.len();
    for &step in steps {
        let part = match last[step.from].max(last[step.to]) {
            BEFORE | WITHIN if is_inside[step.from] && is_inside[step.to] => WITHIN,
            BEFORE => BEFORE,
            _ => AFTER,
        };
        parts[usize::from(part)].push(step);
        for square in [step.from, step.to] {
            if is_inside[square] && part == AFTER && last[square] != AFTER {
                open -= 1;
            }
            last[square] = part;
        }
        if open < 2 || parts[usize::from(WITHIN)].len() == most {
            break;
        }
    }
    let [before, within, after] = parts;
    SplitSteps { before, within, after }
}
