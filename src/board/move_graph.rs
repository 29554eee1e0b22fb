//! The move graph of a piece on a board.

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
    /// If the graph would have more than 16,777,216 edges.
    pub fn move_graph(&self, movement: Movement) -> Result<MoveGraph, Error> {
        self.joint_move_graph(&[movement])
    }

    /// The graph with an edge wherever any of `movements` has a move.
    pub(crate) fn joint_move_graph(&self, movements: &[Movement]) -> Result<MoveGraph, Error> {
        // Each edge is met from its earlier end only.
        let forward =
            |&(_, (files, ranks)): &(Movement, (i64, i64))| ranks < 0 || (ranks == 0 && files > 0);
        let rays: Vec<_> = movements
            .iter()
            .flat_map(|&movement| {
                movement.directions().into_iter().map(move |direction| (movement, direction))
            })
            .filter(forward)
            .collect();
        let later = |from: Square| {
            rays.iter().flat_map(move |&(movement, direction)| movement.ray(self, from, direction))
        };
        if self.square_count() * rays.len() * self.files().max(self.ranks()) > MAX_EDGES
            && self.squares().flat_map(later).nth(MAX_EDGES).is_some()
        {
            return Err(Error::too_large(
                "the move graph has more than 16,777,216 edges",
                "use a smaller board",
            ));
        }
        let mut graph = MoveGraph::with_capacity(self.square_count(), 0);
        for square in self.squares() {
            graph.add_node(square);
        }
        let mut ends = Vec::new();
        for (index, from) in self.squares().enumerate() {
            ends.clear();
            ends.extend(later(from).filter_map(|to| self.index_of(to)));
            ends.sort_unstable();
            ends.dedup();
            for &end in &ends {
                graph.add_edge(NodeIndex::new(index), NodeIndex::new(end), ());
            }
        }
        Ok(graph)
    }
}
