//! Stress layout: distances on the page follow distances in the graph.
//!
//! Pairs of nodes are pulled to their distance one at a time, in random order and ever more gently
//! (Zheng, Pawar and Goodman's stochastic descent). On a large graph a few pivots stand in for far
//! nodes.

use fastrand::Rng;
use foldhash::HashMap;
use itertools::Itertools;

use super::{Point, geometry};
use crate::board::Adjacency;
use crate::number::float;

const PIVOTS: usize = 64;
const ALL_PAIRS_UP_TO: usize = 200;
const PASSES: i32 = 30;

/// A pull on `node` towards its `distance` from `anchor`.
struct Term {
    node: usize,
    anchor: usize,
    distance: f64,
    weight: f64,
}

fn terms(graph: &Adjacency) -> Vec<Term> {
    let count = if graph.len() <= ALL_PAIRS_UP_TO { graph.len() } else { PIVOTS };
    let mut terms = Vec::new();
    let mut nearest = vec![u32::MAX; graph.len()];
    let mut anchor = 0;
    for _ in 0..count {
        for (node, distance) in graph.distances([anchor]).into_iter().enumerate() {
            nearest[node] = nearest[node].min(distance);
            let stands_for = float(graph.len() / count).min(f64::from(distance).powi(2));
            terms.extend((distance > 1).then(|| Term {
                node,
                anchor,
                distance: distance.into(),
                weight: stands_for / f64::from(distance).powi(2),
            }));
        }
        anchor = nearest.iter().position_max().unwrap_or(0);
    }
    terms.extend(graph.edges().flat_map(|(a, b)| [(a, b), (b, a)]).map(|(node, anchor)| Term {
        node,
        anchor,
        distance: 1.0,
        weight: 1.0,
    }));
    terms
}

/// A layout of a connected graph with edges of about 1.
pub(super) fn draw(graph: &Adjacency, seed: u64) -> Vec<Point> {
    let mut rng = Rng::with_seed(seed);
    let mut terms = terms(graph);
    let mut points = (0..graph.len()).map(|_| Point::new(rng.f64(), rng.f64())).collect_vec();
    let boldest = terms.iter().map(|term| 1.0 / term.weight).fold(1.0, f64::max);
    for pass in 0..PASSES {
        if pass < 2 || graph.len() <= ALL_PAIRS_UP_TO {
            rng.shuffle(&mut terms);
        }
        let pace = boldest * (0.02 / boldest).powf(f64::from(pass) / f64::from(PASSES - 1));
        for term in &terms {
            let gap = points[term.node] - points[term.anchor];
            let length = gap.length().max(1e-9);
            points[term.node] = points[term.node]
                - gap * ((term.weight * pace).min(1.0) * (length - term.distance) / length / 2.0);
        }
    }
    points
}

/// Enlarges a layout until its nodes have room, and pushes apart those that are closer than 1.
pub(super) fn spread_out(points: Vec<Point>) -> Vec<Point> {
    #[expect(clippy::cast_possible_truncation, reason = "a layout is far smaller than 2^63")]
    let cell = |point: Point| (point.x.floor() as i64, point.y.floor() as i64);
    let covered = points.iter().map(|&point| cell(point)).unique().count();
    let scale = (3.0 * float(points.len()) / float(covered)).sqrt();
    let mut points = geometry::at_origin(points.into_iter().map(|point| point * scale).collect());
    for round in 1.. {
        let mut grid: HashMap<(i64, i64), Vec<usize>> = HashMap::default();
        let mut closest = 1.0_f64;
        for node in 0..points.len() {
            let (column, row) = cell(points[node]);
            for &other in (column - 1..=column + 1)
                .cartesian_product(row - 1..=row + 1)
                .filter_map(|near| grid.get(&near))
                .flatten()
            {
                let gap = points[node] - points[other] + Point::polar(1e-6, float(node));
                closest = closest.min(gap.length());
                let push = gap * ((1.05 - gap.length()).max(0.0) / gap.length() / 2.0);
                (points[node], points[other]) = (points[node] + push, points[other] - push);
            }
            grid.entry((column, row)).or_default().push(node);
        }
        if closest > 0.95 {
            break;
        }
        if round % 10 == 0 {
            for point in &mut points {
                *point = *point * 1.05;
            }
        }
    }
    points
}
