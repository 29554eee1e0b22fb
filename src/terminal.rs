//! Makes text from a user's file safe to print. Such text could hold escape sequences that clear
//! the screen, or characters that make a line read from right to left.

/// Whether this is a control character, or one that overrides the direction of text.
pub(crate) fn is_terminal_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with nothing in it that a terminal would act on.
///
/// ```
/// assert_eq!(kgraph::harmless("a\n\x1b[2J"), "a \u{fffd}[2J");
/// ```
#[must_use]
pub fn harmless(text: &str) -> String {
    let shown = |letter: char| match letter {
        _ if letter.is_whitespace() => ' ',
        _ if is_terminal_control(letter) => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(shown).collect()
}
