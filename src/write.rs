//! Writes a puzzle as the TOML of a puzzle file. Keys that would have their default values are
//! mostly left out.

use std::collections::BTreeMap;

use itertools::Itertools;
use toml::{Table, Value};

use crate::board::{Movement, Square};
use crate::puzzle::{Color, Expectation, Piece, Puzzle, Rules, Spec};

impl Puzzle {
    /// The text of a puzzle file. Reading it gives the puzzle that [`Self::to_spec`] describes.
    ///
    /// ```
    /// let puzzle: kgraph::Puzzle = "start.fen = 'B1B/3/W1W'".parse()?;
    /// assert!(puzzle.to_toml().starts_with("start = \"\"\"\nB . B\n. . .\nW . W\n"));
    /// # Ok::<(), kgraph::ReadError>(())
    /// ```
    #[must_use]
    pub fn to_toml(&self) -> String {
        self.to_spec().to_toml()
    }
}

impl Spec {
    /// The text of a puzzle file for this spec, whether or not the spec is valid.
    #[must_use]
    pub fn to_toml(&self) -> String {
        let mut file = Table::new();
        let texts =
            [("title", &self.title), ("description", &self.description), ("source", &self.source)];
        for (key, text) in texts {
            if let Some(text) = text {
                file.insert(key.into(), text.clone().into());
            }
        }
        // In a diagram, spaces between the cells show that a symbol can have several characters. A
        // board of one file has no such spaces, so its long symbols are written as lists of
        // squares.
        let can_draw = self.board.files() > 1
            || self.pieces.iter().all(|piece| piece.symbol.chars().count() == 1);
        let position = |symbols: BTreeMap<Square, &str>, otherwise: &str| {
            if can_draw { diagram(self, &symbols, otherwise) } else { lists(&symbols) }
        };
        let start = self.start.iter().map(|(&square, symbol)| (square, symbol.as_str()));
        file.insert("start".into(), position(start.collect(), "."));
        if !self.start.is_empty() {
            let goal = self.goal.as_ref().map_or("swap".into(), |wanted| {
                let wanted = wanted
                    .iter()
                    .map(|(&square, symbol)| (square, symbol.as_deref().unwrap_or(".")));
                position(wanted.collect(), "?")
            });
            file.insert("goal".into(), goal);
        }
        // Lists of squares do not show the board's shape, so it then needs a diagram of its own.
        let shape = (!can_draw).then(|| ("diagram", diagram(self, &BTreeMap::new(), ".")));
        let wrap = self.board.is_wrapped().then(|| ("wrap", self.board.wrap().to_string().into()));
        if shape.is_some() || wrap.is_some() {
            file.insert("board".into(), table(shape.into_iter().chain(wrap)));
        }
        if !self.pieces.iter().all(is_built_in) {
            file.insert("pieces".into(), table(self.pieces.iter().map(declaration)));
        }
        if self.rules != Rules::default()
            && let Ok(rules) = Value::try_from(self.rules)
        {
            file.insert("rules".into(), rules);
        }
        if let Some(expect) = self.expect {
            file.insert("expect".into(), expectation(expect));
        }
        if let Some(meta) = &self.meta {
            file.insert("meta".into(), meta.0.clone().into());
        }
        file.to_string()
    }
}

fn table<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    Value::Table(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

/// A diagram of the board with these `symbols`, and with `otherwise` on every other square.
fn diagram(spec: &Spec, symbols: &BTreeMap<Square, &str>, otherwise: &str) -> Value {
    let rows = spec.board.rows(" ", |square| symbols.get(&square).unwrap_or(&otherwise));
    rows.map(|row| row + "\n").collect::<String>().into()
}

/// A table that lists the squares of each symbol, as in `W = ["a1", "a3"]`.
fn lists(symbols: &BTreeMap<Square, &str>) -> Value {
    let squares = symbols.iter().map(|(square, &symbol)| (symbol, square.to_string()));
    table(
        squares
            .into_group_map()
            .into_iter()
            .sorted_unstable()
            .map(|(symbol, names)| (symbol, names.into())),
    )
}

/// Whether the piece needs no entry under `[pieces]`. That is so only if its symbol always has this
/// meaning, whatever other symbols the diagram has.
fn is_built_in(piece: &Piece) -> bool {
    let color = match piece.symbol.as_str() {
        "W" => Some(Color::White),
        "B" => Some(Color::Black),
        symbol if symbol.bytes().all(|byte| byte.is_ascii_digit()) => None,
        _ => return false,
    };
    piece.nature() == (Movement::KNIGHT, color)
}

/// The piece's entry under `[pieces]`.
fn declaration(piece: &Piece) -> (&str, Value) {
    let color = piece.color.map(|color| ("color", color.to_string().into()));
    (&piece.symbol, table([("moves", piece.movement.written().into())].into_iter().chain(color)))
}

fn expectation(expect: Expectation) -> Value {
    table([match expect {
        Expectation::Length(length) => ("length", i64::try_from(length).unwrap_or(i64::MAX).into()),
        Expectation::Impossible => ("impossible", true.into()),
    }])
}
