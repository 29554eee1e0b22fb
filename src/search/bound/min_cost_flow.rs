//! One army as a cheapest flow over its move graph, and what each move costs beyond that.
//!
//! Give each square a potential, such that a move raises it by 1 at most. A move's *reduced cost*
//! is 1 less that rise. The rises of any solution add up to the same number, so its moves number
//! exactly that plus their reduced costs. With the potentials of a cheapest flow, that number is
//! the flow's cost: the assignment bound.

use std::collections::VecDeque;

use itertools::Itertools;

use super::dijkstra::Cheapest;
use crate::board::Adjacency;
use crate::limits::{Budget, Stop};
use crate::number::fit;
use crate::search::model::{ArmyId, Model, SquareId};

const UNREACHED: i32 = i32::MAX;

#[derive(Clone)]
pub(crate) struct MinCostFlow<'a> {
    graph: &'a Adjacency<SquareId>,
    /// By arc: how many more pieces go that way than back.
    flow: Vec<i16>,
    /// They rise by 1 along the flow.
    potentials: Vec<i32>,
    search: Cheapest<SquareId>,
    /// The moves of the flow, and those made.
    pub cost: usize,
}

impl<'a> MinCostFlow<'a> {
    pub fn bytes(graph: &Adjacency<SquareId>) -> usize {
        4 * graph.edge_count() + 24 * graph.len()
    }

    /// Each army's flow along its single steps, if the goal is one position that they can reach.
    pub fn of_armies(model: &'a Model, budget: &Budget) -> Result<Option<Vec<Self>>, Stop> {
        let flows =
            budget.each(model.army_ids().collect(), |army| Self::new(model, army, budget))?;
        Ok(flows.into_iter().collect())
    }

    pub fn new(model: &'a Model, army: ArmyId, budget: &Budget) -> Result<Option<Self>, Stop> {
        let Some(goal) = &model.goal else { return Ok(None) };
        let [pieces, targets] = [&model.start, goal].map(|end| end.squares(army).collect_vec());
        Self::between(&model.table(army).steps, &pieces, &targets, budget)
    }

    /// Takes each of `sources` to one of `sinks` of its own. Sinks may be left over.
    pub fn between(
        graph: &'a Adjacency<SquareId>,
        sources: &[SquareId],
        sinks: &[SquareId],
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let potentials = graph.distances(sinks.iter().copied()).into_iter();
        let mut flow = Self {
            graph,
            flow: vec![0; 2 * graph.edge_count()],
            potentials: potentials.map(|distance| -i32::try_from(distance).unwrap_or(0)).collect(),
            search: Cheapest::new(graph.len()),
            cost: 0,
        };
        let mut wanting = vec![false; graph.len()];
        for &sink in sinks {
            wanting[sink] = true;
        }
        let astray =
            sources.iter().copied().filter(|&source| !std::mem::take(&mut wanting[source]));
        for piece in astray.collect_vec() {
            budget.check()?;
            let Some(target) = flow.send(piece, |square| wanting[square]) else { return Ok(None) };
            wanting[target] = false;
        }
        flow.search.work = 0;
        Ok(Some(flow))
    }

    /// By square. None is above 0, and sinks that are left over have 0.
    pub fn potentials(&self) -> &[i32] {
        &self.potentials
    }

    /// Takes the way of one piece from `source` out of the flow.
    pub fn take_route(&mut self, source: SquareId) -> Vec<SquareId> {
        let mut route = vec![source];
        let mut from = source;
        while let Some(to) = self.graph.neighbours(from).find(|&to| self.carries(from, to)) {
            self.add(to, from);
            route.push(to);
            from = to;
        }
        route
    }

    /// The squares that its searches have been through since it was made.
    pub fn work(&self) -> u64 {
        self.search.work
    }

    #[inline]
    pub fn carries(&self, from: SquareId, to: SquareId) -> bool {
        self.flow[self.graph.arc(from, to)] > 0
    }

    #[inline]
    pub fn reduced_cost(&self, from: SquareId, to: SquareId) -> u32 {
        (1 + self.potentials[from] - self.potentials[to]).unsigned_abs()
    }

    /// Lets a piece move, and keeps the flow of the rest a cheapest one.
    pub fn advance(&mut self, from: SquareId, to: SquareId) {
        self.cost += 1;
        if self.carries(from, to) {
            self.add(to, from);
        } else {
            self.send(to, |square| square == from);
        }
    }

    /// The cheapest flow for the rest, once one piece is made to move `from` `to`.
    pub fn forcing(&self, from: SquareId, to: SquareId) -> Self {
        let mut flow = self.clone();
        flow.advance(from, to);
        flow
    }

    /// Going against the flow saves a move.
    fn arc_cost(&self, from: SquareId, to: SquareId) -> i32 {
        if self.carries(to, from) { -1 } else { 1 }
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

    fn add(&mut self, from: SquareId, to: SquareId) {
        self.cost = fit(fit::<i32, _>(self.cost) + self.arc_cost(from, to));
        self.flow[self.graph.arc(from, to)] += 1;
        self.flow[self.graph.arc(to, from)] -= 1;
    }

    /// Sends one more piece to the nearest sink by reduced costs, and returns that.
    fn send(&mut self, source: SquareId, is_sink: impl Fn(SquareId) -> bool) -> Option<SquareId> {
        self.search.begin(source);
        let (sink, total) = loop {
            let (from, cost) = self.search.settle()?;
            if is_sink(from) {
                break (from, cost);
            }
            for (arc, to) in self.graph.arcs(from) {
                let more = if self.flow[arc] < 0 { 0 } else { self.reduced_cost(from, to) };
                self.search.offer(from, to, cost + more);
            }
        };
        for (square, cost) in self.search.cheaper() {
            self.potentials[square] -= fit::<i32, _>(total - cost);
        }
        let way: Vec<SquareId> = self.search.way_back(sink).collect();
        for pair in way.windows(2) {
            self.add(pair[1], pair[0]);
        }
        Some(sink)
    }

    /// Every move, as `(from, to)`, in the order of [`Self::reduced_costs`] and [`Self::excesses`].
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
