//! Stress layout: it makes distances on the page follow distances in the graph.
//!
//! This is Zheng, Pawar and Goodman's stochastic gradient descent. Pairs of nodes are pulled to
//! their distance one pair at a time, in random order and ever more gently. A large graph has too
//! many pairs. There each node is pulled only by its neighbours and by a few *pivots*, which are
//! spread over the graph and stand in for the nodes around them.

use fastrand::Rng;
use foldhash::HashMap;
use itertools::Itertools;

use super::geometry::{self, Point};
use crate::board::Adjacency;
use crate::number::float;

const PIVOTS: usize = 64;
/// In a graph of up to this many nodes, every node is a pivot.
const ALL_PAIRS_UP_TO: usize = 200;
const PASSES: i32 = 30;
/// The size of the steps in the last pass.
const LAST_STEP: f64 = 0.02;
/// Nodes should be 1 apart. They are pushed a little farther than that, and a little less is
/// accepted, so that the pushing comes to an end.
const PUSHED_GAP: f64 = 1.05;
const ACCEPTED_GAP: f64 = 0.95;

/// A pull that moves `node` towards being at `distance` from `anchor`.
struct Pull {
    node: usize,
    anchor: usize,
    distance: f64,
    weight: f64,
}

fn pulls(graph: &Adjacency) -> Vec<Pull> {
    let pivots = if graph.len() <= ALL_PAIRS_UP_TO { graph.len() } else { PIVOTS };
    let mut pulls = Vec::new();
    let mut to_nearest_pivot = vec![u32::MAX; graph.len()];
    let mut pivot = 0;
    for _ in 0..pivots {
        for (node, distance) in graph.distances([pivot]).into_iter().enumerate() {
            to_nearest_pivot[node] = to_nearest_pivot[node].min(distance);
            if distance > 1 {
                let distance = f64::from(distance);
                // A pivot counts for its share of all nodes, but never for more than an edge does.
                let nodes_stood_for = float(graph.len() / pivots).min(distance.powi(2));
                let weight = nodes_stood_for / distance.powi(2);
                pulls.push(Pull { node, anchor: pivot, distance, weight });
            }
        }
        // The next pivot is the node that is farthest from all pivots so far.
        pivot = to_nearest_pivot.iter().position_max().unwrap_or(0);
    }
    for (node, anchor) in graph.edges().flat_map(|(a, b)| [(a, b), (b, a)]) {
        pulls.push(Pull { node, anchor, distance: 1.0, weight: 1.0 });
    }
    pulls
}

/// A layout of a connected graph, with edges of a length of about 1.
pub(super) fn draw(graph: &Adjacency, seed: u64) -> Vec<Point> {
    let mut rng = Rng::with_seed(seed);
    let mut pulls = pulls(graph);
    let mut points = (0..graph.len()).map(|_| Point::new(rng.f64(), rng.f64())).collect_vec();
    // The steps shrink geometrically, from a size at which even the weakest pull acts in full.
    let first_step = pulls.iter().map(|pull| 1.0 / pull.weight).fold(1.0, f64::max);
    for pass in 0..PASSES {
        // Shuffling is slow for a large graph, so there it is done only at first.
        if pass < 2 || graph.len() <= ALL_PAIRS_UP_TO {
            rng.shuffle(&mut pulls);
        }
        let progress = f64::from(pass) / f64::from(PASSES - 1);
        let step = first_step * (LAST_STEP / first_step).powf(progress);
        for pull in &pulls {
            let offset = points[pull.node] - points[pull.anchor];
            let length = offset.length().max(1e-9);
            let strength = (pull.weight * step).min(1.0);
            points[pull.node] =
                points[pull.node] - offset * (strength * (length - pull.distance) / length / 2.0);
        }
    }
    points
}

/// Enlarges a layout until its nodes have room, and pushes apart those that are closer than 1.
pub(super) fn spread_out(points: Vec<Point>) -> Vec<Point> {
    #[expect(clippy::cast_possible_truncation, reason = "a layout is far smaller than 2^63")]
    let cell = |point: Point| (point.x.floor() as i64, point.y.floor() as i64);
    // The scale gives each node about three unit cells of the area that the layout covers.
    let covered = points.iter().map(|&point| cell(point)).unique().count();
    let scale = (3.0 * float(points.len()) / float(covered)).sqrt();
    let mut points = geometry::at_origin(points.into_iter().map(|point| point * scale).collect());
    for round in 1.. {
        // The nodes are filed by cell, so that each is compared only with those near it.
        let mut grid: HashMap<(i64, i64), Vec<usize>> = HashMap::default();
        let mut closest = 1.0_f64;
        for node in 0..points.len() {
            let (column, row) = cell(points[node]);
            for &other in (column - 1..=column + 1)
                .cartesian_product(row - 1..=row + 1)
                .filter_map(|near| grid.get(&near))
                .flatten()
            {
                // The tiny offset gives a direction to two nodes on the same point.
                let gap = points[node] - points[other] + Point::polar(1e-6, float(node));
                closest = closest.min(gap.length());
                let push = gap * ((PUSHED_GAP - gap.length()).max(0.0) / gap.length() / 2.0);
                (points[node], points[other]) = (points[node] + push, points[other] - push);
            }
            grid.entry((column, row)).or_default().push(node);
        }
        if closest > ACCEPTED_GAP {
            break;
        }
        // If pushing alone does not make room, the whole layout grows.
        if round % 10 == 0 {
            for point in &mut points {
                *point = *point * 1.05;
            }
        }
    }
    points
}
