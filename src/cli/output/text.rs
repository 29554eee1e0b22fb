//! Paragraphs that fit a terminal.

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
