//! A puzzle in which every piece has a target of its own, with its moves as bitboards.
//!
//! An *army* is a set of pieces that the search does not tell apart. Here each army is one piece,
//! and so a piece is known by the index of its army.

use crate::board::{Node, UNREACHED};
use crate::number::low_bits;
use crate::search::model::{ArmyId, Direction, Model, Placement, Property, SquareId};

#[derive(Clone)]
pub(crate) struct LabelledPieces {
    pub(super) squares: usize,
    pub(super) pieces: Vec<LabelledPiece>,
    /// If exactly one square is empty: the one that must be empty in the end.
    pub(super) empty_target: Option<usize>,
    /// For each square, the squares that some piece can leap to from it.
    pub(super) any_leaps: Vec<u64>,
}

#[derive(Clone)]
pub(super) struct LabelledPiece {
    pub origin: usize,
    pub target: usize,
    /// For each square, the squares that the piece can leap to from it.
    pub leaps: Vec<u64>,
    /// For each square, the moves from it to the target on an empty board.
    pub distances: Vec<u32>,
}

impl LabelledPieces {
    pub const REQUIRES: &[Property] =
        &[Property::PebbleMoves, Property::UnitMoves, Property::Leapers, Property::OneGoal];
    /// A set of squares must fit in a `u64`.
    const MAX_SQUARES: usize = 64;

    /// Whether the bound holds for the puzzle, and the puzzle has pieces enough to divide.
    fn applies_to(model: &Model) -> bool {
        model.has(Self::REQUIRES)
            && model.squares.len() <= Self::MAX_SQUARES
            && model.armies.len() > 2
            && model.armies.iter().all(|army| army.count == 1)
    }

    /// The pieces on their way from the start to the goal, or in the backward direction from the
    /// goal to the start. `None` if the bound does not apply, or a piece cannot reach its target.
    pub fn new(model: &Model, direction: Direction) -> Option<Self> {
        let goal = model.goal.as_ref().filter(|_| Self::applies_to(model))?;
        let (origins, targets) = match direction {
            Direction::Forward => (&model.start, goal),
            Direction::Backward => (goal, &model.start),
        };
        let piece = |army: ArmyId| {
            let target = square_of(targets, army);
            LabelledPiece {
                origin: square_of(origins, army),
                target,
                leaps: model.table(army).masks.clone(),
                distances: model.table(army).distances([SquareId::new(target)]),
            }
        };
        let any_leaps = |square: SquareId| {
            model.tables.iter().fold(0, |leaps, table| leaps | table.masks[square])
        };
        let empty = !targets.occupied() & low_bits(model.squares.len());
        let pieces: Vec<LabelledPiece> = model.army_ids().map(piece).collect();
        if pieces.iter().any(|piece| piece.distances[piece.origin] == UNREACHED) {
            return None;
        }
        Some(Self {
            squares: model.squares.len(),
            pieces,
            empty_target: empty.is_power_of_two().then(|| empty.trailing_zeros() as usize),
            any_leaps: model.square_ids().map(any_leaps).collect(),
        })
    }

    pub fn has_one_empty_square(&self) -> bool {
        self.empty_target.is_some()
    }

    /// The sum of the distances that the pieces of `group` have to go on an empty board.
    pub fn distance(&self, group: &[usize]) -> usize {
        let pieces = group.iter().map(|&piece| &self.pieces[piece]);
        pieces.map(|piece| piece.distances[piece.origin] as usize).sum()
    }
}

/// The square of the one piece of `army`.
#[inline]
pub(super) fn square_of(placement: &Placement, army: ArmyId) -> usize {
    placement.set(army)[0].trailing_zeros() as usize
}
