//! The numbers of a grid that are steps of a tour.

use std::collections::HashMap;

use super::built_in::is_number;
use super::marking::Marking;
use super::options::Content;
use super::problem::Problems;
use super::symbol_help::name_empty;
use super::symbols::Symbols;
use crate::board::{Board, Square};
use crate::remedy::Help;

/// Takes the numbers out of `start`, so that they are not read as pieces, and returns each with its
/// square. Clues for a tour that is to be found are checked here. A tour that the user wants
/// checked is not, because its faults are the answer to that question, and not errors in the file.
pub(super) fn take(
    problems: &mut Problems<'_>,
    start: &mut Marking<'_>,
    symbols: &Symbols<'_>,
    board: &Board,
    content: Content,
) -> Vec<(Square, usize)> {
    let squares = board.square_count();
    let mut numbers = Vec::new();
    let mut places: HashMap<usize, Square> = HashMap::new();
    let marks =
        start.marks.extract_if(.., |mark| is_number(mark.symbol) && !symbols.declares(mark.symbol));
    for mark in marks {
        let number = mark.symbol.parse().unwrap_or(usize::MAX);
        numbers.push((mark.square, number));
        problems.take(&mark.span, board.require(mark.square));
        if content != Content::Clues {
            continue;
        }
        let earlier_square = places.insert(number, mark.square);
        let (message, help) = match earlier_square {
            // Only the first 0 is reported.
            Some(_) if number == 0 => continue,
            None if number == 0 => (
                "clues count from 1, so there is no step 0".into(),
                Help::from("if it marks a square with no clue, ").then(name_empty(mark.symbol)),
            ),
            Some(other) => (
                format!(
                    "step {number} is given twice, on {} and on {}",
                    board.written(other),
                    board.written(mark.square)
                ),
                "a tour is in one place at each step: change or remove one of the two".into(),
            ),
            None if number > squares => (
                format!("a tour of this {} has only {squares} steps", board.terms().board),
                format!("number the clues from 1 to {squares}").into(),
            ),
            None => continue,
        };
        problems.add(&mark.span, message, help);
    }
    numbers
}
