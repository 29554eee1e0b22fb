//! Sets aside the lines of a solution that hold no move, such as a student's name or `total = 40`.
//!
//! A line is set aside only if the reader has refused it, and nothing in it could be a move. A
//! mistyped move is therefore never skipped.

use itertools::Itertools;

use super::context::Context;
use super::{json, lexer, on_graph};
use crate::board::Board;
use crate::error::shortened;
use crate::puzzle::{Puzzle, Setup, Verdict};
use crate::read::{ReadError, decode, is_number, plain_lines};

/// A reading reports only twenty problems, so it is repeated, up to this many times.
const MOST_READINGS: usize = 25;
/// A square of a chessboard may be a mistyped move, even if the puzzle's board is smaller.
const CHESSBOARD_SIDE: usize = 8;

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
    for _ in 0..MOST_READINGS {
        let Some(error) = result.as_ref().err().filter(|_| !json::is_json(&text)) else { break };
        let refused = error.problems().iter().filter_map(|problem| Some(problem.place?.0));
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
        lexer::holds_move(line) || has_square_name(line, &setup.board) || has_pair(line, setup)
    };
    // A PGN tag may give the start, and a brace may hide the moves of later lines.
    names_square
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
