//! What the reader of a solution knows besides the text.

use crate::board::{Board, Labels, Square};
use crate::error::{Error, quoted};
use crate::puzzle::Setup;
use crate::read::is_number;

/// The puzzle's board and pieces, if the caller has them, and how squares are counted.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub setup: Option<&'a Setup>,
    /// Whether a pair such as `3,4` counts files and ranks from 0.
    pub zero_based: bool,
}

impl Context<'_> {
    /// For a text that is read without its puzzle.
    pub const NO_PUZZLE: Self = Self { setup: None, zero_based: false };

    /// The board, if the puzzle labels its squares with numbers instead of names.
    pub fn numbered_board(&self) -> Option<&Board> {
        self.setup.filter(|setup| setup.labels == Labels::Numbers).map(|setup| &setup.board)
    }

    /// The board, if it is a graph.
    pub fn graph(&self) -> Option<&Board> {
        self.setup.map(|setup| &setup.board).filter(|board| board.is_graph())
    }

    /// The square with this number, if the squares are numbered and `word` is a number.
    pub fn numbered_square(self, word: &str) -> Option<Result<Square, Error>> {
        let board = self.numbered_board()?;
        if !is_number(word) {
            return None;
        }
        let square = word.parse().ok().and_then(|number| board.squares().nth(number));
        Some(square.ok_or_else(|| {
            Error::invalid(
                format!("no {} has the number {}", board.terms().square, quoted(word)),
                format!("the numbers run from 0 to {}", board.square_count() - 1),
            )
        }))
    }

    /// Whether `word` is the symbol of one of the puzzle's pieces.
    pub fn has_symbol(self, word: &str) -> bool {
        self.setup.is_some_and(|setup| setup.pieces.iter().any(|piece| piece.symbol == word))
    }
}
