//! Reads FEN, the notation that chess programs use for a position, for a board of any size.
//!
//! A FEN such as `n1n/3/N1N w` gives the ranks from the top, separated by slashes. A letter is a
//! piece, a number counts empty squares, and `*` is a missing square. This first field is called
//! the placement. Of the fields after it, only the side to move is looked at.

use itertools::Itertools;

use super::grid::{self, cells};
use super::legend::Legend;
use super::marking::Marking;
use super::problem::Problems;
use super::toml_tree::Located;
use crate::board::Board;
use crate::error::{Error, quoted};
use crate::puzzle::Color;
use crate::remedy::{Help, Remedy};

/// A text of more bytes than this is read as a FEN only under the key `fen`.
const LONGEST_UNANNOUNCED: usize = 10_000;

/// Splits a rank into numbers and single characters.
fn tokens(mut rank: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let digits = rank.bytes().take_while(u8::is_ascii_digit).count();
        let (token, rest) = rank.split_at(digits.max(rank.chars().next()?.len_utf8()));
        rank = rest;
        Some(token)
    })
}

/// The symbol that a token stands for, and the number of cells that it fills.
fn run(token: &str) -> Option<(&str, usize)> {
    match token.chars().next()? {
        '*' => Some(("#", 1)),
        '1'..='9' => Some((".", token.parse().ok()?)),
        letter if letter == '?' || letter.is_alphabetic() || !letter.is_ascii() => Some((token, 1)),
        _ => None,
    }
}

fn side(word: &str) -> Option<Color> {
    match word {
        "w" | "W" => Some(Color::White),
        "b" | "B" => Some(Color::Black),
        _ => None,
    }
}

/// The number of cells in a rank, or `None` if it is not a rank of a FEN.
fn width(rank: &str) -> Option<usize> {
    tokens(rank.trim()).try_fold(0_usize, |width, token| width.checked_add(run(token)?.1))
}

/// Fields are separated by spaces, or in a lichess address by underscores.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == '_'
}

fn first_word(text: &str) -> Option<&str> {
    text.split(is_gap).find(|word| !word.is_empty())
}

/// Splits a FEN into its placement and the fields after it. People also type spaces around the
/// slashes, so not every space ends the placement.
fn fields(text: &str) -> (&str, &str) {
    // In an address, the placement ends at an underscore that the side to move follows.
    let has_side = |&end: &usize| first_word(&text[end..]).and_then(side).is_some();
    if let Some(end) =
        text.find(is_gap).filter(|&end| text[end..].starts_with('_')).filter(has_side)
    {
        return text.split_at(end);
    }
    // Otherwise it ends at the first space that is not beside a slash. On a board of one file, a
    // `b` or `w` after a slash is the last rank, and not the side to move.
    let is_wide = || text.split('/').next().and_then(width) != Some(1);
    let mut gaps = text
        .char_indices()
        .tuple_windows()
        .filter(|((_, before), (_, letter))| letter.is_whitespace() && !before.is_whitespace());
    let end = gaps.find(|&((_, before), (index, _))| {
        let rest = text[index..].trim_start();
        if before == '/' {
            // A space may follow any slash, so here only the side to move ends the placement.
            rest.split_whitespace().next().and_then(side).is_some()
                && !rest.contains('/')
                && is_wide()
        } else {
            !rest.starts_with('/')
        }
    });
    text.split_at(end.map_or(text.len(), |(_, (index, _))| index))
}

/// Whether a text that could be a diagram or a FEN is meant as a FEN. For example, `n1n/3/N1N` is a
/// FEN, because as a diagram its rows would differ in length. It is an error if both would do.
pub(super) fn is_meant(text: &str, legend: &Legend) -> Result<bool, Error> {
    let text = text.trim();
    if text.len() > LONGEST_UNANNOUNCED || text.contains(['.', '#']) {
        return Ok(false);
    }
    let (placement, rest) = fields(text);
    let ranks = placement.trim_end_matches('/').split('/');
    let has_side = first_word(rest).and_then(side).is_some() && !rest.contains(['/', '\n']);
    let is_valid_fen = ranks.clone().count() > 1
        && ranks.clone().map(width).all_equal_value().is_ok_and(|width| width.is_some());
    let rows = text.trim_end_matches('/').split('/').map(|row| cells(row.trim()).count());
    let is_diagram = rows.clone().all_equal();
    if has_side && !is_diagram && placement.contains('/') && (is_valid_fen || legend.is_empty()) {
        // With a side to move it is meant as a FEN, so any mistakes are reported as a FEN's.
        return Ok(true);
    }
    if !is_valid_fen || !rest.is_empty() || legend.is_numbered || !legend.is_empty() && is_diagram {
        return Ok(false);
    }
    if !is_diagram
        || !legend.is_pasted
        || !text.contains(|letter: char| letter.is_ascii_digit() || letter == '*')
    {
        return Ok(!is_diagram);
    }
    // As a diagram it would have no empty square, unless its digits stand for them.
    match ranks.flat_map(tokens).find(|token| token.len() > 1 && token.is_ascii()) {
        Some(digits) => Err(Error::invalid(
            format!(
                "{} could be a FEN's count of empty squares, or cells of a grid",
                quoted(digits)
            ),
            Help::from("end a FEN with ` w`; for a grid, ").then(Remedy::NameSymbols),
        )),
        None => Ok(true),
    }
}

/// Reads a FEN that is a slice of the text that `problems` is about.
pub(crate) fn read_fen<'t>(problems: &mut Problems<'t>, fen: &'t str) -> Option<Marking<'t>> {
    read(problems, &Located::within(problems, fen), &Legend::default())
}

/// Reads a FEN, in which the `legend` may give further symbols for empty squares and holes.
pub(super) fn read<'t>(
    problems: &mut Problems<'_>,
    fen: &Located<'t>,
    legend: &Legend,
) -> Option<Marking<'t>> {
    let (field, rest) = fields(fen.text.trim());
    let second_field = first_word(rest);
    if second_field.is_some_and(|word| side(word).is_none()) {
        problems.add(
            &fen.span(rest),
            "this FEN has a space inside its placement",
            "remove the space; only the side to move, `w` or `b`, and the later fields may follow \
             one",
        );
        return None;
    }
    let ranks = field.strip_suffix('/').unwrap_or(field).split('/').map(str::trim);
    let before = problems.count();
    let mut cells = 0_usize;
    for token in ranks.clone().flat_map(tokens) {
        match run(token) {
            Some((_, count)) => cells = cells.saturating_add(count),
            None => problems.add(
                &fen.span(token),
                format!("{} cannot stand in a FEN", quoted(token)),
                "write a letter for a piece, a count from 1 for empty squares, `*` for a missing \
                 square",
            ),
        }
    }
    if cells > Board::MAX_CELLS {
        problems.add(
            &fen.whole,
            "this FEN has more than 16,777,216 cells",
            "check its numbers: adjacent digits are one count",
        );
    }
    if problems.count() > before {
        return None;
    }
    let cells = |rank| {
        tokens(rank)
            .filter_map(|token| Some((run(token)?, token)))
            .flat_map(|((meaning, count), token)| std::iter::repeat_n((meaning, token), count))
    };
    let mut marking =
        grid::read(problems, fen, ranks.map(|rank| (rank, cells(rank))), "*", legend)?;
    marking.chess_letters = true;
    marking.side_to_move = second_field.and_then(|word| Some((side(word)?, fen.span(word))));
    Some(marking)
}
