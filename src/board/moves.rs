//! Where a piece can go on a board: by its leaps or rays on a grid, and along the edges of a graph.
//!
//! Code elsewhere asks these questions instead of looking at files and ranks, and so works on both.

use super::graph::square_of;
use super::{Board, Movement, Square};
use crate::error::Error;
use crate::remedy::Remedy;

/// On a torus, one diagonal can pass through every square. The work of listing all rays then grows
/// with the square of the board's size.
const MAX_SLIDING_SQUARES: usize = 2_500;

impl Board {
    /// What `movement` means on this board. Wherever no piece is named, kgraph takes a knight. On a
    /// graph, that default stands for [`Movement::EDGE`].
    #[doc(hidden)]
    #[must_use]
    pub fn meaning_of(&self, movement: Movement) -> Movement {
        if self.is_graph() && movement == Movement::KNIGHT { Movement::EDGE } else { movement }
    }

    /// Refuses a movement that does not suit this board.
    pub(crate) fn check_movement(&self, movement: Movement) -> Result<(), Error> {
        match self.meaning_of(movement) {
            Movement::FIXED => Ok(()),
            Movement::EDGE if self.is_graph() => Ok(()),
            Movement::EDGE => Err(Error::invalid(
                "a piece that moves along an edge needs a graph, and this board is a grid",
                "give it the move of a knight or another piece",
            )),
            _ if self.is_wrapped() && movement.slides() => {
                self.check_size(MAX_SLIDING_SQUARES, "a sliding piece on a wrapped board")
            }
            _ => self.check_named_movement(movement),
        }
    }

    /// Refuses a piece of the grid that a user has named for a graph. That holds for the knight
    /// too, which is welcome there only as the default.
    ///
    /// # Errors
    /// If the board is a graph, unless `movement` is along an edge.
    #[doc(hidden)]
    pub fn check_named_movement(&self, movement: Movement) -> Result<(), Error> {
        if movement == Movement::EDGE {
            return Ok(());
        }
        self.require_grid(&format!("the move of a {movement}"), Remedy::MoveAlongEdges)
    }

    /// The squares that a piece with this `movement` would move to or attack from `from`.
    pub(crate) fn reach(
        &self,
        movement: Movement,
        from: Square,
        is_occupied: impl Fn(Square) -> bool,
    ) -> Vec<Square> {
        let mut squares: Vec<Square> = self.along_edges(movement, from).collect();
        for direction in movement.directions().into_iter().filter(|_| !self.is_graph()) {
            squares.extend(movement.ray_among(self, from, direction, &is_occupied));
        }
        if self.is_wrapped() {
            squares.sort_unstable();
            squares.dedup();
        }
        squares
    }

    /// On a graph, the neighbours of `from`, unless the piece never moves. On a grid, nothing.
    pub(crate) fn along_edges(
        &self,
        movement: Movement,
        from: Square,
    ) -> impl Iterator<Item = Square> {
        let vertex = self.vertex(from).filter(|_| movement != Movement::FIXED);
        let neighbours = vertex.into_iter().flat_map(|(graph, from)| graph.edges.neighbours(from));
        neighbours.map(square_of).filter(|&to| self.contains(to))
    }

    /// A function that tells whether a piece that does not slide has a move between two squares.
    pub(crate) fn move_test(&self, movement: Movement) -> impl Fn(Square, Square) -> bool {
        let directions = movement.directions();
        move |from, to| match self.vertex(from).zip(self.vertex(to)) {
            Some(((graph, from), (_, to))) => graph.edges.has_edge(from, to),
            None => from != to && directions.iter().any(|&leap| self.step(from, leap) == to),
        }
    }

    /// An upper bound on the mean number of leaps from a square, or of a sliding piece's rays.
    pub(crate) fn degree_bound(&self, movement: Movement) -> usize {
        match &self.graph {
            Some(graph) => (2 * graph.edges.edge_count()).div_ceil(self.square_count().max(1)),
            None => movement.directions().len(),
        }
    }

    /// Whether every move goes from a dark square to a light one, or back.
    pub(crate) fn changes_color(&self, movement: Movement) -> bool {
        let is_even = |side: Option<i64>| side.is_none_or(|side| side % 2 == 0);
        !self.is_graph()
            && movement.has_odd_leaps()
            && self.circumferences().into_iter().all(is_even)
    }

    /// Whether `square` is painted dark. No vertex of a graph is.
    pub(crate) fn is_dark(&self, square: Square) -> bool {
        !self.is_graph() && square.is_dark()
    }

    /// The square of the straight distance between two squares, as a guess at how far apart they
    /// are. A graph has no such distance, so there it is always 0.
    pub(crate) fn squared_distance(&self, one: Square, other: Square) -> i64 {
        if self.is_graph() {
            return 0;
        }
        (one.file - other.file).pow(2) + (one.rank - other.rank).pow(2)
    }
}
