//! Words and numbers for people.

use itertools::Itertools;
use kgraph::Square;
pub use kgraph::{grouped, harmless};

/// `1 move`, `1,200 moves`, from the plural.
pub fn amount(number: &impl ToString, plural: &str) -> String {
    let number = grouped(number);
    format!("{number} {}", if number == "1" { plural.trim_end_matches('s') } else { plural })
}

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

/// Items apart by spaces, and of many only the first few.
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
pub type Name<'a> = &'a dyn Fn(Square) -> String;

pub fn named(squares: &[Square], name: Name<'_>) -> String {
    listed(&squares.iter().copied().map(name).collect_vec())
}
