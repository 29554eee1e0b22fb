//! The crowding bound, for boards on which pieces must wait for an empty square to come near.
//!
//! It requires one goal, and steps that are single moves. Squares are merged into a few regions,
//! and a position is *reduced* to the number of pieces of each army in each region. In the reduced
//! puzzle, a piece may move to a neighbouring region only if that region has an empty square. Every
//! real move either is such a move or changes no count. So the distance in the reduced puzzle never
//! overestimates the real one. A breadth-first search from the goal tabulates those distances.
//!
//! A region is a bitboard, so the board can have 64 squares at most. A reduced position is one
//! `u64`, with a bit field for each count.
//!
//! An *army* is a set of pieces that the search does not tell apart.

use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;

use super::assignment::Assignment;
use crate::board::Node;
use crate::limits::{Budget, Lease, Stop};
use crate::number::{float, ones};
use crate::search::model::{ArmyId, Model, Placement, Property, Step, squares_of};

const BYTES_PER_ENTRY: usize = 64;

/// The distance to the goal from each reduced position.
pub(crate) struct Crowding {
    /// `weights[army][square]` is what a piece on that square adds to a reduced position.
    weights: Vec<Vec<u64>>,
    distances: HashMap<u64, u16>,
    /// Keeps the memory of the other fields counted against the memory limit.
    _lease: Lease,
}

/// A region, with the bit fields that hold its counts in a reduced position.
struct PackedRegion {
    capacity: u64,
    /// The number of bits in each of its fields.
    field_width: u32,
    /// One field for each army.
    fields: Vec<CountField>,
}

/// The count of one army's pieces in one region.
struct CountField {
    /// The lowest bit of the field.
    shift: u32,
    /// The regions from which a piece of the army can enter this region.
    sources: Vec<usize>,
}

impl PackedRegion {
    fn count(&self, reduced: u64, army: usize) -> u64 {
        reduced >> self.fields[army].shift & ((1 << self.field_width) - 1)
    }

    /// What one piece of `army` in this region adds to a reduced position.
    fn weight(&self, army: usize) -> u64 {
        1 << self.fields[army].shift
    }

    fn has_room(&self, reduced: u64) -> bool {
        (0..self.fields.len()).map(|army| self.count(reduced, army)).sum::<u64>() < self.capacity
    }
}

impl Crowding {
    pub const REQUIRES: &[Property] =
        &[Property::PebbleMoves, Property::UnitMoves, Property::OneGoal];

    /// Builds the finest table that stays within `max_entries`. Returns `None` if the squares
    /// cannot be merged that far, or if the counts or the distances do not fit in their bits.
    pub fn new(
        model: &Model,
        budget: &Budget,
        assignment: &Assignment,
        max_entries: usize,
    ) -> Result<Option<Self>, Stop> {
        let Some(bitboards) = merge_squares(model, assignment, max_entries) else {
            return Ok(None);
        };
        let (Some(goal), Some(regions)) = (&model.goal, pack(model, &bitboards)) else {
            return Ok(None);
        };
        let weights_of = |army: usize| {
            let weight = |square: usize| regions[region_of(&bitboards, square)].weight(army);
            (0..model.squares.len()).map(weight).collect()
        };
        let mut table = Self {
            weights: (0..model.armies.len()).map(weights_of).collect(),
            distances: HashMap::new(),
            _lease: budget.lease(BYTES_PER_ENTRY * max_entries)?,
        };
        let mut layer = vec![table.reduce(goal)];
        table.distances.insert(layer[0], 0);
        for distance in 1..u16::MAX {
            let mut next = Vec::new();
            for (index, &reduced) in layer.iter().enumerate() {
                if index % 4096 == 0 {
                    budget.check()?;
                }
                for_each_neighbour(&regions, reduced, |neighbour| {
                    table.distances.entry(neighbour).or_insert_with(|| {
                        next.push(neighbour);
                        distance
                    });
                });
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

    /// The reduced position of `placement`.
    pub fn reduce(&self, placement: &Placement) -> u64 {
        let mut reduced = 0;
        for (army, weights) in self.weights.iter().enumerate() {
            for square in placement.squares(ArmyId::new(army)) {
                reduced += weights[square];
            }
        }
        reduced
    }

    /// The reduced position after `step`.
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

/// Visits each reduced position that one move leads to.
#[inline]
fn for_each_neighbour(regions: &[PackedRegion], reduced: u64, mut visit: impl FnMut(u64)) {
    for to in regions.iter().filter(|region| region.has_room(reduced)) {
        for (army, field) in to.fields.iter().enumerate() {
            for from in field.sources.iter().map(|&source| &regions[source]) {
                if from.count(reduced, army) > 0 {
                    visit(reduced - from.weight(army) + to.weight(army));
                }
            }
        }
    }
}

fn region_of(regions: &[u64], square: usize) -> usize {
    regions.iter().take_while(|region| *region >> square & 1 == 0).count()
}

/// Gives each count a bit field. Returns `None` if the fields do not fit in a `u64`.
fn pack(model: &Model, regions: &[u64]) -> Option<Vec<PackedRegion>> {
    let mut used_bits = 0;
    let mut packed = Vec::new();
    for &region in regions {
        let field_width = region.count_ones().ilog2() + 1;
        let mut fields = Vec::new();
        for army in model.army_ids() {
            let neighbours = squares_of(region).flat_map(|square| model.table(army).moves(square));
            let sources = neighbours.map(|square| region_of(regions, square.index()));
            fields.push(CountField { shift: used_bits, sources: sources.unique().collect() });
            used_bits += field_width;
        }
        packed.push(PackedRegion { capacity: region.count_ones().into(), field_width, fields });
    }
    (used_bits <= u64::BITS).then_some(packed)
}

/// Merges squares into regions, two regions at a time, until there are no more than `max_entries`
/// reduced positions.
///
/// Only squares with equal potentials in the assignment bound are merged. That keeps this bound at
/// least as high as the assignment bound at the start.
fn merge_squares(model: &Model, assignment: &Assignment, max_entries: usize) -> Option<Vec<u64>> {
    let mut estimator = assignment.estimator();
    estimator.go_to(&model.start);
    let potentials = model
        .square_ids()
        .map(|square| model.army_ids().map(|army| estimator.potential(army, square)).collect_vec())
        .collect_vec();
    let potentials_of = |region: u64| &potentials[region.trailing_zeros() as usize];
    let mut regions: Vec<u64> = (0..model.squares.len()).map(|square| 1 << square).collect();
    while count_reduced_positions(model, &regions) > float(max_entries) {
        // All squares of the regions that are one move away.
        let neighbourhood = |&region: &u64| {
            let near = ones(region).fold(0, |near, square| {
                model.tables.iter().fold(near, |near, table| near | table.masks[square])
            });
            regions.iter().filter(|&other| other & near != 0).sum::<u64>()
        };
        let near = regions.iter().map(neighbourhood).collect_vec();
        // A merge gives each square the neighbours of the other region. These shortcuts weaken the
        // bound, so the merge that opens the fewest is chosen.
        let shortcuts = |&(a, b): &(usize, usize)| {
            regions[a].count_ones() * (near[b] & !near[a]).count_ones()
                + regions[b].count_ones() * (near[a] & !near[b]).count_ones()
        };
        let pairs = (0..regions.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let (a, b) = pairs
            .filter(|&(a, b)| potentials_of(regions[a]) == potentials_of(regions[b]))
            .min_by_key(shortcuts)?;
        regions[a] |= regions.remove(b);
    }
    Some(regions)
}

/// The number of ways to spread the armies over the regions, by dynamic programming.
fn count_reduced_positions(model: &Model, regions: &[u64]) -> f64 {
    // A key has the number of each army's pieces that are left for later regions. Its value is the
    // number of ways to fill the earlier regions with the other pieces.
    let all_pieces = model.armies.iter().map(|army| army.count).collect();
    let mut ways: HashMap<Vec<usize>, f64> = [(all_pieces, 1.0)].into_iter().collect();
    let mut squares_left = model.squares.len();
    for region in regions {
        let size = region.count_ones() as usize;
        squares_left -= size;
        let mut next = HashMap::new();
        for (unplaced, count) in ways {
            let choices = unplaced.iter().map(|&pieces| pieces.saturating_sub(size)..=pieces);
            for rest in choices.multi_cartesian_product() {
                let pieces_left: usize = rest.iter().sum();
                let placed_here = unplaced.iter().sum::<usize>() - pieces_left;
                if pieces_left <= squares_left && placed_here <= size {
                    *next.entry(rest).or_insert(0.0) += count;
                }
            }
        }
        ways = next;
    }
    ways.into_values().sum()
}
