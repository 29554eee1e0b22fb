//! Positions drawn in the terminal.

use itertools::Itertools;
use kgraph::{Position, Puzzle, Setup, Want};
use unicode_width::UnicodeWidthStr;

use super::text::harmless;

/// The title, the credit and any special rules, with a blank line after them.
pub fn heading(setup: &Setup) -> Vec<String> {
    let rules = setup.special_rules();
    let rules = (!rules.is_empty()).then(|| format!("Rules: {}", rules.join("; ")));
    let lines = [
        setup.title().map(harmless),
        setup.source().map(|source| format!("Source: {}", harmless(source))),
        rules,
    ];
    let mut lines = lines.into_iter().flatten().collect_vec();
    lines.extend((!lines.is_empty()).then(String::new));
    lines
}

pub fn start_and_goal(puzzle: &Puzzle) -> Vec<String> {
    let start = grid(puzzle.setup(), &puzzle.start());
    let goal = puzzle.setup().board().grid(|square| match puzzle.want(square) {
        Want::Piece(piece) => piece.symbol.clone(),
        Want::Empty => ".".into(),
        _ => "?".into(),
    });
    let width = start.iter().map(|line| line.width()).fold("Start".len(), usize::max) + 6;
    let rows =
        [("Start".to_owned(), "Goal".to_owned())].into_iter().chain(start.into_iter().zip(goal));
    rows.map(|(left, right)| format!("{left}{}{right}", " ".repeat(width - left.width()))).collect()
}

pub fn grid(setup: &Setup, position: &Position) -> Vec<String> {
    setup.board().grid(|square| position.piece_at(square).map_or(".", |piece| &piece.symbol).into())
}
