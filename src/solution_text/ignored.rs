//! Sets aside the lines of a solution that hold no move, such as a student's name or `total = 40`.
//!
//! A line is set aside only if it cannot be read or played, and nothing in it looks like a move.
//! That includes a mistyped move such as `cl-bl`, which has the letter `l` for the digit `1`.

use itertools::Itertools;

use super::context::Context;
use super::{json, on_graph};
use crate::board::Board;
use crate::error::shortened;
use crate::puzzle::{Puzzle, Setup, Verdict};
use crate::read::{ReadError, decode, is_number, plain_lines};

/// A reading reports only twenty problems, so it is repeated, up to this many times.
const MOST_READINGS: usize = 25;
/// A square of a chessboard may be a mistyped move, even if the puzzle's board is smaller.
const CHESSBOARD_SIDE: usize = 8;

/// A word that has a digit and up to this many characters may be a mistyped square, such as `Nz10`.
const SHORT_WORD: usize = 4;

/// A line that was left out of a solution.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct IgnoredLine {
    /// Counted from 1.
    pub number: usize,
    /// The beginning of the line.
    pub text: String,
}

/// Like [`Puzzle::verify_text`], but passes over lines that hold no move, and returns those too.
///
/// # Errors
/// If the other lines cannot be read.
pub fn verify_ignoring_remarks(
    puzzle: &Puzzle,
    bytes: &[u8],
    zero_based: bool,
) -> Result<(Verdict, Vec<IgnoredLine>), ReadError> {
    let mut text = plain_lines(&decode(bytes)?);
    let mut ignored = Vec::new();
    let mut result = puzzle.verify_lines(&text, zero_based);
    let readings = if json::is_json(&text) { 0 } else { MOST_READINGS };
    for _ in 0..readings {
        let refused = match &result {
            Err(error) => error.problems().iter().filter_map(|it| Some(it.place?.0)).collect(),
            // A heading such as `CS101 - HW3` reads as a move between two far squares.
            Ok(Verdict::Illegal { line: Some(line), .. }) => vec![*line],
            Ok(_) => break,
        };
        let mut lines = text.split('\n').collect_vec();
        let ignored_before = ignored.len();
        for number in refused {
            let line = lines[number - 1].trim();
            if !line.is_empty() && !could_hold_move(line, &puzzle.setup) {
                ignored.push(IgnoredLine { number, text: shortened(line) });
                // The line stays, empty, so that the later ones keep their numbers.
                lines[number - 1] = "";
            }
        }
        if ignored.len() == ignored_before {
            break;
        }
        text = lines.join("\n");
        result = puzzle.verify_lines(&text, zero_based);
    }
    ignored.sort_by_key(|line| line.number);
    Ok((result?, ignored))
}

fn could_hold_move(line: &str, setup: &Setup) -> bool {
    let context = Context { setup: Some(setup), zero_based: false };
    let words =
        line.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let names_square = if setup.board.is_graph() {
        on_graph::mentions_vertex(line, &setup.board)
    } else {
        has_square_name(line, &setup.board) || has_pair(line, setup)
    };
    // A PGN tag may give the start, and a brace may hide the moves of later lines.
    names_square
        || joins_short_words(line)
        || is_numbered_short_word(line)
        || line.contains(['{', '}'])
        || line.starts_with('[')
        || names_piece(line, setup)
        || words.into_iter().any(|word| matches!(context.numbered_square(word), Some(Ok(_))))
}

/// Whether `line` has a letter and a number, such as `d4`, that name a square on or near the board.
fn has_square_name(line: &str, board: &Board) -> bool {
    let reach = |side: usize| (side + 2).max(CHESSBOARD_SIDE);
    line.match_indices(|letter: char| letter.is_ascii_alphabetic()).any(|(offset, letter)| {
        let file = usize::from(letter.as_bytes()[0].to_ascii_lowercase() - b'a') + 1;
        let digits = line[offset + 1..].split(|letter: char| !letter.is_ascii_digit()).next();
        let rank = digits.and_then(|digits| digits.parse::<usize>().ok());
        file <= reach(board.files()) && rank.is_some_and(|rank| rank <= reach(board.ranks()))
    })
}

/// Whether `line` has two words that could be mistyped squares, joined by a dash, an arrow or `to`.
fn joins_short_words(line: &str) -> bool {
    let is_short = |word: &str| {
        let has_digit = word.chars().any(char::is_numeric);
        word.chars().count() <= if has_digit { SHORT_WORD } else { 2 }
    };
    let is_gap = |letter: char| !letter.is_alphanumeric();
    let line = line.replace(" to ", "-");
    let sides = line.split(['-', '–', '—', '−', '－', '>', '→']).filter(|it| !it.trim().is_empty());
    sides.tuple_windows().any(|(before, after)| {
        let from = before.rsplit(is_gap).find(|word| !word.is_empty());
        let to = after.split(is_gap).find(|word| !word.is_empty());
        // Two numbers may be part of a date, so `has_pair` judges those.
        from.zip(to).is_some_and(|(from, to)| {
            is_short(from) && is_short(to) && !(is_number(from) && is_number(to))
        })
    })
}

/// Whether `line` is a number and one short word, as `17. Nbl` is.
fn is_numbered_short_word(line: &str) -> bool {
    line.split_whitespace().collect_tuple().is_some_and(|(number, word)| {
        number.strip_suffix(['.', ')']).is_some_and(is_number) && word.chars().count() <= SHORT_WORD
    })
}

/// Whether `line` has two small numbers that could be a square, as `3,4`, or a move, as `3-8`.
fn has_pair(line: &str, setup: &Setup) -> bool {
    let is_small =
        |part: &str| part.parse().is_ok_and(|it: usize| it <= setup.board.square_count());
    let is_in_pair = |letter: char| letter.is_ascii_digit() || ",->()[] ".contains(letter);
    line.split(|letter| !is_in_pair(letter)).any(|run| {
        let parts = run.split(|letter: char| !letter.is_ascii_digit());
        let numbers = parts.filter(|part| !part.is_empty()).collect_vec();
        numbers.len() > 1 && numbers.into_iter().all(is_small)
    })
}

/// Whether `line` could give a move by its piece alone. That is so if it has the symbol of a piece
/// that is the only one of its kind, or has nothing but symbols and numbers.
fn names_piece(line: &str, setup: &Setup) -> bool {
    let words = line.split(|letter: char| letter.is_whitespace() || ",;.:=()".contains(letter));
    let words = words.filter(|word| !word.is_empty()).collect_vec();
    let piece_counts = setup.start.values().counts_by(|&kind| setup.piece(kind).symbol.as_str());
    let count = |word: &&str| piece_counts.get(word).copied().unwrap_or(0);
    words.iter().any(|word| count(word) == 1)
        || words.iter().any(|word| count(word) > 0)
            && words.iter().all(|word| count(word) > 0 || is_number(word))
}
