//! The move graph of a piece on a board.

use itertools::Itertools;
use petgraph::graph::{NodeIndex, UnGraph};

use super::{Board, Movement, Square};
use crate::error::Error;

/// A petgraph graph with a node for each square, in reading order, and an edge for each move.
pub type MoveGraph = UnGraph<Square, ()>;

const MAX_EDGES: usize = 1 << 24;

impl Board {
    /// The moves of one piece on the empty board.
    ///
    /// ```
    /// use kgraph::{Board, Movement, petgraph};
    /// let graph = Board::rectangle(3, 3)?.move_graph(Movement::KNIGHT)?;
    /// // A ring of eight squares, and the centre alone.
    /// assert_eq!(petgraph::algo::connected_components(&graph), 2);
    /// # Ok::<(), kgraph::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the graph would have more than 16,777,216 edges, or a sliding piece has a wrapped board
    /// of more than 2,500 squares.
    pub fn move_graph(&self, movement: Movement) -> Result<MoveGraph, Error> {
        self.joint_move_graph(&[movement])
    }

    /// Refuses a graph of `movements` that is too large to build.
    pub(crate) fn check_edges(&self, movements: &[Movement]) -> Result<(), Error> {
        movements.iter().try_for_each(|&movement| self.check_movement(movement))?;
        let directions: usize = movements.iter().map(|&movement| self.degree_bound(movement)).sum();
        // The edges are counted only if a rough upper bound does not settle the matter.
        let upper_bound = self.square_count() * directions * self.files().max(self.ranks());
        if upper_bound > MAX_EDGES && self.joint_edges(movements).nth(MAX_EDGES).is_some() {
            return Err(Error::too_large(
                "the move graph has more than 16,777,216 edges",
                "use a smaller board",
            ));
        }
        Ok(())
    }

    /// The graph with an edge wherever any of `movements` has a move.
    pub(crate) fn joint_move_graph(&self, movements: &[Movement]) -> Result<MoveGraph, Error> {
        self.check_edges(movements)?;
        let mut graph = MoveGraph::with_capacity(self.square_count(), 0);
        for square in self.squares() {
            graph.add_node(square);
        }
        for (from, to) in self.joint_edges(movements) {
            graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ());
        }
        Ok(graph)
    }

    /// The edges of [`Self::joint_move_graph`], in ascending order. Each is a pair of the squares'
    /// indices, with the lower one first.
    pub(crate) fn joint_edges(
        &self,
        movements: &[Movement],
    ) -> impl Iterator<Item = (usize, usize)> {
        let mut rays = Vec::new();
        let mover = movements.iter().copied().find(|&movement| movement != Movement::FIXED);
        for &movement in movements.iter().filter(|_| !self.is_graph()) {
            // Only these directions can lead to a square that is later in reading order.
            let is_onward = |&(files, ranks): &(i64, i64)| {
                ranks < 0 || (ranks == 0 && files > 0) || self.is_wrapped()
            };
            let directions = movement.directions().into_iter().filter(is_onward);
            rays.extend(directions.map(|direction| (movement, direction)));
        }
        self.squares().enumerate().flat_map(move |(index, from)| {
            let later =
                rays.iter().flat_map(|&(movement, direction)| movement.ray(self, from, direction));
            let later = later.chain(self.along_edges(mover.unwrap_or(Movement::FIXED), from));
            let ends = later.filter_map(|to| self.index_of(to)).filter(|&end| end > index);
            ends.sorted_unstable().dedup().map(move |end| (index, end))
        })
    }
}
