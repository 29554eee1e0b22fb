//! The assignment bound: the moves that are needed if pieces can pass through one another.
//!
//! It requires only that pieces move along their graphs. Any solution sends each piece to a target
//! of its army, and no two pieces to the same target. Each piece makes at least as many moves as
//! its distance on the empty board. So the cheapest matching of pieces to targets never
//! overestimates. One move changes its cost by one at most, so the bound is consistent as well.
//!
//! There are three special cases:
//!
//! - In an army that is too large to match, each piece counts the distance to its nearest target.
//! - Under the `plays` metric, each piece that is not on a target counts one play.
//! - When turns alternate, a colour that needs `n` moves needs `2n` steps, or `2n - 1` if it moves
//!   first. The bound is the greater of the two colours' needs.
//!
//! An *army* is a set of pieces that the search does not tell apart.

use super::hungarian::{MAX_TARGETS, Matching, TargetDistances};
use crate::board::{Node, UNREACHED};
use crate::limits::{Budget, Lease, Stop};
use crate::number::{fit, ones};
use crate::puzzle::Color;
use crate::search::model::{ArmyId, Demand, Direction, Model, Placement, Property, SquareId, Step};

/// How the moves that one army needs are counted.
enum Counting {
    /// Each piece goes to its nearest target. This holds the distance from each square.
    Nearest(Vec<i32>),
    /// Pieces are matched to targets, separately in each component of the army's graph. This holds,
    /// for each square, the index of its component in [`Assignment::components`].
    Matched(Vec<usize>),
}

struct ArmyBound {
    counting: Counting,
    is_black: bool,
}

/// The tables of the bound on the steps that a search in one direction has left.
pub(crate) struct Assignment {
    direction: Direction,
    alternates: bool,
    squares: usize,
    armies: Vec<ArmyBound>,
    /// The distances for each matching, of all armies.
    components: Vec<TargetDistances>,
    /// Whether the bound is that of a cheapest matching for every army.
    pub is_complete: bool,
    /// Keeps the memory of the other fields counted against the memory limit.
    lease: Lease,
}

impl Assignment {
    pub const REQUIRES: &[Property] = &[Property::PebbleMoves];

    /// Each piece must be able to reach a target of its own. `solvability` checks that first.
    pub fn new(model: &Model, budget: &Budget, direction: Direction) -> Result<Self, Stop> {
        let squares = model.squares.len();
        let demands = model.demands_of(direction);
        let mut assignment = Self {
            direction,
            alternates: model.properties.alternates,
            squares,
            armies: Vec::new(),
            components: Vec::new(),
            is_complete: true,
            lease: budget.lease(8 * squares * model.armies.len())?,
        };
        for army in model.army_ids() {
            let matched = assignment.add_matchings(model, budget, army, &demands)?;
            // The nearest target of a lone piece is its cheapest matching.
            assignment.is_complete &= matched.is_some() || model.armies[army].count == 1;
            assignment.armies.push(ArmyBound {
                counting: matched.unwrap_or_else(|| nearest_targets(model, army, &demands)),
                is_black: model.armies[army].piece.color == Some(Color::Black),
            });
        }
        Ok(assignment)
    }

    /// Adds the tables for matching `army` to its targets. Returns `None` if a matching would tell
    /// no more than the nearest targets do, or if there are too many pieces or they are too far.
    fn add_matchings(
        &mut self,
        model: &Model,
        budget: &Budget,
        army: ArmyId,
        demands: &[Demand],
    ) -> Result<Option<Counting>, Stop> {
        budget.check()?;
        if !model.has(&[Property::UnitMoves]) || model.armies[army].count == 1 {
            return Ok(None);
        }
        let table = model.table(army);
        let mut component_of = vec![0; model.squares.len()];
        let mut components = Vec::new();
        for component in table.steps.components() {
            let squares_with = |demand: Demand| {
                component.iter().copied().filter(move |&square| demands[square] == demand)
            };
            let targets = squares_with(Demand::Army(army));
            let pieces =
                component.iter().filter(|&&square| model.start.holds(army, square)).count();
            if pieces == 0 {
                continue;
            }
            if pieces > model.tuning.most_matched.min(MAX_TARGETS) {
                return Ok(None);
            }
            let mut distances = targets
                .clone()
                .map(|target| budget.check().map(|()| table.distances([target])))
                .collect::<Result<Vec<_>, Stop>>()?;
            let places_every_piece = distances.len() == pieces;
            // Each piece that the goal does not place gets a stand-in for a target: the nearest
            // square that accepts anything.
            distances.resize(pieces, table.distances(squares_with(Demand::Anything)));
            let is_too_far = |&distance: &u32| {
                distance != UNREACHED && distance as usize > model.tuning.most_matched_distance
            };
            if distances.iter().flatten().any(is_too_far) {
                return Ok(None);
            }
            // A stand-in is not one square, so it lies on neither side of a bipartite graph.
            let sides = if places_every_piece { table.sides.as_ref() } else { None };
            let target_sides = sides.map(|sides| targets.map(|target| sides[target]).collect());
            for &square in &component {
                component_of[square] = self.components.len() + components.len();
            }
            let distances = TargetDistances::new(&distances, target_sides);
            self.lease.grow(distances.bytes())?;
            components.push(distances);
        }
        self.components.append(&mut components);
        Ok(Some(Counting::Matched(component_of)))
    }

    /// An estimator whose current position is the empty board.
    pub fn estimator(&self) -> AssignmentEstimator<'_> {
        AssignmentEstimator {
            assignment: self,
            matchings: self.components.iter().map(Matching::new).collect(),
            placement: Placement::new(self.armies.len(), self.squares),
            moves_needed: [0; 2],
        }
    }
}

fn nearest_targets(model: &Model, army: ArmyId, demands: &[Demand]) -> Counting {
    let is_own = |square: &SquareId| demands[*square] == Demand::Army(army);
    // A piece may end on a square that accepts anything only if the goal leaves some piece over.
    let has_spare_pieces = model.square_ids().filter(is_own).count() != model.armies[army].count;
    let targets = model
        .square_ids()
        .filter(|square| is_own(square) || has_spare_pieces && demands[*square].accepts(army));
    let distances = model.table(army).distances(targets);
    // Under `plays`, one step can cover any distance.
    let cap = if model.has(&[Property::UnitMoves]) { fit(model.squares.len()) } else { 1 };
    Counting::Nearest(distances.into_iter().map(|distance| fit(distance.min(cap))).collect())
}

/// Evaluates the bound for one thread. It repairs its matchings for the pieces that have moved, so
/// it is fastest on positions that differ little from the current one.
pub(crate) struct AssignmentEstimator<'a> {
    assignment: &'a Assignment,
    /// One for each of the assignment's components.
    matchings: Vec<Matching<'a>>,
    /// The current position.
    placement: Placement,
    /// The moves that the white and colourless pieces need, and the moves that the black ones need.
    moves_needed: [i32; 2],
}

impl AssignmentEstimator<'_> {
    #[inline]
    fn bound(&self, [white, black]: [i32; 2], turn: Color) -> usize {
        if !self.assignment.alternates {
            return fit(white + black);
        }
        // A backward search first takes back a move of the colour whose turn it is not.
        let white_is_next =
            (turn == Color::White) == (self.assignment.direction == Direction::Forward);
        fit((2 * white - i32::from(white_is_next)).max(2 * black - i32::from(!white_is_next)))
    }

    /// Makes `placement` the current position, and returns its bound.
    pub fn go_to(&mut self, placement: &Placement) -> usize {
        for (army, bound) in (0..).map(ArmyId::new).zip(&self.assignment.armies) {
            let old = self.placement.set(army);
            let new = placement.set(army);
            let mut change = 0;
            // Pieces leave before others arrive, so that an arrival always finds a free target.
            for (arriving, with_piece, without_piece) in [(false, old, new), (true, new, old)] {
                for (word, (with, without)) in with_piece.iter().zip(without_piece).enumerate() {
                    for square in ones(with & !without).map(|bit| SquareId::new(word * 64 + bit)) {
                        change += match &bound.counting {
                            Counting::Nearest(distances) if arriving => distances[square],
                            Counting::Nearest(distances) => -distances[square],
                            Counting::Matched(component_of) => {
                                let matching = &mut self.matchings[component_of[square]];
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
            self.moves_needed[usize::from(bound.is_black)] += change;
        }
        self.placement.copy_from(placement);
        self.bound(self.moves_needed, placement.turn)
    }

    /// The bound of the position that `step` leads to. The current position stays as it is.
    #[inline]
    pub fn after(&mut self, step: Step) -> usize {
        let ArmyBound { counting, is_black } = &self.assignment.armies[step.army];
        let mut moves_needed = self.moves_needed;
        moves_needed[usize::from(*is_black)] += match counting {
            Counting::Nearest(distances) => distances[step.to] - distances[step.from],
            Counting::Matched(component_of) => {
                self.matchings[component_of[step.from]].change(step.from, step.to)
            }
        };
        self.bound(moves_needed, self.placement.turn.other())
    }
}
