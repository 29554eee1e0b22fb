//! Works out the structure of a move graph, for `kgraph analyze`.
//!
//! The cheap facts are found here. Each of the others has a file: the shortest cycle (`girth.rs`),
//! the measures that need all shortest paths (`centrality.rs`), the most pieces of which none
//! attacks another (`independence.rs`), and the fewest that cover the board (`domination.rs`).

mod best_set;
mod centrality;
mod domination;
mod girth;
mod independence;

use std::collections::BTreeMap;

use itertools::Itertools;
use petgraph::algo::{articulation_points::articulation_points, bridges};
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use best_set::BestSet;
pub use centrality::Centrality;

use crate::board::{Adjacency, Board, MoveTable, Movement, Square};
use crate::error::Error;
use crate::limits::{Budget, Limits, Stop};

const MAX_SQUARES: usize = 40_000;
/// The memory that the cheap facts take, for each square and for each of its directions.
const BYTES_PER_SQUARE: usize = 250;
const BYTES_PER_DIRECTION: usize = 32;

/// What [`analyze`] should do.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct AnalyzeOptions {
    /// The piece whose graph it is.
    pub movement: Movement,
    /// Whether to look for a smallest dominating set, which can take long.
    pub domination: bool,
    /// When to give up.
    pub limits: Limits,
}

/// The structure of a move graph. Squares are listed in reading order.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The number of edges.
    pub edges: usize,
    /// The squares of each connected component.
    pub components: Vec<Vec<Square>>,
    /// Whether it is connected and has no cycle.
    pub is_tree: bool,
    /// Whether the squares fall into two sides that every move crosses between.
    pub is_bipartite: bool,
    /// The length of a shortest cycle, if there is a cycle.
    pub girth: Option<usize>,
    /// The number of moves from each square.
    pub degrees: BTreeMap<Square, usize>,
    /// The squares whose loss would split their component.
    pub cut_squares: Vec<Square>,
    /// The moves whose loss would split their component.
    pub bridges: Vec<(Square, Square)>,
    /// The names of the reflections and rotations that keep the board's shape, the identity first.
    pub symmetries: Vec<&'static str>,
    /// The measures that need all shortest paths, or what stopped the work on them.
    pub centrality: Result<Centrality, Stop>,
    /// A largest set of pieces of which none attacks another.
    pub independent_set: Extremal,
    /// If asked for: a smallest set of pieces that stand on or attack every square.
    pub dominating_set: Option<Extremal>,
}

/// The best set of squares found, and how good one could be.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extremal {
    /// The set.
    pub squares: Vec<Square>,
    /// No set does better than this size.
    pub bound: usize,
}

impl Extremal {
    /// Whether no better set exists.
    #[must_use]
    pub fn is_proved(&self) -> bool {
        self.squares.len() == self.bound
    }
}

/// Works out the structure of a piece's move graph on `board`.
///
/// ```
/// let analysis = kgraph::analyze(&"8x8".parse()?, &kgraph::AnalyzeOptions::default())?;
/// assert_eq!((analysis.edges, analysis.girth), (168, Some(4)));
/// # Ok::<(), kgraph::Error>(())
/// ```
///
/// # Errors
/// If the board has more than 40,000 squares, or the memory limit is too low to begin.
pub fn analyze(board: &Board, options: &AnalyzeOptions) -> Result<Analysis, Error> {
    board.check_size(MAX_SQUARES, "an analysis")?;
    board.check_movement(options.movement)?;
    let budget = Budget::new(&options.limits);
    let per_square = BYTES_PER_SQUARE + BYTES_PER_DIRECTION * board.degree_bound(options.movement);
    let _lease = budget.require(per_square * board.square_count(), "this analysis")?;
    let table: MoveTable = MoveTable::new(board, options.movement);
    let squares = board.squares().collect_vec();
    let mut symmetries = board.symmetries();
    symmetries.retain(|symmetry| table.has_symmetry(&symmetry.image));
    // A graph is not searched for symmetries, so not even its identity is reported.
    let reported_symmetries = symmetries.iter().filter(|_| !board.is_graph());
    let named = |nodes: Vec<usize>| {
        nodes.into_iter().sorted_unstable().map(|node| squares[node]).collect_vec()
    };
    let extremal = |BestSet { nodes, bound }| Extremal { squares: named(nodes), bound };

    // This graph leaves out slides of more than two steps. It is much smaller, and has the same
    // components, cut squares, bridges and girth.
    let short_moves = Adjacency::from_fn(table.len(), |square| table.short_moves(square));
    let components = short_moves.components();
    let (cut_squares, bridges) = {
        let graph = short_moves.to_petgraph();
        let cuts = articulation_points(&graph).into_iter().map(NodeIndex::index).collect();
        let bridges = bridges(&graph).map(|edge| (edge.source().index(), edge.target().index()));
        (named(cuts), bridges.sorted_unstable().map(|(a, b)| (squares[a], squares[b])).collect())
    };
    // A bipartite graph has no triangle.
    let least_girth = if table.sides.is_some() { 4 } else { 3 };
    let girth = girth::girth(&short_moves, least_girth);

    // A sliding piece's whole graph may not fit in memory. A greedy set then serves as both the
    // independent set and the dominating set.
    let whole = table.graph(&budget);
    let graph = whole.as_ref().map(|(graph, _)| graph).map_err(|&stop| stop);
    let greedy = || independence::greedy(&table, &(0..table.len()).collect_vec());
    let centrality =
        graph.and_then(|graph| centrality::measure(graph, &squares, &symmetries, &budget));
    let independent = match (&table.sides, graph.and_then(|graph| budget.check().map(|()| graph))) {
        (Some(sides), _) => independence::by_matching(&table.steps, sides),
        (None, Ok(graph)) => independence::by_search(&table, graph, &budget),
        (None, Err(_)) => BestSet { nodes: greedy(), bound: table.len() },
    };
    let dominating = options.domination.then(|| {
        let found = graph.and_then(|graph| domination::smallest(graph, &budget));
        found.unwrap_or_else(|_| BestSet { nodes: greedy(), bound: components.len() })
    });
    Ok(Analysis {
        edges: table.edge_count(),
        is_tree: girth.is_none() && components.len() == 1,
        is_bipartite: table.sides.is_some(),
        girth,
        degrees: (0..table.len()).map(|node| (squares[node], table.degree(node))).collect(),
        cut_squares,
        bridges,
        centrality,
        independent_set: extremal(independent),
        dominating_set: dominating.map(extremal),
        symmetries: reported_symmetries.map(|symmetry| symmetry.name).collect(),
        components: components.into_iter().map(named).collect(),
    })
}
