//! The choices that an export offers.

/// A file format for graphs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// Graphviz's DOT, with colours and positions for drawing.
    #[default]
    Dot,
    /// `GraphML`, which is XML with typed attributes.
    GraphMl,
    /// Pajek's `.net`.
    Pajek,
    /// Node-link JSON, as networkx and D3 read it.
    Json,
    /// An edge list: one line for each edge. The nodes and all attributes are in comments.
    Edges,
    /// An edge list without comments, as igraph reads it. It has no attributes, and lacks any node
    /// that has no edge.
    Ncol,
}

/// Where the squares of an exported move graph are placed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Each square stays where it is on the board.
    #[default]
    Board,
    /// The squares are moved so that few edges cross, and the graph's shape shows.
    Untangled,
}
