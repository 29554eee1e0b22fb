//! Why a command could not give its answer, and how that is reported.

use std::io;

use kgraph::{Error, ErrorKind, ReadError, harmless};
use serde_json::{Value, json};

use super::messages::note;
use super::remedy::with_flag;
use super::status::Status;

#[derive(Clone)]
pub enum Failure {
    /// The file with this name has these problems.
    File(String, ReadError),
    /// What was asked for cannot be done.
    Request(Error),
    /// Ctrl-C came too soon. The text says what was left undone.
    Interrupted(String),
}

impl Failure {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Request(Error::invalid(message, help.into()))
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Request(error) => match error.kind() {
                ErrorKind::Internal => Status::Fault,
                ErrorKind::Stopped(_) => Status::Stopped,
                _ => Status::BadInput,
            },
            Self::File(..) => Status::BadInput,
            Self::Interrupted(_) => Status::Stopped,
        }
    }

    /// The object that `--json` prints.
    pub fn to_json(&self) -> Value {
        match self.clone() {
            Self::File(_, error) => json!({"error": error.reworded(with_flag)}),
            Self::Request(error) => json!({"error": error.reworded(with_flag)}),
            Self::Interrupted(undone) => json!({"error": Error::invalid(undone, "run it again")}),
        }
    }

    /// What is wrong, on one line. Of a file's problems it gives the first.
    pub fn summary(&self) -> String {
        match self {
            Self::File(_, error) => error.problems().first().map_or_else(String::new, |problem| {
                let place = problem.place.map(|(line, _)| format!("on line {line}, "));
                format!("{}{}", place.unwrap_or_default(), problem.error.message())
            }),
            Self::Request(error) => error.message().into(),
            Self::Interrupted(undone) => undone.clone(),
        }
    }

    /// Writes the failure to standard error.
    pub fn report(&self) {
        note(&match self.clone() {
            Self::File(name, error) => error.reworded(with_flag).report(&name, true),
            Self::Request(error) => {
                let error = error.reworded(with_flag);
                let (message, help) = (harmless(error.message()), harmless(error.help()));
                // The escape codes make `error` bold and red, and `help` bold.
                format!("\x1b[1;91merror\x1b[0m: {message}\n\x1b[1mhelp\x1b[0m: {help}")
            }
            Self::Interrupted(undone) => format!("Stopped by an interrupt: {}.", harmless(&undone)),
        });
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Request(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        let message = format!("cannot write the output: {error}");
        Self::new(message, "check that its destination has room")
    }
}
