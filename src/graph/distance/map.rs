//! The distances from one square to a whole board, as a result for callers to keep.

use super::grid::DistanceGrid;
use crate::board::{Board, Notation, Square};
use crate::number::fit;

/// The distance from one square to every square of a board, from
/// [`Navigator::map`](crate::Navigator::map). It serialises to the JSON of `kgraph distance`.
#[derive(Debug, Clone)]
pub struct DistanceMap {
    pub(crate) board: Board,
    pub(super) grid: DistanceGrid,
    pub(crate) notation: Notation,
}

impl DistanceMap {
    /// The distance to `square`, or `None` if it cannot be reached or is not on the board.
    #[must_use]
    pub fn at(&self, square: Square) -> Option<u32> {
        self.grid.at(square).map(fit)
    }
}

/// Compares the distances, and not the grids, whose layout depends on the method of search.
impl PartialEq for DistanceMap {
    fn eq(&self, other: &Self) -> bool {
        (&self.board, self.notation) == (&other.board, other.notation)
            && self.board.squares().all(|square| self.at(square) == other.at(square))
    }
}

impl Eq for DistanceMap {}
