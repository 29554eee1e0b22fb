//! Finds a shortest solution and its proof, by running the engines side by side.

mod answer;
mod conclusion;
mod portfolio;
mod roster;
mod run;
mod walks;

pub(super) use answer::MoveEntry;
pub use answer::{Answer, Outcome};
pub use roster::Method;
pub use run::{SolveOptions, answer, solve};
pub(super) use run::{answer_with, misplaced_pieces};
#[cfg(test)]
pub(super) use {
    conclusion::Ending,
    portfolio::Portfolio,
    roster::{Role, RosterEntry, roster},
};
