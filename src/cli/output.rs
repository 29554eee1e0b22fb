//! Standard output, output files, and text that is safe for a terminal.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::ending::Failure;

/// Buffered standard output. Once its reader has gone, it drops what it is given, so that the
/// command still ends with the exit code of its answer.
pub struct Stdout {
    inner: BufWriter<io::StdoutLock<'static>>,
    pub is_closed: bool,
}

impl Stdout {
    pub fn new() -> Self {
        Self { inner: BufWriter::with_capacity(1 << 16, io::stdout().lock()), is_closed: false }
    }

    pub fn json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, value)?;
        writeln!(self)
    }

    /// Prints a short answer as JSON or as a line of text.
    pub fn either(&mut self, json: bool, object: &serde_json::Value, text: &str) -> io::Result<()> {
        if json { self.json(object) } else { writeln!(self, "{text}") }
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        lines.into_iter().try_for_each(|line| writeln!(self, "{}", line.as_ref().trim_end()))
    }

    fn unless_closed(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        match if self.is_closed { Ok(()) } else { write(&mut self.inner) } {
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

/// An output file that appears whole or not at all.
pub struct OutputFile<'a> {
    path: &'a Path,
    target: std::path::PathBuf,
}

impl<'a> OutputFile<'a> {
    /// Checks before any long work that the file could be written, and is not the command's `input`.
    pub fn new(path: &'a Path, input: &Path) -> Result<Self, Failure> {
        // A link is written through rather than replaced.
        let file = Self { path, target: path.canonicalize().unwrap_or_else(|_| path.into()) };
        if input.canonicalize().is_ok_and(|input| input == file.target) {
            return Err(Failure::new(
                format!("{} is the input, which writing would destroy", path.display()),
                "name another file",
            ));
        }
        if file.target.is_dir() {
            return Err(file.failure(&io::ErrorKind::IsADirectory.into()));
        }
        if !file.is_device() {
            file.temporary().map_err(|error| file.failure(&error.kind().into()))?;
        }
        Ok(file)
    }

    pub fn write(
        &self,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let fill = |file: &std::fs::File| {
            let mut buffered = BufWriter::new(file);
            content(&mut buffered)?;
            buffered.flush()
        };
        let write = || {
            if self.is_device() {
                return fill(&std::fs::File::create(&self.target)?);
            }
            let temporary = self.temporary()?;
            fill(temporary.as_file())?;
            if let Ok(old) = self.target.metadata() {
                temporary.as_file().set_permissions(old.permissions())?;
            }
            temporary.as_file().sync_all()?;
            temporary.persist(&self.target).map(drop).map_err(|error| error.error)
        };
        write().map_err(|error| self.failure(&error))
    }

    fn is_device(&self) -> bool {
        self.target.metadata().is_ok_and(|metadata| !metadata.is_file())
    }

    fn temporary(&self) -> io::Result<tempfile::NamedTempFile> {
        let folder = self
            .target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        // Made like any new file, so that its permissions follow the umask.
        tempfile::Builder::new()
            .prefix(".kgraph")
            .make_in(folder, |path| std::fs::File::create_new(path))
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::new(
            format!("cannot write {}: {error}", self.path.display()),
            "name a file in a folder that exists, has room and may be written to",
        )
    }
}

/// Users' text on one line, with nothing in it that a terminal would act on.
pub fn harmless(text: &str) -> String {
    let is_command = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars()
        .map(|letter| {
            if letter.is_whitespace() {
                ' '
            } else if is_command(letter) {
                char::REPLACEMENT_CHARACTER
            } else {
                letter
            }
        })
        .collect()
}

/// A whole number with commas between its thousands.
pub fn grouped(number: &impl ToString) -> String {
    let digits = number.to_string();
    let comma =
        |index: usize| (index > 0 && (digits.len() - index).is_multiple_of(3)).then_some(',');
    digits
        .chars()
        .enumerate()
        .flat_map(|(index, digit)| comma(index).into_iter().chain([digit]))
        .collect()
}

/// `1 move`, `1,200 moves`, from the plural.
pub fn amount(number: &impl ToString, plural: &str) -> String {
    let number = grouped(number);
    format!("{number} {}", if number == "1" { plural.trim_end_matches('s') } else { plural })
}
