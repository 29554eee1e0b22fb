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
    /// Ctrl-C has left this undone.
    Interrupted(String),
    /// A fault in kgraph itself.
    Internal(kgraph::Error),
}

impl Failure {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Request { message: message.into(), help: help.into() }
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Self::File(..) | Self::Request { .. } => 2,
            Self::Interrupted(_) => Status::Stopped as u8,
            Self::Internal(_) => 4,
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
            Self::File(name, error) => error.report(name, true),
            Self::Request { message, help } => plain(message, help),
            Self::Interrupted(undone) => format!("Stopped by an interrupt: {}.", harmless(undone)),
            Self::Internal(error) => plain(error.message(), error.help()),
        });
    }
}

/// Writes a line to stderr, with its colours if that is a terminal.
pub fn note(text: &str) {
    // With stderr gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn warn(text: &str) {
    note(&format!("\x1b[1;33mwarning\x1b[0m: {}", harmless(text)));
}

impl From<kgraph::Error> for Failure {
    fn from(error: kgraph::Error) -> Self {
        match error.kind() {
            kgraph::ErrorKind::Internal => Self::Internal(error),
            _ => Self::new(error.message(), error.help()),
        }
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
