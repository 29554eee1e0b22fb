//! Standard output, for text and for JSON. Control characters in users' text are made harmless
//! first, so that a terminal does not act on them.

use std::io::{self, BufWriter, Write};

use kgraph::harmless;
use serde::Serialize;

use crate::cli::messages::warnings;

/// An answer with the keys that every command may add.
#[derive(Serialize)]
struct Annotated<Answer> {
    #[serde(flatten)]
    answer: Answer,
    #[serde(skip_serializing_if = "Option::is_none")]
    as_read: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

/// Compact JSON that also escapes the characters beyond ASCII that a terminal would act on.
struct TerminalSafe;

impl serde_json::ser::Formatter for TerminalSafe {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.is_ascii() {
            return out.write_all(text.as_bytes());
        }
        text.chars().zip(harmless(text).chars()).try_for_each(|(letter, shown)| {
            if letter == shown {
                write!(out, "{letter}")
            } else {
                write!(out, "\\u{:04x}", u32::from(letter))
            }
        })
    }
}

/// Buffered standard output. Once its reader has gone, it drops what it is given, so that the
/// command still ends with the exit code of its answer.
pub struct Stdout {
    inner: BufWriter<io::StdoutLock<'static>>,
    /// Whether the reader has gone, as `head` does after its last line.
    pub is_closed: bool,
    /// Whether the command's one JSON object has been printed.
    has_json: bool,
    /// The diagram that pasted input was read as, for the JSON.
    pub as_read: Option<String>,
}

impl Stdout {
    pub fn new() -> Self {
        Self {
            inner: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
            is_closed: false,
            has_json: false,
            as_read: None,
        }
    }

    /// Prints the command's one JSON object, with `as_read` and the warnings so far added to it.
    pub fn json(&mut self, answer: &impl Serialize) -> io::Result<()> {
        self.has_json = true;
        let object =
            Annotated { answer, as_read: self.as_read.take(), warnings: warnings().clone() };
        let mut serializer = serde_json::Serializer::with_formatter(&mut *self, TerminalSafe);
        object.serialize(&mut serializer)?;
        writeln!(self)
    }

    /// Prints an error as the command's JSON object, unless an answer has been printed already. A
    /// failure to print is ignored, because the error is also reported on standard error.
    pub fn error_json(&mut self, value: &serde_json::Value) {
        if !self.has_json {
            let _ = self.json(value).and_then(|()| self.flush());
        }
    }

    /// Prints a short answer as JSON or as a line of text.
    pub fn either(&mut self, json: bool, object: &impl Serialize, text: &str) -> io::Result<()> {
        if json { self.json(object) } else { self.lines([text]) }
    }

    /// Prints lines that may hold users' text.
    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        lines
            .into_iter()
            .try_for_each(|line| writeln!(self, "{}", harmless(line.as_ref().trim_end())))
    }

    /// Calls `write`, unless the reader has gone. A broken pipe shows that it has, and is no error.
    fn unless_closed(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        match write(&mut self.inner) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_closed = true,
            result => result?,
        }
        Ok(())
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(|out| out.flush())
    }
}
