//! The structure of a move graph.

mod centrality;
mod domination;
mod independence;

use std::collections::BTreeMap;

use itertools::Itertools;
use petgraph::algo::{articulation_points::articulation_points, bridges};
use petgraph::visit::EdgeRef;

pub use centrality::Centrality;

use crate::board::{Adjacency, Board, Movement, Square};
use crate::error::Error;
use crate::limits::{Budget, Limits, Stop};

const MAX_SQUARES: usize = 40_000;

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
    /// What follows from all shortest paths, or what stopped the work on it.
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
/// If the board has more than 40,000 squares.
pub fn analyze(board: &Board, options: &AnalyzeOptions) -> Result<Analysis, Error> {
    board.check_size(MAX_SQUARES, "an analysis")?;
    let budget = Budget::new(&options.limits);
    let move_graph = board.move_graph(options.movement)?;
    let (graph, squares, symmetries) =
        (Adjacency::of(&move_graph), board.squares().collect_vec(), board.symmetries());
    let named = |nodes: Vec<usize>| {
        nodes.into_iter().sorted_unstable().map(|node| squares[node]).collect_vec()
    };
    let extremal = |(nodes, bound): (Vec<usize>, usize)| Extremal { squares: named(nodes), bound };
    let (components, sides) = (graph.components(), graph.sides());
    let is_forest = move_graph.edge_count() + components.len() == graph.len();
    let bridges = bridges(&move_graph)
        .map(|edge| (edge.source().index(), edge.target().index()))
        .sorted_unstable();
    Ok(Analysis {
        edges: move_graph.edge_count(),
        is_tree: is_forest && components.len() == 1,
        is_bipartite: sides.is_some(),
        girth: (!is_forest).then(|| girth(&graph, if sides.is_some() { 4 } else { 3 })),
        degrees: squares
            .iter()
            .enumerate()
            .map(|(node, &square)| (square, graph.degree(node)))
            .collect(),
        cut_squares: named(
            articulation_points(&move_graph)
                .into_iter()
                .map(petgraph::graph::NodeIndex::index)
                .collect(),
        ),
        bridges: bridges.map(|(from, to)| (squares[from], squares[to])).collect(),
        centrality: centrality::measure(&graph, &squares, &symmetries, &budget),
        independent_set: extremal(independence::largest(&graph, sides.as_deref(), &budget)),
        dominating_set: options.domination.then(|| extremal(domination::smallest(&graph, &budget))),
        symmetries: symmetries.iter().map(|symmetry| symmetry.name).collect(),
        components: components.into_iter().map(named).collect(),
    })
}

/// The length of a shortest cycle, in a graph that has one and none shorter than `least`.
fn girth(graph: &Adjacency, least: usize) -> usize {
    let (mut shortest, mut depths) = (usize::MAX, vec![usize::MAX; graph.len()]);
    for root in 0..graph.len() {
        let (mut queue, mut head) = (vec![(root, root)], 0);
        depths[root] = 0;
        while let Some(&(node, parent)) =
            queue.get(head).filter(|&&(node, _)| 2 * depths[node] + 1 < shortest)
        {
            head += 1;
            // Cycles through earlier roots have been measured already.
            for next in graph.neighbours(node).filter(|&next| next != parent && next > root) {
                if depths[next] == usize::MAX {
                    depths[next] = depths[node] + 1;
                    queue.push((next, node));
                } else {
                    shortest = shortest.min(depths[node] + depths[next] + 1);
                }
            }
        }
        if shortest == least {
            break;
        }
        for (node, _) in queue {
            depths[node] = usize::MAX;
        }
    }
    shortest
}
