//! The three methods of going through candidates, and the choice between them.
//!
//! A *candidate* is a puzzle that the search tries. A *shape* is the set of squares that a puzzle
//! is played on.
//!
//! | Method | Tries | Used for |
//! |---|---|---|
//! | `sweep/` | every candidate, 256 at a time | swaps of two armies of one leaper |
//! | `one_by_one.rs` | every candidate, with the general solver | all other puzzles |
//! | `local.rs` | as many as the time allows | whatever is too large for those two |
//!
//! An exhaustive method first estimates its running time from the numbers of shapes and positions,
//! and declines if that is too long. The estimates use fixed costs, not measurements, so the choice
//! of method does not depend on the machine's speed.

mod local;
mod one_by_one;
mod size_search;
mod sweep;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::candidates::Candidates;
use super::job::DesignJob;
use crate::limits::{Budget, Stop};
use crate::number::fit;
use size_search::{Coverage, SizeSearch};

/// How long the local searches of all sizes run in total, if there is no time limit.
const LOCAL_SEARCH_TIME: Duration = Duration::from_secs(10);

/// Searches the shapes of each size that is asked for, and puts what it finds in `candidates`.
///
/// It fails with the reason why some candidates were not tried. The later sizes are searched even
/// so, as each has its own share of the time.
pub(super) fn search_each_size(
    job: &DesignJob<'_>,
    candidates: &Candidates,
    budget: &Budget,
) -> Result<(), Stop> {
    let whole = job.space.board.square_count();
    let sizes = job.options.sizes().unwrap_or(whole..=whole);
    let size_count = sizes.clone().count();
    let mut result = Ok(());
    for (done, size) in sizes.enumerate() {
        let budget = budget.first_part(size_count - done);
        if let Err(stop) = search_size(SizeSearch { job, candidates, size, size_count, budget }) {
            result = Err(stop);
        }
    }
    result
}

/// Tries every candidate of one size if it can, and otherwise searches locally.
fn search_size(search: SizeSearch<'_>) -> Result<(), Stop> {
    let coverage = if search.job.template.can_be_swept() {
        sweep::run(&search)
    } else {
        one_by_one::run(&search)
    };
    let lacked_memory = match coverage {
        Ok(Coverage::Complete) => return Ok(()),
        Ok(Coverage::Declined) | Err(Stop::Size) => false,
        Err(Stop::Memory) => true,
        Err(stop) => return Err(stop),
    };
    let budget = search.budget.or_timeout(LOCAL_SEARCH_TIME / fit::<u32, _>(search.size_count));
    match local::run(&SizeSearch { budget, ..search }) {
        // More memory, and not more time, would have let every placement be tried.
        Stop::Timeout if lacked_memory => Err(Stop::Memory),
        stop => Err(stop),
    }
}
