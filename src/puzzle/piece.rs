//! Pieces, and where they stand.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::board::{Movement, Square};
use crate::error::{Error, quoted};

/// Keys of the file format that cannot be symbols. A line such as `goal = "swap"` under `[pieces]`
/// is then reported as being in the wrong table, and not read as a piece called `goal`. Newer keys
/// are not added here, because saved files may use them as symbols.
const RESERVED_WORDS: &str = "title description source start goal board pieces rules expect size \
                              holes squares diagram metric turns first no_attack length impossible";

/// The colour of an army.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Piece {
    /// What stands for it in the file. It holds no spaces or control characters.
    pub symbol: String,
    /// How it moves.
    #[serde(default)]
    pub movement: Movement,
    /// Its colour, if it has one.
    pub color: Option<Color>,
}

impl Piece {
    pub(crate) const LONGEST_SYMBOL: usize = 16;

    /// A kind of piece. Its symbol is checked when it is put in a puzzle.
    pub fn new(symbol: impl Into<String>, movement: Movement, color: Option<Color>) -> Self {
        Self { symbol: symbol.into(), movement, color }
    }

    pub(crate) fn is_reserved(word: &str) -> bool {
        RESERVED_WORDS.split(' ').any(|reserved| reserved == word)
    }

    pub(crate) fn check_symbol(symbol: &str) -> Result<(), Error> {
        let ends_cell =
            |letter: char| letter.is_whitespace() || letter.is_control() || letter == '/';
        if matches!(symbol, "" | "." | "#" | "?")
            || symbol.contains(ends_cell)
            || symbol.chars().count() > Self::LONGEST_SYMBOL
            || Self::is_reserved(symbol)
        {
            return Err(Error::invalid(
                format!("{} cannot be a piece's symbol", quoted(symbol)),
                "use up to 16 characters without spaces or `/`; `.`, `#`, `?` and the keys of a \
                 file are taken",
            ));
        }
        Ok(())
    }

    /// What separates the cells in a one-line diagram of these pieces: a space if any symbol has
    /// several characters, and otherwise nothing.
    pub(crate) fn cell_gap(pieces: &[Self]) -> &'static str {
        if pieces.iter().all(|piece| piece.symbol.chars().count() == 1) { "" } else { " " }
    }

    /// The piece's movement and colour, which are all that the rules look at.
    pub(crate) fn nature(&self) -> (Movement, Option<Color>) {
        (self.movement, self.color)
    }

    /// The piece's colour and movement in words, such as `white knight`.
    pub(crate) fn name(&self) -> String {
        self.named(self.movement)
    }

    /// Like [`Self::name`], but with another word for the `sort` of piece, as in `white pawn`.
    pub(crate) fn named(&self, sort: impl fmt::Display) -> String {
        self.color.map_or_else(|| sort.to_string(), |color| format!("{color} {sort}"))
    }

    /// Its chess glyph, if it is a chess piece.
    pub(crate) fn glyph(&self) -> Option<char> {
        let glyphs =
            if self.color == Some(Color::Black) { "♚♛♜♝♞" } else { "♔♕♖♗♘" };
        glyphs.chars().nth(Movement::CHESSMEN.iter().position(|&known| known == self.movement)?)
    }

    /// Whether one of the two pieces is white, and the other is black.
    pub(crate) fn opposes(&self, other: &Self) -> bool {
        self.color.is_some_and(|color| other.color == Some(color.other()))
    }
}

/// Prints as `white knight W`.
impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.name(), self.symbol)
    }
}

/// Which kind of piece it is: the index of a [`Piece`] in its setup's list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Kind(pub usize);

/// The piece on each occupied square.
pub(crate) type Occupancy = BTreeMap<Square, Kind>;
