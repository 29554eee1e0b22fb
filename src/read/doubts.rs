//! Warnings about files that are sound, but may not say what their author meant.

use itertools::Itertools;

use super::legend::advice;
use super::marking::{Mark, Marking};
use super::problem::Problems;
use super::symbols::{Symbols, is_number};
use crate::error::shortened;
use crate::puzzle::Setup;

/// Numbers are knights, but many grids use them for empty squares and holes.
pub(super) fn digits(
    problems: &mut Problems<'_>,
    setup: &Setup,
    start: &Marking<'_>,
    symbols: &Symbols<'_>,
) {
    let numbers =
        start.marks.iter().filter(|mark| is_number(mark.symbol) && !symbols.declares(mark.symbol));
    let counts = numbers.clone().counts_by(|mark| mark.symbol);
    let is_full = setup.start.len() == setup.board.square_count();
    let has_armies = setup.pieces.iter().any(|piece| piece.color.is_some());
    let is_suspect = |symbol: &str| is_full || counts[symbol] > 1 && (symbol == "0" || has_armies);
    let suspects = numbers.filter(|mark| start.shape.is_some() && is_suspect(mark.symbol));
    if let Some(mark) =
        suspects.min_by_key(|mark| (std::cmp::Reverse(counts[mark.symbol]), mark.symbol))
    {
        let symbol = mark.symbol;
        problems.warn(
            &mark.span,
            format!(
                "`{symbol}` is read as a knight with that label, not as an empty square or a hole"
            ),
            format!(
                "write `.` for an empty square and `#` for no square, or give a FEN as {{ fen = \
                 \"…\" }}; if it is a knight, add `{symbol} = {{}}` under `[pieces]`"
            ),
        );
    }
}

/// Only `first` says who starts.
pub(super) fn side_to_move(problems: &mut Problems<'_>, setup: &Setup, start: &Marking<'_>) {
    if let Some((color, span)) = &start.side_to_move
        && setup.rules.alternate()
        && setup.rules.first != Some(*color)
    {
        problems.warn(
            span,
            "a FEN's side to move is not read",
            format!("for {color} to start, put `first = \"{color}\"` under `[rules]`"),
        );
    }
}

/// A pasted grid cannot declare its pieces, so there the same doubt is an error.
pub(super) fn pasted_digits(problems: &mut Problems<'_>, start: &Marking<'_>) {
    let numbers = start.marks.iter().filter(|mark| is_number(mark.symbol));
    let counts = numbers.clone().counts_by(|mark| mark.symbol);
    let is_full =
        start.shape.as_ref().is_some_and(|board| board.square_count() == start.marks.len());
    let suspects = numbers.filter(|mark| is_full || counts[mark.symbol] > 1);
    let commonest =
        suspects.min_by_key(|mark| (std::cmp::Reverse(counts[mark.symbol]), mark.symbol));
    if let Some(Mark { symbol, span, .. }) = commonest {
        let symbol = shortened(symbol);
        problems.add(
            span,
            format!(
                "`{symbol}` could be an empty square, a hole, a step of a tour or a knight's label"
            ),
            format!(
                "add {}, or {}; or read it as a tour; for labelled knights, write a file with the \
                 grid as its `start`",
                advice("empty", &symbol),
                advice("hole", &symbol)
            ),
        );
    }
}
