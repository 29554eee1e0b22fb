//! Boards whose opposite sides are joined: cylinders and tori.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::error::{Error, quoted, suggestion};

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
    /// In the order of the variants, because `Display` indexes this list by variant.
    const NAMED: [(&str, Self); 4] = [
        ("none", Self::None),
        ("files", Self::Files),
        ("ranks", Self::Ranks),
        ("both", Self::Both),
    ];

    /// A clause that describes the joined sides, if there are any.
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
