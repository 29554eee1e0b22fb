//! What is left of a puzzle when all edges but a few are contracted: regions that count pieces.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use crate::board::Node;
use crate::number::{fit, float};
use crate::search::model::{ArmyId, Demand, Model, SquareId};

pub(crate) type Edge = (SquareId, SquareId);

pub(crate) const MOST_SORTS: usize = 8;
/// The pieces of each sort.
pub(crate) type Counts = [u8; MOST_SORTS];

/// A piece of one sort goes from one region to another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Crossing {
    pub sort: usize,
    pub from: usize,
    pub to: usize,
}

#[derive(Clone, Default)]
pub(crate) struct Region {
    pub squares: usize,
    /// The pieces and the empty squares that the goal wants in it.
    pub wanted: Counts,
    pub wanted_empty: usize,
}

pub(crate) struct Regions {
    pub all: Vec<Region>,
    /// The region of each square, and the sort of each army.
    pub region_of: Vec<usize>,
    pub sort_of: Vec<usize>,
    /// The pieces of each sort, and the empty squares.
    pub totals: Counts,
    pub sorts: usize,
    pub empty: usize,
}

impl Regions {
    /// Keeps the `kept` among `edges`, which are sorted indices. `None` if the sorts are too many.
    pub fn new(model: &Model, demands: &[Demand], edges: &[Edge], kept: &[usize]) -> Option<Self> {
        let mut joined = UnionFind::<usize>::new(model.squares.len());
        let mut kept = kept.iter().peekable();
        for (index, (square, other)) in edges.iter().enumerate() {
            if kept.next_if_eq(&&index).is_none() {
                joined.union(square.index(), other.index());
            }
        }
        let region_of = numbered(joined.into_labeling());
        // Armies that move alike and are bound for one region need not be told apart.
        let nature = |army: ArmyId| {
            let targets = demands.iter().positions(|&demand| demand == Demand::Army(army));
            let regions = targets.map(|square| region_of[square]).collect_vec();
            let is_plain = regions.len() == model.armies[army].count && regions.iter().all_equal();
            let own = (!is_plain && !regions.is_empty()).then_some(army);
            (model.armies[army].table, regions.first().copied(), own)
        };
        let sort_of = numbered(model.army_ids().map(nature).collect());
        let sorts = sort_of.iter().max()? + 1;
        if sorts > MOST_SORTS {
            return None;
        }
        let mut totals = Counts::default();
        for (army, &sort) in model.armies.iter().zip(&sort_of) {
            totals[sort] += fit::<u8, _>(army.count);
        }
        let mut all = vec![Region::default(); region_of.iter().max()? + 1];
        for (&region, demand) in region_of.iter().zip(demands) {
            all[region].squares += 1;
            match demand {
                Demand::Anything => {}
                Demand::Empty => all[region].wanted_empty += 1,
                Demand::Army(army) => all[region].wanted[sort_of[*army]] += 1,
            }
        }
        Some(Self { all, region_of, sort_of, totals, sorts, empty: model.empty_count() })
    }

    /// The moves along the `kept` edges that change a count.
    pub fn crossings(&self, model: &Model, kept: impl Iterator<Item = Edge>) -> Vec<Crossing> {
        let mut crossings = Vec::new();
        for ((square, other), army) in kept.cartesian_product(model.army_ids()) {
            let (sort, from, to) =
                (self.sort_of[army], self.region_of[square], self.region_of[other]);
            if from != to && model.table(army).steps.has_edge(square, other) {
                crossings
                    .extend([Crossing { sort, from, to }, Crossing { sort, from: to, to: from }]);
            }
        }
        crossings.into_iter().sorted_unstable().dedup().collect()
    }

    /// The most pieces of each sort that a region can hold.
    pub fn most(&self, region: &Region) -> impl Iterator<Item = usize> + Clone {
        self.totals[..self.sorts].iter().map(|&total| usize::from(total).min(region.squares))
    }

    /// All that a region can hold.
    pub fn fillings(&self, region: &Region) -> Vec<Counts> {
        let mut fillings = vec![(Counts::default(), region.squares)];
        for (sort, most) in self.most(region).enumerate() {
            let extended = |(mut counts, room): (Counts, usize)| {
                (0..=most.min(room)).map(move |count| {
                    counts[sort] = fit(count);
                    (counts, room - count)
                })
            };
            fillings = fillings.into_iter().flat_map(extended).collect();
        }
        fillings
            .into_iter()
            .filter(|&(_, room)| room <= self.empty)
            .map(|(counts, _)| counts)
            .collect()
    }

    /// No fewer than its positions: the largest region's filling follows from the others'.
    pub fn size(&self) -> f64 {
        let ways = |region: &Region| {
            // The ways to have each number of pieces, with the sorts so far.
            let mut ways = vec![1.0];
            for most in self.most(region) {
                let with_sort = |pieces: usize| {
                    ways.iter().take(pieces + 1).skip(pieces.saturating_sub(most)).sum::<f64>()
                };
                ways = (0..(ways.len() + most).min(region.squares + 1)).map(with_sort).collect();
            }
            ways.iter().skip(region.squares.saturating_sub(self.empty)).sum::<f64>()
        };
        let largest = self.all.iter().position_max_by_key(|region| region.squares);
        let others = self.all.iter().enumerate().filter(|&(index, _)| Some(index) != largest);
        others
            .map(
                |(_, region)| {
                    if region.squares == 1 { float(self.sorts + 1) } else { ways(region) }
                },
            )
            .product()
    }
}

/// A number from 0 for each item, the same for equal ones.
fn numbered<Item: Ord + Clone>(items: Vec<Item>) -> Vec<usize> {
    let distinct = items.iter().cloned().sorted_unstable().dedup().collect_vec();
    items.into_iter().map(|item| distinct.partition_point(|other| *other < item)).collect()
}
