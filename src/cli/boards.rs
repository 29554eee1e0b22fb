//! Positions drawn in the terminal.

use std::collections::HashMap;

use itertools::Itertools;
use kgraph::{Move, Puzzle, Setup, Square, Want};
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
    let start = Replay::new(puzzle.setup()).grid();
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

/// The symbols on the board, as moves are made.
pub struct Replay<'a> {
    setup: &'a Setup,
    symbols: HashMap<Square, &'a str>,
}

impl<'a> Replay<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self {
            setup,
            symbols: setup
                .board()
                .squares()
                .filter_map(|square| Some((square, setup.piece_at(square)?.symbol.as_str())))
                .collect(),
        }
    }

    pub fn play(&mut self, moves: &[Move]) {
        for step in moves {
            if let Some(symbol) = self.symbols.remove(&step.from) {
                self.symbols.insert(step.to, symbol);
            }
        }
    }

    pub fn grid(&self) -> Vec<String> {
        self.setup.board().grid(|square| self.symbols.get(&square).copied().unwrap_or(".").into())
    }
}
