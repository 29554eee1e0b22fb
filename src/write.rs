//! A puzzle as a file.

use std::collections::BTreeMap;

use itertools::Itertools;
use toml::{Table, Value};

use crate::board::{Movement, Square};
use crate::puzzle::{Color, Expectation, Piece, Puzzle, Rules, Spec};

impl Puzzle {
    /// A puzzle file that reads back as [`Self::to_spec`] has it.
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
    /// The same as a file, whether or not it is valid.
    #[must_use]
    pub fn to_toml(&self) -> String {
        let mut file = Table::new();
        let texts =
            [("title", &self.title), ("description", &self.description), ("source", &self.source)];
        for (key, text) in texts {
            file.extend(text.clone().map(|text| (key.into(), text.into())));
        }
        // A row of one cell has no space to show that a long symbol is one word.
        let can_draw = self.board.files() > 1
            || self.pieces.iter().all(|piece| piece.symbol.chars().count() == 1);
        let form = if can_draw { diagram } else { lists };
        let start = self.start.iter().map(|(&square, symbol)| (square, symbol.as_str()));
        file.insert("start".into(), form(self, &start.collect(), "."));
        let goal = self.goal.as_ref().map_or("swap".into(), |wanted| {
            let wanted =
                wanted.iter().map(|(&square, symbol)| (square, symbol.as_deref().unwrap_or(".")));
            form(self, &wanted.collect(), "?")
        });
        file.extend((!self.start.is_empty()).then(|| ("goal".into(), goal)));
        let shape = (!can_draw).then(|| ("diagram", diagram(self, &BTreeMap::new(), ".")));
        let wrap = self.board.is_wrapped().then(|| ("wrap", self.board.wrap().to_string().into()));
        if shape.is_some() || wrap.is_some() {
            file.insert("board".into(), table(shape.into_iter().chain(wrap)));
        }
        if !self.pieces.iter().all(is_built_in) {
            file.insert("pieces".into(), table(self.pieces.iter().map(declaration)));
        }
        if self.rules != Rules::default() {
            file.extend(Value::try_from(self.rules).map(|rules| ("rules".into(), rules)));
        }
        file.extend(self.expect.map(|expect| ("expect".into(), expectation(expect))));
        file.extend(self.meta.clone().map(|meta| ("meta".into(), meta.0.into())));
        file.to_string()
    }
}

fn table<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    Value::Table(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

fn diagram(spec: &Spec, symbols: &BTreeMap<Square, &str>, otherwise: &str) -> Value {
    let rows = spec.board.rows(" ", |square| symbols.get(&square).unwrap_or(&otherwise));
    rows.map(|row| row + "\n").collect::<String>().into()
}

fn lists(_: &Spec, symbols: &BTreeMap<Square, &str>, _: &str) -> Value {
    let squares = symbols.iter().map(|(square, &symbol)| (symbol, square.to_string()));
    table(
        squares.into_group_map().into_iter().sorted().map(|(symbol, names)| (symbol, names.into())),
    )
}

/// Whether its symbol can mean nothing else, whatever stands beside it.
fn is_built_in(piece: &Piece) -> bool {
    let color = match piece.symbol.as_str() {
        "W" => Some(Color::White),
        "B" => Some(Color::Black),
        symbol if symbol.bytes().all(|byte| byte.is_ascii_digit()) => None,
        _ => return false,
    };
    piece.nature() == (Movement::KNIGHT, color)
}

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
