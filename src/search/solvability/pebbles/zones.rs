//! Sorts the pieces on a connected graph into zones, which no move takes a piece into or out of.
//!
//! **With one empty node** each block (biconnected component) is a zone. The gap enters and leaves
//! a block by the node nearest to it, so the block keeps the pieces on its other nodes.
//!
//! **With h ≥ 2**, a *junction* is a node on a cycle or with three neighbours, and a *corridor* is
//! a path of bridges between junctions or dead ends. A piece in a corridor keeps the number of
//! pieces on either side of it. So t edges from a junction it needs t empty nodes on that side to
//! get there, and one more to turn off: then it belongs to the junction's zone. If it has that many
//! on neither side, it is stuck. Junctions share a zone if a cycle joins them, or a corridor of at
//! most h - 2 edges, since then a piece can turn off at both ends.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use crate::board::Adjacency;

/// The orders that the pieces of a zone can be brought into.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Freedom {
    /// It is one piece, which can never get past another.
    Stuck,
    /// They go round a cycle and keep their order.
    Rotation,
    /// Half of them: those an even number of exchanges away, with the empty square back in place.
    Even,
    /// A sixth of them, on the one graph of seven squares that is an exception to Wilson's theorem.
    Exceptional,
    /// All of them.
    Any,
}

#[derive(Debug, Clone)]
pub(crate) struct Zone {
    pub freedom: Freedom,
    /// Where its pieces can stand: in order along a cycle or a corridor, and otherwise sorted.
    pub nodes: Vec<usize>,
}

/// The zones of a graph with so many empty nodes.
pub(crate) struct Zoning<'a> {
    graph: &'a Adjacency,
    pub zones: Vec<Zone>,
    rule: Rule,
}

/// How a zone's pieces are told from the others on its nodes.
enum Rule {
    /// No two zones share a node.
    Apart,
    Blocks,
    Corridors(Corridors),
}

impl<'a> Zoning<'a> {
    pub fn new(graph: &'a Adjacency, empty: usize) -> Self {
        let all = graph.nodes().collect_vec();
        let (zones, rule) = if empty == 0 {
            let alone = |node: usize| Zone { freedom: Freedom::Stuck, nodes: vec![node] };
            (graph.nodes().map(alone).collect(), Rule::Apart)
        } else if graph.nodes().all(|node| graph.degree(node) == 2) {
            (vec![block_zone(graph, &all)], Rule::Apart)
        } else if empty == 1 {
            (graph.blocks().iter().map(|block| block_zone(graph, block)).collect(), Rule::Blocks)
        } else {
            let (zones, corridors) = Corridors::new(graph, empty);
            (zones, Rule::Corridors(corridors))
        };
        Self { graph, zones, rule }
    }

    /// For each zone, the nodes that its pieces stand on, in the order of its nodes.
    pub fn members(&self, occupied: &[bool]) -> Vec<Vec<usize>> {
        let zones = self.zones.iter().map(|zone| zone.nodes.iter().copied());
        match &self.rule {
            Rule::Apart => {
                zones.map(|nodes| nodes.filter(|&node| occupied[node]).collect()).collect()
            }
            Rule::Blocks => {
                let from_gap =
                    self.graph.distances(occupied.iter().positions(|occupied| !occupied));
                let inside = |nodes: &[usize]| {
                    let entrance = nodes.iter().min_by_key(|&&node| from_gap[node]);
                    nodes.iter().filter(|&node| Some(node) != entrance).copied().collect()
                };
                self.zones.iter().map(|zone| inside(&zone.nodes)).collect()
            }
            Rule::Corridors(corridors) => {
                let mut members = vec![Vec::new(); self.zones.len()];
                for (node, zone) in corridors.zones_of_pieces(occupied) {
                    members[zone].push(node);
                }
                members
            }
        }
    }
}

/// What one gap can do within a block.
fn block_zone(graph: &Adjacency, nodes: &[usize]) -> Zone {
    let block = graph.subgraph(nodes);
    if let Some(order) = block.chain(&block.nodes().collect_vec()) {
        let freedom = if nodes.len() == 2 { Freedom::Stuck } else { Freedom::Rotation };
        return Zone { freedom, nodes: order.into_iter().map(|index| nodes[index]).collect() };
    }
    let forks = block.nodes().filter(|&node| block.degree(node) > 2).collect_vec();
    let freedom = match (block.sides(), block.len(), block.edge_count(), &forks[..]) {
        (Some(_), ..) => Freedom::Even,
        // Two forks joined by paths of 2, 3 and 3 edges.
        (None, 7, 8, &[fork, other]) if !block.has_edge(fork, other) => Freedom::Exceptional,
        _ => Freedom::Any,
    };
    Zone { freedom, nodes: nodes.to_vec() }
}

struct Corridor {
    nodes: Vec<usize>,
    /// The zone of the piece that is stuck nearest to its first node; the next ones follow.
    first_stuck: usize,
}

struct Corridors {
    empty: usize,
    all: Vec<Corridor>,
    /// The zone of each junction.
    junctions: Vec<Option<usize>>,
    /// A spanning tree, as each node with its parent, children first.
    tree: Vec<(usize, usize)>,
}

impl Corridors {
    fn new(graph: &Adjacency, empty: usize) -> (Vec<Zone>, Self) {
        let mut is_junction = graph.nodes().map(|node| graph.degree(node) > 2).collect_vec();
        let mut joined = UnionFind::<usize>::new(graph.len());
        let mut bridges = Vec::new();
        for block in graph.blocks() {
            if let [node, other] = block[..] {
                bridges.push((node, other));
                continue;
            }
            for &node in &block {
                is_junction[node] = true;
                joined.union(block[0], node);
            }
        }
        let paths = paths_of(&Adjacency::from_edges(graph.len(), bridges), &is_junction);
        for path in paths.iter().filter(|path| path.len() < empty) {
            if is_junction[path[0]] && is_junction[path[path.len() - 1]] {
                joined.union(path[0], path[path.len() - 1]);
            }
        }

        let mut zones: Vec<Zone> = Vec::new();
        let mut junctions = vec![None; graph.len()];
        for node in is_junction.iter().positions(|&is_junction| is_junction) {
            let zone = *junctions[joined.find(node)].get_or_insert_with(|| {
                zones.push(Zone { freedom: Freedom::Any, nodes: Vec::new() });
                zones.len() - 1
            });
            junctions[node] = Some(zone);
            zones[zone].nodes.push(node);
        }
        let mut corridors = Vec::new();
        for nodes in paths {
            if let Some(zone) = junctions[nodes[0]] {
                zones[zone].nodes.extend(nodes.iter().take(empty));
            }
            if let Some(zone) = junctions[nodes[nodes.len() - 1]] {
                zones[zone].nodes.extend(nodes.iter().rev().take(empty));
            }
            let first_stuck = zones.len();
            let stuck = |range: &[usize]| Zone { freedom: Freedom::Stuck, nodes: range.to_vec() };
            zones.extend(nodes.windows(empty + 1).map(stuck));
            corridors.push(Corridor { nodes, first_stuck });
        }
        for zone in zones.iter_mut().filter(|zone| zone.freedom == Freedom::Any) {
            zone.nodes.sort_unstable();
            zone.nodes.dedup();
        }
        let tree = graph.spanning_tree(0).into_iter().rev().collect();
        (zones, Self { empty, all: corridors, junctions, tree })
    }

    /// Each occupied node with the zone of its piece.
    fn zones_of_pieces(&self, occupied: &[bool]) -> impl Iterator<Item = (usize, usize)> {
        let mut empty_below = occupied.iter().map(|&occupied| usize::from(!occupied)).collect_vec();
        let mut parents = vec![None; occupied.len()];
        for &(node, parent) in &self.tree {
            empty_below[parent] += empty_below[node];
            parents[node] = Some(parent);
        }
        let empty_beyond = |node: usize, next: usize| {
            if parents[next] == Some(node) {
                empty_below[next]
            } else {
                self.empty - empty_below[node]
            }
        };
        let mut zones = self.junctions.clone();
        for Corridor { nodes, first_stuck } in &self.all {
            let last = nodes.len() - 1;
            for (place, &node) in nodes.iter().enumerate().filter(|&(_, &node)| occupied[node]) {
                let before = match place {
                    0 => self.empty - empty_beyond(node, nodes[1]),
                    _ => empty_beyond(node, nodes[place - 1]),
                };
                let after = self.empty - before;
                // On a junction, a piece counts to a corridor only if all empty nodes lie that way.
                if place == 0 && before > 0 || place == last && after > 0 {
                    continue;
                }
                zones[node] = if before > place {
                    self.junctions[nodes[0]]
                } else if after > last - place {
                    self.junctions[nodes[last]]
                } else {
                    Some(first_stuck + place - before)
                };
            }
        }
        let zones = zones.into_iter().enumerate().filter(|&(node, _)| occupied[node]);
        zones.filter_map(|(node, zone)| Some((node, zone?)))
    }
}

/// The corridors in a forest of `bridges`, each from its lower end.
fn paths_of(bridges: &Adjacency, is_junction: &[bool]) -> Vec<Vec<usize>> {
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
            if end < path[path.len() - 1] {
                paths.push(path);
            }
        }
    }
    paths
}
