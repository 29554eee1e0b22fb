//! `kgraph verify`.

use std::path::PathBuf;

use kgraph::front_end::{compare_with_expected, expected_json, printout};
use kgraph::{Expectation, Puzzle, Verdict};
use serde_json::json;

use crate::cli::arguments::{BoardArgs, LabelArgs};
use crate::cli::failure::Failure;
use crate::cli::input;
use crate::cli::output::Stdout;
use crate::cli::status::Status;

/// Replay a solution, and name the first illegal move
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kgraph solve puzzles/guarini.toml | kgraph verify \
                        puzzles/guarini.toml -")]
pub struct VerifyArgs {
    /// A puzzle file, a built-in puzzle's name, a diagram or FEN, or - for standard input
    puzzle: PathBuf,
    /// The output of `solve`, moves such as `d4-c2-a3` or `1. Nc2`, or labels: a file, or -
    solution: PathBuf,

    #[command(flatten)]
    labels: LabelArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reader: BoardArgs,
}

impl VerifyArgs {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        input::at_most_one_stdin([&*self.puzzle, &self.solution])?;
        let source = self.reader.position(&self.puzzle)?;
        out.as_read.clone_from(&source.diagram);
        let puzzle = source.puzzle.clone()?.with_labels(self.labels.labels);
        let verdict =
            input::read(&self.solution, |bytes| puzzle.verify_text(bytes, self.reader.zero_based))?;
        let mut object = json!(verdict);
        let mut words = in_words(&puzzle, &verdict);
        if let (Verdict::Valid(solution), Some(expected)) = (&verdict, puzzle.expectation()) {
            if expected != Expectation::Length(solution.length()) {
                object["expected"] = expected_json(expected);
            }
            words = format!("{words} {}", compare_with_expected(solution.length(), expected));
        }
        if !self.json {
            out.lines(source.as_read())?;
        }
        out.either(self.json, &object, &words)?;
        Ok(if matches!(verdict, Verdict::Valid(_)) { Status::Answered } else { Status::No })
    }
}

pub fn in_words(puzzle: &Puzzle, verdict: &Verdict) -> String {
    match verdict {
        Verdict::Valid(solution) => {
            format!("Valid: {}.", printout::length_in_words(solution, puzzle.setup().metric()))
        }
        Verdict::Illegal { number, line, reason, .. } => {
            let line = line.map(|line| format!(", on line {line},")).unwrap_or_default();
            format!("Not valid: move {number}{line} is illegal: {reason}.")
        }
        Verdict::Unfinished { reason, .. } => format!("Not valid: {reason}."),
    }
}
