//! A move as it was written. Most forms need the position to say which move they mean.

use std::borrow::Cow;

use crate::board::Square;
use crate::error::Error;
use crate::puzzle::{Color, Move};
use crate::read::Span;

pub(super) struct WrittenMove<'t> {
    /// Where it stands in the text.
    pub span: Span,
    /// What the text calls the piece.
    pub piece: Option<Cow<'t, str>>,
    pub form: MoveForm<'t>,
    /// The colour that makes the move, if the text is a game in which the colours alternate.
    pub side: Option<Color>,
}

impl<'t> WrittenMove<'t> {
    pub fn new(span: Span, piece: Option<&'t str>, form: MoveForm<'t>) -> Self {
        Self { span, piece: piece.map(Into::into), form, side: None }
    }
}

pub(super) enum MoveForm<'t> {
    /// Both squares are given, as in `d4-c2`.
    Long(Move),
    /// Three or more squares with only spaces between them. They may be pairs, as in `a1 b3 c1 a2`,
    /// or a walk, as in `a1 b3 c1`.
    Spaced {
        squares: Vec<(Square, Span)>,
        /// A name after the last square, which is that of the last piece to move.
        last_piece: Option<&'t str>,
    },
    /// A square after an arrow that begins a line. If the square is empty, the walk of the line
    /// before goes on to it. Otherwise the arrow was only a bullet.
    Onward(Square),
    /// The two ends of a walk and its number of moves, as in `a1-c1 (2 steps)`.
    Route(Move, usize),
    /// What follows the piece in short algebraic notation: `b3`, `bd2` or `1d2`.
    Short(&'t str),
    /// Only the piece's symbol, as in solutions of the 15-puzzle.
    PieceAlone,
    /// Moves in brackets, which could be a variation or could go on with the solution.
    Bracketed(Vec<WrittenMove<'t>>),
}

/// The error for a text with more moves than any solution may have.
pub(super) fn too_long() -> Error {
    Error::too_large(
        "the solution has more than 1,000,000 moves",
        "check that it is the right file",
    )
}
