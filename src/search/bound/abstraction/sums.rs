//! Looks a position up in the tables of some splits, and keeps up as it changes.

use std::sync::Arc;

use itertools::Itertools;

use super::regions::Edge;
use super::table::{Code, DistanceTable};
use crate::board::Node;
use crate::number::{fit, ones};
use crate::search::model::{ArmyId, Model, Placement, Property, SquareId, Step};

/// A table, with the edges whose moves it counts.
pub(crate) type Part = (Vec<Edge>, Arc<DistanceTable>);

const NO_TABLE: u16 = u16::MAX;

/// The additive bounds of a few splits.
pub(crate) struct Abstractions {
    /// Each with the split that it belongs to.
    tables: Vec<(Arc<DistanceTable>, usize)>,
    splits: usize,
    squares: usize,
    /// By army, square and table.
    weights: Vec<Code>,
    /// By a move's two squares and by split: the table that counts it.
    table_of: Vec<u16>,
    blank: Placement,
}

impl Abstractions {
    pub const REQUIRES: &[Property] =
        &[Property::PebbleMoves, Property::UnitMoves, Property::Leapers];
    /// The tables hold each count of pieces in a byte.
    pub const MOST_SQUARES: usize = 255;

    /// Each army is looked up as the one that `armies` names for it.
    pub(crate) fn new(model: &Model, splits: &[Vec<Part>], armies: &[ArmyId]) -> Self {
        let squares = model.squares.len();
        let mut tables = Vec::new();
        let mut table_of = vec![NO_TABLE; squares * squares * splits.len()];
        for (split, parts) in splits.iter().enumerate() {
            for (edges, table) in parts {
                for (from, to) in
                    edges.iter().flat_map(|&(one, other)| [(one, other), (other, one)])
                {
                    table_of[(from.index() * squares + to.index()) * splits.len() + split] =
                        fit(tables.len());
                }
                tables.push((table.clone(), split));
            }
        }
        let places = armies.iter().cartesian_product(model.square_ids());
        let weights = places
            .flat_map(|(&army, square)| {
                tables.iter().map(move |(table, _)| table.weight(army, square))
            })
            .collect();
        Self {
            tables,
            splits: splits.len(),
            squares,
            weights,
            table_of,
            blank: Placement::new(armies.len(), squares),
        }
    }

    #[inline]
    fn weights(&self, army: ArmyId, square: SquareId) -> &[Code] {
        &self.weights[(army.index() * self.squares + square.index()) * self.tables.len()..]
            [..self.tables.len()]
    }

    pub fn entries(&self) -> usize {
        self.tables.iter().map(|(table, _)| table.entries()).sum()
    }

    pub fn table_count(&self) -> usize {
        self.tables.len()
    }

    pub fn sums(&self) -> Sums<'_> {
        Sums {
            abstractions: self,
            placement: self.blank.clone(),
            codes: vec![0; self.tables.len()],
            distances: vec![0; self.tables.len()],
            totals: vec![0; self.splits],
        }
    }
}

/// What the splits say of one position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Estimate {
    /// The highest, which is a lower bound.
    pub bound: usize,
    /// The sum of all, which tells more positions apart.
    pub total: usize,
}

/// One thread's running values.
pub(crate) struct Sums<'a> {
    abstractions: &'a Abstractions,
    placement: Placement,
    /// By table.
    codes: Vec<Code>,
    distances: Vec<u8>,
    /// By split.
    totals: Vec<usize>,
}

impl Sums<'_> {
    pub fn go_to(&mut self, placement: &Placement) -> usize {
        for army in placement.armies() {
            let words = self.placement.set(army).iter().zip(placement.set(army));
            for (index, (&old, &new)) in words.enumerate() {
                let weights =
                    |bit: usize| self.abstractions.weights(army, SquareId::new(64 * index + bit));
                for weights in ones(new & !old).map(weights) {
                    self.codes
                        .iter_mut()
                        .zip(weights)
                        .for_each(|(code, &weight)| *code = code.wrapping_add(weight));
                }
                for weights in ones(old & !new).map(weights) {
                    self.codes
                        .iter_mut()
                        .zip(weights)
                        .for_each(|(code, &weight)| *code = code.wrapping_sub(weight));
                }
            }
        }
        self.placement.copy_from(placement);
        self.totals.fill(0);
        for ((table, split), (&code, distance)) in
            self.abstractions.tables.iter().zip(self.codes.iter().zip(&mut self.distances))
        {
            *distance = table.distance(code);
            self.totals[*split] += usize::from(*distance);
        }
        self.totals.iter().copied().max().unwrap_or(0)
    }

    #[inline]
    pub fn after(&self, step: Step) -> Estimate {
        let all = self.abstractions;
        let (leaving, arriving) =
            (all.weights(step.army, step.from), all.weights(step.army, step.to));
        let tables =
            &all.table_of[(step.from.index() * all.squares + step.to.index()) * all.splits..];
        let mut estimate = Estimate::default();
        for (&(mut total), &index) in self.totals.iter().zip(tables) {
            let index = usize::from(index);
            if let Some((table, _)) = all.tables.get(index) {
                let code = self.codes[index] - leaving[index] + arriving[index];
                total =
                    total + usize::from(table.distance(code)) - usize::from(self.distances[index]);
            }
            estimate.bound = estimate.bound.max(total);
            estimate.total += total;
        }
        estimate
    }
}
