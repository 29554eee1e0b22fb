//! The kinds of argument, as data. They serialise to the `argument` in the JSON of `kgraph
//! explain`.
//!
//! An *abstraction* is a smaller puzzle, in which squares are merged into regions that only count
//! their pieces.

use serde::{Serialize, Serializer};

use crate::board::Square;
use crate::puzzle::Piece;

/// Why every solution has a length of at least `total`, or why there is no solution.
#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Argument {
    /// Each piece that stands in a wrong place must move, and each empty target must be moved to.
    Misplaced { total: usize },
    /// The cheapest way to send pieces to their targets, if they could pass through one another.
    Distances { total: usize, routes: Vec<PieceRoute> },
    /// The cheapest way to send pieces round a ring to their targets, without changing their order.
    Ring { total: usize, routes: Vec<PieceRoute> },
    /// Every solution crosses each of some groups of edges at least a certain number of times.
    Crossings {
        total: usize,
        groups: Vec<CrossedEdges>,
        /// The total of the argument from distances, for comparison.
        distances: usize,
        /// The number of the puzzle's positions, if the counts come from a search of all of them.
        /// `None` if the counts come from abstractions.
        positions: Option<usize>,
    },
    /// Each of some groups of pieces needs a certain number of moves, even with no other piece on
    /// the board. Every piece is in one group.
    Groups {
        total: usize,
        groups: Vec<GroupMoves>,
        /// The total of the argument from distances, for comparison.
        distances: usize,
    },
    /// There is no solution, for a reason that needs no search.
    Reason,
    /// There is no solution, but only a search shows that.
    Search,
}

/// The squares that one piece would pass on an empty board, from its start to its target.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct PieceRoute {
    #[serde(serialize_with = "symbol")]
    pub piece: Piece,
    pub squares: Vec<Square>,
}

fn symbol<Output: Serializer>(piece: &Piece, output: Output) -> Result<Output::Ok, Output::Error> {
    piece.symbol.serialize(output)
}

/// Every solution makes at least `times` moves along these edges, taken together.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct CrossedEdges {
    pub edges: Vec<[Square; 2]>,
    pub times: usize,
}

/// Every solution makes at least this many `moves` with these `pieces`, taken together.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct GroupMoves {
    /// Their symbols.
    pub pieces: Vec<String>,
    /// Where they start.
    pub squares: Vec<Square>,
    pub moves: usize,
    /// The moves that they would need if they could pass through one another.
    pub distances: usize,
}

impl GroupMoves {
    /// Whether the pieces are in one another's way.
    pub fn has_detour(&self) -> bool {
        self.moves > self.distances
    }
}

impl Argument {
    /// The lower bound that the argument shows, or `None` if it shows that there is no solution.
    pub(super) fn total(&self) -> Option<usize> {
        match self {
            Self::Misplaced { total }
            | Self::Distances { total, .. }
            | Self::Ring { total, .. }
            | Self::Crossings { total, .. }
            | Self::Groups { total, .. } => Some(*total),
            Self::Reason | Self::Search => None,
        }
    }
}
