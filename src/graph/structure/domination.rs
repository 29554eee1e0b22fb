//! A smallest set of pieces that stand on or attack every square, by branch and bound.
//!
//! Give each uncovered square a weight, and let a piece's *profit* be the weight that it covers
//! less 1. Any cover has at least (all weights) - (all positive profits) pieces, whatever the
//! weights are, so tuning them (by subgradient steps) tightens the bound but cannot make it false.

use std::collections::BinaryHeap;

use itertools::Itertools;

use crate::board::Adjacency;
use crate::limits::{Budget, Stop};
use crate::number::float;

/// Far more than the rounding error of a bound.
const SLACK: f64 = 1e-6;
/// With a larger set the recursion would be too deep, and a proof hopeless anyway.
const DEEPEST: usize = 1000;

/// The smallest set found, and a size that none is below.
pub(super) fn smallest(graph: &Adjacency, budget: &Budget) -> Result<(Vec<usize>, usize), Stop> {
    let _lease = budget.lease(16 * graph.edge_count() + 120 * graph.len())?;
    let mut set = Vec::new();
    let mut bound = 0;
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
        let weights = covers
            .iter()
            .map(|near| {
                1.0 / float(near.iter().map(|&other| covers[other].len()).fold(1, usize::max))
            })
            .collect();
        let mut search =
            CoverSearch { best: greedy(&covers), covers, budget, chosen: Vec::new(), visited: 0 };
        let mut root = Subproblem { uncovered: all.clone(), allowed: all, weights };
        let (least, _) = search.tighten(&mut root, 300);
        let finished = search.best.len() <= DEEPEST && search.branch(root).is_ok();
        bound += if finished {
            search.best.len()
        } else {
            (1..search.best.len())
                .find(|&size| float(size) >= least - SLACK)
                .unwrap_or(search.best.len())
        };
        set.extend(search.best.iter().map(|&node| nodes[node]));
    }
    Ok((set, bound))
}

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
    /// By square; 0 for a covered one.
    weights: Vec<f64>,
}

struct CoverSearch<'a> {
    /// The squares that a piece on each square covers, which are also those that cover it.
    covers: Vec<Vec<usize>>,
    budget: &'a Budget,
    best: Vec<usize>,
    chosen: Vec<usize>,
    visited: usize,
}

impl CoverSearch<'_> {
    /// The most further pieces that would still beat the best set.
    fn room(&self) -> f64 {
        float(self.best.len()) - float(self.chosen.len()) - 1.0
    }

    /// Tunes the weights, and returns the best bound on further pieces with each square's profit
    /// under it.
    fn tighten(&self, node: &mut Subproblem, rounds: usize) -> (f64, Vec<f64>) {
        let mut best = (0.0, vec![-1.0; self.covers.len()]);
        let mut weights = node.weights.clone();
        let mut pace = 1.0;
        let mut profits = best.1.clone();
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
            if bound > best.0 || round == 0 {
                best.0 = bound;
                best.1.clone_from(&profits);
                node.weights.clone_from(&weights);
            } else {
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
            let step = pace * (self.room() + 0.3 - bound) / norm;
            for &square in &node.uncovered {
                weights[square] = (weights[square] + step * shortfall[square]).max(0.0);
            }
        }
        best
    }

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
        let _lease = self.budget.lease(48 * self.covers.len())?;
        let (bound, profits) = self.tighten(&mut node, 24);
        // Taking a piece raises the bound by its loss.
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
