//! Makes users' text, such as a title, safe to put into XML, HTML and similar formats.

/// Replaces each control character, line breaks included, by a space. XML cannot hold most control
/// characters at all, not even escaped, and the same goes for U+FFFE and U+FFFF.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// Escapes text for XML or HTML. The result may stand inside an element, or in an attribute between
/// double quotes.
pub(crate) fn escape_xml(text: &str) -> String {
    one_line(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
