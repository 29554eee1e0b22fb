//! Dijkstra's search for small whole costs, which takes no longer than the nodes that it visits.

use crate::board::Node;

#[derive(Clone)]
pub(crate) struct Cheapest<N> {
    /// For each node: the last search that reached it, at what cost, and from where.
    reached: Vec<(u32, u32, N)>,
    searches: u32,
    /// The nodes that wait, by cost; and the cost and place of the next.
    buckets: Vec<Vec<N>>,
    cost: usize,
    head: usize,
    /// The nodes that all searches have settled.
    pub work: u64,
}

impl<N: Node> Cheapest<N> {
    pub fn new(nodes: usize) -> Self {
        let reached = vec![(0, 0, N::new(0)); nodes];
        Self { reached, searches: 0, buckets: Vec::new(), cost: 0, head: 0, work: 0 }
    }

    pub fn begin(&mut self, source: N) {
        self.searches = self.searches.wrapping_add(1);
        if self.searches == 0 {
            self.reached.fill((0, 0, source));
            self.searches = 1;
        }
        self.buckets.iter_mut().for_each(Vec::clear);
        self.cost = 0;
        self.head = 0;
        self.offer(source, source, 0);
    }

    /// Reaches `node` from the one just settled, at `cost` in all.
    #[inline]
    pub fn offer(&mut self, from: N, node: N, cost: u32) {
        let known = &mut self.reached[node.index()];
        if known.0 != self.searches || cost < known.1 {
            *known = (self.searches, cost, from);
            if self.buckets.len() <= cost as usize {
                self.buckets.resize(cost as usize + 1, Vec::new());
            }
            self.buckets[cost as usize].push(node);
        }
    }

    /// The cheapest node that is not yet settled, with its cost.
    #[inline]
    pub fn settle(&mut self) -> Option<(N, u32)> {
        loop {
            let Some(&node) = self.buckets.get(self.cost)?.get(self.head) else {
                self.cost += 1;
                self.head = 0;
                continue;
            };
            self.head += 1;
            let cost = self.reached[node.index()].1;
            if cost as usize == self.cost {
                self.work += 1;
                return Some((node, cost));
            }
        }
    }

    /// The nodes that are cheaper than the last one settled, with their costs.
    pub fn cheaper(&self) -> impl Iterator<Item = (N, u32)> {
        (0..).zip(&self.buckets[..self.cost]).flat_map(move |(cost, nodes)| {
            let is_final = move |node: &&N| self.reached[node.index()].1 == cost;
            nodes.iter().filter(is_final).map(move |&node| (node, cost))
        })
    }

    /// The nodes from `node` back to the source.
    pub fn way_back(&self, node: N) -> impl Iterator<Item = N> {
        let before = |&node: &N| Some(self.reached[node.index()].2).filter(|&from| from != node);
        std::iter::successors(Some(node), before)
    }
}
