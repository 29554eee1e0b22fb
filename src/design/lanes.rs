//! Hundreds of breadth-first searches at once, one in each bit of a few words.
//!
//! Each position has a bit for each search that has reached it. A swap is solved when its search
//! has reached some position and also that position's mirror image, which takes half the depth.

use wide::u64x4;

use super::states::States;
use crate::limits::{Budget, Stop};
use crate::number::ones;

pub(super) const LANES: usize = 256;
/// The memory of one thread's searches, for each position.
pub(super) const BYTES_PER_STATE: usize = 2 * size_of::<u64x4>();

const NONE: u64x4 = u64x4::from_array([0; 4]);

/// The length of a swap, and whether its shortest solution is unique (if that was asked).
pub(super) type SwapRating = (usize, bool);

fn lanes(set: u64x4) -> impl Iterator<Item = usize> {
    set.to_array()
        .into_iter()
        .enumerate()
        .flat_map(|(word, bits)| ones(bits).map(move |bit| 64 * word + bit))
}

/// Rates up to [`LANES`] solvable `sources`, all of the class `parity`. Without parity it takes
/// each for unique, which [`States::is_unique`] must confirm.
pub(super) fn rate(
    states: &States,
    sources: &[u32],
    parity: usize,
    unique: bool,
    budget: &Budget,
) -> Result<Vec<SwapRating>, Stop> {
    let mut reached = vec![NONE; states.armies.len()];
    let mut open = NONE;
    for (lane, &source) in sources.iter().enumerate() {
        reached[source as usize].as_mut_array()[lane / 64] |= 1 << (lane % 64);
        open |= reached[source as usize];
    }
    let one_class = !states.has_parity();
    // With one class: what was reached one step earlier. For uniqueness: what was reached in two
    // or more ways.
    let mut other = vec![NONE; if one_class || unique { reached.len() } else { 0 }];
    let mut ratings = vec![(0, false); sources.len()];
    let mut depth = 0;
    while open != NONE {
        depth += 1;
        let class = &states.classes[if one_class { 0 } else { (parity + depth) % 2 }];
        if one_class {
            std::mem::swap(&mut reached, &mut other);
        }
        for chunk in class.chunks(1 << 16) {
            budget.check()?;
            for state in chunk.iter().map(|&state| state as usize) {
                let neighbours = states.neighbours(state).iter().map(|&next| next as usize);
                if one_class {
                    reached[state] = neighbours.fold(other[state], |any, next| any | other[next]);
                } else if unique {
                    let (once, twice) = neighbours.fold((NONE, NONE), |(once, twice), next| {
                        (once | reached[next], twice | once & reached[next] | other[next])
                    });
                    other[state] |= twice & !reached[state];
                    reached[state] |= once;
                } else {
                    // The neighbours are all of the other class, so they hold still meanwhile.
                    reached[state] =
                        neighbours.fold(reached[state], |any, next| any | reached[next]);
                }
            }
        }
        let mut odd = NONE;
        let mut once = NONE;
        let mut twice = NONE;
        for (state, mirror) in
            class.iter().map(|&state| (state as usize, states.mirror[state as usize] as usize))
        {
            let met = reached[state] & reached[mirror];
            if one_class {
                odd |= reached[state] & other[mirror];
            } else if unique && state < mirror {
                twice |= met & (once | other[state] | other[mirror]);
            }
            once |= if unique && state > mirror { NONE } else { met };
        }
        for (met, length) in [(odd, 2 * depth - 1), (once, 2 * depth)] {
            for lane in lanes(met & open) {
                ratings[lane] =
                    (length, unique && twice.as_array()[lane / 64] >> (lane % 64) & 1 == 0);
            }
            open &= !met;
        }
    }
    Ok(ratings)
}
