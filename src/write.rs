//! Writes a puzzle as the TOML of a puzzle file. Keys that would have their default values are
//! mostly left out.

use std::collections::BTreeMap;

use itertools::Itertools;
use toml::{Table, Value};

use crate::board::{Board, Movement, Square, is_plain};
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
        let mut spec = self.to_spec();
        // A graph's goal lists its vertices. If every piece has its place there, it goes without
        // saying that the other vertices end empty.
        if let Some(goal) = &mut spec.goal
            && spec.board.is_graph()
            && goal.values().flatten().count() == spec.start.len()
        {
            goal.retain(|_, symbol| symbol.is_some());
        }
        spec.to_toml()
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
        let has_short_symbols = self.pieces.iter().all(|piece| piece.symbol.chars().count() == 1);
        let can_draw = !self.board.is_graph() && (self.board.files() > 1 || has_short_symbols);
        if self.board.is_graph() {
            file.insert("graph".into(), graph_table(&self.board));
        }
        let position = |symbols: BTreeMap<Square, &str>, otherwise: &str| {
            if can_draw { diagram(self, &symbols, otherwise) } else { lists(&self.board, &symbols) }
        };
        let start = self.start.iter().map(|(&square, symbol)| (square, symbol.as_str()));
        file.insert("start".into(), position(start.collect(), "."));
        if !self.start.is_empty() || self.goal.is_some() {
            let goal = self.goal.as_ref().map_or("swap".into(), |wanted| {
                let wanted = wanted
                    .iter()
                    .map(|(&square, symbol)| (square, symbol.as_deref().unwrap_or(".")));
                position(wanted.collect(), "?")
            });
            file.insert("goal".into(), goal);
        }
        // Lists of squares do not show the board's shape, so it then needs a diagram of its own.
        let needs_shape = !can_draw && !self.board.is_graph();
        let shape = needs_shape.then(|| ("diagram", diagram(self, &BTreeMap::new(), ".")));
        let wrap = self.board.is_wrapped().then(|| ("wrap", self.board.wrap().to_string().into()));
        if shape.is_some() || wrap.is_some() {
            file.insert("board".into(), table(shape.into_iter().chain(wrap)));
        }
        if !self.pieces.iter().all(|piece| is_built_in(&self.board, piece)) {
            let declarations = self.pieces.iter().map(|piece| declaration(&self.board, piece));
            file.insert("pieces".into(), table(declarations));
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
fn lists(board: &Board, symbols: &BTreeMap<Square, &str>) -> Value {
    let squares = symbols.iter().map(|(&square, &symbol)| (symbol, board.name(square)));
    table(
        squares
            .into_group_map()
            .into_iter()
            .sorted_unstable()
            .map(|(symbol, names)| (symbol, names.into())),
    )
}

/// The `[graph]` table. It lists the vertices, to keep their order and those that have no edge.
fn graph_table(board: &Board) -> Value {
    let names = board.squares().map(|square| board.name(square)).collect_vec();
    let can_chain = names.iter().all(|name| is_plain(name));
    let edge = |(one, other): (usize, usize)| -> Value {
        let ends = vec![names[one].as_str(), names[other].as_str()];
        if can_chain { ends.join("-").into() } else { ends.into() }
    };
    let edges = board.joint_edges(&[Movement::EDGE]).map(edge).collect_vec();
    let positions = board.given_places().map(|places| {
        let places = places.into_iter().map(|place| place.to_vec().into());
        ("positions", table(names.iter().map(String::as_str).zip(places)))
    });
    table(
        [("vertices", names.clone().into()), ("edges", edges.into())].into_iter().chain(positions),
    )
}

/// Whether the piece needs no entry under `[pieces]`. That is so only if its symbol always has this
/// meaning, whatever other symbols the diagram has.
fn is_built_in(board: &Board, piece: &Piece) -> bool {
    let color = match piece.symbol.as_str() {
        "W" => Some(Color::White),
        "B" => Some(Color::Black),
        symbol if symbol.bytes().all(|byte| byte.is_ascii_digit()) => None,
        _ => return false,
    };
    board.meaning_of(piece.movement) == board.meaning_of(Movement::KNIGHT) && piece.color == color
}

/// The piece's entry under `[pieces]`.
fn declaration<'a>(board: &Board, piece: &'a Piece) -> (&'a str, Value) {
    let follows_edges = board.meaning_of(piece.movement) == Movement::EDGE;
    let moves = (!follows_edges).then(|| ("moves", piece.movement.written().into()));
    let color = piece.color.map(|color| ("color", color.to_string().into()));
    (&piece.symbol, table(moves.into_iter().chain(color)))
}

fn expectation(expect: Expectation) -> Value {
    table([match expect {
        Expectation::Length(length) => ("length", i64::try_from(length).unwrap_or(i64::MAX).into()),
        Expectation::Impossible => ("impossible", true.into()),
    }])
}
