//! Finds the moves in the text that `solve` or `distance` prints, and accounts for its other lines.

use itertools::Itertools;

use super::tokens::{holds_move, holds_short_move};
use super::{Context, is_number};
use crate::board::{Square, file_name};
use crate::read::problem::Problems;

const VERDICTS: [&str; 4] = ["Optimal: ", "Best found: ", "Impossible: ", "No solution found"];
/// How the lines begin that say more about the verdict.
const REMARKS: [&str; 9] = [
    "Shortest solutions: ",
    "The shortest solutions were not counted",
    "Distinct, if independent moves",
    "A solution exists: ",
    "Stopped by ",
    "warning: ",
    "note: ",
    "progress: ",
    "$ ",
];

pub(super) enum Passage<'t> {
    /// Text that holds moves.
    Moves(&'t str),
    /// The symbol in a numbered line of `solve`, which could look like anything.
    Symbol(&'t str),
}

pub(super) struct Passages<'t> {
    pub parts: Vec<Passage<'t>>,
    /// Whether it is the output of `solve`, which may rightly have no moves.
    pub has_verdict: bool,
}

pub(super) fn split<'t>(problems: &mut Problems<'t>, context: Context<'_>) -> Passages<'t> {
    let text = problems.text;
    let begins_with = |line: &str, openings: &[&str]| {
        openings.iter().any(|opening| line.trim_start().starts_with(opening))
    };
    let lines = || text.split_inclusive('\n');
    // A comment in braces may say anything, and a title or a piece's symbol may have a brace in it.
    let last_closing = text.rfind('}');
    let mut is_in_comment = false;
    let mut is_verdict = |line: &str| {
        let is_verdict = !is_in_comment && begins_with(line, &VERDICTS);
        if let Some(brace) = line.rfind(['{', '}']) {
            let is_closed_later = Some(problems.span_of(line).start + brace) < last_closing;
            is_in_comment = line[brace..].starts_with('{')
                && is_closed_later
                && context.setup.is_some()
                && !is_heading(line, 0, context);
        }
        is_verdict
    };
    let Some(verdict) = lines().positions(&mut is_verdict).last() else {
        return Passages {
            parts: vec![Passage::Moves(without_distance(text))],
            has_verdict: false,
        };
    };
    let lines = lines().collect_vec();
    let mut parts = Vec::new();
    let mut index = 0;
    while let Some(&line) = lines.get(index) {
        // Only the reason why there is no solution may name squares in the verdict's own line.
        let is_skipped = index < verdict || index == verdict && !line.contains("Impossible: ");
        let has_moves = || holds_move(line) || holds_short_move(line);
        if is_skipped && has_moves() && !is_heading(line, index, context) {
            problems.add(
                &problems.span_of(line.trim()),
                "these moves stand before or in the verdict of `solve`",
                "put all moves after the verdict, or leave out everything but the moves",
            );
        } else if index > verdict && !begins_with(line, &REMARKS) {
            if let Some(height) = grid_height(&lines[index..], context) {
                index += height;
                continue;
            }
            parts.extend(numbered_walk(line, context).unwrap_or(vec![Passage::Moves(line)]));
        }
        index += 1;
    }
    Passages { parts, has_verdict: true }
}

/// The title, the credit and the rows of the boards are the setter's own text.
fn is_heading(line: &str, index: usize, context: Context<'_>) -> bool {
    let Some(setup) = context.setup else { return index == 0 || line.starts_with("Source: ") };
    let repeats = |text: Option<&str>, line: &str| {
        text.is_some_and(|text| text.split_whitespace().eq(line.split_whitespace()))
    };
    repeats(setup.title(), line)
        || line.strip_prefix("Source: ").is_some_and(|credit| repeats(setup.source(), credit))
        || line.split_whitespace().all(|word| is_number(word) || is_cell(word, context))
}

fn is_cell(word: &str, context: Context<'_>) -> bool {
    let is_symbol = match context.setup {
        Some(setup) => setup.pieces.iter().any(|piece| super::naming::is_symbol(word, piece)),
        None => !holds_move(word),
    };
    is_symbol || word == "." || word == "?"
}

/// The number of lines in the board of `--steps` that begins here, if one does.
fn grid_height(lines: &[&str], context: Context<'_>) -> Option<usize> {
    let ranks: usize = lines[0].split_whitespace().next()?.parse().ok()?;
    let files = lines.get(ranks)?.split_whitespace();
    let is_row = |(line, rank): (&&str, usize)| {
        let mut words = line.split_whitespace();
        words.next().is_some_and(|label| label.parse() == Ok(rank))
            && words.all(|word| is_cell(word, context))
    };
    let is_grid = lines[..ranks].iter().zip((1..=ranks).rev()).all(is_row)
        && files.clone().next().is_some()
        && files.zip(1..).all(|(name, file)| name == file_name(file));
    (is_grid && ranks > 0).then_some(ranks + 1)
}

/// The symbol and the moves of a line such as `3. W  d4-c2-a3`.
fn numbered_walk<'t>(line: &'t str, context: Context<'_>) -> Option<Vec<Passage<'t>>> {
    let (number, rest) = line.trim_start().split_once(". ")?;
    let (symbol, moves) = rest.trim_start().split_once([' ', '\t'])?;
    let is_by_numbers = context.numbered().is_some()
        && context.has_symbol(symbol)
        && moves.contains('-')
        && moves.trim().split('-').all(is_number);
    let is_walk = is_number(number) && !holds_move(symbol) && (holds_move(moves) || is_by_numbers);
    is_walk.then(|| vec![Passage::Symbol(symbol), Passage::Moves(moves)])
}

/// The text without a first line such as `4,5 to 1,1: 3 moves, by 2 shortest paths.`
fn without_distance(text: &str) -> &str {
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
