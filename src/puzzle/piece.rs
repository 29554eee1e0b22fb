//! Pieces, and where they stand.

use std::{collections::BTreeMap, fmt};

use crate::board::{Movement, Square};

/// The colour of an army.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    /// White.
    White,
    /// Black.
    Black,
}

impl Color {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::White => "white",
            Self::Black => "black",
        })
    }
}

/// A kind of piece. Pieces with the same symbol are interchangeable.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// What stands for it in the file. It holds no spaces or control characters.
    pub symbol: String,
    /// How it moves.
    pub movement: Movement,
    /// Its colour, if it has one.
    pub color: Option<Color>,
}

impl Piece {
    /// What is left of a piece when its symbol is ignored.
    pub(crate) fn nature(&self) -> (Movement, Option<Color>) {
        (self.movement, self.color)
    }

    /// Its chess glyph, if it is a chess piece.
    pub(crate) fn glyph(&self) -> Option<char> {
        let chessmen = Movement::CHESSMEN.iter().zip(
            if self.color == Some(Color::Black) { "♚♛♜♝♞" } else { "♔♕♖♗♘" }.chars(),
        );
        chessmen
            .into_iter()
            .find(|(movement, _)| **movement == self.movement)
            .map(|(_, glyph)| glyph)
    }

    pub(crate) fn opposes(&self, other: &Self) -> bool {
        self.color.is_some_and(|color| other.color == Some(color.other()))
    }
}

/// Prints as `white knight W`.
impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(color) = self.color {
            write!(formatter, "{color} ")?;
        }
        write!(formatter, "{} {}", self.movement, self.symbol)
    }
}

/// The index of a [`Piece`] in its setup's list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Kind(pub usize);

/// The piece on each occupied square.
pub(crate) type Position = BTreeMap<Square, Kind>;
