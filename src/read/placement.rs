//! `start` and `goal` in any of their three forms, as symbols on squares.

use std::collections::BTreeMap;

use toml::de::{DeTable, DeValue};

use super::format::{FenTable, home_of};
use super::problem::{Problems, Span};
use super::tree::{Located, Value};
use super::{board, diagram, fen};
use crate::board::{Board, Square};
use crate::error::{Error, quoted};
use crate::puzzle::Puzzle;

/// A symbol on a square, and where the file says so.
pub(super) struct Mark<'t> {
    pub square: Square,
    pub symbol: &'t str,
    pub span: Span,
}

pub(super) struct Placement<'t> {
    pub span: Span,
    pub marks: Vec<Mark<'t>>,
    /// The board that a diagram or a FEN draws. Lists of squares draw none.
    pub shape: Option<Board>,
    /// Whether `KQRBN` and `kqrbn` mean what they do in a FEN.
    pub chess_letters: bool,
    /// False after an error that makes counts and squares unreliable.
    pub sound: bool,
}

impl<'t> Placement<'t> {
    pub fn new(span: Span) -> Self {
        Self { span, marks: Vec::new(), shape: None, chess_letters: false, sound: true }
    }

    pub fn read(problems: &mut Problems<'_>, value: &'t Value<'_>) -> Option<Self> {
        match value.get_ref() {
            DeValue::String(_) => {
                let text = Located::new(problems, value)?;
                diagram::read(problems, &text)
            }
            DeValue::Table(table)
                if table.keys().any(|key| key.get_ref().eq_ignore_ascii_case("fen")) =>
            {
                let entry = problems.fields::<FenTable>(value).get("fen")?;
                let text = Located::new(problems, entry)?;
                fen::read(problems, &text)
            }
            DeValue::Table(table) => Self::from_lists(problems, table, value.span()),
            _ => {
                problems.wrong_type(value, "a diagram such as \"B.B/.../W.W\", a table such as { W = [\"a1\"] }, or { fen = \"...\" }");
                None
            }
        }
    }

    fn from_lists(problems: &mut Problems<'_>, table: &'t DeTable<'_>, span: Span) -> Option<Self> {
        let mut placement = Self::new(span);
        let mut taken = BTreeMap::new();
        let before = problems.count();
        for (key, list) in table {
            let symbol: &str = key.get_ref();
            if let Some(help) = home_of(symbol) {
                problems.add(
                    &key.span(),
                    format!("`{symbol}` has ended up in a table of squares"),
                    help,
                );
                continue;
            }
            for (square, span) in board::squares(problems, list) {
                match taken.insert(square, symbol) {
                    Some(other) => problems.add(
                        &span,
                        format!(
                            "{square} is given to both {} and {}",
                            quoted(other),
                            quoted(symbol)
                        ),
                        "a square holds one piece: list it once",
                    ),
                    None => placement.mark(problems, Mark { square, symbol, span })?,
                }
            }
        }
        placement.sound = problems.count() == before;
        Some(placement)
    }

    /// Adds a mark, or gives up on a placement that has more than any puzzle can.
    pub fn mark(&mut self, problems: &mut Problems<'_>, mark: Mark<'t>) -> Option<()> {
        if self.marks.len() == Puzzle::MAX_SQUARES {
            problems.push(&mark.span, Error::too_large("more than 10,000 squares are marked", "a puzzle may have 1,000 pieces on 10,000 squares; draw a bare board with `.` and `#`"));
            return None;
        }
        self.marks.push(mark);
        Some(())
    }

    /// Checks that it draws `board`, or lists only squares of it. `other` is where `board` came from.
    pub fn check_against(&mut self, problems: &mut Problems<'_>, board: &Board, other: &str) {
        let before = problems.count();
        match &self.shape {
            Some(_) if !self.sound => {}
            Some(shape) if (shape.files(), shape.ranks()) != (board.files(), board.ranks()) => {
                let message = format!(
                    "this is {}x{}, but {other} is {}x{}",
                    shape.files(),
                    shape.ranks(),
                    board.files(),
                    board.ranks()
                );
                problems.add(&self.span, message, "draw both with the same shape");
            }
            Some(shape) if shape == board => {}
            Some(shape) => {
                let strays = shape
                    .squares()
                    .filter(|&square| !board.contains(square))
                    .map(|square| (square, "a hole", "a square"));
                let missing = board
                    .squares()
                    .filter(|&square| !shape.contains(square))
                    .map(|square| (square, "a square", "a hole"));
                for (square, there, here) in strays.chain(missing).take(8) {
                    problems.add(
                        self.span_of(square),
                        format!("{square} is {here} here, but {there} in {other}"),
                        "draw both with the same shape, with `#` in the same places",
                    );
                }
            }
            None => {
                for mark in &self.marks {
                    problems.take(&mark.span, board.require(mark.square));
                }
            }
        }
        self.sound &= problems.count() == before;
    }

    /// Where the file marks `square`, or else the whole placement.
    pub fn span_of(&self, square: Square) -> &Span {
        self.marks.iter().find(|mark| mark.square == square).map_or(&self.span, |mark| &mark.span)
    }
}
