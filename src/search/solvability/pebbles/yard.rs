//! Pieces on a graph, with the moves made so far.

use std::ops::Range;

use super::Content;
use crate::board::Adjacency;

/// A move from one node to a neighbour.
pub(crate) type Hop = (usize, usize);

pub(super) struct Yard<'a> {
    pub graph: &'a Adjacency,
    pub contents: Vec<Content>,
    pub hops: Vec<Hop>,
    finder: PathFinder,
}

impl<'a> Yard<'a> {
    pub fn new(graph: &'a Adjacency, contents: Vec<Content>) -> Self {
        Self { graph, contents, hops: Vec::new(), finder: PathFinder::new(graph.len()) }
    }

    pub fn is_empty(&self, node: usize) -> bool {
        self.contents[node].is_none()
    }

    pub fn hop(&mut self, from: usize, to: usize) {
        debug_assert!(self.graph.has_edge(from, to) && !self.is_empty(from) && self.is_empty(to));
        self.contents.swap(from, to);
        self.hops.push((from, to));
    }

    /// Forgets all but the first `count` moves, as if they had not been made.
    pub fn roll_back(&mut self, count: usize) {
        for (from, to) in self.hops.drain(count..).rev() {
            self.contents.swap(from, to);
        }
    }

    /// Makes these earlier moves backwards, with whichever pieces now stand there.
    pub fn retrace(&mut self, hops: Range<usize>) {
        for index in hops.rev() {
            let (from, to) = self.hops[index];
            self.hop(to, from);
        }
    }

    /// A shortest path from `from` to a node that `is_end`, through nodes that `is_open`.
    pub fn path(
        &mut self,
        from: usize,
        is_open: impl Fn(usize) -> bool,
        is_end: impl Fn(usize, Content) -> bool,
    ) -> Option<Vec<usize>> {
        self.finder.path(self.graph, from, is_open, |node| is_end(node, self.contents[node]))
    }

    /// Empties `node` by pushing pieces towards the nearest empty node that is not to be `kept`.
    /// Fails if there is none without disturbing the `frozen`.
    pub fn vacate(&mut self, node: usize, frozen: &[usize], kept: impl Fn(usize) -> bool) -> bool {
        if self.is_empty(node) {
            return true;
        }
        let is_spare = |node: usize, content: Content| content.is_none() && !kept(node);
        let Some(path) = self.path(node, |node| !frozen.contains(&node), is_spare) else {
            return false;
        };
        // Each piece takes the place of the one ahead, so empty nodes on the way end empty.
        let mut end = path.len() - 1;
        for first in (0..end).rev() {
            if !self.is_empty(path[first]) {
                for index in first..end {
                    self.hop(path[index], path[index + 1]);
                }
                end = first;
            }
        }
        true
    }

    /// Takes the gap on the first node of `walk` along the rest.
    pub fn slide(&mut self, walk: &[usize]) {
        for pair in walk.windows(2) {
            self.hop(pair[1], pair[0]);
        }
    }
}

/// Breadth-first searches that cost no more than the nodes that they visit.
struct PathFinder {
    /// For each node: the last search that reached it, and from where.
    reached: Vec<(usize, usize)>,
    searches: usize,
    queue: Vec<usize>,
}

impl PathFinder {
    fn new(nodes: usize) -> Self {
        Self { reached: vec![(0, 0); nodes], searches: 0, queue: Vec::new() }
    }

    fn path(
        &mut self,
        graph: &Adjacency,
        from: usize,
        is_open: impl Fn(usize) -> bool,
        is_end: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        self.searches += 1;
        self.reached[from].0 = self.searches;
        self.queue.clear();
        self.queue.push(from);
        let mut head = 0;
        while !is_end(*self.queue.get(head)?) {
            let node = self.queue[head];
            head += 1;
            for next in graph.neighbours(node) {
                if self.reached[next].0 != self.searches && is_open(next) {
                    self.reached[next] = (self.searches, node);
                    self.queue.push(next);
                }
            }
        }
        let before = |&node: &usize| (node != from).then(|| self.reached[node].1);
        let mut path: Vec<usize> = std::iter::successors(Some(self.queue[head]), before).collect();
        path.reverse();
        Some(path)
    }
}
