//! Knight-move puzzles on boards of any shape: solved with proof, measured, exported and drawn.
//!
//! ```
//! use kgraph::{Outcome, Puzzle, SolveOptions, solve};
//!
//! let puzzle: Puzzle = r#"
//!     start = """
//!     B . B
//!     . . .
//!     W . W
//!     """
//! "#.parse()?;
//! match solve(&puzzle, &SolveOptions::default())? {
//!     Outcome::Optimal { solution, .. } => assert_eq!(solution.length(), 16),
//!     other => panic!("Guarini's puzzle has a solution, not {other:?}"),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read a file | [`Puzzle::read`], [`Setup::read`], [`read_moves`] |
//! | use any graph as the board | [`Board::from_graph`] |
//! | build, play or write a puzzle | [`Spec`], [`Position`], [`Puzzle::to_toml`] |
//! | solve, count or check | [`solve`], [`explore`], [`survey`], [`zones`], [`Puzzle::verify`] |
//! | say why, and certify it | [`explain`] |
//! | get a [`petgraph`] graph | [`Board::move_graph`], [`Setup::move_graph`] |
//! | study one piece's graph | [`Navigator`], [`analyze`], [`find_tour`], [`count_tours`] |
//! | find hard puzzles, or make levels | [`design`] |
//! | write graphs and pictures | [`Export`], `Picture` |
//! | get the command line's JSON | `serde::Serialize`, on [`Answer`] and the other results |
//! | bound long work | [`Limits`] |
//!
//! The features `cli` (the binary), `pictures` (`Picture`) and `schema` (`json_schema`) are on by
//! default. Without them the library needs fewer than half as many crates.

// Some helpers serve pictures alone.
#![cfg_attr(not(feature = "pictures"), allow(dead_code, unused_imports))]

/// Runs the guide's Rust example with the other doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/guide.md")]
struct Guide;

mod board;
mod design;
mod error;
mod export;
#[doc(hidden)]
pub mod front_end;
mod graph;
mod json;
mod keyword;
mod limits;
mod markup;
mod number;
mod palette;
mod puzzle;
mod read;
mod remedy;
#[cfg(feature = "pictures")]
mod render;
mod report;
mod sat;
mod search;
mod solution_text;
mod stop;
mod terminal;
mod write;

/// The version of petgraph that [`MoveGraph`] belongs to.
pub use petgraph;

pub use board::{Board, Labels, MoveGraph, Movement, Notation, Square, Wrap};
pub use design::{Design, DesignGoal, DesignOptions, Designs, Level, design};
pub use error::{Error, ErrorKind};
pub use export::{Export, ExportFormat, Layout};
pub use graph::{
    Analysis, AnalyzeOptions, Avoid, Centrality, DistanceMap, DistanceMethod, Extremal, Journey,
    JourneyOptions, Meeting, MeetingOptions, Navigator, Route, Terrain, TourCheck, TourCount,
    TourOptions, TourOutcome, WalkCount, analyze, check_tour, count_tours, find_tour,
};
pub use limits::{Limits, Progress, Stop};
/// The type of counts that can be of any size.
pub use num_bigint::BigUint;

pub use puzzle::{
    Color, Expectation, Meta, Metric, Move, Piece, Position, Puzzle, Rules, Setup, Solution, Spec,
    Turns, Verdict, Want,
};
#[cfg(feature = "schema")]
pub use read::json_schema;
pub use read::{Content, MAX_FILE_BYTES, Problem, ReadError, ReadOptions, Reading};
#[cfg(feature = "pictures")]
pub use render::{Booklet, Hidden, Picture, PictureFormat, PictureOptions, View};
pub use report::RouteReport;
pub use search::{
    Answer, Census, Certificate, Diameter, Evidence, ExplainOptions, Explanation, Freedom, Method,
    Outcome, SolveOptions, SurveyOptions, Zone, answer, explain, explore, solve, survey, zones,
};
pub use solution_text::read_moves;
// What is hidden, here and on the types, serves kgraph's own front ends and is no part of its API.
#[doc(hidden)]
pub use {number::grouped, read::TextReader, terminal::harmless};
