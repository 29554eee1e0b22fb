//! Armies, which are the search's kinds of piece, and what the goal asks of each square.

use super::ids::{ArmyId, SquareId};
use crate::board::MoveTable;
use crate::puzzle::{Kind, Piece};

pub(crate) type Table = MoveTable<SquareId>;

/// Pieces that the search does not tell apart.
#[derive(Debug, Clone)]
pub(crate) struct Army {
    pub piece: Piece,
    /// The first of its kinds.
    pub kind: Kind,
    pub count: usize,
    /// The index of its table of moves.
    pub table: usize,
}

/// What the goal asks of a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Demand {
    Anything,
    Empty,
    Army(ArmyId),
}

impl Demand {
    pub fn exactly(content: Option<ArmyId>) -> Self {
        content.map_or(Self::Empty, Self::Army)
    }

    pub fn accepts(self, army: ArmyId) -> bool {
        self == Self::Anything || self == Self::Army(army)
    }

    pub fn is_met_by(self, content: Option<ArmyId>) -> bool {
        self == Self::Anything || self == Self::exactly(content)
    }

    pub fn army(self) -> Option<ArmyId> {
        if let Self::Army(army) = self { Some(army) } else { None }
    }
}
