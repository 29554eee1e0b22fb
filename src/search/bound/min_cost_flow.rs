//! The moves of one army as a minimum-cost flow over its graph, found by successive shortest paths.
//!
//! An *army* is a set of pieces that the search does not tell apart.
//!
//! One unit flows from each piece to a target, and each edge that a unit crosses costs one move.
//! The cost of the flow is the army's assignment bound. Unlike the Hungarian method, a flow suits
//! armies of any size. It also tells which moves a short solution can afford, as follows.
//!
//! Give each square a *potential*, such that a move raises it by 1 at most. A move's *reduced cost*
//! is 1 minus that rise. The rises of any solution add up to the same number, so the solution's
//! length is exactly that number plus the reduced costs of its moves. With the potentials of a
//! cheapest flow, that number is the flow's cost.

use std::collections::VecDeque;

use itertools::Itertools;

use super::dijkstra::BucketDijkstra;
use crate::board::Adjacency;
use crate::limits::{Budget, Stop};
use crate::number::fit;
use crate::search::model::{ArmyId, Model, SquareId};

const UNREACHED: i32 = i32::MAX;

#[derive(Clone)]
pub(crate) struct MinCostFlow<'a> {
    graph: &'a Adjacency<SquareId>,
    /// For each arc of the graph: the number of pieces that go along it, minus those that go back.
    flow: Vec<i16>,
    /// The potential of each square. It rises by 1 along every arc that carries a piece.
    potentials: Vec<i32>,
    search: BucketDijkstra<SquareId>,
    /// The number of moves in the flow, plus those that [`Self::advance`] has made.
    pub cost: usize,
}

impl<'a> MinCostFlow<'a> {
    /// The memory that a flow over `graph` takes.
    pub fn bytes(graph: &Adjacency<SquareId>) -> usize {
        // An edge has the flow on two arcs. A square has its potential and its state in the search.
        4 * graph.edge_count() + 24 * graph.len()
    }

    /// The flows of all armies, or `None` if one of them has no flow.
    pub fn of_armies(model: &'a Model, budget: &Budget) -> Result<Option<Vec<Self>>, Stop> {
        let flows =
            budget.each(model.army_ids().collect(), |army| Self::new(model, army, budget))?;
        Ok(flows.into_iter().collect())
    }

    /// The flow of `army` along its single steps. Returns `None` unless the goal is one position,
    /// and the army can reach its squares there.
    pub fn new(model: &'a Model, army: ArmyId, budget: &Budget) -> Result<Option<Self>, Stop> {
        let Some(goal) = &model.goal else { return Ok(None) };
        let [pieces, targets] = [&model.start, goal].map(|end| end.squares(army).collect_vec());
        Self::between(&model.table(army).steps, &pieces, &targets, budget)
    }

    /// The cheapest flow that takes each of `sources` to a different one of `sinks`, if there is
    /// such a flow. Sinks may be left over.
    pub fn between(
        graph: &'a Adjacency<SquareId>,
        sources: &[SquareId],
        sinks: &[SquareId],
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        // At first a square's potential is minus its distance from the nearest sink, or 0 if it has
        // none.
        let potentials = graph.distances(sinks.iter().copied()).into_iter();
        let mut flow = Self {
            graph,
            flow: vec![0; 2 * graph.edge_count()],
            potentials: potentials.map(|distance| -i32::try_from(distance).unwrap_or(0)).collect(),
            search: BucketDijkstra::new(graph.len()),
            cost: 0,
        };
        let mut is_open_sink = vec![false; graph.len()];
        for &sink in sinks {
            is_open_sink[sink] = true;
        }
        // A source that is also a sink fills that sink, and needs no path.
        let mut unsent = Vec::new();
        for &source in sources {
            if is_open_sink[source] {
                is_open_sink[source] = false;
            } else {
                unsent.push(source);
            }
        }
        for source in unsent {
            budget.check()?;
            let Some(sink) = flow.send(source, |square| is_open_sink[square]) else {
                return Ok(None);
            };
            is_open_sink[sink] = false;
        }
        flow.search.work = 0;
        Ok(Some(flow))
    }

    /// The potential of each square. No potential is above 0, and a sink that is left over has 0.
    pub fn potentials(&self) -> &[i32] {
        &self.potentials
    }

    /// Removes the route of one piece from the flow, and returns its squares, from `source` on.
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

    /// The number of squares that have been searched to repair the flow since it was made.
    pub fn work(&self) -> u64 {
        self.search.work
    }

    /// Whether the flow has a piece make this move.
    #[inline]
    pub fn carries(&self, from: SquareId, to: SquareId) -> bool {
        self.flow[self.graph.arc(from, to)] > 0
    }

    #[inline]
    pub fn reduced_cost(&self, from: SquareId, to: SquareId) -> u32 {
        (1 + self.potentials[from] - self.potentials[to]).unsigned_abs()
    }

    /// Makes a move, and repairs the flow so that it is a cheapest one from the new position.
    pub fn advance(&mut self, from: SquareId, to: SquareId) {
        self.cost += 1;
        if self.carries(from, to) {
            self.add(to, from);
        } else {
            self.send(to, |square| square == from);
        }
    }

    /// The cheapest flow in which some piece is forced to make this move. The move is counted in
    /// the cost, but is no longer among those that the flow carries.
    pub fn forcing(&self, from: SquareId, to: SquareId) -> Self {
        let mut flow = self.clone();
        flow.advance(from, to);
        flow
    }

    /// The cost of sending one more piece along an arc. Going against the flow cancels a move.
    fn arc_cost(&self, from: SquareId, to: SquareId) -> i32 {
        if self.carries(to, from) { -1 } else { 1 }
    }

    /// The least cost of sending one more piece from any of `sources` to each square. Arcs can have
    /// negative costs, so this is the Bellman-Ford algorithm.
    fn costs_from(&self, sources: &[SquareId]) -> Vec<i32> {
        let mut costs = vec![UNREACHED; self.graph.len()];
        for &source in sources {
            costs[source] = 0;
        }
        let mut queue: VecDeque<SquareId> = sources.iter().copied().collect();
        while let Some(from) = queue.pop_front() {
            for to in self.graph.neighbours(from) {
                let cost = costs[from] + self.arc_cost(from, to);
                if cost < costs[to] {
                    costs[to] = cost;
                    queue.push_back(to);
                }
            }
        }
        costs
    }

    /// Sends one more piece along an arc.
    fn add(&mut self, from: SquareId, to: SquareId) {
        self.cost = fit(fit::<i32, _>(self.cost) + self.arc_cost(from, to));
        self.flow[self.graph.arc(from, to)] += 1;
        self.flow[self.graph.arc(to, from)] -= 1;
    }

    /// Sends one more piece from `source` to the sink that is nearest in reduced costs, and returns
    /// that sink. The potentials are lowered so that they rise by 1 along the new path too.
    fn send(&mut self, source: SquareId, is_sink: impl Fn(SquareId) -> bool) -> Option<SquareId> {
        self.search.begin(source);
        let (sink, total) = loop {
            let (from, cost) = self.search.settle()?;
            if is_sink(from) {
                break (from, cost);
            }
            for (arc, to) in self.graph.arcs(from) {
                // Cancelling a move of the flow has a reduced cost of 0.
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

    /// The reduced cost of each move. It uses potentials of its own: the costs of sending a piece
    /// from the first square of each component.
    pub fn reduced_costs(&self) -> Vec<usize> {
        let roots: Vec<SquareId> =
            self.graph.components().iter().map(|squares| squares[0]).collect();
        let potentials = self.costs_from(&roots);
        self.moves().map(|(from, to)| fit(1 + potentials[from] - potentials[to])).collect()
    }

    /// For each move: how much dearer the flow becomes if some piece is forced to make that move.
    pub fn excesses(&self) -> Vec<usize> {
        let into = |to: SquareId| {
            let costs = self.costs_from(&[to]);
            self.graph.neighbours(to).map(move |from| fit(1 + costs[from]))
        };
        self.graph.nodes().flat_map(into).collect()
    }
}
