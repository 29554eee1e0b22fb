//! `--labels`, for the commands that print squares.

use std::io;

use kgraph::{Board, Labels};
use serde::Serialize;

use super::values::keyword;
use crate::cli::output::Stdout;

#[derive(clap::Args)]
pub struct LabelArgs {
    /// How to name the squares
    #[arg(long, default_value = "names", ignore_case = true, value_parser = keyword::<Labels>())]
    pub labels: Labels,
}

impl LabelArgs {
    /// Prints `report` as the command's JSON, with the squares of `board` labelled as asked.
    pub fn print_json(
        &self,
        out: &mut Stdout,
        board: &Board,
        report: &impl Serialize,
    ) -> io::Result<()> {
        out.json(&board.labelled(report, self.labels))
    }
}
