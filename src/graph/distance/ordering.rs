//! The best order of stops between a first point and a last: the travelling salesman's path.
//!
//! A local search finds a good order, and Held and Karp's lower bound tries to prove it the best.
//! That is quick, and often enough. If the bound falls short and there are at most 20 stops, their
//! dynamic program over all sets of stops settles it. With more stops, both the order and the bound
//! are reported.

use itertools::Itertools;

use crate::limits::{Budget, Stop};
use crate::number::{fit, ones};

/// The dynamic program's table takes 80 MiB for this many stops.
const MAX_EXACT_STOPS: usize = 20;
/// How often the local search shakes up its order, for each point.
const SHAKES_PER_POINT: usize = 20;
/// How often the lower bound adjusts its penalties.
const PENALTY_ROUNDS: i64 = 1500;
/// The lower bound counts in whole units, of which a move has this many. So it has no rounding
/// error.
const UNITS_PER_MOVE: i64 = 1 << 12;

/// The number of moves between every two points. Point 0 is the start, the last point is the end,
/// and those between are the stops.
pub(super) struct DistanceMatrix {
    points: usize,
    moves: Vec<u32>,
    /// Whether the lengths of all orders are even, or all are odd. That is so between two given
    /// squares if every move changes colour.
    pub has_fixed_parity: bool,
}

impl DistanceMatrix {
    /// A matrix in which all distances are 0.
    pub fn new(points: usize) -> Self {
        Self { points, moves: vec![0; points * points], has_fixed_parity: false }
    }

    pub fn set(&mut self, one: usize, other: usize, moves: u32) {
        self.moves[one * self.points + other] = moves;
        self.moves[other * self.points + one] = moves;
    }

    #[inline]
    fn between(&self, one: usize, other: usize) -> u32 {
        self.moves[one * self.points + other]
    }

    fn length(&self, order: &[usize]) -> u32 {
        order.iter().tuple_windows().map(|(&from, &to)| self.between(from, to)).sum()
    }
}

pub(super) struct BestOrder {
    /// All the points, the start and the end included.
    pub order: Vec<usize>,
    pub lower_bound: u32,
    /// Why the bound falls short of the order's length, if it does.
    pub stopped: Option<Stop>,
}

pub(super) fn best_order(matrix: &DistanceMatrix, budget: &Budget) -> BestOrder {
    let proved =
        |order: Vec<usize>| BestOrder { lower_bound: matrix.length(&order), order, stopped: None };
    let stops = matrix.points - 2;
    if stops < 2 {
        return proved((0..matrix.points).collect());
    }
    let order = local_search(matrix, budget);
    let length = matrix.length(&order);
    let mut lower_bound = tree_bound(matrix, length, budget);
    if matrix.has_fixed_parity {
        lower_bound += (length - lower_bound) % 2;
    }
    if lower_bound == length {
        return proved(order);
    }
    let exact = if stops <= MAX_EXACT_STOPS {
        exact_order(matrix, budget)
    } else {
        // A limit that has been reached is a better reason to give than the number of stops.
        Err(budget.check().err().unwrap_or(Stop::Size))
    };
    match exact {
        Ok(order) => proved(order),
        Err(stop) => BestOrder { order, lower_bound, stopped: Some(stop) },
    }
}

/// Held and Karp's dynamic program. For each set of stops and each stop in it, it finds the
/// shortest way from the start through that set that ends on that stop. Stop `i` is point `i + 1`,
/// and bit `i` of a set.
fn exact_order(matrix: &DistanceMatrix, budget: &Budget) -> Result<Vec<usize>, Stop> {
    let stops = matrix.points - 2;
    let _lease = budget.lease((size_of::<u32>() * stops) << stops)?;
    // It is indexed by `set * stops + last`.
    let mut shortest = vec![0_u32; stops << stops];
    // The length of the best way through `set` and on to `point`, and its last stop in `set`.
    let best_way = |shortest: &[u32], set: usize, point: usize| {
        let by_way_of =
            |last: usize| (shortest[set * stops + last] + matrix.between(point, last + 1), last);
        ones(set as u64).map(by_way_of).min().unwrap_or((matrix.between(0, point), 0))
    };
    // In this order every set comes after its subsets.
    for set in 1..1_usize << stops {
        if set % 4096 == 0 {
            budget.check()?;
        }
        for last in ones(set as u64) {
            let (length, _) = best_way(&shortest, set ^ 1 << last, last + 1);
            shortest[set * stops + last] = length;
        }
    }
    // The order is read off backwards, from the end.
    let mut order = vec![stops + 1];
    let mut set = (1 << stops) - 1;
    while set != 0 {
        let (_, last) = best_way(&shortest, set, order[order.len() - 1]);
        order.push(last + 1);
        set ^= 1 << last;
    }
    order.push(0);
    order.reverse();
    Ok(order)
}

/// Iterated local search. It exchanges two adjacent stretches of the best order at random, improves
/// the result by 2-opt, and keeps it if it is no longer.
fn local_search(matrix: &DistanceMatrix, budget: &Budget) -> Vec<usize> {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut best = (0..matrix.points).collect_vec();
    two_opt(matrix, &mut best);
    for _ in (0..SHAKES_PER_POINT * matrix.points).take_while(|_| budget.check().is_ok()) {
        let mut cuts = [(); 3].map(|()| rng.usize(1..matrix.points));
        cuts.sort_unstable();
        let mut order = best.clone();
        order[cuts[0]..cuts[2]].rotate_left(cuts[1] - cuts[0]);
        two_opt(matrix, &mut order);
        if matrix.length(&order) <= matrix.length(&best) {
            best = order;
        }
    }
    best
}

/// Reverses stretches of stops for as long as that shortens the order.
fn two_opt(matrix: &DistanceMatrix, order: &mut [usize]) {
    let mut has_improved = true;
    while has_improved {
        has_improved = false;
        for first in 1..order.len() - 2 {
            for last in first + 1..order.len() - 1 {
                let before = order[first - 1];
                let after = order[last + 1];
                let kept =
                    matrix.between(before, order[first]) + matrix.between(order[last], after);
                let reversed =
                    matrix.between(before, order[last]) + matrix.between(order[first], after);
                if reversed < kept {
                    order[first..=last].reverse();
                    has_improved = true;
                }
            }
        }
    }
}

/// Held and Karp's lower bound, given the length of a `known` order.
///
/// Every order is a spanning tree of the stops with one more edge to the start and one to the end.
/// So no order is shorter than the shortest such tree. Now add a penalty for each stop to every
/// edge at that stop. Every order pays each penalty twice, so the bound still holds once that is
/// subtracted. Stops with too many edges get higher penalties, and leaves lower ones, which makes
/// the shortest tree more like a path and raises the bound.
fn tree_bound(matrix: &DistanceMatrix, known: u32, budget: &Budget) -> u32 {
    let known = i64::from(known) * UNITS_PER_MOVE;
    let mut penalties = vec![0; matrix.points];
    let mut bound = 0;
    for round in (0..PENALTY_ROUNDS).take_while(|_| budget.check().is_ok()) {
        let tree = shortest_tree(matrix, &penalties);
        let cost: i64 = tree.iter().map(|edge| edge.cost).sum();
        bound = bound.max(cost - 2 * penalties.iter().sum::<i64>());
        let excess = excess_degrees(&tree, matrix.points);
        let squared_excess: i64 = excess.iter().map(|excess| excess * excess).sum();
        let is_path = squared_excess == 0;
        if is_path || bound > known - UNITS_PER_MOVE {
            break;
        }
        // The step is halved after each eighth of the rounds.
        let step = ((known - bound) / squared_excess) >> (round * 8 / PENALTY_ROUNDS);
        for (penalty, excess) in penalties.iter_mut().zip(excess) {
            *penalty += step.max(1) * excess;
        }
    }
    // A length is a whole number of moves, so the bound is rounded up.
    fit((bound + UNITS_PER_MOVE - 1) / UNITS_PER_MOVE)
}

/// An edge between two points. The cheapest is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TreeEdge {
    /// Its length in units, with the penalties of both points.
    cost: i64,
    from: usize,
    to: usize,
}

/// The cheapest edges from the start and from the end to a stop, and a minimum spanning tree of the
/// stops by Prim's algorithm.
fn shortest_tree(matrix: &DistanceMatrix, penalties: &[i64]) -> Vec<TreeEdge> {
    let end = matrix.points - 1;
    let edge = |from: usize, to: usize| {
        let length = i64::from(matrix.between(from, to)) * UNITS_PER_MOVE;
        TreeEdge { cost: length + penalties[from] + penalties[to], from, to }
    };
    let to_nearest_stop = |from: usize| (1..end).map(|stop| edge(from, stop)).min();
    let mut tree = [0, end].into_iter().filter_map(to_nearest_stop).collect_vec();
    // The tree grows from stop 1. This has the cheapest edge from it to each stop outside it.
    let mut outward = (2..end).map(|stop| edge(1, stop)).collect_vec();
    while let Some(cheapest) = outward.iter().position_min() {
        let added = outward.swap_remove(cheapest);
        tree.push(added);
        for best in &mut outward {
            *best = edge(added.to, best.to).min(*best);
        }
    }
    tree
}

/// For each point, how many more edges it has in `tree` than in a path from the start to the end.
fn excess_degrees(tree: &[TreeEdge], points: usize) -> Vec<i64> {
    let mut excess = vec![-2; points];
    excess[0] = -1;
    excess[points - 1] = -1;
    for edge in tree {
        excess[edge.from] += 1;
        excess[edge.to] += 1;
    }
    excess
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;

    #[test]
    fn the_exact_order_is_the_best_and_lies_between_the_bound_and_the_local_search() {
        let mut rng = fastrand::Rng::with_seed(4);
        let budget = Budget::new(&Limits::default());
        for points in (4..10).cycle().take(120) {
            let mut matrix = DistanceMatrix::new(points);
            for one in 0..points {
                (0..one).for_each(|other| matrix.set(one, other, rng.u32(..30)));
            }
            let orders = (1..points - 1).permutations(points - 2);
            let lengths =
                orders.map(|stops| matrix.length(&[vec![0], stops, vec![points - 1]].concat()));
            let least = lengths.min().unwrap();
            let found = matrix.length(&local_search(&matrix, &budget));
            // The bound is given a poor known length, so that it does not stop at the right one.
            assert!((tree_bound(&matrix, found + 5, &budget)..=found).contains(&least));
            assert_eq!(matrix.length(&exact_order(&matrix, &budget).unwrap()), least);
        }
    }
}
