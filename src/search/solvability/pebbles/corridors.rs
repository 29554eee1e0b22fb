//! The zones of a graph with `h` empty nodes, where `h` is 2 or more.
//!
//! A *zone* is a group of pieces that can change places only with one another.
//!
//! A *junction* is a node that lies on a cycle or has at least three neighbours. A *corridor* is a
//! path of bridges whose ends are junctions or dead ends, with no junction between them.
//!
//! Pieces can change places only at junctions. While a piece is in a corridor, the number of other
//! pieces on either side of it stays the same. So a piece that is `t` edges from a junction needs
//! `t` empty nodes on that side to get there, and one more to turn off. If it has them, it belongs
//! to that junction's zone. If it has too few on both sides, it is *stuck*, and is a zone of its
//! own. For example, with `h = 2`:
//!
//! ```text
//! .                                x
//!  \                                \
//!   . - A - x - x                    . - . - B - x
//!  /                                /
//! x                                x
//! ```
//!
//! `A` can reach the junction and turn off. `B` can reach the junction, but then both empty nodes
//! are behind it, so it is stuck.
//!
//! Two junctions share a zone if they lie on one cycle. They also do if a corridor of at most
//! `h - 2` edges joins them, because a piece in it then has room to turn off at both ends. The
//! pieces of a junction's zone can be brought into any order.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::zone::{Freedom, NodeZone};
use crate::board::Adjacency;

struct Corridor {
    /// Its nodes in order, with both ends.
    nodes: Vec<usize>,
    /// The zone of the stuck piece that can get back to `nodes[0]`. The zone of the one that can
    /// get back only as far as `nodes[i]` has the number `first_stuck_zone + i`.
    first_stuck_zone: usize,
}

/// What is needed to find the zone of each piece in any position.
pub(super) struct Corridors {
    empty_count: usize,
    all: Vec<Corridor>,
    /// For each node, the number of its zone if it is a junction.
    junction_zones: Vec<Option<usize>>,
    /// A spanning tree, as each node with its parent. Children come before their parents.
    tree: Vec<(usize, usize)>,
}

impl Corridors {
    /// Finds the corridors of `graph`, and lists its zones.
    pub fn with_zones(graph: &Adjacency, empty_count: usize) -> (Vec<NodeZone>, Self) {
        let mut is_junction = graph.nodes().map(|node| graph.degree(node) > 2).collect_vec();
        let mut same_zone = UnionFind::<usize>::new(graph.len());
        let mut bridges = Vec::new();
        for block in graph.blocks() {
            if let [node, other] = block[..] {
                bridges.push((node, other));
                continue;
            }
            for &node in &block {
                is_junction[node] = true;
                same_zone.union(block[0], node);
            }
        }
        let paths = corridor_paths(&Adjacency::from_edges(graph.len(), bridges), &is_junction);
        for path in &paths {
            let edges = path.len() - 1;
            if edges <= empty_count - 2 && is_junction[path[0]] && is_junction[path[edges]] {
                same_zone.union(path[0], path[edges]);
            }
        }

        // Each set of junctions becomes a zone. The set's representative notes the zone's number.
        let mut zones: Vec<NodeZone> = Vec::new();
        let mut junction_zones = vec![None; graph.len()];
        for node in is_junction.iter().positions(|&is_junction| is_junction) {
            let zone = *junction_zones[same_zone.find(node)].get_or_insert_with(|| {
                zones.push(NodeZone { freedom: Freedom::Any, nodes: Vec::new() });
                zones.len() - 1
            });
            junction_zones[node] = Some(zone);
            zones[zone].nodes.push(node);
        }

        let mut corridors = Vec::new();
        for nodes in paths {
            // The pieces of a junction's zone can go `h - 1` edges into a corridor.
            if let Some(zone) = junction_zones[nodes[0]] {
                zones[zone].nodes.extend(nodes.iter().take(empty_count));
            }
            if let Some(zone) = junction_zones[nodes[nodes.len() - 1]] {
                zones[zone].nodes.extend(nodes.iter().rev().take(empty_count));
            }
            // A stuck piece goes to and fro on `h + 1` nodes.
            let first_stuck_zone = zones.len();
            for stretch in nodes.windows(empty_count + 1) {
                zones.push(NodeZone { freedom: Freedom::Stuck, nodes: stretch.to_vec() });
            }
            corridors.push(Corridor { nodes, first_stuck_zone });
        }
        for zone in zones.iter_mut().filter(|zone| zone.freedom == Freedom::Any) {
            zone.nodes.sort_unstable();
            zone.nodes.dedup();
        }
        let tree = graph.spanning_tree(0).into_iter().rev().collect();
        (zones, Self { empty_count, all: corridors, junction_zones, tree })
    }

    /// For each node, the zone of the piece on it. The entries of empty nodes mean nothing.
    pub fn zones_of_pieces(&self, is_occupied: &[bool]) -> Vec<Option<usize>> {
        let mut empty_in_subtree =
            is_occupied.iter().map(|&is_occupied| usize::from(!is_occupied)).collect_vec();
        let mut parents = vec![None; is_occupied.len()];
        for &(node, parent) in &self.tree {
            empty_in_subtree[parent] += empty_in_subtree[node];
            parents[node] = Some(parent);
        }
        // The empty nodes on the far side of a bridge. Every bridge is an edge of the tree.
        let empty_beyond = |near: usize, far: usize| {
            if parents[far] == Some(near) {
                empty_in_subtree[far]
            } else {
                self.empty_count - empty_in_subtree[near]
            }
        };
        let mut zones = self.junction_zones.clone();
        for Corridor { nodes, first_stuck_zone } in &self.all {
            let last = nodes.len() - 1;
            for (index, &node) in nodes.iter().enumerate().filter(|&(_, &node)| is_occupied[node]) {
                let empty_before = match index {
                    0 => self.empty_count - empty_beyond(node, nodes[1]),
                    _ => empty_beyond(node, nodes[index - 1]),
                };
                let empty_after = self.empty_count - empty_before;
                // A piece on a junction counts as being in a corridor only if all the empty nodes
                // lie in that direction.
                if index == 0 && empty_before > 0 || index == last && empty_after > 0 {
                    continue;
                }
                zones[node] = if empty_before > index {
                    self.junction_zones[nodes[0]]
                } else if empty_after > last - index {
                    self.junction_zones[nodes[last]]
                } else {
                    Some(first_stuck_zone + index - empty_before)
                };
            }
        }
        zones
    }
}

/// The nodes of each corridor in a forest of `bridges`, from the end with the lower number.
fn corridor_paths(bridges: &Adjacency, is_junction: &[bool]) -> Vec<Vec<usize>> {
    let is_end = |node: usize| is_junction[node] || bridges.degree(node) < 2;
    let mut paths = Vec::new();
    for end in bridges.nodes().filter(|&node| is_end(node)) {
        for next in bridges.neighbours(end) {
            let mut path = vec![end, next];
            while let [.., behind, node] = path[..]
                && !is_end(node)
            {
                path.extend(bridges.neighbours(node).find(|&next| next != behind));
            }
            // Each corridor is found from both of its ends, and kept once.
            if end < path[path.len() - 1] {
                paths.push(path);
            }
        }
    }
    paths
}
