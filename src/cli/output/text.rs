//! Paragraphs and lists that fit a terminal.

use itertools::Itertools;
use kgraph::{Square, grouped};

/// A paragraph in lines that fit a terminal. An indented one is a row of a table, and stays whole.
pub fn wrapped(paragraph: &str) -> Vec<String> {
    if paragraph.starts_with(' ') {
        return vec![paragraph.into()];
    }
    textwrap::wrap(
        paragraph,
        textwrap::Options::new(80).word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
    .into_iter()
    .map(String::from)
    .collect()
}

/// The items, separated by spaces. A long list is cut short, and ends with `and 5 more`.
pub fn listed(items: &[impl ToString]) -> String {
    const SHOWN: usize = 16;
    let shown = items.iter().take(SHOWN).map(ToString::to_string).join(" ");
    if items.len() > SHOWN {
        format!("{shown} and {} more", grouped(&(items.len() - SHOWN)))
    } else {
        shown
    }
}

/// Gives a square its label.
pub type SquareNamer<'a> = &'a dyn Fn(Square) -> String;

/// The labels of `squares`, as [`listed`] gives them.
pub fn named(squares: &[Square], name: SquareNamer<'_>) -> String {
    listed(&squares.iter().copied().map(name).collect_vec())
}
