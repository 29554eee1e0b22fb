//! Finds the lengths of 256 swaps at once, by bit-parallel breadth-first search.
//!
//! Each position has 256 bits, one for each search, which say whether that search has reached it.
//! To go one step deeper, each position takes the union of its neighbours' bits.
//!
//! **A search need only go half way.** Exchanging the colours is a symmetry of the graph, and turns
//! the start into the goal. So a position is as far from the goal as its opposite is from the
//! start. The swap therefore takes at most `2d` steps just if some position and its opposite are
//! both within `d` steps of the start. It takes at most `2d - 1` just if one of the two is even
//! within `d - 1`.
//!
//! **With parity**, each depth can reach new positions of one parity only, and all their neighbours
//! have the other. So half of the positions are skipped, and the bits are updated in place. Without
//! parity, each depth reads from a copy of the depth before.
//!
//! **Uniqueness.** Each shortest solution has one position in its middle, and its reverse has the
//! opposite of that position there. So the solution is unique, apart from its reverse, just if the
//! search meets only one such pair, and has only one shortest path to each of the two. For this a
//! second set of bits records which searches have several shortest paths to a position. The
//! argument needs an even length, so it is used only with parity.

use wide::u64x4;

use super::swap_graph::SwapGraph;
use crate::limits::{Budget, Stop};
use crate::number::ones;

/// A set of the searches of one batch, with one bit for each.
type SearchSet = u64x4;

const NO_SEARCHES: SearchSet = SearchSet::from_array([0; 4]);

pub(super) const BATCH_SIZE: usize = 256;
/// The most memory that one batch takes for each position.
pub(super) const BYTES_PER_POSITION: usize = 2 * size_of::<SearchSet>();
/// The limits are checked once for this many positions.
const POSITIONS_PER_CHECK: usize = 1 << 16;

/// The swaps to be solved together.
pub(super) struct SwapBatch {
    /// Up to [`BATCH_SIZE`] different positions. Each must be solvable, or the search never ends.
    pub starts: Vec<u32>,
    /// Which list of [`SwapGraph::by_parity`] has all the starts.
    pub parity: usize,
    pub checks_uniqueness: bool,
}

pub(super) struct SwapResult {
    pub start: u32,
    pub length: usize,
    /// Whether it was found to have more shortest solutions than one and its reverse. It is always
    /// false unless the batch checks uniqueness and the graph has parity.
    pub is_ambiguous: bool,
}

/// Solves the swaps of a batch, and returns the results in the order of its starts.
pub(super) fn solve(
    graph: &SwapGraph,
    batch: &SwapBatch,
    budget: &Budget,
) -> Result<Vec<SwapResult>, Stop> {
    let mut reached = vec![NO_SEARCHES; graph.positions.len()];
    let mut unsolved = NO_SEARCHES;
    let mut results = Vec::with_capacity(batch.starts.len());
    for (search, &start) in batch.starts.iter().enumerate() {
        reached[start as usize].as_mut_array()[search / 64] |= 1 << (search % 64);
        unsolved |= reached[start as usize];
        results.push(SwapResult { start, length: 0, is_ambiguous: false });
    }
    let mut searches = ParallelSearches::new(graph, batch, reached);
    let mut depth = 0;
    while unsolved != NO_SEARCHES {
        depth += 1;
        let parity = if graph.has_parity() { (batch.parity + depth) % 2 } else { 0 };
        let positions = &graph.by_parity[parity];
        searches.deepen(positions, budget)?;
        let Midpoints { odd, even, ambiguous } = searches.find_midpoints(positions);
        for search in members(ambiguous & unsolved) {
            results[search].is_ambiguous = true;
        }
        for (solved, length) in [(odd, 2 * depth - 1), (even, 2 * depth)] {
            for search in members(solved & unsolved) {
                results[search].length = length;
            }
            unsolved &= !solved;
        }
    }
    Ok(results)
}

fn members(set: SearchSet) -> impl Iterator<Item = usize> {
    let words = set.to_array().into_iter().enumerate();
    words.flat_map(|(word, bits)| ones(bits).map(move |bit| 64 * word + bit))
}

struct ParallelSearches<'a> {
    graph: &'a SwapGraph,
    /// For each position, the searches that have reached it.
    reached: Vec<SearchSet>,
    variant: BfsVariant,
}

/// What the searches keep for each position besides `reached`.
enum BfsVariant {
    WithParity,
    /// `several_paths` has the searches with more than one shortest path to the position.
    WithParityAndUniqueness {
        several_paths: Vec<SearchSet>,
    },
    /// `earlier` is `reached` as it was one depth before.
    WithoutParity {
        earlier: Vec<SearchSet>,
    },
}

/// The searches that have reached the middle of a solution, at some depth `d`.
struct Midpoints {
    /// Those with a solution of at most `2d - 1` steps.
    odd: SearchSet,
    /// Those with a solution of at most `2d` steps.
    even: SearchSet,
    /// Those among `even` with more such solutions than one and its reverse.
    ambiguous: SearchSet,
}

impl<'a> ParallelSearches<'a> {
    fn new(graph: &'a SwapGraph, batch: &SwapBatch, reached: Vec<SearchSet>) -> Self {
        let empty_sets = || vec![NO_SEARCHES; reached.len()];
        let variant = if !graph.has_parity() {
            BfsVariant::WithoutParity { earlier: empty_sets() }
        } else if batch.checks_uniqueness {
            BfsVariant::WithParityAndUniqueness { several_paths: empty_sets() }
        } else {
            BfsVariant::WithParity
        };
        Self { graph, reached, variant }
    }

    /// Takes every search one step deeper. `positions` are all that this step can newly reach.
    fn deepen(&mut self, positions: &[u32], budget: &Budget) -> Result<(), Stop> {
        let graph = self.graph;
        if let BfsVariant::WithoutParity { earlier } = &mut self.variant {
            std::mem::swap(&mut self.reached, earlier);
        }
        let reached = &mut self.reached[..];
        let union_around = |sets: &[SearchSet], position: usize| {
            graph.neighbours(position).fold(sets[position], |union, next| union | sets[next])
        };
        for chunk in positions.chunks(POSITIONS_PER_CHECK) {
            budget.check()?;
            let chunk = chunk.iter().map(|&position| position as usize);
            match &mut self.variant {
                BfsVariant::WithParity => {
                    for position in chunk {
                        reached[position] = union_around(reached, position);
                    }
                }
                BfsVariant::WithoutParity { earlier } => {
                    for position in chunk {
                        reached[position] = union_around(earlier, position);
                    }
                }
                BfsVariant::WithParityAndUniqueness { several_paths } => {
                    for position in chunk {
                        let mut arriving = NO_SEARCHES;
                        let mut arriving_twice = NO_SEARCHES;
                        for next in graph.neighbours(position) {
                            arriving_twice |= arriving & reached[next] | several_paths[next];
                            arriving |= reached[next];
                        }
                        // For a search that was here before, these paths are not the shortest.
                        several_paths[position] |= arriving_twice & !reached[position];
                        reached[position] |= arriving;
                    }
                }
            }
        }
        Ok(())
    }

    /// Finds the searches that have reached one of `positions` and also its opposite.
    fn find_midpoints(&self, positions: &[u32]) -> Midpoints {
        let reached = &self.reached;
        let mut found = Midpoints { odd: NO_SEARCHES, even: NO_SEARCHES, ambiguous: NO_SEARCHES };
        let pairs = positions
            .iter()
            .map(|&position| (position as usize, self.graph.opposite[position as usize] as usize));
        match &self.variant {
            BfsVariant::WithParity => {
                for (position, opposite) in pairs {
                    found.even |= reached[position] & reached[opposite];
                }
            }
            BfsVariant::WithoutParity { earlier } => {
                for (position, opposite) in pairs {
                    found.odd |= reached[position] & earlier[opposite];
                    found.even |= reached[position] & reached[opposite];
                }
            }
            BfsVariant::WithParityAndUniqueness { several_paths } => {
                // Each pair is looked at once, so a search that is in `even` already has met
                // another pair.
                for (position, opposite) in pairs.filter(|(position, opposite)| position < opposite)
                {
                    let met = reached[position] & reached[opposite];
                    found.ambiguous |=
                        met & (found.even | several_paths[position] | several_paths[opposite]);
                    found.even |= met;
                }
            }
        }
        found
    }
}
