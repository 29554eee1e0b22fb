//! Words and numbers for people.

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
