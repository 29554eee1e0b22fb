//! The assignment bound in a form that can be checked: routes that achieve it, and prices that show
//! that no routes are shorter. It requires that each step is one move.
//!
//! An *army* is a set of pieces that the search does not tell apart.
//!
//! For each army, every square gets a *price*, such that a move changes a piece's price by 1 at
//! most. A solution then needs at least as many moves as the pieces' total price must fall. The
//! prices come from the potentials of a minimum-cost flow, so by duality that fall is exactly the
//! length of the routes. With a single piece, the price of a square is its distance from the
//! target.

use std::collections::VecDeque;

use itertools::Itertools;

use super::argument::{Argument, PieceRoute};
use crate::board::Adjacency;
use crate::limits::{Budget, Stop};
use crate::puzzle::Setup;
use crate::search::bound::MinCostFlow;
use crate::search::model::{ArmyId, Demand, Model, Placement, Property, SquareId};

const REQUIRES: &[Property] = &[Property::PebbleMoves, Property::UnitMoves];

/// The cheapest way to fill the goal's squares if pieces could pass through one another.
pub(super) struct PricedAssignment {
    /// The number of moves in all routes.
    pub total: usize,
    routes: Vec<Vec<SquareId>>,
    pub to_goal: SquarePrices,
    pub to_start: SquarePrices,
}

/// Prices that fall on the way to one end of the puzzle.
pub(super) struct SquarePrices {
    /// For each army, the price of each square.
    pub by_army: Vec<Vec<i32>>,
    /// The total price of the squares that the pieces must fill at that end.
    at_end: i64,
}

impl SquarePrices {
    fn new(model: &Model) -> Self {
        Self { by_army: vec![Vec::new(); model.armies.len()], at_end: 0 }
    }

    fn set(&mut self, army: ArmyId, prices: Vec<i32>, end_squares: &[SquareId]) {
        self.at_end += end_squares.iter().map(|&square| i64::from(prices[square])).sum::<i64>();
        self.by_army[army] = prices;
    }

    /// A lower bound on the moves from `placement` to the end. It may be negative.
    pub fn estimate(&self, placement: &Placement) -> i64 {
        let prices = |army: ArmyId| {
            placement.squares(army).map(move |square| i64::from(self.by_army[army][square]))
        };
        placement.armies().flat_map(prices).sum::<i64>() - self.at_end
    }
}

impl PricedAssignment {
    /// Returns `None` if the bound does not apply, or some army cannot fill its targets.
    pub fn new(model: &Model, budget: &Budget) -> Result<Option<Self>, Stop> {
        if !model.has(REQUIRES) {
            return Ok(None);
        }
        let _lease = budget.lease(8 * model.armies.len() * model.squares.len())?;
        let mut assignment = Self {
            total: 0,
            routes: Vec::new(),
            to_goal: SquarePrices::new(model),
            to_start: SquarePrices::new(model),
        };
        for (index, table) in model.tables.iter().enumerate() {
            let (graph, mut lease) = table.graph(budget)?;
            lease.grow(MinCostFlow::bytes(&graph))?;
            for army in model.army_ids().filter(|&army| model.armies[army].table == index) {
                if !assignment.add_army(model, army, &graph, budget)? {
                    return Ok(None);
                }
            }
        }
        assignment.routes.sort_unstable();
        Ok(Some(assignment))
    }

    /// Adds an army's routes and prices. Returns whether the army can fill its targets.
    fn add_army(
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
        // The flow runs from the targets to the pieces, because only its sinks may be left over.
        let Some(mut flow) = MinCostFlow::between(graph, &targets, &pieces, budget)? else {
            return Ok(false);
        };
        self.total += flow.cost;
        let potentials = flow.potentials();
        let zeros = || vec![0; graph.len()];
        let (to_goal, to_start) = if targets.len() == pieces.len() {
            (
                highest_prices(graph, &targets, |square| potentials[square]),
                highest_prices(graph, &pieces, |square| -potentials[square]),
            )
        } else if targets.is_empty() {
            (zeros(), zeros())
        } else {
            // A spare piece may end on any open square, so no price may exceed the 0 that it has
            // now.
            (potentials.to_vec(), zeros())
        };
        self.to_goal.set(army, to_goal, &targets);
        self.to_start.set(army, to_start, &pieces);
        for target in targets.into_iter().filter(|target| pieces.binary_search(target).is_err()) {
            self.routes.push(flow.take_route(target).into_iter().rev().collect());
        }
        Ok(true)
    }

    pub fn argument(&self, model: &Model, setup: &Setup) -> Argument {
        let route = |route: &Vec<SquareId>| {
            let squares = route.iter().map(|&square| model.squares[square]).collect_vec();
            Some(PieceRoute { piece: setup.piece_at(squares[0])?.clone(), squares })
        };
        Argument::Distances {
            total: self.total,
            routes: self.routes.iter().filter_map(route).collect(),
        }
    }
}

/// Gives `squares` their `price`, and makes every other square as dear as it can be when a move may
/// change a price by only 1. Higher prices rule out more positions.
fn highest_prices(
    graph: &Adjacency<SquareId>,
    squares: &[SquareId],
    price: impl Fn(SquareId) -> i32,
) -> Vec<i32> {
    let mut prices: Vec<Option<i32>> = vec![None; graph.len()];
    let mut queue: VecDeque<_> =
        squares.iter().map(|&square| (price(square), square)).sorted_unstable().collect();
    while let Some((price, square)) = queue.pop_front() {
        if prices[square].is_none_or(|known| price < known) {
            prices[square] = Some(price);
            queue.extend(graph.neighbours(square).map(|next| (price + 1, next)));
        }
    }
    prices.into_iter().map(Option::unwrap_or_default).collect()
}
