//! `--labels`, for the commands that print squares.

use std::io;

use kgraph::{Board, Labels};
use serde::Serialize;
use serde_json::Value;

use super::values::keyword;
use crate::cli::output::Stdout;

#[derive(clap::Args)]
pub struct LabelArgs {
    /// How to name the squares
    #[arg(long, default_value = "names", ignore_case = true, value_parser = keyword::<Labels>())]
    pub labels: Labels,
}

impl LabelArgs {
    /// Replaces every square's name in a report's JSON, as a key or a value, by its label.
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

    /// Prints `report` as the command's JSON, with the squares of `board` labelled as asked.
    pub fn print_json(
        &self,
        out: &mut Stdout,
        board: &Board,
        report: &impl Serialize,
    ) -> io::Result<()> {
        match self.labels {
            // With nothing to replace, a long solution need not be held in memory as JSON.
            Labels::Names => out.json(report),
            _ => out.json(&self.relabelled(board, serde_json::to_value(report)?)),
        }
    }
}
