//! Folders of puzzles or of solutions.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::source;
use crate::cli::failure::Failure;
use crate::cli::messages::warn;

/// The files in a folder, in order. Hidden ones are left out, as a shell leaves them out.
fn visible_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut files = entries.collect::<io::Result<Vec<_>>>()?;
    files.retain(|path| {
        path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
            && !path.is_dir()
    });
    // A number at the end of a name is compared as a number, so `level_99` is before `level_100`.
    files.sort_by_cached_key(|path| (split_number(path), path.clone()));
    Ok(files)
}

/// A file's name without its extension, as the text before any last number, and that number.
pub fn split_number(path: &Path) -> (String, Option<usize>) {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let text = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (text.into(), stem[text.len()..].parse().ok())
}

/// The `.toml` files in a folder, in order.
pub fn toml_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = visible_files(folder)?;
    files.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")));
    Ok(files)
}

/// The puzzles that an argument stands for: the `.toml` files in it if it is a folder, or else the
/// argument itself.
pub fn puzzles_at(argument: &Path) -> Result<Vec<PathBuf>, Failure> {
    files_at(argument, toml_files, ".toml file", "puzzles")
}

/// The solutions that an argument stands for: all files in it if it is a folder, or else the
/// argument itself.
pub fn solutions_at(argument: &Path) -> Result<Vec<PathBuf>, Failure> {
    let entries = fs::read_dir(argument).into_iter().flatten().flatten();
    for inner in entries.map(|entry| entry.path()).filter(|path| path.is_dir()) {
        warn(&format!("{} is a folder, so it is not marked unless you name it", inner.display()));
    }
    files_at(argument, visible_files, "file", "solutions")
}

/// The files that `list` finds if `argument` is a folder, or else the argument itself. If it finds
/// none, the error says that the folder has no `file_noun`, and asks for one with the `contents`.
fn files_at(
    argument: &Path,
    list: fn(&Path) -> io::Result<Vec<PathBuf>>,
    file_noun: &str,
    contents: &str,
) -> Result<Vec<PathBuf>, Failure> {
    if source::is_stdin(argument) || !argument.is_dir() {
        return Ok(vec![argument.into()]);
    }
    let files = list(argument).map_err(|error| source::unreadable(argument, &error))?;
    if files.is_empty() {
        return Err(Failure::new(
            format!("{} has no {file_noun}", argument.display()),
            format!(
                "name the folder that holds the {contents}; folders inside it are not searched"
            ),
        ));
    }
    Ok(files)
}
