//! Looks a position up in the tables of several splits.
//!
//! An *army* is a set of pieces that the search does not tell apart. A *split* divides the edges
//! into groups, each of which gives one abstraction. A position's *code* is the number by which a
//! table looks it up (`table.rs`).
//!
//! The distances of one split's tables add up to a bound, and the highest of those sums is used. A
//! move changes at most one table of each split, so the bound after a move needs only one new
//! look-up for each split.

use std::sync::Arc;

use itertools::Itertools;

use super::table::{Code, DistanceTable};
use crate::board::Node;
use crate::number::{fit, ones};
use crate::search::bound::contraction::GraphEdge;
use crate::search::model::{ArmyId, Model, Placement, Property, SquareId, Step};

/// A table, with the edges whose moves it counts.
pub(crate) struct GroupTable {
    pub edges: Vec<GraphEdge>,
    pub table: Arc<DistanceTable>,
}

const NO_TABLE: u16 = u16::MAX;

/// The tables of a few splits, arranged for fast look-up.
pub(crate) struct AdditiveAbstractions {
    /// Each table, with the index of the split that it belongs to.
    tables: Vec<(Arc<DistanceTable>, usize)>,
    splits: usize,
    squares: usize,
    /// What a piece adds to a table's code. This is a flat array, indexed `[army][square][table]`.
    weights: Vec<Code>,
    /// The table that counts a move, or `NO_TABLE`. This is a flat array, indexed
    /// `[from][to][split]`.
    table_of: Vec<u16>,
    empty_board: Placement,
}

impl AdditiveAbstractions {
    pub const REQUIRES: &[Property] =
        &[Property::PebbleMoves, Property::UnitMoves, Property::Leapers];
    /// The tables hold each count of pieces in a byte.
    pub const MAX_SQUARES: usize = 255;

    /// A piece of army `a` is looked up as if it were of army `armies[a]`. In a swap, exchanging
    /// the colours in this way makes the tables for the goal serve for the start.
    pub fn new(model: &Model, splits: &[Vec<GroupTable>], armies: &[ArmyId]) -> Self {
        let squares = model.squares.len();
        let mut tables = Vec::new();
        let mut table_of = vec![NO_TABLE; squares * squares * splits.len()];
        for (split, groups) in splits.iter().enumerate() {
            for GroupTable { edges, table } in groups {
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
            empty_board: Placement::new(armies.len(), squares),
        }
    }

    /// What a piece of `army` on `square` adds to the code of each table.
    #[inline]
    fn weights(&self, army: ArmyId, square: SquareId) -> &[Code] {
        &self.weights[(army.index() * self.squares + square.index()) * self.tables.len()..]
            [..self.tables.len()]
    }

    pub fn table_count(&self) -> usize {
        self.tables.len()
    }

    /// An estimator whose current position is the empty board.
    pub fn estimator(&self) -> AbstractionEstimator<'_> {
        AbstractionEstimator {
            abstractions: self,
            placement: self.empty_board.clone(),
            codes: vec![0; self.tables.len()],
            distances: vec![0; self.tables.len()],
            totals: vec![0; self.splits],
        }
    }
}

/// What several bounds say about one position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Estimate {
    /// The highest of the bounds.
    pub bound: usize,
    /// The sum of the bounds. It is not a bound itself, but it has fewer ties, so it is better for
    /// ranking positions.
    pub total: usize,
}

/// Evaluates the bound for one thread.
pub(crate) struct AbstractionEstimator<'a> {
    abstractions: &'a AdditiveAbstractions,
    /// The current position.
    placement: Placement,
    /// The position's code in each table.
    codes: Vec<Code>,
    /// The position's distance in each table.
    distances: Vec<u8>,
    /// The sum of the distances in each split.
    totals: Vec<usize>,
}

impl AbstractionEstimator<'_> {
    /// Makes `placement` the current position, and returns its bound.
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

    /// The bounds of the position that `step` leads to. The current position stays as it is.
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
            // `NO_TABLE` is past the end of the list.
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
