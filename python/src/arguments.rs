//! Words that stand for the library's values.

use kgraph::{Error, Movement, Square};

pub type Choices<T> = &'static [(&'static str, T)];

pub fn one_of<T: Copy>(argument: &str, word: &str, choices: Choices<T>) -> Result<T, Error> {
    let choice = choices.iter().find(|(name, _)| *name == word);
    choice.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        Error::invalid(
            format!("`{argument}` cannot be {word:?}"),
            format!("use one of {}", names.join(", ")),
        )
    })
}

/// The same for a value that is written in files too.
pub fn as_in_files<T: serde::de::DeserializeOwned>(argument: &str, word: &str) -> Result<T, Error> {
    serde_json::from_value(word.into()).map_err(|error| {
        let help =
            error.to_string().split_once(", expected").map(|(_, known)| format!("use{known}"));
        Error::invalid(format!("`{argument}` cannot be {word:?}"), help.unwrap_or_default())
    })
}

pub fn movement(piece: Option<&str>) -> Result<Option<Movement>, Error> {
    piece.map(str::parse).transpose()
}

pub fn square(text: &str) -> Result<Square, Error> {
    Ok(Square::read(text, false)?.0)
}
