//! Folders of puzzles.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::source;
use crate::cli::failure::Failure;

/// The `.toml` files in a folder, by name. Hidden ones are left out, as a shell leaves them out.
pub fn toml_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut files = entries.collect::<io::Result<Vec<_>>>()?;
    files.retain(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
            && path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
            && !path.is_dir()
    });
    files.sort_unstable();
    Ok(files)
}

/// The puzzles that an argument stands for: the files in it if it is a folder, or else the argument
/// itself.
pub fn puzzles_at(argument: &Path) -> Result<Vec<PathBuf>, Failure> {
    if source::is_stdin(argument) || !argument.is_dir() {
        return Ok(vec![argument.into()]);
    }
    let files = toml_files(argument).map_err(|error| source::unreadable(argument, &error))?;
    if files.is_empty() {
        return Err(Failure::new(
            format!("{} has no .toml file", argument.display()),
            "name the folder that holds the puzzles; folders inside it are not searched",
        ));
    }
    Ok(files)
}
