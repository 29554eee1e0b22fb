//! Drawings with no crossings, for graphs that have one.
//!
//! Edges are added while the graph stays planar, which ends in a triangulation. Tutte's theorem
//! then says that pinning one face, and putting each other node at the mean of its neighbours,
//! crosses nothing.

use itertools::Itertools;

use super::Point;
use super::planarity::is_planar;
use crate::board::Adjacency;
use crate::number::float;

const MOST_DRAWINGS: usize = 6;

/// A few drawings with different outer faces; none if the connected `graph` is not planar.
pub(super) fn drawings(graph: &Adjacency) -> Vec<Vec<Point>> {
    if !is_planar(graph) {
        return Vec::new();
    }
    let pairs = (0..graph.len()).flat_map(|a| {
        graph.distances([a]).into_iter().zip(0..a).map(move |(distance, b)| (distance, a, b))
    });
    let mut edges = graph.edges().collect_vec();
    let with_edges =
        |edges: &[(usize, usize)]| Adjacency::from_edges(graph.len(), edges.iter().copied());
    for (_, a, b) in pairs.filter(|&(distance, ..)| distance > 1).sorted_unstable() {
        if edges.len() + 6 < 3 * graph.len() {
            edges.push((a, b));
            if !is_planar(&with_edges(&edges)) {
                edges.pop();
            }
        }
    }
    let full = with_edges(&edges);
    // A triangle is a face unless it separates the other nodes.
    let is_face = |corners: &[usize; 3]| full.parts_without(corners) == 1;
    let triangles = full
        .edges()
        .flat_map(|(a, b)| full.neighbours(b).filter(move |&c| c > b).map(move |c| [a, b, c]))
        .filter(|&[a, _, c]| full.has_edge(a, c));
    // The face whose corners are farthest apart lies in a large face of the real graph, which suits
    // the outside.
    let span = |&[a, b, c]: &[usize; 3]| {
        [(a, b), (b, c), (c, a)].map(|(from, to)| graph.distances([from])[to]).iter().sum::<u32>()
    };
    triangles
        .filter(is_face)
        .sorted_by_cached_key(span)
        .rev()
        .take(MOST_DRAWINGS)
        .map(|outer| tutte(&full, outer))
        .collect()
}

fn tutte(graph: &Adjacency, outer: [usize; 3]) -> Vec<Point> {
    let mut points = vec![Point::default(); graph.len()];
    for (index, corner) in outer.into_iter().enumerate() {
        points[corner] = Point::polar(
            2.0 * float(graph.len()).sqrt(),
            float(index) * std::f64::consts::TAU / 3.0,
        );
    }
    for (_, node) in
        (0..4000).cartesian_product((0..graph.len()).filter(|node| !outer.contains(node)))
    {
        points[node] =
            graph.neighbours(node).fold(Point::default(), |sum, next| sum + points[next])
                * (1.0 / float(graph.degree(node)));
    }
    points
}
