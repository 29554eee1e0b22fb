//! The ways a command can end.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use kgraph::front_end::Wording;
use serde_json::json;

use super::advice::with_flag;
use super::text::harmless;

/// How a command that ran has ended; its value is the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Answered = 0,
    No = 1,
    /// Some of several inputs were bad, which has been reported.
    Bad = 2,
    Stopped = 3,
}

/// Why a command could not run.
#[derive(Clone)]
pub enum Failure {
    /// The problems of the file with this name.
    File(String, kgraph::ReadError),
    Request(kgraph::Error),
    /// Ctrl-C has left this undone.
    Interrupted(String),
}

impl Failure {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Request(kgraph::Error::invalid(message, help.into()))
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Request(error) => match error.kind() {
                kgraph::ErrorKind::Internal => 4,
                kgraph::ErrorKind::Stopped(_) => Status::Stopped as u8,
                _ => Status::Bad as u8,
            },
            Self::File(..) => Status::Bad as u8,
            Self::Interrupted(_) => Status::Stopped as u8,
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        self.to_json_with(with_flag)
    }

    pub fn to_json_with(&self, wording: Wording) -> serde_json::Value {
        match self.clone() {
            Self::File(_, error) => json!({"error": error.reworded(wording)}),
            Self::Request(error) => json!({"error": error.reworded(wording)}),
            Self::Interrupted(undone) => {
                json!({"error": kgraph::Error::invalid(undone, "run it again")})
            }
        }
    }

    pub fn report(&self) {
        let plain = |message: &str, help: &str| {
            format!(
                "\x1b[1;91merror\x1b[0m: {}\n\x1b[1mhelp\x1b[0m: {}",
                harmless(message),
                harmless(help)
            )
        };
        note(&match self {
            Self::File(name, error) => error.clone().reworded(with_flag).report(name, true),
            Self::Request(error) => {
                plain(error.message(), error.clone().reworded(with_flag).help())
            }
            Self::Interrupted(undone) => format!("Stopped by an interrupt: {}.", harmless(undone)),
        });
    }
}

/// Writes a line to stderr, with its colours if that is a terminal.
pub fn note(text: &str) {
    // With stderr gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Every warning so far, for the JSON.
static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub fn warnings() -> MutexGuard<'static, Vec<String>> {
    WARNINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Passes on a doubt that the reader has about the file called `name`.
pub fn warn_about_file(name: &str, doubt: &kgraph::Problem) {
    let doubt = doubt.clone().reworded(with_flag);
    let help = doubt.error.help();
    note(&doubt.warning(name, true));
    let place = doubt.place.map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
    warnings().push(format!("{name}{place}: {}; {help}", doubt.error.message()));
}

pub fn warn(text: &str) {
    warnings().push(text.into());
    note(&format!("\x1b[1;33mwarning\x1b[0m: {}", harmless(text)));
}

impl From<kgraph::Error> for Failure {
    fn from(error: kgraph::Error) -> Self {
        Self::Request(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new(
            format!("cannot write the output: {error}"),
            "check that its destination has room",
        )
    }
}
