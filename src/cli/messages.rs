//! Notes and warnings, which go to standard error.

use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};

use kgraph::front_end::printout::Opening;
use kgraph::{Problem, harmless};

use super::remedy::with_flag;

/// Every warning so far. A command's JSON repeats them.
static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub fn warnings() -> MutexGuard<'static, Vec<String>> {
    WARNINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes a line to standard error. Its colours are dropped unless that is a terminal.
pub fn note(text: &str) {
    // If standard error is closed, there is nowhere left to report that.
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn warn(text: &str) {
    warnings().push(text.into());
    // The escape codes make the opening bold and yellow.
    note(&format!("\x1b[1;33m{}\x1b[0m{}", Opening::Warning, harmless(text)));
}

/// Passes on a warning that the reader has about the file called `name`.
pub fn warn_about_file(name: &str, warning: &Problem) {
    let warning = warning.clone().reworded(with_flag);
    note(&warning.warning(name, true));
    let place = warning.place.map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
    let (message, help) = (warning.error.message(), warning.error.help());
    warnings().push(format!("{name}{place}: {message}; {help}"));
}
