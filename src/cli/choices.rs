//! Arguments that name one of a few values, and the extensions of output files.

use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use kgraph::{Labels, Movement, PictureFormat};

use super::ending::Failure;

/// Each value with its name and a line of help.
pub type Choices<T> = &'static [(&'static str, T, &'static str)];

pub const LABELS: Choices<Labels> = &[
    ("names", Labels::Names, "a1, b1 and so on"),
    ("numbers", Labels::Numbers, "From 0, in reading order"),
];

/// The still ones come first, and the page last.
pub const PICTURES: [(&str, PictureFormat); 5] = [
    ("svg", PictureFormat::Svg),
    ("png", PictureFormat::Png),
    ("pdf", PictureFormat::Pdf),
    ("gif", PictureFormat::Gif),
    ("html", PictureFormat::Html),
];

pub fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(
        choices.iter().map(|(name, _, help)| PossibleValue::new(name).help(help)),
    );
    names.try_map(|word| {
        choices
            .iter()
            .find(|(name, ..)| name.eq_ignore_ascii_case(&word))
            .map(|&(_, value, _)| value)
            .ok_or("unknown value")
    })
}

pub fn piece(text: &str) -> Result<Movement, String> {
    text.parse().map_err(|error: kgraph::Error| format!("{}; {}", error.message(), error.help()))
}

pub fn by_extension<T: Copy>(path: &Path, known: &[(&str, T)]) -> Result<T, Failure> {
    let format = known.iter().find(|(name, _)| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(name))
    });
    format.map(|&(_, format)| format).ok_or_else(|| {
        Failure::new(
            format!("the extension of {} is not a known one", path.display()),
            format!("end the name with one of .{}", known.iter().map(|(name, _)| name).join(", .")),
        )
    })
}
