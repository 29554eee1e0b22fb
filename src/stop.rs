//! The ways that long work can end early.

/// Why a computation ended before its proof.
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
    /// No method could go further on so large a puzzle, whatever the limits.
    #[error("the puzzle's size")]
    Size,
    /// Any solution would do, and one was found.
    #[error("the first solution")]
    Found,
}
