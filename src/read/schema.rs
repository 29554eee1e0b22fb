//! The JSON Schema of puzzle files, made to agree with the reader.
#![expect(dead_code, reason = "the types only describe the format")]

use std::collections::BTreeMap;

use itertools::Itertools;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use crate::board::{Movement, Wrap};
use crate::puzzle::{Color, Rules};

/// A kgraph puzzle or board.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "kgraph puzzle")]
struct PuzzleFile {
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
    graph: Option<GraphTable>,
    symbols: Option<SymbolsTable>,
    /// The meaning of each symbol that is not built in.
    pieces: Option<BTreeMap<String, PieceTable>>,
    rules: Option<Rules>,
    expect: Option<ExpectTable>,
    /// The author's own data, which is kept and never interpreted.
    meta: Option<Map<String, Value>>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum Squares {
    /// A diagram: rows from the top, ended by a line break or `/`; `.` is empty and `#` is no
    /// square. Or a placement, such as "W=a1,c1 B=a3,c3".
    Diagram(String),
    /// The rows of a diagram, from the top.
    Rows(Vec<String>),
    /// The same, with a list of cells for each row.
    Cells(Vec<Vec<Value>>),
    Fen(FenTable),
    /// The squares or vertices of each symbol.
    Lists(BTreeMap<String, Places>),
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum Places {
    Many(Vec<Place>),
    One(Place),
}

/// The name of a square or a vertex. A vertex's name may be a whole number.
#[derive(JsonSchema)]
#[serde(untagged)]
enum Place {
    Name(String),
    Number(i64),
}

/// A graph as the board.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct GraphTable {
    /// Chains of names such as "a-b-c", and lists of two names.
    edges: Option<Edges>,
    /// Either all the vertices, in their order, or those that have no edge.
    vertices: Option<Vec<Place>>,
    /// Where to draw each vertex, as [x, y].
    positions: Option<BTreeMap<String, [f64; 2]>>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum Edges {
    Many(Vec<EdgeEntry>),
    OneChain(String),
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum EdgeEntry {
    Chain(String),
    Pair([Place; 2]),
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum Names {
    /// Square names, such as "a1".
    Many(Vec<String>),
    /// One square name.
    One(String),
}

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct FenTable {
    /// The placement field of a FEN of any size, with `*` for a missing square.
    fen: String,
}

/// The shape of the board, for a `start` that does not draw it; and its joined sides.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct BoardTable {
    /// Files by ranks, such as "8x8"; or one number for both.
    size: Option<Size>,
    /// The squares that are missing.
    holes: Option<Names>,
    /// The squares that are there.
    squares: Option<Names>,
    /// The board drawn with `.` and `#`.
    diagram: Option<String>,
    /// The sides that are joined.
    wrap: Option<Wrap>,
}

/// More symbols for diagrams. A text is taken a character at a time, unless it is a whole cell.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct SymbolsTable {
    /// Those of an empty square.
    empty: Option<Texts>,
    /// Those of a missing square.
    hole: Option<Texts>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum Texts {
    Many(Vec<String>),
    One(String),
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
struct PieceTable {
    /// A named piece, the two legs of a leap, or a list of leaps. The default is "knight".
    moves: Option<MovesValue>,
    /// Its army; `colour` is read too.
    color: Option<Color>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "Moves")]
enum MovesValue {
    Named(#[schemars(extend("enum" = Movement::names()))] String),
    Leap([u32; 2]),
    Leaps(#[schemars(length(min = 1))] Vec<MovesValue>),
    Joined(#[schemars(pattern(r"\+"))] String),
    Legs(#[schemars(pattern(r"^[\s(\[]*[0-9]+\s*,\s*[0-9]+[\s)\]]*$"))] String),
}

/// The known answer. It never influences the search.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct ExpectTable {
    /// The length of the shortest solution.
    length: Option<usize>,
    /// True if there is no solution.
    impossible: Option<bool>,
}

/// The JSON Schema (draft 7) of puzzle files, for editors that check TOML.
#[must_use]
pub fn json_schema() -> String {
    let mut schema =
        SchemaSettings::draft07().into_generator().into_root_schema_for::<PuzzleFile>();
    if let Some(Value::Object(keys)) = schema.pointer_mut("/definitions/PieceTable/properties") {
        keys.insert("colour".into(), keys["color"].clone());
    }
    let mut schema = schema.to_value();
    mend(&mut schema);
    // A file must have one of these keys, in any spelling: not all of its keys may be others.
    let needed = spellings(["start", "board", "graph"]);
    schema["not"] = json!({"propertyNames": {"not": {"pattern": needed}}});
    format!("{schema:#}\n")
}

/// Makes every part of the generated schema accept just what the reader does.
fn mend(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(mend),
        Value::Object(schema) => {
            schema.values_mut().for_each(mend);
            forbid_null(schema);
            allow_any_spelling(schema);
        }
        _ => {}
    }
}

/// TOML has no null, and draft 7 no formats for numbers.
fn forbid_null(schema: &mut Map<String, Value>) {
    schema.remove("format");
    if let Some(Value::Array(types)) = schema.get("type") {
        let real = types.iter().find(|name| *name != "null").cloned();
        schema.insert("type".into(), real.into());
    }
    if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
        choices.retain(|choice| choice["type"] != "null");
    }
}

/// Keys and keywords are offered as they are spelled, and accepted in either letter case.
fn allow_any_spelling(schema: &mut Map<String, Value>) {
    if let Some(Value::Object(keys)) = schema.get("properties") {
        let pattern = |(key, value): (&String, &Value)| (spellings([key.as_str()]), value.clone());
        let patterns: Map<String, Value> = keys.iter().map(pattern).collect();
        schema.insert("patternProperties".into(), patterns.into());
    }
    let one_word = schema.remove("const").map(|word| json!([word]));
    if let Some(Value::Array(words)) = one_word.or_else(|| schema.remove("enum")) {
        let pattern = spellings(words.iter().filter_map(Value::as_str));
        schema.insert("anyOf".into(), json!([{"enum": words}, {"pattern": pattern}]));
    }
}

/// A regular expression for any of `words`, in either letter case and with `-` for `_`.
fn spellings<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let either = |letter: char| match letter {
        '_' => "[-_]".to_owned(),
        _ => format!("[{letter}{}]", letter.to_ascii_uppercase()),
    };
    let mut words = words.into_iter().map(|word| word.chars().map(either).join(""));
    format!(r"^\s*({})\s*$", words.join("|"))
}

#[cfg(test)]
mod tests {
    use crate::read::keys::{BOARD, EXPECT, FEN, FILE, GRAPH, PIECE, RULES, SYMBOLS};

    #[test]
    fn the_schema_has_the_readers_keys() {
        let schema: serde_json::Value = serde_json::from_str(&super::json_schema()).unwrap();
        let tables = [
            ("BoardTable", BOARD),
            ("ExpectTable", EXPECT),
            ("FenTable", FEN),
            ("GraphTable", GRAPH),
            ("PieceTable", PIECE),
            ("Rules", RULES),
            ("SymbolsTable", SYMBOLS),
        ];
        let tables = tables.map(|(name, keys)| (&schema["definitions"][name], keys));
        for (table, keys) in tables.into_iter().chain([(&schema, FILE)]) {
            let described = table["properties"].as_object().unwrap().keys();
            assert!(described.filter(|&key| key != "colour").eq(keys), "{keys:?}");
        }
    }
}
