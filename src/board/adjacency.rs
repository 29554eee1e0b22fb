//! Undirected graphs in compressed sparse row form, which is fast to walk, and the basic algorithms
//! on them.
//!
//! Each edge is stored as two *arcs*, one in each direction.

use std::marker::PhantomData;

use itertools::Itertools;
use petgraph::graph::{NodeIndex, UnGraph};

use crate::number::fit;

/// The distance of a node that cannot be reached.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// A node's number, from 0. A type of its own keeps one kind of number from being taken for
/// another.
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
    /// The neighbours of node `n` are `ends[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    /// The node that each arc leads to.
    ends: Vec<u32>,
    nodes: PhantomData<N>,
}

impl Adjacency {
    /// The memory that a graph with these numbers of nodes and arcs takes.
    pub fn bytes(nodes: usize, arcs: usize) -> usize {
        nodes.saturating_add(arcs).saturating_mul(size_of::<u32>())
    }

    /// A copy of a petgraph graph.
    pub fn of<Weight>(graph: &UnGraph<Weight, ()>) -> Self {
        Self::from_fn(graph.node_count(), |node| {
            graph.neighbors(NodeIndex::new(node)).map(NodeIndex::index)
        })
    }
}

impl<N: Node> Adjacency<N> {
    /// An empty graph, with room for these numbers of nodes and arcs.
    pub fn with_capacity(nodes: usize, arcs: usize) -> Self {
        let mut starts = Vec::with_capacity(nodes + 1);
        starts.push(0);
        Self { starts, ends: Vec::with_capacity(arcs), nodes: PhantomData }
    }

    /// Adds the next node. Its `neighbours` may come in any order and with repeats. The caller must
    /// also list this node among the neighbours of each of them.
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

    /// The subgraph induced by `nodes`, which must be sorted. Its node `i` stands for `nodes[i]`.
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

    /// The number of the arc from `node` to its neighbour `next`.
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

    /// The number of parts that a component falls into when these of its `nodes` are removed.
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

    /// Searches breadth first from the nodes in `queue`, through the nodes whose `distances` are
    /// still `UNREACHED`. Returns the nodes that it has visited, nearest first.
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

    /// A tree of shortest paths from `root`, as pairs of a node and its parent. Nodes that are
    /// nearer to the root come first.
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

    /// If `component` is a path or a cycle: its nodes, in their order along it.
    pub fn path_or_cycle(&self, component: &[N]) -> Option<Vec<N>> {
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
    ///
    /// This is the depth-first search of Hopcroft and Tarjan. A subtree forms a block with its
    /// parent if no edge leads from the subtree to a node above that parent.
    pub fn blocks(&self) -> Vec<Vec<N>> {
        /// A node on the search's current path.
        #[derive(Clone, Copy)]
        struct PathEntry<N> {
            node: N,
            /// The number of its neighbours that have been tried.
            tried: usize,
            /// Where its subtree begins in `open`.
            first: usize,
        }
        let mut depths = vec![UNREACHED; self.len()];
        // For each node, the least depth that an edge from its subtree leads to.
        let mut lowest = vec![0; self.len()];
        let mut blocks = Vec::new();
        for root in self.nodes() {
            if depths[root.index()] != UNREACHED {
                continue;
            }
            depths[root.index()] = 0;
            // The nodes that have been visited, but are not in a block yet.
            let mut open = Vec::new();
            let mut path = vec![PathEntry { node: root, tried: 0, first: 0 }];
            while let Some(&PathEntry { node, tried, first }) = path.last() {
                let depth = path.len() - 1;
                let Some(next) = self.neighbour(node, tried) else {
                    path.pop();
                    if let Some(&PathEntry { node: parent, .. }) = path.last() {
                        lowest[parent.index()] = lowest[node.index()].min(lowest[parent.index()]);
                        if lowest[node.index()] >= depths[parent.index()] {
                            let block = open.drain(first..).chain([parent]);
                            blocks.push(block.sorted_unstable().collect());
                        }
                    }
                    continue;
                };
                path[depth].tried += 1;
                if depths[next.index()] == UNREACHED {
                    depths[next.index()] = fit(depth + 1);
                    lowest[next.index()] = depths[next.index()];
                    path.push(PathEntry { node: next, tried: 0, first: open.len() });
                    open.push(next);
                } else {
                    lowest[node.index()] = lowest[node.index()].min(depths[next.index()]);
                }
            }
        }
        blocks
    }
}
