//! The entry points of the reader. They decide whether a text is TOML, a graph alone, or a grid or
//! FEN alone.

use std::str::FromStr;

use super::assemble::assemble;
use super::decode::{decode, plain_lines};
use super::graph::{GraphFormat, read_table};
use super::options::ReadOptions;
use super::parts::FileParts;
use super::problem::{Problems, ReadError};
use super::reading::Reading;
use super::toml_tree::Fields;
use super::{fen_wrappers, keys, pasted, toml_tree};
use crate::board::{Board, Movement};
use crate::puzzle::{Puzzle, Setup};

impl Reading {
    /// Reads a puzzle file, a board file, a grid or a FEN alone, an edge list, or node-link JSON.
    ///
    /// Use this to get the reader's warnings, or to give it options. Otherwise [`Puzzle::read`] and
    /// [`Setup::read`] are simpler.
    ///
    /// # Errors
    /// With every problem in the file.
    pub fn new(bytes: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        let decoded = decode(bytes)?;
        let text = plain_lines(&decoded);
        if let Some(format) = GraphFormat::of(&text, options.file_name.as_deref()) {
            return read_graph(&text, format, options);
        }
        if fen_wrappers::is_wrapped(&text) {
            return read_pasted(&fen_wrappers::without_escapes(&text), options);
        }
        if pasted::is_bare(&text) {
            let grid = read_pasted(&text, options);
            return grid
                .or_else(|error| read_unannounced_edges(&text, options).unwrap_or(Err(error)));
        }
        if text.is_ascii() && decoded.is_ascii() || is_toml(&text) {
            return read_toml(&text, options);
        }
        // A word processor may have curled the quotes, or a rare line end may be part of a string.
        // Such repairs come last, because inside valid TOML curly quotes are the user's own text.
        let repairs = [straight_quotes(&text), decoded.clone(), straight_quotes(&decoded)];
        read_toml(repairs.iter().find(|repair| is_toml(repair)).unwrap_or(&text), options)
    }

    /// Applies the options, with their start and goal, to a board that was given by its size.
    ///
    /// # Errors
    /// With every problem in the options.
    #[doc(hidden)]
    pub fn of_board(board: Board, options: &ReadOptions) -> Result<Self, ReadError> {
        assemble(Problems::new(""), &Fields::default(), FileParts::of_board(board, options))
    }
}

impl Puzzle {
    /// Reads a puzzle file, in whatever encoding it was saved. For a `&str`, use [`str::parse`].
    ///
    /// # Errors
    /// With every problem in the file.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Reading::new(bytes, &ReadOptions::default())?.puzzle
    }
}

impl Setup {
    /// Reads a puzzle file or a board file. Unlike a [`Puzzle`], it may leave out the
    /// pieces, or have pieces that cannot swap places, which is the default goal.
    ///
    /// # Errors
    /// With every problem in the file.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Ok(Reading::new(bytes, &ReadOptions::default())?.setup)
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

fn is_toml(text: &str) -> bool {
    toml_tree::parse(&mut Problems::new(text)).is_some()
}

fn straight_quotes(text: &str) -> String {
    text.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'")
}

fn read_toml(text: &str, options: &ReadOptions) -> Result<Reading, ReadError> {
    let mut problems = Problems::new(text);
    let Some(root) = toml_tree::parse(&mut problems) else { return Err(problems.into_error()) };
    let fields = problems.fields(&root, keys::FILE);
    let mut graph = None;
    if let Some(table) = fields.get("graph") {
        for key in ["board", "symbols"] {
            if let Some(other) = fields.get(key) {
                let message = format!("`[{key}]` is for a grid, but this file has a `[graph]`");
                problems.add(&other.span(), message, "keep one of the two");
            }
        }
        // Without its graph, the names in the rest of the file cannot be checked.
        let Some(board) = read_table(&mut problems, table) else {
            return Err(problems.into_error());
        };
        graph = Some(board);
    }
    let parts = FileParts::of_toml(&mut problems, &fields, graph, options);
    assemble(problems, &fields, parts)
}

fn read_graph(
    text: &str,
    format: GraphFormat,
    options: &ReadOptions,
) -> Result<Reading, ReadError> {
    let mut problems = Problems::new(text);
    let Some(file) = format.read(&mut problems) else { return Err(problems.into_error()) };
    let parts = FileParts::of_graph_file(&mut problems, &file, options);
    assemble(problems, &Fields::default(), parts)
}

/// Reads a text that has failed as a grid, if it makes sense as an edge list: it has no cell that
/// only a grid would have, and some name is on two lines. A warning says how it was read.
fn read_unannounced_edges(text: &str, options: &ReadOptions) -> Option<Result<Reading, ReadError>> {
    let is_for_grid =
        !options.empty.is_empty() || !options.hole.is_empty() || options.content.is_numbered();
    let mut problems = Problems::new(text);
    let file = GraphFormat::EdgeList.read(&mut problems).filter(|_| !is_for_grid)?;
    let has_cells = [".", "#", "?", "W"].iter().any(|cell| file.board.square(cell).is_ok());
    let edge_count = file.board.joint_edges(&[Movement::EDGE]).count();
    if has_cells || 2 * edge_count <= file.board.square_count() {
        return None;
    }
    problems.warn(
        &problems.span_of(text.trim()),
        "this is not a grid, so it was read as a list of edges",
        "to say that it is one, give it a name that ends in `.edges`",
    );
    let parts = FileParts::of_graph_file(&mut problems, &file, options);
    Some(assemble(problems, &Fields::default(), parts))
}

fn read_pasted(text: &str, options: &ReadOptions) -> Result<Reading, ReadError> {
    let mut problems = Problems::new(text);
    let parts = FileParts::of_pasted(&mut problems, options);
    assemble(problems, &Fields::default(), parts)
}
