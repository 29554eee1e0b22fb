//! The moves that a solution of a given length can afford.
//!
//! An *army* is a set of pieces that the search does not tell apart.
//!
//! An *arc* is one army's move from one square to another. An army's moves in any solution form a
//! flow from its start to its targets, and the cheapest flows add up to the assignment bound. Any
//! flow is longer than the cheapest by the sum of its arcs' *reduced costs*. So a solution with
//! `spare` moves more than the bound can use only arcs that some flow within `spare` uses.

use itertools::Itertools;

use crate::board::Node;
use crate::limits::{Budget, Lease, Stop};
use crate::search::bound::MinCostFlow;
use crate::search::model::{ArmyId, SquareId, Step};

/// An affordable arc. Its two costs are in the unit of [`Arcs::slack`].
pub(super) struct MoveArc {
    pub step: Step,
    /// What it costs each time that it is made.
    pub reduced_cost: usize,
    /// The least sum of reduced costs of any flow of its army that uses this arc.
    pub excess: usize,
}

pub(super) struct Arcs {
    /// In order of army.
    pub all: Vec<MoveArc>,
    /// What all reduced costs together may come to: in moves, or in pairs of moves if every
    /// reduced cost is even.
    pub slack: usize,
    /// Pairs of arcs that no flow within the length has both of.
    pub mutexes: Vec<(usize, usize)>,
}

impl Arcs {
    /// `spare` is the length less the assignment bound.
    pub fn new(flows: &[MinCostFlow<'_>], spare: usize) -> Self {
        let of_army = |(army, flow): (usize, &MinCostFlow<'_>)| {
            itertools::izip!(flow.moves(), flow.reduced_costs(), flow.excesses())
                .filter(|&(_, _, excess)| excess <= spare)
                .map(|((from, to), reduced_cost, excess)| MoveArc {
                    step: Step { army: ArmyId::new(army), from, to },
                    reduced_cost,
                    excess,
                })
                .collect_vec()
        };
        let mut all = flows.iter().enumerate().flat_map(of_army).collect_vec();
        let unit = if all.iter().all(|arc| arc.reduced_cost % 2 == 0) { 2 } else { 1 };
        for arc in &mut all {
            arc.reduced_cost /= unit;
            arc.excess /= unit;
        }
        Self { all, slack: spare / unit, mutexes: Vec::new() }
    }

    /// Fills in `mutexes`. They follow from the other clauses, but only by counting, which a SAT
    /// solver is bad at. Each costly arc is forced in turn, to see which others it leaves
    /// unaffordable.
    pub fn find_mutexes(
        &mut self,
        flows: &[MinCostFlow<'_>],
        spare: usize,
        budget: &Budget,
    ) -> Result<Lease, Stop> {
        let index_of: foldhash::HashMap<(ArmyId, SquareId, SquareId), usize> = self
            .all
            .iter()
            .enumerate()
            .map(|(index, MoveArc { step, .. })| ((step.army, step.from, step.to), index))
            .collect();
        let costly = self.all.iter().positions(|arc| arc.excess > 0).collect_vec();
        let lease = budget.lease(costly.len() * self.all.len() * size_of::<(usize, usize)>())?;
        let mutexes = budget.each(costly, |index| {
            let Step { army, from, to } = self.all[index].step;
            let forced = flows[army].forcing(from, to);
            // The spare moves that forcing this arc leaves. A pair of two costly arcs is met twice,
            // and is kept only from the later one.
            let left = flows[army].cost + spare - forced.cost;
            Ok(forced
                .moves()
                .zip(forced.excesses())
                .filter(|&(_, excess)| excess > left)
                .filter_map(|((from, to), _)| index_of.get(&(army, from, to)))
                .filter(|&&other| other < index || self.all[other].excess == 0)
                .map(|&other| (index, other))
                .collect_vec())
        })?;
        self.mutexes = mutexes.concat();
        Ok(lease)
    }
}
