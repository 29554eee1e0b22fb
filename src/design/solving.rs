//! Solving one candidate, as one of many searches side by side.

use std::sync::OnceLock;

use foldhash::HashSet;
use num_bigint::BigUint;

use super::DesignOptions;
use super::cast::Cast;
use super::confirm::check_length;
use crate::board::Square;
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, Stop};
use crate::puzzle::{Puzzle, Solution};
use crate::search::{Answer, Outcome, SolveOptions, answer};

/// The first internal error of any candidate's search. Candidates that cannot be proved are passed
/// over, and it must not be passed over with them.
#[derive(Default)]
pub(super) struct Fault(OnceLock<Error>);

impl Fault {
    /// Keeps an internal error, and gives up on its candidate.
    fn note(&self, error: Error) -> Stop {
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
pub(super) struct Solver<'a> {
    pub budget: &'a Budget,
    pub fault: &'a Fault,
}

/// What the filters on the number of solutions have counted.
pub(super) struct Passed {
    pub distinct: Option<BigUint>,
}

impl Solver<'_> {
    fn answer(self, puzzle: &Puzzle, mut options: SolveOptions) -> Result<Answer, Stop> {
        options.limits = self.budget.for_one_task();
        answer(puzzle, &options).map_err(|error| self.fault.note(error))
    }

    /// A solution that is proved shortest.
    pub fn shortest(self, puzzle: &Puzzle) -> Result<Option<Solution>, Stop> {
        match self.answer(puzzle, SolveOptions::default())?.outcome {
            Outcome::Optimal { solution, .. } => Ok(Some(solution)),
            Outcome::Impossible { .. } => Ok(None),
            Outcome::Stopped { by, .. } => Err(by),
        }
    }

    /// A shortest solution of a puzzle that the search has found to take `length`.
    pub fn confirmed(self, puzzle: &Puzzle, length: usize) -> Result<Solution, Stop> {
        let outcome = self.answer(puzzle, SolveOptions::default())?.outcome;
        check_length(puzzle, length, &outcome).map_err(|error| self.fault.note(error))?;
        match outcome {
            Outcome::Optimal { solution, .. } => Ok(solution),
            Outcome::Stopped { by, .. } => Err(by),
            Outcome::Impossible { .. } => unreachable!("that contradicts every length"),
        }
    }

    /// Whether a solvable puzzle has as many solutions as were asked for.
    pub fn passes(
        self,
        puzzle: &Puzzle,
        cast: &Cast,
        options: &DesignOptions,
    ) -> Result<Option<Passed>, Stop> {
        if !options.unique && options.distinct.is_none() {
            return Ok(Some(Passed { distinct: None }));
        }
        let distinct = options.distinct.is_some();
        let counting = SolveOptions { count: true, distinct, ..SolveOptions::default() };
        let answer = self.answer(puzzle, counting)?;
        let is_unique = match answer.outcome {
            Outcome::Optimal { solution, count: Some(count) } => {
                count? == cast.copies_of_a_solution(solution.length()).into()
            }
            Outcome::Stopped { by, .. } => return Err(by),
            _ => return Ok(None),
        };
        let is_in_range = match (&options.distinct, &answer.distinct) {
            (None, _) => true,
            (Some(range), Some(count)) => range.contains(&count.try_into().unwrap_or(usize::MAX)),
            (Some(_), None) => return Err(Stop::Size),
        };
        let passes = is_in_range && (is_unique || !options.unique);
        Ok(passes.then_some(Passed { distinct: answer.distinct }))
    }
}

/// The squares that a piece stands on at some time.
pub(super) fn touched(puzzle: &Puzzle, solution: &Solution) -> HashSet<Square> {
    let landings = solution.moves().iter().map(|step| step.to);
    puzzle.setup.start.keys().copied().chain(landings).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_internal_error_is_kept() {
        let fault = Fault::default();
        let errors = [Error::too_large("", ""), Error::internal("one"), Error::internal("two")];
        assert_eq!(errors.map(|error| fault.note(error)), [Stop::Size; 3]);
        assert_eq!(fault.into_result(), Err(Error::internal("one")));
    }
}
