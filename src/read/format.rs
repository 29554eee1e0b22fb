//! The file format as types. They give the reader its keys, the writer its shape and editors their schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::board::Movement;
use crate::puzzle::{Color, Rules};

/// A kgraph puzzle or board.
#[derive(Default, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "kgraph puzzle")]
pub(crate) struct PuzzleFile {
    /// The puzzle's name.
    pub title: Option<String>,
    /// What the solver is asked to do.
    pub description: Option<String>,
    /// Whom the puzzle is credited to.
    pub source: Option<String>,
    /// Where the pieces start.
    pub start: Option<Squares>,
    /// Where they must end: "swap" (the default), or given like `start`, with `?` for anything.
    pub goal: Option<Squares>,
    pub board: Option<BoardTable>,
    /// The meaning of each symbol that is not built in.
    pub pieces: Option<BTreeMap<String, PieceTable>>,
    pub rules: Option<Rules>,
    pub expect: Option<ExpectTable>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Squares {
    /// A diagram: rows from the top, ended by a line break or `/`; `.` is empty and `#` is no square.
    Diagram(String),
    #[serde(skip_serializing)]
    #[schemars(!skip_serializing)]
    #[expect(dead_code, reason = "it only describes the format")]
    Fen(FenTable),
    /// The squares of each symbol.
    #[serde(skip_serializing)]
    #[schemars(!skip_serializing)]
    #[expect(dead_code, reason = "it only describes the format")]
    Lists(BTreeMap<String, Names>),
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes the format")]
pub(crate) enum Names {
    /// Square names, such as "a1".
    Many(Vec<String>),
    /// One square name.
    One(String),
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FenTable {
    /// The placement field of a FEN of any size, with `*` for a missing square.
    fen: String,
}

/// The shape of the board, for a `start` that does not draw it.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BoardTable {
    /// Files by ranks, such as "8x8"; or one number for both.
    size: Option<Size>,
    /// The squares that are missing.
    holes: Option<Names>,
    /// The squares that are there.
    squares: Option<Names>,
    /// The board drawn with `.` and `#`.
    diagram: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes the format")]
enum Size {
    Sides(#[schemars(pattern(r"^\s*[0-9]+\s*([xX×]\s*[0-9]+\s*)?$"))] String),
    Side(#[schemars(range(min = 1, max = 4096))] u32),
}

/// A kind of piece.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PieceTable {
    /// A named piece, or the two legs of a leap. The default is "knight".
    moves: Option<Moves>,
    /// Its army; `colour` is read too.
    color: Option<Color>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes the format")]
enum Moves {
    Named(#[schemars(extend("enum" = Movement::names()))] String),
    Leap([u32; 2]),
    Legs(#[schemars(pattern(r"^[\s(\[]*[0-9]+\s*,\s*[0-9]+[\s)\]]*$"))] String),
}

/// The known answer. It never influences the search.
#[derive(Default, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExpectTable {
    /// The length of the shortest solution.
    pub length: Option<usize>,
    /// True if there is no solution.
    pub impossible: Option<bool>,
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
