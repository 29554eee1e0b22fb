//! Solves single candidates with the general solver.
//!
//! A *candidate* is a puzzle that the search tries.
//!
//! Many candidates are solved side by side, so each gets one thread and a share of the memory and
//! the time. A method here fails with a [`Stop`] if its candidate could not be settled within them.

use std::sync::OnceLock;

use foldhash::HashSet;
use num_bigint::BigUint;

use super::DesignOptions;
use super::confirm::check_length;
use super::template::PuzzleTemplate;
use crate::board::Square;
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, Stop};
use crate::puzzle::{Puzzle, Solution};
use crate::search::{Answer, Outcome, SolveOptions, answer};

/// The first internal error that the solver met on any candidate.
///
/// A search may skip a candidate that cannot be settled. An internal error is a bug, and must not
/// vanish with its candidate, so it is kept here until [`design`](crate::design) returns.
#[derive(Default)]
pub(super) struct FirstInternalError(OnceLock<Error>);

impl FirstInternalError {
    /// Keeps `error` if it is internal, and returns the stop with which to give up the candidate.
    fn record(&self, error: Error) -> Stop {
        if error.kind() == ErrorKind::Internal {
            self.0.get_or_init(|| error);
        }
        Stop::Size
    }

    pub fn into_result(self) -> Result<(), Error> {
        self.0.into_inner().map_or(Ok(()), Err)
    }
}

#[derive(Clone, Copy)]
pub(super) struct CandidateSolver<'a> {
    pub options: &'a DesignOptions,
    pub template: &'a PuzzleTemplate,
    pub budget: &'a Budget,
    pub internal_error: &'a FirstInternalError,
}

/// The verdict of the options `unique` and `distinct` on one puzzle.
pub(super) struct CountCheck {
    pub passes: bool,
    /// The number of distinct shortest solutions, if the options ask about it.
    pub distinct: Option<BigUint>,
}

impl CandidateSolver<'_> {
    fn answer(self, puzzle: &Puzzle, mut options: SolveOptions) -> Result<Answer, Stop> {
        options.limits = self.budget.for_one_task();
        answer(puzzle, &options).map_err(|error| self.internal_error.record(error))
    }

    /// A solution that is proved shortest, or `None` if the puzzle has no solution.
    pub fn shortest(self, puzzle: &Puzzle) -> Result<Option<Solution>, Stop> {
        match self.answer(puzzle, SolveOptions::default())?.outcome {
            Outcome::Optimal { solution, .. } => Ok(Some(solution)),
            Outcome::Impossible { .. } => Ok(None),
            Outcome::Stopped { by, .. } => Err(by),
        }
    }

    /// A shortest solution of a puzzle whose `length` is already known. Any other length is
    /// recorded as an internal error.
    pub fn shortest_of_length(self, puzzle: &Puzzle, length: usize) -> Result<Solution, Stop> {
        let outcome = self.answer(puzzle, SolveOptions::default())?.outcome;
        check_length(puzzle, length, &outcome)
            .map_err(|error| self.internal_error.record(error))?;
        match outcome {
            Outcome::Optimal { solution, .. } => Ok(solution),
            Outcome::Stopped { by, .. } => Err(by),
            Outcome::Impossible { .. } => unreachable!("that contradicts every length"),
        }
    }

    /// Checks that a solvable puzzle has as many shortest solutions as the options ask for. It
    /// counts nothing if they do not ask.
    pub fn check_count(self, puzzle: &Puzzle) -> Result<CountCheck, Stop> {
        let options = self.options;
        if !options.unique && options.distinct.is_none() {
            return Ok(CountCheck { passes: true, distinct: None });
        }
        let distinct = options.distinct.is_some();
        let counting = SolveOptions { count: true, distinct, ..SolveOptions::default() };
        let answer = self.answer(puzzle, counting)?;
        let is_unique = match answer.outcome {
            Outcome::Optimal { solution, count: Some(count) } => {
                count? == self.template.solutions_if_unique(solution.length()).into()
            }
            Outcome::Stopped { by, .. } => return Err(by),
            _ => return Ok(CountCheck { passes: false, distinct: None }),
        };
        let is_in_range = match (&options.distinct, &answer.distinct) {
            (None, _) => true,
            (Some(range), Some(count)) => range.contains(&count.try_into().unwrap_or(usize::MAX)),
            (Some(_), None) => return Err(Stop::Size),
        };
        let passes = is_in_range && (is_unique || !options.unique);
        Ok(CountCheck { passes, distinct: answer.distinct })
    }
}

/// The squares that some piece stands on at some time during `solution`.
pub(super) fn used_squares(puzzle: &Puzzle, solution: &Solution) -> HashSet<Square> {
    let landings = solution.moves().iter().map(|step| step.to);
    puzzle.setup.start.keys().copied().chain(landings).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_internal_error_is_kept() {
        let first = FirstInternalError::default();
        let errors = [Error::too_large("", ""), Error::internal("one"), Error::internal("two")];
        assert_eq!(errors.map(|error| first.record(error)), [Stop::Size; 3]);
        assert_eq!(first.into_result(), Err(Error::internal("one")));
    }
}
