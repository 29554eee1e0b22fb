//! The graph that a puzzle's pieces move on, for the explanations that depend on its shape.

use itertools::Itertools;

use crate::board::{Adjacency, Board, Movement, Square};
use crate::puzzle::{Kind, Occupancy, Setup};

/// The move graph without the squares of pieces that never move.
pub(super) struct OpenGraph {
    board: Board,
    /// The square of each node.
    pub squares: Vec<Square>,
    pub graph: Adjacency,
}

impl OpenGraph {
    pub fn new(setup: &Setup) -> Self {
        let is_fixed = |kind: Kind| setup.piece(kind).movement == Movement::FIXED;
        let fixed = setup.start.iter().filter(|&(_, &kind)| is_fixed(kind));
        let board = setup.board.without(fixed.map(|(&square, _)| square));
        let squares = board.squares().collect_vec();
        let graph = Adjacency::from_edges(squares.len(), board.joint_edges(&setup.movements()));
        Self { board, squares, graph }
    }

    pub fn node(&self, square: Square) -> Option<usize> {
        self.board.index_of(square)
    }

    /// The pieces of `position` that can move, each with its node.
    pub fn pieces(&self, position: &Occupancy) -> Vec<(usize, Kind)> {
        position.iter().filter_map(|(&square, &kind)| Some((self.node(square)?, kind))).collect()
    }
}
