//! The commands. The doc comment on each one's arguments is its text in `--help`.

mod analyze;
mod check;
mod design;
mod distance;
mod explain;
mod explore;
mod export;
mod help;
mod puzzles;
mod render;
mod solve;
mod studio;
mod tooling;
mod tour;
mod verify;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::failure::Failure;
use super::output::Stdout;
use super::status::Status;
pub use distance::protect_negative_pair;

/// Solve, prove, measure and draw knight-move puzzles on boards of any shape
#[derive(Parser)]
#[command(name = "kgraph", version, max_term_width = 100, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  kgraph solve four_knights
  kgraph explain four_knights
  kgraph puzzles

For a command's most useful flags, add -h to it. For all of them, add --help.

Exit codes:
  0  answered
  1  the answer is no: there is no solution, or a solution is not valid
  2  bad input or usage
  3  stopped by a limit or Ctrl-C before a proof
  4  a fault in kgraph itself";

// The commands are in the order in which `--help` lists them.
#[derive(Subcommand)]
enum Command {
    Solve(solve::SolveArgs),
    Explain(explain::ExplainArgs),
    Verify(verify::VerifyArgs),
    Explore(explore::ExploreArgs),
    Render(render::RenderArgs),
    Studio(studio::StudioArgs),
    Distance(distance::DistanceArgs),
    Analyze(analyze::AnalyzeArgs),
    Export(export::ExportArgs),
    Tour(tour::TourArgs),
    Design(design::DesignArgs),
    Check(check::CheckArgs),
    Puzzles(puzzles::PuzzlesArgs),
    /// Print the JSON Schema of puzzle files, for an editor
    #[command(after_help = "Example:\n  kgraph schema > kgraph.schema.json")]
    Schema,
    Completions(tooling::CompletionArgs),
    /// Print the manual page
    #[command(after_help = "Example:\n  kgraph man > kgraph.1")]
    Man,
}

impl Cli {
    pub fn from_arguments(arguments: Vec<OsString>) -> Result<Self, clap::Error> {
        let matches = help::with_short_help(Self::command()).try_get_matches_from(arguments)?;
        Self::from_arg_matches(&matches)
    }

    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        match self.command {
            Command::Solve(args) => args.run(out),
            Command::Explain(args) => args.run(out),
            Command::Verify(args) => args.run(out),
            Command::Explore(args) => args.run(out),
            Command::Render(args) => args.run(out),
            Command::Studio(args) => args.run(out),
            Command::Distance(args) => args.run(out),
            Command::Analyze(args) => args.run(out),
            Command::Export(args) => args.run(out),
            Command::Tour(args) => args.run(out),
            Command::Design(args) => args.run(out),
            Command::Check(args) => args.run(out),
            Command::Puzzles(args) => args.run(out),
            Command::Schema => tooling::schema(out),
            Command::Completions(args) => args.run(out, &mut Self::command()),
            Command::Man => tooling::man(out, Self::command()),
        }
    }
}
