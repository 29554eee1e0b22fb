//! Improves a small layout by simulated annealing.
//!
//! One node at a time tries a nearby place. The move is kept if it lowers the layout's cost, or
//! raises it only a little. Both the moves and that tolerance shrink as the temperature falls.
//!
//! The cost counts crossings and *strain*. Strain comes from distances that differ from the
//! graph's, and from nodes that are too close to other nodes or to edges.

use std::f64::consts::TAU;

use fastrand::Rng;
use itertools::Itertools;

use super::geometry::{Point, segments_cross};
use crate::board::Adjacency;
use crate::number::float;

/// What a crossing costs for each of the four nodes that its edges end on.
const CROSSING_COST: f64 = 1.5;
/// How far a node keeps from other nodes.
const NODE_ROOM: f64 = 1.1;
/// How far a node keeps from edges that are not its own.
const EDGE_ROOM: f64 = 0.55;
/// A cost for a crossing that no gain can outweigh.
const FORBIDDING_COST: f64 = 1e9;
/// The work that goes into a layout with crossings, and into one without.
const EFFORT_WITH_CROSSINGS: usize = 5_000_000;
const EFFORT_WITHOUT_CROSSINGS: usize = 16_000_000;
/// A node's move is at most this long at the temperature 0, and longer by the second figure at the
/// first temperature, which is 1.
const COLD_MOVE: f64 = 0.02;
const HOT_MOVE: f64 = 2.0;
/// The greatest rise in cost that may be accepted at the first temperature.
const HOT_TOLERANCE: f64 = 0.15;

/// Rates and improves the layouts of one graph.
pub(super) struct Annealer<'a> {
    graph: &'a Adjacency,
    edges: Vec<(usize, usize)>,
    distances: Vec<Vec<u32>>,
    /// The ideal length of an edge. It is greater in a dense graph, whose edges need more room.
    edge_length: f64,
}

impl<'a> Annealer<'a> {
    pub fn new(graph: &'a Adjacency) -> Self {
        let edges = graph.edges().collect_vec();
        let edge_length = (1.1 * float(edges.len()) / float(graph.len())).clamp(1.25, 2.6);
        let distances = graph.nodes().map(|node| graph.distances([node])).collect();
        Self { graph, edges, distances, edge_length }
    }

    /// Enlarges a layout with edges of length 1, so that they have the ideal length.
    pub fn scaled(&self, points: Vec<Point>) -> Vec<Point> {
        points.into_iter().map(|point| point * self.edge_length).collect()
    }

    pub fn has_crossing(&self, points: &[Point]) -> bool {
        (0..points.len()).any(|node| self.crossings_at(points, node) > 0)
    }

    /// The layout with the lowest cost, if there is any.
    pub fn best_of(&self, layouts: Vec<Vec<Point>>) -> Option<Vec<Point>> {
        let rated = layouts.into_iter().map(|points| (self.cost(&points), points));
        rated.min_by(|(one, _), (other, _)| one.total_cmp(other)).map(|(_, points)| points)
    }

    /// Anneals a layout. If it has no crossing, it gets none.
    pub fn improved(&self, points: Vec<Point>) -> Vec<Point> {
        if self.has_crossing(&points) {
            self.anneal(points, CROSSING_COST / 8.0, EFFORT_WITH_CROSSINGS)
        } else {
            self.improved_without_crossings(points)
        }
    }

    /// Anneals a layout, with a cost for crossings that no gain can outweigh.
    pub fn improved_without_crossings(&self, points: Vec<Point>) -> Vec<Point> {
        self.anneal(points, FORBIDDING_COST, EFFORT_WITHOUT_CROSSINGS)
    }

    /// In each sweep every node tries one move. The `effort` decides the number of sweeps, whose
    /// work grows with the square of the number of edges.
    fn anneal(&self, mut points: Vec<Point>, crossing_cost: f64, effort: usize) -> Vec<Point> {
        let sweeps = (effort / (self.edges.len().pow(2) * 16).max(1)).clamp(20, 400);
        let mut rng = Rng::with_seed(0);
        let cost_at = |points: &[Point], node: usize| {
            self.strain_at(points, node) + float(self.crossings_at(points, node)) * crossing_cost
        };
        for (sweep, node) in (0..sweeps).cartesian_product(0..points.len()) {
            let temperature = (1.0 - float(sweep) / float(sweeps)).powi(3);
            let old_place = points[node];
            let old_cost = cost_at(&points, node);
            let distance = (COLD_MOVE + HOT_MOVE * temperature) * rng.f64();
            points[node] = old_place + Point::polar(distance, TAU * rng.f64());
            if cost_at(&points, node) > old_cost + HOT_TOLERANCE * temperature * rng.f64() {
                points[node] = old_place;
            }
        }
        points
    }

    fn cost(&self, points: &[Point]) -> f64 {
        let cost_at = |node: usize| {
            self.strain_at(points, node) + CROSSING_COST * float(self.crossings_at(points, node))
        };
        (0..points.len()).map(cost_at).sum()
    }

    /// The number of crossings on the edges of `node`.
    fn crossings_at(&self, points: &[Point], node: usize) -> usize {
        let crossed = |next: usize| {
            self.edges.iter().filter(move |&&(a, b)| {
                segments_cross([points[node], points[next]], [points[a], points[b]])
            })
        };
        self.graph.neighbours(node).flat_map(crossed).count()
    }

    /// All the strain that depends on where `node` is.
    fn strain_at(&self, points: &[Point], node: usize) -> f64 {
        let mut strain = 0.0;
        for other in (0..points.len()).filter(|&other| other != node) {
            let length = (points[node] - points[other]).length();
            let ideal_length = self.edge_length * f64::from(self.distances[node][other]);
            strain += (length / ideal_length - 1.0).powi(2) + 2.0 * crowding(length, NODE_ROOM);
            let own_edges = self.graph.neighbours(node).filter(|&next| next != other);
            let near_own_edge =
                |next: usize| edge_crowding(points[other], points[node], points[next]);
            strain += own_edges.map(near_own_edge).sum::<f64>();
        }
        let other_edges = self.edges.iter().filter(|&&(a, b)| a != node && b != node);
        let near_edge =
            |&(a, b): &(usize, usize)| edge_crowding(points[node], points[a], points[b]);
        strain + other_edges.map(near_edge).sum::<f64>()
    }
}

/// The strain of being at `distance` from something that needs `room`.
fn crowding(distance: f64, room: f64) -> f64 {
    12.0 * (1.0 - distance / room).max(0.0).powi(2)
}

/// The strain of `point` being near the edge from `a` to `b`.
#[inline]
fn edge_crowding(point: Point, a: Point, b: Point) -> f64 {
    // Most edges are plainly far away along one axis, which needs no square root to tell.
    let is_clear = |at: f64, one: f64, other: f64| {
        (2.0 * at - one - other).abs() > (one - other).abs() + 2.0 * EDGE_ROOM
    };
    if is_clear(point.x, a.x, b.x) || is_clear(point.y, a.y, b.y) {
        0.0
    } else {
        crowding(point.distance_to(a, b), EDGE_ROOM)
    }
}
