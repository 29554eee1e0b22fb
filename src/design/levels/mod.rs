//! Makes a pack of levels from the sample of candidates of each length.
//!
//! A *candidate* is a puzzle that the search tries.
//!
//! First some candidates of each length are *rated* (`rating.rs`). That takes a search for each
//! square and each piece, so it stops as soon as a length offers enough choice. Candidates that are
//! the same puzzle drawn differently are rated only once (`fingerprint.rs`). Then the levels are
//! chosen among the rated puzzles (`choice.rs`).
//!
//! A square or a piece is *spare* if the length stays the same without it. A puzzle with nothing
//! spare is *tight*, and makes the best level.

mod choice;
mod fingerprint;
mod graph;
mod rating;

use std::time::Duration;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::candidates::Sample;
use super::canonical::Candidate;
use super::job::DesignJob;
use super::{Design, Level};
use crate::limits::{Budget, Stop};
use crate::number::ones;
use crate::puzzle::{Expectation, Puzzle};
use fingerprint::fingerprint;
use graph::{GraphFamily, in_turns};
use rating::RatedPuzzle;

/// How long rating may take, if there is no time limit.
const RATING_TIME: Duration = Duration::from_secs(30);
/// For each level that a length has to supply, rating looks for this many tight puzzles, so that
/// there is a choice among them.
const CHOICES_PER_LEVEL: usize = 6;
/// For each tight puzzle that it looks for, it rates this many puzzles at most.
const TRIES_PER_CHOICE: usize = 12;
/// If every puzzle of a length has had more spares than this, as on a whole board, a tight one is
/// unlikely, and rating makes only one try for each choice.
const FEW_SPARES: usize = 2;
/// Rating stops at this many puzzles in all, which bounds their memory and the time of choosing.
const MAX_RATED: usize = 10_000;

pub(super) struct Pack {
    /// Easiest first.
    pub levels: Vec<Design>,
    /// What kept some candidates from being rated that would otherwise have been.
    pub stopped: Option<Stop>,
}

pub(super) fn make_pack(job: &DesignJob<'_>, sample: Sample, budget: Budget) -> Pack {
    let wanted = sample.levels;
    let has_dropped_candidates = sample.has_overflowed();
    // A larger puzzle has no fingerprint, and cannot be designed again either.
    let earlier = job.options.earlier_levels.iter();
    let earlier = earlier.filter(|puzzle| puzzle.setup.board.square_count() <= 64).collect_vec();
    let mut queues = queues(job, sample, &earlier);
    let stopped = match rate(job, &mut queues, wanted, &budget.or_timeout(RATING_TIME)) {
        // The missing levels may have been among the candidates that the sample dropped.
        Ok(()) if has_dropped_candidates && rated_count(&queues) < wanted => Some(Stop::Size),
        result => result.err(),
    };

    let rated = queues.into_iter().map(|queue| queue.rated);
    let mut by_length = rated.filter(|puzzles| !puzzles.is_empty()).collect_vec();
    // A user who gives the shortest length wants the pack to begin there.
    if *job.options.lengths.start() <= 1 {
        choice::prefer_lengths_with_tight_puzzles(&mut by_length, wanted);
    }
    let has_given_lengths =
        job.options.longest_wanted() < usize::MAX || *job.options.lengths.start() > 1;
    let top_length =
        if has_given_lengths { usize::MAX } else { choice::usual_top_length(&by_length) };
    let chosen = choice::choose(by_length, wanted, top_length, &earlier);
    let design = |(number, rated): (usize, RatedPuzzle)| {
        let mut design = Design::new(&job.template, rated.form, rated.length);
        design.level = Some(Level { number, ..rated.level });
        design
    };
    Pack { levels: (1..).zip(chosen).map(design).collect(), stopped }
}

/// A queue for each length. In a queue the shapes take turns, and so do the families of graphs, so
/// that the few candidates that get rated are varied.
fn queues(job: &DesignJob<'_>, sample: Sample, earlier: &[&Puzzle]) -> Vec<RatingQueue> {
    let earlier = earlier.iter().map(|it| (it.expectation, fingerprint(it))).collect_vec();
    // Different puzzles can share a fingerprint, so a known length tells them apart too.
    let taken = |length: usize| {
        let is_as_long = |it: Expectation| it == Expectation::Length(length);
        let same_length = earlier.iter().filter(|(expected, _)| expected.is_none_or(is_as_long));
        same_length.map(|&(_, fingerprint)| fingerprint).collect()
    };
    let (squares, movements) = (job.space.board.squares().collect_vec(), job.template.movements());
    let mut families = HashMap::default();
    let mut family = |candidate: &Candidate| {
        *families.entry(candidate.shape).or_insert_with(|| {
            let board = job.space.board.with_only(ones(candidate.shape).map(|at| squares[at]));
            GraphFamily::of(&board, &movements)
        })
    };
    let queue = |(length, candidates): (usize, Vec<Candidate>)| {
        let by_shape = in_turns(candidates, |candidate| candidate.shape);
        let unrated = in_turns(by_shape, &mut family).into_iter();
        RatingQueue { length, unrated, fingerprints: taken(length), rated: Vec::new() }
    };
    sample.into_lengths().map(queue).collect()
}

/// Rates candidates until there is enough choice for `wanted` levels, or none are left.
///
/// Each round rates one candidate of each length, so that every length has something if the time
/// runs out. A candidate that cannot be rated within the limits is skipped, and the first such
/// limit is returned at the end.
fn rate(
    job: &DesignJob<'_>,
    queues: &mut [RatingQueue],
    wanted: usize,
    budget: &Budget,
) -> Result<(), Stop> {
    let choices = CHOICES_PER_LEVEL * wanted.div_ceil(queues.len().max(1));
    let mut result = Ok(());
    loop {
        let total = rated_count(queues);
        budget.report_visits("rating levels", total);
        let needs_more = |queue: &&mut RatingQueue| {
            let lacks_choice = total < MAX_RATED && !queue.has_enough(choices);
            queue.unrated.len() > 0 && (total < wanted || lacks_choice)
        };
        let round = queues.iter_mut().filter(needs_more).collect_vec();
        if round.is_empty() {
            return result;
        }
        for rated in budget.each(round, |queue| Ok(queue.rate_next(job, budget)))? {
            result = result.and(rated);
        }
    }
}

fn rated_count(queues: &[RatingQueue]) -> usize {
    queues.iter().map(|queue| queue.rated.len()).sum()
}

/// The candidates of one length, on their way through rating.
struct RatingQueue {
    length: usize,
    unrated: std::vec::IntoIter<Candidate>,
    /// The fingerprints of the pack's earlier levels, and of what has been taken from `unrated`.
    fingerprints: HashSet<u64>,
    rated: Vec<RatedPuzzle>,
}

impl RatingQueue {
    /// Whether it has found `choices` tight puzzles, or has tried long enough.
    fn has_enough(&self, choices: usize) -> bool {
        let tight = self.rated.iter().filter(|rated| rated.is_tight()).count();
        let is_hopeless = self.rated.iter().all(|rated| rated.spares() > FEW_SPARES);
        let tries = if is_hopeless { 1 } else { TRIES_PER_CHOICE };
        tight >= choices || self.rated.len() >= choices * tries
    }

    /// Takes the next candidate and rates it, unless it repeats an earlier one or has the wrong
    /// number of solutions.
    fn rate_next(&mut self, job: &DesignJob<'_>, budget: &Budget) -> Result<(), Stop> {
        let Some(candidate) = self.unrated.next() else { return Ok(()) };
        let form = job.canonical_form(&candidate);
        let Ok(puzzle) = Puzzle::new(&form.to_spec(&job.template)) else { return Ok(()) };
        if self.fingerprints.insert(fingerprint(&puzzle)) {
            self.rated.extend(RatedPuzzle::new(form, &puzzle, self.length, job.solver(budget))?);
        }
        Ok(())
    }
}
