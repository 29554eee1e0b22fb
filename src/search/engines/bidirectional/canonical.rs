//! Canonical keys, so that positions which a symmetry maps onto each other are searched only once.
//!
//! A *key* is a position packed into bits.
//!
//! A position's *images* are its keys under each of the relabellings. The least of them stands for
//! all. A child's images follow from its parent's by one step each, which is much cheaper than
//! relabelling the whole child.

use crate::search::model::{Key, Model, Placement, Relabelling, Step};

/// The images of one position, the current one.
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

    /// Makes `placement` the current position.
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
