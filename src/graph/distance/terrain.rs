//! The boards that distances are measured on, unbounded ones included.

use std::{str::FromStr, sync::OnceLock};

use foldhash::HashSet;

use crate::board::{Board, Ground, Notation, Square, Wrap, file_name};
use crate::error::Error;
use crate::number::fit;
use crate::read::{ReadOptions, sides};
use crate::remedy::{Help, Remedy};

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

    /// The part that has all of `squares`, and so many files and ranks more on each side.
    pub fn around(
        self,
        squares: impl IntoIterator<Item = Square>,
        (files, ranks): (i64, i64),
    ) -> Self {
        let mut low = self.high;
        let mut high = self.low;
        for Square { file, rank } in squares {
            low = Square::new(low.file.min(file - files), low.rank.min(rank - ranks));
            high = Square::new(high.file.max(file + files), high.rank.max(rank + ranks));
        }
        Self {
            low: Square::new(low.file.max(self.low.file), low.rank.max(self.low.rank)),
            high: Square::new(high.file.min(self.high.file), high.rank.min(self.high.rank)),
        }
    }

    /// What `square` is called on a board of this frame's size.
    pub fn local(self, square: Square) -> Square {
        square.offset((1 - self.low.file, 1 - self.low.rank))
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
    /// The holes of one that has no board.
    far_holes: HashSet<Square>,
}

impl Terrain {
    /// This terrain with the holes and the wrap of `options`, as a file's board would get them.
    ///
    /// # Errors
    /// If a hole is outside its frame, no square is left, or it is too large to be wrapped.
    pub fn amended(mut self, options: &ReadOptions) -> Result<Self, Error> {
        if options.holes.is_empty() && options.wrap.is_none() {
            return Ok(self);
        }
        if let Some(board) = self.board() {
            return options.board(board.clone()).map(Self::from);
        }
        if options.wrap.is_some_and(|wrap| wrap != Wrap::None) {
            return Err(Error::too_large(
                "a board larger than 4096x4096 cannot be wrapped",
                "give a size within 16,777,216 squares",
            ));
        }
        for &hole in options.holes.iter().filter(|hole| !self.far_holes.contains(hole)) {
            self.require([hole])?;
        }
        self.far_holes.extend(&options.holes);
        self.has_holes = !self.far_holes.is_empty();
        Ok(self)
    }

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

    /// Its board, if that is wrapped. This makes none.
    #[inline]
    pub(super) fn wrapped_board(&self) -> Option<&Board> {
        self.board.get()?.as_ref().filter(|board| board.is_wrapped())
    }

    pub(super) fn far_holes(&self) -> impl Iterator<Item = Square> {
        self.far_holes.iter().copied()
    }

    pub(super) fn has_holes(&self) -> bool {
        self.has_holes
    }

    #[inline]
    pub(super) fn contains(&self, square: Square) -> bool {
        let is_hole = || match self.board() {
            Some(board) => !board.contains(square),
            None => self.far_holes.contains(&square),
        };
        self.frame.contains(square) && !(self.has_holes && is_hole())
    }

    #[inline]
    pub(super) fn require<const N: usize>(&self, squares: [Square; N]) -> Result<(), Error> {
        squares
            .into_iter()
            .find(|square| !self.contains(*square) || !is_in_range(*square))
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
        let is_hole = self.has_holes && self.frame.contains(square) && is_in_range(square);
        let help = if is_hole {
            Help::from(format!("choose a square that is no hole; {range}"))
        } else if counts_from_zero {
            Help::from(range).then("; ").then(Remedy::CountFromZero)
        } else {
            range.into()
        };
        let name = if square.rank == 0 && notation == Notation::Name {
            format!("{}0", file_name(square.file))
        } else {
            square.written(notation)
        };
        Error::invalid(
            format!("{name} {} the board", if is_hole { "is a hole in" } else { "is off" }),
            help,
        )
    }
}

impl Ground for Terrain {
    #[inline]
    fn step(&self, from: Square, direction: (i64, i64)) -> Square {
        self.wrapped_board().map_or(from.offset(direction), |board| board.step(from, direction))
    }

    #[inline]
    fn contains(&self, square: Square) -> bool {
        self.contains(square)
    }
}

fn is_in_range(square: Square) -> bool {
    square.file.unsigned_abs().max(square.rank.unsigned_abs())
        <= Square::MAX_COORDINATE.unsigned_abs() + 1
}

impl From<Board> for Terrain {
    fn from(board: Board) -> Self {
        Self {
            frame: Frame::of(&board),
            has_holes: !board.is_rectangle(),
            board: Some(board).into(),
            far_holes: HashSet::default(),
        }
    }
}

impl FromStr for Terrain {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (low, (files, ranks)) = match text.trim().to_ascii_lowercase().as_str() {
            "infinite" => (-ENDLESS, (ENDLESS, ENDLESS)),
            "quarter" => (1, (ENDLESS, ENDLESS)),
            _ => (1, sides(text).map(|(files, ranks)| (fit(files), fit(ranks)))?),
        };
        Ok(Self {
            frame: Frame { low: Square::new(low, low), high: Square::new(files, ranks) },
            board: OnceLock::new(),
            has_holes: false,
            far_holes: HashSet::default(),
        })
    }
}
