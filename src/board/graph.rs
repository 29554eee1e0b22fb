//! A graph as the board.
//!
//! The rest of kgraph knows places as [`Square`]s, so each vertex is given one: the vertices stand
//! in a single rank, in their order. Which square a vertex has means nothing. Moves come from the
//! graph's edges (`moves.rs`), and people see only the vertices' own names (`names.rs`).

use std::sync::Arc;

use petgraph::Undirected;
use petgraph::visit::{EdgeRef, GraphProp, IntoEdgeReferences, IntoNodeIdentifiers, NodeIndexable};

use super::named_graph::{GraphBuilder, NamedGraph, Place};
use super::{Board, Square};
use crate::error::Error;
use crate::number::fit;
use crate::remedy::Help;

/// The most edges of a graph that has pieces on it.
const MAX_EDGES_WITH_PIECES: usize = 200_000;

impl Board {
    /// The board whose squares are the vertices of an undirected petgraph graph. A piece moves
    /// along one edge. `name` gives each vertex its name, and the graph's weights are not used.
    ///
    /// Use [`Self::square`] and [`Self::name`] to go between a vertex's name and its [`Square`].
    ///
    /// ```
    /// use kgraph::petgraph::graph::UnGraph;
    /// use kgraph::{Board, Color, Movement, Piece, Puzzle, SolveOptions, Spec, solve};
    ///
    /// // A star: vertex 0 is joined to the three others.
    /// let star = UnGraph::<(), ()>::from_edges([(0, 1), (0, 2), (0, 3)]);
    /// let board = Board::from_graph(&star, |vertex| vertex.index())?;
    /// let mut spec = Spec::new(board.clone());
    /// spec.place(Piece::new("W", Movement::EDGE, Some(Color::White)), [board.square("1")?]);
    /// spec.place(Piece::new("B", Movement::EDGE, Some(Color::Black)), [board.square("2")?]);
    ///
    /// let outcome = solve(&Puzzle::new(&spec)?, &SolveOptions::default())?;
    /// let moves = outcome.solution().expect("the third arm gives room to pass").moves();
    /// assert_eq!((moves.len(), board.name(moves[0].to)), (6, "0".into()));
    /// # Ok::<(), kgraph::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the graph is empty, has a loop, or has more than 250,000 vertices or 2,000,000 edges; or
    /// if a name is repeated, empty, longer than 64 characters, or has a control character.
    pub fn from_graph<Graph, Name: ToString>(
        graph: Graph,
        mut name: impl FnMut(Graph::NodeId) -> Name,
    ) -> Result<Self, Error>
    where
        Graph: GraphProp<EdgeType = Undirected>
            + IntoNodeIdentifiers
            + IntoEdgeReferences
            + NodeIndexable,
    {
        let mut builder = GraphBuilder::default();
        // The indices of a `StableGraph` can have gaps.
        let mut numbers = vec![0; graph.node_bound()];
        for node in graph.node_identifiers() {
            numbers[graph.to_index(node)] = builder.add_vertex(&name(node).to_string())?;
        }
        for edge in graph.edge_references() {
            let number = |node| numbers[graph.to_index(node)];
            builder.add_edge(number(edge.source()), number(edge.target()))?;
        }
        builder.into_board()
    }

    /// Whether this board is a graph, and not a grid of files and ranks.
    #[must_use]
    pub fn is_graph(&self) -> bool {
        self.graph.is_some()
    }

    /// Refuses a `setting`, such as "a wrap", that has no meaning if this board is a graph.
    ///
    /// # Errors
    /// If the board is a graph. The error has this `help`.
    #[doc(hidden)]
    pub fn require_grid(&self, setting: &str, help: impl Into<Help>) -> Result<(), Error> {
        if self.is_graph() {
            let message = format!("{setting} needs a grid of files and ranks, and this is a graph");
            return Err(Error::invalid(message, help));
        }
        Ok(())
    }

    /// Refuses a graph with too many edges to have pieces on it.
    pub(crate) fn check_edges_for_pieces(&self) -> Result<(), Error> {
        match self.graph.as_ref().map_or(0, |graph| graph.edges.edge_count()) {
            count if count > MAX_EDGES_WITH_PIECES => Err(Error::too_large(
                format!("{count} edges are too many for a graph with pieces"),
                format!("keep the graph within {MAX_EDGES_WITH_PIECES} edges"),
            )),
            _ => Ok(()),
        }
    }

    /// Where a graph's author wants each vertex drawn, in the order of [`Self::squares`].
    pub(crate) fn given_places(&self) -> Option<Vec<Place>> {
        let places = self.graph.as_ref()?.places.as_ref()?;
        Some(self.squares().map(|square| places[vertex_at(square)]).collect())
    }

    /// The number of the vertex that has `square`, with its graph. `None` on a grid.
    pub(super) fn vertex(&self, square: Square) -> Option<(&NamedGraph, usize)> {
        Some((self.graph.as_deref()?, self.cell(square)?))
    }
}

impl GraphBuilder {
    pub fn into_board(self) -> Result<Board, Error> {
        let graph = self.finish()?;
        let mut board = Board::rectangle(graph.names.len(), 1)?;
        board.graph = Some(Arc::new(graph));
        Ok(board)
    }
}

/// The square of the vertex with this number.
pub(super) fn square_of(vertex: usize) -> Square {
    Square::new(fit(vertex + 1), 1)
}

fn vertex_at(square: Square) -> usize {
    fit(square.file - 1)
}
