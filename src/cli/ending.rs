//! The ways a command can end.

use std::io::{self, Write};

use super::text::harmless;

/// How a command that ran has ended; its value is the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Answered = 0,
    No = 1,
    Stopped = 3,
}

/// Why a command could not run.
pub enum Failure {
    /// The problems of the file with this name.
    File(String, kgraph::ReadError),
    Request {
        message: String,
        help: String,
    },
}

impl Failure {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Request { message: message.into(), help: help.into() }
    }

    pub fn report(&self) {
        let text = match self {
            Self::File(name, error) => error.report(&harmless(name), true),
            Self::Request { message, help } => format!(
                "\x1b[1;91merror\x1b[0m: {}\n\x1b[1mhelp\x1b[0m: {}",
                harmless(message),
                harmless(help)
            ),
        };
        note(&text);
    }
}

/// Writes a line to stderr, with its colours if that is a terminal.
pub fn note(text: &str) {
    // With stderr gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{text}");
}

impl From<kgraph::Error> for Failure {
    fn from(error: kgraph::Error) -> Self {
        Self::new(error.message(), error.help())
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
