//! Positions drawn in the terminal.

use itertools::Itertools;
use kgraph::{Board, Labels, Position, Puzzle, Setup, Square, Want};
use unicode_width::UnicodeWidthStr;

use super::text::{amount, harmless};

/// A larger board would not fit a terminal.
const LONGEST_SIDE_SHOWN: usize = 26;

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

pub fn start_and_goal(puzzle: &Puzzle, labels: Labels) -> Vec<String> {
    let start = grid(puzzle.setup(), &puzzle.start());
    let goal = puzzle.setup().board().grid(|square| match puzzle.want(square) {
        Want::Piece(piece) => piece.symbol.clone(),
        Want::Empty => ".".into(),
        _ => "?".into(),
    });
    let board = puzzle.setup().board();
    let mut columns = vec![("Start", start), ("Goal", goal)];
    if labels != Labels::Names {
        columns.push(("Squares", board.grid(|square| board.label(square, labels))));
    }
    let mut lines = vec![String::new(); columns[0].1.len() + 1];
    for (name, rows) in &columns {
        let cells = || [*name].into_iter().chain(rows.iter().map(String::as_str));
        let width = cells().map(str::width).max().unwrap_or(0) + 6;
        for (line, cell) in lines.iter_mut().zip(cells()) {
            line.push_str(cell);
            line.push_str(&" ".repeat(width - cell.width()));
        }
    }
    lines
}

pub fn grid(setup: &Setup, position: &Position) -> Vec<String> {
    setup.board().grid(|square| position.piece_at(square).map_or(".", |piece| &piece.symbol).into())
}

/// A small board as it was read, with `#` for a hole and a blank line after it.
pub fn as_read(setup: &Setup, numbers: &[(Square, usize)]) -> Vec<String> {
    let board = setup.board();
    let is_small = board.files().max(board.ranks()) <= LONGEST_SIDE_SHOWN;
    let Some(Ok(frame)) = is_small.then(|| Board::rectangle(board.files(), board.ranks())) else {
        return Vec::new();
    };
    let cell = |square: Square| {
        let number = numbers.iter().find(|&&(numbered, _)| numbered == square);
        match (setup.piece_at(square), number) {
            (Some(piece), _) => piece.symbol.clone(),
            (_, Some((_, number))) => number.to_string(),
            _ => if board.contains(square) { "." } else { "#" }.into(),
        }
    };
    let heading = format!("The board as read, with {}:", amount(&board.square_count(), "squares"));
    [heading].into_iter().chain(frame.grid(cell)).chain([String::new()]).collect()
}
