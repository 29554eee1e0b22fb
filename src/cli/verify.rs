//! `kgraph verify`.

use std::path::PathBuf;

use kgraph::{Move, Puzzle, Verdict};
use serde_json::json;

use super::ending::{Failure, Status};
use super::output::Stdout;
use super::{input, solve};

/// Replay a solution, and name the first illegal move
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  kgraph solve puzzles/guarini.toml | kgraph verify puzzles/guarini.toml -"
)]
pub struct Args {
    /// A puzzle file, or - for standard input
    puzzle: PathBuf,
    /// The output of `solve`, or moves such as `1. d4-c2`, `Nd4-c2`, `d4c2`, `d4-c2-a3`: a file, or -
    solution: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        input::at_most_one_stdin(&self.puzzle, &self.solution)?;
        let puzzle = input::puzzle(&self.puzzle)?;
        let moves = input::read(&self.solution, kgraph::read_moves)?;
        let verdict = puzzle.verify(&moves);
        let (status, object) = match &verdict {
            Verdict::Valid(solution) => {
                (Status::Answered, json!({"valid": true, "length": solution.length()}))
            }
            Verdict::Illegal { number, reason, .. } => {
                (Status::No, json!({"valid": false, "move": number, "reason": reason}))
            }
            Verdict::Unfinished { reason, .. } => {
                (Status::No, json!({"valid": false, "move": null, "reason": reason}))
            }
        };
        out.either(self.json, &object, &in_words(&puzzle, &moves, &verdict))?;
        Ok(status)
    }
}

pub fn in_words(puzzle: &Puzzle, moves: &[Move], verdict: &Verdict) -> String {
    match verdict {
        Verdict::Valid(solution) => {
            format!("Valid: {}.", solve::size(solution, puzzle.setup().metric()))
        }
        Verdict::Illegal { number, reason, .. } => {
            format!("Not valid: move {number}, {}, is illegal: {reason}.", moves[number - 1])
        }
        Verdict::Unfinished { reason, .. } => format!("Not valid: {reason}."),
    }
}
