//! Drawings with no crossings, for graphs that have one.
//!
//! Edges are added for as long as the graph stays planar, which ends in a triangulation. One of its
//! faces is pinned down as the outside, and each other node is put at the mean of its neighbours.
//! By Tutte's theorem no edges then cross.

use std::f64::consts::TAU;

use itertools::Itertools;

use super::geometry::Point;
use super::planarity::is_planar;
use crate::board::Adjacency;
use crate::number::float;

const MAX_DRAWINGS: usize = 6;
/// How often each node is moved to the mean of its neighbours.
const ROUNDS: usize = 4000;

/// A few drawings of a connected graph, with different outer faces. There are none if the graph is
/// not planar.
pub(super) fn drawings(graph: &Adjacency) -> Vec<Vec<Point>> {
    if !is_planar(graph) {
        return Vec::new();
    }
    let triangulation = triangulated(graph);
    let triangles = triangulation
        .edges()
        .flat_map(|(a, b)| {
            triangulation.neighbours(b).filter(move |&c| c > b).map(move |c| [a, b, c])
        })
        .filter(|&[a, _, c]| triangulation.has_edge(a, c));
    // A triangle is a face unless it separates the other nodes.
    let is_face = |corners: &[usize; 3]| triangulation.parts_without(corners) == 1;
    // A face whose corners are far apart lies in a large face of the real graph, which suits the
    // outside.
    let span = |&[a, b, c]: &[usize; 3]| {
        [(a, b), (b, c), (c, a)].map(|(from, to)| graph.distances([from])[to]).iter().sum::<u32>()
    };
    let widest_faces = triangles.filter(is_face).sorted_by_cached_key(span).rev();
    widest_faces.take(MAX_DRAWINGS).map(|outer| tutte_embedding(&triangulation, outer)).collect()
}

/// Adds every edge that keeps the graph planar, trying the nearest pairs of nodes first.
fn triangulated(graph: &Adjacency) -> Adjacency {
    let pairs = graph.nodes().flat_map(|a| {
        graph.distances([a]).into_iter().zip(0..a).map(move |(distance, b)| (distance, a, b))
    });
    let with_edges =
        |edges: &[(usize, usize)]| Adjacency::from_edges(graph.len(), edges.iter().copied());
    let mut edges = graph.edges().collect_vec();
    for (_, a, b) in pairs.filter(|&(distance, ..)| distance > 1).sorted_unstable() {
        // A triangulation of n nodes has 3n - 6 edges.
        if edges.len() + 6 >= 3 * graph.len() {
            break;
        }
        edges.push((a, b));
        if !is_planar(&with_edges(&edges)) {
            edges.pop();
        }
    }
    with_edges(&edges)
}

fn tutte_embedding(graph: &Adjacency, outer: [usize; 3]) -> Vec<Point> {
    let mut points = vec![Point::default(); graph.len()];
    let radius = 2.0 * float(graph.len()).sqrt();
    for (index, corner) in outer.into_iter().enumerate() {
        points[corner] = Point::polar(radius, float(index) * TAU / 3.0);
    }
    for _ in 0..ROUNDS {
        for node in graph.nodes().filter(|node| !outer.contains(node)) {
            let sum = graph.neighbours(node).fold(Point::default(), |sum, next| sum + points[next]);
            points[node] = sum * (1.0 / float(graph.degree(node)));
        }
    }
    points
}
