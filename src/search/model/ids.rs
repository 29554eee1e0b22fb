//! The numbers that stand for squares and armies in a search.
//!
//! An *army* is a set of pieces that the search does not tell apart, such as the two white knights
//! of a swap. The *model* (`compiled.rs`) numbers a puzzle's squares and armies from 0.
//!
//! The numbers fit in 16 bits, because a puzzle has at most 10,000 squares (`Puzzle::MAX_SQUARES`)
//! and 250 kinds of piece (`Puzzle::MAX_KINDS`).

use std::ops::{Index, IndexMut};

use crate::board::Node;

/// Defines a 16-bit number of its own type, by which vectors and slices can be indexed.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) struct $name(u16);

        impl Node for $name {
            #[inline]
            #[expect(clippy::cast_possible_truncation, reason = "see the module's comment")]
            fn new(index: usize) -> Self {
                Self(index as u16)
            }

            #[inline]
            fn index(self) -> usize {
                self.0.into()
            }
        }

        impl<T> Index<$name> for Vec<T> {
            type Output = T;

            #[inline]
            fn index(&self, id: $name) -> &T {
                &self[usize::from(id.0)]
            }
        }

        impl<T> IndexMut<$name> for Vec<T> {
            #[inline]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[usize::from(id.0)]
            }
        }

        impl<T> Index<$name> for [T] {
            type Output = T;

            #[inline]
            fn index(&self, id: $name) -> &T {
                &self[usize::from(id.0)]
            }
        }

        impl<T> IndexMut<$name> for [T] {
            #[inline]
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self[usize::from(id.0)]
            }
        }
    };
}

id! {
    /// A square of the model's board, in reading order.
    SquareId
}
id! {
    /// One of the model's armies.
    ArmyId
}

/// The squares of a bitboard, lowest first.
#[inline]
pub(crate) fn squares_of(bitboard: u64) -> impl Iterator<Item = SquareId> + Clone {
    crate::number::ones(bitboard).map(SquareId::new)
}
