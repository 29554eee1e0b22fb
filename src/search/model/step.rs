//! Steps, the two directions in which a search can take them, and how many a position has.

use super::army::{Army, ArmyTable};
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

/// A search goes forward from the start by making steps, or backward from the goal by taking them
/// back. The two differ only when turns alternate: the colour that has just moved takes a step
/// back.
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

/// How many steps a position of some puzzle has. Both numbers are at least 1.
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
        let mean_degrees: Vec<_> =
            tables.iter().map(|table| 2 * table.edge_count() * SCALE / squares.max(1)).collect();
        let mut most = 0;
        let mut usual = 0;
        for army in armies {
            let to_any_empty_square = army.count * empty;
            if chains_moves {
                most += to_any_empty_square;
                // A guess: the emptier the board, the more of its empty squares a piece can walk
                // to.
                usual += SCALE * army.count * (empty * empty / squares);
            } else {
                // Each move is along an edge at a piece, and along an edge at an empty square.
                let along_edges = army.count.min(empty) * highest_degrees[army.table];
                most += along_edges.min(to_any_empty_square);
                usual += army.count * (mean_degrees[army.table] * empty / squares);
            }
        }
        Self { most: most.max(1), usual: (usual / SCALE).max(1) }
    }
}
