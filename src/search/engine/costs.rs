//! Estimates of how long a search takes over one position, in nanoseconds.

use crate::number::float;
use crate::search::model::Model;

impl Model {
    /// How much longer than usual a step takes to find and store, for the rules and the key's size.
    fn step_weight(&self) -> f64 {
        let rules = if self.properties.forbids_attacks { 3.0 } else { 1.0 };
        rules + float(self.codec.bits / 256) / 2.0
    }

    /// The cost of expanding one position in plain search.
    pub fn plain_cost(&self) -> f64 {
        self.tuning.plain_step_cost * float(self.usual_steps) * self.step_weight()
    }

    /// The same with the assignment bound.
    pub fn guided_cost(&self) -> f64 {
        let steps = self.tuning.guided_step_cost * float(self.usual_steps) * self.step_weight();
        self.tuning.guided_position_cost + steps
    }
}
