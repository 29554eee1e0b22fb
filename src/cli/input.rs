//! Files, standard input and board sizes as arguments.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use kgraph::{Board, MAX_FILE_BYTES, Movement, Puzzle, ReadError, Reading, Setup, TextReader};

use super::collection;
use super::ending::{Failure, note, warn};

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

pub fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if is_stdin(path) {
        if io::stdin().is_terminal() {
            note("Reading from the keyboard; end with Ctrl-D.");
        }
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, &error))?))
}

pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    let help = match path.file_stem().and_then(|stem| collection::find(stem.to_str()?)) {
        Some((name, _)) => format!(
            "that puzzle is built in: pipe `kgraph puzzles {name}` into this command, with `-` as \
             the file"
        ),
        None => "give the path of a file, or `-` for standard input; `kgraph puzzles` lists the \
                 built-in puzzles"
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
    // The extra line end has the last line looked at too.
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

/// Reads a puzzle or board file, and passes on its warnings.
pub fn file(path: &Path) -> Result<Reading, Failure> {
    let reading = read(path, Reading::new)?;
    for warning in &reading.warnings {
        note(&warning.warning(&name(path), true));
    }
    Ok(reading)
}

pub fn puzzle(path: &Path) -> Result<Puzzle, Failure> {
    if let Some(size) = size(path).filter(|_| !path.exists()) {
        return Err(Failure::new(
            format!("{size} is a board with no pieces, and this needs a puzzle"),
            "give a puzzle file; `kgraph puzzles` lists the built-in ones",
        ));
    }
    file(path)?.puzzle.map_err(|error| Failure::File(name(path), error))
}

/// The argument, if it is a size such as `8x8` or `8` rather than a file.
pub fn size(argument: &Path) -> Option<&str> {
    let is_size = |text: &&str| {
        text.starts_with(|letter: char| letter.is_ascii_digit())
            && text.chars().all(|letter| letter.is_ascii_digit() || "xX× ".contains(letter))
    };
    argument.to_str().filter(is_size)
}

/// What a command takes from a file besides its board.
#[derive(Clone, Copy)]
pub enum Takes {
    /// Nothing: it is about this piece alone, on the empty board.
    BoardFor(Movement),
    /// The same, and it says nothing that depends on where that piece's like stand.
    GraphOf(Movement),
    /// The pieces that stand on the board.
    Pieces,
}

/// Reads a `BOARD` argument: a size, or a board or puzzle file. Says what of the file goes unused.
pub fn setup(argument: &Path, takes: Takes, zero_based: bool) -> Result<Setup, Failure> {
    if let Some(size) = size(argument) {
        return Ok(size.parse::<Board>()?.into());
    }
    let reading = file(argument)?;
    say_unused(&reading, argument, takes);
    if zero_based && reading.has_pairs {
        warn(&format!(
            "the pairs in {} count from 1; `--zero-based` is for the arguments and the answer",
            name(argument)
        ));
    }
    Ok(reading.setup)
}

pub fn say_unused(reading: &Reading, path: &Path, takes: Takes) {
    let setup = &reading.setup;
    let has_pieces = reading.parts.contains(&"start");
    let moves_otherwise = |movement: Movement| {
        let mut pieces = setup.board().squares().filter_map(|square| setup.piece_at(square));
        !has_pieces || pieces.any(|piece| piece.movement != movement)
    };
    let is_unused = |part: &str| match (takes, part) {
        (Takes::Pieces, _) => !has_pieces,
        (Takes::GraphOf(_), "rules") => !setup.special_rules().is_empty(),
        (Takes::GraphOf(movement), _) => moves_otherwise(movement),
        (Takes::BoardFor(_), _) => true,
    };
    let unused = reading.parts.iter().filter(|part| is_unused(part)).map(|part| match *part {
        "start" => "the pieces in `start`",
        "goal" => "`goal`",
        "pieces" => "`[pieces]`",
        _ => "`[rules]`",
    });
    let unused = unused.collect::<Vec<_>>().join(", ");
    let piece = match takes {
        Takes::BoardFor(movement) | Takes::GraphOf(movement) => movement,
        Takes::Pieces => Movement::KNIGHT,
    };
    if !unused.is_empty() {
        warn(&format!(
            "this command ignores {unused} in {}: its answer is for the {piece}'s move on the \
             bare board",
            name(path)
        ));
    }
}

pub fn at_most_one_stdin(puzzle: &Path, other: &Path) -> Result<(), Failure> {
    if is_stdin(puzzle) && is_stdin(other) {
        return Err(Failure::new(
            "two arguments are `-`, but there is only one standard input",
            "put one of the two in a file",
        ));
    }
    Ok(())
}
