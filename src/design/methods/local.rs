//! Local search, for when there are too many candidates to try them all.
//!
//! It is hill climbing with random restarts. A *climb* starts from a random candidate, and again
//! and again moves one piece or one square of the shape. A change is undone if it takes the length
//! further from the target length. After many changes without a gain, a new climb begins. Each
//! thread climbs on its own until a limit stops it.
//!
//! Every candidate on the way is solved and offered to the store. The lengths are therefore proved,
//! although longer puzzles may have been missed.
//!
//! A *candidate* is a puzzle that the search tries. A *shape* is the set of squares that a puzzle
//! is played on. A *sweep* solves all placements of a swap on one shape together
//! (`methods/sweep/`).

use std::cmp::Reverse;

use fastrand::Rng;
use itertools::Itertools;

use super::size_search::SizeSearch;
use super::sweep;
use crate::design::canonical::Candidate;
use crate::design::job::DesignJob;
use crate::design::shapes::Shape;
use crate::design::template::GoalKind;
use crate::limits::Stop;
use crate::number::ones;

/// If a shape can be swept in this time, the search climbs over shapes alone.
const QUICK_SWEEP_SECONDS: f64 = 0.02;
/// A climb ends after this many changes in a row without a gain.
const MAX_CHANGES_WITHOUT_GAIN: usize = 400;
/// After this many failed attempts to move a square, a piece is moved instead.
const MAX_SQUARE_ATTEMPTS: usize = 20;

/// The search of one thread.
struct LocalSearch<'a> {
    search: &'a SizeSearch<'a>,
    /// Whether each shape is swept whole and scored by its longest placement. The placement of the
    /// current candidate is then ignored.
    sweeps_shapes: bool,
    rng: Rng,
    /// The length that the current climb aims at. It is `usize::MAX` if longer is always better.
    target_length: usize,
    /// Whether the current climb keeps its shape contiguous.
    keeps_contiguous: bool,
}

/// Climbs on every thread until a limit is reached, and returns that limit.
pub(super) fn run(search: &SizeSearch<'_>) -> Stop {
    let DesignJob { space, template, options, .. } = search.job;
    let sweeps_shapes = space.chooses_shapes
        && template.can_be_swept()
        && sweep::seconds_per_graph(search) < QUICK_SWEEP_SECONDS;
    // Each shard and each thread gets different random numbers.
    let mut seeds = Rng::with_seed(options.seed ^ (options.own_shard().index as u64) << 32);
    let thread_search = |_| LocalSearch {
        search,
        sweeps_shapes,
        rng: seeds.fork(),
        target_length: options.longest_wanted(),
        keeps_contiguous: options.contiguous,
    };
    let thread_searches = (0..search.budget.threads()).map(thread_search).collect();
    let result: Result<Vec<()>, Stop> = search.budget.each(thread_searches, |mut local| {
        loop {
            local.climb()?;
        }
    });
    result.err().unwrap_or(Stop::Timeout)
}

impl LocalSearch<'_> {
    fn climb(&mut self) -> Result<(), Stop> {
        self.search.budget.check()?;
        if self.search.job.options.levels.is_some() {
            self.choose_aim_for_pack();
        }
        let Some(mut current) = self.random_candidate() else { return Ok(()) };
        let DesignJob { space, .. } = self.search.job;
        let is_new_board = space.chooses_shapes || self.search.candidates.boards_tried() == 0;
        self.search.candidates.count_boards(is_new_board.into());
        let mut score = self.score(&current)?;
        let mut changes_without_gain = 0;
        while changes_without_gain < MAX_CHANGES_WITHOUT_GAIN {
            let next =
                self.with_square_moved(&current).unwrap_or_else(|| self.with_piece_moved(&current));
            self.search.candidates.count_boards((next.shape != current.shape).into());
            let next_score = self.score(&next)?;
            changes_without_gain = if next_score > score { 0 } else { changes_without_gain + 1 };
            // An equal score is accepted too, which lets the climb cross a plateau.
            if next_score >= score {
                current = next;
                score = next_score;
            }
        }
        Ok(())
    }

    /// A pack needs puzzles of every length, and looks best on contiguous shapes. So half of the
    /// climbs aim at a random length up to the longest so far, and half keep their shape
    /// contiguous. A sweep of a shape finds its shorter puzzles anyway, so it always aims high.
    fn choose_aim_for_pack(&mut self) {
        let DesignJob { space, options, .. } = self.search.job;
        let longest = options.longest_wanted();
        let seen = *options.lengths.start()..=longest.min(self.search.candidates.longest());
        let aims_high = seen.is_empty() || self.sweeps_shapes || self.rng.bool();
        self.target_length = if aims_high { longest } else { self.rng.usize(seen) };
        self.keeps_contiguous = space.chooses_shapes && (options.contiguous || self.rng.bool());
    }

    /// Whether the current climb may use `shape`, whatever its size.
    fn allows(&self, shape: Shape) -> bool {
        let space = &self.search.job.space;
        space.is_playable(shape) && (!self.keeps_contiguous || space.is_contiguous(shape))
    }

    /// `None` if the set is empty.
    fn random_square(&mut self, set: u64) -> Option<usize> {
        ones(set).nth(self.rng.usize(..set.count_ones().max(1) as usize))
    }

    fn random_candidate(&mut self) -> Option<Candidate> {
        let DesignJob { space, template, .. } = self.search.job;
        let shape = if space.chooses_shapes { self.random_shape()? } else { space.whole_board() };
        let mut placement = ones(shape).collect_vec();
        self.rng.shuffle(&mut placement);
        // A hero's target takes one more square.
        let targets = usize::from(template.goal == GoalKind::Hero);
        placement.truncate(template.pieces.len() + targets);
        Some(Candidate { shape, placement })
    }

    /// Starts from the largest allowed shape around a random square, and removes random squares
    /// while the rest stays allowed. `None` if that does not lead to the right size.
    fn random_shape(&mut self) -> Option<Shape> {
        let space = &self.search.job.space;
        let size = self.search.size;
        let roots = if space.goal_squares == 0 { space.whole_board() } else { space.goal_squares };
        let root = self.random_square(roots)?;
        let mut shape = space.connected_part(space.whole_board(), root);
        while self.keeps_contiguous && !space.is_contiguous(shape) {
            shape = space.connected_part(space.contiguous_part(shape, root), root);
        }
        while shape.count_ones() as usize > size {
            let is_removable = |&square: &usize| self.allows(shape ^ 1 << square);
            let removable = ones(shape).filter(is_removable).map(|square| 1 << square).sum();
            shape ^= 1 << self.random_square(removable)?;
        }
        (shape.count_ones() as usize == size && self.allows(shape)).then_some(shape)
    }

    /// Moves one square of a chosen shape elsewhere, together with any piece or target on it.
    /// `None` means that a piece should be moved instead, which is so half of the time if
    /// placements matter.
    fn with_square_moved(&mut self, candidate: &Candidate) -> Option<Candidate> {
        let space = &self.search.job.space;
        if !(space.chooses_shapes && (self.sweeps_shapes || self.rng.bool())) {
            return None;
        }
        (0..MAX_SQUARE_ATTEMPTS).find_map(|_| {
            let old = self.random_square(candidate.shape)?;
            let rest = candidate.shape ^ 1 << old;
            let new = self.random_square(space.neighbours(rest) & !candidate.shape)?;
            let shape = rest | 1 << new;
            let placement = candidate.placement.iter().map(|&at| if at == old { new } else { at });
            self.allows(shape).then(|| Candidate { shape, placement: placement.collect() })
        })
    }

    /// Moves a piece or the hero's target to another square. A piece that lands on another piece
    /// changes places with it.
    fn with_piece_moved(&mut self, candidate: &Candidate) -> Candidate {
        let mut next = candidate.clone();
        let index = self.rng.usize(..next.placement.len());
        let old = next.placement[index];
        let new = self.random_square(next.shape ^ 1 << old).unwrap_or(old);
        let pieces = &next.placement[..self.search.job.template.pieces.len()];
        if index < pieces.len()
            && let Some(other) = pieces.iter().position(|&square| square == new)
        {
            next.placement[other] = old;
        }
        next.placement[index] = new;
        next
    }

    /// Solves the candidate and offers it to the store. The score is higher the nearer its length
    /// is to the target, and lowest if it has no solution.
    fn score(&self, candidate: &Candidate) -> Result<Reverse<usize>, Stop> {
        let search = self.search;
        search.budget.check()?;
        let length = if self.sweeps_shapes {
            sweep::sweep_shape(search, candidate.shape)?
        } else {
            let form = search.job.canonical_form(candidate);
            // A candidate that is too hard to settle is treated as unsolvable.
            let length = search.solve_and_store(candidate.clone(), form).unwrap_or(0);
            search.candidates.report(&search.budget, "trying random placements", 1, length);
            length
        };
        Ok(Reverse(if length == 0 { usize::MAX } else { self.target_length.abs_diff(length) }))
    }
}
