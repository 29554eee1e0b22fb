//! Where designs are written.

use std::path::{Path, PathBuf, is_separator};

use itertools::Itertools;
use kgraph::{Design, DesignOptions};

use crate::cli::ending::{Failure, warn};
use crate::cli::file::OutputFile;
use crate::cli::folder;
use crate::cli::text::amount;

pub enum Target<'a> {
    /// For the hardest.
    File(OutputFile<'a>),
    Folder {
        folder: &'a Path,
        /// What each file's name begins with.
        stem: &'static str,
        /// One for each puzzle that may be found.
        files: Vec<PathBuf>,
    },
}

impl<'a> Target<'a> {
    /// Checks before the search that `path` can be written, and spares the `input`.
    pub fn new(path: &'a Path, input: &Path, options: &DesignOptions) -> Result<Self, Failure> {
        if !(path.is_dir() || path.to_string_lossy().ends_with(is_separator)) {
            if options.levels.is_some_and(|levels| levels > 1) {
                return Err(Failure::new(
                    format!("{} is one file, and each level needs its own", path.display()),
                    "name a folder, with `/` at the end, as in `-o pack/`",
                ));
            }
            return OutputFile::new(path, &[input]).map(Self::File);
        }
        // A number past the limits is refused by the search.
        let count = options.levels.unwrap_or(options.top).min(100_000);
        let stem = if options.levels.is_some() { "level_" } else { "puzzle_" };
        let digits = count.to_string().len().max(2);
        let files = (1..=count).map(|number| path.join(format!("{stem}{number:0digits$}.toml")));
        let files = files.collect_vec();
        // A new folder is made only once there is something to put in it.
        let first_missing =
            path.components().as_path().ancestors().take_while(|above| !above.is_dir());
        match first_missing.filter(|above| !above.as_os_str().is_empty()).last() {
            Some(new) if new.exists() => {
                return Err(Failure::new(
                    format!("{} is not a folder", new.display()),
                    "name another",
                ));
            }
            Some(new) => drop(OutputFile::new(new, &[])?),
            None => files.iter().try_for_each(|file| OutputFile::new(file, &[input]).map(drop))?,
        }
        Ok(Self::Folder { folder: path, stem, files })
    }

    /// `designs` is not empty. Returns a line that says what a folder got.
    pub fn write(&self, designs: &[Design], source: &str) -> Result<Option<String>, Failure> {
        let write = |file: &OutputFile<'_>, design: &Design| {
            file.write(|out| out.write_all(design.to_toml(source).as_bytes()))
        };
        let (folder, stem, files) = match self {
            Self::File(file) => return write(file, &designs[0]).map(|()| None),
            Self::Folder { folder, stem, files } => (folder, stem, &files[..designs.len()]),
        };
        std::fs::create_dir_all(folder)?;
        for (file, design) in files.iter().zip(designs) {
            write(&OutputFile::new(file, &[])?, design)?;
        }

        let is_stale = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(stem) && files.binary_search(file).is_err()
        };
        if let Some(stale) = folder::toml_files(folder)?.into_iter().find(is_stale) {
            warn(&format!("the folder also has files from before, such as {}", stale.display()));
        }
        Ok(Some(format!("Wrote {} to {}.", amount(&files.len(), "files"), folder.display())))
    }
}
