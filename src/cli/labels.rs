//! `--labels`, for the commands that print squares.

use std::io;

use kgraph::{Board, Labels};
use serde::Serialize;
use serde_json::Value;

use super::choices::{LABELS, one_of};
use super::output::Stdout;

#[derive(clap::Args)]
pub struct LabelArgs {
    /// How to name the squares
    #[arg(long, default_value = "names", ignore_case = true, value_parser = one_of(LABELS))]
    pub labels: Labels,
}

impl LabelArgs {
    /// A report's JSON, with these labels for its squares' names.
    fn relabelled(&self, board: &Board, value: Value) -> Value {
        let label =
            |text: String| text.parse().map_or(text, |square| board.label(square, self.labels));
        // A piece's symbol may look like a square's name.
        let entry = |(key, value): (String, Value)| match &key[..] {
            "piece" => (key, value),
            _ => (label(key), self.relabelled(board, value)),
        };
        match value {
            Value::String(text) => label(text).into(),
            Value::Array(items) => {
                items.into_iter().map(|item| self.relabelled(board, item)).collect()
            }
            Value::Object(entries) => Value::Object(entries.into_iter().map(entry).collect()),
            other => other,
        }
    }

    pub fn print_json(
        &self,
        out: &mut Stdout,
        board: &Board,
        report: &impl Serialize,
    ) -> io::Result<()> {
        match self.labels {
            // A long solution is then printed without being held.
            Labels::Names => out.json(report),
            _ => out.json(&self.relabelled(board, serde_json::to_value(report)?)),
        }
    }
}
