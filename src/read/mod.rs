//! Text to boards, puzzles and move lists, with errors that point into the text.

mod assemble;
mod board;
mod decode;
mod diagram;
mod fen;
mod format;
mod forms;
mod moves;
mod placement;
mod problem;
mod rules;
mod symbols;
mod tree;

use std::str::FromStr;

pub(crate) use board::sides;
pub use decode::MAX_FILE_BYTES;
pub use format::json_schema;
pub(crate) use format::{ExpectTable, PuzzleFile, Squares};
pub use moves::read_moves;
pub use problem::{Problem, ReadError};

use crate::puzzle::{Puzzle, Setup};

impl Puzzle {
    /// Reads a puzzle file in UTF-8, UTF-16 or Windows-1252. For a `&str`, use [`str::parse`].
    ///
    /// # Errors
    /// With every problem in the file.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        assemble::read(bytes)?.1
    }
}

impl Setup {
    /// Reads a puzzle file or a board file. Unlike a [`Puzzle`], it may leave out the
    /// pieces, or have armies that the default goal does not suit.
    ///
    /// # Errors
    /// With every problem in the file.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Ok(assemble::read(bytes)?.0)
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}
