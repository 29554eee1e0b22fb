//! Squares, boards, and how pieces move on them. Nothing here knows about puzzles or their rules.
//!
//! | Module | Its job |
//! |---|---|
//! | `square`, `wrap` | a square and its names; which sides of a board are joined |
//! | `shape`, `symmetry` | which squares a board has; its reflections and rotations |
//! | `named_graph`, `graph` | a graph with named vertices; such a graph as the board |
//! | `movement`, `moves` | how a piece moves; where that takes it, on a grid or on a graph |
//! | `names`, `json_names` | what squares and vertices are called, in text and in JSON |
//! | `move_graph` | a piece's moves as a petgraph graph, for users of the library |
//! | `adjacency`, `move_table` | a compact graph, and a piece's moves compiled for inner loops |
//! | `text`, `serialise` | a board as a grid of text; squares, movements and boards in serde |

mod adjacency;
mod graph;
mod json_names;
mod move_graph;
mod move_table;
mod movement;
mod moves;
mod named_graph;
mod names;
mod serialise;
mod shape;
mod square;
mod symmetry;
mod text;
mod wrap;

pub(crate) use adjacency::{Adjacency, Node, UNREACHED};
pub(crate) use json_names::{Naming, label_in_force};
pub use move_graph::MoveGraph;
pub(crate) use move_table::{MoveTable, flood};
pub(crate) use movement::Ground;
pub use movement::Movement;
pub(crate) use named_graph::GraphBuilder;
pub use names::Terms;
pub(crate) use names::{edge_list_id, is_plain, leading_quoted, name_of_edge_list_id};
pub use shape::Board;
pub use square::{Labels, Notation, Square};
pub(crate) use square::{file_name, square_list};
pub(crate) use symmetry::Symmetry;
pub use wrap::Wrap;
