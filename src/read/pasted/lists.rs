//! A grid as a program prints it: `[[0, 11], [3, 8]]` or `["B.B", "W.W"]`.

use super::split::unquoted;
use super::table::{Remark, Row};
use crate::error::quoted;
use crate::read::legend::Legend;

const OPENING: [char; 2] = ['[', '{'];
const CLOSING: [char; 2] = [']', '}'];

pub(super) enum Listing<'t> {
    /// There is a list for each row.
    Nested,
    /// There is one list. The text inside its brackets is read as any other grid is.
    Flat(&'t str),
}

fn is_gap(letter: char) -> bool {
    letter == ',' || letter.is_whitespace()
}

fn is_bracket(letter: char) -> bool {
    OPENING.contains(&letter) || CLOSING.contains(&letter)
}

/// The lists inside numpy's `array([[0, 1]], dtype=int8)`, or else the whole text.
pub(super) fn without_array_call(text: &str) -> &str {
    let lists = || {
        let call = text.trim();
        let arguments = call.strip_prefix("np.").unwrap_or(call).strip_prefix("array(")?;
        let (lists, rest) = arguments.strip_suffix(')')?.split_at(arguments.rfind(']')? + 1);
        let rest = rest.trim_start_matches(is_gap);
        (rest.is_empty() || rest.starts_with("dtype=")).then_some(lists)
    };
    lists().unwrap_or(text)
}

/// What sort of list the text is, if it is one.
pub(super) fn listing<'t>(text: &'t str, legend: &Legend) -> Option<Listing<'t>> {
    let text = text.trim();
    let is_symbol = OPENING.into_iter().any(|bracket| legend.has_letter(bracket));
    if is_symbol {
        return None;
    }
    let rest = text.strip_prefix(OPENING)?;
    if let Some(items) = rest.strip_suffix(CLOSING).filter(|items| !items.contains(is_bracket)) {
        return Some(Listing::Flat(items));
    }
    // In `[W][.][B]` the brackets are around cells, not rows.
    let first = rest.split(CLOSING).next().unwrap_or_default();
    (first.contains(OPENING) || first.trim().contains(is_gap)).then_some(Listing::Nested)
}

/// The rows of nested lists.
pub(super) fn rows(text: &str) -> Result<Vec<Row<'_>>, Remark<'_>> {
    let mut rows = Vec::new();
    let mut depth = 0_usize;
    let mut is_in_row = false;
    let mut has_ended = false;
    for part in text.split_inclusive(is_bracket) {
        let content = part.trim_end_matches(is_bracket);
        let bracket = &part[content.len()..];
        let closes = part.ends_with(CLOSING);
        if is_in_row && closes {
            if has_ended {
                return Err(mistake(content, "this row comes after the end of the grid".into()));
            }
            rows.push(Row::new(content, cells(content)?));
        } else if let Some(word) = content.split(is_gap).find(|word| !["", ";"].contains(word)) {
            return Err(mistake(word, format!("{} is in no row of the lists", quoted(word))));
        }
        has_ended |= closes && !is_in_row;
        is_in_row = part.ends_with(OPENING);
        if is_in_row {
            depth += 1;
        } else if closes {
            if depth == 0 {
                return Err(mistake(bracket, "this bracket closes nothing".into()));
            }
            depth -= 1;
        }
    }
    if depth > 0 {
        return Err(mistake(text.trim(), "a bracket is never closed".into()));
    }
    Ok(rows)
}

fn cells(row: &str) -> Result<Vec<&str>, Remark<'_>> {
    let row = row.trim();
    if !row.contains(',') {
        return Ok(row.split_whitespace().map(unquoted).collect());
    }
    let cells: Vec<&str> = row.strip_suffix(',').unwrap_or(row).split(',').map(unquoted).collect();
    match cells.iter().find(|cell| cell.trim().contains(char::is_whitespace)) {
        Some(cell) => {
            Err(mistake(cell, format!("{} has no comma between its cells", quoted(cell))))
        }
        None => Ok(cells),
    }
}

fn mistake(place: &str, message: String) -> Remark<'_> {
    Remark::new(place, message, "write one list for each row, as in [[1, 4], [3, 2]]")
}
