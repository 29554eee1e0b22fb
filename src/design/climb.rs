//! Local search, for when not every placement can be tried: small changes are kept unless they take
//! the length further from the one that is wanted.

use std::cmp::Reverse;

use fastrand::Rng;
use itertools::Itertools;

use super::cast::Aim;
use super::drawing::{Candidate, Drawing};
use super::search::Search;
use super::sweep::{Family, seconds_per_graph, sweep_family};
use crate::limits::Stop;
use crate::number::ones;

/// A shape that can be swept in this time is judged by its best placement.
const QUICK_SWEEP_SECONDS: f64 = 0.02;
/// A climb starts afresh after this many changes without a gain.
const PATIENCE: usize = 400;
/// How often it tries to move a square before it moves a piece instead.
const SQUARE_TRIES: usize = 20;

struct Climber<'a> {
    search: &'a Search<'a>,
    sweeps_shapes: bool,
    rng: Rng,
    /// The length that this climb is after.
    target: usize,
    /// Whether this climb keeps its board in one piece to the eye.
    contiguous: bool,
}

/// Climbs on every thread until a limit is reached, and returns which.
pub(super) fn run(search: &Search<'_>) -> Stop {
    let Search { arena, cast, options, budget, .. } = search;
    let sweeps_shapes =
        arena.chooses && cast.is_plain_swap() && seconds_per_graph(search) < QUICK_SWEEP_SECONDS;
    let mut seeds = Rng::with_seed(options.seed ^ (options.shard.0 as u64 - 1) << 32);
    let climber = |_| Climber {
        search,
        sweeps_shapes,
        rng: seeds.fork(),
        target: options.longest(),
        contiguous: options.contiguous,
    };
    let climbers = (0..budget.threads()).map(climber).collect();
    let ending: Result<Vec<()>, Stop> = budget.each(climbers, |mut climber| {
        loop {
            climber.climb()?;
        }
    });
    ending.err().unwrap_or(Stop::Timeout)
}

impl Climber<'_> {
    fn pick(&mut self, set: u64) -> Option<usize> {
        ones(set).nth(self.rng.usize(..set.count_ones().max(1) as usize))
    }

    fn climb(&mut self) -> Result<(), Stop> {
        self.search.budget.check()?;
        if self.search.options.levels.is_some() {
            self.vary();
        }
        let Some(mut current) = self.first_candidate() else { return Ok(()) };
        let mut score = self.score(&current)?;
        let mut idle = 0;
        while idle < PATIENCE {
            let next =
                self.with_square_moved(&current).unwrap_or_else(|| self.with_piece_moved(&current));
            let next_score = self.score(&next)?;
            idle = if next_score > score { 0 } else { idle + 1 };
            if next_score >= score {
                current = next;
                score = next_score;
            }
        }
        Ok(())
    }

    /// A pack needs every length, and looks best on boards in one piece.
    fn vary(&mut self) {
        let Search { arena, options, finds, .. } = self.search;
        let known = *options.lengths.start()..=options.longest().min(finds.longest());
        let goes_on_up = known.is_empty() || self.sweeps_shapes || self.rng.bool();
        self.target = if goes_on_up { options.longest() } else { self.rng.usize(known) };
        self.contiguous = arena.chooses && (options.contiguous || self.rng.bool());
    }

    fn first_candidate(&mut self) -> Option<Candidate> {
        let Search { arena, cast, .. } = self.search;
        let shape = if arena.chooses { self.random_shape()? } else { arena.whole() };
        let mut places = ones(shape).collect_vec();
        self.rng.shuffle(&mut places);
        places.truncate(cast.pieces.len() + usize::from(cast.aim == Aim::Hero));
        Some(Candidate { shape, places })
    }

    /// Takes squares away while the rest holds together.
    fn random_shape(&mut self) -> Option<u64> {
        let Search { arena, size, .. } = *self.search;
        let root = self.pick(if arena.required == 0 { arena.whole() } else { arena.required })?;
        let mut shape = arena.component(arena.whole(), root);
        while self.contiguous && !arena.is_contiguous(shape) {
            shape = arena.component(arena.island(shape, root), root);
        }
        while shape.count_ones() as usize > size {
            let can_go = |&square: &usize| arena.allows(shape ^ 1 << square, self.contiguous);
            let removable = ones(shape).filter(can_go).map(|square| 1 << square).sum();
            shape ^= 1 << self.pick(removable)?;
        }
        (shape.count_ones() as usize == size && arena.allows(shape, self.contiguous))
            .then_some(shape)
    }

    /// Moves one square of a chosen shape, with what is on it.
    fn with_square_moved(&mut self, Candidate { shape, places }: &Candidate) -> Option<Candidate> {
        let arena = self.search.arena;
        if !(arena.chooses && (self.sweeps_shapes || self.rng.bool())) {
            return None;
        }
        (0..SQUARE_TRIES).find_map(|_| {
            let old = self.pick(*shape)?;
            let new = self.pick(arena.neighbours(shape ^ 1 << old) & !shape)?;
            let shape = shape ^ 1 << old ^ 1 << new;
            let places = places.iter().map(|&place| if place == old { new } else { place });
            arena
                .allows(shape, self.contiguous)
                .then(|| Candidate { shape, places: places.collect() })
        })
    }

    /// Moves a hero's target, or a piece, which changes places with any that stands there.
    fn with_piece_moved(&mut self, candidate: &Candidate) -> Candidate {
        let mut next = candidate.clone();
        let index = self.rng.usize(..next.places.len());
        let old = next.places[index];
        let new = self.pick(next.shape ^ 1 << old).unwrap_or(old);
        let standing = &next.places[..self.search.cast.pieces.len()];
        if index < standing.len()
            && let Some(other) = standing.iter().position(|&place| place == new)
        {
            next.places[other] = old;
        }
        next.places[index] = new;
        next
    }

    /// Keeps the candidate if it is wanted, and returns how near it is to the target.
    fn score(&self, candidate: &Candidate) -> Result<Reverse<usize>, Stop> {
        let search = self.search;
        search.budget.check()?;
        let length = if self.sweeps_shapes {
            let (order, graph) = search.arena.graph_of(candidate.shape);
            sweep_family(search, &Family { graph, shapes: vec![(candidate.shape, order)] }, (0, 1))?
        } else {
            let drawing = Drawing::new(search.arena, search.cast, candidate);
            // One that takes too long to prove is not worth it.
            let length = search.judge(candidate.clone(), drawing).unwrap_or(0);
            search.finds.report(&search.budget, "searching locally", 1, length);
            length
        };
        Ok(Reverse(if length == 0 { usize::MAX } else { self.target.abs_diff(length) }))
    }
}
