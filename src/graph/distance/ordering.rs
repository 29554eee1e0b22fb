//! The best order of stops between a first point and a last: the travelling salesman's path.

use itertools::Itertools;

use crate::limits::{Budget, Stop};
use crate::number::{fit, ones};

/// The table of all sets of this many stops takes 80 MiB.
const MOST_EXACT_STOPS: usize = 20;
/// How often the local search shakes its order up, for each stop.
const KICKS_PER_STOP: usize = 20;
const PRICING_ROUNDS: i64 = 1500;
/// Prices are whole numbers of this part of a move, so the bound has no rounding error.
const SCALE: i64 = 1 << 12;

/// The moves between each two points. The first and the last are the ends, and the rest stops.
pub(super) struct Legs {
    points: usize,
    moves: Vec<u32>,
    /// Whether all orders have lengths of one parity.
    pub keeps_parity: bool,
}

impl Legs {
    pub fn new(points: usize) -> Self {
        Self { points, moves: vec![0; points * points], keeps_parity: false }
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

pub(super) struct Ordering {
    /// All the points.
    pub order: Vec<usize>,
    pub lower_bound: u32,
    /// Why the bound falls short of the order's length.
    pub stopped: Option<Stop>,
}

pub(super) fn best(legs: &Legs, budget: &Budget) -> Ordering {
    let proved =
        |order: Vec<usize>| Ordering { lower_bound: legs.length(&order), order, stopped: None };
    let stops = legs.points - 2;
    if stops < 2 {
        return proved((0..legs.points).collect());
    }
    let order = local_search(legs, budget);
    let length = legs.length(&order);
    let mut lower_bound = tree_bound(legs, length, budget);
    if legs.keeps_parity {
        lower_bound += (length - lower_bound) % 2;
    }
    if lower_bound == length {
        return proved(order);
    }
    let exact = if stops <= MOST_EXACT_STOPS {
        held_karp(legs, budget)
    } else {
        budget.check().and(Err(Stop::Size))
    };
    exact.map_or_else(|stop| Ordering { order, lower_bound, stopped: Some(stop) }, proved)
}

/// Finds the shortest way through each set of stops to each stop of it, smaller sets first.
fn held_karp(legs: &Legs, budget: &Budget) -> Result<Vec<usize>, Stop> {
    let stops = legs.points - 2;
    let _lease = budget.lease((4 * stops) << stops)?;
    let mut shortest = vec![0_u32; stops << stops];
    // The way through `set` that goes on to `point`, and the last stop before that.
    let onward = |shortest: &[u32], set: usize, point: usize| {
        let through =
            |last: usize| (shortest[set * stops + last] + legs.between(point, last + 1), last);
        ones(set as u64).map(through).min().unwrap_or((legs.between(0, point), 0))
    };
    for set in 1..1_usize << stops {
        if set % 4096 == 0 {
            budget.check()?;
        }
        for last in ones(set as u64) {
            shortest[set * stops + last] = onward(&shortest, set ^ 1 << last, last + 1).0;
        }
    }
    let mut order = vec![stops + 1];
    let mut set = (1 << stops) - 1;
    while set != 0 {
        let (_, last) = onward(&shortest, set, order[order.len() - 1]);
        order.push(last + 1);
        set ^= 1 << last;
    }
    order.push(0);
    order.reverse();
    Ok(order)
}

/// Reverses stretches while that helps, then swaps two stretches at random and does so again.
fn local_search(legs: &Legs, budget: &Budget) -> Vec<usize> {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut best = (0..legs.points).collect_vec();
    reverse_stretches(legs, &mut best);
    for _ in (0..KICKS_PER_STOP * legs.points).take_while(|_| budget.check().is_ok()) {
        let mut cuts = [(); 3].map(|()| rng.usize(1..legs.points));
        cuts.sort_unstable();
        let mut order = best.clone();
        order[cuts[0]..cuts[2]].rotate_left(cuts[1] - cuts[0]);
        reverse_stretches(legs, &mut order);
        if legs.length(&order) <= legs.length(&best) {
            best = order;
        }
    }
    best
}

fn reverse_stretches(legs: &Legs, order: &mut [usize]) {
    let mut is_shorter = true;
    while std::mem::take(&mut is_shorter) {
        for first in 1..order.len() - 2 {
            for last in first + 1..order.len() - 1 {
                let before = order[first - 1];
                let after = order[last + 1];
                let kept = legs.between(before, order[first]) + legs.between(order[last], after);
                if legs.between(before, order[last]) + legs.between(order[first], after) < kept {
                    order[first..=last].reverse();
                    is_shorter = true;
                }
            }
        }
    }
}

/// Held and Karp's bound. A path is a tree on the stops with a leg to each end, so it is no
/// shorter than the shortest of those. A price on each stop's legs adds the same to every path,
/// and prices are moved until the shortest tree is nearly a path.
fn tree_bound(legs: &Legs, known: u32, budget: &Budget) -> u32 {
    let target = i64::from(known) * SCALE;
    let mut prices = vec![0; legs.points];
    let mut bound = 0;
    for round in (0..PRICING_ROUNDS).take_while(|_| budget.check().is_ok()) {
        let (length, excess) = shortest_tree(legs, &prices);
        bound = length.max(bound);
        let spread: i64 = excess.iter().map(|excess| excess * excess).sum();
        if spread == 0 || bound > target - SCALE {
            break;
        }
        let step = ((target - bound) / spread) >> (round * 8 / PRICING_ROUNDS);
        for (price, excess) in prices.iter_mut().zip(excess) {
            *price += step.max(1) * excess;
        }
    }
    fit((bound + SCALE - 1) / SCALE)
}

/// Its length less what every path pays, and how many legs more than two each stop has.
fn shortest_tree(legs: &Legs, prices: &[i64]) -> (i64, Vec<i64>) {
    let end = legs.points - 1;
    let cost = |from: usize, to: usize| {
        i64::from(legs.between(from, to)) * SCALE + prices[from] + prices[to]
    };
    let nearest = |from: usize| (1..end).map(|stop| (cost(from, stop), from, stop)).min();
    let mut tree = [0, end].into_iter().filter_map(nearest).collect_vec();
    let mut outside = (2..end).map(|stop| (cost(1, stop), 1, stop)).collect_vec();
    while let Some(index) = outside.iter().position_min() {
        let (length, from, joined) = outside.swap_remove(index);
        tree.push((length, from, joined));
        for leg in &mut outside {
            *leg = (cost(joined, leg.2), joined, leg.2).min(*leg);
        }
    }
    let mut excess = vec![-2; legs.points];
    excess[0] = -1;
    excess[end] = -1;
    for &(_, from, to) in &tree {
        excess[from] += 1;
        excess[to] += 1;
    }
    let length: i64 = tree.iter().map(|&(length, ..)| length).sum();
    (length - 2 * prices.iter().sum::<i64>(), excess)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;

    #[test]
    fn the_bound_and_the_local_search_enclose_the_best_of_all_orders() {
        let mut rng = fastrand::Rng::with_seed(4);
        let budget = Budget::new(&Limits::default());
        for points in (4..10).cycle().take(120) {
            let mut legs = Legs::new(points);
            for one in 0..points {
                (0..one).for_each(|other| legs.set(one, other, rng.u32(..30)));
            }
            let orders = (1..points - 1).permutations(points - 2);
            let lengths =
                orders.map(|stops| legs.length(&[vec![0], stops, vec![points - 1]].concat()));
            let least = lengths.min().unwrap();
            let found = legs.length(&local_search(&legs, &budget));
            assert!((tree_bound(&legs, found + 5, &budget)..=found).contains(&least));
            assert_eq!(legs.length(&held_karp(&legs, &budget).unwrap()), least);
        }
    }
}
