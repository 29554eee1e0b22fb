//! The words that tell a player the task and the rules, and how they replace a file's own.

use itertools::Itertools;

use crate::puzzle::{Goal, GoalSquares, Setup};

/// The rules that every puzzle has.
pub(super) fn basic_rules(setup: &Setup) -> &'static str {
    if setup.board.is_graph() {
        "A piece moves along an edge to an empty vertex."
    } else if setup.pieces.iter().all(|piece| piece.glyph().is_some()) {
        "Pieces move as in chess, but never capture."
    } else if setup.pieces.iter().any(|piece| piece.glyph().is_some()) {
        "Chess pieces move as in chess. Every piece moves only to an empty square."
    } else {
        "Pieces move only to empty squares."
    }
}

/// Says that the colours need not alternate, which a chess player would otherwise assume.
pub(super) fn note_on_free_turns(setup: &Setup) -> Option<&'static str> {
    let has_both_colors = setup.pieces.iter().filter_map(|piece| piece.color).unique().count() > 1;
    (has_both_colors && !setup.rules.alternate()).then_some("The colours need not take turns.")
}

/// Whether the description is only the sentence that `design` writes for this goal. It names a
/// square or a symbol that a picture may not show, so the picture has a sentence of its own.
pub(super) fn has_stock_description(setup: &Setup, goal: &Goal) -> bool {
    let by_symbol = goal.lone_target().map(|(square, kind)| {
        format!("Bring {} to {}.", setup.piece(kind).symbol, setup.board.written(square))
    });
    let stock = [Some(goal.in_words(setup, GoalSquares::Named)), by_symbol];
    setup.description.is_some() && stock.contains(&setup.description)
}

/// Whether a puzzle's `source` is the command that designed it, which means nothing to a player.
pub(super) fn is_command(source: &str) -> bool {
    source.starts_with("kgraph design ") || source.contains(": kgraph design ")
}
