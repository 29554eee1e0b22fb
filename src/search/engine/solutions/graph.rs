//! The graph of the positions that lie on shortest solutions, in layers by depth.
//!
//! A *key* is a position packed into bits.

use crate::limits::{Lease, Stop};
use crate::search::model::{Cursor, Direction, Key, Model, Step};

/// How many positions one parallel task goes through: those of about 4,096 steps.
pub(super) fn positions_per_task(model: &Model) -> usize {
    (4096 / model.steps_per_position.most).max(1)
}

/// A step to a position of the next layer or, going backward, of the layer before.
#[derive(Clone, Copy)]
pub(super) struct LayerStep {
    pub step: Step,
    /// The index of that position in its layer.
    pub target: usize,
}

/// A position is known by its depth and its index in the layer of that depth. The trait hides the
/// type of the keys, so the code that walks the graph is compiled only once.
pub(super) trait SolutionGraph: Sync {
    /// The length of the solutions, which is the depth of the last layer.
    fn length(&self) -> usize;

    fn layer_size(&self, depth: usize) -> usize;

    /// The steps from one position into the neighbouring layer. The `cursor` is left on the
    /// position.
    fn steps(
        &self,
        cursor: &mut Cursor<'_>,
        depth: usize,
        index: usize,
        direction: Direction,
    ) -> Result<Vec<LayerStep>, Stop>;
}

/// The keys of each layer, sorted. The steps are worked out when they are needed, because storing
/// them would take many times the memory.
pub(super) struct SolutionKeys<K> {
    pub layers: Vec<Vec<K>>,
    /// Keeps the memory of the other fields counted against the memory limit.
    pub lease: Lease,
}

impl<K: Key> SolutionGraph for SolutionKeys<K> {
    fn length(&self) -> usize {
        self.layers.len() - 1
    }

    fn layer_size(&self, depth: usize) -> usize {
        self.layers[depth].len()
    }

    fn steps(
        &self,
        cursor: &mut Cursor<'_>,
        depth: usize,
        index: usize,
        direction: Direction,
    ) -> Result<Vec<LayerStep>, Stop> {
        let next_depth = if direction == Direction::Forward { depth + 1 } else { depth - 1 };
        let mut steps = Vec::new();
        for (step, key) in cursor.neighbours(&self.layers[depth][index], direction)? {
            if let Ok(target) = self.layers[next_depth].binary_search(&key) {
                steps.push(LayerStep { step, target });
            }
        }
        Ok(steps)
    }
}
