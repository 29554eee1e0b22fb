//! Solving one candidate, as one of many searches side by side.

use foldhash::HashSet;
use num_bigint::BigUint;

use super::DesignOptions;
use super::cast::Cast;
use crate::board::Square;
use crate::limits::{Budget, Stop};
use crate::puzzle::{Puzzle, Solution};
use crate::search::{Outcome, SolveOptions, answer, solve};

/// A solution that is proved shortest.
pub(super) fn shortest(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Solution>, Stop> {
    match solve(puzzle, &SolveOptions { limits: budget.for_one_task(), ..SolveOptions::default() })
    {
        Ok(Outcome::Optimal { solution, .. }) => Ok(Some(solution)),
        Ok(Outcome::Impossible { .. }) => Ok(None),
        Ok(Outcome::Stopped { by, .. }) => Err(by),
        Err(_) => Err(Stop::Size),
    }
}

/// The squares that a piece stands on at some time.
pub(super) fn touched(puzzle: &Puzzle, solution: &Solution) -> HashSet<Square> {
    let landings = solution.moves().iter().map(|step| step.to);
    puzzle.setup.start.keys().copied().chain(landings).collect()
}

/// What the filters on the number of solutions have counted.
pub(super) struct Passed {
    pub distinct: Option<BigUint>,
}

/// Whether a solvable puzzle has as many solutions as were asked for.
pub(super) fn passes(
    puzzle: &Puzzle,
    cast: &Cast,
    options: &DesignOptions,
    budget: &Budget,
) -> Result<Option<Passed>, Stop> {
    if !options.unique && options.distinct.is_none() {
        return Ok(Some(Passed { distinct: None }));
    }
    let counting = SolveOptions {
        count: true,
        distinct: options.distinct.is_some(),
        limits: budget.for_one_task(),
        ..SolveOptions::default()
    };
    let answer = answer(puzzle, &counting).map_err(|_| Stop::Size)?;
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
