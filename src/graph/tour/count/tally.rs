//! The two ways to store a boundary with its count.

use std::ops::AddAssign;

use num_bigint::BigUint;

use super::boundary::Boundary;
use crate::number::fit;

pub(super) trait Tally: Copy + Sync {
    type Entry: Clone + Send;
    type Count: Default + Send + Into<BigUint> + for<'a> AddAssign<&'a Self::Count>;

    fn store(self, boundary: Boundary, count: Self::Count, entries: &mut Vec<Self::Entry>);
    fn load(self, entry: Self::Entry) -> (Boundary, Self::Count);
    /// What an entry takes, with all that it owns.
    fn bytes(self) -> usize;
}

/// The count is in the bits that the boundary leaves over. One that is too large for them is
/// spread over several entries.
#[derive(Clone, Copy)]
pub(super) struct Packed {
    count_bits: usize,
}

impl Packed {
    pub fn new(boundary_bits: usize) -> Self {
        // No more than half, so that sums of counts cannot overflow.
        Self { count_bits: (128 - boundary_bits).min(64) }
    }

    #[inline]
    fn largest(self) -> u128 {
        (1 << self.count_bits) - 1
    }
}

impl Tally for Packed {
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

/// Counts of any size.
#[derive(Clone, Copy)]
pub(super) struct Wide {
    count_bits: u64,
}

impl Wide {
    /// Counts gain less than two bits for each of the `squares` finished.
    pub fn after(squares: usize) -> Self {
        Self { count_bits: 128 + 2 * squares as u64 }
    }
}

impl Tally for Wide {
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
