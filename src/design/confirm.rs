//! Confirms the lengths that the sweep has found, by solving the puzzles as `solve` does.
//!
//! The *sweep* (`methods/sweep/`) takes two armies that must trade places, and solves every way to
//! place them on a board at once.

use std::time::Duration;

use super::Design;
use crate::error::Error;
use crate::limits::Budget;
use crate::puzzle::Puzzle;
use crate::search::{Outcome, SolveOptions, answer};

/// The time limit that the caller gives to all the confirming together. Each puzzle takes
/// milliseconds, so time runs out only on a list of many hundreds.
pub(super) const TIME_ALLOWED: Duration = Duration::from_millis(600);

/// Solves the designs again, hardest first, until the budget's time is up.
///
/// # Errors
/// With an internal error if a length is wrong.
pub(super) fn confirm_lengths(designs: &[Design], budget: &Budget) -> Result<(), Error> {
    for design in designs.iter().take_while(|_| budget.check().is_ok()) {
        let puzzle = Puzzle::new(&design.to_spec()).map_err(|error| {
            Error::internal(format!("{} is no puzzle: {}", design.start, error.message()))
        })?;
        let options = SolveOptions { limits: budget.for_one_task(), ..SolveOptions::default() };
        check_length(&puzzle, design.length, &answer(&puzzle, &options)?.outcome)?;
    }
    Ok(())
}

/// Fails with an internal error if what `solve` knows of the puzzle rules out `length`.
pub(super) fn check_length(puzzle: &Puzzle, length: usize, outcome: &Outcome) -> Result<(), Error> {
    let found = match outcome {
        Outcome::Optimal { solution, .. } if solution.length() != length => {
            format!("finds {}", solution.length())
        }
        Outcome::Impossible { .. } => "finds no solution".into(),
        Outcome::Stopped { lower_bound, .. } if *lower_bound > length => {
            format!("needs at least {lower_bound}")
        }
        Outcome::Stopped { best: Some(best), .. } if best.length() < length => {
            format!("finds {}", best.length())
        }
        Outcome::Optimal { .. } | Outcome::Stopped { .. } => return Ok(()),
    };
    let start = puzzle.start();
    Err(Error::internal(format!("`design` gives {start} the length {length}, but `solve` {found}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::design::{DesignOptions, design};
    use crate::error::ErrorKind;
    use crate::limits::Stop;

    #[test]
    fn a_length_that_solve_rules_out_is_an_internal_error() {
        let mut designs = design(&"3x3".parse().unwrap(), &DesignOptions::new(2, 2)).unwrap();
        let puzzle = Puzzle::new(&designs.puzzles[0].to_spec()).unwrap();
        let optimal = answer(&puzzle, &SolveOptions::default()).unwrap().outcome;
        let best = optimal.solution().cloned();
        let stopped = Outcome::Stopped { by: Stop::Timeout, lower_bound: 12, best };
        let allowed = |outcome: &Outcome| -> Vec<usize> {
            (0..20).filter(|&length| check_length(&puzzle, length, outcome).is_ok()).collect()
        };
        assert_eq!(allowed(&optimal), [16]);
        assert_eq!(allowed(&stopped), [12, 13, 14, 15, 16]);
        assert!(allowed(&Outcome::Impossible { reason: String::new() }).is_empty());

        designs.puzzles[0].length += 1;
        let budget = Budget::new(&crate::Limits::default());
        let error = confirm_lengths(&designs.puzzles, &budget).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Internal);
    }
}
