//! The assignment bound: the moves needed if pieces could pass through one another.
//!
//! It never overestimates, because any solution sends each piece to some target of its army, no two
//! to the same one, by at least the empty-board distance; the bound is the cheapest such pairing.
//! One move changes it by one at most, so it is consistent as well.
//!
//! Under `plays` a piece that is not on a target needs one play. When turns alternate, the colour
//! with more to do sets the pace. An army too large to match counts each piece's nearest target.

use super::matching::{Costs, MAX_DISTANCE, MAX_TARGETS, Matching};
use crate::board::Adjacency;
use crate::limits::{Budget, Lease, Stop};
use crate::number::{fit, ones};
use crate::puzzle::Color;
use crate::search::model::{Demand, Direction, Model, Placement, Step};

enum Route {
    /// The distance from each square to the army's nearest target.
    Nearest(Vec<i32>),
    /// The index of the matching that a piece on each square takes part in: one for each component.
    Matched(Vec<usize>),
}

/// The tables of the bound on the steps that a search in one direction has left.
pub(in crate::search) struct Assignment<'a> {
    model: &'a Model,
    direction: Direction,
    routes: Vec<Route>,
    costs: Vec<Costs>,
    lease: Lease,
}

impl<'a> Assignment<'a> {
    /// Each piece must be able to reach a target of its own, as `obstacles` makes sure.
    pub fn new(model: &'a Model, budget: &Budget, direction: Direction) -> Result<Self, Stop> {
        let home = |square: usize| model.start.army_at(square).map_or(Demand::Empty, Demand::Army);
        let demands = if direction == Direction::Forward {
            model.demands.clone()
        } else {
            (0..model.squares.len()).map(home).collect()
        };
        let mut assignment = Self {
            model,
            direction,
            routes: Vec::new(),
            costs: Vec::new(),
            lease: budget.lease(0)?,
        };
        for army in 0..model.armies.len() {
            assignment.lease.grow(8 * model.squares.len())?;
            let route = assignment.matched(budget, army, &demands)?.unwrap_or_else(|| {
                let distances = model
                    .table(army)
                    .distances((0..demands.len()).filter(|&square| demands[square].accepts(army)));
                let most = if model.rules.chains_moves() { 1 } else { fit(model.squares.len()) };
                Route::Nearest(
                    distances.into_iter().map(|distance| fit(distance.min(most))).collect(),
                )
            });
            assignment.routes.push(route);
        }
        Ok(assignment)
    }

    fn matched(
        &mut self,
        budget: &Budget,
        army: usize,
        demands: &[Demand],
    ) -> Result<Option<Route>, Stop> {
        let (model, table) = (self.model, self.model.table(army));
        budget.check()?;
        if model.rules.chains_moves() || model.armies[army].count == 1 {
            return Ok(None);
        }
        let (mut matching_of, mut all_costs) = (vec![0; model.squares.len()], Vec::new());
        for component in table.steps.components() {
            let with = |demand: Demand| {
                component.iter().copied().filter(move |&square| demands[square] == demand)
            };
            match component.iter().filter(|&&square| model.start.holds(army, square)).count() {
                0 => {}
                pieces if pieces > MAX_TARGETS => return Ok(None),
                pieces => {
                    let mut distances = with(Demand::Army(army))
                        .map(|target| budget.check().map(|()| table.distances([target])))
                        .collect::<Result<Vec<_>, Stop>>()?;
                    let is_exact = distances.len() == pieces;
                    // Pieces that the goal does not place only have to reach a square that takes anything.
                    distances.resize(pieces, table.distances(with(Demand::Anything)));
                    if distances.iter().flatten().any(|&distance| {
                        distance > MAX_DISTANCE && distance != Adjacency::UNREACHED
                    }) {
                        return Ok(None);
                    }
                    let sides = table.sides.as_ref().filter(|_| is_exact).map(|sides| {
                        with(Demand::Army(army)).map(|target| sides[target]).collect()
                    });
                    for &square in &component {
                        matching_of[square] = self.costs.len() + all_costs.len();
                    }
                    let costs =
                        Costs::new(&distances.iter().map(Vec::as_slice).collect::<Vec<_>>(), sides);
                    self.lease.grow(costs.bytes())?;
                    all_costs.push(costs);
                }
            }
        }
        self.costs.append(&mut all_costs);
        Ok(Some(Route::Matched(matching_of)))
    }

    pub fn estimator(&self) -> Estimator<'_> {
        let placement = Placement::new(self.model.armies.len(), self.model.squares.len());
        Estimator {
            assignment: self,
            matchings: self.costs.iter().map(Matching::new).collect(),
            placement,
            needs: [0; 2],
        }
    }
}

/// One thread's running value of the bound. Moving to a similar position costs little.
pub(in crate::search) struct Estimator<'a> {
    assignment: &'a Assignment<'a>,
    matchings: Vec<Matching<'a>>,
    placement: Placement,
    /// The moves needed by all but the black pieces, and by those.
    needs: [i32; 2],
}

impl Estimator<'_> {
    #[inline]
    fn side(&self, army: usize) -> usize {
        (self.assignment.model.armies[army].piece.color == Some(Color::Black)).into()
    }

    #[inline]
    fn bound(&self, [white, black]: [i32; 2], turn: Color) -> usize {
        if !self.assignment.model.rules.alternate() {
            return fit(white + black);
        }
        let white_is_next =
            (turn == Color::White) == (self.assignment.direction == Direction::Forward);
        fit((2 * white - i32::from(white_is_next)).max(2 * black - i32::from(!white_is_next)))
    }

    /// Moves to `placement` and returns its bound.
    pub fn go_to(&mut self, placement: &Placement) -> usize {
        for (army, route) in self.assignment.routes.iter().enumerate() {
            let (old, new) = (self.placement.set(army), placement.set(army));
            let mut change = 0;
            // Pieces leave before others arrive, so that an arrival always finds a free target.
            for (arriving, now, then) in [(false, old, new), (true, new, old)] {
                for (index, (now, then)) in now.iter().zip(then).enumerate() {
                    for square in ones(now & !then).map(|bit| index * 64 + bit) {
                        change += match route {
                            Route::Nearest(distances) => {
                                if arriving {
                                    distances[square]
                                } else {
                                    -distances[square]
                                }
                            }
                            Route::Matched(matching_of) => {
                                let matching = &mut self.matchings[matching_of[square]];
                                let before = matching.total;
                                if arriving {
                                    matching.insert(square);
                                } else {
                                    matching.remove(square);
                                }
                                matching.total - before
                            }
                        };
                    }
                }
            }
            self.needs[self.side(army)] += change;
        }
        self.placement.copy_from(placement);
        self.bound(self.needs, placement.turn)
    }

    /// The bound one `step` on from the current position.
    #[inline]
    pub fn after(&mut self, step: Step) -> usize {
        let mut needs = self.needs;
        needs[self.side(step.army)] += match &self.assignment.routes[step.army] {
            Route::Nearest(distances) => distances[step.to] - distances[step.from],
            Route::Matched(matching_of) => {
                self.matchings[matching_of[step.from]].change(step.from, step.to)
            }
        };
        self.bound(needs, self.placement.turn.other())
    }

    /// A height for each square that a move changes by one at most, and down which the
    /// army's pieces must go by as much as its share of the bound.
    pub fn potential(&self, army: usize, square: usize) -> i32 {
        match &self.assignment.routes[army] {
            Route::Nearest(distances) => distances[square],
            Route::Matched(matching_of) => {
                self.matchings[matching_of[square]].potential(square).into()
            }
        }
    }
}
