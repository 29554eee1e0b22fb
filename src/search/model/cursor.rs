//! A cursor looks at one position after another: it unpacks a key and lists the steps from it.
//!
//! A *key* is a position packed into bits.

use super::compiled::Model;
use super::key::Key;
use super::placement::Placement;
use super::step::{Direction, Step};
use crate::limits::{Budget, Stop};

/// A cursor reuses its buffers, so each thread of a search keeps one.
pub(crate) struct Cursor<'a> {
    model: &'a Model,
    budget: &'a Budget,
    /// The position that was unpacked last.
    pub placement: Placement,
    /// The steps from the position that was visited last.
    pub steps: Vec<Step>,
}

impl<'a> Cursor<'a> {
    pub fn new(model: &'a Model, budget: &'a Budget) -> Self {
        Self { model, budget, placement: model.start.clone(), steps: Vec::new() }
    }

    #[inline]
    pub fn unpack<K: Key>(&mut self, key: &K) -> &mut Placement {
        self.model.codec.decode(key, &mut self.placement);
        &mut self.placement
    }

    /// Unpacks `key` and lists its steps.
    #[inline]
    pub fn visit<K: Key>(&mut self, key: &K, direction: Direction) -> Result<(), Stop> {
        self.unpack(key);
        self.model.steps(&mut self.placement, direction, self.budget, &mut self.steps)
    }

    /// The steps from `key`, each with the key that it leads to.
    #[inline]
    pub fn neighbours<K: Key>(
        &mut self,
        key: &K,
        direction: Direction,
    ) -> Result<impl Iterator<Item = (Step, K)>, Stop> {
        self.visit(key, direction)?;
        Ok(self.steps.iter().map(|&step| (step, self.model.codec.moved(key, step))))
    }
}
