//! One file for each command: arguments in, one library call, text or JSON out.

mod advice;
mod analyze;
mod boards;
mod check;
mod choices;
mod collection;
mod design;
mod distance;
mod ending;
mod expectation;
mod explain;
mod explore;
mod export;
mod file;
mod folder;
mod input;
mod interrupt;
mod labels;
mod limits;
mod output;
mod progress;
mod puzzles;
mod render;
mod shell;
mod solve;
mod source;
mod studio;
mod text;
mod tour;
mod unused;
mod verify;
mod zones;

use std::{io::Write, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};

use ending::{Failure, Status};

/// Solve, prove, measure and draw knight-move puzzles on boards of any shape
#[derive(Parser)]
#[command(name = "kgraph", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Example:
  kgraph puzzles four_knights | kgraph solve -

Exit codes:
  0  answered
  1  the answer is no
  2  bad input or usage
  3  stopped by a limit or Ctrl-C before a proof
  4  a fault in kgraph itself";

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Explain(explain::Args),
    Verify(verify::Args),
    Explore(explore::Args),
    Render(render::Args),
    Studio(studio::Args),
    Distance(distance::Args),
    Analyze(analyze::Args),
    Export(export::Args),
    Tour(tour::Args),
    Design(design::Args),
    Check(check::Args),
    Puzzles(puzzles::Args),
    /// Print the JSON Schema of puzzle files, for an editor
    #[command(after_help = "Example:\n  kgraph schema > kgraph.schema.json")]
    Schema,
    Completions(shell::CompletionArgs),
    /// Print the manual page
    #[command(after_help = "Example:\n  kgraph man > kgraph.1")]
    Man,
}

pub fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().map(distance::shielded).collect();
    // Looked for by hand, since a mistake in the usage is reported as JSON too.
    let wants_json = arguments.iter().take_while(|&word| word != "--").any(|word| word == "--json");
    let mut out = output::Stdout::new();
    let command = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(error) => {
            if wants_json && error.use_stderr() {
                let text = error.to_string();
                let message =
                    text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
                out.last_json(&Failure::new(message, "add `--help` to see the usage").to_json());
            }
            error.exit()
        }
    };
    match run(command, &mut out).and_then(|status| Ok(out.flush().map(|()| status)?)) {
        Ok(status) => ExitCode::from(status as u8),
        Err(failure) => {
            if wants_json {
                out.last_json(&failure.to_json());
            }
            // What was answered before the failure comes before its report.
            drop(out);
            failure.report();
            ExitCode::from(failure.exit_code())
        }
    }
}

fn run(command: Command, out: &mut output::Stdout) -> Result<Status, Failure> {
    match command {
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
        Command::Schema => shell::schema(out),
        Command::Completions(args) => args.run(out, &mut Cli::command()),
        Command::Man => shell::man(out, Cli::command()),
    }
}
