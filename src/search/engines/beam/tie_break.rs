//! Breaks the ties of a beam, which are many: on a roomy board most orders of moves look alike.
//!
//! What goes wrong is leaving the awkward squares for last, when the ways to them are blocked. Each
//! style has its own idea of awkward, and none is best on every board, so they take turns.

use crate::board::Node;
use crate::limits::{Budget, Lease, Stop};
use crate::number::fit;
use crate::search::model::{ArmyId, Model, Placement, SquareId, Step};

/// Distances count up to this, which keeps the penalty of 1,000 pieces within 28 bits.
const HORIZON: u32 = 30;
/// Keeps every penalty above zero.
const LEVEL: u32 = 8 * HORIZON * HORIZON;
const MOST_LANDMARKS: usize = 64;

/// By army and square: how badly a piece there is placed for the long run.
pub(crate) struct TieBreak {
    by_army: Vec<Vec<u32>>,
    _lease: Lease,
}

impl TieBreak {
    pub fn new(model: &Model, budget: &Budget, style: usize) -> Result<Self, Stop> {
        let lease = budget.lease(model.armies.len() * model.squares.len() * size_of::<u32>())?;
        let for_army = |army: ArmyId| {
            let graph = model.table(army);
            let (targets, others): (Vec<SquareId>, Vec<SquareId>) =
                model.square_ids().partition(|&square| model.demands[square].accepts(army));
            if style.is_multiple_of(4) {
                // Far from the targets as a whole.
                let landmarks = targets
                    .iter()
                    .step_by(targets.len().div_ceil(MOST_LANDMARKS.min(model.armies[army].count)));
                let add = |sums: Vec<u32>, &target: &SquareId| {
                    sums.iter()
                        .zip(graph.distances([target]))
                        .map(|(sum, distance)| sum + distance.min(HORIZON))
                        .collect()
                };
                return landmarks.fold(vec![0; graph.len()], add);
            }
            // Far outside the targets; or not deep inside them, or on one that others need to pass.
            let outside = graph.distances(targets);
            let inside = graph.distances(others);
            let penalty = |square: SquareId| {
                let (out, deep, degree): (u32, u32, u32) = (
                    outside[square].min(HORIZON),
                    inside[square].min(HORIZON),
                    fit(graph.degree(square).min(8)),
                );

                match (style % 4, out) {
                    (1, 0) => LEVEL + degree - 8 - deep,
                    (1, _) => LEVEL + out * out,
                    (_, 0) => LEVEL + degree - 8 * deep * deep,
                    (2, _) => LEVEL + 8 * out * out + degree,
                    _ => LEVEL + 8 * out * out - degree,
                }
            };
            model.square_ids().map(penalty).collect()
        };
        let by_army = model.army_ids().map(|army| budget.check().map(|()| for_army(army)));
        Ok(Self { by_army: by_army.collect::<Result<_, _>>()?, _lease: lease })
    }

    #[inline]
    pub fn of(&self, placement: &Placement) -> u32 {
        self.by_army
            .iter()
            .enumerate()
            .map(|(army, penalties)| {
                placement.squares(ArmyId::new(army)).map(|square| penalties[square]).sum::<u32>()
            })
            .sum()
    }

    #[inline]
    pub fn after(&self, before: u32, step: Step) -> u32 {
        before + self.by_army[step.army][step.to] - self.by_army[step.army][step.from]
    }
}
