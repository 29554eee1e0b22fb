//! Squares, boards, piece movement, the move graph and symmetries.

mod move_graph;
mod movement;
mod shape;
mod square;
mod symmetry;

pub(crate) use move_graph::Adjacency;
pub use move_graph::MoveGraph;
pub use movement::Movement;
pub use shape::Board;
pub use square::{Labels, Notation, Square};
pub(crate) use square::{file_name, square_list};
pub(crate) use symmetry::Symmetry;
