//! Bytes to UTF-8, for files and streams alike.

use std::io::{self, BufRead, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The detector is slow, and learns nothing more after this many bytes.
const SAMPLE_BYTES: usize = 1 << 16;

/// The encoding of text that begins with `head`, and where it first fails to be Unicode.
pub(super) fn encoding_of(head: &[u8]) -> (&'static Encoding, Option<usize>) {
    if let Some((encoding, _)) = Encoding::for_bom(head) {
        return (encoding, None);
    }
    // A file may be UTF-16 with no byte order mark, which no detector looks for. Its first
    // character is then ASCII with a zero byte beside it.
    match head {
        [1..=127, 0, ..] => return (UTF_16LE, None),
        [0, 1..=127, ..] => return (UTF_16BE, None),
        _ => {}
    }
    match std::str::from_utf8(head) {
        Ok(_) => (UTF_8, None),
        Err(error) => {
            let stray = error.valid_up_to();
            let sample =
                &head[stray.saturating_sub(SAMPLE_BYTES)..head.len().min(stray + SAMPLE_BYTES)];
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(sample, false);
            // The detector takes a web domain as a hint. `fr` makes it prefer Windows-1252.
            (detector.guess(Some(b"fr"), Utf8Detection::Deny), Some(stray))
        }
    }
}

/// Reads text in any encoding that a puzzle file may have, and gives it as UTF-8.
///
/// ```
/// let mut reader = kgraph::TextReader::new(&b"caf\xe9 au lait"[..])?;
/// assert!(reader.warning().is_some_and(|warning| warning.contains("windows-1252")));
/// assert_eq!(std::io::read_to_string(reader)?, "café au lait");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct TextReader<R> {
    decoder: DecodeReaderBytes<R, Vec<u8>>,
    warning: Option<String>,
}

impl<R: BufRead> TextReader<R> {
    /// Chooses the encoding by the whole lines that the first read brings.
    ///
    /// # Errors
    /// Those of `source`.
    pub fn new(mut source: R) -> io::Result<Self> {
        let head = source.fill_buf()?;
        // A read can end inside a character, but a line cannot. At least three bytes are kept,
        // which is the length of the longest byte order mark.
        let head = head
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(head, |end| &head[..head.len().min(end.max(2) + 1)]);
        let (encoding, stray) = encoding_of(head);
        let warning = stray.map(|stray| {
            let line = head[..stray].split(|&byte| byte == b'\n').count();
            format!(
                "byte 0x{:02X} on line {line} is not Unicode, so the whole text was read as {}; \
                 save it as UTF-8 if any letter looks wrong",
                head[stray],
                encoding.name()
            )
        });
        let mut builder = DecodeReaderBytesBuilder::new();
        let decoder = builder.encoding(Some(encoding)).strip_bom(true).build(source);
        Ok(Self { decoder, warning })
    }

    /// What a person should be told, if the text is not Unicode.
    #[must_use]
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }
}

impl<R: Read> Read for TextReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer)
    }
}
