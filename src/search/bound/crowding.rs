//! A bound for crowded boards, where pieces must wait for the empty squares to come round.
//!
//! It requires one goal, and steps that are single moves. Squares are merged into a few regions,
//! and a position is reduced to how many pieces of each army stand in each region. A piece may move
//! to a neighbouring region only if that has an empty square. Every real move is such a move, or
//! changes no count, so the distance in this smaller puzzle, which a breadth-first search
//! tabulates, never overestimates the real one.

use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;

use super::assignment::Assignment;
use crate::board::Node;
use crate::limits::{Budget, Lease, Stop};
use crate::number::{fit, float, ones};
use crate::search::model::{ArmyId, Model, Placement, Property, Step, squares_of};

pub(crate) struct Crowding {
    /// By army and square: what a piece there adds to a reduced position's number.
    weights: Vec<Vec<u64>>,
    distances: HashMap<u64, u16>,
    _lease: Lease,
}

impl Crowding {
    pub const REQUIRES: &[Property] =
        &[Property::PebbleMoves, Property::UnitMoves, Property::OneGoal];

    /// Builds the finest table of about `most` entries, if the regions can be made that coarse.
    pub fn new(
        model: &Model,
        budget: &Budget,
        assignment: &Assignment,
        most: usize,
    ) -> Result<Option<Self>, Stop> {
        let Some((regions, goal)) = regions(model, assignment, most).zip(model.goal.as_ref())
        else {
            return Ok(None);
        };
        let armies = model.armies.len();
        let widths = regions.iter().map(|region| region.count_ones().ilog2() + 1).collect_vec();
        let mut used = 0;
        let mut shifts = Vec::new();
        for width in &widths {
            shifts.push((used..).step_by(*width as usize).take(armies).collect_vec());
            used += width * fit::<u32, _>(armies);
        }
        if used > u64::BITS {
            return Ok(None);
        }
        let region_of =
            |square: usize| regions.iter().take_while(|region| *region >> square & 1 == 0).count();
        let weights = (0..armies)
            .map(|army| {
                (0..model.squares.len())
                    .map(|square| 1 << shifts[region_of(square)][army])
                    .collect()
            })
            .collect();
        let feeders = |region: u64, army: usize| {
            squares_of(region)
                .flat_map(|square| model.table(ArmyId::new(army)).moves(square))
                .map(|square| region_of(square.index()))
                .unique()
                .collect_vec()
        };
        let feeders = regions
            .iter()
            .map(|&region| (0..armies).map(|army| feeders(region, army)).collect_vec())
            .collect_vec();

        let mut table =
            Self { weights, distances: HashMap::new(), _lease: budget.lease(64 * most)? };
        let mut layer = vec![table.reduce(goal)];
        table.distances.insert(layer[0], 0);
        for distance in 1..u16::MAX {
            let mut next = Vec::new();
            for (index, &reduced) in layer.iter().enumerate() {
                if index % 4096 == 0 {
                    budget.check()?;
                }
                let count = |region: usize, army: usize| {
                    reduced >> shifts[region][army] & ((1 << widths[region]) - 1)
                };
                let has_room = |&region: &usize| {
                    (0..armies).map(|army| count(region, army)).sum::<u64>()
                        < regions[region].count_ones().into()
                };
                for (to, army) in (0..regions.len()).filter(has_room).cartesian_product(0..armies) {
                    for &from in feeders[to][army].iter().filter(|&&from| count(from, army) > 0) {
                        let moved = reduced - (1 << shifts[from][army]) + (1 << shifts[to][army]);
                        table.distances.entry(moved).or_insert_with(|| {
                            next.push(moved);
                            distance
                        });
                    }
                }
            }
            if next.is_empty() {
                return Ok(Some(table));
            }
            layer = next;
        }
        Ok(None)
    }

    pub fn entries(&self) -> usize {
        self.distances.len()
    }

    pub fn reduce(&self, placement: &Placement) -> u64 {
        self.weights
            .iter()
            .enumerate()
            .map(|(army, weights)| {
                placement.squares(ArmyId::new(army)).map(|square| weights[square]).sum::<u64>()
            })
            .sum()
    }

    #[inline]
    pub fn moved(&self, reduced: u64, step: Step) -> u64 {
        reduced - self.weights[step.army][step.from] + self.weights[step.army][step.to]
    }

    /// The bound on the steps to the goal; `None` if even the reduced puzzle has no solution.
    #[inline]
    pub fn bound(&self, reduced: u64) -> Option<usize> {
        self.distances.get(&reduced).map(|&distance| distance.into())
    }
}

/// Merges squares until the reduced puzzle is small enough. Only squares of equal potential are
/// merged, which keeps the bound at the start at least as high as the assignment bound.
fn regions(model: &Model, assignment: &Assignment, most: usize) -> Option<Vec<u64>> {
    let mut estimator = assignment.pairing();
    estimator.go_to(&model.start);
    let potentials = model
        .square_ids()
        .map(|square| model.army_ids().map(|army| estimator.potential(army, square)).collect_vec())
        .collect_vec();
    let potential = |region: u64| &potentials[region.trailing_zeros() as usize];
    let mut regions: Vec<u64> = (0..model.squares.len()).map(|square| 1 << square).collect();
    while reduced_positions(model, &regions) > float(most) {
        let touched = |region: u64| {
            let near = ones(region).fold(0, |near, square| {
                model.tables.iter().fold(near, |near, table| near | table.masks[square])
            });
            regions.iter().filter(|&other| other & near != 0).sum::<u64>()
        };
        let touched = regions.iter().map(|&region| touched(region)).collect_vec();
        // The shortcuts that a merge opens: each square gains the neighbours of the other region.
        let shortcuts = |&(a, b): &(usize, usize)| {
            regions[a].count_ones() * (touched[b] & !touched[a]).count_ones()
                + regions[b].count_ones() * (touched[a] & !touched[b]).count_ones()
        };
        let pairs = (0..regions.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let (a, b) = pairs
            .filter(|&(a, b)| potential(regions[a]) == potential(regions[b]))
            .min_by_key(shortcuts)?;
        regions[a] |= regions.remove(b);
    }
    Some(regions)
}

/// The number of ways to spread the armies over the regions.
fn reduced_positions(model: &Model, regions: &[u64]) -> f64 {
    let mut ways: HashMap<Vec<usize>, f64> =
        [(model.armies.iter().map(|army| army.count).collect(), 1.0)].into_iter().collect();
    let mut squares_left = model.squares.len();
    for region in regions {
        let size = region.count_ones() as usize;
        squares_left -= size;
        let mut next = HashMap::new();
        for (unplaced, count) in ways {
            for rest in unplaced
                .iter()
                .map(|&pieces| pieces.saturating_sub(size)..=pieces)
                .multi_cartesian_product()
            {
                let left: usize = rest.iter().sum();
                if left <= squares_left && unplaced.iter().sum::<usize>() - left <= size {
                    *next.entry(rest).or_insert(0.0) += count;
                }
            }
        }
        ways = next;
    }
    ways.into_values().sum()
}
