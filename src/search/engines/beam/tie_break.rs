//! Breaks the ties of a beam, which are many: on a roomy board most orders of moves look alike.
//!
//! An *army* is a set of pieces that the search does not tell apart.
//!
//! An army's *targets* are the squares that it may end on. Some targets are awkward: they lie deep
//! among the others, or few moves lead to them. If those are left for last, the ways to them are
//! blocked by then. So each army has a *penalty* for each square, and of two positions the one
//! whose pieces have the lower sum of penalties is preferred.
//!
//! There are four styles of penalty. Their formulas are heuristics, and none is best on every
//! board, so the beam's rounds use them in turn.

use crate::board::Node;
use crate::limits::{Budget, Lease, Stop};
use crate::number::fit;
use crate::search::model::{ArmyId, Model, Placement, SquareId, Step};

/// Distances count only up to this. That keeps the sum for 1,000 pieces within the 28 bits that a
/// rating in `search.rs` has for it.
const MAX_DISTANCE: u32 = 30;
/// A square's *degree*, its number of moves, counts only up to this.
const MAX_DEGREE: u32 = 8;
/// What the steep styles multiply a squared distance by, so that it outweighs the degree.
const STEEPNESS: u32 = 8;
/// This is added to the penalties so that none is negative.
const BASE: u32 = STEEPNESS * MAX_DISTANCE * MAX_DISTANCE;
/// The most targets in the sample of [`PenaltyStyle::Landmarks`].
const MAX_LANDMARKS: usize = 64;

/// All styles but the first penalise a square for being far outside the targets. Among the targets
/// they favour those deep inside, and those of low degree, which other pieces have no need to pass.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PenaltyStyle {
    /// The sum of the distances to a sample of the targets.
    Landmarks,
    /// A target's depth is not squared, so it counts only as much as its degree.
    Gentle,
    /// A target's depth is squared. Outside the targets, squares of low degree are favoured, where
    /// a piece is out of the way.
    SteepAndAside,
    /// The same, but outside the targets it favours squares of high degree, where a piece has many
    /// ways on.
    SteepAndMobile,
}

impl PenaltyStyle {
    fn of_round(round: usize) -> Self {
        let styles = [Self::Landmarks, Self::Gentle, Self::SteepAndAside, Self::SteepAndMobile];
        styles[round % styles.len()]
    }
}

pub(crate) struct TieBreak {
    /// By army and square: how badly a piece there is placed for the long run.
    by_army: Vec<Vec<u32>>,
    /// Keeps the memory of the other fields counted against the memory limit.
    _lease: Lease,
}

impl TieBreak {
    pub fn new(model: &Model, budget: &Budget, round: usize) -> Result<Self, Stop> {
        let lease = budget.lease(model.armies.len() * model.squares.len() * size_of::<u32>())?;
        let mut by_army = Vec::new();
        for army in model.army_ids() {
            budget.check()?;
            by_army.push(penalties(model, army, PenaltyStyle::of_round(round)));
        }
        Ok(Self { by_army, _lease: lease })
    }

    /// The sum of the penalties of all pieces.
    #[inline]
    pub fn of(&self, placement: &Placement) -> u32 {
        let of_army = |(army, penalties): (usize, &Vec<u32>)| {
            placement.squares(ArmyId::new(army)).map(|square| penalties[square]).sum::<u32>()
        };
        self.by_army.iter().enumerate().map(of_army).sum()
    }

    /// The sum after `step`, given the sum `before` it.
    #[inline]
    pub fn after(&self, before: u32, step: Step) -> u32 {
        before + self.by_army[step.army][step.to] - self.by_army[step.army][step.from]
    }
}

/// An army's penalty for each square.
fn penalties(model: &Model, army: ArmyId, style: PenaltyStyle) -> Vec<u32> {
    let graph = model.table(army);
    let (targets, others): (Vec<SquareId>, Vec<SquareId>) =
        model.square_ids().partition(|&square| model.demands[square].accepts(army));
    if style == PenaltyStyle::Landmarks {
        let landmarks = MAX_LANDMARKS.min(model.armies[army].count);
        let mut sums = vec![0; graph.len()];
        for &target in targets.iter().step_by(targets.len().div_ceil(landmarks)) {
            for (sum, distance) in sums.iter_mut().zip(graph.distances([target])) {
                *sum += distance.min(MAX_DISTANCE);
            }
        }
        return sums;
    }
    let to_targets = graph.distances(targets);
    let to_others = graph.distances(others);
    let penalty = |square: SquareId| {
        let degree = fit::<u32, _>(graph.degree(square)).min(MAX_DEGREE);
        let is_target = to_targets[square] == 0;
        if is_target {
            let depth = to_others[square].min(MAX_DISTANCE);
            if style == PenaltyStyle::Gentle {
                // Taking off `MAX_DEGREE` puts every target below `BASE`, and so below all other
                // squares.
                BASE + degree - MAX_DEGREE - depth
            } else {
                BASE + degree - STEEPNESS * depth * depth
            }
        } else {
            let squared_distance = to_targets[square].min(MAX_DISTANCE).pow(2);
            match style {
                PenaltyStyle::SteepAndAside => BASE + STEEPNESS * squared_distance + degree,
                PenaltyStyle::SteepAndMobile => BASE + STEEPNESS * squared_distance - degree,
                PenaltyStyle::Gentle => BASE + squared_distance,
                PenaltyStyle::Landmarks => unreachable!("that style has returned above"),
            }
        }
    };
    model.square_ids().map(penalty).collect()
}
