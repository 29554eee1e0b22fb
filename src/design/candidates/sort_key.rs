//! The order in which candidates of one length are preferred as levels.
//!
//! A *candidate* is a puzzle that the search tries. A *shape* is the set of squares that a puzzle
//! is played on.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use crate::design::job::DesignJob;
use crate::design::shapes::Shape;

const TIE_BREAK_BITS: u32 = 48;

/// A candidate's place among those of its length. Lower keys are better.
///
/// A key is one word, so that threads can share it in an atomic. From the highest bits down:
///
/// | Bits | Meaning |
/// |---|---|
/// | 8 | the number of squares that the solution does not use, or 0 if that is not known |
/// | 1 | set if the shape is not contiguous |
/// | 7 | the number of squares |
/// | 48 | a hash of the seed and the candidate, which breaks ties as if at random |
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::design) struct SortKey(pub(super) u64);

impl SortKey {
    /// `identity` is any value that tells the candidate from others.
    pub fn new(
        job: &DesignJob<'_>,
        shape: Shape,
        unused_squares: usize,
        identity: impl Hash,
    ) -> Self {
        let is_split = !job.space.is_contiguous(shape);
        let quality =
            (unused_squares as u64) << 8 | u64::from(is_split) << 7 | u64::from(shape.count_ones());
        Self(quality << TIE_BREAK_BITS).with_tie_break((job.options.seed, identity))
    }

    /// The same key with `identity` mixed into its tie-break. It is a cheap way to give a key of
    /// its own to each of many candidates on one shape.
    pub fn with_tie_break(self, identity: impl Hash) -> Self {
        let hash = FixedState::default().hash_one((self.0, identity));
        Self(self.0 >> TIE_BREAK_BITS << TIE_BREAK_BITS | hash >> (64 - TIE_BREAK_BITS))
    }
}
