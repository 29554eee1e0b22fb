//! The cheapest way to fill the goal's squares if pieces could pass through one another, and the
//! prices that show it to be the cheapest. It requires that each step is one move.

use std::collections::VecDeque;

use itertools::Itertools;

use super::{Argument, Route};
use crate::board::Adjacency;
use crate::limits::{Budget, Stop};
use crate::puzzle::Setup;
use crate::search::bound::MinCostFlow;
use crate::search::model::{ArmyId, Demand, Direction, Model, Placement, Property, SquareId};

const REQUIRES: &[Property] = &[Property::PebbleMoves, Property::UnitMoves];

pub(super) struct Matching {
    pub total: usize,
    routes: Vec<Vec<SquareId>>,
    /// By army and square: for the way to the goal, and for the way back to the start. A move
    /// changes a price by 1 at most.
    pub prices: [Vec<Vec<i32>>; 2],
    /// What the squares of those two ends cost.
    ends: [i64; 2],
}

impl Matching {
    pub fn new(model: &Model, budget: &Budget) -> Result<Option<Self>, Stop> {
        if !model.has(REQUIRES) {
            return Ok(None);
        }
        let _lease = budget.lease(8 * model.armies.len() * model.squares.len())?;
        let mut matching = Self {
            total: 0,
            routes: Vec::new(),
            prices: [(); 2].map(|()| vec![Vec::new(); model.armies.len()]),
            ends: [0; 2],
        };
        for (index, table) in model.tables.iter().enumerate() {
            let (graph, mut lease) = table.graph(budget)?;
            lease.grow(MinCostFlow::bytes(&graph))?;
            for army in model.army_ids().filter(|&army| model.armies[army].table == index) {
                if !matching.add(model, army, &graph, budget)? {
                    return Ok(None);
                }
            }
        }
        matching.routes.sort();
        Ok(Some(matching))
    }

    /// Returns whether the army can fill its targets.
    fn add(
        &mut self,
        model: &Model,
        army: ArmyId,
        graph: &Adjacency<SquareId>,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let pieces = model.start.squares(army).collect_vec();
        let targets = graph
            .nodes()
            .filter(|&square| model.demands[square] == Demand::Army(army))
            .collect_vec();
        // It flows from the targets, since pieces may be left over.
        let Some(mut flow) = MinCostFlow::between(graph, &targets, &pieces, budget)? else {
            return Ok(false);
        };
        self.total += flow.cost;
        let potentials = flow.potentials();
        let prices = if targets.len() == pieces.len() {
            [
                spread(graph, &targets, |square| potentials[square]),
                spread(graph, &pieces, |square| -potentials[square]),
            ]
        } else if targets.is_empty() {
            [vec![0; graph.len()], vec![0; graph.len()]]
        } else {
            [potentials.to_vec(), vec![0; graph.len()]]
        };
        for (end, (prices, squares)) in prices.into_iter().zip([&targets, &pieces]).enumerate() {
            self.ends[end] += squares.iter().map(|&square| i64::from(prices[square])).sum::<i64>();
            self.prices[end][army] = prices;
        }
        for target in targets.into_iter().filter(|target| pieces.binary_search(target).is_err()) {
            self.routes.push(flow.take_route(target).into_iter().rev().collect());
        }
        Ok(true)
    }

    /// At least how many moves a search in `direction` has left.
    pub fn estimate(&self, direction: Direction, placement: &Placement) -> i64 {
        let end = usize::from(direction == Direction::Backward);
        let price = |army: ArmyId| {
            placement.squares(army).map(move |square| i64::from(self.prices[end][army][square]))
        };
        placement.armies().flat_map(price).sum::<i64>() - self.ends[end]
    }

    pub fn argument(&self, model: &Model, setup: &Setup) -> Argument {
        let route = |route: &Vec<SquareId>| {
            let squares = route.iter().map(|&square| model.squares[square]).collect_vec();
            Some(Route { piece: setup.piece_at(squares[0])?.clone(), squares })
        };
        Argument::Distances {
            total: self.total,
            routes: self.routes.iter().filter_map(route).collect(),
        }
    }
}

/// The highest prices that have these on `squares`, since high prices rule out more positions.
fn spread(
    graph: &Adjacency<SquareId>,
    squares: &[SquareId],
    price: impl Fn(SquareId) -> i32,
) -> Vec<i32> {
    let mut prices: Vec<Option<i32>> = vec![None; graph.len()];
    let mut queue: VecDeque<_> =
        squares.iter().map(|&square| (price(square), square)).sorted().collect();
    while let Some((price, square)) = queue.pop_front() {
        if prices[square].is_none_or(|known| price < known) {
            prices[square] = Some(price);
            queue.extend(graph.neighbours(square).map(|next| (price + 1, next)));
        }
    }
    prices.into_iter().map(Option::unwrap_or_default).collect()
}
