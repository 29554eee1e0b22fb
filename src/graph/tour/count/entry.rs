//! The two formats in which a layer stores a boundary with its count. A *boundary* is a state of
//! the dynamic program that counts tours, and a *layer* is all the states after one step of its
//! sweep over the board (see `mod.rs`).
//!
//! A sweep begins with [`Packed`], which is small and fast. It changes to [`Wide`] if the counts
//! grow too large, as they do on long boards.

use std::ops::AddAssign;

use num_bigint::BigUint;

use super::boundary::Boundary;
use crate::number::fit;

pub(super) trait EntryFormat: Copy + Sync {
    type Entry: Clone + Send;
    type Count: Default + Send + Into<BigUint> + for<'a> AddAssign<&'a Self::Count>;

    /// Appends one entry or more, whose counts add up to `count`.
    fn store(self, boundary: Boundary, count: Self::Count, entries: &mut Vec<Self::Entry>);
    fn load(self, entry: Self::Entry) -> (Boundary, Self::Count);
    /// The memory of an entry, including what it has on the heap.
    fn bytes(self) -> usize;
}

/// An entry of 128 bits, with the count in the low bits that the boundary leaves over. A count that
/// is too large for those bits is spread over several entries.
#[derive(Clone, Copy)]
pub(super) struct Packed {
    count_bits: usize,
}

impl Packed {
    pub fn new(boundary_bits: usize) -> Self {
        // A count gets at most half of the bits, so that sums of counts cannot overflow.
        Self { count_bits: (128 - boundary_bits).min(64) }
    }

    #[inline]
    fn largest(self) -> u128 {
        (1 << self.count_bits) - 1
    }
}

impl EntryFormat for Packed {
    type Entry = u128;
    type Count = u128;

    #[inline]
    fn store(self, boundary: Boundary, mut count: u128, entries: &mut Vec<u128>) {
        while count > 0 {
            let part = count.min(self.largest());
            entries.push(boundary.0 << self.count_bits | part);
            count -= part;
        }
    }

    #[inline]
    fn load(self, entry: u128) -> (Boundary, u128) {
        (Boundary(entry >> self.count_bits), entry & self.largest())
    }

    fn bytes(self) -> usize {
        size_of::<u128>()
    }
}

/// An entry with a count of any size.
#[derive(Clone, Copy)]
pub(super) struct Wide {
    count_bits: u64,
}

impl Wide {
    /// The format for the layer after this many `squares` are finished. Its size is estimated on
    /// the basis that counts gain less than two bits for each square.
    pub fn after(squares: usize) -> Self {
        Self { count_bits: 128 + 2 * squares as u64 }
    }
}

impl EntryFormat for Wide {
    type Entry = (Boundary, BigUint);
    type Count = BigUint;

    fn store(self, boundary: Boundary, count: BigUint, entries: &mut Vec<Self::Entry>) {
        entries.push((boundary, count));
    }

    fn load(self, entry: Self::Entry) -> (Boundary, BigUint) {
        entry
    }

    fn bytes(self) -> usize {
        size_of::<Self::Entry>() + fit::<usize, _>(self.count_bits / 8) + 16
    }
}
