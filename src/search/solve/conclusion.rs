//! The last check of a search's result, before anyone sees it.
//!
//! Every solution is replayed through the plain rules, and every bound is compared with every
//! solution. A fault in an engine then shows as an internal error, and not as a wrong answer.
//!
//! A *zone* is a group of pieces that can change places only with one another.

use super::answer::Outcome;
use super::walks::gather_walks;
use crate::error::Error;
use crate::limits::Stop;
use crate::puzzle::{Move, Puzzle, Solution, Verdict};
use crate::search::engine::{Finding, Question};
use crate::search::evidence::Evidence;

/// How a search has ended, before anything is checked.
pub(crate) struct Ending {
    /// The result, or what stopped the search.
    pub finding: Result<Finding, Stop>,
    /// The highest lower bound, with what it rests on.
    pub lower_bound: usize,
    pub evidence: Evidence,
    /// The shortest solution that any engine has reported.
    pub best: Option<Vec<Move>>,
    /// Whether the zones show that there is a solution.
    pub is_solvable: bool,
}

impl Ending {
    /// The outcome and what it rests on, or an internal error if the engines contradict one
    /// another.
    pub fn conclude(
        self,
        puzzle: &Puzzle,
        question: Question,
    ) -> Result<(Outcome, Evidence), Error> {
        let Self { finding, lower_bound, evidence, best, is_solvable } = self;
        let best = best.map(|moves| replayed(puzzle, &moves)).transpose()?;
        check_bound(lower_bound, best.as_ref())?;
        match finding {
            Ok(Finding::Shortest { moves, count, evidence, .. }) => {
                let solution = replayed(puzzle, &moves)?;
                check_bound(lower_bound, Some(&solution))?;
                check_bound(solution.length(), best.as_ref())?;
                Ok((Outcome::Optimal { solution, count }, evidence))
            }
            Ok(Finding::Impossible(reason)) => {
                let words = reason.in_words(&puzzle.setup).to_string();
                if is_solvable {
                    return Err(Error::internal(format!(
                        "the zones allow a solution, but {words}"
                    )));
                }
                // Any solution at all would contradict this finding.
                check_bound(usize::MAX, best.as_ref())?;
                Ok((Outcome::Impossible { reason: words }, reason.evidence()))
            }
            Err(by) => match best {
                // The bounds had met, and only the count was still going on.
                Some(solution) if solution.length() == lower_bound => {
                    let count = question.wants_count().then_some(Err(by));
                    Ok((Outcome::Optimal { solution, count }, evidence))
                }
                best => Ok((Outcome::Stopped { by, lower_bound, best }, evidence)),
            },
        }
    }
}

/// Fails if `solution` is shorter than a `bound` that was claimed for all solutions.
fn check_bound(bound: usize, solution: Option<&Solution>) -> Result<(), Error> {
    match solution.map(Solution::length) {
        Some(length) if length < bound => Err(Error::internal(format!(
            "a solution of length {length} was found, though it had been ruled out"
        ))),
        _ => Ok(()),
    }
}

/// Replays `moves` through the rules. They are reordered into fewer walks if that is legal too.
fn replayed(puzzle: &Puzzle, moves: &[Move]) -> Result<Solution, Error> {
    let found = match puzzle.verify(moves) {
        Verdict::Valid(found) => found,
        Verdict::Illegal { reason, .. } | Verdict::Unfinished { reason } => {
            return Err(Error::internal(format!("the solution found is not valid: {reason}")));
        }
    };
    Ok(match puzzle.verify(&gather_walks(moves)) {
        Verdict::Valid(tidier) if tidier.walks().count() < found.walks().count() => tidier,
        _ => found,
    })
}
