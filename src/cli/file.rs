//! Output files.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::ending::Failure;
use super::interrupt;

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
            interrupt::remove_on_exit(temporary.path());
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
