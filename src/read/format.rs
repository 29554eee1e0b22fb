//! The file format as types. They give the reader its keys, and editors their schema.
#![expect(dead_code, reason = "the types only describe the format")]

use std::collections::BTreeMap;

use schemars::JsonSchema;

use crate::board::Movement;
use crate::puzzle::{Color, Rules};

/// A kgraph puzzle or board.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "kgraph puzzle")]
pub(super) struct PuzzleFile {
    /// The puzzle's name.
    title: Option<String>,
    /// What the solver is asked to do.
    description: Option<String>,
    /// Whom the puzzle is credited to.
    source: Option<String>,
    /// Where the pieces start.
    start: Option<Squares>,
    /// Where they must end: "swap" (the default), or given like `start`, with `?` for anything.
    goal: Option<Squares>,
    board: Option<BoardTable>,
    /// The meaning of each symbol that is not built in.
    pieces: Option<BTreeMap<String, PieceTable>>,
    rules: Option<Rules>,
    expect: Option<ExpectTable>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
pub(super) enum Squares {
    /// A diagram: rows from the top, ended by a line break or `/`; `.` is empty and `#` is no
    /// square.
    Diagram(String),
    Fen(FenTable),
    /// The squares of each symbol.
    Lists(BTreeMap<String, Names>),
}

#[derive(JsonSchema)]
#[serde(untagged)]
pub(super) enum Names {
    /// Square names, such as "a1".
    Many(Vec<String>),
    /// One square name.
    One(String),
}

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct FenTable {
    /// The placement field of a FEN of any size, with `*` for a missing square.
    fen: String,
}

/// The shape of the board, for a `start` that does not draw it.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct BoardTable {
    /// Files by ranks, such as "8x8"; or one number for both.
    size: Option<Size>,
    /// The squares that are missing.
    holes: Option<Names>,
    /// The squares that are there.
    squares: Option<Names>,
    /// The board drawn with `.` and `#`.
    diagram: Option<String>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum Size {
    Sides(#[schemars(pattern(r"^\s*[0-9]+\s*([xX×]\s*[0-9]+\s*)?$"))] String),
    Side(#[schemars(range(min = 1, max = 4096))] u32),
}

/// A kind of piece.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PieceTable {
    /// A named piece, or the two legs of a leap. The default is "knight".
    moves: Option<Moves>,
    /// Its army; `colour` is read too.
    color: Option<Color>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum Moves {
    Named(#[schemars(extend("enum" = Movement::names()))] String),
    Leap([u32; 2]),
    Legs(#[schemars(pattern(r"^[\s(\[]*[0-9]+\s*,\s*[0-9]+[\s)\]]*$"))] String),
}

/// The known answer. It never influences the search.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ExpectTable {
    /// The length of the shortest solution.
    length: Option<usize>,
    /// True if there is no solution.
    impossible: Option<bool>,
}

/// The keys of the table that `T` describes.
pub(super) fn keys<T: JsonSchema>() -> Vec<String> {
    let schema = T::json_schema(&mut schemars::SchemaGenerator::default());
    schema
        .get("properties")
        .and_then(|keys| keys.as_object())
        .map_or_else(Vec::new, |keys| keys.keys().cloned().collect())
}

/// Says where a key belongs, if it is known elsewhere in the file.
pub(super) fn home_of(key: &str) -> Option<String> {
    let homes = [
        ("above the first `[table]` line", keys::<PuzzleFile>()),
        ("under `[board]`", keys::<BoardTable>()),
        ("under `[rules]`", keys::<Rules>()),
        ("under `[expect]`", keys::<ExpectTable>()),
    ];
    let (home, _) = homes.iter().find(|(_, keys)| keys.iter().any(|known| known == key))?;
    Some(format!("move `{key}` {home}"))
}
