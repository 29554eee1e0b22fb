//! The moves that a solution of a given length can afford.

use itertools::Itertools;

use super::network::Network;
use crate::limits::{Budget, Lease, Stop};
use crate::search::model::Step;

/// A move that some flow within the length makes. Its prices are in the unit of [`Lanes::slack`].
pub(super) struct Lane {
    pub step: Step,
    /// What it costs each time that it is made.
    pub toll: usize,
    /// The least that its army's tolls come to if it is made at all.
    pub detour: usize,
}

pub(super) struct Lanes {
    /// In order of army.
    pub all: Vec<Lane>,
    /// What all tolls together may come to: in moves, or in pairs of moves if every toll is even.
    pub slack: usize,
    /// Pairs of lanes that no flow within the length has both of.
    pub rivals: Vec<(usize, usize)>,
}

impl Lanes {
    /// `spare` is the length less the floors.
    pub fn new(networks: &[Network<'_>], spare: usize) -> Self {
        let of_army = |(army, network): (usize, &Network<'_>)| {
            itertools::izip!(network.moves(), network.tolls(), network.detours())
                .filter(|&(_, _, detour)| detour <= spare)
                .map(|((from, to), toll, detour)| Lane {
                    step: Step { army, from, to },
                    toll,
                    detour,
                })
                .collect_vec()
        };
        let mut all = networks.iter().enumerate().flat_map(of_army).collect_vec();
        let unit = if all.iter().all(|lane| lane.toll % 2 == 0) { 2 } else { 1 };
        for lane in &mut all {
            (lane.toll, lane.detour) = (lane.toll / unit, lane.detour / unit);
        }
        Self { all, slack: spare / unit, rivals: Vec::new() }
    }

    /// Fills in `rivals`. They follow from the rest, but by counting, which a SAT solver is bad at.
    pub fn find_rivals(
        &mut self,
        networks: &[Network<'_>],
        spare: usize,
        budget: &Budget,
    ) -> Result<Lease, Stop> {
        let index_of: foldhash::HashMap<(usize, usize, usize), usize> = self
            .all
            .iter()
            .enumerate()
            .map(|(index, Lane { step, .. })| ((step.army, step.from, step.to), index))
            .collect();
        let costly = self.all.iter().positions(|lane| lane.detour > 0).collect_vec();
        let lease = budget.lease(costly.len() * self.all.len() * size_of::<(usize, usize)>())?;
        let rivals = budget.each(costly, |index| {
            let Step { army, from, to } = self.all[index].step;
            let forced = networks[army].forcing(from, to);
            let left = networks[army].floor + spare - forced.floor;
            Ok(forced
                .moves()
                .zip(forced.detours())
                .filter(|&(_, detour)| detour > left)
                .filter_map(|((from, to), _)| index_of.get(&(army, from, to)))
                .filter(|&&other| other < index || self.all[other].detour == 0)
                .map(|&other| (index, other))
                .collect_vec())
        })?;
        self.rivals = rivals.concat();
        Ok(lease)
    }
}
