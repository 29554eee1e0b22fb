//! Boards whose opposite sides are joined: cylinders and tori.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Board, Movement, Square};
use crate::error::{Error, quoted, suggestion};
use crate::number::fit;

/// A diagonal of a torus can pass every square, so that rays cost the square of the board.
const MOST_SLIDING_SQUARES: usize = 2_500;

/// Which sides of a board's frame are joined, so that a move off one comes in at the other.
///
/// ```
/// use kgraph::{Board, Movement, Wrap};
/// let cylinder = Board::rectangle(5, 5)?.wrapped(Wrap::Files);
/// assert_eq!(cylinder.move_graph(Movement::KNIGHT)?.edge_count(), 70);
/// # Ok::<(), kgraph::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Wrap {
    /// None: an ordinary board.
    #[default]
    None,
    /// The first file to the last.
    Files,
    /// The first rank to the last.
    Ranks,
    /// Both: a torus.
    Both,
}

impl Wrap {
    const NAMED: [(&str, Self); 4] = [
        ("none", Self::None),
        ("files", Self::Files),
        ("ranks", Self::Ranks),
        ("both", Self::Both),
    ];

    pub(crate) fn in_words(self) -> Option<&'static str> {
        match self {
            Self::None => None,
            Self::Files => Some("the first file is joined to the last"),
            Self::Ranks => Some("the first rank is joined to the last"),
            Self::Both => Some("both pairs of opposite sides are joined"),
        }
    }
}

impl fmt::Display for Wrap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(Self::NAMED[*self as usize].0)
    }
}

impl FromStr for Wrap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let named = Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map(|&(_, wrap)| wrap).ok_or_else(|| {
            let help = suggestion(text, &Self::NAMED.map(|(name, _)| name));
            Error::invalid(format!("{} is not a way to wrap a board", quoted(text)), help)
        })
    }
}

impl Board {
    pub(crate) fn is_wrapped(&self) -> bool {
        self.wrap() != Wrap::None
    }

    /// How many files and how many ranks it is round the board, where it is joined.
    pub(crate) fn circumferences(&self) -> [Option<i64>; 2] {
        [(Wrap::Files, self.files()), (Wrap::Ranks, self.ranks())]
            .map(|(side, length)| [side, Wrap::Both].contains(&self.wrap()).then(|| fit(length)))
    }

    /// Where one step from `from` lands, which may be a hole or off the board.
    #[inline]
    pub(crate) fn step(&self, from: Square, direction: (i64, i64)) -> Square {
        let to = from.offset(direction);
        if !self.is_wrapped() {
            return to;
        }
        let round = |coordinate: i64, circumference: Option<i64>| match circumference {
            Some(length) if !(1..=length).contains(&coordinate) => {
                (coordinate - 1).rem_euclid(length) + 1
            }
            _ => coordinate,
        };
        let [files, ranks] = self.circumferences();
        Square::new(round(to.file, files), round(to.rank, ranks))
    }

    /// Refuses a wrapped board that is too large for `movement`.
    pub(crate) fn check_movement(&self, movement: Movement) -> Result<(), Error> {
        if self.is_wrapped() && movement.slides() {
            self.check_size(MOST_SLIDING_SQUARES, "a sliding piece on a wrapped board")?;
        }
        Ok(())
    }
}
