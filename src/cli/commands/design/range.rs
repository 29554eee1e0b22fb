//! Arguments that are a number or a range of them.

use std::ops::RangeInclusive;

const HELP: &str = "write a whole number, or a range such as 10..30 that includes both ends";

/// `7`, `7..9`, `7..` or `..9`.
pub fn parse(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let number = |text: &str| text.trim().parse().map_err(|_| HELP);
    let end =
        |text: &str, open: usize| if text.trim().is_empty() { Ok(open) } else { number(text) };
    match text.split_once("..=").or(text.split_once("..")) {
        Some((first, last)) => Ok(end(first, 0)?..=end(last, usize::MAX)?),
        None => Ok(number(text)?..=number(text)?),
    }
}

/// Like [`parse`], but neither end may be left out.
pub fn closed(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    if text.trim().starts_with("..") || text.trim().ends_with(['.', '=']) {
        return Err("give both ends, as in 8..12");
    }
    parse(text)
}

/// The range as [`parse`] reads it.
pub fn written(range: &RangeInclusive<usize>) -> String {
    match (*range.start(), *range.end()) {
        (first, usize::MAX) => format!("{first}.."),
        (first, last) if first == last => first.to_string(),
        (0, last) => format!("..{last}"),
        (first, last) => format!("{first}..{last}"),
    }
}
