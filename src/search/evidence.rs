//! What a lower bound, or the lack of a solution, rests on.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::board::Square;

/// The method behind a lower bound or an impossibility, with its figures.
///
/// It serialises as one object: `method`, then each figure as a decimal string, and any `squares`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evidence {
    /// The method's name, as the manual lists them.
    pub method: &'static str,
    /// What it went through or found, such as its `positions`.
    pub figures: Vec<(&'static str, u64)>,
    /// The squares that its argument is about, if there are such.
    pub squares: Vec<Square>,
}

impl Evidence {
    pub(super) fn new(method: &'static str) -> Self {
        Self { method, figures: Vec::new(), squares: Vec::new() }
    }

    pub(super) fn with(mut self, name: &'static str, figure: impl TryInto<u64>) -> Self {
        self.figures.push((name, figure.try_into().unwrap_or(u64::MAX)));
        self
    }
}

impl Serialize for Evidence {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        let mut object = output.serialize_map(None)?;
        object.serialize_entry("method", self.method)?;
        for (name, figure) in &self.figures {
            object.serialize_entry(name, &figure.to_string())?;
        }
        if !self.squares.is_empty() {
            object.serialize_entry("squares", &self.squares)?;
        }
        object.end()
    }
}
