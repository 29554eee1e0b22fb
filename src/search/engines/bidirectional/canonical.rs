//! One key for each family of positions that the puzzle's symmetries make alike.

use crate::search::model::{Key, Model, Placement, Relabelling, Step};

/// A position's keys under some relabellings; the least of them stands for all.
pub(crate) struct Images<'a, K> {
    model: &'a Model,
    relabellings: &'a [Relabelling],
    keys: Vec<K>,
    scratch: Placement,
}

impl<'a, K: Key> Images<'a, K> {
    pub fn new(model: &'a Model, relabellings: &'a [Relabelling]) -> Self {
        Self { model, relabellings, keys: Vec::new(), scratch: model.start.clone() }
    }

    #[inline]
    pub fn go_to(&mut self, placement: &Placement) {
        self.keys.clear();
        for relabelling in self.relabellings {
            relabelling.apply(placement, &mut self.scratch);
            self.keys.push(self.model.codec.encode(&self.scratch));
        }
    }

    /// The least of `key` and the current position's images.
    pub fn least(&self, key: Option<&K>) -> Option<K> {
        self.keys.iter().chain(key).min().cloned()
    }

    /// The least of `key` and the images of the position one `step` on.
    #[inline]
    pub fn least_after(&self, step: Step, key: Option<K>) -> Option<K> {
        let images = self
            .keys
            .iter()
            .zip(self.relabellings)
            .map(|(image, relabelling)| self.model.codec.moved(image, relabelling.step(step)));
        images.chain(key).min()
    }

    pub fn all(&self) -> &[K] {
        &self.keys
    }
}
