//! What comes of reading a file.

use std::collections::HashMap;

use itertools::Itertools;

use super::problem::{Problem, ReadError};
use crate::board::Square;
use crate::puzzle::{Piece, Puzzle, Setup, Spec};

/// All that a puzzle or board file says, with any warnings.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Reading {
    /// The board, with any pieces and rules.
    pub setup: Setup,
    /// The puzzle, or why the file poses none.
    pub puzzle: Result<Puzzle, ReadError>,
    /// What was read as the format says, but perhaps not as it was meant.
    pub warnings: Vec<Problem>,
    /// Which parts the file has.
    #[doc(hidden)]
    pub stated: Stated,
    /// Whether it writes a square as a pair of numbers. Those count from 1.
    #[doc(hidden)]
    pub has_pairs: bool,
    /// Whether it is a grid or a FEN alone, and not TOML.
    #[doc(hidden)]
    pub is_pasted: bool,
    /// The numbered squares, if [`Content`](super::Content) says that numbers are steps.
    pub numbers: Vec<(Square, usize)>,
    /// The puzzle as it was written, if the options say that it is a draft.
    #[doc(hidden)]
    pub draft: Option<Spec>,
}

impl Reading {
    /// For a pasted grid or FEN of up to a million cells, the diagram that it was read as, such as
    /// `B.B/.../W.W`.
    #[must_use]
    pub fn as_read(&self) -> Option<String> {
        const MOST_CELLS: usize = 1 << 20;
        let board = &self.setup.board;
        if !self.is_pasted || board.files() * board.ranks() > MOST_CELLS {
            return None;
        }
        let numbers: HashMap<Square, String> =
            self.numbers.iter().map(|&(square, number)| (square, number.to_string())).collect();
        let has_long_number = numbers.values().any(|number| number.len() > 1);
        let gap = if has_long_number { " " } else { Piece::cell_gap(&self.setup.pieces) };
        let symbol = |square: Square| {
            let symbol = self.setup.piece_at(square).map(|piece| &piece.symbol);
            symbol.or(numbers.get(&square)).map_or(".", String::as_str)
        };
        Some(board.rows(gap, symbol).join("/"))
    }
}

/// Which parts a file has besides its board, so that a command can say which of them it ignores.
#[derive(Debug, Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "each part is there or not, whatever the others")]
pub struct Stated {
    /// Whether some piece stands on the board.
    pub start: bool,
    /// Whether it has the key `goal`.
    pub goal: bool,
    /// Whether it has a `[pieces]` table.
    pub pieces: bool,
    /// Whether it has a `[rules]` table.
    pub rules: bool,
}
