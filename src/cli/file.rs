//! Output files.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::ending::Failure;
use super::{input, interrupt};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

enum Target {
    /// An ordinary file, which is replaced whole or not at all.
    File(PathBuf),
    /// The program's own output under another name, such as `/dev/stdout`.
    Stdout,
    /// A device, a pipe, or a file that the caller has opened. It is only ever added to.
    Stream,
}

pub struct OutputFile<'a> {
    path: &'a Path,
    target: Target,
}

/// Where a chain of links ends: at a file, whether or not it is there, or at an open descriptor.
fn follow_links(path: &Path) -> io::Result<(PathBuf, bool)> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = folder_of(&path).canonicalize()?;
        let is_descriptor =
            folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"));
        match path.read_link() {
            Ok(next) if !is_descriptor => path = folder.join(next),
            _ => return Ok((path, is_descriptor)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The identity of an ordinary file. Opening a pipe to ask could wait for ever.
fn identity(path: &Path) -> Option<Handle> {
    if input::is_stdin(path) {
        Handle::stdin().ok()
    } else {
        path.is_file().then(|| Handle::from_path(path).ok())?
    }
}

impl<'a> OutputFile<'a> {
    /// Checks before any long work that the file could be written, and is none of the command's
    /// `inputs`.
    pub fn new(path: &'a Path, inputs: &[&Path]) -> Result<Self, Failure> {
        let own = identity(path).filter(|_| !input::is_stdin(path));
        if own.is_some() && inputs.iter().any(|input| identity(input) == own) {
            return Err(Failure::new(
                format!("{} is an input, which writing would destroy", path.display()),
                "name another file",
            ));
        }
        let target = Self::target(path).map_err(|error| failure(path, &error))?;
        Ok(Self { path, target })
    }

    pub fn stdout() -> Self {
        Self { path: Path::new("standard output"), target: Target::Stdout }
    }

    fn target(path: &Path) -> io::Result<Target> {
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it is a folder"));
        }
        let (end, is_descriptor) = follow_links(path)?;
        if is_descriptor {
            end.metadata()?;
            return Ok(if end.ends_with("1") { Target::Stdout } else { Target::Stream });
        }
        match end.metadata() {
            Ok(old) if !old.is_file() => return Ok(Target::Stream),
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            Ok(_) => drop(File::options().append(true).open(&end)?),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) => {}
        }
        temporary_beside(&end)?;
        Ok(Target::File(end))
    }

    /// Whether other text on standard output would end up inside it.
    pub fn is_stdout(&self) -> bool {
        matches!(self.target, Target::Stdout)
    }

    /// Whether writing would replace an existing file, rather than make one or add to a stream.
    pub fn replaces_a_file(&self) -> bool {
        matches!(&self.target, Target::File(end) if end.exists())
    }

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
        let end = match &self.target {
            Target::Stdout => return fill(&mut io::stdout()),
            Target::Stream => return fill(&mut File::options().append(true).open(self.path)?),
            Target::File(end) => end,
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
