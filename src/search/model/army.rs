//! Armies, which are the search's kinds of piece, and what the goal asks of each square.
//!
//! The *model* is the puzzle compiled for search.

use super::ids::{ArmyId, SquareId};
use crate::board::MoveTable;
use crate::puzzle::{Kind, Piece};

/// The moves of an army's pieces between the model's squares.
pub(crate) type ArmyTable = MoveTable<SquareId>;

/// Pieces that the search does not tell apart, such as the two white knights of a swap.
#[derive(Debug, Clone)]
pub(crate) struct Army {
    pub piece: Piece,
    /// The first of the puzzle's kinds of piece that belong to this army. There are several if the
    /// goal treats them alike.
    pub kind: Kind,
    /// The number of pieces.
    pub count: usize,
    /// An index into the model's tables. Armies that move in the same way share a table.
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
    /// The demand for a piece of this army, or with `None` for an empty square.
    pub fn exactly(content: Option<ArmyId>) -> Self {
        content.map_or(Self::Empty, Self::Army)
    }

    /// Whether a piece of `army` may end on the square.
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
