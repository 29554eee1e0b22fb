//! The library's errors as the exceptions of `kgraph.errors`.

use kgraph::{Error, ErrorKind, ReadError};
use pyo3::prelude::*;

/// What can go wrong away from the interpreter.
pub enum Failure {
    Request(Error),
    /// The problems of the text with this name.
    Text(String, ReadError),
    Python(PyErr),
}

pub type Fallible<T> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Request(error)
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

/// Pictures and exports are written to memory, so only the library's own refusals come this way.
impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        error.downcast().map_or_else(|other| Self::Python(other.into()), Self::Request)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        let (class, text, report) = match failure {
            Failure::Python(error) => return error,
            Failure::Text(name, error) => {
                ("ReadError", error.report(&name, false), crate::json(&error))
            }
            Failure::Request(error) => {
                let class = match error.kind() {
                    ErrorKind::TooLarge => "TooLargeError",
                    ErrorKind::Internal => "InternalError",
                    _ => "Error",
                };
                let lines = [error.message(), error.help()].map(kgraph::harmless);
                (class, lines.join("\nhelp: "), crate::json(&error))
            }
        };
        Python::attach(|py| {
            let class = py.import("kgraph.errors").and_then(|errors| errors.getattr(class));
            let exception =
                class.and_then(|class| class.call_method1("_from_report", (text, report)));
            exception.map_or_else(|error| error, Self::from_value)
        })
    }
}
