//! Exit codes.

use kgraph::{Outcome, Stop};

/// How a command has ended. Its value is the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answered = 0,
    /// The answer is no: there is no solution, path or tour, or what was checked is not valid.
    No = 1,
    BadInput = 2,
    /// A limit or Ctrl-C ended the work before the answer was proved.
    Stopped = 3,
    /// kgraph has found a fault in itself.
    Fault = 4,
}

impl Status {
    /// The status of a command whose answer is `outcome`.
    pub fn of(outcome: &Outcome) -> Self {
        match outcome {
            // With `--any`, the first solution is all that was asked for.
            Outcome::Stopped { by: Stop::Found, .. } => Self::Answered,
            Outcome::Optimal { count: Some(Err(_)), .. } | Outcome::Stopped { .. } => Self::Stopped,
            Outcome::Optimal { .. } => Self::Answered,
            Outcome::Impossible { .. } => Self::No,
        }
    }
}
