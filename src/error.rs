//! The error for a request that cannot be carried out.

use crate::remedy::{Help, Remedy, Wording};
use crate::stop::Stop;
use crate::terminal::is_command;

/// A request that cannot be carried out, with the way to mend it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}\nhelp: {}", help.text())]
pub struct Error {
    kind: ErrorKind,
    message: String,
    help: Help,
    /// The file and rank of the square at fault.
    square: Option<(i64, i64)>,
}

/// What sort of [`Error`] it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument is malformed, or does not suit the board or the rules.
    Invalid,
    /// The input is past a stated limit.
    TooLarge,
    /// Two of kgraph's own results contradict each other, so it gives neither.
    Internal,
    /// A limit that the caller has set ended the work before there was any answer.
    Stopped(Stop),
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self {
            kind: ErrorKind::Stopped(stop),
            ..Self::invalid(format!("the search was stopped by {stop}"), Remedy::RaiseLimits)
        }
    }
}

impl Error {
    /// An error of the kind [`ErrorKind::Invalid`]. Front ends make their own errors with this too.
    #[doc(hidden)]
    pub fn invalid(message: impl Into<String>, help: impl Into<Help>) -> Self {
        Self { kind: ErrorKind::Invalid, message: message.into(), help: help.into(), square: None }
    }

    pub(crate) fn too_large(message: impl Into<String>, help: impl Into<Help>) -> Self {
        Self { kind: ErrorKind::TooLarge, ..Self::invalid(message, help) }
    }

    pub(crate) fn internal(message: impl std::fmt::Display) -> Self {
        let help = "this is a fault in kgraph: please report it, with the input";
        Self {
            kind: ErrorKind::Internal,
            ..Self::invalid(format!("internal error: {message}"), help)
        }
    }

    pub(crate) fn square(&self) -> Option<(i64, i64)> {
        self.square
    }

    /// Marks the square at fault, so that a reader can point at it in the file.
    pub(crate) fn at(self, square: impl Into<(i64, i64)>) -> Self {
        Self { square: Some(square.into()), ..self }
    }

    /// What sort of error this is.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What is wrong.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to mend it.
    #[must_use]
    pub fn help(&self) -> &str {
        self.help.text()
    }

    /// The same error, with the remedies in its help put into a front end's own words.
    #[doc(hidden)]
    #[must_use]
    pub fn reworded(self, wording: Wording) -> Self {
        Self { help: self.help.reworded(wording), ..self }
    }

    /// The same error, with `place` before its message, as in `line 3: ...`.
    #[doc(hidden)]
    #[must_use]
    pub fn placed(self, place: &str) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

/// Users' text cut short, with characters that a terminal would act on spelled out.
pub(crate) fn shortened(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown = String::new();
    for (index, letter) in text.chars().enumerate() {
        if index == LONGEST {
            shown.push('…');
            break;
        } else if is_command(letter) {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// Users' text as [`shortened`] gives it, in backticks.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text))
}

/// Suggests the known word that `word` is probably a typing mistake for, or else lists them all.
pub(crate) fn suggestion(word: &str, known: &[&str]) -> String {
    let word: String = word.chars().take(40).flat_map(char::to_lowercase).collect();
    let nearest = known.iter().map(|name| (strsim::osa_distance(&word, name), name)).min();
    let all = known.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    match nearest {
        Some((edits, name)) if edits <= 2.max(name.len() / 3) => format!("did you mean `{name}`?"),
        _ => format!("use one of {all}"),
    }
}
