//! What follows from all shortest paths: one pass of Brandes's algorithm for each family of
//! symmetric squares.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::board::{Adjacency, Square, Symmetry};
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

struct Pass {
    /// The squares reached, nearest first.
    order: Vec<usize>,
    depths: Vec<u32>,
    /// The number of shortest paths to each square, in a unit that all of one depth share.
    paths: Vec<f64>,
    /// What each path to a square passes back: (1 + its dependency) / its paths.
    shares: Vec<f64>,
}

impl Pass {
    /// Adds the source's dependencies to `sums`, and returns its eccentricity and sum of distances
    /// if it reaches all.
    fn run(
        &mut self,
        graph: &Adjacency,
        source: usize,
        weight: f64,
        sums: &mut [f64],
    ) -> Option<(usize, u64)> {
        let Self { order, depths, paths, shares } = self;
        depths.fill(u32::MAX);
        paths.fill(0.0);
        order.clear();
        order.push(source);
        depths[source] = 0;
        paths[source] = 1.0;
        let mut head = 0;
        let mut units = Vec::new();
        while head < order.len() {
            // Counts grow exponentially along a strip, so each layer is measured in its own unit.
            let layer = head..order.len();
            let unit = order[layer.clone()].iter().map(|&node| paths[node]).fold(0.0, f64::max);
            units.push(unit);
            head = layer.end;
            for index in layer {
                let node = order[index];
                paths[node] = (paths[node] / unit).max(1e-290);
                let deeper = depths[node] + 1;
                let own = paths[node];
                for next in graph.neighbours(node) {
                    if depths[next] == u32::MAX {
                        depths[next] = deeper;
                        order.push(next);
                    }
                    paths[next] +=
                        std::hint::select_unpredictable(depths[next] == deeper, own, 0.0);
                }
            }
        }
        for &node in order[1..].iter().rev() {
            let depth = depths[node];
            let passed: f64 = graph
                .neighbours(node)
                .map(|next| {
                    std::hint::select_unpredictable(depths[next] > depth, shares[next], 0.0)
                })
                .sum();
            let dependency = paths[node] * passed;
            shares[node] = (1.0 + dependency) / (paths[node] * units[depth as usize]);
            sums[node] += weight * dependency;
        }
        (order.len() == graph.len())
            .then(|| (units.len() - 1, depths.iter().map(|&depth| u64::from(depth)).sum()))
    }
}

pub(super) fn measure(
    graph: &Adjacency,
    squares: &[Square],
    symmetries: &[Symmetry],
    budget: &Budget,
) -> Result<Centrality, Stop> {
    let count = graph.len();
    let family = |node: usize| symmetries.iter().map(move |symmetry| symmetry.image[node]);
    let leaders = (0..count).filter(|&node| family(node).all(|image| image >= node)).collect_vec();
    // The tasks are fixed and summed in order, so the rounding is the same at every thread count.
    let tasks = leaders.chunks(leaders.len().div_ceil(64).max(32)).collect_vec();
    let _lease = budget.lease(8 * count * tasks.len())?;
    let scratch = || Pass {
        order: Vec::new(),
        depths: vec![0; count],
        paths: vec![0.0; count],
        shares: vec![0.0; count],
    };
    let results = budget.run(tasks.len(), scratch, |pass, task| {
        budget.report_visits("measuring shortest paths", tasks[task][0]);
        let mut sums = vec![0.0; count];
        let reaches = tasks[task].iter().map(|&source| {
            budget.check().map(|()| {
                pass.run(graph, source, float(family(source).unique().count()), &mut sums)
            })
        });
        Ok((reaches.collect::<Result<Vec<_>, Stop>>()?, sums))
    })?;

    let pairs =
        float(count.saturating_sub(1) * count.saturating_sub(2) * symmetries.len()).max(1.0);
    let through = |node: usize| {
        family(node)
            .sorted()
            .map(|image| results.iter().map(|(_, sums)| sums[image]).sum::<f64>())
            .sum::<f64>()
            / pairs
    };
    let betweenness =
        squares.iter().enumerate().map(|(node, &square)| (square, through(node))).collect();
    let by_leader: Option<Vec<(usize, u64)>> =
        results.iter().flat_map(|(reaches, _)| reaches.iter().copied()).collect();
    let reaches: Option<Vec<(usize, u64)>> = (0..count)
        .map(|node| Some(by_leader.as_ref()?[leaders.binary_search(&family(node).min()?).ok()?]))
        .collect();
    let eccentricities = reaches.iter().flatten().map(|&(farthest, _)| farthest);
    let radius = eccentricities.clone().min();
    Ok(Centrality {
        diameter: eccentricities.clone().max(),
        radius,
        wiener_index: reaches
            .as_ref()
            .map(|reaches| reaches.iter().map(|(_, sum)| sum).sum::<u64>() / 2),
        centre: radius.map(|radius| {
            eccentricities
                .positions(|farthest| farthest == radius)
                .map(|node| squares[node])
                .collect()
        }),
        betweenness,
    })
}
