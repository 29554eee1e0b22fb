//! The library's errors as the exceptions of `kgraph.errors`.

use kgraph::front_end::Remedy;
use kgraph::{Error, ErrorKind, ReadError};
use pyo3::prelude::*;

/// An error that can be made without holding the interpreter's lock. It becomes an exception later.
pub enum Failure {
    Request(Error),
    /// The problems of the text with this name.
    Text(String, ReadError),
    Python(PyErr),
}

pub type Fallible<T> = Result<T, Failure>;

/// The remedy, with the keyword argument that carries it out, if Python has one.
pub fn with_keyword(remedy: &Remedy) -> String {
    let keyword = match remedy {
        Remedy::NameEmptySymbol(symbol) => return format!("pass `empty={symbol:?}`"),
        Remedy::NameHoleSymbol(symbol) => return format!("pass `hole={symbol:?}`"),
        Remedy::RaiseMemoryLimit(_) => "with `max_memory=`",
        Remedy::RaiseLimits => "`timeout=`, `max_memory=`",
        Remedy::NameSymbols => "as in `empty=\"0\", hole=\"1\"`",
        Remedy::KeepSquare => "see `holes=`",
        Remedy::KeepKnights | Remedy::MoveAlongEdges => "leave out `piece=`",
        Remedy::PlacePieces(example) => {
            return format!("put some on it, as in `start={example:?}`");
        }
        Remedy::OmitStart => "leave out `start=`",
        Remedy::GiveGoal => "with `goal=`",
        Remedy::OmitWrap => "leave out `wrap=`",
        Remedy::OmitHoles => "leave out `holes=`",
        Remedy::OmitSymbols => "leave out `empty=` and `hole=`",
        Remedy::OmitSquares => "leave out `squares=` and `contiguous=`",
        Remedy::DrawGraphAlone => "`view=\"graph\"`",
        Remedy::NamePiece => "with `piece=`",
        Remedy::OmitCount => "leave out `count=True`",
        Remedy::OmitCertificate => "leave out `certificate=True`",
        Remedy::OmitUnique => "leave out `unique=True`",
        Remedy::OmitDistinct => "leave out `distinct=`",
        Remedy::ChooseSquares => "with `squares=`",
        Remedy::AlternateTurns => "pass `turns=\"alternate\"`",
        Remedy::DrawBoardAlone => "`view=\"board\"`",
        Remedy::KeepBoardLayout => "`view=\"overlay\"`",
        Remedy::ExportGraph => "`export()` or `to_networkx()`",
        Remedy::NumberSquares
        | Remedy::BalanceArmies
        | Remedy::AddArmies
        | Remedy::LeaveSquaresOpen
        | Remedy::AddToStart
        | Remedy::AllowAttacks
        | Remedy::GiveColor(_)
        | Remedy::DropTurns
        | Remedy::CountFromZero
        | Remedy::ReadAsTour
        | Remedy::UseDefaultMethod
        | Remedy::OmitAllPaths => return remedy.to_string(),
    };
    format!("{remedy} ({keyword})")
}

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
                let error = error.reworded(with_keyword);
                ("ReadError", error.report(&name, false), crate::json(&error))
            }
            Failure::Request(error) => {
                let error = error.reworded(with_keyword);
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
