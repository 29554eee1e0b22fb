//! Local search, for when a sweep is out of reach: small changes are kept unless they make the
//! puzzle easier.

use fastrand::Rng;
use itertools::Itertools;

use super::DesignOptions;
use super::podium::Podium;
use super::shapes::{Arena, Armies};
use super::sweep::{seconds_per_graph, sweep_family};
use crate::limits::{Budget, Stop};
use crate::number::ones;
use crate::puzzle::Puzzle;
use crate::search::{Outcome, SolveOptions, solve};

/// A shape that can be swept in this time is judged by its best placement.
const QUICK_SWEEP_SECONDS: f64 = 0.02;
/// A climb starts afresh after this many changes without a gain.
const PATIENCE: usize = 400;

#[derive(Clone, Copy)]
struct Candidate {
    shape: u64,
    armies: Armies,
}

struct Climber<'a> {
    arena: &'a Arena<'a>,
    options: &'a DesignOptions,
    budget: &'a Budget,
    podium: &'a Podium,
    sweeps_shapes: bool,
    rng: Rng,
}

/// Climbs on every thread until a limit is reached, and returns which.
pub(super) fn run(
    arena: &Arena<'_>,
    options: &DesignOptions,
    budget: &Budget,
    podium: &Podium,
) -> Stop {
    let sweeps_shapes =
        arena.chosen.is_some() && seconds_per_graph(arena, options) < QUICK_SWEEP_SECONDS;
    let mut seeds = Rng::with_seed(options.seed ^ (options.shard.0 as u64 - 1) << 32);
    let climbers = (0..budget.threads())
        .map(|_| Climber { arena, options, budget, podium, sweeps_shapes, rng: seeds.fork() })
        .collect();
    let ending: Result<Vec<()>, Stop> = budget.each(climbers, |mut climber| {
        loop {
            climber.climb()?;
        }
    });
    ending.err().unwrap_or(Stop::Timeout)
}

impl Climber<'_> {
    fn pick(&mut self, set: u64) -> u64 {
        ones(set)
            .nth(self.rng.usize(..set.count_ones().max(1) as usize))
            .map_or(0, |square| 1 << square)
    }

    fn climb(&mut self) -> Result<(), Stop> {
        self.budget.check()?;
        let mut shape = if self.arena.chosen.is_some() {
            self.pick(self.arena.whole())
        } else {
            self.arena.whole()
        };
        for _ in shape.count_ones() as usize..self.arena.shape_size() {
            shape |= self.pick(self.arena.neighbours(shape) & !shape);
        }
        if (shape.count_ones() as usize) < self.arena.shape_size() {
            return Ok(());
        }
        let mut squares = ones(shape).map(|square| 1_u64 << square).collect_vec();
        self.rng.shuffle(&mut squares);
        let knights = self.options.white;
        let mut current = Candidate {
            shape,
            armies: (squares[..knights].iter().sum(), squares[knights..2 * knights].iter().sum()),
        };
        let mut score = self.score(current)?;
        let mut idle = 0;
        while idle < PATIENCE {
            let next = self.changed(current);
            let next_score = self.score(next)?;
            idle = if next_score > score { 0 } else { idle + 1 };
            if next_score >= score {
                current = next;
                score = next_score;
            }
        }
        Ok(())
    }

    /// Exchanges the contents of two squares, or moves one square of a chosen shape with what is on
    /// it.
    fn changed(&mut self, Candidate { shape, armies: (white, black) }: Candidate) -> Candidate {
        let exchanged =
            |set: u64, pair: u64| if (set & pair).is_power_of_two() { set ^ pair } else { set };
        let with = |pair: u64| Candidate {
            shape: exchanged(shape, pair),
            armies: (exchanged(white, pair), exchanged(black, pair)),
        };
        if self.arena.chosen.is_some() && (self.sweeps_shapes || self.rng.bool()) {
            for _ in 0..20 {
                let leaving = self.pick(shape);
                let moved =
                    with(leaving | self.pick(self.arena.neighbours(shape ^ leaving) & !shape));
                if moved.shape.count_ones() == shape.count_ones()
                    && self.arena.first_component(moved.shape) == moved.shape
                {
                    return moved;
                }
            }
        }
        let army = if self.rng.bool() { white } else { black };
        with(self.pick(army) | self.pick(shape & !army))
    }

    /// Enters the candidate if it is wanted, and returns how near it is to what is wanted: higher
    /// is better.
    fn score(&mut self, Candidate { shape, armies }: Candidate) -> Result<usize, Stop> {
        self.budget.check()?;
        let (arena, options) = (self.arena, self.options);
        let length = if self.sweeps_shapes {
            let (order, graph) = arena.graph_of(shape);
            sweep_family(
                arena,
                options,
                self.budget,
                self.podium,
                &(graph, vec![(shape, order)]),
                (0, 1),
            )?
        } else {
            self.podium.report(self.budget, "searching locally", 1);
            self.solve(arena.diagram(shape, armies)).unwrap_or(0)
        };
        Ok(options.length.map_or(length, |wanted| usize::MAX - wanted.abs_diff(length)))
    }

    /// The proved length; none for an impossible puzzle, or one that takes too long to be worth it.
    fn solve(&self, diagram: String) -> Option<usize> {
        let puzzle = Puzzle::new(&self.podium.design(0, diagram.clone()).spec()).ok()?;
        let options = SolveOptions {
            count: self.options.unique,
            limits: self.budget.for_one_task(),
            ..SolveOptions::default()
        };
        let Outcome::Optimal { solution, count } = solve(&puzzle, &options).ok()? else {
            return None;
        };
        if self.options.accepts(solution.length(), count == Some(Ok(2_u8.into()))) {
            self.podium.enter(solution.length(), diagram);
        }
        Some(solution.length())
    }
}
