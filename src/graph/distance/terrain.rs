//! The boards that distances are measured on, unbounded ones included.

use std::{str::FromStr, sync::OnceLock};

use crate::board::{Board, Notation, Square};
use crate::error::Error;
use crate::number::fit;

/// Stands for no edge at all: farther than any square or any path.
const ENDLESS: i64 = 2 * Square::MAX_COORDINATE;

/// A rectangle of squares, by its bottom left and top right corners.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Frame {
    pub low: Square,
    pub high: Square,
}

impl Frame {
    pub fn of(board: &Board) -> Self {
        Self { low: Square::new(1, 1), high: Square::new(fit(board.files()), fit(board.ranks())) }
    }

    #[inline]
    pub fn contains(self, square: Square) -> bool {
        (self.low.file..=self.high.file).contains(&square.file)
            && (self.low.rank..=self.high.rank).contains(&square.rank)
    }

    pub fn sides(self) -> (i64, i64) {
        (self.high.file - self.low.file + 1, self.high.rank - self.low.rank + 1)
    }

    /// The part that has both squares, and so many files and ranks more on each side.
    pub fn around(self, one: Square, other: Square, (files, ranks): (i64, i64)) -> Self {
        let low = Square::new(
            (one.file.min(other.file) - files).max(self.low.file),
            (one.rank.min(other.rank) - ranks).max(self.low.rank),
        );
        let high = Square::new(
            (one.file.max(other.file) + files).min(self.high.file),
            (one.rank.max(other.rank) + ranks).min(self.high.rank),
        );
        Self { low, high }
    }

    pub fn board(self) -> Result<Board, Error> {
        let (files, ranks) = self.sides();
        Board::rectangle(
            files.try_into().unwrap_or(usize::MAX),
            ranks.try_into().unwrap_or(usize::MAX),
        )
    }
}

/// A [`Board`], or one too large to be stored: a rectangle of up to 10^18 a side, or an unbounded
/// one.
///
/// It parses from `8x6`, `8`, `infinite` (every pair of integers) or `quarter` (from `a1` up and
/// right).
#[derive(Debug, Clone)]
pub struct Terrain {
    pub(super) frame: Frame,
    /// A rectangle's is made only when a search needs it.
    board: OnceLock<Option<Board>>,
    has_holes: bool,
}

impl Terrain {
    /// The board itself, if it is within 4096x4096 cells.
    #[must_use]
    pub fn board(&self) -> Option<&Board> {
        self.board.get_or_init(|| self.frame.board().ok()).as_ref()
    }

    /// Reads a square of this terrain, as [`Square::read`] does.
    ///
    /// # Errors
    /// If it is malformed or not on the board; the error gives the range in the same notation.
    pub fn read_square(&self, text: &str, zero_based: bool) -> Result<(Square, Notation), Error> {
        let (square, notation) = Square::read(text, zero_based)?;
        if self.contains(square) {
            Ok((square, notation))
        } else {
            Err(self.missing(square, notation))
        }
    }

    pub(super) fn has_holes(&self) -> bool {
        self.has_holes
    }

    #[inline]
    pub(super) fn contains(&self, square: Square) -> bool {
        self.frame.contains(square)
            && (!self.has_holes || self.board().is_some_and(|board| board.contains(square)))
    }

    #[inline]
    pub(super) fn require<const N: usize>(&self, squares: [Square; N]) -> Result<(), Error> {
        let in_range = |square: &Square| {
            square.file.unsigned_abs().max(square.rank.unsigned_abs())
                <= Square::MAX_COORDINATE.unsigned_abs() + 1
        };
        squares
            .into_iter()
            .find(|square| !self.contains(*square) || !in_range(square))
            .map_or(Ok(()), |square| Err(self.missing(square, Notation::FromOne)))
    }

    fn missing(&self, square: Square, notation: Notation) -> Error {
        let Frame { low, high } = self.frame;
        let range = match (low.file == -ENDLESS, high.file == ENDLESS) {
            (true, _) => "each coordinate runs from -10^18 to 10^18".into(),
            (_, true) => format!("its squares run up and right from {}", low.written(notation)),
            _ => format!(
                "its squares run from {} to {}",
                low.written(notation),
                high.written(notation)
            ),
        };
        let counts_from_zero =
            notation == Notation::FromOne && (square.file == 0 || square.rank == 0);
        let help = if counts_from_zero {
            format!("{range}; pairs count from 1 unless zero-based ones are asked for")
        } else {
            range
        };
        let name = if square.rank == 0 && notation == Notation::Name {
            format!("{}0", crate::board::file_name(square.file))
        } else {
            square.written(notation)
        };
        Error::invalid(
            format!(
                "{name} {} the board",
                if self.has_holes && self.frame.contains(square) {
                    "is a hole in"
                } else {
                    "is off"
                }
            ),
            help,
        )
    }
}

impl From<Board> for Terrain {
    fn from(board: Board) -> Self {
        Self {
            frame: Frame::of(&board),
            has_holes: !board.is_rectangle(),
            board: Some(board).into(),
        }
    }
}

impl FromStr for Terrain {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (low, (files, ranks)) = match text.trim().to_ascii_lowercase().as_str() {
            "infinite" => (-ENDLESS, (ENDLESS, ENDLESS)),
            "quarter" => (1, (ENDLESS, ENDLESS)),
            _ => (1, crate::read::sides(text).map(|(files, ranks)| (fit(files), fit(ranks)))?),
        };
        Ok(Self {
            frame: Frame { low: Square::new(low, low), high: Square::new(files, ranks) },
            board: OnceLock::new(),
            has_holes: false,
        })
    }
}
