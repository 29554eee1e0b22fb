//! A largest set of squares of which no two are a move apart.

use itertools::Itertools;

use crate::board::{Adjacency, MoveTable};
use crate::limits::Budget;

/// Without a time limit, the search on a graph that is not bipartite ends after this many looks at
/// an edge.
const EFFORT: usize = 300_000_000;
/// A component in which a set could pass this size is not searched, as the recursion would be too
/// deep.
const DEEPEST: usize = 2000;

/// The largest set found, and a size that none exceeds.
pub(super) fn by_search(
    table: &MoveTable,
    graph: &Adjacency,
    budget: &Budget,
) -> (Vec<usize>, usize) {
    let effort = if budget.time_left().is_some() { usize::MAX } else { EFFORT };
    let mut search = SetSearch {
        graph,
        budget,
        effort,
        best: Vec::new(),
        bound: 0,
        chosen: Vec::new(),
        clique_of: vec![None; graph.len()],
    };
    let mut set = Vec::new();
    let mut bound = 0;
    for nodes in table.steps.components() {
        search.best = greedy(table, &nodes);
        search.bound = search.cliques(&nodes).last().map_or(0, |&(cliques, _)| cliques);
        let finished = search.bound <= DEEPEST && search.extend(&nodes).is_some();
        bound += if finished { search.best.len() } else { search.bound };
        set.append(&mut search.best);
        search.chosen.clear();
    }
    (set, bound)
}

/// König's theorem: what alternating paths from the unmatched squares of one side reach there,
/// with what they miss on the other, is a largest independent set.
pub(super) fn by_matching(graph: &Adjacency, sides: &[bool]) -> (Vec<usize>, usize) {
    let mut mate: Vec<Option<usize>> = vec![None; graph.len()];
    loop {
        // One phase grows a forest from all unmatched squares at once, and augments once in each
        // tree.
        let mut queue = (0..graph.len())
            .filter(|&node| sides[node] && mate[node].is_none())
            .map(|root| (root, root))
            .collect_vec();
        let mut parent = vec![None; graph.len()];
        let mut augmented = vec![false; graph.len()];
        let mut head = 0;
        while let Some(&(node, root)) = queue.get(head) {
            head += 1;
            for next in graph.neighbours(node) {
                if augmented[root] || parent[next].is_some() {
                    continue;
                }
                parent[next] = Some(node);
                if let Some(matched) = mate[next] {
                    queue.push((matched, root));
                    continue;
                }
                augmented[root] = true;
                let mut free = Some(next);
                while let Some((end, before)) = free.and_then(|end| Some((end, parent[end]?))) {
                    mate[end] = Some(before);
                    free = mate[before].replace(end);
                }
            }
        }
        if !augmented.contains(&true) {
            let missed = (0..graph.len()).filter(|&node| !sides[node] && parent[node].is_none());
            let set = queue.into_iter().map(|(node, _)| node).chain(missed).collect_vec();
            let size = set.len();
            return (set, size);
        }
    }
}

/// An independent set that no other of `nodes` can join, so it dominates them too.
pub(super) fn greedy(table: &MoveTable, nodes: &[usize]) -> Vec<usize> {
    let mut attacked = foldhash::HashSet::default();
    let mut set = Vec::new();
    for &node in nodes {
        if !attacked.contains(&node) {
            attacked.extend(table.moves(node));
            set.push(node);
        }
    }
    set
}

/// Branch and bound: a set has at most one square from each clique of a cover.
struct SetSearch<'a> {
    graph: &'a Adjacency,
    budget: &'a Budget,
    effort: usize,
    best: Vec<usize>,
    bound: usize,
    chosen: Vec<usize>,
    clique_of: Vec<Option<usize>>,
}

impl SetSearch<'_> {
    /// Covers `nodes` greedily, and lists each with the number of its clique, from 1, in that
    /// order.
    fn cliques(&mut self, nodes: &[usize]) -> Vec<(usize, usize)> {
        let mut sizes = Vec::new();
        let mut adjacent = Vec::new();
        for &node in nodes {
            let touched =
                self.graph.neighbours(node).filter_map(|next| self.clique_of[next]).collect_vec();
            for &clique in &touched {
                adjacent[clique] += 1;
            }
            let clique = touched
                .iter()
                .copied()
                .filter(|&clique| adjacent[clique] == sizes[clique])
                .min()
                .unwrap_or(sizes.len());
            for clique in touched {
                adjacent[clique] = 0;
            }
            if clique == sizes.len() {
                sizes.push(0_usize);
                adjacent.push(0_usize);
            }
            sizes[clique] += 1;
            self.clique_of[node] = Some(clique);
            self.effort = self.effort.saturating_sub(self.graph.degree(node) + 20);
        }
        nodes
            .iter()
            .filter_map(|&node| Some((self.clique_of[node].take()? + 1, node)))
            .sorted_unstable()
            .collect()
    }

    /// `None` if it had to give up.
    fn extend(&mut self, candidates: &[usize]) -> Option<()> {
        if self.chosen.len() > self.best.len() {
            self.best.clone_from(&self.chosen);
        }
        let _lease = self.budget.lease(48 * candidates.len()).ok()?;
        let mut covered = self.cliques(candidates);
        while let Some((_, node)) = covered.pop().filter(|(cliques, _)| {
            self.chosen.len() + cliques > self.best.len() && self.best.len() < self.bound
        }) {
            self.budget.check().ok().filter(|()| self.effort > 0)?;
            let apart = covered
                .iter()
                .map(|&(_, other)| other)
                .filter(|&other| !self.graph.has_edge(node, other))
                .sorted_unstable()
                .collect_vec();
            self.chosen.push(node);
            self.extend(&apart)?;
            self.chosen.pop();
        }
        Some(())
    }
}
