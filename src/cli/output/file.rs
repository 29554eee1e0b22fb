//! Writes an output file whole or not at all.
//!
//! The content goes to a temporary file in the same folder, which is renamed once it is complete.
//! If the path is a symbolic link, the file that it leads to is replaced, and the link stays.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::cli::failure::Failure;
use crate::cli::{input, interrupt};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// What a path leads to, which decides how it is written.
enum OutputKind {
    /// An ordinary file, which is replaced whole or not at all.
    File(PathBuf),
    /// The program's own output under another name, such as `/dev/stdout`.
    Stdout,
    /// A device, a pipe, or a file that the caller has opened. It is only ever added to.
    Stream,
}

pub struct OutputFile<'a> {
    path: &'a Path,
    kind: OutputKind,
}

/// Where a chain of symbolic links ends.
struct LinkEnd {
    /// A file may or may not be there.
    path: PathBuf,
    /// Whether it is one of the process's open file descriptors, such as `/dev/fd/1`.
    is_descriptor: bool,
}

fn follow_links(path: &Path) -> io::Result<LinkEnd> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = folder_of(&path).canonicalize()?;
        let is_descriptor =
            folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"));
        match path.read_link() {
            Ok(next) if !is_descriptor => path = folder.join(next),
            _ => return Ok(LinkEnd { path, is_descriptor }),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A handle that is equal for any two names of one ordinary file. A pipe gets none, because opening
/// it could wait for ever.
fn identity(path: &Path) -> Option<Handle> {
    if input::is_stdin(path) {
        Handle::stdin().ok()
    } else if path.is_file() {
        Handle::from_path(path).ok()
    } else {
        None
    }
}

impl<'a> OutputFile<'a> {
    /// Checks before any long work that the file could be written, and is none of the command's
    /// `inputs`.
    pub fn new(path: &'a Path, inputs: &[&Path]) -> Result<Self, Failure> {
        let own = if input::is_stdin(path) { None } else { identity(path) };
        if own.is_some() && inputs.iter().any(|input| identity(input) == own) {
            return Err(Failure::new(
                format!("{} is an input, which writing would destroy", path.display()),
                "name another file",
            ));
        }
        let kind = Self::kind(path).map_err(|error| failure(path, &error))?;
        Ok(Self { path, kind })
    }

    pub fn stdout() -> Self {
        Self { path: Path::new("standard output"), kind: OutputKind::Stdout }
    }

    /// Finds out what `path` leads to, and tries whether a file there could be replaced.
    fn kind(path: &Path) -> io::Result<OutputKind> {
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it is a folder"));
        }
        let LinkEnd { path: end, is_descriptor } = follow_links(path)?;
        if is_descriptor {
            end.metadata()?;
            // Descriptor 1 is standard output.
            return Ok(if end.ends_with("1") { OutputKind::Stdout } else { OutputKind::Stream });
        }
        match end.metadata() {
            Ok(old) if !old.is_file() => return Ok(OutputKind::Stream),
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            Ok(_) => drop(File::options().append(true).open(&end)?),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) => {}
        }
        // This is only a trial. The temporary file is removed again at once.
        temporary_beside(&end)?;
        Ok(OutputKind::File(end))
    }

    /// Whether other text on standard output would end up inside it.
    pub fn is_stdout(&self) -> bool {
        matches!(self.kind, OutputKind::Stdout)
    }

    /// Whether writing would replace an existing file, rather than make one or add to a stream.
    pub fn replaces_a_file(&self) -> bool {
        matches!(&self.kind, OutputKind::File(end) if end.exists())
    }

    /// Writes the file with what `content` puts out.
    pub fn write(
        &self,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        self.try_write(content).map_err(|error| failure(self.path, &error))
    }

    fn try_write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let fill = |file: &mut dyn Write| {
            let mut buffered = BufWriter::new(file);
            content(&mut buffered)?;
            buffered.flush()
        };
        let end = match &self.kind {
            OutputKind::Stdout => return fill(&mut io::stdout()),
            OutputKind::Stream => return fill(&mut File::options().append(true).open(self.path)?),
            OutputKind::File(end) => end,
        };
        let mut temporary = temporary_beside(end)?;
        interrupt::remove_on_exit(temporary.path());
        fill(temporary.as_file_mut())?;
        if let Ok(old) = end.metadata() {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        temporary.as_file().sync_all()?;
        temporary.persist(end).map(drop).map_err(|error| error.error)
    }
}

fn temporary_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    // Made like any new file, so that its permissions follow the umask.
    tempfile::Builder::new()
        .prefix(".kgraph")
        .make_in(folder_of(path), |path| File::create_new(path))
}

/// The failure to report. The library passes its own errors, and Ctrl-C, inside an `io::Error`.
fn failure(path: &Path, error: &io::Error) -> Failure {
    let cause = error.get_ref();
    if let Some(refusal) = cause.and_then(|cause| cause.downcast_ref::<kgraph::Error>()) {
        return refusal.clone().into();
    }
    if cause.and_then(|cause| cause.downcast_ref::<kgraph::Stop>()).is_some() {
        return Failure::Interrupted(format!("{} was not written", path.display()));
    }
    let reason = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".into(),
        io::ErrorKind::PermissionDenied => "permission is denied".into(),
        _ => error.to_string(),
    };
    Failure::new(
        format!("cannot write {}: {reason}", path.display()),
        "name a file that may be written to, in a folder that exists and has room",
    )
}
