//! x
mod board;
mod error;
mod limits;
mod number;
mod puzzle;
mod read;
pub use board::{Board, MoveGraph, Movement, Notation, Square};
pub use error::{Error, ErrorKind};
pub use limits::{Limits, Progress, Stop};
pub use petgraph;
pub use puzzle::{Color, Expectation, Metric, Move, Piece, Puzzle, Setup, Solution, Verdict, Want};
pub use read::{MAX_FILE_BYTES, Problem, ReadError, json_schema, read_moves};
mod search;
pub use search::{Census, Method, Outcome, SolveOptions, explore, solve};
