//! Undirected graphs in the form that inner loops want.

use itertools::Itertools;
use petgraph::graph::{NodeIndex, UnGraph};

use crate::number::fit;

/// A graph's neighbour lists, sorted and packed into one array for inner loops.
#[derive(Debug, Clone)]
pub(crate) struct Adjacency {
    starts: Vec<u32>,
    ends: Vec<u32>,
}

impl Adjacency {
    /// The distance that [`Self::distances`] gives a node it cannot reach.
    pub const UNREACHED: u32 = u32::MAX;

    /// A graph of no nodes yet, with room for so many and for their neighbours.
    pub fn with_capacity(nodes: usize, arcs: usize) -> Self {
        let mut starts = Vec::with_capacity(nodes + 1);
        starts.push(0);
        Self { starts, ends: Vec::with_capacity(arcs) }
    }

    /// The memory that such a graph takes.
    pub fn bytes(nodes: usize, arcs: usize) -> usize {
        nodes.saturating_add(arcs).saturating_mul(size_of::<u32>())
    }

    /// Adds the next node. Each neighbour must list it in turn.
    pub fn push(&mut self, neighbours: impl IntoIterator<Item = usize>) {
        let first = self.ends.len();
        self.ends.extend(neighbours.into_iter().map(fit::<u32, _>));
        self.ends[first..].sort_unstable();
        if !self.ends[first..].is_sorted_by(|a, b| a < b) {
            let repeating = self.ends.split_off(first);
            self.ends.extend(repeating.into_iter().dedup());
        }
        self.starts.push(fit(self.ends.len()));
    }

    pub fn from_fn<Neighbours: IntoIterator<Item = usize>>(
        nodes: usize,
        mut neighbours: impl FnMut(usize) -> Neighbours,
    ) -> Self {
        let mut graph = Self::with_capacity(nodes, 0);
        for node in 0..nodes {
            graph.push(neighbours(node));
        }
        graph
    }

    pub fn from_edges(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut neighbours = vec![Vec::new(); nodes];
        for (node, other) in edges {
            neighbours[node].push(other);
            neighbours[other].push(node);
        }
        Self::from_fn(nodes, |node| std::mem::take(&mut neighbours[node]))
    }

    pub fn of<Node>(graph: &UnGraph<Node, ()>) -> Self {
        Self::from_fn(graph.node_count(), |node| {
            graph.neighbors(NodeIndex::new(node)).map(NodeIndex::index)
        })
    }

    /// The same graph for petgraph's algorithms.
    pub fn to_petgraph(&self) -> UnGraph<(), ()> {
        let mut graph = UnGraph::with_capacity(self.len(), self.edge_count());
        for _ in 0..self.len() {
            graph.add_node(());
        }
        for (node, other) in self.edges() {
            graph.add_edge(NodeIndex::new(node), NodeIndex::new(other), ());
        }
        graph
    }

    pub fn edge_count(&self) -> usize {
        self.ends.len() / 2
    }

    #[inline]
    fn row(&self, node: usize) -> &[u32] {
        &self.ends[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn degree(&self, node: usize) -> usize {
        self.row(node).len()
    }

    #[inline]
    pub fn neighbours(&self, node: usize) -> impl DoubleEndedIterator<Item = usize> + Clone + '_ {
        self.row(node).iter().map(|&end| end as usize)
    }

    pub fn neighbour(&self, node: usize, index: usize) -> Option<usize> {
        self.row(node).get(index).map(|&end| end as usize)
    }

    pub fn has_edge(&self, node: usize, other: usize) -> bool {
        self.row(node).binary_search(&fit(other)).is_ok()
    }

    /// The number of parts that a component falls into without some of its `nodes`.
    pub fn parts_without(&self, nodes: &[usize]) -> usize {
        let mut distances = vec![Self::UNREACHED; self.len()];
        for &node in nodes {
            distances[node] = 0;
        }
        let starts_part = |&next: &usize| {
            distances[next] == Self::UNREACHED
                && !self.spread(vec![next], &mut distances).is_empty()
        };
        nodes.iter().flat_map(|&node| self.neighbours(node)).filter(starts_part).count()
    }

    /// Each node's neighbours as a bitboard; nothing for a graph of more than 64 nodes.
    pub fn masks(&self) -> Vec<u64> {
        (0..self.len())
            .take_while(|_| self.len() <= 64)
            .map(|node| self.neighbours(node).map(|next| 1 << next).sum())
            .collect()
    }

    /// Each edge once, lower node first, in ascending order.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + Clone + '_ {
        (0..self.len()).flat_map(|node| {
            self.neighbours(node).filter(move |&next| next > node).map(move |next| (node, next))
        })
    }

    /// Each node's distance from the nearest of `sources`.
    pub fn distances(&self, sources: impl IntoIterator<Item = usize>) -> Vec<u32> {
        let mut distances = vec![Self::UNREACHED; self.len()];
        self.spread(sources.into_iter().collect(), &mut distances);
        distances
    }

    /// Searches breadth first through the nodes not reached yet, and returns those that it reaches.
    fn spread(&self, mut queue: Vec<usize>, distances: &mut [u32]) -> Vec<usize> {
        for &source in &queue {
            distances[source] = 0;
        }
        let mut head = 0;
        while let Some(&node) = queue.get(head) {
            head += 1;
            for next in self.neighbours(node) {
                if distances[next] == Self::UNREACHED {
                    distances[next] = distances[node] + 1;
                    queue.push(next);
                }
            }
        }
        queue
    }

    /// The nodes of each connected component, in ascending order.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let mut distances = vec![Self::UNREACHED; self.len()];
        let mut components = Vec::new();
        for root in 0..self.len() {
            if distances[root] == Self::UNREACHED {
                let mut nodes = self.spread(vec![root], &mut distances);
                nodes.sort_unstable();
                components.push(nodes);
            }
        }
        components
    }

    /// A side for each node such that every edge crosses sides, if the graph is bipartite.
    pub fn sides(&self) -> Option<Vec<bool>> {
        let distances = self.distances(self.components().iter().map(|nodes| nodes[0]));
        let sides: Vec<bool> = distances.iter().map(|distance| distance % 2 == 1).collect();
        (0..self.len())
            .all(|node| self.neighbours(node).all(|next| sides[next] != sides[node]))
            .then_some(sides)
    }

    /// The nodes of a component that is a path or a cycle, in order along it.
    pub fn chain(&self, component: &[usize]) -> Option<Vec<usize>> {
        if component.iter().any(|&node| self.degree(node) > 2) {
            return None;
        }
        let mut order = vec![*component.iter().min_by_key(|&&node| self.degree(node))?];
        while order.len() < component.len() {
            let behind = order.len().checked_sub(2).map(|index| order[index]);
            order.push(self.neighbours(order[order.len() - 1]).find(|&next| Some(next) != behind)?);
        }
        Some(order)
    }
}
