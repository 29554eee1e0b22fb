//! The placement field of a FEN of any size.

use super::diagram::grid;
use super::placement::Placement;
use super::problem::Problems;
use super::tree::Located;
use crate::board::Board;
use crate::error::quoted;

/// Splits a rank into numbers and single characters.
fn tokens(mut rank: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let digits = rank.bytes().take_while(u8::is_ascii_digit).count();
        let (token, rest) = rank.split_at(digits.max(rank.chars().next()?.len_utf8()));
        rank = rest;
        Some(token)
    })
}

/// What a token stands for, and how many cells of it.
fn run(token: &str) -> Option<(&str, usize)> {
    match token.chars().next()? {
        '*' => Some(("#", 1)),
        '1'..='9' => Some((".", token.parse().ok()?)),
        letter if letter == '?' || letter.is_alphabetic() || !letter.is_ascii() => Some((token, 1)),
        _ => None,
    }
}

pub(super) fn read<'t>(problems: &mut Problems<'_>, fen: &Located<'t>) -> Option<Placement<'t>> {
    let text = fen.text.trim();
    // The fields after the placement begin at a space that does not touch a slash.
    let ends_placement = |&(index, _): &(usize, &str)| {
        !text[..index].ends_with(|letter: char| letter == '/' || letter.is_whitespace())
            && !text[index..].trim_start().starts_with('/')
    };
    let (field, rest) = text.split_at(
        text.match_indices(char::is_whitespace)
            .find(ends_placement)
            .map_or(text.len(), |(index, _)| index),
    );
    if rest
        .split_whitespace()
        .next()
        .is_some_and(|side| !["w", "b"].contains(&side.to_lowercase().as_str()))
    {
        problems.add(&fen.span(rest), "this FEN has a space inside its placement", "remove the space; only the side to move, `w` or `b`, and the later fields may follow one");
        return None;
    }
    let ranks = field.strip_suffix('/').unwrap_or(field).split('/').map(str::trim);
    let (before, mut cells) = (problems.count(), 0_usize);
    for token in ranks.clone().flat_map(tokens) {
        match run(token) {
            Some((_, count)) => cells = cells.saturating_add(count),
            None => problems.add(&fen.span(token), format!("{} cannot stand in a FEN", quoted(token)), "write a letter for a piece, a count from 1 for empty squares, `*` for a missing square"),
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
    let mut placement = grid(problems, fen, ranks.map(|rank| (rank, cells(rank))), "*")?;
    // FEN has no `W`, so one that uses it is written in the symbols of diagrams.
    placement.chess_letters =
        !placement.marks.iter().any(|mark| mark.symbol.eq_ignore_ascii_case("w"));
    Some(placement)
}
