//! `start` and `goal` in any of their forms: a diagram, a FEN, lists of squares, or a placement
//! such as `W=a1,c1 B=a3,c3`. A graph has no rows to draw, so it takes only the last two.

use toml::de::{DeTable, DeValue};

use super::keys::{self, home_of};
use super::legend::Legend;
use super::marking::{Mark, Marking};
use super::problem::{Problems, Span};
use super::toml_tree::{Located, Value};
use super::{board, diagram, fen, fen_wrappers, placement};
use crate::board::{Board, Square};
use crate::puzzle::Piece;

/// Reads a string. `graph` is the board if that is a graph.
pub(super) fn read_text<'t>(
    problems: &mut Problems<'_>,
    text: &Located<'t>,
    legend: &Legend,
    graph: Option<&Board>,
) -> Option<Marking<'t>> {
    if graph.is_some() || !legend.mentions("=") && placement::is_meant(text.text) {
        placement::read(problems, text, graph, legend.counts_from_zero)
    } else {
        diagram::read(problems, text, legend)
    }
}

/// Reads a TOML value. `graph` is the board if that is a graph.
pub(super) fn read<'t>(
    problems: &mut Problems<'t>,
    value: &'t Value<'_>,
    legend: &Legend,
    graph: Option<&Board>,
) -> Option<Marking<'t>> {
    match value.get_ref() {
        DeValue::String(_) => {
            let text = Located::new(problems, value)?;
            read_text(problems, &text, legend, graph)
        }
        DeValue::Table(table) if graph.is_some() => {
            from_lists(problems, table, value.span(), graph)
        }
        _ if graph.is_some() => {
            problems
                .wrong_type(value, "a table of each symbol's vertices, such as { W = [\"a\"] }");
            None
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
        DeValue::Table(table) => from_lists(problems, table, value.span(), None),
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
    graph: Option<&Board>,
) -> Option<Marking<'t>> {
    let mut marking = Marking::new(span);
    let before = problems.count();
    for (key, list) in table {
        let symbol: &str = key.get_ref();
        if Piece::is_reserved(symbol)
            && let Some(help) = home_of(symbol)
        {
            problems.add(
                &key.span(),
                format!("`{symbol}` has ended up in a table of pieces"),
                help,
            );
            continue;
        }
        let squares = match graph {
            Some(graph) => vertices(problems, list, graph),
            None => board::squares(problems, list),
        };
        for (square, span) in squares {
            marking.mark_once(problems, Mark { square, symbol, span }, graph)?;
        }
    }
    marking.is_reliable = problems.count() == before;
    Some(marking)
}

/// Reads a list of the names of vertices, or a single name.
fn vertices(problems: &mut Problems<'_>, value: &Value<'_>, graph: &Board) -> Vec<(Square, Span)> {
    let names = value.get_ref().as_array().map_or(std::slice::from_ref(value), |names| names);
    let vertex = |name: &Value<'_>| {
        // Suggesting a name for each of very many wrong ones would take long.
        let text = problems.vertex_name(name).filter(|_| !problems.is_full())?;
        Some((problems.take(&name.span(), graph.square(&text))?, name.span()))
    };
    names.iter().filter_map(vertex).collect()
}
