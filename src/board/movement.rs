//! How a piece moves.

use std::{fmt, str::FromStr};

use itertools::Itertools;

use super::{Board, Square};
use crate::error::{Error, quoted, suggestion};

/// How a piece moves: as a leaper, a king, a sliding piece, or not at all.
///
/// It parses from a name (`knight`, `king`, `rook`, `bishop`, `queen`, `wazir`, `ferz`,
/// `camel`, `zebra`, `none`) or from the two legs of a leap (`1,3`).
///
/// ```
/// use kgraph::Movement;
/// assert_eq!("2,1".parse::<Movement>()?, Movement::KNIGHT);
/// assert_eq!(Movement::leaper(3, 1)?.to_string(), "camel");
/// # Ok::<(), kgraph::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Movement(Gait);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Gait {
    /// The shorter leg comes first.
    Leap(u32, u32),
    King,
    Rook,
    Bishop,
    Queen,
    Fixed,
}

const NAMED: [(&str, Movement); 10] = [
    ("knight", Movement::KNIGHT),
    ("king", Movement::KING),
    ("rook", Movement::ROOK),
    ("bishop", Movement::BISHOP),
    ("queen", Movement::QUEEN),
    ("wazir", Movement(Gait::Leap(0, 1))),
    ("ferz", Movement(Gait::Leap(1, 1))),
    ("camel", Movement(Gait::Leap(1, 3))),
    ("zebra", Movement(Gait::Leap(2, 3))),
    ("none", Movement::FIXED),
];

impl Movement {
    /// The (1, 2) leaper.
    pub const KNIGHT: Self = Self(Gait::Leap(1, 2));
    pub(crate) const KING: Self = Self(Gait::King);
    pub(crate) const ROOK: Self = Self(Gait::Rook);
    pub(crate) const BISHOP: Self = Self(Gait::Bishop);
    pub(crate) const QUEEN: Self = Self(Gait::Queen);
    pub(crate) const FIXED: Self = Self(Gait::Fixed);

    /// In the order of their glyphs.
    pub(crate) const CHESSMEN: [Self; 5] =
        [Self::KING, Self::QUEEN, Self::ROOK, Self::BISHOP, Self::KNIGHT];

    /// The piece that leaps `a` squares one way and `b` squares at right angles to it.
    ///
    /// # Errors
    /// If both legs are 0.
    pub fn leaper(a: u32, b: u32) -> Result<Self, Error> {
        if (a, b) == (0, 0) {
            return Err(Error::invalid(
                "a leaper of (0, 0) goes nowhere",
                "make a leg longer, or use `none` for a piece that never moves",
            ));
        }
        Ok(Self(Gait::Leap(a.min(b), a.max(b))))
    }

    pub(crate) fn names() -> [&'static str; 10] {
        NAMED.map(|(name, _)| name)
    }

    /// The text that it parses from.
    pub(crate) fn written(self) -> String {
        match (NAMED.iter().find(|(_, movement)| *movement == self), self.0) {
            (None, Gait::Leap(a, b)) => format!("{a},{b}"),
            (named, _) => named.map_or("none", |(name, _)| name).into(),
        }
    }

    pub(crate) fn slides(self) -> bool {
        matches!(self.0, Gait::Rook | Gait::Bishop | Gait::Queen)
    }

    /// The steps it can take; a sliding piece repeats one of them.
    pub(crate) fn directions(self) -> Vec<(i64, i64)> {
        let legs: &[(u32, u32)] = match self.0 {
            Gait::Leap(short, long) => &[(short, long)],
            Gait::Rook => &[(0, 1)],
            Gait::Bishop => &[(1, 1)],
            Gait::King | Gait::Queen => &[(0, 1), (1, 1)],
            Gait::Fixed => &[],
        };
        legs.iter()
            .map(|&(a, b)| (i64::from(a), i64::from(b)))
            .flat_map(|(a, b)| {
                [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)]
            })
            .sorted_by_key(|&(files, ranks)| (-ranks, files))
            .dedup()
            .collect()
    }

    /// The squares that it passes or lands on in one `direction` of an empty board, nearest first.
    pub(crate) fn ray(
        self,
        board: &Board,
        from: Square,
        direction: (i64, i64),
    ) -> impl Iterator<Item = Square> {
        self.line(from, direction).take_while(|&square| board.contains(square))
    }

    /// The same on a board with no edges.
    pub(crate) fn line(self, from: Square, direction: (i64, i64)) -> impl Iterator<Item = Square> {
        std::iter::successors(Some(from.offset(direction)), move |square| {
            self.slides().then(|| square.offset(direction))
        })
    }
}

impl Default for Movement {
    fn default() -> Self {
        Self::KNIGHT
    }
}

impl fmt::Display for Movement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0, NAMED.iter().find(|(_, movement)| movement == self)) {
            (Gait::Leap(a, b), None) => write!(formatter, "({a}, {b}) leaper"),
            (Gait::Fixed, _) | (_, None) => formatter.write_str("fixed piece"),
            (_, Some((name, _))) => formatter.write_str(name),
        }
    }
}

impl FromStr for Movement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        if let Some((_, movement)) = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text))
        {
            return Ok(*movement);
        }
        let Some((a, b)) = text.trim_matches(['(', ')', '[', ']']).split_once(',') else {
            let help =
                format!("{} (or give the two legs of a leap)", suggestion(text, &Self::names()));
            return Err(Error::invalid(format!("{} is not a known piece", quoted(text)), help));
        };
        match (a.trim().parse(), b.trim().parse()) {
            (Ok(a), Ok(b)) => Self::leaper(a, b),
            _ => Err(Error::invalid(
                format!("{} is not a leap", quoted(text)),
                "give two whole numbers from 0 up, such as 1,3",
            )),
        }
    }
}
