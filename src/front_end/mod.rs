//! What the command line, the studio and the Python package share. It is no part of the library's
//! API, and may change in any release.

mod analysis;
pub mod collection;
mod expectation;
mod hint;
mod keywords;
mod puzzle_data;
#[cfg(feature = "pictures")]
pub mod studio;
pub mod words;

pub use analysis::SetupAnalysis;
pub use expectation::{Agreement, compare_with_expected, expected_json, unexpected_answer};
pub use hint::{BestMove, Hint, hint};
pub use puzzle_data::puzzle_data;

pub use crate::board::Terms;
pub use crate::keyword::{Keyword, Keywords};
pub use crate::number::amount;
pub use crate::read::{EDGE_LIST_EXTENSIONS, Stated, tour_opening};
pub use crate::remedy::{Remedy, Wording};
#[cfg(feature = "pictures")]
pub use crate::render::{PackOptions, PackPage, Paper};
pub use crate::solution_text::{IgnoredLine, printout, verify_ignoring_remarks};
