//! Dijkstra's algorithm with a bucket queue (Dial's algorithm), for small whole costs.
//!
//! The caller drives the search: it calls `begin`, and then `settle` again and again, and `offer`s
//! the neighbours of each settled node. One [`BucketDijkstra`] serves many searches. It stamps each
//! node with the number of the search that reached it, so a new search has no table to clear, and
//! takes time only for the nodes that it visits.

use crate::board::Node;

/// The cheapest way to a node that has been found so far.
#[derive(Clone, Copy)]
struct BestWay<N> {
    /// The number of the search that found it. To any later search, the node is unreached.
    search: u32,
    cost: u32,
    previous: N,
}

#[derive(Clone)]
pub(crate) struct BucketDijkstra<N> {
    /// One for each node.
    best: Vec<BestWay<N>>,
    /// The number of the current search.
    search: u32,
    /// `buckets[cost]` has the nodes that were offered at that cost.
    buckets: Vec<Vec<N>>,
    /// The next node to look at is `buckets[cost][head]`.
    cost: usize,
    head: usize,
    /// The number of nodes that all searches together have settled.
    pub work: u64,
}

impl<N: Node> BucketDijkstra<N> {
    pub fn new(nodes: usize) -> Self {
        let best = vec![BestWay { search: 0, cost: 0, previous: N::new(0) }; nodes];
        Self { best, search: 0, buckets: Vec::new(), cost: 0, head: 0, work: 0 }
    }

    /// Begins a new search from `source`.
    pub fn begin(&mut self, source: N) {
        self.search = self.search.wrapping_add(1);
        if self.search == 0 {
            // The numbers have wrapped round, so an old stamp could pass for a new one.
            self.best.fill(BestWay { search: 0, cost: 0, previous: source });
            self.search = 1;
        }
        self.buckets.iter_mut().for_each(Vec::clear);
        self.cost = 0;
        self.head = 0;
        self.offer(source, source, 0);
    }

    /// Offers a way to `node` through `previous`, the node that has just been settled. `cost` is
    /// that of the whole way from the source.
    #[inline]
    pub fn offer(&mut self, previous: N, node: N, cost: u32) {
        let best = &mut self.best[node.index()];
        if best.search != self.search || cost < best.cost {
            *best = BestWay { search: self.search, cost, previous };
            if self.buckets.len() <= cost as usize {
                self.buckets.resize(cost as usize + 1, Vec::new());
            }
            self.buckets[cost as usize].push(node);
        }
    }

    /// Settles the cheapest node that is not yet settled, and returns it with its cost.
    #[inline]
    pub fn settle(&mut self) -> Option<(N, u32)> {
        loop {
            // Past the last bucket, every node that can be reached has been settled.
            let bucket = self.buckets.get(self.cost)?;
            let Some(&node) = bucket.get(self.head) else {
                // This bucket is used up, so the search goes on to the next cost.
                self.cost += 1;
                self.head = 0;
                continue;
            };
            self.head += 1;
            // A node stays in its old bucket when a cheaper way to it is found.
            let cost = self.best[node.index()].cost;
            if cost as usize == self.cost {
                self.work += 1;
                return Some((node, cost));
            }
        }
    }

    /// The nodes that are cheaper than the last one settled, with their costs.
    pub fn cheaper(&self) -> impl Iterator<Item = (N, u32)> {
        (0..).zip(&self.buckets[..self.cost]).flat_map(move |(cost, nodes)| {
            let is_final = move |node: &&N| self.best[node.index()].cost == cost;
            nodes.iter().filter(is_final).map(move |&node| (node, cost))
        })
    }

    /// The nodes of the cheapest way, from `node` back to the source.
    pub fn way_back(&self, node: N) -> impl Iterator<Item = N> {
        // The source is its own previous node.
        let previous =
            |&node: &N| Some(self.best[node.index()].previous).filter(|&other| other != node);
        std::iter::successors(Some(node), previous)
    }
}
