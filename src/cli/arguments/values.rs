//! Parses the values of flags: keywords, pieces, and the extensions of output files.

use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use kgraph::Movement;
use kgraph::front_end::{Keyword, Keywords};

use crate::cli::failure::Failure;

/// The parser for a flag that takes one of the keywords of `T`. It also lists them in `--help`.
pub fn keyword<T: Keywords + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let value = |known: &Keyword<T>| {
        PossibleValue::new(known.word).aliases(known.alias).help(known.meaning)
    };
    let values = T::KEYWORDS.iter().map(value);
    PossibleValuesParser::new(values).try_map(|word| T::from_keyword(&word).ok_or("unknown value"))
}

/// The parser for `--piece`.
pub fn piece(text: &str) -> Result<Movement, String> {
    text.parse().map_err(|error: kgraph::Error| format!("{}; {}", error.message(), error.help()))
}

/// The format that the extension of `path` names. `known` pairs each extension with its format.
pub fn by_extension<T: Copy>(path: &Path, known: &[(&str, T)]) -> Result<T, Failure> {
    let extension = path.extension().unwrap_or_default();
    let format = known.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
    format.map(|&(_, format)| format).ok_or_else(|| {
        Failure::new(
            format!("the extension of {} is not a known one", path.display()),
            format!("end the name with one of .{}", known.iter().map(|(name, _)| name).join(", .")),
        )
    })
}
