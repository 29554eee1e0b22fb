//! Estimates of the time and memory that a search spends on one position.
//!
//! To *expand* a position is to list its steps and store the positions that they lead to, which are
//! its *children*. Times are in nanoseconds.
//!
//! A *key* is a position packed into bits.

use crate::number::float;
use crate::search::model::{Model, Property};

impl Model {
    /// How many times as long as usual a step takes to find and store. Looking for attacks slows it
    /// down, and so do long keys.
    fn step_weight(&self) -> f64 {
        // Attacks triple the time, and every 256 bits of a key add half of the usual time.
        let rules = if self.properties.forbids_attacks { 3.0 } else { 1.0 };
        rules + float(self.codec.bits / 256) / 2.0
    }

    /// The time to expand one position in breadth-first search.
    pub fn plain_cost(&self) -> f64 {
        self.tuning.step_cost * float(self.steps_per_position.usual) * self.step_weight()
    }

    /// The time to expand one position while keeping up the assignment bound.
    pub fn guided_cost(&self) -> f64 {
        let steps = float(self.steps_per_position.usual);
        self.tuning.guided_position_cost + self.tuning.step_cost * steps * self.step_weight()
    }

    /// The most memory that the children of one position take, with `extra_bytes` beside each key.
    pub fn children_bytes(&self, extra_bytes: usize) -> usize {
        self.steps_per_position.most.saturating_mul(self.codec.key_bytes() + extra_bytes)
    }

    /// Whether the children of one position are few enough for a search of positions to be tried.
    pub fn has_room_for_layers(&self) -> bool {
        self.children_bytes(0) <= self.tuning.most_children_bytes
    }

    /// How many positions one parallel task expands, if each one's children take `children_bytes`.
    pub fn parents_per_task(&self, children_bytes: usize) -> usize {
        const MAX_PARENTS: usize = 1024;
        // Chains of moves and attacks are slow to find. Smaller tasks keep the limits checked
        // often.
        let is_quick = self.has(&[Property::UnitMoves]) && !self.properties.forbids_attacks;
        let slowness = if is_quick { 1 } else { 8 };
        (self.tuning.task_bytes / children_bytes / slowness).clamp(1, MAX_PARENTS)
    }
}
