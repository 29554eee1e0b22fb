//! The graph that a puzzle's pieces move on, for the explanations that depend on its shape.

use itertools::Itertools;

use crate::board::{Adjacency, Board, Movement, Square};
use crate::puzzle::{Kind, Occupancy, Setup};

/// A tree or a ring has about one edge for each square. A much denser graph is not built, as it
/// could take more memory than the search was allowed.
const MAX_EDGES_PER_SQUARE: usize = 4;

/// The move graph without the squares of pieces that never move.
pub(super) struct OpenGraph {
    board: Board,
    /// The square of each node.
    pub squares: Vec<Square>,
    pub graph: Adjacency,
}

impl OpenGraph {
    /// `None` if the graph is too dense to be a tree or a ring.
    pub fn new(setup: &Setup) -> Option<Self> {
        let is_fixed = |kind: Kind| setup.piece(kind).movement == Movement::FIXED;
        let fixed = setup.start.iter().filter(|&(_, &kind)| is_fixed(kind));
        let board = setup.board.without(fixed.map(|(&square, _)| square));
        let squares = board.squares().collect_vec();
        let movements = setup.movements();
        if board.joint_edges(&movements).nth(MAX_EDGES_PER_SQUARE * squares.len()).is_some() {
            return None;
        }
        let graph = Adjacency::from_edges(squares.len(), board.joint_edges(&movements));
        Some(Self { board, squares, graph })
    }

    pub fn node(&self, square: Square) -> Option<usize> {
        self.board.index_of(square)
    }

    /// The pieces of `position` that can move, each with its node.
    pub fn pieces(&self, position: &Occupancy) -> Vec<(usize, Kind)> {
        position.iter().filter_map(|(&square, &kind)| Some((self.node(square)?, kind))).collect()
    }
}
