//! A layout that keeps a board's symmetries.
//!
//! It starts from a symmetric placement, and moves all nodes at once towards the distances that the
//! graph gives them (stress majorisation). Each round treats mirror images alike, so the symmetry
//! is never lost. Several starts are tried, and the result with the least stress is kept.

use fastrand::Rng;
use itertools::Itertools;

use super::geometry::{Point, least_distance};
use crate::board::{Adjacency, Board};
use crate::number::float;

/// Every pair of nodes is looked at in every round, so a larger graph would take too long.
const MAX_SQUARES: usize = 256;
const ROUNDS: usize = 120;
/// A rectangle has this many symmetries, counting the identity.
const MIN_SYMMETRIES: usize = 4;
/// A graph of `n` nodes gets one start, and one more for each time that `n * n` goes into this.
const PAIRS_IN_ALL_STARTS: usize = 16_000;
/// With fewer edges for each node, a drawing with few crossings is clearer than a symmetric one.
const MIN_DENSITY: f64 = 1.8;
/// How hard nodes that are too close push each other apart. An edge pulls with a weight of 1.
const CROWDING: f64 = 8.0;
/// The least gap between nodes, which leaves their many edges room to be followed.
const GAP: f64 = 1.3;

/// `None` unless the graph is connected and dense, and its board has several symmetries.
pub(super) fn draw(board: &Board, graph: &Adjacency) -> Option<Vec<Point>> {
    let count = graph.len();
    let is_dense = float(graph.edge_count()) >= MIN_DENSITY * float(count);
    if count > MAX_SQUARES || !is_dense || graph.components().len() > 1 {
        return None;
    }
    let symmetries = board.symmetries();
    if symmetries.len() < MIN_SYMMETRIES {
        return None;
    }
    let stress = Stress::new(graph);
    let places = board
        .squares()
        .map(|square| Point::new(float(square.file), -float(square.rank)))
        .collect_vec();
    let middle =
        places.iter().fold(Point::default(), |sum, &place| sum + place) * (1.0 / float(count));
    let mut rng = Rng::with_seed(0);
    let drawings = (0..=PAIRS_IN_ALL_STARTS / (count * count)).map(|start| {
        // The first start is the board itself. In the others, each square is moved along its line
        // through the middle by a random factor, which is the same for all its mirror images.
        let factors =
            (0..count).map(|_| if start == 0 { 1.0 } else { 3.0 * rng.f64() - 1.5 }).collect_vec();
        let factor = |node: usize| {
            factors[symmetries.iter().map(|symmetry| symmetry.image[node]).fold(node, usize::min)]
        };
        stress.relaxed(
            (0..count).map(|node| (places[node] - middle) * (stress.room * factor(node))).collect(),
        )
    });
    let roomy = drawings.filter(|points| least_distance(points) > stress.room / 2.0);
    let best = roomy.min_by(|one, other| stress.of(one).total_cmp(&stress.of(other)))?;
    let scale = GAP / least_distance(&best);
    Some(best.into_iter().map(|point| point * scale).collect())
}

/// Measures and lessens the stress of layouts: how far their distances are from the graph's.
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

    /// The sum of the squares of the relative errors in all distances.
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

    /// Where `node` goes in one round: most of the way to the weighted mean of the places that the
    /// other nodes want it in.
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
