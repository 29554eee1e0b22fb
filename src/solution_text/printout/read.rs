//! Finds the moves in a printout, and makes sure that its other lines hide none.

use itertools::Itertools;

use super::Opening;
use crate::board::{Square, file_name};
use crate::read::{Problems, is_number};
use crate::solution_text::context::Context;
use crate::solution_text::lexer::{Passage, holds_move, holds_short_move};
use crate::solution_text::naming::is_symbol;

/// The parts of a text that the lexer should read.
pub(in crate::solution_text) struct Passages<'t> {
    pub parts: Vec<Passage<'t>>,
    /// Whether the text is a printout, which may rightly have no moves.
    pub has_verdict: bool,
}

/// Sets aside all but the moves of a printout. Any other text is one passage of moves.
pub(in crate::solution_text) fn split<'t>(
    problems: &mut Problems<'t>,
    context: Context<'_>,
) -> Passages<'t> {
    let text = problems.text;
    let Some(verdict) = last_verdict(text, context) else {
        let parts = vec![Passage::Moves(without_distance_heading(text))];
        return Passages { parts, has_verdict: false };
    };
    let lines = text.split_inclusive('\n').collect_vec();
    for (index, line) in lines[..=verdict].iter().enumerate() {
        // The reason why there is no solution may name moves.
        let is_reason = index == verdict && line.contains(Opening::Impossible.words());
        let has_moves = !is_reason && (holds_move(line) || holds_short_move(line));
        if has_moves && !is_heading(line, index == 0, context) {
            problems.add(
                &problems.span_of(line.trim()),
                "these moves stand before or in the verdict of `solve`",
                "put all moves after the verdict, or leave out everything but the moves",
            );
        }
    }
    let mut parts = Vec::new();
    let mut rest = &lines[verdict + 1..];
    while let Some(&line) = rest.first() {
        let line_count = if Opening::REMARKS.iter().any(|opening| opening.begins(line)) {
            1
        } else if let Some(height) = board_height(rest, context) {
            height
        } else {
            parts.extend(numbered_walk(line, context).unwrap_or(vec![Passage::Moves(line)]));
            1
        };
        rest = &rest[line_count..];
    }
    Passages { parts, has_verdict: true }
}

/// The index of the last line that is a verdict. A title could look like one too, but comes first.
///
/// A line inside a PGN comment, between `{` and `}`, is no verdict. A title or a piece's symbol may
/// also have a brace in it, and that opens no comment.
fn last_verdict(text: &str, context: Context<'_>) -> Option<usize> {
    let last_closing_brace = text.rfind('}');
    let mut verdict = None;
    let mut is_in_comment = false;
    let mut line_start = 0;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        if !is_in_comment && Opening::VERDICTS.iter().any(|opening| opening.begins(line)) {
            verdict = Some(index);
        }
        if let Some(brace) = line.rfind(['{', '}']) {
            let is_closed_later = Some(line_start + brace) < last_closing_brace;
            is_in_comment = line[brace..].starts_with('{')
                && is_closed_later
                && context.setup.is_some()
                && !is_heading(line, true, context);
        }
        line_start += line.len();
    }
    verdict
}

/// Whether `line` is the title, the credit or a row of the boards. Those hold the setter's own
/// text, which may look like moves. Without the puzzle, the first line is taken for the title.
fn is_heading(line: &str, is_first_line: bool, context: Context<'_>) -> bool {
    let credit = line.strip_prefix(Opening::Source.words());
    let Some(setup) = context.setup else { return is_first_line || credit.is_some() };
    let repeats = |text: Option<&str>, line: &str| {
        text.is_some_and(|text| text.split_whitespace().eq(line.split_whitespace()))
    };
    repeats(setup.title(), line)
        || credit.is_some_and(|credit| repeats(setup.source(), credit))
        || line.split_whitespace().all(|word| is_number(word) || is_cell(word, context))
}

/// Whether `word` could stand on a square of a printed board.
fn is_cell(word: &str, context: Context<'_>) -> bool {
    let is_piece = match context.setup {
        Some(setup) => setup.pieces.iter().any(|piece| is_symbol(word, piece)),
        None => !holds_move(word),
    };
    is_piece || word == "." || word == "?"
}

/// If `lines` begin with a printed board, the number of its lines: one for each rank, which begins
/// with the rank's number, and one for the letters of the files.
fn board_height(lines: &[&str], context: Context<'_>) -> Option<usize> {
    let ranks: usize = lines[0].split_whitespace().next()?.parse().ok()?;
    let files = lines.get(ranks)?.split_whitespace();
    let is_row = |(line, rank): (&&str, usize)| {
        let mut words = line.split_whitespace();
        words.next().is_some_and(|label| label.parse() == Ok(rank))
            && words.all(|word| is_cell(word, context))
    };
    let is_board = lines[..ranks].iter().zip((1..=ranks).rev()).all(is_row)
        && files.clone().next().is_some()
        && files.zip(1..).all(|(name, file)| name == file_name(file));
    (is_board && ranks > 0).then_some(ranks + 1)
}

/// The symbol and the moves of a line such as `3. W  d4-c2-a3`.
fn numbered_walk<'t>(line: &'t str, context: Context<'_>) -> Option<Vec<Passage<'t>>> {
    let (number, rest) = line.trim_start().split_once(". ")?;
    let (symbol, moves) = rest.trim_start().split_once([' ', '\t'])?;
    let has_numbered_squares = context.numbered_board().is_some()
        && context.has_symbol(symbol)
        && moves.contains('-')
        && moves.trim().split('-').all(is_number);
    let is_walk =
        is_number(number) && !holds_move(symbol) && (holds_move(moves) || has_numbered_squares);
    is_walk.then(|| vec![Passage::Symbol(symbol), Passage::Moves(moves)])
}

/// The text without a first line that `write::distance_heading` made, if it has one.
fn without_distance_heading(text: &str) -> &str {
    let path = || {
        let (first, rest) = text.trim_start().split_once('\n')?;
        let (ends, length) = first.split_once(": ")?;
        let (from, to) = ends.split_once(" to ")?;
        let (moves, rest_of_line) = length.split_once(" move")?;
        let is_heading = [from, to].iter().all(|name| name.parse::<Square>().is_ok())
            && is_number(&moves.replace(',', ""))
            && !holds_move(rest_of_line);
        (is_heading && rest.trim().starts_with(from) && rest.trim().ends_with(to)).then_some(rest)
    };
    path().unwrap_or(text)
}
