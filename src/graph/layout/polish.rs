//! Improves a small layout by annealing: one node at a time tries a nearby place.

use fastrand::Rng;
use itertools::Itertools;

use super::geometry::{Point, segments_cross};
use crate::board::Adjacency;
use crate::number::float;

const CROSSING: f64 = 1.5;
/// How far a node keeps from other nodes, and from edges that are not its own.
const NODE_ROOM: f64 = 1.1;
const EDGE_ROOM: f64 = 0.55;

pub(super) struct Judge<'a> {
    graph: &'a Adjacency,
    edges: Vec<(usize, usize)>,
    distances: Vec<Vec<u32>>,
    /// The length of an edge: the more edges, the more room they need.
    unit: f64,
}

impl<'a> Judge<'a> {
    pub fn new(graph: &'a Adjacency) -> Self {
        let edges = graph.edges().collect_vec();
        let unit = (1.1 * float(edges.len()) / float(graph.len())).clamp(1.25, 2.6);
        Self {
            graph,
            edges,
            distances: (0..graph.len()).map(|node| graph.distances([node])).collect(),
            unit,
        }
    }

    pub fn scaled(&self, points: Vec<Point>) -> Vec<Point> {
        points.into_iter().map(|point| point * self.unit).collect()
    }

    fn crossings_at(&self, points: &[Point], node: usize) -> usize {
        let crossed = |next: usize| {
            self.edges.iter().filter(move |&&(a, b)| {
                segments_cross([points[node], points[next]], [points[a], points[b]])
            })
        };
        self.graph.neighbours(node).flat_map(crossed).count()
    }

    pub fn has_crossing(&self, points: &[Point]) -> bool {
        (0..points.len()).any(|node| self.crossings_at(points, node) > 0)
    }

    /// Everything but crossings that depends on where `node` is.
    fn strain_at(&self, points: &[Point], node: usize) -> f64 {
        let crowding = |distance: f64, room: f64| 12.0 * (1.0 - distance / room).max(0.0).powi(2);
        let grazing = |node: usize, a: usize, b: usize| {
            let [point, a, b] = [node, a, b].map(|node| points[node]);
            // Most edges are plainly far away, which needs no square root to tell.
            let is_clear = |at: f64, one: f64, other: f64| {
                (2.0 * at - one - other).abs() > (one - other).abs() + 2.0 * EDGE_ROOM
            };
            if is_clear(point.x, a.x, b.x) || is_clear(point.y, a.y, b.y) {
                0.0
            } else {
                crowding(point.distance_to(a, b), EDGE_ROOM)
            }
        };
        let mut strain = 0.0;
        for other in (0..points.len()).filter(|&other| other != node) {
            let length = (points[node] - points[other]).length();
            strain += (length / (self.unit * f64::from(self.distances[node][other])) - 1.0).powi(2)
                + 2.0 * crowding(length, NODE_ROOM);
            let own_edges = self.graph.neighbours(node).filter(|&next| next != other);
            strain += own_edges.map(|next| grazing(other, node, next)).sum::<f64>();
        }
        let others = self.edges.iter().filter(|&&(a, b)| a != node && b != node);
        strain + others.map(|&(a, b)| grazing(node, a, b)).sum::<f64>()
    }

    pub fn cost(&self, points: &[Point]) -> f64 {
        (0..points.len())
            .map(|node| {
                self.strain_at(points, node) + CROSSING * float(self.crossings_at(points, node))
            })
            .sum()
    }

    /// With `planar`, no step may make a crossing. A drawing that has none keeps it so.
    pub fn polished(&self, mut points: Vec<Point>, planar: bool) -> Vec<Point> {
        let planar = planar || !self.has_crossing(&points);
        let sweeps = (if planar { 16_000_000 } else { 5_000_000 }
            / (self.edges.len().pow(2) * 16).max(1))
        .clamp(20, 400);
        let mut rng = Rng::with_seed(0);
        let cost = |points: &[Point], node: usize| {
            self.strain_at(points, node)
                + float(self.crossings_at(points, node)) * if planar { 1e9 } else { CROSSING / 8.0 }
        };
        for (sweep, node) in (0..sweeps).cartesian_product(0..points.len()) {
            let warmth = (1.0 - float(sweep) / float(sweeps)).powi(3);
            let old = points[node];
            let before = cost(&points, node);
            points[node] = old
                + Point::polar(
                    (0.02 + 2.0 * warmth) * rng.f64(),
                    std::f64::consts::TAU * rng.f64(),
                );
            if cost(&points, node) > before + 0.15 * warmth * rng.f64() {
                points[node] = old;
            }
        }
        points
    }
}
