//! Tells a player what to do, in sentences that need nothing but the picture.

use itertools::Itertools;

use crate::board::Movement;
use crate::puzzle::{Goal, Kind, Setup};

/// The goal in one sentence, such as "Bring the white knight to the yellow square."
pub(super) fn goal_in_words(setup: &Setup, goal: &Goal) -> String {
    let square = setup.board.terms().square;
    if Goal::swap(setup).is_ok_and(|swap| swap == *goal) {
        let coloured = setup.pieces.iter().filter(|piece| piece.color.is_some());
        let are_knights =
            coloured.map(|piece| piece.movement).all_equal_value().ok() == Some(Movement::KNIGHT);
        let pieces = if are_knights { "knights" } else { "pieces" };
        return format!("Swap the white and black {pieces}.");
    }
    match goal.placed().into_values().collect_vec()[..] {
        [] => format!("Clear each {square} that has a mark in its corner."),
        [kind] => {
            let must_clear = setup.start.len() > 1 && goal.wanted.len() > 1;
            let more = if must_clear { ", and clear the marked ones" } else { "" };
            format!("Bring {} to the yellow {square}{more}.", one_of_kind(setup, kind))
        }
        _ => format!("Make each {square} match the small mark in its corner."),
    }
}

/// Names a piece as the picture shows it: "the white knight", or "a white knight" if there are
/// several. Its symbol is added only if that is drawn on it.
fn one_of_kind(setup: &Setup, kind: Kind) -> String {
    let piece = setup.piece(kind);
    let is_alone = setup.start.values().filter(|&&other| other == kind).count() == 1;
    let name = if setup.shows_symbol(piece) { piece.to_string() } else { piece.name() };
    format!("{} {name}", if is_alone { "the" } else { "any" })
}

/// The rules that every puzzle has.
pub(super) fn basic_rules(setup: &Setup) -> &'static str {
    if setup.board.is_graph() {
        "A piece moves along an edge to an empty vertex."
    } else if setup.pieces.iter().all(|piece| piece.glyph().is_some()) {
        "Pieces move as in chess, but never capture."
    } else {
        "Pieces move only to empty squares."
    }
}
