//! Tells a player what to do, in a sentence.

use itertools::Itertools;

use super::{Goal, Kind, Setup};
use crate::board::{Movement, Square};

/// What to say of the squares of a goal that is no swap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GoalSquares {
    /// The sentence stands alone, so a lone target is called by its name.
    Named,
    /// The sentence stands beside a picture, in which a lone target is yellow and the others have
    /// marks.
    Pictured,
}

impl Goal {
    /// The goal in one sentence, such as "Bring the white knight to the yellow square."
    pub fn in_words(&self, setup: &Setup, squares: GoalSquares) -> String {
        if Self::swap(setup).is_ok_and(|swap| swap == *self) {
            let coloured = setup.pieces.iter().filter(|piece| piece.color.is_some());
            return match coloured.map(|piece| piece.movement).all_equal_value() {
                Ok(movement) if Movement::CHESSMEN.contains(&movement) => {
                    format!("Swap the white {movement}s with the black ones.")
                }
                _ => "Swap the white pieces with the black ones.".into(),
            };
        }
        let square = setup.board.terms().square;
        match (self.lone_target(), squares) {
            (Some((at, kind)), GoalSquares::Named) => {
                format!("Bring {} to {}.", one_of_kind(setup, kind), setup.board.written(at))
            }
            (Some((_, kind)), GoalSquares::Pictured) => {
                let must_clear = setup.start.len() > 1 && self.wanted.len() > 1;
                let more = if must_clear { ", and clear the marked ones" } else { "" };
                format!("Bring {} to the yellow {square}{more}.", one_of_kind(setup, kind))
            }
            (None, GoalSquares::Named) => "Bring each piece to its own goal.".into(),
            (None, GoalSquares::Pictured) if self.placed().is_empty() => {
                format!("Clear each {square} that has a mark in its corner.")
            }
            (None, GoalSquares::Pictured) => {
                format!(
                    "Bring the pieces to the {} that show them as small marks.",
                    setup.board.terms().squares
                )
            }
        }
    }

    /// If the goal places just one piece: where, and of which kind.
    pub fn lone_target(&self) -> Option<(Square, Kind)> {
        self.placed().into_iter().exactly_one().ok()
    }
}

/// Names a piece as a picture shows it: "the white knight", or "any white knight" if there are
/// several. Its symbol is added only if that is drawn on it.
fn one_of_kind(setup: &Setup, kind: Kind) -> String {
    let is_alone = setup.start.values().filter(|&&other| other == kind).count() == 1;
    format!("{} {}", if is_alone { "the" } else { "any" }, setup.name_as_drawn(setup.piece(kind)))
}

impl Setup {
    /// Such as "white knight", or "white knight H" if pictures mark the piece with its symbol.
    pub(crate) fn name_as_drawn(&self, piece: &super::Piece) -> String {
        if self.shows_symbol(piece) { piece.to_string() } else { piece.name() }
    }
}
