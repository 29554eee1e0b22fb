//! One army as a cheapest flow over its move graph, and what each move costs beyond that.
//!
//! Give each square a height, such that a move climbs by 1 at most. A move's *toll* is 1 less its
//! climb. The climbs of any solution add up to the same number, the army's *floor*, so its moves
//! number exactly the floor plus their tolls. Heights from a cheapest flow make the floor the
//! assignment bound.

use std::collections::VecDeque;

use crate::board::Adjacency;
use crate::number::fit;

const UNREACHED: i32 = i32::MAX;

#[derive(Clone)]
pub(super) struct Network<'a> {
    graph: &'a Adjacency,
    /// By `from * squares + to`: how many pieces go that way.
    flow: Vec<u16>,
    /// The moves of the flow.
    pub floor: usize,
}

impl<'a> Network<'a> {
    /// A cheapest flow, unless the pieces cannot reach the targets.
    pub fn new(
        graph: &'a Adjacency,
        pieces: impl Iterator<Item = usize>,
        mut targets: Vec<usize>,
    ) -> Option<Self> {
        let mut network = Self { graph, flow: vec![0; graph.len().pow(2)], floor: 0 };
        // Any pairing will do: a later path undoes what an earlier one got wrong.
        for piece in pieces {
            let reach = graph.distances([piece]);
            let index = targets.iter().position(|&target| reach[target] != Adjacency::UNREACHED)?;
            network.send(piece, targets.swap_remove(index));
        }
        Some(network)
    }

    /// The cheapest flow for the rest, once one piece is made to move `from` `to`.
    pub fn forcing(&self, from: usize, to: usize) -> Self {
        let mut network = self.clone();
        network.floor += 1;
        network.send(to, from);
        network
    }

    /// Going against the flow saves a move.
    fn cost(&self, from: usize, to: usize) -> i32 {
        if self.flow[to * self.graph.len() + from] > 0 { -1 } else { 1 }
    }

    /// The cost of rerouting a piece from a source to each square, and the square before it (Bellman-Ford).
    fn cheapest_from(&self, sources: &[usize]) -> (Vec<i32>, Vec<usize>) {
        let (mut costs, mut before) =
            (vec![UNREACHED; self.graph.len()], vec![0; self.graph.len()]);
        for &source in sources {
            costs[source] = 0;
        }
        let mut queue: VecDeque<usize> = sources.iter().copied().collect();
        while let Some(from) = queue.pop_front() {
            for to in self.graph.neighbours(from) {
                let cost = costs[from] + self.cost(from, to);
                if cost < costs[to] {
                    (costs[to], before[to]) = (cost, from);
                    queue.push_back(to);
                }
            }
        }
        (costs, before)
    }

    fn send(&mut self, source: usize, mut to: usize) {
        let (squares, (costs, before)) = (self.graph.len(), self.cheapest_from(&[source]));
        self.floor = fit(fit::<i32, _>(self.floor) + costs[to]);
        while to != source {
            let from = before[to];
            if self.cost(from, to) < 0 {
                self.flow[to * squares + from] -= 1;
            } else {
                self.flow[from * squares + to] += 1;
            }
            to = from;
        }
    }

    /// Every move, as `(from, to)`, in the order of [`Self::tolls`] and [`Self::detours`].
    pub fn moves(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..self.graph.len()).flat_map(|to| self.graph.neighbours(to).map(move |from| (from, to)))
    }

    pub fn tolls(&self) -> Vec<usize> {
        let roots: Vec<usize> = self.graph.components().iter().map(|squares| squares[0]).collect();
        let (heights, _) = self.cheapest_from(&roots);
        self.moves().map(|(from, to)| fit(1 + heights[from] - heights[to])).collect()
    }

    /// For each move, by how much the cheapest flow that makes it passes the floor.
    pub fn detours(&self) -> Vec<usize> {
        let into = |to: usize| {
            let (costs, _) = self.cheapest_from(&[to]);
            self.graph.neighbours(to).map(move |from| fit(1 + costs[from]))
        };
        (0..self.graph.len()).flat_map(into).collect()
    }
}
