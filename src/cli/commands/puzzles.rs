//! `kgraph puzzles`.

use std::io::Write;

use kgraph::{Expectation, Puzzle};
use serde_json::{Value, json};

use crate::cli::failure::Failure;
use crate::cli::output::Stdout;
use crate::cli::status::Status;
use kgraph::front_end::collection;
use kgraph::front_end::collection::COLLECTION;

/// List the built-in puzzles, or print one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kgraph puzzles guarini > my_puzzle.toml")]
pub struct PuzzlesArgs {
    /// The puzzle to print, as a file that you can edit
    name: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl PuzzlesArgs {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        match (&self.name, self.json) {
            (Some(name), json) => {
                let (name, text) = collection::find(name).ok_or_else(|| unknown(name))?;
                if json {
                    let mut object = summary(name, &parsed(name, text)?);
                    object["toml"] = text.into();
                    out.json(&object)?;
                } else {
                    out.write_all(text.as_bytes())?;
                }
            }
            (None, true) => {
                let summaries =
                    COLLECTION.iter().map(|(name, text)| Ok(summary(name, &parsed(name, text)?)));
                out.json(&json!({"puzzles": summaries.collect::<Result<Vec<_>, Failure>>()?}))?;
            }
            (None, false) => {
                let width = COLLECTION.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
                for (name, text) in COLLECTION {
                    let puzzle = parsed(name, text)?;
                    let answer = length(&puzzle).map_or("impossible".into(), |length| {
                        format!("{length} {}", puzzle.setup().metric())
                    });
                    writeln!(
                        out,
                        "{name:width$}  {answer:>10}  {}",
                        puzzle.setup().title().unwrap_or_default()
                    )?;
                }
            }
        }
        Ok(Status::Answered)
    }
}

fn parsed(name: &str, text: &str) -> Result<Puzzle, Failure> {
    text.parse().map_err(|error| Failure::File(name.into(), error))
}

fn length(puzzle: &Puzzle) -> Option<usize> {
    if let Some(Expectation::Length(length)) = puzzle.expectation() { Some(length) } else { None }
}

fn summary(name: &str, puzzle: &Puzzle) -> Value {
    let setup = puzzle.setup();
    json!({
        "name": name,
        "title": setup.title(),
        "description": setup.description(),
        "source": setup.source(),
        "metric": setup.metric(),
        "length": length(puzzle),
    })
}

/// The failure for a name that is not in the collection, with the nearest one that is.
fn unknown(name: &str) -> Failure {
    let name: String = name.chars().take(40).collect();
    let guess = collection::nearest(&name)
        .map(|known| format!("did you mean `{known}`? "))
        .unwrap_or_default();
    Failure::new(
        format!("there is no built-in puzzle `{name}`"),
        format!("{guess}`kgraph puzzles` lists them"),
    )
}
