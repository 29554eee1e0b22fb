//! The error for a request that cannot be carried out.

use crate::remedy::{Help, Remedy, Wording};
use crate::stop::Stop;
use crate::terminal::is_terminal_control;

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

    /// Records the square at fault. If the puzzle came from a file, `read/assemble.rs` uses this to
    /// underline that square's symbol.
    pub(crate) fn at_square(self, square: impl Into<(i64, i64)>) -> Self {
        Self { square: Some(square.into()), ..self }
    }

    pub(crate) fn without_square(self) -> Self {
        Self { square: None, ..self }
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
        } else if is_terminal_control(letter) {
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
    /// No known word is this long, and comparing a huge word would be slow.
    const LONGEST_COMPARED: usize = 40;
    // A typing mistake is up to two edits, or a third of a long word.
    let most_edits = |name: &str| (name.len() / 3).max(2);
    let word: String = word.chars().take(LONGEST_COMPARED).flat_map(char::to_lowercase).collect();
    let nearest = known.iter().map(|name| (strsim::osa_distance(&word, name), name)).min();
    let all = known.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    match nearest {
        Some((edits, name)) if edits <= most_edits(name) => format!("did you mean `{name}`?"),
        _ => format!("use one of {all}"),
    }
}
