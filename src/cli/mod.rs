//! The command line. Each command reads its arguments, makes one call to the library, and prints
//! the result as text or JSON.
//!
//! Each module uses only those that are listed before it.
//!
//! | Module | Its job |
//! |---|---|
//! | `status`, `remedy`, `messages`, `failure` | exit codes, advice, warnings and errors |
//! | `interrupt`, `progress` | Ctrl-C, and the progress of long work |
//! | `input`, `output` | files, folders and the standard streams |
//! | `arguments`, `picture` | the flags and the steps that several commands share |
//! | `commands` | one file or folder for each command |

mod arguments;
mod commands;
mod failure;
mod input;
mod interrupt;
mod messages;
mod output;
mod picture;
mod progress;
mod remedy;
mod status;

use std::io::Write;
use std::process::ExitCode;

use commands::{Cli, protect_negative_pair};
use failure::Failure;
use output::Stdout;

pub fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().map(protect_negative_pair).collect();
    // The flag is looked for before parsing, because a mistake in the usage is reported as JSON
    // too.
    let wants_json = arguments.iter().take_while(|&word| word != "--").any(|word| word == "--json");
    let mut out = Stdout::new();
    let cli = Cli::from_arguments(arguments).unwrap_or_else(|error| {
        if wants_json && error.use_stderr() {
            out.error_json(&usage_failure(&error).to_json());
        }
        error.exit()
    });
    let result = cli.run(&mut out).and_then(|status| {
        out.flush()?;
        Ok(status)
    });
    let status = result.unwrap_or_else(|failure| {
        if wants_json {
            out.error_json(&failure.to_json());
        }
        // Dropping flushes what was answered before the failure, so that the report comes last.
        drop(out);
        failure.report();
        failure.status()
    });
    ExitCode::from(status as u8)
}

/// The first paragraph of clap's report, which leaves out the summary of the usage.
fn usage_failure(error: &clap::Error) -> Failure {
    let text = error.to_string();
    let message = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    Failure::new(message, "add `--help` to see the usage")
}
