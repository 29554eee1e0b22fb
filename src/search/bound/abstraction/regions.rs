//! The abstraction of one group of edges: the puzzle that is left when all other edges are
//! contracted.
//!
//! An *army* is a set of pieces that the search does not tell apart.
//!
//! A position of the abstraction says only how many pieces of each sort are in each region. A
//! *sort* is one army, or several armies that the abstraction need not tell apart. The counts of
//! one region are called its *filling*.

use itertools::Itertools;

use crate::number::{fit, float};
use crate::search::bound::contraction::{Contraction, Crossing, GraphEdge, dense_ranks};
use crate::search::model::{ArmyId, Demand, Model};

const MAX_SORTS: usize = 8;
/// A number of pieces for each sort.
pub(super) type SortCounts = [u8; MAX_SORTS];

/// The size of a region, and what the goal asks of it.
#[derive(Clone, Default)]
pub(super) struct AbstractRegion {
    pub squares: usize,
    /// The goal needs at least these pieces here, and at least `wanted_empty` empty squares.
    pub wanted: SortCounts,
    pub wanted_empty: usize,
}

pub(super) struct AbstractPuzzle {
    pub contraction: Contraction,
    pub regions: Vec<AbstractRegion>,
    /// The sort of each army.
    pub sort_of: Vec<usize>,
    sort_count: usize,
    /// The number of pieces of each sort on the whole board.
    pub totals: SortCounts,
    /// The number of empty squares on the whole board.
    empty_squares: usize,
}

/// Armies with equal keys are one sort. They move alike, and either all of their pieces must end in
/// the same region, or the goal places none of their pieces.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct ArmyKey {
    move_table: usize,
    first_target_region: Option<usize>,
    /// The army itself, if its targets are such that it needs a sort of its own.
    kept_apart: Option<ArmyId>,
}

impl AbstractPuzzle {
    /// The abstraction that keeps those of `edges` whose indices are in `kept`, which must be
    /// sorted. Its goal is to meet `demands`. Returns `None` if there are too many sorts.
    pub fn new(
        model: &Model,
        demands: &[Demand],
        edges: &[GraphEdge],
        kept: &[usize],
    ) -> Option<Self> {
        let contraction = Contraction::new(model, edges, kept);
        let key = |army: ArmyId| {
            let targets = demands.iter().positions(|&demand| demand == Demand::Army(army));
            let regions = targets.map(|square| contraction.region_of[square]).collect_vec();
            let ends_in_one_region =
                regions.len() == model.armies[army].count && regions.iter().all_equal();
            ArmyKey {
                move_table: model.armies[army].table,
                first_target_region: regions.first().copied(),
                kept_apart: (!ends_in_one_region && !regions.is_empty()).then_some(army),
            }
        };
        let sort_of = dense_ranks(model.army_ids().map(key).collect());
        let sort_count = sort_of.iter().max()? + 1;
        if sort_count > MAX_SORTS {
            return None;
        }
        let mut totals = SortCounts::default();
        for (army, &sort) in model.armies.iter().zip(&sort_of) {
            totals[sort] += fit::<u8, _>(army.count);
        }
        let mut regions = vec![AbstractRegion::default(); contraction.region_count];
        for (&region, demand) in contraction.region_of.iter().zip(demands) {
            regions[region].squares += 1;
            match demand {
                Demand::Anything => {}
                Demand::Empty => regions[region].wanted_empty += 1,
                Demand::Army(army) => regions[region].wanted[sort_of[*army]] += 1,
            }
        }
        let empty_squares = model.empty_count();
        Some(Self { contraction, regions, sort_of, sort_count, totals, empty_squares })
    }

    /// The different moves of the abstraction, given the edges that it keeps.
    pub fn crossings(&self, model: &Model, kept: impl Iterator<Item = GraphEdge>) -> Vec<Crossing> {
        let crossings =
            kept.flat_map(|edge| self.contraction.crossings(model, &self.sort_of, edge));
        crossings.sorted_unstable().dedup().collect()
    }

    /// For each sort, the most pieces that `region` can hold.
    pub fn max_counts(&self, region: &AbstractRegion) -> impl Iterator<Item = usize> + Clone {
        self.totals[..self.sort_count].iter().map(|&total| usize::from(total).min(region.squares))
    }

    /// Every filling that `region` can have.
    pub fn fillings(&self, region: &AbstractRegion) -> Vec<SortCounts> {
        // Each filling of the sorts so far, with the number of squares that it leaves empty.
        let mut fillings = vec![(SortCounts::default(), region.squares)];
        for (sort, max_count) in self.max_counts(region).enumerate() {
            let add_sort = |(mut counts, empty): (SortCounts, usize)| {
                (0..=max_count.min(empty)).map(move |count| {
                    counts[sort] = fit(count);
                    (counts, empty - count)
                })
            };
            fillings = fillings.into_iter().flat_map(add_sort).collect();
        }
        let possible = fillings.into_iter().filter(|&(_, empty)| empty <= self.empty_squares);
        possible.map(|(counts, _)| counts).collect()
    }

    /// An upper bound on the number of positions: the product of the regions' numbers of fillings.
    /// The largest region is left out, because it must hold all pieces that the others do not.
    pub fn size(&self) -> f64 {
        let largest = self.regions.iter().position_max_by_key(|region| region.squares);
        let others = self.regions.iter().enumerate().filter(|&(index, _)| Some(index) != largest);
        others.map(|(_, region)| self.count_fillings(region)).product()
    }

    fn count_fillings(&self, region: &AbstractRegion) -> f64 {
        if region.squares == 1 {
            return float(self.sort_count + 1);
        }
        // `ways[n]` is the number of fillings that have `n` pieces, of the sorts so far.
        let mut ways = vec![1.0];
        for max_count in self.max_counts(region) {
            let with_this_sort = |pieces: usize| {
                ways.iter().take(pieces + 1).skip(pieces.saturating_sub(max_count)).sum::<f64>()
            };
            let length = (ways.len() + max_count).min(region.squares + 1);
            ways = (0..length).map(with_this_sort).collect();
        }
        let fewest_pieces = region.squares.saturating_sub(self.empty_squares);
        ways.iter().skip(fewest_pieces).sum()
    }
}
