//! Reads boards and puzzles from text, with errors that point into the text.
//!
//! The reader does not stop at the first mistake. Its functions note each one in a `Problems` list,
//! and return `None` for a part that they could not read.
//!
//! | Step | Modules |
//! |---|---|
//! | bytes to text | `encoding`, `decode` |
//! | TOML, a graph or a grid? | `file`, which has the entry points |
//! | a graph as the board | `graph` |
//! | TOML's tables | `toml_tree`, `keys`; `board`, `rules`, `legend` and `symbols` read one each |
//! | the start and the goal | `forms`; `placement`, `diagram`, `pasted` or `fen`; `grid` |
//! | the parts to a checked puzzle | `parts`, `assemble`, `warnings` |

mod amend;
mod assemble;
mod board;
mod built_in;
mod decode;
mod diagram;
mod encoding;
mod fen;
mod fen_wrappers;
mod file;
mod forms;
mod graph;
mod grid;
mod keys;
mod legend;
mod marking;
mod options;
mod parts;
mod pasted;
mod placement;
mod problem;
mod reading;
mod rules;
#[cfg(feature = "schema")]
mod schema;
mod symbol_help;
mod symbols;
mod toml_tree;
mod tour_steps;
mod warnings;

pub(crate) use board::sides;
pub(crate) use built_in::{chess_letter, is_number};
pub use decode::MAX_FILE_BYTES;
pub(crate) use decode::{decode, plain_lines};
pub use encoding::TextReader;
pub(crate) use fen::read_fen;
pub use graph::EDGE_LIST_EXTENSIONS;
pub(crate) use marking::Mark;
pub use options::{Content, ReadOptions};
pub use pasted::tour_opening;
pub use problem::{Problem, ReadError};
pub(crate) use problem::{Problems, Span};
pub use reading::{Reading, Stated};
#[cfg(feature = "schema")]
pub use schema::json_schema;
