//! Chooses the order of the squares, which is the order of a diagram's levels.
//!
//! A decision diagram has one *level* for each square, and the *value* there says what stands on
//! the square (`diagram.rs`).
//!
//! A *cut* divides the order into the squares before some point and those after it. The nodes at a
//! cut must tell apart all that can have passed along the edges across it, so their number grows
//! exponentially with those edges. An order's *width* is the most edges across any cut (cutwidth).
//! A narrow order is found by local search from a few random depth-first orders.

use fastrand::Rng;
use itertools::Itertools;

use crate::board::{Adjacency, Node};
use crate::number::float;
use crate::search::model::SquareId;

/// The number of orders that are improved.
const ATTEMPTS: usize = 6;
/// The changes that are tried on each order, for every pair of squares.
const TRIES_PER_PAIR: usize = 4;

/// An order with few edges across its cuts, and its width.
pub(super) fn narrow_order(graph: &Adjacency<SquareId>) -> (Vec<SquareId>, usize) {
    let mut rng = Rng::with_seed(1);
    let attempts = (0..ATTEMPTS).map(|_| improved(graph, depth_first(graph, &mut rng)));
    let order = attempts
        .min_by(|one, other| one.1.total_cmp(&other.1))
        .map(|(order, _)| order)
        .unwrap_or_default();
    let width = cuts(graph, &order).max().unwrap_or(0);
    (order, width)
}

fn depth_first(graph: &Adjacency<SquareId>, rng: &mut Rng) -> Vec<SquareId> {
    let mut waiting = graph.nodes().collect_vec();
    rng.shuffle(&mut waiting);
    let mut is_placed = vec![false; graph.len()];
    let mut order = Vec::new();
    while let Some(square) = waiting.pop() {
        if !std::mem::replace(&mut is_placed[square], true) {
            order.push(square);
            let first = waiting.len();
            waiting.extend(graph.neighbours(square));
            rng.shuffle(&mut waiting[first..]);
        }
    }
    order
}

/// The edges across the cut after each square.
fn cuts(graph: &Adjacency<SquareId>, order: &[SquareId]) -> impl Iterator<Item = usize> {
    let mut is_placed = vec![false; graph.len()];
    order.iter().scan(0, move |across, &square| {
        is_placed[square] = true;
        let closed = graph.neighbours(square).filter(|&next| is_placed[next]).count();
        *across = *across + graph.degree(square) - 2 * closed;
        Some(*across)
    })
}

/// Exchanges two adjacent stretches of the order, perhaps reversing one, whenever that does not
/// raise its cost. It returns the order with that cost, which is an estimate of a diagram's size.
fn improved(graph: &Adjacency<SquareId>, mut order: Vec<SquareId>) -> (Vec<SquareId>, f64) {
    let squares = order.len();
    let powers = (0..=graph.edge_count()).map(|edges| float(edges).exp2()).collect_vec();
    // Few squares on one side of a cut allow few nodes, however many edges cross it.
    let weights = (1..=squares).map(|above| float(above.min(squares - above))).collect_vec();
    let cost = |order: &[SquareId]| {
        cuts(graph, order).zip(&weights).map(|(edges, weight)| powers[edges] * weight).sum::<f64>()
    };
    let mut rng = Rng::with_seed(order[0].index() as u64);
    let mut best = cost(&order);
    let mut tried = order.clone();
    for _ in 0..TRIES_PER_PAIR * squares * squares {
        let mut ends = [(); 3].map(|()| rng.usize(..=squares));
        ends.sort_unstable();
        let [first, middle, end] = ends;
        tried.copy_from_slice(&order);
        // The first stretch is reversed, or the second, or neither, with equal chances.
        match rng.u8(..3) {
            0 => tried[first..middle].reverse(),
            1 => tried[middle..end].reverse(),
            _ => {}
        }
        tried[first..end].rotate_left(middle - first);
        let cost = cost(&tried);
        if cost <= best {
            best = cost;
            order.copy_from_slice(&tried);
        }
    }
    (order, best)
}
