//! `start` and `goal` in any of their three forms: a diagram, a FEN, or lists of squares.

use std::collections::BTreeMap;

use toml::de::{DeTable, DeValue};

use super::keys::{self, home_of};
use super::legend::Legend;
use super::marking::{Mark, Marking};
use super::problem::{Problems, Span};
use super::toml_tree::{Located, Value};
use super::{board, diagram, fen, fen_wrappers};
use crate::error::quoted;
use crate::puzzle::Piece;

pub(super) fn read<'t>(
    problems: &mut Problems<'t>,
    value: &'t Value<'_>,
    legend: &Legend,
) -> Option<Marking<'t>> {
    match value.get_ref() {
        DeValue::String(_) => {
            let text = Located::new(problems, value)?;
            diagram::read(problems, &text, legend)
        }
        DeValue::Table(table)
            if table.keys().any(|key| key.get_ref().eq_ignore_ascii_case("fen")) =>
        {
            let entry = problems.fields(value, keys::FEN).get("fen")?;
            let text = Located::new(problems, entry)?;
            let text = fen_wrappers::unwrapped(problems, &text).unwrap_or(text);
            fen::read(problems, &text, legend)
        }
        // A list of rows is read as the same list would be if it were pasted.
        DeValue::Array(_) => {
            let list = Located::within(problems, &problems.text[value.span()]);
            diagram::read(problems, &list, legend)
        }
        DeValue::Table(table) => from_lists(problems, table, value.span()),
        _ => {
            problems.wrong_type(
                value,
                "a diagram such as \"B.B/.../W.W\", a table such as { W = [\"a1\"] }, or { fen = \
                 \"...\" }",
            );
            None
        }
    }
}

/// Reads a table such as `{ W = ["a1", "c1"], B = "b3" }`.
fn from_lists<'t>(
    problems: &mut Problems<'_>,
    table: &'t DeTable<'_>,
    span: Span,
) -> Option<Marking<'t>> {
    let mut marking = Marking::new(span);
    let mut taken = BTreeMap::new();
    let before = problems.count();
    for (key, list) in table {
        let symbol: &str = key.get_ref();
        if Piece::is_reserved(symbol)
            && let Some(help) = home_of(symbol)
        {
            problems.add(
                &key.span(),
                format!("`{symbol}` has ended up in a table of squares"),
                help,
            );
            continue;
        }
        for (square, span) in board::squares(problems, list) {
            match taken.insert(square, symbol) {
                Some(other) => problems.add(
                    &span,
                    format!("{square} is given to both {} and {}", quoted(other), quoted(symbol)),
                    "a square holds one piece: list it once",
                ),
                None => marking.mark(problems, Mark { square, symbol, span })?,
            }
        }
    }
    marking.is_reliable = problems.count() == before;
    Some(marking)
}
