//! Steps, the two directions in which a search can take them, and how many can be made from a
//! position.

use super::army::{Army, ArmyTable};
use super::ids::{ArmyId, SquareId};

/// What counts 1 towards a solution's length. That is one move, unless the puzzle's metric is
/// `plays`. Then it is a run of moves by one piece, and the search is said to *chain* moves.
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

/// A search goes forward from the start by making steps, or backward from the goal by taking them
/// back. Every move can be reversed, so both usually have the same steps. They differ when
/// turns alternate: forward it is the colour to move that steps, and backward the one that has just
/// moved.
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

/// The branching factor of a puzzle: how many steps can be made from one position. Both numbers are
/// at least 1.
#[derive(Debug, Clone, Copy)]
pub(crate) struct StepCounts {
    /// No position has more. Memory is set aside for this many.
    pub most: usize,
    /// An estimate for a typical position, from which the cost of a search is estimated.
    pub usual: usize,
}

impl StepCounts {
    pub fn new(armies: &[Army], tables: &[ArmyTable], chains_moves: bool, squares: usize) -> Self {
        /// Averages are worked out in sixteenths, to stay in whole numbers.
        const SCALE: usize = 16;
        let empty = squares - armies.iter().map(|army| army.count).sum::<usize>();
        let highest_degrees: Vec<_> = tables.iter().map(ArmyTable::max_degree).collect();
        let scaled_mean_degrees: Vec<_> =
            tables.iter().map(|table| 2 * table.edge_count() * SCALE / squares.max(1)).collect();
        let mut most = 0;
        let mut scaled_usual = 0;
        for army in armies {
            let to_any_empty_square = army.count * empty;
            if chains_moves {
                most += to_any_empty_square;
                // A guess: the emptier the board, the more of its empty squares a piece can walk
                // to.
                scaled_usual += SCALE * army.count * (empty * empty / squares);
            } else {
                // A move joins a piece to an empty square, so the fewer of those bounds the count.
                let along_edges = army.count.min(empty) * highest_degrees[army.table];
                most += along_edges.min(to_any_empty_square);
                scaled_usual += army.count * (scaled_mean_degrees[army.table] * empty / squares);
            }
        }
        Self { most: most.max(1), usual: (scaled_usual / SCALE).max(1) }
    }
}
