//! Finds a smallest dominating set: the fewest pieces that *cover* every square, by standing on it
//! or attacking it. The method is branch and bound, with a Lagrangian relaxation as the bound.
//!
//! Give each uncovered square a weight of 0 or more. Let a piece's *profit* be the weight that it
//! covers, less 1. Then every cover has at least this many pieces:
//!
//! ```text
//! (the sum of all weights) - (the sum of all positive profits)
//! ```
//!
//! That holds whatever the weights are. So tuning them by subgradient steps can tighten the bound,
//! but cannot make it false.

use std::collections::BinaryHeap;

use itertools::Itertools;

use super::best_set::BestSet;
use crate::board::Adjacency;
use crate::limits::{Budget, Stop};
use crate::number::float;

/// A bound must pass a size by this much to rule it out. That is far more than any rounding error.
const SLACK: f64 = 1e-6;
/// With a larger set the recursion would be too deep, and a proof hopeless anyway.
const MAX_DEPTH: usize = 1000;

/// The rounds of tuning for a whole component, and for each branch, which inherits its weights.
const ROOT_ROUNDS: usize = 300;
const BRANCH_ROUNDS: usize = 24;
/// The memory of the search's tables, for each edge and for each square.
const BYTES_PER_EDGE: usize = 16;
const BYTES_PER_SQUARE: usize = 120;
/// The memory that each level of the recursion adds, for each square.
const BRANCH_BYTES_PER_SQUARE: usize = 48;

/// Searches each component in turn, starting from a greedy set.
pub(super) fn smallest(graph: &Adjacency, budget: &Budget) -> Result<BestSet, Stop> {
    let _lease =
        budget.lease(BYTES_PER_EDGE * graph.edge_count() + BYTES_PER_SQUARE * graph.len())?;
    let mut set = Vec::new();
    let mut bound = 0;
    // Each node's number within its component.
    let mut local = vec![0; graph.len()];
    for nodes in graph.components() {
        for (index, &node) in nodes.iter().enumerate() {
            local[node] = index;
        }
        let cover = |&node: &usize| {
            budget.check()?;
            Ok(graph.neighbours(node).chain([node]).map(|near| local[near]).collect_vec())
        };
        let covers = nodes.iter().map(cover).collect::<Result<Vec<_>, Stop>>()?;
        let all = (0..nodes.len()).collect_vec();
        // These first weights give no piece a positive profit.
        let weights = covers
            .iter()
            .map(|near| {
                1.0 / float(near.iter().map(|&other| covers[other].len()).fold(1, usize::max))
            })
            .collect();
        let mut search =
            CoverSearch { best: greedy(&covers), covers, budget, chosen: Vec::new(), visited: 0 };
        let mut root = Subproblem { uncovered: all.clone(), allowed: all, weights };
        let least = search.tighten(&mut root, ROOT_ROUNDS).bound;
        let finished = search.best.len() <= MAX_DEPTH && search.branch(root).is_ok();
        bound += if finished {
            search.best.len()
        } else {
            // The bound is rounded up to a whole number.
            (1..search.best.len())
                .find(|&size| float(size) >= least - SLACK)
                .unwrap_or(search.best.len())
        };
        set.extend(search.best.iter().map(|&node| nodes[node]));
    }
    Ok(BestSet { nodes: set, bound })
}

/// Keeps taking the piece that covers the most new squares. A gain in the queue may be out of date,
/// and is worked out again when it reaches the front.
fn greedy(covers: &[Vec<usize>]) -> Vec<usize> {
    let mut covered = vec![false; covers.len()];
    let mut queue: BinaryHeap<(usize, usize)> = covers.iter().map(Vec::len).zip(0..).collect();
    let mut set = Vec::new();
    while let Some((believed, node)) = queue.pop() {
        match covers[node].iter().filter(|&&other| !covered[other]).count() {
            0 => {}
            gain if gain < believed => queue.push((gain, node)),
            _ => {
                for &other in &covers[node] {
                    covered[other] = true;
                }
                set.push(node);
            }
        }
    }
    set
}

#[derive(Clone)]
struct Subproblem {
    uncovered: Vec<usize>,
    /// The squares that may still get a piece, in ascending order.
    allowed: Vec<usize>,
    /// The weight of each square. It is 0 for a square that is covered.
    weights: Vec<f64>,
}

/// What one choice of weights proves.
struct LagrangianBound {
    /// At least this many more pieces are needed.
    bound: f64,
    /// The profit of a piece on each square.
    profits: Vec<f64>,
}

struct CoverSearch<'a> {
    /// The squares that a piece on each square covers, which are also those that cover it.
    covers: Vec<Vec<usize>>,
    budget: &'a Budget,
    best: Vec<usize>,
    /// The pieces on the current branch.
    chosen: Vec<usize>,
    visited: usize,
}

impl CoverSearch<'_> {
    /// The most further pieces that would still beat the best set.
    fn room(&self) -> f64 {
        float(self.best.len()) - float(self.chosen.len()) - 1.0
    }

    /// Tunes the weights of `node`, and returns the best bound that it has met.
    fn tighten(&self, node: &mut Subproblem, rounds: usize) -> LagrangianBound {
        let mut best = LagrangianBound { bound: 0.0, profits: vec![-1.0; self.covers.len()] };
        let mut weights = node.weights.clone();
        let mut pace = 1.0;
        let mut profits = best.profits.clone();
        // The subgradient: for each square, 1 less the number of profitable pieces that cover it.
        let mut shortfall = vec![0.0_f64; self.covers.len()];
        for round in 0..rounds {
            let mut bound: f64 = node.uncovered.iter().map(|&square| weights[square]).sum();
            shortfall.fill(1.0);
            for &piece in &node.allowed {
                profits[piece] =
                    self.covers[piece].iter().map(|&square| weights[square]).sum::<f64>() - 1.0;
                if profits[piece] > 0.0 {
                    bound -= profits[piece];
                    for &square in &self.covers[piece] {
                        shortfall[square] -= 1.0;
                    }
                }
            }
            if bound > best.bound || round == 0 {
                best.bound = bound;
                best.profits.clone_from(&profits);
                node.weights.clone_from(&weights);
            } else {
                // The steps shrink after a round that gains nothing. If no round gains anything,
                // they end at about a twentieth of their first size.
                pace *= 1.0 - 3.0 / float(rounds);
            }
            let movable = node
                .uncovered
                .iter()
                .filter(|&&square| weights[square] > 0.0 || shortfall[square] > 0.0);
            let norm: f64 = movable.map(|&square| shortfall[square].powi(2)).sum();
            if bound > self.room() + SLACK || norm == 0.0 || self.budget.check().is_err() {
                break;
            }
            // The step aims a little above the bound that would cut this branch off (Polyak's
            // rule).
            let step = pace * (self.room() + 0.3 - bound) / norm;
            for &square in &node.uncovered {
                weights[square] = (weights[square] + step * shortfall[square]).max(0.0);
            }
        }
        best
    }

    /// Takes the uncovered square with the fewest ways to be covered, and tries each of those ways.
    fn branch(&mut self, mut node: Subproblem) -> Result<(), Stop> {
        self.budget.check()?;
        self.visited += 1;
        if self.visited.is_multiple_of(1024) {
            self.budget.report(|progress| {
                progress.activity = "looking for a smaller dominating set";
                progress.visited = self.visited;
                progress.at_most = Some(self.best.len());
            });
        }
        if node.uncovered.is_empty() && self.chosen.len() < self.best.len() {
            self.best.clone_from(&self.chosen);
        }
        let _lease = self.budget.lease(BRANCH_BYTES_PER_SQUARE * self.covers.len())?;
        let LagrangianBound { bound, profits } = self.tighten(&mut node, BRANCH_ROUNDS);
        // Taking a piece with a negative profit raises the bound by that much, which may rule it
        // out.
        node.allowed.retain(|&piece| bound - profits[piece].min(0.0) <= self.room() + SLACK);
        let options = |square: usize| {
            self.covers[square]
                .iter()
                .copied()
                .filter(|piece| node.allowed.binary_search(piece).is_ok())
        };
        let Some(&hardest) = node.uncovered.iter().min_by_key(|&&square| options(square).count())
        else {
            return Ok(());
        };
        for piece in options(hardest).sorted_by(|&a, &b| profits[b].total_cmp(&profits[a])) {
            // This branch has every set with this piece, so later branches do without it.
            node.allowed.retain(|&other| other != piece);
            let mut child = node.clone();
            child.uncovered.retain(|square| !self.covers[piece].contains(square));
            for &square in &self.covers[piece] {
                child.weights[square] = 0.0;
            }
            self.chosen.push(piece);
            self.branch(child)?;
            self.chosen.pop();
        }
        Ok(())
    }
}
