//! The distance to the goal from every position of one abstraction.
//!
//! An *abstraction* is a smaller puzzle, in which squares are merged into regions that only count
//! their pieces. A *sort* is one army, or several that an abstraction treats as one. A *crossing*
//! is a move from one region to another.
//!
//! The table is an array with one byte for each position and no gaps, so it needs a perfect hash
//! that is cheap to update after a move. For that, the regions are divided into two *halves*.
//!
//! A half's *code* has the counts of its regions as the digits of a mixed-radix number. In other
//! words, each piece adds a *weight* that depends on its sort and region, and a move changes the
//! code by a constant.
//!
//! Not every pair of codes is a position, because the second half must hold exactly the pieces that
//! the first half does not. So the table has one block for each code of the first half, and that
//! block has one entry for each matching code of the second half. A position's index is the start
//! of its block plus its place in the block, and each of those two numbers is one small look-up.

use foldhash::HashMap;
use itertools::Itertools;

use super::regions::{AbstractPuzzle, SortCounts};
use crate::limits::{Budget, Lease, Stop};
use crate::number::{fit, float, ones};
use crate::search::bound::contraction::Crossing;
use crate::search::model::{ArmyId, Placement, SquareId};

/// A set of crossings is the bits of a `u64`.
const MAX_CROSSINGS: usize = 64;
/// With up to this many crossings, an entry is one unit of work. With more, it is more in
/// proportion.
const FEW_CROSSINGS: usize = 24;

/// A position of the abstraction: the first half's code in the low 32 bits, and the second half's
/// code in the high 32 bits.
pub(crate) type Code = u64;

/// Stands for this distance and all greater ones.
const FAR: u8 = u8::MAX;

pub(crate) struct DistanceTable {
    puzzle: AbstractPuzzle,
    /// `weights[region][sort]` is what one piece adds to a position's code.
    weights: Vec<Vec<Code>>,
    /// For each code of the first half, the index at which its block starts.
    block_starts: Vec<u32>,
    /// For each code of the second half, its place in any block that it belongs to.
    places_in_block: Vec<u32>,
    distances: Vec<u8>,
    /// The work that it took to build the table.
    pub work: usize,
    /// Keeps the memory of the other fields counted against the memory limit.
    _lease: Lease,
}

/// One way to fill some of the regions.
#[derive(Clone, Copy)]
struct PartialPosition {
    code: u32,
    /// The pieces in all of those regions together.
    counts: SortCounts,
    /// The crossings that those regions do not prevent, by lacking a piece or an empty square.
    allowed_crossings: u64,
    /// Whether each of those regions has what the goal asks of it.
    meets_goal: bool,
}

/// One of the two halves of the regions.
struct RegionHalf {
    regions: Vec<WeightedRegion>,
    /// The half's codes are the numbers below this one.
    code_count: usize,
}

struct WeightedRegion {
    index: usize,
    /// What a piece of each sort adds to the half's code.
    weights: Vec<u32>,
}

/// The ways to fill the second half with one given set of pieces.
#[derive(Default)]
struct SecondHalves {
    count: u32,
    /// The codes of the ways that meet the goal.
    goal_codes: Vec<u32>,
}

impl DistanceTable {
    /// Returns `None` if there would be more than `max_entries`, or too many codes or crossings.
    pub(super) fn new(
        puzzle: AbstractPuzzle,
        crossings: &[Crossing],
        max_entries: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        if crossings.len() > MAX_CROSSINGS {
            return Ok(None);
        }
        let Some(halves) = halve(&puzzle, max_entries) else { return Ok(None) };
        let codes = halves[0].code_count + halves[1].code_count;
        // Each code has a partial position in a list that may double, a set of crossings and an
        // index.
        let bytes_per_code = 2 * size_of::<PartialPosition>() + size_of::<u64>() + size_of::<u32>();
        let mut scratch_lease = budget.lease(codes * bytes_per_code)?;
        let [firsts, seconds] = halves.each_ref().map(|half| half.positions(&puzzle, crossings));

        // The second halves that have the same pieces are numbered, which gives their places in a
        // block.
        let mut places_in_block = vec![0; halves[1].code_count];
        let mut blocks: HashMap<SortCounts, SecondHalves> = HashMap::default();
        for second in &seconds {
            let block = blocks.entry(second.counts).or_default();
            places_in_block[second.code as usize] = block.count;
            block.count += 1;
            if second.meets_goal {
                block.goal_codes.push(second.code);
            }
        }

        // Each first half gets a block, with an entry for each second half that has the other
        // pieces.
        let mut block_starts = vec![0; halves[0].code_count];
        let mut entries = 0;
        let mut goals = Vec::new();
        for first in &firsts {
            let other_pieces: SortCounts =
                std::array::from_fn(|sort| puzzle.totals[sort] - first.counts[sort]);
            let Some(block) = blocks.get(&other_pieces) else { continue };
            block_starts[first.code as usize] = fit(entries);
            entries += block.count as usize;
            if entries > max_entries {
                return Ok(None);
            }
            if first.meets_goal {
                scratch_lease.grow(2 * size_of::<Code>() * block.goal_codes.len())?;
                goals.extend(block.goal_codes.iter().map(|&second| join_codes(first.code, second)));
            }
        }

        // The second half's weights are shifted into the high bits of a code.
        let mut weights = vec![Vec::new(); puzzle.regions.len()];
        for (half, shift) in halves.iter().zip([0, 32]) {
            for region in &half.regions {
                weights[region.index] =
                    region.weights.iter().map(|&weight| Code::from(weight) << shift).collect();
            }
        }
        let mut allowed = halves.each_ref().map(|half| vec![0; half.code_count]);
        for (allowed, positions) in allowed.iter_mut().zip([firsts, seconds]) {
            for position in positions {
                allowed[position.code as usize] = position.allowed_crossings;
            }
        }
        let lease = budget.lease(entries + codes * size_of::<u32>())?;
        let mut table = Self {
            puzzle,
            weights,
            block_starts,
            places_in_block,
            distances: vec![FAR; entries],
            work: entries * crossings.len().max(FEW_CROSSINGS) / FEW_CROSSINGS + codes,
            _lease: lease,
        };
        table.search_from(goals, crossings, &allowed, budget)?;
        Ok(Some(table))
    }

    /// Fills in the distances by a breadth-first search from `goals`. `allowed_by_first` and
    /// `allowed_by_second` have the crossings that each code of a half allows.
    fn search_from(
        &mut self,
        goals: Vec<Code>,
        crossings: &[Crossing],
        [allowed_by_first, allowed_by_second]: &[Vec<u64>; 2],
        budget: &Budget,
    ) -> Result<(), Stop> {
        const PARENTS_AT_A_TIME: usize = 512;
        // What each crossing adds to a code.
        let mut changes = [0; MAX_CROSSINGS];
        for (change, &Crossing { sort, from, to }) in changes.iter_mut().zip(crossings) {
            *change = self.weights[to][sort].wrapping_sub(self.weights[from][sort]);
        }
        let mut distances = std::mem::take(&mut self.distances);
        for &code in &goals {
            distances[self.index(code)] = 0;
        }
        let mut lease = budget.lease(0)?;
        let mut layer = goals;
        let mut next: Vec<Code> = Vec::new();
        for distance in 1..FAR {
            let mut count = 0;
            for parents in layer.chunks(PARENTS_AT_A_TIME) {
                let room = count + parents.len() * crossings.len() + 1;
                if room > next.len() {
                    budget.check()?;
                    lease.resize(2 * (layer.len() + room) * size_of::<Code>())?;
                    next.resize(room, 0);
                }
                for &code in parents {
                    let (first, second) = split_code(code);
                    for crossing in ones(allowed_by_first[first] & allowed_by_second[second]) {
                        // The modulo only spares a bounds check.
                        let child = code.wrapping_add(changes[crossing % MAX_CROSSINGS]);
                        // Every child is written, but only a new one is counted. This avoids a
                        // branch that the processor could not predict.
                        let known = &mut distances[self.index(child)];
                        next[count] = child;
                        count += usize::from(*known == FAR);
                        *known = distance.min(*known);
                    }
                }
            }
            next.truncate(count);
            std::mem::swap(&mut layer, &mut next);
        }
        self.distances = distances;
        Ok(())
    }

    #[inline]
    fn index(&self, code: Code) -> usize {
        let (first, second) = split_code(code);
        (self.block_starts[first] + self.places_in_block[second]) as usize
    }

    pub fn entries(&self) -> usize {
        self.distances.len()
    }

    /// What a piece of `army` on `square` adds to a position's code.
    pub fn weight(&self, army: ArmyId, square: SquareId) -> Code {
        self.weights[self.puzzle.contraction.region_of[square]][self.puzzle.sort_of[army]]
    }

    pub fn code(&self, placement: &Placement) -> Code {
        placement
            .armies()
            .flat_map(|army| placement.squares(army).map(move |square| self.weight(army, square)))
            .sum()
    }

    #[inline]
    pub fn distance(&self, code: Code) -> u8 {
        self.distances[self.index(code)]
    }
}

fn join_codes(first: u32, second: u32) -> Code {
    Code::from(second) << 32 | Code::from(first)
}

#[inline]
fn split_code(code: Code) -> (usize, usize) {
    (fit(code & Code::from(u32::MAX)), fit(code >> 32))
}

/// Divides the regions into halves that have about equally many codes. Each region, from the
/// largest down, joins the half that has fewer codes so far.
///
/// Returns `None` if a half has more codes than are worth listing for a table of `max_entries`.
fn halve(puzzle: &AbstractPuzzle, max_entries: usize) -> Option<[RegionHalf; 2]> {
    // Two even halves would each have about the square root of the entries. This allows far more,
    // because halves can be uneven, and many codes stand for no position.
    let max_codes = 1000.0 + 200.0 * float(max_entries).sqrt();
    let mut halves = [(); 2].map(|()| RegionHalf { regions: Vec::new(), code_count: 1 });
    let by_size = puzzle.regions.iter().enumerate().sorted_by_key(|(_, region)| region.squares);
    for (index, region) in by_size.rev() {
        let half = halves.iter_mut().min_by_key(|half| half.code_count)?;
        let mut weights = Vec::new();
        let mut code_count = half.code_count;
        for max_count in puzzle.max_counts(region) {
            weights.push(fit(code_count));
            if region.squares == 1 {
                // A single square has one digit, which says what sort stands there, if any.
                code_count += half.code_count;
            } else {
                // A larger region has one digit for the count of each sort.
                code_count *= max_count + 1;
            }
            if float(code_count) > max_codes {
                return None;
            }
        }
        half.regions.push(WeightedRegion { index, weights });
        half.code_count = code_count;
    }
    Some(halves)
}

impl RegionHalf {
    /// Every way to fill this half.
    fn positions(&self, puzzle: &AbstractPuzzle, crossings: &[Crossing]) -> Vec<PartialPosition> {
        let mut positions = vec![PartialPosition::OF_NO_REGIONS];
        for region in &self.regions {
            let of_region = region.positions(puzzle, crossings);
            let pairs = of_region.iter().cartesian_product(&positions);
            positions = pairs.filter_map(|(one, other)| one.join(other, puzzle.totals)).collect();
        }
        positions
    }
}

impl WeightedRegion {
    /// Every way to fill this region alone.
    fn positions(&self, puzzle: &AbstractPuzzle, crossings: &[Crossing]) -> Vec<PartialPosition> {
        let region = &puzzle.regions[self.index];
        let position = |counts: SortCounts| {
            let pieces: usize = counts.iter().map(|&count| usize::from(count)).sum();
            let empty = region.squares - pieces;
            let is_allowed = |crossing: &Crossing| {
                (crossing.from != self.index || counts[crossing.sort] > 0)
                    && (crossing.to != self.index || empty > 0)
            };
            let digits = counts.iter().zip(&self.weights);
            PartialPosition {
                code: digits.map(|(&count, weight)| u32::from(count) * weight).sum(),
                counts,
                allowed_crossings: crossings.iter().positions(is_allowed).map(|bit| 1 << bit).sum(),
                meets_goal: empty >= region.wanted_empty
                    && counts.iter().zip(region.wanted).all(|(&has, wanted)| has >= wanted),
            }
        };
        puzzle.fillings(region).into_iter().map(position).collect()
    }
}

impl PartialPosition {
    const OF_NO_REGIONS: Self =
        Self { code: 0, counts: [0; _], allowed_crossings: u64::MAX, meets_goal: true };

    /// Combines two partial positions that fill different regions. Returns `None` if they need more
    /// pieces than the `totals` of the board.
    #[inline]
    fn join(&self, other: &Self, totals: SortCounts) -> Option<Self> {
        let fits =
            (0..totals.len()).all(|sort| self.counts[sort] <= totals[sort] - other.counts[sort]);
        fits.then(|| Self {
            code: self.code + other.code,
            counts: std::array::from_fn(|sort| self.counts[sort] + other.counts[sort]),
            allowed_crossings: self.allowed_crossings & other.allowed_crossings,
            meets_goal: self.meets_goal && other.meets_goal,
        })
    }
}
