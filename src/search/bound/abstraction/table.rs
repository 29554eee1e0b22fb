//! The distance to the goal from every position of one abstraction.
//!
//! The regions fall into two halves. A half's *code* is the sum of a weight for each piece in it,
//! so a move changes it by a constant. Two small lookups then give a position's index with no gaps:
//! the first half's code picks a block, and the second half's a place in it.

use foldhash::HashMap;
use itertools::Itertools;

use super::regions::{Counts, Crossing, Regions};
use crate::limits::{Budget, Lease, Stop};
use crate::number::{fit, float, ones};
use crate::search::model::{ArmyId, Placement, SquareId};

/// Up to this many crossings, an entry costs about the same to work out.
const FEW_CROSSINGS: usize = 24;

/// The two halves' codes, in the low and the high 32 bits.
pub(crate) type Code = u64;

/// Stands for all distances from itself up.
const FAR: u8 = u8::MAX;

pub(crate) struct DistanceTable {
    regions: Regions,
    /// By region and sort.
    weights: Vec<Vec<Code>>,
    /// By each half's code: its share of the index.
    shares: [Vec<u32>; 2],
    distances: Vec<u8>,
    /// What it took to build, in entries of a table with few crossings.
    pub work: usize,
    _lease: Lease,
}

/// One way to fill some regions.
#[derive(Clone, Copy)]
struct Filling {
    code: u32,
    counts: Counts,
    /// The crossings that it does not rule out.
    allowed: u64,
    is_goal: bool,
}

/// Some regions, with the weight of each sort in each, and the number of their codes.
#[derive(Default)]
struct Half {
    weights: Vec<(usize, Vec<u32>)>,
    codes: usize,
}

impl DistanceTable {
    /// `None` if it would have more than `most` entries, or more crossings than a word has bits.
    pub fn new(
        regions: Regions,
        crossings: &[Crossing],
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let Some(halves) = halves(&regions, most).filter(|_| crossings.len() <= 64) else {
            return Ok(None);
        };
        let codes = halves[0].codes + halves[1].codes;
        let mut lease = budget.lease(codes * (2 * size_of::<Filling>() + 12))?;
        let fillings = halves.each_ref().map(|half| half.fillings(&regions, crossings));
        let mut shares = halves.each_ref().map(|half| vec![0_u32; half.codes]);

        // For the pieces that the second half holds: its number of fillings, and its goals.
        let mut blocks: HashMap<Counts, (u32, Vec<u32>)> = HashMap::default();
        for filling in &fillings[1] {
            let (size, goals) = blocks.entry(filling.counts).or_default();
            shares[1][filling.code as usize] = *size;
            *size += 1;
            goals.extend(filling.is_goal.then_some(filling.code));
        }
        let mut entries = 0;
        let mut goals = Vec::new();
        for filling in &fillings[0] {
            let rest: Counts =
                std::array::from_fn(|sort| regions.totals[sort] - filling.counts[sort]);
            let Some((size, seconds)) = blocks.get(&rest) else { continue };
            shares[0][filling.code as usize] = fit(entries);
            entries += *size as usize;
            if entries > most {
                return Ok(None);
            }
            if filling.is_goal {
                lease.grow(2 * size_of::<Code>() * seconds.len())?;
                goals.extend(
                    seconds
                        .iter()
                        .map(|&second| Code::from(second) << 32 | Code::from(filling.code)),
                );
            }
        }
        let mut weights = vec![Vec::new(); regions.all.len()];
        for (half, shift) in halves.iter().zip([0, 32]) {
            for (region, by_sort) in &half.weights {
                weights[*region] =
                    by_sort.iter().map(|&weight| Code::from(weight) << shift).collect();
            }
        }
        let mut allowed = halves.each_ref().map(|half| vec![0; half.codes]);
        for (allowed, fillings) in allowed.iter_mut().zip(fillings) {
            for filling in fillings {
                allowed[filling.code as usize] = filling.allowed;
            }
        }
        let own = budget.lease(entries + codes * size_of::<u32>())?;
        let work = entries * crossings.len().max(FEW_CROSSINGS) / FEW_CROSSINGS + codes;
        let mut table =
            Self { work, regions, weights, shares, distances: vec![FAR; entries], _lease: own };
        table.spread(goals, crossings, &allowed, budget)?;
        Ok(Some(table))
    }

    /// Searches breadth first from the goals.
    fn spread(
        &mut self,
        mut layer: Vec<Code>,
        crossings: &[Crossing],
        [first, second]: &[Vec<u64>; 2],
        budget: &Budget,
    ) -> Result<(), Stop> {
        const PARENTS_AT_A_TIME: usize = 512;
        let mut changes = [0; 64];
        for (change, &Crossing { sort, from, to }) in changes.iter_mut().zip(crossings) {
            *change = self.weights[to][sort].wrapping_sub(self.weights[from][sort]);
        }
        let mut distances = std::mem::take(&mut self.distances);
        for &code in &layer {
            distances[self.index(code)] = 0;
        }
        let mut lease = budget.lease(0)?;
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
                    let (low, high) = split(code);
                    for crossing in ones(first[low] & second[high]) {
                        let child = code.wrapping_add(changes[crossing % 64]);
                        // Without a branch, which could not be predicted.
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
        let (low, high) = split(code);
        (self.shares[0][low] + self.shares[1][high]) as usize
    }

    pub fn entries(&self) -> usize {
        self.distances.len()
    }

    pub fn weight(&self, army: ArmyId, square: SquareId) -> Code {
        self.weights[self.regions.region_of[square]][self.regions.sort_of[army]]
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

#[inline]
fn split(code: Code) -> (usize, usize) {
    (fit(code & Code::from(u32::MAX)), fit(code >> 32))
}

/// Deals the regions out so that both halves have about as many codes, and neither too many for a
/// table of `most` entries.
fn halves(regions: &Regions, most: usize) -> Option<[Half; 2]> {
    let most_codes = 1000.0 + 200.0 * float(most).sqrt();
    let mut halves = [(); 2].map(|()| Half { weights: Vec::new(), codes: 1 });
    for (index, region) in
        regions.all.iter().enumerate().sorted_by_key(|(_, region)| region.squares).rev()
    {
        let half = halves.iter_mut().min_by_key(|half| half.codes)?;
        let mut weights = Vec::new();
        let mut codes = half.codes;
        for most in regions.most(region) {
            weights.push(fit(codes));
            // One square holds one sort at most, so it needs no digit for each.
            codes = if region.squares == 1 { codes + half.codes } else { codes * (most + 1) };
            if float(codes) > most_codes {
                return None;
            }
        }
        half.weights.push((index, weights));
        half.codes = codes;
    }
    Some(halves)
}

impl Half {
    fn fillings(&self, regions: &Regions, crossings: &[Crossing]) -> Vec<Filling> {
        let none = Filling { code: 0, counts: Counts::default(), allowed: u64::MAX, is_goal: true };
        let mut all = vec![none];
        for (index, weights) in &self.weights {
            let region = &regions.all[*index];
            let alone = |counts: Counts| {
                let room =
                    region.squares - counts.iter().map(|&count| usize::from(count)).sum::<usize>();
                let is_allowed = |crossing: &Crossing| {
                    (crossing.from != *index || counts[crossing.sort] > 0)
                        && (crossing.to != *index || room > 0)
                };
                Filling {
                    code: counts
                        .iter()
                        .zip(weights)
                        .map(|(&count, weight)| u32::from(count) * weight)
                        .sum(),
                    counts,
                    allowed: crossings.iter().positions(is_allowed).map(|bit| 1 << bit).sum(),
                    is_goal: room >= region.wanted_empty
                        && counts.iter().zip(region.wanted).all(|(&has, wanted)| has >= wanted),
                }
            };
            let more = regions.fillings(region).into_iter().map(alone).collect_vec();
            let pairs = more.iter().cartesian_product(&all);
            all = pairs.filter_map(|(one, other)| one.with(other, regions.totals)).collect();
        }
        all
    }
}

impl Filling {
    /// Both at once, if there are pieces enough.
    #[inline]
    fn with(&self, other: &Self, totals: Counts) -> Option<Self> {
        let fits =
            (0..totals.len()).all(|sort| self.counts[sort] <= totals[sort] - other.counts[sort]);
        fits.then(|| Self {
            code: self.code + other.code,
            counts: std::array::from_fn(|sort| self.counts[sort] + other.counts[sort]),
            allowed: self.allowed & other.allowed,
            is_goal: self.is_goal && other.is_goal,
        })
    }
}
