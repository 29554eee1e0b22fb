//! One step of a solution, and the two directions in which a search can take steps.

use super::ids::{ArmyId, SquareId};

/// What counts 1 towards a solution's length: a move, or under `plays` a run of moves by one piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    pub army: ArmyId,
    pub from: SquareId,
    pub to: SquareId,
}

impl Step {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// Whether steps are made or taken back. The two differ only in whose turn it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn reversed(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}
