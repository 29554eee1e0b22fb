//! Finds the zones of a connected graph, and tells which piece belongs to which.
//!
//! A *zone* is a group of pieces that can change places only with one another. A *block* is a part
//! of the graph that stays connected without any one of its nodes. The *gap* is the empty node,
//! where there is only one.
//!
//! There are four cases:
//!
//! - With no empty node nothing moves, so each piece is a zone of its own.
//! - If the whole graph is a cycle, it is one zone, whose pieces can only go round.
//! - With one empty node, each block is a zone. The gap can only enter and leave a block through
//!   the block's node that is nearest to it, the *entrance*. So the block keeps the pieces on its
//!   other nodes. Wilson's theorem says which orders they can be brought into.
//! - With two empty nodes or more, pieces can change places wherever the graph branches, and only
//!   long corridors keep them apart. That case is in `corridors.rs`.

use itertools::Itertools;

use super::corridors::Corridors;
use super::zone::{Freedom, NodeZone};
use crate::board::Adjacency;

/// The zones of a graph with a given number of empty nodes.
pub(crate) struct Zoning<'a> {
    graph: &'a Adjacency,
    pub zones: Vec<NodeZone>,
    membership: Membership,
}

/// How to tell which zone a piece belongs to.
enum Membership {
    /// No two zones share a node, so a zone has all the pieces on its nodes.
    Disjoint,
    /// Each zone is a block, and has the pieces on all its nodes except the entrance.
    Blocks,
    /// It depends on how many empty nodes lie on either side of the piece.
    Corridors(Corridors),
}

impl<'a> Zoning<'a> {
    pub fn new(graph: &'a Adjacency, empty_count: usize) -> Self {
        let (zones, membership) = if empty_count == 0 {
            let alone = |node: usize| NodeZone { freedom: Freedom::Stuck, nodes: vec![node] };
            (graph.nodes().map(alone).collect(), Membership::Disjoint)
        } else if graph.nodes().all(|node| graph.degree(node) == 2) {
            (vec![block_zone(graph, &graph.nodes().collect_vec())], Membership::Disjoint)
        } else if empty_count == 1 {
            let zones = graph.blocks().iter().map(|block| block_zone(graph, block)).collect();
            (zones, Membership::Blocks)
        } else {
            let (zones, corridors) = Corridors::with_zones(graph, empty_count);
            (zones, Membership::Corridors(corridors))
        };
        Self { graph, zones, membership }
    }

    /// For each zone, the nodes that its pieces stand on, in the order of the zone's nodes.
    pub fn members(&self, is_occupied: &[bool]) -> Vec<Vec<usize>> {
        match &self.membership {
            Membership::Disjoint => {
                let occupied_nodes = |zone: &NodeZone| {
                    zone.nodes.iter().copied().filter(|&node| is_occupied[node]).collect()
                };
                self.zones.iter().map(occupied_nodes).collect()
            }
            Membership::Blocks => {
                let gap = is_occupied.iter().position(|is_occupied| !is_occupied);
                let from_gap = self.graph.distances(gap);
                let without_entrance = |zone: &NodeZone| {
                    let entrance = zone.nodes.iter().min_by_key(|&&node| from_gap[node]);
                    zone.nodes.iter().filter(|&node| Some(node) != entrance).copied().collect()
                };
                self.zones.iter().map(without_entrance).collect()
            }
            Membership::Corridors(corridors) => {
                let mut members = vec![Vec::new(); self.zones.len()];
                for (node, zone) in corridors.zones_of_pieces(is_occupied).into_iter().enumerate() {
                    if is_occupied[node]
                        && let Some(zone) = zone
                    {
                        members[zone].push(node);
                    }
                }
                members
            }
        }
    }
}

/// The zone that the block of `nodes` forms with one gap, by Wilson's theorem.
fn block_zone(graph: &Adjacency, nodes: &[usize]) -> NodeZone {
    let block = graph.subgraph(nodes);
    // A block that does not branch is a bridge or a cycle.
    if let Some(order) = block.path_or_cycle(&block.nodes().collect_vec()) {
        let freedom = if nodes.len() == 2 { Freedom::Stuck } else { Freedom::Rotation };
        return NodeZone { freedom, nodes: order.into_iter().map(|index| nodes[index]).collect() };
    }
    let is_bipartite = block.sides().is_some();
    let freedom = if is_bipartite {
        Freedom::Even
    } else if is_wilsons_exception(&block) {
        Freedom::Exceptional
    } else {
        Freedom::Any
    };
    NodeZone { freedom, nodes: nodes.to_vec() }
}

/// Whether a block that is not bipartite is a hexagon with a seventh node joined to two opposite
/// corners.
///
/// A block of 7 nodes and 8 edges is two forks joined by three paths. If no path is a single edge,
/// they have 2, 3 and 3 edges, or else 2, 2 and 4, which would be bipartite.
fn is_wilsons_exception(block: &Adjacency) -> bool {
    let forks = block.nodes().filter(|&node| block.degree(node) > 2).collect_vec();
    let [fork, other] = forks[..] else { return false };
    block.len() == 7 && block.edge_count() == 8 && !block.has_edge(fork, other)
}
