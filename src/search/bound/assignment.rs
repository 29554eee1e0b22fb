//! The assignment bound: the moves needed if pieces could pass through one another.
//!
//! It requires only that pieces move along their graphs. It never overestimates, because any
//! solution sends each piece to some target of its army, no two to the same one, by at least the
//! empty-board distance; the bound is the cheapest such pairing. One move changes it by one at
//! most, so it is consistent as well.
//!
//! Under `plays` a piece that is not on a target needs one play. When turns alternate, the colour
//! with more to do sets the pace. An army too large to match counts each piece's nearest target.

use super::hungarian::{Costs, MAX_TARGETS, Matching};
use crate::board::{Node, UNREACHED};
use crate::limits::{Budget, Lease, Stop};
use crate::number::{fit, ones};
use crate::puzzle::Color;
use crate::search::model::{ArmyId, Demand, Direction, Model, Placement, Property, SquareId, Step};

/// How one army's share of the bound is worked out.
enum Share {
    /// The distance from each square to the army's nearest target.
    Nearest(Vec<i32>),
    /// The index of the matching that a piece on each square takes part in: one for each component.
    Matched(Vec<usize>),
}

/// The tables of the bound on the steps that a search in one direction has left.
pub(crate) struct Assignment {
    direction: Direction,
    alternates: bool,
    squares: usize,
    /// By army, with whether it is black.
    shares: Vec<(Share, bool)>,
    costs: Vec<Costs>,
    /// Whether no army is too large to match.
    pub is_complete: bool,
    lease: Lease,
}

impl Assignment {
    pub const REQUIRES: &[Property] = &[Property::PebbleMoves];

    /// Each piece must be able to reach a target of its own, as `impossible` makes sure.
    pub fn new(model: &Model, budget: &Budget, direction: Direction) -> Result<Self, Stop> {
        let squares = model.squares.len();
        let demands = model.demands_of(direction);
        let mut assignment = Self {
            direction,
            alternates: model.properties.alternates,
            squares,
            shares: Vec::new(),
            costs: Vec::new(),
            is_complete: true,
            lease: budget.lease(8 * squares * model.armies.len())?,
        };
        for army in model.army_ids() {
            let share = assignment.matched(model, budget, army, &demands)?.unwrap_or_else(|| {
                let own = |square: &SquareId| demands[*square] == Demand::Army(army);
                // Only a piece that the goal does not place may end on a square that takes
                // anything.
                let is_placed = model.square_ids().filter(own).count() == model.armies[army].count;
                let targets = model
                    .square_ids()
                    .filter(|square| own(square) || !is_placed && demands[*square].accepts(army));
                let distances = model.table(army).distances(targets);
                let most = if model.has(&[Property::UnitMoves]) { fit(squares) } else { 1 };
                Share::Nearest(
                    distances.into_iter().map(|distance| fit(distance.min(most))).collect(),
                )
            });
            assignment.is_complete &=
                matches!(share, Share::Matched(_)) || model.armies[army].count == 1;
            assignment.shares.push((share, model.armies[army].piece.color == Some(Color::Black)));
        }
        Ok(assignment)
    }

    fn matched(
        &mut self,
        model: &Model,
        budget: &Budget,
        army: ArmyId,
        demands: &[Demand],
    ) -> Result<Option<Share>, Stop> {
        budget.check()?;
        if !model.has(&[Property::UnitMoves]) || model.armies[army].count == 1 {
            return Ok(None);
        }
        let table = model.table(army);
        let mut matching_of = vec![0; model.squares.len()];
        let mut all_costs = Vec::new();
        for component in table.steps.components() {
            let with = |demand: Demand| {
                component.iter().copied().filter(move |&square| demands[square] == demand)
            };
            let pieces =
                component.iter().filter(|&&square| model.start.holds(army, square)).count();
            if pieces == 0 {
                continue;
            }
            if pieces > model.tuning.most_matched.min(MAX_TARGETS) {
                return Ok(None);
            }
            let mut distances = with(Demand::Army(army))
                .map(|target| budget.check().map(|()| table.distances([target])))
                .collect::<Result<Vec<_>, Stop>>()?;
            let is_exact = distances.len() == pieces;
            // Pieces that the goal does not place only have to reach a square that takes anything.
            distances.resize(pieces, table.distances(with(Demand::Anything)));
            let is_too_far = |&distance: &u32| {
                distance != UNREACHED && distance as usize > model.tuning.most_matched_distance
            };
            if distances.iter().flatten().any(is_too_far) {
                return Ok(None);
            }
            let sides = table.sides.as_ref().filter(|_| is_exact);
            let sides =
                sides.map(|sides| with(Demand::Army(army)).map(|target| sides[target]).collect());
            for &square in &component {
                matching_of[square] = self.costs.len() + all_costs.len();
            }
            let costs = Costs::new(&distances, sides);
            self.lease.grow(costs.bytes())?;
            all_costs.push(costs);
        }
        self.costs.append(&mut all_costs);
        Ok(Some(Share::Matched(matching_of)))
    }

    pub fn pairing(&self) -> Pairing<'_> {
        Pairing {
            assignment: self,
            matchings: self.costs.iter().map(Matching::new).collect(),
            placement: Placement::new(self.shares.len(), self.squares),
            needs: [0; 2],
        }
    }
}

/// One thread's running value of the bound. Moving to a similar position costs little.
pub(crate) struct Pairing<'a> {
    assignment: &'a Assignment,
    matchings: Vec<Matching<'a>>,
    placement: Placement,
    /// The moves needed by all but the black pieces, and by those.
    needs: [i32; 2],
}

impl Pairing<'_> {
    #[inline]
    fn bound(&self, [white, black]: [i32; 2], turn: Color) -> usize {
        if !self.assignment.alternates {
            return fit(white + black);
        }
        let white_is_next =
            (turn == Color::White) == (self.assignment.direction == Direction::Forward);
        fit((2 * white - i32::from(white_is_next)).max(2 * black - i32::from(!white_is_next)))
    }

    /// Moves to `placement` and returns its bound.
    pub fn go_to(&mut self, placement: &Placement) -> usize {
        for (army, (share, is_black)) in (0..).map(ArmyId::new).zip(&self.assignment.shares) {
            let old = self.placement.set(army);
            let new = placement.set(army);
            let mut change = 0;
            // Pieces leave before others arrive, so that an arrival always finds a free target.
            for (arriving, now, then) in [(false, old, new), (true, new, old)] {
                for (index, (now, then)) in now.iter().zip(then).enumerate() {
                    for square in ones(now & !then).map(|bit| SquareId::new(index * 64 + bit)) {
                        change += match share {
                            Share::Nearest(distances) if arriving => distances[square],
                            Share::Nearest(distances) => -distances[square],
                            Share::Matched(matching_of) => {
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
            self.needs[usize::from(*is_black)] += change;
        }
        self.placement.copy_from(placement);
        self.bound(self.needs, placement.turn)
    }

    /// The bound one `step` on from the current position.
    #[inline]
    pub fn after(&mut self, step: Step) -> usize {
        let (share, is_black) = &self.assignment.shares[step.army];
        let mut needs = self.needs;
        needs[usize::from(*is_black)] += match share {
            Share::Nearest(distances) => distances[step.to] - distances[step.from],
            Share::Matched(matching_of) => {
                self.matchings[matching_of[step.from]].change(step.from, step.to)
            }
        };
        self.bound(needs, self.placement.turn.other())
    }

    /// A potential for each square that a move changes by one at most, and by which the army's
    /// pieces must fall by as much as its share of the bound.
    pub fn potential(&self, army: ArmyId, square: SquareId) -> i32 {
        match &self.assignment.shares[army].0 {
            Share::Nearest(distances) => distances[square],
            Share::Matched(matching_of) => {
                self.matchings[matching_of[square]].potential(square).into()
            }
        }
    }
}
