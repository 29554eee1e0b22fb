//! Strings of bits that stand for positions in tables.

use std::{fmt::Debug, hash::Hash};

use crate::number::low_bits;

/// A string of bits, ordered as a number.
pub(crate) trait Key: Clone + Ord + Hash + Debug + Send + Sync + 'static {
    fn zero(bits: usize) -> Self;
    /// Flips the bits of `value`, shifted up by `at`.
    fn flip(&mut self, at: usize, value: u64);
    /// The `width` bits from `at` up; 64 at most.
    fn field(&self, at: usize, width: usize) -> u64;
    /// The memory that a key of `bits` bits takes.
    fn bytes(_bits: usize) -> usize {
        size_of::<Self>()
    }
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
        crate::number::fit(self >> at & Self::from(low_bits(width)))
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

    fn bytes(bits: usize) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 16;
        size_of::<Self>() + bits.div_ceil(64) * 8 + ALLOCATOR_OVERHEAD
    }
}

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
