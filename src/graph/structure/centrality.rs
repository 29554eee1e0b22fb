//! The measures that need all shortest paths: diameter, radius, centre and betweenness.
//!
//! Brandes's algorithm makes one pass from each source. A breadth-first search counts the shortest
//! paths to every node. Going back through the nodes then gives each its *dependency*: the sum,
//! over all targets, of the share of shortest paths from the source that pass through the node.
//!
//! An *orbit* is a set of squares that the board's symmetries map onto one another. All squares of
//! an orbit give the same results, so a pass is made only from the first.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;

use itertools::Itertools;

use crate::board::{Adjacency, Square, Symmetry, UNREACHED};
use crate::limits::{Budget, Stop};
use crate::number::float;

/// The measures that need every shortest path. Those in an `Option` are `None` on a disconnected
/// graph.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Centrality {
    /// The greatest distance between two squares.
    pub diameter: Option<usize>,
    /// The least, over all squares, of the distance to the farthest square.
    pub radius: Option<usize>,
    /// The sum of the distances between all pairs of squares.
    pub wiener_index: Option<u64>,
    /// The squares that attain the radius.
    pub centre: Option<Vec<Square>>,
    /// For each square: the share of shortest paths through it, averaged over all pairs of other
    /// squares.
    pub betweenness: BTreeMap<Square, f64>,
}

/// The sources are divided into at most this many tasks, because each task keeps a table of sums.
const MAX_TASKS: usize = 64;
const MIN_SOURCES_PER_TASK: usize = 32;

/// How far the other nodes are from a source that reaches them all.
#[derive(Clone, Copy)]
struct Remoteness {
    /// The distance of the farthest node.
    eccentricity: usize,
    distance_sum: u64,
}

/// What the passes from some of the sources have found.
struct PassResults {
    /// One entry for each of those sources.
    remoteness: Vec<Option<Remoteness>>,
    /// For each node, the sum of its dependencies, each times the size of the source's orbit.
    dependency_sums: Vec<f64>,
}

pub(super) fn measure(
    graph: &Adjacency,
    squares: &[Square],
    symmetries: &[Symmetry],
    budget: &Budget,
) -> Result<Centrality, Stop> {
    let count = graph.len();
    // A node's image under each symmetry. This lists its orbit, perhaps several times over.
    let images = |node: usize| symmetries.iter().map(move |symmetry| symmetry.image[node]);
    let sources = (0..count).filter(|&node| images(node).all(|image| image >= node)).collect_vec();
    // The tasks are fixed and summed in order, so the rounding is the same at every thread count.
    let tasks =
        sources.chunks(sources.len().div_ceil(MAX_TASKS).max(MIN_SOURCES_PER_TASK)).collect_vec();
    let _lease = budget.lease(size_of::<f64>() * count * tasks.len())?;
    let new_pass = || BrandesPass::new(count);
    let results = budget.run(tasks.len(), new_pass, |pass, task| {
        budget.report_visits("measuring shortest paths", tasks[task][0]);
        let mut dependency_sums = vec![0.0; count];
        let mut remoteness = Vec::new();
        for &source in tasks[task] {
            budget.check()?;
            let orbit_size = float(images(source).unique().count());
            remoteness.push(pass.run(graph, source, orbit_size, &mut dependency_sums));
        }
        Ok(PassResults { remoteness, dependency_sums })
    })?;

    // Averaging over a node's images makes up for the sources that were left out.
    let ordered_pairs = count.saturating_sub(1) * count.saturating_sub(2);
    let divisor = float(ordered_pairs * symmetries.len()).max(1.0);
    let total = |node: usize| results.iter().map(|task| task.dependency_sums[node]).sum::<f64>();
    let betweenness_of =
        |node: usize| images(node).sorted_unstable().map(total).sum::<f64>() / divisor;
    let betweenness =
        squares.iter().enumerate().map(|(node, &square)| (square, betweenness_of(node))).collect();

    let by_source = results.iter().flat_map(|task| task.remoteness.iter().copied()).collect_vec();
    let remoteness_of =
        |node: usize| by_source[sources.binary_search(&images(node).min()?).ok()?];
    let by_node: Option<Vec<Remoteness>> = (0..count).map(remoteness_of).collect();
    let eccentricities = by_node.iter().flatten().map(|node| node.eccentricity).collect_vec();
    let radius = eccentricities.iter().copied().min();
    let squares_with = |radius: usize| {
        let nodes = eccentricities.iter().positions(|&eccentricity| eccentricity == radius);
        nodes.map(|node| squares[node]).collect()
    };
    Ok(Centrality {
        diameter: eccentricities.iter().copied().max(),
        radius,
        wiener_index: by_node.map(|all| all.iter().map(|node| node.distance_sum).sum::<u64>() / 2),
        centre: radius.map(squares_with),
        betweenness,
    })
}

/// The tables of a pass, which each thread reuses from one source to the next.
struct BrandesPass {
    /// The nodes that have been reached, nearest first.
    order: Vec<usize>,
    depths: Vec<u32>,
    /// The number of shortest paths to each node, in a unit that all nodes of one depth share.
    paths: Vec<f64>,
    /// What a node passes back to its parents for each of their paths. It is 1 plus the node's
    /// dependency, divided by its number of paths.
    shares: Vec<f64>,
}

impl BrandesPass {
    fn new(nodes: usize) -> Self {
        Self {
            order: Vec::new(),
            depths: vec![0; nodes],
            paths: vec![0.0; nodes],
            shares: vec![0.0; nodes],
        }
    }

    /// Adds each node's dependency, times `weight`, to `sums`. It returns `None` if some node
    /// cannot be reached from `source`.
    fn run(
        &mut self,
        graph: &Adjacency,
        source: usize,
        weight: f64,
        sums: &mut [f64],
    ) -> Option<Remoteness> {
        let Self { order, depths, paths, shares } = self;
        depths.fill(UNREACHED);
        paths.fill(0.0);
        order.clear();
        order.push(source);
        depths[source] = 0;
        paths[source] = 1.0;
        let mut head = 0;
        // Along a strip the counts grow exponentially, and would overflow. So each layer is scaled
        // to a greatest count of 1. This is what each layer was divided by.
        let mut units = Vec::new();
        while head < order.len() {
            let layer = head..order.len();
            let unit = order[layer.clone()].iter().map(|&node| paths[node]).fold(0.0, f64::max);
            units.push(unit);
            head = layer.end;
            for index in layer {
                let node = order[index];
                // A count must not underflow to zero, because it is divided by later.
                paths[node] = (paths[node] / unit).max(1e-290);
                let deeper = depths[node] + 1;
                let own = paths[node];
                for next in graph.neighbours(node) {
                    if depths[next] == UNREACHED {
                        depths[next] = deeper;
                        order.push(next);
                    }
                    paths[next] += select_unpredictable(depths[next] == deeper, own, 0.0);
                }
            }
        }
        for &node in order[1..].iter().rev() {
            let depth = depths[node];
            let share_of =
                |next: usize| select_unpredictable(depths[next] > depth, shares[next], 0.0);
            let dependency = paths[node] * graph.neighbours(node).map(share_of).sum::<f64>();
            shares[node] = (1.0 + dependency) / (paths[node] * units[depth as usize]);
            sums[node] += weight * dependency;
        }
        (order.len() == graph.len()).then(|| Remoteness {
            eccentricity: units.len() - 1,
            distance_sum: depths.iter().map(|&depth| u64::from(depth)).sum(),
        })
    }
}
