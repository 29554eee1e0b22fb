//! The colours that pictures and exported graphs share.

use std::fmt;

use crate::board::{Board, Square};
use crate::puzzle::Color;

/// A colour, as red, green and blue. It prints as `#rrggbb`.
///
/// This is a colour to paint with. The side that a piece belongs to is a [`Color`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Rgb(pub [u8; 3]);

impl Rgb {
    /// White, for the background and for white pieces.
    pub const PAPER: Self = Self([0xff, 0xff, 0xff]);
    /// Almost black, for text, outlines and black pieces.
    pub const INK: Self = Self([0x1c, 0x22, 0x2b]);
    /// Dark grey, for text and lines that matter less.
    pub const MUTED: Self = Self([0x4a, 0x55, 0x63]);
    /// Grey, for the edges of a graph.
    pub const EDGE: Self = Self([0x7b, 0x88, 0x99]);
    pub const LIGHT_SQUARE: Self = Self([0xe3, 0xe9, 0xf0]);
    pub const DARK_SQUARE: Self = Self([0xae, 0xc0, 0xd4]);
    /// Orange, for what the reader should look at first, such as a solution.
    pub const ACCENT: Self = Self([0xd9, 0x48, 0x0f]);
    /// For pieces that are neither white nor black, and for squares that stand out.
    pub const YELLOW: Self = Self([0xf5, 0xc5, 0x5a]);
    pub const BLUE: Self = Self([0x18, 0x64, 0xab]);
    pub const GREEN: Self = Self([0x2b, 0x7a, 0x3e]);
    pub const PURPLE: Self = Self([0x86, 0x2e, 0x9c]);
    const TEAL: Self = Self([0x0b, 0x72, 0x85]);
    const BROWN: Self = Self([0x7a, 0x5c, 0x00]);
    const CRIMSON: Self = Self([0xa6, 0x1e, 0x4d]);

    /// Colours that tell groups apart from one another and from [`Self::ACCENT`]. White text is
    /// legible on each of them, and on the accent.
    pub const SERIES: [Self; 6] =
        [Self::BLUE, Self::GREEN, Self::PURPLE, Self::TEAL, Self::BROWN, Self::CRIMSON];

    /// The colour that a chessboard gives to `square`.
    pub fn of_square(board: &Board, square: Square) -> Self {
        if board.is_dark(square) { Self::DARK_SQUARE } else { Self::LIGHT_SQUARE }
    }

    /// The colour that fills a piece of this side, or of neither side.
    pub fn of_piece(color: Option<Color>) -> Self {
        match color {
            Some(Color::White) => Self::PAPER,
            Some(Color::Black) => Self::INK,
            None => Self::YELLOW,
        }
    }

    /// The colour of lines and text that lie on top of [`Self::of_piece`].
    pub fn on_piece(color: Option<Color>) -> Self {
        if color == Some(Color::Black) { Self::PAPER } else { Self::INK }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}
