//! The ways that long work can end early.

/// Why a computation ended before it had proved its answer. It prints as a phrase that can follow
/// "stopped by".
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stop {
    /// The time ran out.
    #[error("the time limit")]
    Timeout,
    /// It needed more memory than it was allowed.
    #[error("the memory limit")]
    Memory,
    /// The interrupt flag was set.
    #[error("an interrupt")]
    Interrupt,
    /// The puzzle is too large for any method to go further, whatever the limits.
    #[error("the puzzle's size")]
    Size,
    /// The caller asked for any solution, not the shortest, and one was found.
    #[error("finding a solution")]
    Found,
}
