//! The move graph of a piece on a board.

use petgraph::graph::{NodeIndex, UnGraph};

use super::{Board, Movement, Square};
use crate::error::Error;
use crate::number::fit;

/// A petgraph graph with a node for each square, in reading order, and an edge for each move.
pub type MoveGraph = UnGraph<Square, ()>;

const MAX_EDGES: usize = 1 << 24;

impl Board {
    /// The moves of one piece on the empty board.
    ///
    /// ```
    /// use kgraph::{Board, Movement, petgraph};
    /// let graph = Board::rectangle(3, 3)?.move_graph(Movement::KNIGHT)?;
    /// // A ring of eight squares, and the centre alone.
    /// assert_eq!(petgraph::algo::connected_components(&graph), 2);
    /// # Ok::<(), kgraph::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the graph would have more than 16,777,216 edges.
    pub fn move_graph(&self, movement: Movement) -> Result<MoveGraph, Error> {
        self.joint_move_graph(&[movement])
    }

    /// The graph with an edge wherever any of `movements` has a move.
    pub(crate) fn joint_move_graph(&self, movements: &[Movement]) -> Result<MoveGraph, Error> {
        // Each edge is met from its earlier end only.
        let forward =
            |&(_, (files, ranks)): &(Movement, (i64, i64))| ranks < 0 || (ranks == 0 && files > 0);
        let rays: Vec<_> = movements
            .iter()
            .flat_map(|&movement| {
                movement.directions().into_iter().map(move |direction| (movement, direction))
            })
            .filter(forward)
            .collect();
        let later = |from: Square| {
            rays.iter().flat_map(move |&(movement, direction)| movement.ray(self, from, direction))
        };
        if self.square_count() * rays.len() * self.files().max(self.ranks()) > MAX_EDGES
            && self.squares().flat_map(later).nth(MAX_EDGES).is_some()
        {
            return Err(Error::too_large(
                "the move graph has more than 16,777,216 edges",
                "use a smaller board",
            ));
        }
        let mut graph = MoveGraph::with_capacity(self.square_count(), 0);
        for square in self.squares() {
            graph.add_node(square);
        }
        let mut ends = Vec::new();
        for (index, from) in self.squares().enumerate() {
            ends.clear();
            ends.extend(later(from).filter_map(|to| self.index_of(to)));
            ends.sort_unstable();
            ends.dedup();
            for &end in &ends {
                graph.add_edge(NodeIndex::new(index), NodeIndex::new(end), ());
            }
        }
        Ok(graph)
    }
}

/// A graph's neighbour lists, sorted and packed into one array for inner loops.
#[derive(Debug, Clone)]
pub(crate) struct Adjacency {
    starts: Vec<usize>,
    ends: Vec<u32>,
}

impl Adjacency {
    /// The distance that [`Self::distances`] gives a node it cannot reach.
    pub const UNREACHED: u32 = u32::MAX;

    pub fn of<Node>(graph: &UnGraph<Node, ()>) -> Self {
        let (mut starts, mut ends) = (vec![0], Vec::with_capacity(2 * graph.edge_count()));
        for node in graph.node_indices() {
            ends.extend(graph.neighbors(node).map(|neighbour| fit::<u32, _>(neighbour.index())));
            ends[starts[node.index()]..].sort_unstable();
            starts.push(ends.len());
        }
        Self { starts, ends }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn degree(&self, node: usize) -> usize {
        self.starts[node + 1] - self.starts[node]
    }

    #[inline]
    pub fn neighbours(&self, node: usize) -> impl DoubleEndedIterator<Item = usize> + Clone + '_ {
        self.ends[self.starts[node]..self.starts[node + 1]].iter().map(|&end| end as usize)
    }

    pub fn neighbour(&self, node: usize, index: usize) -> Option<usize> {
        self.ends[self.starts[node]..self.starts[node + 1]].get(index).map(|&end| end as usize)
    }

    pub fn has_edge(&self, node: usize, other: usize) -> bool {
        self.ends[self.starts[node]..self.starts[node + 1]].binary_search(&fit(other)).is_ok()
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
