//! The boards that distances are measured on, unbounded ones included.
//!
//! A terrain of up to 4096x4096 cells is *stored*: it has a [`Board`]. A larger one is only a
//! rectangle (its *frame*) and a list of holes, and an unbounded one is a frame whose edges are out
//! of reach.

use std::{str::FromStr, sync::OnceLock};

use foldhash::HashSet;

use super::frame::Frame;
use crate::board::{Board, Ground, Notation, Square, Wrap, file_name};
use crate::error::Error;
use crate::number::fit;
use crate::read::{ReadOptions, sides};
use crate::remedy::{Help, Remedy};

/// The coordinate of an edge that is not there. No square and no shortest path comes near it.
const ENDLESS: i64 = 2 * Square::MAX_COORDINATE;

/// What a [`Navigator`](crate::Navigator) measures on: any [`Board`], a rectangle of up to 10^18
/// squares a side, or an unbounded board.
///
/// Convert a `Board` with `into`, or parse `8x6`, `8`, `infinite` (every pair of integers) or
/// `quarter` (from `a1` up and right).
#[derive(Debug, Clone)]
pub struct Terrain {
    pub(super) frame: Frame,
    /// For a terrain that was parsed from a size, it is made only when a search needs it. It is
    /// `None` if the terrain is too large to store.
    board: OnceLock<Option<Board>>,
    has_holes: bool,
    /// The holes, if there is no board to hold them.
    unstored_holes: HashSet<Square>,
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
        for &hole in options.holes.iter().filter(|hole| !self.unstored_holes.contains(hole)) {
            self.require([hole])?;
        }
        self.unstored_holes.extend(&options.holes);
        self.has_holes = !self.unstored_holes.is_empty();
        Ok(self)
    }

    /// The terrain as a board, or `None` if it has more cells than 4096x4096.
    #[must_use]
    pub fn board(&self) -> Option<&Board> {
        self.board.get_or_init(|| self.frame.board().ok()).as_ref()
    }

    /// Its board, if that is a graph.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn graph(&self) -> Option<&Board> {
        self.board.get()?.as_ref().filter(|board| board.is_graph())
    }

    /// Reads a square of this terrain, as [`Square::read`] does, or the name of a graph's vertex.
    ///
    /// # Errors
    /// If it is malformed or not on the board; the error gives the range in the same notation.
    pub fn read_square(&self, text: &str, zero_based: bool) -> Result<(Square, Notation), Error> {
        if let Some(graph) = self.graph() {
            // The command line puts a space before a name such as `-1,0`.
            let square = graph.square(text).or_else(|_| graph.square(text.trim()))?;
            return Ok((square, Notation::Name));
        }
        let (square, notation) = Square::read(text, zero_based)?;
        if self.contains(square) {
            Ok((square, notation))
        } else {
            Err(self.missing(square, notation))
        }
    }

    /// Its board, if that is wrapped. A wrapped board has always been made already, so this never
    /// makes one.
    #[inline]
    pub(super) fn wrapped_board(&self) -> Option<&Board> {
        self.board.get()?.as_ref().filter(|board| board.is_wrapped())
    }

    pub(super) fn unstored_holes(&self) -> impl Iterator<Item = Square> {
        self.unstored_holes.iter().copied()
    }

    pub(super) fn has_holes(&self) -> bool {
        self.has_holes
    }

    #[inline]
    pub(super) fn contains(&self, square: Square) -> bool {
        let is_hole = || match self.board() {
            Some(board) => !board.contains(square),
            None => self.unstored_holes.contains(&square),
        };
        self.frame.contains(square) && !(self.has_holes && is_hole())
    }

    /// Fails unless all `squares` are on the terrain.
    #[inline]
    pub(super) fn require<const N: usize>(&self, squares: [Square; N]) -> Result<(), Error> {
        squares
            .into_iter()
            .find(|square| !self.contains(*square) || !is_in_range(*square))
            .map_or(Ok(()), |square| Err(self.missing(square, Notation::FromOne)))
    }

    /// The error for a square that is not on the terrain, with advice in the user's `notation`.
    fn missing(&self, square: Square, notation: Notation) -> Error {
        if let Some(Err(error)) = self.graph().map(|graph| graph.require(square)) {
            return error;
        }
        let Frame { low, high } = self.frame;
        let range = if low.file == -ENDLESS {
            "each coordinate runs from -10^18 to 10^18".into()
        } else if high.file == ENDLESS {
            format!("its squares run up and right from {}", low.written(notation))
        } else {
            format!("its squares run from {} to {}", low.written(notation), high.written(notation))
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

/// Whether a user may name `square`. One more than the greatest coordinate is allowed, because
/// pairs that count from 0 are stored one higher.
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
            unstored_holes: HashSet::default(),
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
            unstored_holes: HashSet::default(),
        })
    }
}
