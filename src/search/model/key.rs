//! Keys: the strings of bits that stand for positions in a search's tables.
//!
//! A search is compiled once for each type of key, because small keys sort, hash and compare
//! several times faster than large ones. [`with_key`](super::with_key) picks the type.

use std::{fmt::Debug, hash::Hash};

use crate::number::low_bits;

/// A string of bits, numbered from the lowest.
pub(crate) trait Key: Clone + Ord + Hash + Debug + Send + Sync + 'static {
    /// A key with room for `bits` bits, none of them set.
    fn zero(bits: usize) -> Self;
    /// Flips the bits that are set in `value << at`.
    fn flip(&mut self, at: usize, value: u64);
    /// The `width` bits from bit `at` up, or 64 of them if `width` is more.
    fn field(&self, at: usize, width: usize) -> u64;
}

impl Key for u64 {
    fn zero(_: usize) -> Self {
        0
    }

    #[inline]
    fn flip(&mut self, at: usize, value: u64) {
        *self ^= value << at;
    }

    #[inline]
    fn field(&self, at: usize, width: usize) -> u64 {
        self >> at & low_bits(width)
    }
}

impl Key for u128 {
    fn zero(_: usize) -> Self {
        0
    }

    #[inline]
    fn flip(&mut self, at: usize, value: u64) {
        *self ^= Self::from(value) << at;
    }

    #[inline]
    fn field(&self, at: usize, width: usize) -> u64 {
        // The mask leaves at most 64 bits, so the checked conversion cannot fail.
        crate::number::fit((self >> at) & Self::from(low_bits(width)))
    }
}

impl Key for [u64; 4] {
    fn zero(_: usize) -> Self {
        [0; 4]
    }

    fn flip(&mut self, at: usize, value: u64) {
        flip_words(self, at, value);
    }

    fn field(&self, at: usize, width: usize) -> u64 {
        words_field(self, at, width)
    }
}

impl Key for Box<[u64]> {
    fn zero(bits: usize) -> Self {
        vec![0; bits.div_ceil(64)].into()
    }

    fn flip(&mut self, at: usize, value: u64) {
        flip_words(self, at, value);
    }

    fn field(&self, at: usize, width: usize) -> u64 {
        words_field(self, at, width)
    }
}

// The bits that spill over into the next word are shifted in two steps, because a shift by 64
// overflows.

#[inline]
fn flip_words(words: &mut [u64], at: usize, value: u64) {
    words[at / 64] ^= value << (at % 64);
    if let Some(next) = words.get_mut(at / 64 + 1) {
        *next ^= value >> 1 >> (63 - at % 64);
    }
}

#[inline]
fn words_field(words: &[u64], at: usize, width: usize) -> u64 {
    let spill = words.get(at / 64 + 1).map_or(0, |next| next << 1 << (63 - at % 64));
    (words[at / 64] >> (at % 64) | spill) & low_bits(width)
}
