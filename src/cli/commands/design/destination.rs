//! Where designs are written. A file that would be replaced is kept under another name, because its
//! owner may have edited it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf, is_separator};

use itertools::Itertools;
use kgraph::front_end::amount;
use kgraph::{Design, DesignOptions};

use crate::cli::failure::Failure;
use crate::cli::input::folder;
use crate::cli::interrupt;
use crate::cli::messages::warn;
use crate::cli::output::OutputFile;

pub enum Destination<'a> {
    /// One file, for the hardest puzzle.
    File(&'a Path),
    /// A file for each puzzle, named like `level_07.toml`.
    Folder {
        folder: &'a Path,
        prefix: &'static str,
        digits: usize,
        /// If files are appended: the number after which theirs begin.
        after: Option<usize>,
    },
}

impl<'a> Destination<'a> {
    /// Checks before the search that `path` can be written, and is not the `input`. With `after`,
    /// it is a folder to which files are appended, with numbers after that one.
    pub fn new(
        path: &'a Path,
        input: &Path,
        options: &DesignOptions,
        after: Option<usize>,
    ) -> Result<Self, Failure> {
        if !(after.is_some() || path.is_dir() || path.to_string_lossy().ends_with(is_separator)) {
            if options.levels.is_some_and(|levels| levels > 1) {
                return Err(Failure::new(
                    format!("{} is one file, and each level needs its own", path.display()),
                    "name a folder, with `/` at the end, as in `-o pack/`",
                ));
            }
            return OutputFile::new(path, &[input]).map(|_| Self::File(path));
        }
        // The search refuses a larger number later. Until then, the cap keeps this check quick.
        let count = options.levels.unwrap_or(options.top).min(100_000);
        let prefix = if options.levels.is_some() { "level_" } else { "puzzle_" };
        let destination =
            Self::Folder { folder: path, prefix, digits: count.to_string().len().max(2), after };
        // A new folder is made only once there is something to put in it.
        let missing = path.components().as_path().ancestors().take_while(|above| !above.is_dir());
        match missing.filter(|above| !above.as_os_str().is_empty()).last() {
            Some(new) if new.exists() => {
                let message = format!("{} is not a folder", new.display());
                return Err(Failure::new(message, "name another"));
            }
            Some(new) => drop(OutputFile::new(new, &[])?),
            None => {
                for file in destination.paths(count) {
                    OutputFile::new(&file, &[input])?;
                }
            }
        }
        Ok(destination)
    }

    /// The files that hold the first `count` puzzles.
    fn paths(&self, count: usize) -> impl Iterator<Item = PathBuf> {
        let count = if matches!(self, Self::File(_)) { 1 } else { count };
        (1..=count).map(move |number| match *self {
            Self::File(path) => path.into(),
            Self::Folder { folder, prefix, digits, after } => {
                let number = after.unwrap_or(0) + number;
                folder.join(format!("{prefix}{number:0digits$}.toml"))
            }
        })
    }

    /// Writes the designs, which are credited to `source`. For a folder, returns a line that says
    /// what was written.
    pub fn write(&self, designs: &[Design], source: &str) -> Result<Option<String>, Failure> {
        let files = || self.paths(designs.len()).zip(designs);
        let mut replaced = Vec::new();
        for (path, design) in files() {
            if holds_other_text(&path, &design.to_toml(source))? {
                replaced.push(path);
            }
        }
        if let Some(first) = replaced.first()
            && interrupt::was_raised()
        {
            warn(&format!(
                "the search was interrupted, so nothing was written; {} stays as it was",
                if let Self::Folder { folder, .. } = self { folder } else { first.as_path() }
                    .display()
            ));
            return Ok(None);
        }
        let write_all = || {
            self.keep_copies(&replaced).map_err(|error| {
                Failure::new(
                    format!("cannot keep a copy of {}: {error}", replaced[0].display()),
                    "nothing was replaced; name a new file or folder after `-o`",
                )
            })?;
            if let Self::Folder { folder, .. } = self {
                fs::create_dir_all(folder)?;
            }
            files().try_for_each(|(path, design)| {
                let text = design.to_toml(source);
                OutputFile::new(&path, &[])?.write(|out| out.write_all(text.as_bytes()))
            })
        };
        // A first Ctrl-C must not leave half of one pack and half of another.
        if replaced.is_empty() {
            write_all()
        } else {
            interrupt::while_searching(|_| write_all())
        }?;
        let Self::Folder { folder, prefix, after, .. } = self else { return Ok(None) };
        if after.is_none() {
            self.warn_of_older_files(folder, prefix, designs.len())?;
        }
        // The warning about replaced files has scrolled away by the time that this is printed.
        let replacing = match replaced.len() {
            0 => String::new(),
            count => format!(", in place of {count} from before; `--append` would have added them"),
        };
        let files = amount(&designs.len(), "files");
        Ok(Some(format!("Wrote {files} to {}{replacing}.", folder.display())))
    }

    /// Copies the files that are about to be replaced to a new place, and says where that is.
    fn keep_copies(&self, replaced: &[PathBuf]) -> io::Result<()> {
        if replaced.is_empty() {
            return Ok(());
        }
        match *self {
            Self::File(path) => {
                let name = |number: usize| path.with_added_extension(format!("{number}.bak"));
                let copy = first_unused(name, |copy| File::create_new(copy).map(drop))?;
                copy_to_disk(path, &copy)?;
                warn(&format!("the earlier {} is now {}", path.display(), copy.display()));
            }
            // `check` and `render` do not look into inner folders, so these are not in the pack.
            Self::Folder { folder, .. } => {
                let name = |number: usize| folder.join(format!("replaced_{number}"));
                let copies = first_unused(name, |copies| fs::create_dir(copies))?;
                for path in replaced {
                    copy_to_disk(path, &copies.join(path.file_name().unwrap_or_default()))?;
                }
                warn(&format!(
                    "moved {} with other content to {}; to add levels instead, use `--append`",
                    amount(&replaced.len(), "earlier files"),
                    copies.display()
                ));
            }
        }
        Ok(())
    }

    fn warn_of_older_files(&self, folder: &Path, prefix: &str, written: usize) -> io::Result<()> {
        let written = self.paths(written).collect_vec();
        let is_older = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(prefix) && written.binary_search(file).is_err()
        };
        if let Some(older) = folder::toml_files(folder)?.into_iter().find(is_older) {
            warn(&format!("the folder also has files from before, such as {}", older.display()));
        }
        Ok(())
    }
}

/// Whether writing `text` to `path` would destroy anything.
fn holds_other_text(path: &Path, text: &str) -> Result<bool, Failure> {
    if !(path.exists() && OutputFile::new(path, &[])?.replaces_a_file()) {
        return Ok(false);
    }
    let length = path.metadata()?.len();
    Ok(length > 0 && (length != text.len() as u64 || fs::read(path)? != text.as_bytes()))
}

/// Creates the first of `name(1)`, `name(2)` and so on that does not exist yet.
fn first_unused(
    name: impl Fn(usize) -> PathBuf,
    create: impl Fn(&Path) -> io::Result<()>,
) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        match create(&name(number)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            result => return result.map(|()| name(number)),
        }
    }
}

/// Returns only once the copy would survive a power cut.
fn copy_to_disk(from: &Path, to: &Path) -> io::Result<()> {
    fs::copy(from, to)?;
    File::options().append(true).open(to)?.sync_all()
}
