//! A layout that keeps a board's symmetries.
//!
//! It starts from the squares' own places, and moves all nodes at once towards the distances that
//! the graph gives them (stress majorisation). Each step treats mirror images alike.

use itertools::Itertools;

use super::Point;
use crate::board::{Adjacency, Board};
use crate::number::float;

/// Every pair of nodes is looked at in every round.
const MAX_SQUARES: usize = 256;
const ROUNDS: usize = 120;
/// With fewer edges to a node, a drawing with few crossings says more.
const LEAST_DENSITY: f64 = 1.8;
/// How hard nodes that are too close push each other apart, as against an edge's pull of 1.
const CROWDING: f64 = 12.0;

/// `None` unless the graph is connected and dense, and its board has several symmetries.
pub(super) fn draw(board: &Board, graph: &Adjacency) -> Option<Vec<Point>> {
    let count = graph.len();
    let is_dense = float(graph.edge_count()) >= LEAST_DENSITY * float(count);
    if count > MAX_SQUARES
        || !is_dense
        || board.symmetries().len() < 4
        || graph.components().len() > 1
    {
        return None;
    }
    let distances = graph.nodes().map(|node| graph.distances([node])).collect_vec();
    let mean =
        distances.iter().flatten().copied().map(f64::from).sum::<f64>() / float(count * count);
    // The drawing is about twice the mean distance across, and each node has its share of that.
    let room = 1.7 * mean / float(count).sqrt();
    let mut points = board
        .squares()
        .map(|square| Point::new(float(square.file), -float(square.rank)) * room)
        .collect_vec();
    for _ in 0..ROUNDS {
        let moved = |node: usize| {
            let mut pull = Point::default();
            let mut weights = 0.0;
            for other in (0..count).filter(|&other| other != node) {
                let gap = points[node] - points[other];
                let length = gap.length().max(1e-9);
                let distance = f64::from(distances[node][other]);
                let crowding = if length < room { CROWDING } else { 0.0 };
                for (wanted, weight) in [(distance, distance.powi(-2)), (room, crowding)] {
                    pull = pull + gap * (weight * (wanted - length) / length);
                    weights += weight;
                }
            }
            points[node] + pull * (0.5 / weights)
        };
        points = (0..count).map(moved).collect();
    }
    let gaps = points.iter().array_combinations().map(|[&one, &other]| (one - other).length());
    let closest = gaps.fold(f64::MAX, f64::min);
    (closest > room / 2.0).then(|| points.iter().map(|&point| point * (1.0 / closest)).collect())
}
