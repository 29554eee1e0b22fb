//! Breaks the ties of a beam, which are many: on a roomy board most orders of moves look alike.
//!
//! What goes wrong is leaving the awkward squares for last, when the ways to them are blocked. So
//! each army has a penalty for each square, and the position with the lower sum is preferred. An
//! army's *targets* are the squares that it may end on. There are four styles of penalty. None is
//! best on every board, so the rounds use them in turn.

use crate::board::Node;
use crate::limits::{Budget, Lease, Stop};
use crate::number::fit;
use crate::search::model::{ArmyId, Model, Placement, SquareId, Step};

/// Distances count only up to this, which keeps the penalty of 1,000 pieces within 28 bits.
const MAX_DISTANCE: u32 = 30;
/// This is added to the penalties so that none is negative.
const BASE: u32 = 8 * MAX_DISTANCE * MAX_DISTANCE;
const MAX_LANDMARKS: usize = 64;

pub(crate) struct TieBreak {
    /// By army and square: how badly a piece there is placed for the long run.
    by_army: Vec<Vec<u32>>,
    _lease: Lease,
}

impl TieBreak {
    pub fn new(model: &Model, budget: &Budget, round: usize) -> Result<Self, Stop> {
        let lease = budget.lease(model.armies.len() * model.squares.len() * size_of::<u32>())?;
        let mut by_army = Vec::new();
        for army in model.army_ids() {
            budget.check()?;
            by_army.push(penalties(model, army, round % 4));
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
///
/// Style 0 adds up the distances to a sample of the targets. The other styles penalise a square for
/// being far outside the targets. Among the targets, they favour those deep inside, and those with
/// few moves, which other pieces have no need to pass.
fn penalties(model: &Model, army: ArmyId, style: usize) -> Vec<u32> {
    let graph = model.table(army);
    let (targets, others): (Vec<SquareId>, Vec<SquareId>) =
        model.square_ids().partition(|&square| model.demands[square].accepts(army));
    if style == 0 {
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
        let outside = to_targets[square].min(MAX_DISTANCE);
        let inside = to_others[square].min(MAX_DISTANCE);
        let degree: u32 = fit(graph.degree(square).min(8));
        match (style, outside) {
            (1, 0) => BASE + degree - 8 - inside,
            (1, _) => BASE + outside * outside,
            (_, 0) => BASE + degree - 8 * inside * inside,
            (2, _) => BASE + 8 * outside * outside + degree,
            _ => BASE + 8 * outside * outside - degree,
        }
    };
    model.square_ids().map(penalty).collect()
}
