//! Bytes to clean text, however the file was saved.

use super::encoding::encoding_of;
use crate::error::Error;

/// The size of the largest file that is read: 40 MiB, which holds a 4096x4096 diagram with spaces.
pub const MAX_FILE_BYTES: usize = 40 << 20;

/// These end lines in some files, and in others stand inside a string or a comment.
pub(super) const RARE_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// The text with `\n` for its rare line ends.
pub(crate) fn plain_lines(text: &str) -> String {
    text.replace(RARE_LINE_ENDS, "\n")
}

/// Decodes a file, with plain line ends and spaces and without invisible marks.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::too_large(
            "the file is larger than 40 MiB",
            "check that it is the right file",
        ));
    }
    let (text, _, damaged) = encoding_of(bytes).0.decode(bytes);
    if damaged || text.contains('\0') {
        return Err(Error::invalid(
            "this is not a text file, or its encoding is damaged",
            "save it as plain text in UTF-8",
        ));
    }
    if text.is_ascii() && !text.contains(['\r', '\x1a']) {
        return Ok(unfenced(text.into_owned()));
    }
    // DOS tools end a file with ^Z, and a doubly converted one has CR CR LF.
    let text = text.trim_end_matches('\x1a').replace("\r\r\n", "\n").replace("\r\n", "\n");
    Ok(unfenced(text.chars().filter_map(plain).collect()))
}

/// Drops the Markdown fences around text that was copied from a forum or a manual. Line numbers
/// stay.
fn unfenced(text: String) -> String {
    let inside = || {
        let body = text.trim().strip_prefix("```")?.strip_suffix("```")?;
        let blank_lines = text.len() - text.trim_start().len();
        Some(format!(
            "{}{}",
            &text[..blank_lines],
            &body[body.find(|end| end == '\n' || RARE_LINE_ENDS.contains(&end))?..]
        ))
    };
    inside().unwrap_or(text)
}

/// Drops an invisible mark, and replaces a carriage return or an unusual space by the usual one.
fn plain(letter: char) -> Option<char> {
    match letter {
        '\u{fe00}'..='\u{fe0f}'
        | '\u{feff}'
        | '\u{200b}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{2060}' => None,
        '\r' => Some('\n'),
        _ if RARE_LINE_ENDS.contains(&letter) => Some(letter),
        _ if !letter.is_ascii() && letter.is_whitespace() => Some(' '),
        _ => Some(letter),
    }
}
