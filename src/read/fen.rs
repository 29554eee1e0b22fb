//! The placement field of a FEN of any size.

use itertools::Itertools;

use super::diagram::grid;
use super::marking::Marking;
use super::problem::Problems;
use super::tree::Located;
use crate::board::Board;
use crate::error::quoted;
use crate::puzzle::Color;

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

fn side(word: &str) -> Option<Color> {
    match word {
        "w" | "W" => Some(Color::White),
        "b" | "B" => Some(Color::Black),
        _ => None,
    }
}

fn width(rank: &str) -> Option<usize> {
    tokens(rank.trim()).try_fold(0_usize, |width, token| width.checked_add(run(token)?.1))
}

/// The placement, and the fields after it.
fn fields(text: &str) -> (&str, &str) {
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

/// Whether text that cannot be a diagram, as its rows are uneven, would be a sound FEN.
pub(super) fn is_mistaken_for_diagram(text: &str) -> bool {
    if text.len() > 10_000 || text.contains('.') {
        return false;
    }
    let (marking, rest) = fields(text.trim());
    let ranks = marking.trim_end_matches('/').split('/');
    let has_side = rest.split_whitespace().next().and_then(side).is_some();
    let rows = text
        .trim()
        .trim_end_matches('/')
        .split('/')
        .map(|row| super::diagram::cells(row.trim()).count());
    ranks.clone().count() > 1
        && ranks.map(width).all_equal_value().is_ok_and(|width| width.is_some())
        && (has_side || rest.is_empty())
        && !rows.into_iter().all_equal()
}

pub(super) fn read<'t>(problems: &mut Problems<'_>, fen: &Located<'t>) -> Option<Marking<'t>> {
    let (field, rest) = fields(fen.text.trim());
    let second_field = rest.split_whitespace().next();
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
    let mut marking = grid(problems, fen, ranks.map(|rank| (rank, cells(rank))), "*")?;
    marking.chess_letters = true;
    marking.side_to_move = second_field.and_then(|word| Some((side(word)?, fen.span(word))));
    Some(marking)
}
