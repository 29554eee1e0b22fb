//! A layout that keeps a board's symmetries.
//!
//! It starts from a symmetric placement, and moves all nodes at once towards the distances that
//! the graph gives them (stress majorisation). Each step treats mirror images alike.

use fastrand::Rng;
use itertools::Itertools;

use super::Point;
use crate::board::{Adjacency, Board};
use crate::number::float;

/// Every pair of nodes is looked at in every round.
const MAX_SQUARES: usize = 256;
const ROUNDS: usize = 120;
/// A small graph gets more starts, as far as this many pairs in all allow.
const PAIRS_IN_ALL_STARTS: usize = 16_000;
/// With fewer edges to a node, a drawing with few crossings says more.
const LEAST_DENSITY: f64 = 1.8;
/// How hard nodes that are too close push each other apart, as against an edge's pull of 1.
const CROWDING: f64 = 8.0;
/// The least gap between nodes, which leaves their many edges room to be followed.
const GAP: f64 = 1.3;

/// `None` unless the graph is connected and dense, and its board has several symmetries.
pub(super) fn draw(board: &Board, graph: &Adjacency) -> Option<Vec<Point>> {
    let count = graph.len();
    let is_dense = float(graph.edge_count()) >= LEAST_DENSITY * float(count);
    if count > MAX_SQUARES || !is_dense || graph.components().len() > 1 {
        return None;
    }
    let symmetries = Some(board.symmetries()).filter(|symmetries| symmetries.len() >= 4)?;
    let stress = Stress::new(graph);
    let places = board
        .squares()
        .map(|square| Point::new(float(square.file), -float(square.rank)))
        .collect_vec();
    let middle =
        places.iter().fold(Point::default(), |sum, &place| sum + place) * (1.0 / float(count));
    let mut rng = Rng::with_seed(0);
    let drawings = (0..=PAIRS_IN_ALL_STARTS / (count * count)).map(|start| {
        // Mirror images are moved alike along their rays from the middle, perhaps right through it.
        let factors =
            (0..count).map(|_| if start == 0 { 1.0 } else { 3.0 * rng.f64() - 1.5 }).collect_vec();
        let factor = |node: usize| {
            factors[symmetries.iter().map(|symmetry| symmetry.image[node]).fold(node, usize::min)]
        };
        stress.relaxed(
            (0..count).map(|node| (places[node] - middle) * (stress.room * factor(node))).collect(),
        )
    });
    let roomy = drawings.filter(|points| closest(points) > stress.room / 2.0);
    let best = roomy.min_by(|one, other| stress.of(one).total_cmp(&stress.of(other)))?;
    let scale = GAP / closest(&best);
    Some(best.into_iter().map(|point| point * scale).collect())
}

fn closest(points: &[Point]) -> f64 {
    points
        .iter()
        .array_combinations()
        .map(|[&one, &other]| (one - other).length())
        .fold(f64::MAX, f64::min)
}

struct Stress {
    distances: Vec<Vec<f64>>,
    /// How far apart nodes should at least be, in edges.
    room: f64,
}

impl Stress {
    fn new(graph: &Adjacency) -> Self {
        let from = |node: usize| graph.distances([node]).into_iter().map(f64::from).collect_vec();
        let distances = graph.nodes().map(from).collect_vec();
        let count = float(graph.len());
        let mean = distances.iter().flatten().sum::<f64>() / count.powi(2);
        // The drawing is about twice the mean distance across, and each node has its share of that.
        Self { distances, room: 1.5 * mean / count.sqrt() }
    }

    fn of(&self, points: &[Point]) -> f64 {
        let error = |[one, other]: [usize; 2]| {
            (points[one] - points[other]).length() / self.distances[one][other] - 1.0
        };
        (0..points.len()).array_combinations().map(|pair| error(pair).powi(2)).sum()
    }

    fn relaxed(&self, mut points: Vec<Point>) -> Vec<Point> {
        for _ in 0..ROUNDS {
            points = (0..points.len()).map(|node| self.moved(&points, node)).collect();
        }
        points
    }

    fn moved(&self, points: &[Point], node: usize) -> Point {
        let mut pull = Point::default();
        let mut weights = 0.0;
        for other in (0..points.len()).filter(|&other| other != node) {
            let gap = points[node] - points[other];
            let length = gap.length().max(1e-9);
            let distance = self.distances[node][other];
            let crowding = if length < self.room { CROWDING } else { 0.0 };
            for (wanted, weight) in [(distance, distance.powi(-2)), (self.room, crowding)] {
                pull = pull + gap * (weight * (wanted - length) / length);
                weights += weight;
            }
        }
        points[node] + pull * (0.7 / weights)
    }
}
