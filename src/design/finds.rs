//! Where the searches put what they find.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foldhash::quality::FixedState;

use super::DesignOptions;
use super::cast::Cast;
use super::levels::Pool;
use super::podium::Podium;
use crate::board::Board;
use crate::error::Error;
use crate::limits::Budget;

const LOT_BITS: u32 = 48;

pub(super) struct Finds {
    pub keeper: Keeper,
    longest: AtomicUsize,
    tried: AtomicUsize,
}

pub(super) enum Keeper {
    /// The hardest.
    Podium(Podium),
    /// A sample of each length, to make levels of.
    Pool(Pool),
}

/// A candidate's rank among those of its length; the lowest are kept. It does not depend on who
/// finds what first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket(pub u64);

impl Ticket {
    /// Few `untouched` squares come first, then boards in one piece, then small ones, and then it
    /// is by lot.
    pub fn new(untouched: usize, is_contiguous: bool, size: usize, identity: impl Hash) -> Self {
        let rank = untouched << 8 | usize::from(!is_contiguous) << 7 | size;
        Self((rank as u64) << LOT_BITS).redrawn(identity)
    }

    /// The same with another lot, for one of many candidates that share this one.
    pub fn redrawn(self, identity: impl Hash) -> Self {
        let lot = FixedState::default().hash_one((self.0, identity));
        Self(self.0 >> LOT_BITS << LOT_BITS | lot >> (64 - LOT_BITS))
    }
}

impl Finds {
    pub fn new(
        options: &DesignOptions,
        cast: &Cast,
        board: &Board,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let keeper = match options.levels {
            Some(levels) => Keeper::Pool(Pool::new(levels, budget.memory_limit())),
            None => Keeper::Podium(Podium::new(options.top, cast, board, budget)?),
        };
        Ok(Self { keeper, longest: 0.into(), tried: 0.into() })
    }

    pub fn has_room_for(&self, length: usize, ticket: Ticket) -> bool {
        match &self.keeper {
            Keeper::Podium(podium) => podium.has_room_for(length),
            Keeper::Pool(pool) => pool.has_room_for(length, ticket),
        }
    }

    /// The greatest length so far, wanted or not.
    pub fn longest(&self) -> usize {
        self.longest.load(Relaxed)
    }

    /// Notes that so many more were `tried`, and the `longest` among them.
    pub fn report(&self, budget: &Budget, activity: &'static str, tried: usize, longest: usize) {
        let tried = self.tried.fetch_add(tried, Relaxed) + tried;
        self.longest.fetch_max(longest, Relaxed);
        budget.report(|progress| {
            progress.activity = activity;
            progress.visited = tried;
            progress.at_least = Some(self.longest());
        });
    }
}
