//! Graphs in the formats of other tools, one file for each.

mod dot;
mod edge_list;
mod graphml;
mod network;
mod node_link;
mod pajek;

use std::io::{self, Write};

use crate::board::Labels;
use crate::error::Error;
use crate::puzzle::{Puzzle, Setup};
use network::AttributedGraph;

/// A file format for graphs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// Graphviz.
    #[default]
    Dot,
    /// `GraphML`.
    GraphMl,
    /// Pajek's `.net`.
    Pajek,
    /// Node-link JSON, as networkx and D3 read it.
    Json,
    /// One line for each edge.
    Edges,
    /// The same with no comments, as igraph reads it.
    Ncol,
}

/// Where the squares of an exported move graph are placed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// As on the board.
    #[default]
    Board,
    /// So that the graph's shape shows.
    Untangled,
}

/// A graph that is ready to be written in any [`ExportFormat`].
///
/// ```
/// use kgraph::{Board, Export, ExportFormat, Labels, Layout};
/// let setup = Board::rectangle(3, 2)?.into();
/// let mut text = Vec::new();
/// Export::moves(&setup, Layout::Board, Labels::Names)?.write(ExportFormat::Edges, &mut text)?;
/// assert!(text.ends_with(b"a2 c1\nc2 a1\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Export(AttributedGraph);

impl Export {
    /// The graph of squares and moves, with the pieces where they start.
    ///
    /// # Errors
    /// If the board has more than 250,000 squares, or more than 10,000 are to be untangled.
    pub fn moves(setup: &Setup, layout: Layout, labels: Labels) -> Result<Self, Error> {
        AttributedGraph::of_moves(setup, layout, labels).map(Self)
    }

    /// The graph of reachable positions, with the start, the goals and a shortest solution marked.
    ///
    /// # Errors
    /// If there are more than 100,000 positions, or fewer on a large board.
    pub fn states(puzzle: &Puzzle, labels: Labels) -> Result<Self, Error> {
        AttributedGraph::of_positions(puzzle, labels).map(Self)
    }

    /// Writes the graph.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write(&self, format: ExportFormat, mut out: impl Write) -> io::Result<()> {
        let write = match format {
            ExportFormat::Dot => dot::write,
            ExportFormat::GraphMl => graphml::write,
            ExportFormat::Pajek => pajek::write,
            ExportFormat::Json => node_link::write,
            ExportFormat::Edges => edge_list::write,
            ExportFormat::Ncol => edge_list::write_bare,
        };
        write(&self.0, &mut out)
    }
}
