//! The search among the shapes of one size, with the steps that the methods share: listing the
//! shapes, and solving one candidate.
//!
//! A *candidate* is a puzzle that the search tries. A *shape* is the set of squares that a puzzle
//! is played on. A *sweep* solves all placements of a swap on one shape together
//! (`methods/sweep/`).

use foldhash::HashSet;

use crate::design::candidates::{CandidateStore, Candidates, SortKey};
use crate::design::canonical::{Candidate, CanonicalForm};
use crate::design::job::DesignJob;
use crate::design::shapes::Shape;
use crate::design::solver::used_squares;
use crate::limits::{Budget, Stop};
use crate::number::float;
use crate::puzzle::Puzzle;

/// Without a time limit, a sweep for the longest puzzles may be expected to take this long.
const LONG_ALLOWANCE_SECONDS: f64 = 300.0;
/// The allowance where a local search does nearly as well as an exhaustive one: for levels, and for
/// puzzles that cannot be swept.
const SHORT_ALLOWANCE_SECONDS: f64 = 20.0;
/// The rough cost of listing one shape, which only serves to choose the method.
const SECONDS_PER_SHAPE: f64 = 4e-6;
/// Listing the shapes may be expected to take this long at most, times the number of shards.
const MAX_LISTING_SECONDS: f64 = 40.0;
const MAX_SHAPES: usize = 200_000_000;
/// The memory for one listed shape, and what each of its squares adds to that.
const BYTES_PER_SHAPE: usize = 200;
const BYTES_PER_SQUARE: usize = 40;

/// How an exhaustive method ended, if no limit stopped it.
pub(super) enum Coverage {
    /// It tried every candidate of its shard.
    Complete,
    /// It tried none, because trying all would take too long.
    Declined,
}

pub(super) struct SizeSearch<'a> {
    pub job: &'a DesignJob<'a>,
    pub candidates: &'a Candidates,
    /// The number of squares in each shape.
    pub size: usize,
    /// The number of sizes that the job searches, which share its time.
    pub size_count: usize,
    /// This size's share.
    pub budget: Budget,
}

impl SizeSearch<'_> {
    /// The number of positions of the pieces on one shape.
    pub fn position_count(&self) -> usize {
        self.job.template.position_count(self.size)
    }

    /// An exhaustive method declines if it expects to take more seconds than this.
    pub fn seconds_allowed(&self) -> f64 {
        let DesignJob { options, template, .. } = self.job;
        if options.own_shard().count > 1 {
            // Whoever asks for shards wants every placement, however long it takes.
            f64::INFINITY
        } else if let Some(left) = self.budget.time_left() {
            left.as_secs_f64()
        } else if template.can_be_swept() && options.levels.is_none() {
            LONG_ALLOWANCE_SECONDS / float(self.size_count)
        } else {
            SHORT_ALLOWANCE_SECONDS / float(self.size_count)
        }
    }

    /// The shapes that the options allow, each once up to symmetry. `None` if there are too many to
    /// list.
    pub fn list_shapes(&self) -> Result<Option<Vec<Shape>>, Stop> {
        if self.has_too_many_shapes()? {
            return Ok(None);
        }
        let DesignJob { space, options, .. } = self.job;
        let mut seen = HashSet::default();
        let mut shapes = Vec::new();
        let mut lease = self.budget.lease(0)?;
        space.for_each_shape(self.size, &mut |shape| {
            self.budget.check()?;
            let is_allowed = !space.chooses_shapes
                || space.is_playable(shape) && (!options.contiguous || space.is_contiguous(shape));
            if is_allowed && seen.insert(space.symmetry_key(shape)) {
                lease.grow(BYTES_PER_SHAPE + BYTES_PER_SQUARE * self.size)?;
                self.budget.report_visits("listing boards", seen.len());
                shapes.push(shape);
            }
            Ok(())
        })?;
        Ok(Some(shapes))
    }

    /// Whether listing the shapes would take over a quarter of the time. It only counts them, which
    /// is much quicker than sorting out their symmetries.
    fn has_too_many_shapes(&self) -> Result<bool, Stop> {
        let shards = float(self.job.options.own_shard().count);
        let seconds = (self.seconds_allowed() / 4.0).min(MAX_LISTING_SECONDS * shards);
        let mut count = 0;
        let counted = self.job.space.for_each_shape(self.size, &mut |_| {
            count += 1;
            if count > MAX_SHAPES || float(count) * SECONDS_PER_SHAPE > seconds {
                Err(Stop::Size)
            } else if count % 1024 == 0 {
                self.budget.check()
            } else {
                Ok(())
            }
        });
        match counted {
            Ok(()) => Ok(false),
            Err(Stop::Size) => Ok(true),
            Err(stop) => Err(stop),
        }
    }

    /// Solves a candidate, whose canonical form is `form`, and stores it if the options want it.
    ///
    /// Returns its length whether it is wanted or not, or 0 if it has no solution or its start
    /// breaks the rules.
    pub fn solve_and_store(
        &self,
        candidate: Candidate,
        form: CanonicalForm,
    ) -> Result<usize, Stop> {
        let job = self.job;
        let solver = job.solver(&self.budget);
        let Ok(puzzle) = Puzzle::new(&form.to_spec(&job.template)) else { return Ok(0) };
        let Some(solution) = solver.shortest(&puzzle)? else { return Ok(0) };
        let length = solution.length();
        let unused_squares = self.size - used_squares(&puzzle, &solution).len();
        let key = SortKey::new(job, candidate.shape, unused_squares, &form);
        if job.options.wants_length(length) && self.candidates.might_keep(length, key) {
            match &self.candidates.store {
                CandidateStore::Longest(top) => {
                    if solver.check_count(&puzzle)?.passes {
                        top.insert(length, form);
                    }
                }
                // Counting solutions is slow, so for a pack it waits until the candidate is rated.
                CandidateStore::ForLevels(sample) => sample.insert(length, key, candidate),
            }
        }
        Ok(length)
    }
}
