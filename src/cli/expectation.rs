//! A file's `[expect]` beside what a search has found.

use kgraph::{Answer, Expectation, Outcome, Puzzle};
use serde_json::Value;

use super::ending::warn;

/// Whether what has been proved rules out what was expected.
pub fn is_ruled_out(expected: Expectation, answer: &Answer) -> bool {
    let Expectation::Length(length) = expected else { return answer.is_solvable };
    match &answer.outcome {
        Outcome::Optimal { solution, .. } => solution.length() != length,
        Outcome::Impossible { .. } => true,
        Outcome::Stopped { lower_bound, best, .. } => {
            length < *lower_bound || best.as_ref().is_some_and(|best| best.length() < length)
        }
    }
}

/// The `expected` key of a report: a length, or `"impossible"`.
pub fn expected_json(expected: Expectation) -> Value {
    match expected {
        Expectation::Length(length) => length.into(),
        _ => "impossible".into(),
    }
}

pub fn warn_if_unexpected(puzzle: &Puzzle, answer: &Answer) {
    let expected = match puzzle.expectation().filter(|&expected| is_ruled_out(expected, answer)) {
        Some(Expectation::Length(length)) => format!("length {length}"),
        Some(_) => "no solution".into(),
        None => return,
    };
    let actual = match &answer.outcome {
        Outcome::Optimal { solution, .. } => {
            format!("the shortest solution has length {}", solution.length())
        }
        Outcome::Impossible { .. } => "the puzzle is impossible".into(),
        Outcome::Stopped { .. } => "what was found rules that out".into(),
    };
    warn(&format!("[expect] says {expected}, but {actual}"));
}
