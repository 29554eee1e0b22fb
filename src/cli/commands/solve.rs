//! `kgraph solve`.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use kgraph::front_end::printout::{Boards, Opening};
use kgraph::front_end::{printout, unexpected_answer};
use kgraph::{Method, SolveOptions};

use crate::cli::arguments::{BoardArgs, LabelArgs, LimitArgs, keyword};
use crate::cli::failure::Failure;
use crate::cli::messages::warn;
use crate::cli::output::Stdout;
use crate::cli::remedy::stop_advice;
use crate::cli::status::Status;

/// Find the shortest solution and prove it, or say why there is none
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kgraph solve four_knights\n  kgraph solve B.B/.../W.W --count"
)]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct SolveArgs {
    /// A puzzle file, a built-in puzzle's name, a diagram or FEN, or - for standard input
    puzzle: PathBuf,
    /// How to search
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = keyword::<Method>())]
    method: Method,
    /// Also count the shortest solutions, and how many differ in more than the order of their moves
    #[arg(long)]
    count: bool,
    /// Stop at the first solution, or at the proof that there is none
    #[arg(long, conflicts_with = "count")]
    any: bool,
    /// Print the board after each line of the solution
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    labels: LabelArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reader: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl SolveArgs {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let source = self.reader.position(&self.puzzle)?;
        out.as_read = source.diagram;
        let puzzle = source.puzzle?.with_labels(self.labels.labels);
        let mut options = SolveOptions::default();
        options.count = self.count;
        options.distinct = self.count;
        options.any = self.any;
        options.method = self.method;
        let answer = self.limits.watch(|limits| {
            options.limits = limits;
            kgraph::answer(&puzzle, &options)
        })?;
        if !self.json {
            let boards = if self.steps { Boards::AfterEachWalk } else { Boards::Omitted };
            out.lines(printout::answer(&puzzle, &answer, boards, stop_advice))?;
            if std::io::stdout().is_terminal() {
                out.lines([String::new(), self.next_step()])?;
            }
            out.flush()?;
        }
        // The warning comes after the text, where it is seen, but before the JSON, which holds it.
        if let Some(warning) = unexpected_answer(&puzzle, &answer) {
            warn(&warning);
        }
        if self.json {
            self.labels.print_json(out, puzzle.setup().board(), &answer)?;
        }
        Ok(Status::of(&answer.outcome))
    }

    /// A line that points to `explain` and `render`.
    fn next_step(&self) -> String {
        // The argument is repeated only if it can be typed again just as it stands.
        let is_plain = |text: &&str| {
            text.chars().all(|letter| letter.is_alphanumeric() || "._/".contains(letter))
        };
        let has_flags = self.reader.as_typed(&self.puzzle).len() > 1;
        let puzzle = self.puzzle.to_str().filter(is_plain).filter(|_| !has_flags);
        let puzzle = puzzle.unwrap_or("PUZZLE");
        format!(
            "{}`kgraph explain {puzzle}` says why, and `kgraph render {puzzle} -o play.html` makes \
             a page to play on.",
            Opening::Next
        )
    }
}
