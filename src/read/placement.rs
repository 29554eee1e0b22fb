//! Placements: a start or a goal as one line that lists each symbol's squares, such as
//! `W=a1,c1 B=a3,c3`. On a graph it lists vertices.

use super::marking::{Mark, Marking};
use super::problem::Problems;
use super::toml_tree::Located;
use crate::board::{Board, Notation, Square, leading_quoted};
use crate::error::Error;

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == ',' || letter == ';'
}

/// If `text` begins with a symbol and an equals sign: the symbol, and what follows the sign.
fn leading_symbol(text: &str) -> Option<(&str, &str)> {
    let (symbol, rest) = text.split_at(text.find(|letter| is_gap(letter) || letter == '=')?);
    let rest = rest.trim_start().strip_prefix('=')?;
    (!symbol.is_empty() && leading_quoted(text).is_none()).then_some((symbol, rest))
}

/// Whether `text` is meant as a placement. A grid that is ruled with `===` is not.
pub(super) fn is_meant(text: &str) -> bool {
    let is_word = |symbol: &str| !symbol.contains(['/', '+', '|']);
    leading_symbol(text.trim_start())
        .is_some_and(|(symbol, rest)| is_word(symbol) && !rest.starts_with('='))
}

/// Reads a placement. `graph` is the board if that is a graph.
pub(super) fn read<'t>(
    problems: &mut Problems<'_>,
    placement: &Located<'t>,
    graph: Option<&Board>,
    zero_based: bool,
) -> Option<Marking<'t>> {
    let mut marking = Marking::new(placement.whole.clone());
    let mut rest = placement.text.trim_start_matches(is_gap);
    let mut symbol = None;
    while !rest.is_empty() {
        if let Some((next_symbol, after)) = leading_symbol(rest) {
            symbol = Some(next_symbol);
            rest = after.trim_start_matches(is_gap);
            if rest.is_empty() || leading_symbol(rest).is_some() {
                let help = "list where it stands, or leave it out";
                problems.add(&placement.span(next_symbol), "nothing follows this symbol", help);
                return None;
            }
            continue;
        }
        let Some(symbol) = symbol else {
            let help = "list where each symbol stands, as in `W=a,b B=f,g`";
            problems.add(&placement.whole, "this is not a placement of pieces", help);
            return None;
        };
        let read = match graph {
            Some(graph) => graph.leading_vertex(rest, is_gap),
            None => leading_square(problems, rest, zero_based),
        };
        let first_word = rest.split(is_gap).next().unwrap_or(rest);
        let (square, after) = problems.take(&placement.span(first_word), read)?;
        let span = placement.span(&rest[..rest.len() - after.len()]);
        marking.mark_once(problems, Mark { square, symbol, span }, graph)?;
        rest = after.trim_start_matches(is_gap);
    }
    Some(marking)
}

/// Reads a square's name, or a pair such as `3,4` or `(3, 4)`, from the start of `text`.
fn leading_square<'t>(
    problems: &mut Problems<'_>,
    text: &'t str,
    zero_based: bool,
) -> Result<(Square, &'t str), Error> {
    let word_end = |from: usize| text[from..].find(is_gap).map_or(text.len(), |end| from + end);
    let mut end = word_end(0);
    let is_pair = text.trim_start_matches(['(', '"']).starts_with(|it: char| it.is_ascii_digit());
    if is_pair && let Some(second) = text[end..].strip_prefix(',') {
        end = word_end(text.len() - second.trim_start().len());
    }
    let (square, notation) = Square::read(text[..end].trim_matches('"'), zero_based)?;
    problems.has_pairs |= notation == Notation::FromOne;
    Ok((square, &text[end..]))
}
