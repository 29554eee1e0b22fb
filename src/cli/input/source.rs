//! Reads a file, or standard input, which the path `-` stands for.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use kgraph::front_end::collection;
use kgraph::{MAX_FILE_BYTES, ReadError, TextReader};

use crate::cli::failure::Failure;
use crate::cli::messages::{note, warn};

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The text of the built-in puzzle that an argument names. A file of that name wins, and a name
/// that ends in `.toml` is always a file's.
pub fn built_in(argument: &Path) -> Option<&'static str> {
    let is_file = argument.extension().is_some() || argument.exists() && !argument.is_dir();
    let (_, text) = collection::find(argument.to_str().filter(|_| !is_file)?)?;
    Some(text)
}

/// What messages call the input.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

pub fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if is_stdin(path) {
        if io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Ctrl-Z and then Enter" } else { "Ctrl-D" };
            note(&format!("Reading from the keyboard; end with {keys}."));
        }
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, &error))?))
}

/// The failure for an input that cannot be opened or read.
pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    let stem = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    let as_toml = path.with_extension("toml");
    let help = match collection::nearest(stem) {
        _ if as_toml != path && as_toml.is_file() => format!("did you mean {}?", as_toml.display()),
        // The name of a built-in puzzle gets here only where a puzzle is not what is wanted.
        Some(name) if path == Path::new(name) => {
            format!("`{name}` is a built-in puzzle, but here the path of a file is wanted")
        }
        Some(name) => format!(
            "check the path; for the built-in puzzle `{name}`, give that name alone, with no \
             folder or extension"
        ),
        None => "check the path. A puzzle or a board can also be a diagram such as B.B/.../W.W, a \
                 size such as 8x8, or a name that `kgraph puzzles` lists; `-` is standard input"
            .into(),
    };
    Failure::new(format!("cannot read {}: {error}", name(path)), help)
}

/// Reads a file with `parse`, taking in no more of it than the size limit allows.
pub fn read<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, ReadError>,
) -> Result<T, Failure> {
    let limit = MAX_FILE_BYTES as u64;
    if !is_stdin(path) && path.metadata().is_ok_and(|metadata| metadata.len() > limit) {
        return Err(Failure::new(
            format!("{} is larger than {} MiB", name(path), limit >> 20),
            "check that it is the right file",
        ));
    }
    let mut bytes = Vec::new();
    open(path)?
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(path, &error))?;
    // This is only for the warning about the encoding. That looks at whole lines, so the last line
    // is ended for the moment.
    bytes.push(b'\n');
    decoded(&bytes[..], path)?;
    bytes.pop();
    parse(&bytes).map_err(|error| Failure::File(name(path), error))
}

/// The text of `source`, after a warning if it is not Unicode.
pub fn decoded<R: BufRead>(source: R, path: &Path) -> Result<TextReader<R>, Failure> {
    let reader = TextReader::new(source).map_err(|error| unreadable(path, &error))?;
    if let Some(warning) = reader.warning() {
        warn(&format!("in {}, {warning}", name(path)));
    }
    Ok(reader)
}

pub fn at_most_one_stdin<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Result<(), Failure> {
    if paths.into_iter().filter(|path| is_stdin(path)).count() > 1 {
        return Err(Failure::new(
            "two arguments are `-`, but there is only one standard input",
            "put one of the two in a file",
        ));
    }
    Ok(())
}
