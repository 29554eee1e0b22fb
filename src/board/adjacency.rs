//! Undirected graphs in the form that inner loops want.

use std::marker::PhantomData;

use itertools::Itertools;
use petgraph::graph::{NodeIndex, UnGraph};

use crate::number::fit;

/// The distance of a node that cannot be reached.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// A number from 0 that names a node.
pub(crate) trait Node: Copy + Ord {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

impl Node for usize {
    #[inline]
    fn new(index: usize) -> Self {
        index
    }

    #[inline]
    fn index(self) -> usize {
        self
    }
}

/// A graph's neighbour lists, sorted and packed into one array.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Adjacency<N = usize> {
    starts: Vec<u32>,
    ends: Vec<u32>,
    nodes: PhantomData<N>,
}

impl Adjacency {
    /// The memory that a graph of so many nodes and neighbours takes.
    pub fn bytes(nodes: usize, arcs: usize) -> usize {
        nodes.saturating_add(arcs).saturating_mul(size_of::<u32>())
    }

    pub fn of<Weight>(graph: &UnGraph<Weight, ()>) -> Self {
        Self::from_fn(graph.node_count(), |node| {
            graph.neighbors(NodeIndex::new(node)).map(NodeIndex::index)
        })
    }
}

impl<N: Node> Adjacency<N> {
    /// A graph of no nodes yet, with room for so many and for their neighbours.
    pub fn with_capacity(nodes: usize, arcs: usize) -> Self {
        let mut starts = Vec::with_capacity(nodes + 1);
        starts.push(0);
        Self { starts, ends: Vec::with_capacity(arcs), nodes: PhantomData }
    }

    /// Adds the next node. Each neighbour must list it in turn.
    pub fn push(&mut self, neighbours: impl IntoIterator<Item = N>) {
        let first = self.ends.len();
        self.ends.extend(neighbours.into_iter().map(|node| fit::<u32, _>(node.index())));
        self.ends[first..].sort_unstable();
        if !self.ends[first..].is_sorted_by(|a, b| a < b) {
            let repeating = self.ends.split_off(first);
            self.ends.extend(repeating.into_iter().dedup());
        }
        self.starts.push(fit(self.ends.len()));
    }

    pub fn from_fn<Neighbours: IntoIterator<Item = N>>(
        nodes: usize,
        mut neighbours: impl FnMut(N) -> Neighbours,
    ) -> Self {
        let mut graph = Self::with_capacity(nodes, 0);
        for node in 0..nodes {
            graph.push(neighbours(N::new(node)));
        }
        graph
    }

    pub fn from_edges(nodes: usize, edges: impl IntoIterator<Item = (N, N)>) -> Self {
        let mut neighbours = vec![Vec::new(); nodes];
        for (node, other) in edges {
            neighbours[node.index()].push(other);
            neighbours[other.index()].push(node);
        }
        Self::from_fn(nodes, |node| std::mem::take(&mut neighbours[node.index()]))
    }

    /// The graph among `nodes`, which are sorted, numbered by their places there.
    pub fn subgraph(&self, nodes: &[N]) -> Adjacency {
        Adjacency::from_fn(nodes.len(), |index: usize| {
            self.neighbours(nodes[index]).filter_map(|next| nodes.binary_search(&next).ok())
        })
    }

    /// The same graph for petgraph's algorithms.
    pub fn to_petgraph(&self) -> UnGraph<(), ()> {
        let mut graph = UnGraph::with_capacity(self.len(), self.edge_count());
        for _ in 0..self.len() {
            graph.add_node(());
        }
        for (node, other) in self.edges() {
            graph.add_edge(NodeIndex::new(node.index()), NodeIndex::new(other.index()), ());
        }
        graph
    }

    #[inline]
    fn row(&self, node: N) -> &[u32] {
        &self.ends[self.starts[node.index()] as usize..self.starts[node.index() + 1] as usize]
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn edge_count(&self) -> usize {
        self.ends.len() / 2
    }

    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = N> + Clone + use<N> {
        (0..self.len()).map(N::new)
    }

    #[inline]
    pub fn degree(&self, node: N) -> usize {
        self.row(node).len()
    }

    #[inline]
    pub fn neighbours(&self, node: N) -> impl DoubleEndedIterator<Item = N> + Clone + '_ {
        self.row(node).iter().map(|&end| N::new(end as usize))
    }

    /// The neighbours, each with the number of the arc to it. Arcs are numbered from 0.
    #[inline]
    pub fn arcs(&self, node: N) -> impl Iterator<Item = (usize, N)> + '_ {
        (self.starts[node.index()] as usize..).zip(self.neighbours(node))
    }

    /// The number of the arc to a neighbour.
    #[inline]
    pub fn arc(&self, node: N, next: N) -> usize {
        let earlier = self.row(node).iter().filter(|&&end| (end as usize) < next.index());
        self.starts[node.index()] as usize + earlier.count()
    }

    pub fn neighbour(&self, node: N, index: usize) -> Option<N> {
        self.row(node).get(index).map(|&end| N::new(end as usize))
    }

    pub fn has_edge(&self, node: N, other: N) -> bool {
        self.row(node).binary_search(&fit(other.index())).is_ok()
    }

    /// The number of parts that a component falls into without some of its `nodes`.
    pub fn parts_without(&self, nodes: &[N]) -> usize {
        let mut distances = vec![UNREACHED; self.len()];
        for node in nodes {
            distances[node.index()] = 0;
        }
        let mut parts = 0;
        for next in nodes.iter().flat_map(|&node| self.neighbours(node)) {
            if distances[next.index()] == UNREACHED {
                self.spread(vec![next], &mut distances);
                parts += 1;
            }
        }
        parts
    }

    /// Each edge once, lower node first, in ascending order.
    pub fn edges(&self) -> impl Iterator<Item = (N, N)> + Clone + '_ {
        self.nodes().flat_map(|node| {
            self.neighbours(node).filter(move |&next| next > node).map(move |next| (node, next))
        })
    }

    /// Each node's distance from the nearest of `sources`.
    pub fn distances(&self, sources: impl IntoIterator<Item = N>) -> Vec<u32> {
        let mut distances = vec![UNREACHED; self.len()];
        self.spread(sources.into_iter().collect(), &mut distances);
        distances
    }

    /// Searches breadth first through the nodes not reached yet, and returns those that it reaches.
    fn spread(&self, mut queue: Vec<N>, distances: &mut [u32]) -> Vec<N> {
        for source in &queue {
            distances[source.index()] = 0;
        }
        let mut head = 0;
        while let Some(&node) = queue.get(head) {
            head += 1;
            for next in self.neighbours(node) {
                if distances[next.index()] == UNREACHED {
                    distances[next.index()] = distances[node.index()] + 1;
                    queue.push(next);
                }
            }
        }
        queue
    }

    /// Each other node of `root`'s component with its parent in a tree of shortest paths, nearest
    /// first.
    pub fn spanning_tree(&self, root: N) -> Vec<(N, N)> {
        let mut distances = vec![UNREACHED; self.len()];
        let nodes = self.spread(vec![root], &mut distances);
        let with_parent = |node: N| {
            let is_nearer = |next: &N| distances[next.index()] < distances[node.index()];
            Some((node, self.neighbours(node).find(is_nearer)?))
        };
        nodes.into_iter().filter_map(with_parent).collect()
    }

    /// The nodes of each connected component, in ascending order.
    pub fn components(&self) -> Vec<Vec<N>> {
        let mut distances = vec![UNREACHED; self.len()];
        let mut components = Vec::new();
        for root in self.nodes() {
            if distances[root.index()] == UNREACHED {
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
        let crosses = |(node, next): (N, N)| sides[node.index()] != sides[next.index()];
        self.edges().all(crosses).then_some(sides)
    }

    /// The nodes of a component that is a path or a cycle, in order along it.
    pub fn chain(&self, component: &[N]) -> Option<Vec<N>> {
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

    /// The blocks (biconnected components), each as its sorted nodes. A bridge is a block of two.
    pub fn blocks(&self) -> Vec<Vec<N>> {
        // Hopcroft and Tarjan: a subtree that reaches no higher than its parent closes a block.
        let mut depths = vec![UNREACHED; self.len()];
        let mut lowest = vec![0; self.len()];
        let mut blocks = Vec::new();
        for root in self.nodes() {
            if depths[root.index()] != UNREACHED {
                continue;
            }
            depths[root.index()] = 0;
            let mut open = Vec::new();
            // Each node of the path, with its neighbours tried and its place in `open`.
            let mut path = vec![(root, 0, 0)];
            while let Some(&(node, tried, first)) = path.last() {
                let depth = path.len() - 1;
                let Some(next) = self.neighbour(node, tried) else {
                    path.pop();
                    if let Some(&(parent, ..)) = path.last() {
                        lowest[parent.index()] = lowest[node.index()].min(lowest[parent.index()]);
                        if lowest[node.index()] >= depths[parent.index()] {
                            blocks.push(
                                open.drain(first..).chain([parent]).sorted_unstable().collect(),
                            );
                        }
                    }
                    continue;
                };
                path[depth].1 += 1;
                if depths[next.index()] == UNREACHED {
                    depths[next.index()] = fit(depth + 1);
                    lowest[next.index()] = depths[next.index()];
                    path.push((next, 0, open.len()));
                    open.push(next);
                } else {
                    lowest[node.index()] = lowest[node.index()].min(depths[next.index()]);
                }
            }
        }
        blocks
    }
}
