//! Finds the hardest puzzles on a board, or makes a pack of levels.
//!
//! The files of this folder share these words:
//!
//! - The *template* is what all the puzzles of one search have in common: the pieces, the kind of
//!   goal and the rules.
//! - A *shape* is the set of squares that a puzzle is played on: the whole board, or a part of it.
//! - A *placement* gives each piece of the template a square to start on.
//! - A *candidate* is a shape with a placement. Its *length* is that of its shortest solution.
//!
//! [`design`] works in three steps:
//!
//! 1. `methods/` goes through the candidates and finds the length of each.
//! 2. `candidates/` keeps those that are still of interest: the longest, or for a pack a sample of
//!    each length.
//! 3. `confirm.rs` solves the longest once more as a check, or `levels/` rates the sample and
//!    chooses the pack from it.

mod candidates;
mod canonical;
mod confirm;
mod job;
mod levels;
mod methods;
mod options;
mod results;
mod scope;
mod shapes;
mod solver;
mod template;

pub use options::{DesignGoal, DesignOptions};
pub use results::{Design, Designs, Level};

use crate::board::Board;
use crate::error::Error;
use crate::limits::{Budget, Stop};
use candidates::{CandidateStore, Candidates};
use job::DesignJob;
use scope::SearchScope;

/// Finds the puzzles with the longest shortest solutions, or levels of rising difficulty.
///
/// It tries every placement of the pieces if it expects to finish within the time limit. Without a
/// time limit it allows itself five minutes for the hardest swaps of one kind of leaper, and 20
/// seconds for anything else. If there are too many placements, it runs a local search until the
/// time limit, or for 10 seconds, and [`Designs::stopped`] says that there may be harder puzzles.
///
/// ```
/// let designs = kgraph::design(&"3x4".parse()?, &kgraph::DesignOptions::new(3, 3))?;
/// assert_eq!((designs.puzzles[0].length, designs.stopped), (26, None));
/// # Ok::<(), kgraph::Error>(())
/// ```
///
/// # Errors
/// If a swap's armies are unequal, the pieces do not fit, the board has more than 64 squares, or
/// the options conflict. It fails with an internal error if [`solve`](crate::solve) has one on any
/// candidate, or disagrees with a length.
pub fn design(board: &Board, options: &DesignOptions) -> Result<Designs, Error> {
    let job = DesignJob::new(board, options)?;
    let budget = Budget::new(&options.limits);
    let candidates = Candidates::new(&job, &budget)?;
    // For a pack, the second half of the time is kept for rating the levels.
    let search_budget = budget.first_part(if options.levels.is_some() { 2 } else { 1 });
    let mut stopped = methods::search_each_size(&job, &candidates, &search_budget).err();
    let searched = SearchScope::new(&job, &candidates);
    let mut is_truncated = false;
    let puzzles = match candidates.store {
        CandidateStore::Longest(top) => {
            is_truncated = top.is_truncated();
            let puzzles = top.into_designs(&job.template);
            // Only the sweep finds lengths without `solve`, so only its lengths need a check.
            if job.template.can_be_swept() {
                let budget = budget.with_timeout(Some(confirm::TIME_ALLOWED));
                confirm::confirm_lengths(&puzzles, &budget)?;
            }
            puzzles
        }
        CandidateStore::ForLevels(sample) => {
            let pack = levels::make_pack(&job, sample, budget.or_moment());
            if stopped != Some(Stop::Interrupt) {
                stopped = pack.stopped.or(stopped);
            }
            pack.levels
        }
    };
    job.internal_error.into_result()?;
    let DesignOptions { metric, shard, .. } = *options;
    Ok(Designs { puzzles, stopped, is_truncated, metric, shard, searched })
}
