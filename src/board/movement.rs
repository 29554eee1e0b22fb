//! How a piece moves. [`Movement::ray_among`] is the one definition of where a piece can go on a
//! grid.
//!
//! A *leap* has two *legs*. With the legs (1, 2), a piece goes one square along a file or rank and
//! two at right angles to that, in any direction, and jumps over whatever is between. A *sliding*
//! piece repeats one step in a straight line until something stops it. The squares that a piece can
//! go to in one direction are a *ray*. A leaper's ray has one square at most.

use std::{collections::BTreeSet, fmt, str::FromStr};

use itertools::Itertools;

use super::{Board, Square};
use crate::error::{Error, quoted, suggestion};

/// How a piece moves: by one leap or several, as a sliding piece, along the edges of a graph, or
/// not at all.
///
/// It parses from a name (`knight`, `king`, `rook`, `bishop`, `queen`, `wazir`, `ferz`,
/// `camel`, `zebra`, `none`) or from the two legs of a leap (`1,3`). A `+` joins leaps
/// (`1,2+0,3`, `knight+king`).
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
    /// Two or more leaps in ascending order, padded with `NO_LEAP`. An array keeps the type `Copy`.
    Leaps([LeapLegs; MAX_LEAPS]),
    King,
    Rook,
    Bishop,
    Queen,
    Fixed,
    Edge,
}

type LeapLegs = (u32, u32);

const MAX_LEAPS: usize = 8;
const NO_LEAP: LeapLegs = (0, 0);
const KING_LEAPS: [LeapLegs; 2] = [(0, 1), (1, 1)];

/// This is not among the pieces that a user can name, because a graph offers no other choice.
const EDGE_NAME: &str = "edge";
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
    /// Along one edge of a board that is a graph.
    pub const EDGE: Self = Self(Gait::Edge);
    pub(crate) const KING: Self = Self(Gait::King);
    pub(crate) const ROOK: Self = Self(Gait::Rook);
    pub(crate) const BISHOP: Self = Self(Gait::Bishop);
    pub(crate) const QUEEN: Self = Self(Gait::Queen);
    pub(crate) const FIXED: Self = Self(Gait::Fixed);

    /// The pieces of chess, without the pawn, in the order of their glyphs in Unicode.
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

    /// The piece that has the leaps of all `parts`.
    ///
    /// # Errors
    /// If a part slides or never moves, or there are no leaps or more than eight.
    pub(crate) fn compound(parts: impl IntoIterator<Item = Self>) -> Result<Self, Error> {
        let mut leaps = BTreeSet::new();
        for part in parts {
            if part.slides() || part.leaps().is_empty() {
                return Err(Error::invalid(
                    format!("a {part} cannot be part of a piece with several leaps"),
                    "join leapers and kings only, as in 1,2+0,3",
                ));
            }
            leaps.extend(part.leaps());
        }
        match leaps.into_iter().collect_vec()[..] {
            [(short, long)] => Ok(Self(Gait::Leap(short, long))),
            ref leaps if leaps == KING_LEAPS => Ok(Self::KING),
            ref leaps if (2..=MAX_LEAPS).contains(&leaps.len()) => {
                let leap = |index: usize| leaps.get(index).copied().unwrap_or(NO_LEAP);
                Ok(Self(Gait::Leaps(std::array::from_fn(leap))))
            }
            ref leaps => Err(Error::invalid(
                format!("a piece cannot have {} leaps", leaps.len()),
                "give it from one to eight",
            )),
        }
    }

    pub(crate) fn names() -> [&'static str; 10] {
        NAMED.map(|(name, _)| name)
    }

    /// The text that parses as this movement, such as `knight` or `1,4`. For a sentence, use
    /// [`Display`](fmt::Display), which gives `(1, 4) leaper`.
    #[must_use]
    pub fn written(self) -> String {
        match NAMED.iter().find(|(_, movement)| *movement == self) {
            Some((name, _)) => (*name).into(),
            None if self == Self::EDGE => EDGE_NAME.into(),
            None => self.leaps().iter().map(|(a, b)| format!("{a},{b}")).join("+"),
        }
    }

    pub(crate) fn slides(self) -> bool {
        matches!(self.0, Gait::Rook | Gait::Bishop | Gait::Queen)
    }

    /// The legs of its leaps, or of a sliding piece's steps.
    pub(crate) fn leaps(self) -> Vec<LeapLegs> {
        match self.0 {
            Gait::Leap(short, long) => vec![(short, long)],
            Gait::Leaps(leaps) => leaps.into_iter().filter(|&leap| leap != NO_LEAP).collect(),
            Gait::Rook => vec![(0, 1)],
            Gait::Bishop => vec![(1, 1)],
            Gait::King | Gait::Queen => KING_LEAPS.into(),
            Gait::Fixed | Gait::Edge => Vec::new(),
        }
    }

    /// The steps that it can take, as files and ranks, in reading order. A sliding piece repeats
    /// one of them.
    pub(crate) fn directions(self) -> Vec<(i64, i64)> {
        self.leaps()
            .iter()
            .map(|&(a, b)| (i64::from(a), i64::from(b)))
            .flat_map(|(a, b)| {
                [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)]
            })
            .sorted_by_key(|&(files, ranks)| (-ranks, files))
            .dedup()
            .collect()
    }

    /// The squares that the piece can go to in one `direction` on an empty board, nearest first.
    pub(crate) fn ray(
        self,
        ground: &impl Ground,
        from: Square,
        direction: (i64, i64),
    ) -> impl Iterator<Item = Square> {
        self.ray_among(ground, from, direction, |_| false)
    }

    /// Like [`Self::ray`], but among other pieces: the first occupied square is the ray's last. On
    /// a wrapped board a ray also ends before it is back at `from`, and two rays can share squares.
    #[inline]
    pub(crate) fn ray_among(
        self,
        ground: &impl Ground,
        from: Square,
        direction: (i64, i64),
        is_occupied: impl Fn(Square) -> bool,
    ) -> impl Iterator<Item = Square> {
        let slides = self.slides();
        let onward = move |&square: &Square| {
            (slides && !is_occupied(square)).then(|| ground.step(square, direction))
        };
        std::iter::successors(Some(ground.step(from, direction)), onward)
            .take_while(move |&square| square != from && ground.contains(square))
    }

    /// Whether every move changes the colour of the square on a board that is not wrapped. That is
    /// so if the legs of each leap add up to an odd number.
    pub(crate) fn has_odd_leaps(self) -> bool {
        !self.slides() && self.leaps().iter().all(|(short, long)| (short ^ long) & 1 == 1)
    }
}

/// What pieces move on: a [`Board`], or a board that is too large to be stored.
pub(crate) trait Ground {
    /// Where one step from `from` lands, which may be a hole or off the board.
    fn step(&self, from: Square, direction: (i64, i64)) -> Square;
    fn contains(&self, square: Square) -> bool;
}

impl Ground for Board {
    #[inline]
    fn step(&self, from: Square, direction: (i64, i64)) -> Square {
        self.step(from, direction)
    }

    #[inline]
    fn contains(&self, square: Square) -> bool {
        self.contains(square)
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
            (Gait::Edge, _) => formatter.write_str("piece"),
            (_, None) => {
                let mut leaps = self.leaps().into_iter().map(|(a, b)| format!("({a}, {b})"));
                write!(formatter, "{} leaper", leaps.join("+"))
            }
            (Gait::Fixed, _) => formatter.write_str("fixed piece"),
            (_, Some((name, _))) => formatter.write_str(name),
        }
    }
}

impl FromStr for Movement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // The text is first read as one leap, because a leg may have a plus sign, as in `+1,+2`.
        match Self::single(text) {
            Err(_) if text.contains('+') => {
                Self::compound(text.split('+').map(Self::single).collect::<Result<Vec<_>, _>>()?)
            }
            single => single,
        }
    }
}

impl Movement {
    /// Reads a name, or the legs of one leap.
    fn single(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        if text == EDGE_NAME {
            return Ok(Self::EDGE);
        }
        if let Some((_, movement)) = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text))
        {
            return Ok(*movement);
        }
        let Some((a, b)) = text.trim_matches(['(', ')', '[', ']']).split_once(',') else {
            let help =
                format!("{} (or give a leap, such as 1,3)", suggestion(text, &Self::names()));
            return Err(Error::invalid(format!("{} is not a known piece", quoted(text)), help));
        };
        match (a.trim().parse(), b.trim().parse()) {
            (Ok(a), Ok(b)) => Self::leaper(a, b),
            _ => Err(Error::invalid(
                format!("{} is not a leap", quoted(text)),
                "give two whole numbers from 0 up, such as 1,3; join several leaps as 1,2+0,3",
            )),
        }
    }
}
