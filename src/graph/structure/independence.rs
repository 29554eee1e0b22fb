//! Finds a largest independent set: the most squares of which no two are a move apart.
//!
//! In a bipartite graph it follows from a maximum matching, in polynomial time. Any other graph is
//! searched by branch and bound, which may have to give up.

use itertools::Itertools;

use super::best_set::BestSet;
use crate::board::{Adjacency, MoveTable};
use crate::limits::Budget;

/// Without a time limit, the search gives up after looking at about this many edges.
const EFFORT: usize = 300_000_000;
/// A component is not searched if its set might be larger than this, because the recursion would be
/// too deep.
const MAX_DEPTH: usize = 2000;

/// Putting a node into a clique takes about as long as looking at this many edges.
const EFFORT_PER_NODE: usize = 20;
/// The memory that one level of the recursion takes for each of its candidates.
const BYTES_PER_CANDIDATE: usize = 48;

/// Searches each component in turn, starting from a greedy set.
pub(super) fn by_search(table: &MoveTable, graph: &Adjacency, budget: &Budget) -> BestSet {
    let effort = if budget.time_left().is_some() { usize::MAX } else { EFFORT };
    let mut search = IndependentSetSearch {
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
        search.bound = search.cover_by_cliques(&nodes).last().map_or(0, |last| last.clique);
        let finished = search.bound <= MAX_DEPTH && search.extend(&nodes).is_some();
        bound += if finished { search.best.len() } else { search.bound };
        set.append(&mut search.best);
        search.chosen.clear();
    }
    BestSet { nodes: set, bound }
}

/// Finds a largest independent set of a bipartite graph, by Kőnig's theorem.
///
/// It first finds a maximum matching by augmenting paths. Then consider the alternating paths from
/// the unmatched squares of one side. The set is the squares of that side that they reach, and the
/// squares of the other side that they miss.
pub(super) fn by_matching(graph: &Adjacency, sides: &[bool]) -> BestSet {
    let mut mate: Vec<Option<usize>> = vec![None; graph.len()];
    loop {
        // One phase grows a tree of alternating paths from every unmatched square of the first
        // side, and augments at most once in each tree. The queue has each node with its tree's
        // root.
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
                // `next` is unmatched, so the path to it is flipped.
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
            return BestSet { bound: set.len(), nodes: set };
        }
    }
}

/// An independent set that no other of `nodes` can be added to. It therefore dominates them too.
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

/// A node, with the number of its clique. Cliques are numbered from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CliqueMember {
    clique: usize,
    node: usize,
}

/// Branch and bound. An independent set has at most one node of any clique, so nodes that can be
/// covered by `k` cliques add at most `k` to the set.
struct IndependentSetSearch<'a> {
    graph: &'a Adjacency,
    budget: &'a Budget,
    /// The work that it may still do.
    effort: usize,
    best: Vec<usize>,
    /// No set in the current component is larger than this.
    bound: usize,
    /// The set on the current branch.
    chosen: Vec<usize>,
    /// Scratch space for `cover_by_cliques`, which leaves it all `None`.
    clique_of: Vec<Option<usize>>,
}

impl IndependentSetSearch<'_> {
    /// Puts each node into the first clique that it is fully joined to, or else into a new one. The
    /// result is sorted by clique.
    fn cover_by_cliques(&mut self, nodes: &[usize]) -> Vec<CliqueMember> {
        let mut sizes = Vec::new();
        // For each clique, how many of its members are neighbours of the current node.
        let mut adjacent = Vec::new();
        for &node in nodes {
            let touched =
                self.graph.neighbours(node).filter_map(|next| self.clique_of[next]).collect_vec();
            for &clique in &touched {
                adjacent[clique] += 1;
            }
            let joinable =
                touched.iter().copied().filter(|&clique| adjacent[clique] == sizes[clique]);
            let clique = joinable.min().unwrap_or(sizes.len());
            for clique in touched {
                adjacent[clique] = 0;
            }
            if clique == sizes.len() {
                sizes.push(0_usize);
                adjacent.push(0_usize);
            }
            sizes[clique] += 1;
            self.clique_of[node] = Some(clique);
            self.effort = self.effort.saturating_sub(self.graph.degree(node) + EFFORT_PER_NODE);
        }
        let member =
            |&node: &usize| Some(CliqueMember { clique: self.clique_of[node].take()? + 1, node });
        nodes.iter().filter_map(member).sorted_unstable().collect()
    }

    /// Tries the ways to add `candidates` to the chosen set. It returns `None` if it had to give
    /// up.
    fn extend(&mut self, candidates: &[usize]) -> Option<()> {
        if self.chosen.len() > self.best.len() {
            self.best.clone_from(&self.chosen);
        }
        let _lease = self.budget.lease(BYTES_PER_CANDIDATE * candidates.len()).ok()?;
        let mut rest = self.cover_by_cliques(candidates);
        // Nodes are taken from the last clique, so a node's clique number bounds what is left.
        while let Some(CliqueMember { clique, node }) = rest.pop()
            && self.chosen.len() + clique > self.best.len()
            && self.best.len() < self.bound
        {
            if self.budget.check().is_err() || self.effort == 0 {
                return None;
            }
            let others = rest.iter().map(|member| member.node);
            let apart = others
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
