//! Looks a position up in the tables of a partition, and adds the distances.
//!
//! A move changes the distance of one group only, so the bound after it needs one new look-up.
//! That is so even if the tables follow the empty square, because the other groups count the move
//! as a free one.

use std::sync::Arc;

use super::partition::Partition;
use super::pieces::{LabelledPieces, square_of};
use super::table::{GroupDistances, digits};
use crate::board::Node;
use crate::limits::{Budget, Stop};
use crate::number::{fit, float};
use crate::search::model::{ArmyId, Placement, Step};

pub(crate) struct GroupTables {
    /// One for each group.
    tables: Arc<[GroupDistances]>,
    /// By army: where its one piece counts.
    digits: Vec<Digit>,
    /// Whether the last digit of each index is the board's one empty square.
    follows_empty_square: bool,
}

/// The place of one piece's square in the index of its group's table.
#[derive(Clone, Copy, Default)]
struct Digit {
    table: usize,
    /// What the square's number is multiplied by.
    weight: usize,
}

impl GroupTables {
    /// The number of entries in the table of a group of `size` pieces.
    pub fn entries_for(all: &LabelledPieces, size: usize) -> f64 {
        float(all.squares).powf(float(digits(all, size)))
    }

    pub fn new(all: &LabelledPieces, partition: &Partition, budget: &Budget) -> Result<Self, Stop> {
        let groups = || partition.groups.iter().map(|group| &group.pieces[..]);
        let tables =
            budget.each(groups().collect(), |group| GroupDistances::new(all, group, budget))?;
        let mut piece_digits = vec![Digit::default(); all.pieces.len()];
        for (table, group) in groups().enumerate() {
            for (place, &piece) in group.iter().enumerate() {
                let later_digits = digits(all, group.len()) - 1 - place;
                piece_digits[piece] = Digit { table, weight: all.squares.pow(fit(later_digits)) };
            }
        }
        Ok(Self {
            tables: tables.into(),
            digits: piece_digits,
            follows_empty_square: all.has_one_empty_square(),
        })
    }

    /// The same tables, in which the piece of army `a` is looked up as if it were of `armies[a]`.
    /// If that exchange turns the start into the goal, the result is a bound on the way back.
    pub fn with_armies_exchanged(&self, armies: &[ArmyId]) -> Self {
        Self {
            tables: self.tables.clone(),
            digits: armies.iter().map(|&army| self.digits[army]).collect(),
            follows_empty_square: self.follows_empty_square,
        }
    }

    pub fn entries(&self) -> usize {
        self.tables.iter().map(|table| table.distances.len()).sum()
    }

    pub fn table_count(&self) -> usize {
        self.tables.len()
    }

    /// An estimator that has no current position yet.
    pub fn estimator(&self) -> GroupEstimator<'_> {
        let entry = |table| Entry { table, index: 0, distance: 0 };
        let entries = self.tables.iter().map(|table| entry(&table.distances)).collect();
        GroupEstimator { groups: self, entries, total: 0 }
    }
}

/// Evaluates the bound for one thread.
pub(crate) struct GroupEstimator<'a> {
    groups: &'a GroupTables,
    /// The current position in each table.
    entries: Vec<Entry<'a>>,
    /// The sum of their distances.
    total: usize,
}

struct Entry<'a> {
    table: &'a [u8],
    index: usize,
    distance: usize,
}

impl GroupEstimator<'_> {
    /// Makes `placement` the current position, and returns its bound.
    pub fn go_to(&mut self, placement: &Placement) -> usize {
        let empty_square = placement.occupied().trailing_ones() as usize;
        for entry in &mut self.entries {
            entry.index = if self.groups.follows_empty_square { empty_square } else { 0 };
        }
        for (army, digit) in (0..).map(ArmyId::new).zip(&self.groups.digits) {
            self.entries[digit.table].index += digit.weight * square_of(placement, army);
        }
        self.total = 0;
        for entry in &mut self.entries {
            entry.distance = entry.table[entry.index].into();
            self.total += entry.distance;
        }
        self.total
    }

    /// The bound of the position that `step` leads to. The current position stays as it is.
    #[inline]
    pub fn after(&self, step: Step) -> usize {
        let Digit { table, weight } = self.groups.digits[step.army];
        let entry = &self.entries[table];
        let (from, to) = (step.from.index(), step.to.index());
        let mut index = entry.index + weight * to - weight * from;
        if self.groups.follows_empty_square {
            index = index + from - to;
        }
        self.total - entry.distance + usize::from(entry.table[index])
    }
}
