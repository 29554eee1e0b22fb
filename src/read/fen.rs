//! The placement field of a FEN of any size.

use itertools::Itertools;

use super::diagram::{cells, grid};
use super::legend::Legend;
use super::marking::Marking;
use super::problem::Problems;
use super::tree::Located;
use crate::board::Board;
use crate::error::{Error, quoted};
use crate::puzzle::Color;
use crate::remedy::{Help, Remedy};

/// A longer text is a FEN only under the key `fen`.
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

/// Fields are apart by spaces, or in a lichess address by underscores.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == '_'
}

fn first_word(text: &str) -> Option<&str> {
    text.split(is_gap).find(|word| !word.is_empty())
}

/// The placement, and the fields after it.
fn fields(text: &str) -> (&str, &str) {
    let has_side = |&end: &usize| first_word(&text[end..]).and_then(side).is_some();
    if let Some(end) =
        text.find(is_gap).filter(|&end| text[end..].starts_with('_')).filter(has_side)
    {
        return text.split_at(end);
    }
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

/// The FEN in a tag of PGN, such as `[FEN "8/8 w"]`, if the text begins with tags.
fn in_tag(text: &str) -> Option<&str> {
    let tags = text.lines().map(str::trim).take_while(|line| line.starts_with('['));
    let value = tags.flat_map(|line| line.split('[')).find_map(|tag| tag.strip_prefix("FEN \""))?;
    value.split_once('"').map(|(fen, _)| fen)
}

/// The FEN on a line such as `Fen: 8/8 w`, which chess engines print below their own drawing.
fn in_printout(text: &str) -> Option<&str> {
    let after_label = |line| {
        ["Fen: ", "FEN: ", "position fen "].iter().find_map(|label| str::strip_prefix(line, label))
    };
    // A TOML file's description could have such a line.
    text.lines()
        .map(str::trim)
        .find_map(after_label)
        .filter(|fen| !text.contains('=') && !fen.contains(" moves "))
}

/// The FEN in an address of lichess's editor or analysis board, or after `fen=` in any other.
fn in_address(text: &str) -> Option<&str> {
    let is_address =
        ["https://", "http://", "lichess.org/"].iter().any(|start| text.starts_with(start));
    let after = |marker: &&str| Some(text.split_once(marker)?.1);
    let markers = [
        "?fen=",
        "&fen=",
        "/editor/",
        "/analysis/standard/",
        "/analysis/fromPosition/",
        "/analysis/",
    ];
    markers.iter().find_map(after).filter(|_| is_address)?.split(['?', '&', '#']).next()
}

fn in_quotes(text: &str) -> Option<&str> {
    let inside = |(open, close): (char, char)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('“', '”'), ('`', '`')].into_iter().find_map(inside)
}

/// Whether a whole text is PGN, an address or an engine's printout, with a FEN in it.
pub(super) fn is_wrapped(text: &str) -> bool {
    let text = text.trim();
    in_tag(text).or_else(|| in_address(text)).or_else(|| in_printout(text)).is_some()
}

/// An address without the escapes that stand for a FEN's slashes and spaces.
pub(super) fn without_escapes(text: &str) -> String {
    if in_address(text.trim()).is_none() {
        return text.into();
    }
    text.replace("%2F", "/").replace("%2f", "/").replace("%20", " ").replace('+', " ")
}

/// The FEN inside PGN, an address or an engine's printout, if the text is one of those.
pub(super) fn unwrapped<'t>(
    problems: &mut Problems<'_>,
    whole: &Located<'t>,
) -> Option<Located<'t>> {
    let text = whole.text.trim();
    if let Some(fen) = in_address(text).or_else(|| in_printout(text)) {
        return Some(whole.part(fen));
    }
    let fen = in_tag(text)?;
    let has_moves = |line: &&str| {
        !line.starts_with('[') && line.contains(|letter: char| letter.is_ascii_lowercase())
    };
    if let Some(moves) = text.lines().skip(1).map(str::trim).find(has_moves) {
        problems.warn(
            &whole.span(moves),
            "only the position of the FEN was read, and not the moves after it",
            "to check those moves, give this file as the solution to `kgraph verify`",
        );
    }
    Some(whole.part(fen))
}

/// The text without the quotes around it, if they hold a FEN or a diagram with slashes.
pub(super) fn unquoted<'t>(whole: &Located<'t>) -> Located<'t> {
    let inside = in_quotes(whole.text.trim());
    let inside = inside.filter(|inside| inside.contains('/') && !inside.contains(['"', '\'']));
    inside.map_or_else(|| whole.clone(), |inside| whole.part(inside))
}

/// Whether text that stands where a diagram may is a FEN. An error if it could be either.
pub(super) fn is_meant(text: &str, legend: &Legend) -> Result<bool, Error> {
    let text = text.trim();
    if text.len() > LONGEST_UNANNOUNCED || text.contains(['.', '#']) {
        return Ok(false);
    }
    let (placement, rest) = fields(text);
    let ranks = placement.trim_end_matches('/').split('/');
    let has_side = first_word(rest).and_then(side).is_some() && !rest.contains(['/', '\n']);
    let is_sound = ranks.clone().count() > 1
        && ranks.clone().map(width).all_equal_value().is_ok_and(|width| width.is_some());
    let rows = text.trim_end_matches('/').split('/').map(|row| cells(row.trim()).count());
    let is_diagram = rows.clone().all_equal();
    if has_side && !is_diagram && placement.contains('/') && (is_sound || legend.is_empty()) {
        // Its mistakes are then told as a FEN's.
        return Ok(true);
    }
    if !is_sound || !rest.is_empty() || legend.is_numbered || !legend.is_empty() && is_diagram {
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
    let mut marking = grid(problems, fen, ranks.map(|rank| (rank, cells(rank))), "*", legend)?;
    marking.chess_letters = true;
    marking.side_to_move = second_field.and_then(|word| Some((side(word)?, fen.span(word))));
    Some(marking)
}
