//! One army as a cheapest flow over its move graph, and what each move costs beyond that.
//!
//! Give each square a potential, such that a move raises it by 1 at most. A move's *reduced cost*
//! is 1 less that rise. The rises of any solution add up to the same number, so its moves number
//! exactly that plus their reduced costs. With the potentials of a cheapest flow, that number is
//! the flow's cost: the assignment bound.

use std::collections::VecDeque;

use crate::board::{self, Adjacency, Node};
use crate::number::fit;
use crate::search::model::SquareId;

const UNREACHED: i32 = i32::MAX;

#[derive(Clone)]
pub(super) struct MinCostFlow<'a> {
    graph: &'a Adjacency<SquareId>,
    /// By `from * squares + to`: how many pieces go that way.
    flow: Vec<u16>,
    /// The moves of the flow.
    pub cost: usize,
}

impl<'a> MinCostFlow<'a> {
    /// A cheapest flow, unless the pieces cannot reach the targets.
    pub fn new(
        graph: &'a Adjacency<SquareId>,
        pieces: impl Iterator<Item = SquareId>,
        mut targets: Vec<SquareId>,
    ) -> Option<Self> {
        let mut flow = Self { graph, flow: vec![0; graph.len().pow(2)], cost: 0 };
        // Any pairing will do: a later path undoes what an earlier one got wrong.
        for piece in pieces {
            let reach = graph.distances([piece]);
            let index = targets.iter().position(|&target| reach[target] != board::UNREACHED)?;
            flow.send(piece, targets.swap_remove(index));
        }
        Some(flow)
    }

    /// The cheapest flow for the rest, once one piece is made to move `from` `to`.
    pub fn forcing(&self, from: SquareId, to: SquareId) -> Self {
        let mut flow = self.clone();
        flow.cost += 1;
        flow.send(to, from);
        flow
    }

    fn arc(&self, from: SquareId, to: SquareId) -> usize {
        from.index() * self.graph.len() + to.index()
    }

    /// Going against the flow saves a move.
    fn arc_cost(&self, from: SquareId, to: SquareId) -> i32 {
        if self.flow[self.arc(to, from)] > 0 { -1 } else { 1 }
    }

    /// The cost of rerouting a piece from a source to each square, and the square before it
    /// (Bellman-Ford).
    fn cheapest_from(&self, sources: &[SquareId]) -> (Vec<i32>, Vec<SquareId>) {
        let mut costs = vec![UNREACHED; self.graph.len()];
        let mut before = vec![SquareId::default(); self.graph.len()];
        for &source in sources {
            costs[source] = 0;
        }
        let mut queue: VecDeque<SquareId> = sources.iter().copied().collect();
        while let Some(from) = queue.pop_front() {
            for to in self.graph.neighbours(from) {
                let cost = costs[from] + self.arc_cost(from, to);
                if cost < costs[to] {
                    costs[to] = cost;
                    before[to] = from;
                    queue.push_back(to);
                }
            }
        }
        (costs, before)
    }

    fn send(&mut self, source: SquareId, mut to: SquareId) {
        let (costs, before) = self.cheapest_from(&[source]);
        self.cost = fit(fit::<i32, _>(self.cost) + costs[to]);
        while to != source {
            let from = before[to];
            let forward = self.arc(from, to);
            let backward = self.arc(to, from);
            if self.arc_cost(from, to) < 0 {
                self.flow[backward] -= 1;
            } else {
                self.flow[forward] += 1;
            }
            to = from;
        }
    }

    /// Every move, as `(from, to)`, in the order of [`Self::reduced costs`] and [`Self::excesses`].
    pub fn moves(&self) -> impl Iterator<Item = (SquareId, SquareId)> + '_ {
        self.graph.nodes().flat_map(|to| self.graph.neighbours(to).map(move |from| (from, to)))
    }

    pub fn reduced_costs(&self) -> Vec<usize> {
        let roots: Vec<SquareId> =
            self.graph.components().iter().map(|squares| squares[0]).collect();
        let (potentials, _) = self.cheapest_from(&roots);
        self.moves().map(|(from, to)| fit(1 + potentials[from] - potentials[to])).collect()
    }

    /// For each move, by how much the cheapest flow that makes it is dearer than this one.
    pub fn excesses(&self) -> Vec<usize> {
        let into = |to: SquareId| {
            let (costs, _) = self.cheapest_from(&[to]);
            self.graph.neighbours(to).map(move |from| fit(1 + costs[from]))
        };
        self.graph.nodes().flat_map(into).collect()
    }
}
