//! Writes graphs in the formats of other tools.
//!
//! A puzzle first becomes an `AttributedGraph` (`graph.rs`): either the graph of its squares and
//! moves (`move_graph.rs`), or that of its positions (`position_graph.rs`). Each file in `formats/`
//! then writes an attributed graph in one format, and need not know which of the two it is.

mod formats;
mod graph;
mod move_graph;
mod options;
mod position_graph;

use std::io::{self, Write};

pub use options::{ExportFormat, Layout};

use crate::board::Labels;
use crate::error::Error;
use crate::puzzle::{Puzzle, Setup};
use formats::{dot, edge_list, graphml, node_link, pajek};
use graph::AttributedGraph;

/// A graph that is ready to be written in any [`ExportFormat`].
///
/// To work with a graph in Rust rather than in a file, use [`Setup::move_graph`].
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
    /// The graph with a node for each square and an edge for each move on the empty board. A
    /// square's attributes say which piece starts on it.
    ///
    /// # Errors
    /// As for [`Setup::move_graph`]; if the board has more than 250,000 squares; or if more than
    /// 10,000 squares are to be untangled.
    pub fn moves(setup: &Setup, layout: Layout, labels: Labels) -> Result<Self, Error> {
        move_graph::build(setup, layout, labels).map(Self)
    }

    /// The graph with a node for each position that can be reached, and an edge for each move.
    /// Attributes mark the start, the goals and one shortest solution. The graph is directed if the
    /// colours take turns.
    ///
    /// # Errors
    /// If there are more than 100,000 positions or 2,000,000 moves. On a board of more than 200
    /// cells, the limit on positions is lower.
    pub fn states(puzzle: &Puzzle, labels: Labels) -> Result<Self, Error> {
        position_graph::build(puzzle, labels).map(Self)
    }

    /// Writes the graph.
    ///
    /// # Errors
    /// If writing to `out` fails.
    pub fn write(&self, format: ExportFormat, mut out: impl Write) -> io::Result<()> {
        let write = match format {
            ExportFormat::Dot => dot::write,
            ExportFormat::GraphMl => graphml::write,
            ExportFormat::Pajek => pajek::write,
            ExportFormat::Json => node_link::write,
            ExportFormat::Edges => edge_list::write_with_attributes,
            ExportFormat::Ncol => edge_list::write_bare,
        };
        write(&self.0, &mut out)
    }
}
