//! Squares and the ways to write them.

use std::{fmt, str::FromStr};

use itertools::Itertools;

use crate::error::{Error, quoted};
use crate::number::fit;

/// A square, by file and rank counted from 1: `a1` is (1, 1).
///
/// It prints as its name, or as `file,rank` where an unbounded board has no name for it.
///
/// ```
/// let square: kgraph::Square = "D5".parse()?;
/// assert_eq!((square.file, square.rank), (4, 5));
/// assert_eq!(square.to_string(), "d5");
/// # Ok::<(), kgraph::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    /// The column, from the left.
    pub file: i64,
    /// The row, from the bottom.
    pub rank: i64,
}

/// A way to write a [`Square`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `d5`.
    Name,
    /// `4,5`.
    FromOne,
    /// `3,4`.
    FromZero,
}

/// How text, exports and pictures name the squares.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// `a1`, `b1` and so on.
    #[default]
    Names,
    /// Numbers from 0, in reading order: the top rank first, from left to right.
    Numbers,
}

impl Square {
    /// No coordinate is farther from zero than this, so the sum of two cannot overflow.
    pub(crate) const MAX_COORDINATE: i64 = 1_000_000_000_000_000_000;

    /// The square on `file` and `rank`.
    #[must_use]
    pub const fn new(file: i64, rank: i64) -> Self {
        Self { file, rank }
    }

    /// Reads a name such as `d5` or a pair such as `4,5`, and tells which it was. A pair counts
    /// from 0 if `zero_based`, and otherwise from 1.
    ///
    /// # Errors
    /// If `text` is neither, or a coordinate is beyond ±10^18.
    pub fn read(text: &str, zero_based: bool) -> Result<(Self, Notation), Error> {
        let text = text.trim();
        let inside = |(open, close): (char, char)| text.strip_prefix(open)?.strip_suffix(close);
        let bare =
            [('(', ')'), ('[', ']'), ('{', '}')].into_iter().find_map(inside).unwrap_or(text);
        if let Some((file, rank)) = bare.split_once(',') {
            let shift = i64::from(zero_based);
            let square =
                Self::new(coordinate(file, text)? + shift, coordinate(rank, text)? + shift);
            return Ok((square, if zero_based { Notation::FromZero } else { Notation::FromOne }));
        }
        let (letters, digits) =
            text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
        if letters.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(not_a_square(text));
        }
        let rank = coordinate(digits, text)?;
        // The letters are a number in bijective base 26: `a` is 1, `z` is 26 and `aa` is 27.
        let file = letters.bytes().try_fold(0_i64, |file, letter| {
            let next = file
                .checked_mul(26)?
                .checked_add(i64::from(letter.to_ascii_lowercase() - b'a') + 1);
            next.filter(|&file| file <= Self::MAX_COORDINATE)
        });
        Ok((Self::new(file.ok_or_else(|| too_far(text))?, rank), Notation::Name))
    }

    /// Reads squares separated by spaces, commas or semicolons, and tells how each was written.
    ///
    /// # Errors
    /// If a word is neither a name nor part of a pair.
    #[doc(hidden)]
    pub fn read_list(text: &str, zero_based: bool) -> Result<Vec<(Self, Notation)>, Error> {
        let is_gap = |letter: char| letter.is_whitespace() || ",;()[]{}\"'".contains(letter);
        let mut squares = Vec::new();
        let mut rest = text.trim_start_matches(is_gap);
        while !rest.is_empty() {
            let word_end =
                |from: usize| rest[from..].find(is_gap).map_or(rest.len(), |end| from + end);
            let mut end = word_end(0);
            // A comma after a number is inside a pair. After a name, it separates two squares.
            if let Some(second) = rest[end..].trim_start().strip_prefix(',')
                && !rest.starts_with(char::is_alphabetic)
            {
                end = word_end(rest.len() - second.trim_start().len());
            }
            squares.push(Self::read(&rest[..end], zero_based)?);
            rest = rest[end..].trim_start_matches(is_gap);
        }
        Ok(squares)
    }

    /// The square written in `notation`.
    #[must_use]
    pub fn written(self, notation: Notation) -> String {
        match notation {
            Notation::Name if self.file >= 1 && self.rank >= 1 => {
                format!("{}{}", file_name(self.file), self.rank)
            }
            Notation::Name | Notation::FromOne => format!("{},{}", self.file, self.rank),
            Notation::FromZero => {
                format!("{},{}", self.file.saturating_sub(1), self.rank.saturating_sub(1))
            }
        }
    }

    pub(crate) fn offset(self, (files, ranks): (i64, i64)) -> Self {
        Self::new(self.file + files, self.rank + ranks)
    }

    /// Whether a chessboard would paint it dark, as it does `a1`.
    pub(crate) fn is_dark(self) -> bool {
        (self.file ^ self.rank) & 1 == 0
    }
}

/// Reads one coordinate. An error quotes the `whole` text of the square.
fn coordinate(number: &str, whole: &str) -> Result<i64, Error> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    let number = number.trim();
    // Text copied from a typeset page has a true minus sign.
    let parsed = number
        .strip_prefix('−')
        .map_or_else(|| number.parse::<i64>(), |rest| format!("-{rest}").parse());
    match parsed {
        Ok(value) if value.unsigned_abs() <= Square::MAX_COORDINATE.unsigned_abs() => Ok(value),
        Err(error) if !matches!(error.kind(), PosOverflow | NegOverflow) => {
            Err(not_a_square(whole))
        }
        _ => Err(too_far(whole)),
    }
}

fn not_a_square(text: &str) -> Error {
    Error::invalid(
        format!("{} is not a square", quoted(text)),
        "write a name such as `d5`, or file and rank such as `4,5`",
    )
}

fn too_far(text: &str) -> Error {
    Error::too_large(
        format!("{} is too far out", quoted(text)),
        "keep each coordinate between -10^18 and 10^18",
    )
}

/// The letters of a file, which is counted from 1: `a` to `z`, then `aa`, `ab` and so on.
pub(crate) fn file_name(mut file: i64) -> String {
    let mut letters = Vec::new();
    while file > 0 {
        letters.push(char::from(b'a' + fit::<u8, _>((file - 1) % 26)));
        file = (file - 1) / 26;
    }
    letters.into_iter().rev().collect()
}

/// Names squares in a sentence, cutting a long list short.
pub(crate) fn square_list(squares: impl IntoIterator<Item: fmt::Display>) -> String {
    const SHOWN: usize = 24;
    let mut squares = squares.into_iter();
    let shown = squares.by_ref().take(SHOWN).join(", ");
    match squares.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.written(Notation::Name))
    }
}

impl From<Square> for (i64, i64) {
    fn from(square: Square) -> Self {
        (square.file, square.rank)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::read(text, false)?.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_go_on_after_z() {
        for (file, name) in
            [(1, "a7"), (26, "z7"), (27, "aa7"), (28, "ab7"), (702, "zz7"), (703, "aaa7")]
        {
            assert_eq!(Square::new(file, 7).to_string(), name);
            assert_eq!(name.to_uppercase().parse(), Ok(Square::new(file, 7)));
        }
    }

    #[test]
    fn malformed_and_huge_squares_are_errors() {
        for text in [
            "",
            "a",
            "7",
            "a-1",
            "1,",
            "1,2,3",
            "é1",
            "zzzzzzzzzzzzzzzz1",
            "1,-9223372036854775808",
        ] {
            assert!(text.parse::<Square>().is_err(), "{text}");
        }
    }
}
