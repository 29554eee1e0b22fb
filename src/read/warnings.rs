//! Warnings about files that are valid, but may not say what their author meant.

use itertools::Itertools;

use super::built_in::{is_number, is_stone};
use super::marking::{Mark, Marking};
use super::problem::Problems;
use super::symbol_help::name_either;
use super::symbols::Symbols;
use crate::board::Square;
use crate::error::shortened;
use crate::number::fit;
use crate::puzzle::Setup;
use crate::remedy::{Help, Remedy};

/// Warns of a number that was read as a labelled knight, but looks like a code for an empty square
/// or a hole, because the board is full or the number is repeated.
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
    let has_coloured_pieces = setup.pieces.iter().any(|piece| piece.color.is_some());
    let is_suspect =
        |symbol: &str| is_full || counts[symbol] > 1 && (symbol == "0" || has_coloured_pieces);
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

/// Warns of discs such as `●` that were read as knights, but may be empty squares or holes, because
/// the board is full or they all have one colour.
pub(super) fn stones(
    problems: &mut Problems<'_>,
    setup: &Setup,
    start: &Marking<'_>,
    symbols: &Symbols<'_>,
) {
    let is_full = setup.start.len() == setup.board.square_count();
    let has_one_colour = setup.pieces.iter().map(|piece| piece.color).all_equal();
    let stone =
        start.marks.iter().find(|mark| is_stone(mark.symbol) && !symbols.declares(mark.symbol));
    if let Some(Mark { symbol, span, .. }) = stone
        && (is_full || has_one_colour)
    {
        problems.warn(
            span,
            format!("`{symbol}` was read as a knight, and not as an empty square or a hole"),
            Help::from("for those, ").then(name_either(symbol)),
        );
    }
}

/// Warns of numbers along one side of a diagram that were read as knights, but may be the labels of
/// its ranks or files.
pub(super) fn rim_numbers(
    problems: &mut Problems<'_>,
    start: &Marking<'_>,
    goal: Option<&Marking<'_>>,
    symbols: &Symbols<'_>,
) {
    // A diagram on one line has mostly been typed by hand, and seldom has labels.
    let has_lines = problems.text.get(start.span.clone()).is_some_and(|text| text.contains('\n'));
    let Some(board) = &start.shape else { return };
    if !start.is_reliable {
        return;
    }
    let is_bare_number =
        |mark: &&Mark<'_>| is_number(mark.symbol) && !symbols.declares(mark.symbol);
    let (numbers, others): (Vec<_>, Vec<_>) = start.marks.iter().partition(is_bare_number);
    let corner = Square::new(fit(board.files()), fit(board.ranks()));
    // The left, right, top and bottom sides, each with its length and a test for its squares.
    let sides: [(usize, &dyn Fn(Square) -> bool); 4] = [
        (board.ranks(), &|square| square.file == 1),
        (board.ranks(), &|square| square.file == corner.file),
        (board.files(), &|square| square.rank == corner.rank),
        (board.files(), &|square| square.rank == 1),
    ];
    for (length, is_on_side) in sides {
        let (rim, inner): (Vec<&Mark<'_>>, Vec<_>) =
            numbers.iter().partition(|mark| is_on_side(mark.square));
        let values = rim.iter().filter_map(|mark| mark.symbol.parse::<i64>().ok());
        let mut steps = values.tuple_windows().map(|(one, next)| next - one);
        let are_consecutive =
            rim.len() == length && steps.all_equal_value().is_ok_and(|step| step.abs() == 1);
        let repeats = inner.iter().any(|other| rim.iter().any(|mark| mark.symbol == other.symbol));
        // Numbers fill at least half of this side, and the board has pieces that are not numbers.
        let is_beside_pieces = !others.is_empty() && 2 * rim.len() >= length;
        let is_suspect = if has_lines {
            is_beside_pieces || are_consecutive && (inner.is_empty() || repeats)
        } else {
            is_beside_pieces && are_consecutive
        };
        // A goal that moves the numbers shows that they are pieces.
        let stays = |mark: &&Mark<'_>| {
            let is_same =
                |wanted: &Mark<'_>| (wanted.square, wanted.symbol) == (mark.square, mark.symbol);
            goal.is_none_or(|goal| goal.marks.iter().any(is_same))
        };
        if is_suspect && board.files().min(board.ranks()) > 1 && rim.iter().all(stays) {
            return problems.warn(
                &rim[0].span,
                "the numbers along this side were read as part of the board, and not as labels",
                format!(
                    "if they are labels, remove them, or add a line of file letters such as `a b \
                     c`; if they are knights, declare them under `[pieces]`, as in `{} = {{}}`",
                    shortened(rim[0].symbol)
                ),
            );
        }
    }
}

/// Warns that a FEN's side to move is ignored, if it would matter. Only `first` says who starts.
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

/// Does for a pasted grid what [`digits`] does for a file, but with an error. A pasted grid has no
/// `[pieces]` in which to say that its numbers are knights.
pub(super) fn refuse_ambiguous_digits(problems: &mut Problems<'_>, start: &Marking<'_>) {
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
            name_either(&symbol)
                .then("; or ")
                .then(Remedy::ReadAsTour)
                .then("; for labelled knights, write a file with the grid as its `start`"),
        );
    }
}
