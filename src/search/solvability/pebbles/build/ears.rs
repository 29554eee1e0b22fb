//! Splits a block into a small core and ears: an open ear decomposition.
//!
//! A *block* is a part of the graph that stays connected without any one of its nodes.
//!
//! Every block can be grown from a cycle by adding *ears* one at a time. An ear is a path through
//! new nodes between two different nodes that are there already. After each ear, what has been
//! grown so far is itself a block. The *core* is the first of those blocks that is large enough for
//! `three_cycles.rs` to sort.

use itertools::Itertools;

use crate::board::{Adjacency, UNREACHED};
use crate::search::solvability::pebbles::orders::MAX_SEARCHED_NODES;

/// The nodes of an ear in order, with both of its ends.
pub(super) type Ear = Vec<usize>;

pub(super) struct EarDecomposition {
    /// The core's nodes, sorted. It has at least eight, and more than one cycle. It has an odd
    /// cycle if the block has, so that it allows the same parities as the block.
    pub core: Vec<usize>,
    /// The ears outside the core, in the order in which they were added.
    pub ears: Vec<Ear>,
}

impl EarDecomposition {
    /// `None` if the block is too small to have a core, or is a cycle.
    pub fn of(block: &Adjacency) -> Option<Self> {
        let mut grown = first_cycle(block)?;
        while grown.len() <= MAX_SEARCHED_NODES || is_one_cycle(block, &grown) {
            if grown.len() == block.len() {
                return None;
            }
            add_ear(block, &mut grown)?;
        }
        let core = grown.iter().copied().sorted_unstable().collect();
        let mut ears = Vec::new();
        while grown.len() < block.len() {
            ears.push(add_ear(block, &mut grown)?);
        }
        Some(Self { core, ears })
    }
}

/// Whether the nodes that have been `grown` have only the edges of one cycle between them.
fn is_one_cycle(block: &Adjacency, grown: &[usize]) -> bool {
    let nodes = grown.iter().copied().sorted_unstable().collect_vec();
    block.subgraph(&nodes).edge_count() <= nodes.len()
}

/// A shortest path from `node` to the nearest node at distance 0.
fn path_to_source(graph: &Adjacency, distances: &[u32], node: usize) -> Vec<usize> {
    let nearer =
        |&node: &usize| graph.neighbours(node).find(|&next| distances[next] < distances[node]);
    std::iter::successors(Some(node), nearer).collect()
}

/// The nodes of a short cycle near the middle of the block. It is odd if the block has an odd
/// cycle.
///
/// Each edge outside a breadth-first tree closes a cycle. That cycle is odd just if both ends of
/// the edge are at the same depth.
fn first_cycle(block: &Adjacency) -> Option<Vec<usize>> {
    let depths = block.distances([block.len() / 2]);
    let paths_to_root =
        |node: usize, other: usize| [node, other].map(|end| path_to_source(block, &depths, end));
    let is_outside_tree = |&(node, other): &(usize, usize)| {
        let [from_node, from_other] = paths_to_root(node, other);
        from_node.get(1) != Some(&other) && from_other.get(1) != Some(&node)
    };
    let (node, other) = block.edges().filter(is_outside_tree).min_by_key(|&(node, other)| {
        let is_even_cycle = depths[node] != depths[other];
        (is_even_cycle, depths[node] + depths[other])
    })?;
    // The cycle is both paths as far as the node where they join, which is listed once.
    let [mut cycle, mut rest] = paths_to_root(node, other);
    let shared = cycle.iter().rev().zip(rest.iter().rev()).take_while(|(a, b)| a == b).count();
    cycle.truncate(cycle.len() + 1 - shared);
    rest.truncate(rest.len() - shared);
    cycle.extend(rest);
    Some(cycle)
}

/// Finds a short ear on the nodes that have been `grown`, and adds its new nodes to them.
///
/// Each node of the block is given to the nearest grown node, its *root*. An edge between nodes
/// with different roots makes an ear, together with the paths to those roots.
fn add_ear(block: &Adjacency, grown: &mut Vec<usize>) -> Option<Ear> {
    let distances = block.distances(grown.iter().copied());
    let mut roots = block.nodes().collect_vec();
    for node in block.nodes().sorted_by_key(|&node| distances[node]) {
        let parent = block.neighbours(node).find(|&next| distances[next] < distances[node]);
        roots[node] = parent.map_or(node, |parent| roots[parent]);
    }
    // An edge between two grown nodes would add nothing, so it comes last.
    let new_nodes = |&(node, other): &(usize, usize)| match distances[node] + distances[other] {
        0 => UNREACHED,
        count => count,
    };
    let joining = block.edges().filter(|&(node, other)| roots[node] != roots[other]);
    let (node, other) = joining.min_by_key(new_nodes)?;
    let mut ear = path_to_source(block, &distances, node);
    ear.reverse();
    ear.extend(path_to_source(block, &distances, other));
    grown.extend(&ear[1..ear.len() - 1]);
    Some(ear)
}
