//! The `[meta]` table of a puzzle file, in which authors can keep data of their own.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use toml::Table;

use crate::error::Error;

/// An author's own data, which is kept and never interpreted. It is parsed, printed and
/// serialised as the text of a TOML table, so that no value loses its type.
///
/// ```
/// let puzzle: kgraph::Puzzle = "start = 'W../..B'\n[meta]\nstars = 3".parse()?;
/// assert_eq!(puzzle.setup().meta(), Some(&"stars = 3".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Meta(pub(crate) Table);

/// Compares the tables as text, so that a `nan` equals itself.
impl PartialEq for Meta {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Meta {}

impl fmt::Display for Meta {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl FromStr for Meta {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(|error: toml::de::Error| {
            let message = format!("`meta` is not a TOML table: {}", error.message());
            Error::invalid(message, "write lines such as `stars = 3`")
        })
    }
}

impl TryFrom<String> for Meta {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Meta> for String {
    fn from(meta: Meta) -> Self {
        meta.to_string()
    }
}
