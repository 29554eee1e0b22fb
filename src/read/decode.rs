//! Bytes to clean text, however the file was saved.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::Error;

/// The size of the largest file that is read: 40 MiB, which holds a 4096x4096 diagram with spaces.
pub const MAX_FILE_BYTES: usize = 40 << 20;

/// Decodes a file, with plain line ends and spaces and without invisible marks.
pub(super) fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::too_large(
            "the file is larger than 40 MiB",
            "check that it is the right file",
        ));
    }
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=127, 0, ..]) => UTF_16LE,
        (None, [0, 1..=127, ..]) => UTF_16BE,
        (None, _) if std::str::from_utf8(bytes).is_ok() => UTF_8,
        (None, _) => WINDOWS_1252,
    };
    let (text, _, damaged) = encoding.decode(bytes);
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

/// Drops the Markdown fences around text that was copied from a forum or a manual. Line numbers stay.
fn unfenced(text: String) -> String {
    let inside = || {
        let body = text.trim().strip_prefix("```")?.strip_suffix("```")?;
        let blank_lines = text.len() - text.trim_start().len();
        Some(format!("{}{}", &text[..blank_lines], &body[body.find('\n')?..]))
    };
    inside().unwrap_or(text)
}

fn plain(letter: char) -> Option<char> {
    match letter {
        '\u{fe00}'..='\u{fe0f}'
        | '\u{feff}'
        | '\u{200b}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{2060}' => None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        _ if !letter.is_ascii() && letter.is_whitespace() => Some(' '),
        _ => Some(letter),
    }
}
