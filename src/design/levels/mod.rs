//! Makes a pack of levels from a sample of the puzzles of each length.

mod choice;
mod likeness;
mod pool;
mod rating;

use std::sync::Arc;
use std::time::Duration;

use foldhash::HashSet;
use itertools::Itertools;

pub(super) use pool::Pool;

use super::cast::Cast;
use super::drawing::{Candidate, Drawing};
use super::shapes::Arena;
use super::solving::{Fault, Solver};
use super::{Design, DesignOptions, Level};
use crate::limits::{Budget, Stop};
use crate::puzzle::Puzzle;
use likeness::fingerprint;
use rating::Rated;

/// How long rating may take, if no time limit is given.
const RATING_TIME: Duration = Duration::from_secs(30);
/// For each level that a length has to supply, rating looks for so many puzzles that need all their
/// squares and pieces, so that there is a choice among them.
const CHOICES_PER_LEVEL: usize = 6;
/// It gives up after so many that do not, for each of those.
const TRIES_PER_CHOICE: usize = 12;
/// It does not look at all where every puzzle so far has more to spare, as on a whole board.
const FEW_SPARES: usize = 2;
/// It bounds the time of choosing among them, and their memory.
const MOST_RATED: usize = 10_000;

/// The puzzles of one length.
struct Shelf {
    length: usize,
    waiting: std::vec::IntoIter<Candidate>,
    fingerprints: HashSet<u64>,
    rated: Vec<Rated>,
}

impl Shelf {
    fn has_enough(&self, choices: usize) -> bool {
        let spares = self.rated.iter().map(Rated::spares);
        let tries =
            if spares.clone().all(|spares| spares > FEW_SPARES) { 1 } else { TRIES_PER_CHOICE };
        spares.filter(|&spares| spares == 0).count() >= choices
            || self.rated.len() >= choices * tries
    }
}

/// The levels, and what kept it from rating all that it wanted to.
pub(super) fn pack(
    pool: Pool,
    arena: &Arena<'_>,
    cast: &Arc<Cast>,
    options: &DesignOptions,
    budget: Budget,
    fault: &Fault,
) -> (Vec<Design>, Option<Stop>) {
    let budget = budget.or_timeout(RATING_TIME);
    let solver = Solver { budget: &budget, fault };
    let wanted = pool.levels;
    let is_sample = pool.has_overflowed();
    let shelf = |(length, waiting): (usize, Vec<Candidate>)| Shelf {
        length,
        waiting: waiting.into_iter(),
        fingerprints: HashSet::default(),
        rated: Vec::new(),
    };
    let mut shelves = pool.into_samples().map(shelf).collect_vec();
    let choices = CHOICES_PER_LEVEL * wanted.div_ceil(shelves.len().max(1));
    let rate_next = |shelf: &mut Shelf| {
        let drawing = shelf.waiting.next().map(|next| Drawing::new(arena, cast, &next))?;
        let puzzle = Puzzle::new(&drawing.spec(cast)).ok()?;
        shelf.fingerprints.insert(fingerprint(&puzzle)).then_some(())?;
        let rated = Rated::new(drawing, &puzzle, shelf.length, cast, options, solver);
        rated.map(|rated| shelf.rated.extend(rated)).err()
    };
    // The lengths take turns, so that all have something if the time runs out.
    let mut stopped = None;
    loop {
        let total: usize = shelves.iter().map(|shelf| shelf.rated.len()).sum();
        budget.report_visits("rating levels", total);
        let is_open = |shelf: &&mut Shelf| {
            let wants_more = total < MOST_RATED && !shelf.has_enough(choices);
            shelf.waiting.len() > 0 && (total < wanted || wants_more)
        };
        let open = shelves.iter_mut().filter(is_open).collect_vec();
        if open.is_empty() {
            stopped = stopped.or((total < wanted && is_sample).then_some(Stop::Size));
            break;
        }
        match budget.each(open, |shelf| Ok(rate_next(shelf))) {
            Ok(stops) => stopped = stopped.or(stops.into_iter().flatten().next()),
            Err(stop) => {
                stopped = Some(stop);
                break;
            }
        }
    }
    let shelves = shelves.into_iter().map(|shelf| (shelf.length, shelf.rated));
    let has_range = *options.lengths.start() > 1;
    let chosen = choice::choose(shelves.collect(), wanted, has_range);
    let design = |(number, (length, rated)): (usize, (usize, Rated))| {
        let level = Some(Level { number, ..rated.level });
        let mut design = Design::new(cast, rated.drawing, length);
        design.level = level;
        design
    };
    ((1..).zip(chosen).map(design).collect(), stopped)
}
