//! Moves pieces on a graph, and records the moves. Every construction is made of these operations.
//!
//! The *gap* is the empty node, where there is only one.

use std::ops::Range;

use crate::board::Adjacency;
use crate::search::solvability::pebbles::Occupant;

/// The move of a piece along one edge.
#[derive(Clone, Copy)]
pub(crate) struct Hop {
    pub from: usize,
    pub to: usize,
}

impl Hop {
    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }
}

/// A position, with the moves that have led to it.
pub(super) struct Recorder<'a> {
    pub graph: &'a Adjacency,
    pub occupants: Vec<Occupant>,
    pub hops: Vec<Hop>,
    finder: PathFinder,
}

impl<'a> Recorder<'a> {
    pub fn new(graph: &'a Adjacency, occupants: Vec<Occupant>) -> Self {
        Self { graph, occupants, hops: Vec::new(), finder: PathFinder::new(graph.len()) }
    }

    pub fn is_empty(&self, node: usize) -> bool {
        self.occupants[node].is_none()
    }

    pub fn hop(&mut self, from: usize, to: usize) {
        debug_assert!(self.graph.has_edge(from, to) && !self.is_empty(from) && self.is_empty(to));
        self.occupants.swap(from, to);
        self.hops.push(Hop { from, to });
    }

    /// Moves the piece on the first node of `path` to the last. The other nodes must be empty.
    pub fn move_along(&mut self, path: &[usize]) {
        for edge in path.windows(2) {
            self.hop(edge[0], edge[1]);
        }
    }

    /// Moves the gap from the first node of `walk` to the last. Each piece on the way steps back.
    pub fn walk_gap(&mut self, walk: &[usize]) {
        for edge in walk.windows(2) {
            self.hop(edge[1], edge[0]);
        }
    }

    /// Takes back all but the first `count` moves, as if they had not been made.
    pub fn roll_back(&mut self, count: usize) {
        for Hop { from, to } in self.hops.drain(count..).rev() {
            self.occupants.swap(from, to);
        }
    }

    /// Plays a range of earlier moves backwards, as new moves, with whichever pieces stand there
    /// now.
    pub fn play_backwards(&mut self, hops: Range<usize>) {
        for index in hops.rev() {
            let Hop { from, to } = self.hops[index];
            self.hop(to, from);
        }
    }

    /// A shortest path from `from` to a node that `is_end`, which enters only nodes that it
    /// `may_enter`. It may pass over pieces.
    pub fn path(
        &mut self,
        from: usize,
        may_enter: impl Fn(usize) -> bool,
        is_end: impl Fn(usize, Occupant) -> bool,
    ) -> Option<Vec<usize>> {
        self.finder.path(self.graph, from, may_enter, |node| is_end(node, self.occupants[node]))
    }

    /// Empties `node` by pushing pieces towards the nearest empty node. It returns `false`, and
    /// moves nothing, if every way there passes a `frozen` node.
    pub fn vacate(&mut self, node: usize, frozen: &[usize]) -> bool {
        self.vacate_keeping(node, frozen, |_| false)
    }

    /// As [`Self::vacate`], but it fills no empty node that `stays_empty`.
    pub fn vacate_keeping(
        &mut self,
        node: usize,
        frozen: &[usize],
        stays_empty: impl Fn(usize) -> bool,
    ) -> bool {
        if self.is_empty(node) {
            return true;
        }
        let may_be_filled = |node, occupant: Occupant| occupant.is_none() && !stays_empty(node);
        let Some(path) = self.path(node, |node| !frozen.contains(&node), may_be_filled) else {
            return false;
        };
        // Each piece takes the place of the piece ahead, so empty nodes on the way end empty.
        let mut vacant = path.len() - 1;
        for index in (0..vacant).rev() {
            if !self.is_empty(path[index]) {
                self.move_along(&path[index..=vacant]);
                vacant = index;
            }
        }
        true
    }
}

/// Runs many breadth-first searches on one graph. Its table is never cleared, so that each search
/// costs only as much as the nodes that it visits.
struct PathFinder {
    arrivals: Vec<LastArrival>,
    /// The number of the current search.
    search: usize,
    queue: Vec<usize>,
}

/// The last search that reached a node, and the node that it came from.
#[derive(Clone, Copy, Default)]
struct LastArrival {
    search: usize,
    parent: usize,
}

impl PathFinder {
    fn new(nodes: usize) -> Self {
        Self { arrivals: vec![LastArrival::default(); nodes], search: 0, queue: Vec::new() }
    }

    fn path(
        &mut self,
        graph: &Adjacency,
        from: usize,
        may_enter: impl Fn(usize) -> bool,
        is_end: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        self.search += 1;
        self.arrivals[from].search = self.search;
        self.queue.clear();
        self.queue.push(from);
        let mut head = 0;
        loop {
            // If the queue runs out, there is no path.
            let node = *self.queue.get(head)?;
            if is_end(node) {
                break;
            }
            head += 1;
            for next in graph.neighbours(node) {
                if self.arrivals[next].search != self.search && may_enter(next) {
                    self.arrivals[next] = LastArrival { search: self.search, parent: node };
                    self.queue.push(next);
                }
            }
        }
        let parent = |&node: &usize| (node != from).then(|| self.arrivals[node].parent);
        let mut path: Vec<usize> = std::iter::successors(Some(self.queue[head]), parent).collect();
        path.reverse();
        Some(path)
    }
}
