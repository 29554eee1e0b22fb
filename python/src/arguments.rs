//! Reads the arguments that Python gives as text.

use kgraph::front_end::Keywords;
use kgraph::{Board, Error, Movement, Square};

/// The value that `word` stands for. `argument` is its name in Python, for the error.
pub fn keyword<T: Keywords>(argument: &str, word: &str) -> Result<T, Error> {
    T::from_keyword(word).ok_or_else(|| {
        let help = format!("use one of `{}`", T::words().join("`, `"));
        Error::invalid(format!("`{argument}` cannot be {word:?}"), help)
    })
}

pub fn movement(piece: Option<&str>) -> Result<Option<Movement>, Error> {
    piece.map(str::parse).transpose()
}

/// The square, or on a graph the vertex, that `text` names.
pub fn square(board: &Board, text: &str) -> Result<Square, Error> {
    if board.is_graph() { board.square(text) } else { text.parse() }
}
