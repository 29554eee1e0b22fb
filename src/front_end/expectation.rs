//! Judges a file's `[expect]` table against what a search has found.

use std::cmp::Ordering;

use serde_json::Value;

use crate::puzzle::{Expectation, Puzzle};
use crate::search::{Answer, Outcome};

/// How an answer compares with what the puzzle's file says it should be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    /// The answer is proved, and is the expected one.
    Agrees,
    /// The answer is proved, and the file expects nothing.
    Unstated,
    /// The search was stopped, and its bounds allow whatever is expected.
    Unproved,
    /// What has been proved rules out the expected answer.
    Differs,
}

impl Agreement {
    /// Compares `answer` with the expectation of `puzzle`.
    #[must_use]
    pub fn of(puzzle: &Puzzle, answer: &Answer) -> Self {
        match puzzle.expectation() {
            Some(expected) if is_ruled_out(expected, answer) => Self::Differs,
            _ if matches!(answer.outcome, Outcome::Stopped { .. }) => Self::Unproved,
            Some(_) => Self::Agrees,
            None => Self::Unstated,
        }
    }
}

fn is_ruled_out(expected: Expectation, answer: &Answer) -> bool {
    let Expectation::Length(length) = expected else { return answer.is_solvable };
    match &answer.outcome {
        Outcome::Optimal { solution, .. } => solution.length() != length,
        Outcome::Impossible { .. } => true,
        Outcome::Stopped { lower_bound, best, .. } => {
            length < *lower_bound || best.as_ref().is_some_and(|best| best.length() < length)
        }
    }
}

/// The value of a report's `expected` key: a length, or `"impossible"`.
#[must_use]
pub fn expected_json(expected: Expectation) -> Value {
    match expected {
        Expectation::Length(length) => length.into(),
        Expectation::Impossible => "impossible".into(),
    }
}

/// A warning, if `answer` rules out what `puzzle` expects.
#[must_use]
pub fn unexpected_answer(puzzle: &Puzzle, answer: &Answer) -> Option<String> {
    let expected = match puzzle.expectation().filter(|&expected| is_ruled_out(expected, answer))? {
        Expectation::Length(length) => format!("length {length}"),
        Expectation::Impossible => "no solution".into(),
    };
    let actual = match &answer.outcome {
        Outcome::Optimal { solution, .. } => {
            format!("the shortest solution has length {}", solution.length())
        }
        Outcome::Impossible { .. } => "the puzzle is impossible".into(),
        Outcome::Stopped { .. } => "what was found rules that out".into(),
    };
    Some(format!("[expect] says {expected}, but {actual}"))
}

/// A sentence that compares the `length` of a valid solution with what the file expects.
#[must_use]
pub fn compare_with_expected(length: usize, expected: Expectation) -> String {
    let Expectation::Length(expected) = expected else {
        return "So the puzzle's file, which says that there is no solution, is wrong.".into();
    };
    match length.cmp(&expected) {
        Ordering::Equal => "That is the shortest, by the puzzle's file.".into(),
        Ordering::Greater => {
            format!("The puzzle's file says that the shortest takes only {expected}.")
        }
        Ordering::Less => format!(
            "So the puzzle's file, which says that the shortest takes {expected}, is wrong."
        ),
    }
}
