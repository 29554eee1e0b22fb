//! Text to boards, puzzles and move lists, with errors that point into the text.

mod amend;
mod assemble;
mod board;
mod built_in;
mod decode;
mod diagram;
mod doubts;
mod encoding;
mod fen;
mod format;
mod forms;
mod legend;
mod marking;
mod numbers;
mod options;
mod pasted;
mod problem;
mod rules;
#[cfg(feature = "schema")]
mod schema;
mod solution;
mod symbol_help;
mod symbols;
mod tree;

use std::collections::HashMap;
use std::str::FromStr;

use itertools::Itertools;

pub(crate) use board::sides;
pub use decode::MAX_FILE_BYTES;
pub use encoding::TextReader;
pub use options::{Content, ReadOptions};
pub use problem::{Problem, ReadError};
#[cfg(feature = "schema")]
pub use schema::json_schema;
pub use solution::read_moves;

use crate::board::Square;
use crate::puzzle::{Piece, Puzzle, Setup};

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
    /// Which of `start` (with pieces on it), `goal`, `pieces` and `rules` the file has.
    #[doc(hidden)]
    pub parts: Vec<&'static str>,
    /// Whether it writes a square as a pair of numbers. Those count from 1.
    #[doc(hidden)]
    pub has_pairs: bool,
    /// Whether it is a grid or a FEN alone, and not TOML.
    #[doc(hidden)]
    pub is_pasted: bool,
    /// The numbered squares, if [`ReadOptions::content`] says that numbers are steps.
    pub numbers: Vec<(Square, usize)>,
}

impl Reading {
    /// Reads a puzzle file, a board file, or a grid or a FEN alone.
    ///
    /// # Errors
    /// With every problem in the file.
    pub fn new(bytes: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        assemble::read(bytes, options)
    }

    /// For a pasted grid or FEN of up to a million cells, the diagram that it was read as, such as
    /// `B.B/.../W.W`.
    #[must_use]
    pub fn as_read(&self) -> Option<String> {
        let board = &self.setup.board;
        if !self.is_pasted || board.files() * board.ranks() > 1 << 20 {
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

impl Puzzle {
    /// Reads a puzzle file, in whatever encoding it was saved. For a `&str`, use [`str::parse`].
    ///
    /// # Errors
    /// With every problem in the file.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Reading::new(bytes, &ReadOptions::default())?.puzzle
    }
}

impl Setup {
    /// Reads a puzzle file or a board file. Unlike a [`Puzzle`], it may leave out the
    /// pieces, or have armies that the default goal does not suit.
    ///
    /// # Errors
    /// With every problem in the file.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Ok(Reading::new(bytes, &ReadOptions::default())?.setup)
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}
