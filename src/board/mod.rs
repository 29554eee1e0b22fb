//! Squares, boards, piece movement, the move graph and symmetries.

mod adjacency;
mod move_graph;
mod move_table;
mod movement;
mod serialise;
mod shape;
mod square;
mod symmetry;
mod wrap;

pub(crate) use adjacency::{Adjacency, Node, UNREACHED};
pub use move_graph::MoveGraph;
pub(crate) use move_table::{MoveTable, flood};
pub(crate) use movement::Ground;
pub use movement::Movement;
pub use shape::Board;
pub use square::{Labels, Notation, Square};
pub(crate) use square::{file_name, square_list};
pub(crate) use symmetry::Symmetry;
pub use wrap::Wrap;
