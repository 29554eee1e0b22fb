//! A grid as a program prints it: `[[0, 11], [3, 8]]`, with any brackets, commas and quotes.

use super::{Mistake, Row};
use crate::error::{Error, quoted};
use crate::read::legend::Legend;

const OPENING: [char; 2] = ['[', '{'];
const CLOSING: [char; 2] = [']', '}'];

fn is_gap(letter: char) -> bool {
    letter == ',' || letter.is_whitespace()
}

pub(super) fn are_nested(text: &str, legend: &Legend) -> bool {
    let text = text.trim();
    // In `[W][.][B]` the brackets are around cells, not rows.
    let first = text.split(CLOSING).next().unwrap_or_default();
    let has_rows = first.matches(OPENING).count() > 1
        || first.trim_start_matches(OPENING).trim().contains(is_gap);
    text.starts_with(OPENING)
        && has_rows
        && !OPENING.into_iter().any(|bracket| legend.has_letter(bracket))
}

pub(super) fn rows(text: &str) -> Result<Vec<Row<'_>>, Mistake<'_>> {
    let mut rows = Vec::new();
    let mut depth = 0_usize;
    let mut is_innermost = false;
    let is_bracket = |letter: char| OPENING.contains(&letter) || CLOSING.contains(&letter);
    for part in text.split_inclusive(is_bracket) {
        let content = part.trim_end_matches(is_bracket);
        let closes = part.ends_with(CLOSING);
        if is_innermost && closes {
            rows.push(Row::new(content, cells(content)?.into_iter()));
        } else if let Some(word) = content.split(is_gap).find(|word| !["", ";"].contains(word)) {
            return Err(mistake(word, format!("{} is in no row of the lists", quoted(word))));
        }
        is_innermost = part.ends_with(OPENING);
        depth = (depth + usize::from(is_innermost))
            .checked_sub(closes.into())
            .ok_or_else(|| mistake(&part[content.len()..], "this bracket closes nothing".into()))?;
    }
    if depth > 0 {
        return Err(mistake(text.trim(), "a bracket is never closed".into()));
    }
    Ok(rows)
}

fn cells(row: &str) -> Result<Vec<&str>, Mistake<'_>> {
    let row = row.trim();
    if !row.contains(',') {
        return Ok(row.split_whitespace().map(unquoted).collect());
    }
    let cells: Vec<&str> = row.strip_suffix(',').unwrap_or(row).split(',').map(str::trim).collect();
    match cells.iter().find(|cell| unquoted(cell).contains(char::is_whitespace)) {
        Some(cell) => {
            Err(mistake(cell, format!("{} has no comma between its cells", quoted(cell))))
        }
        None => Ok(cells.into_iter().map(unquoted).collect()),
    }
}

fn unquoted(cell: &str) -> &str {
    let inside = |quote: char| cell.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(cell).trim()
}

fn mistake(text: &str, message: String) -> Mistake<'_> {
    (text, Error::invalid(message, "write one list for each row, as in [[1, 4], [3, 2]]"))
}
