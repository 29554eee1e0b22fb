//! Searches guided by lower bounds: a beam for good solutions, and two ways to prove them shortest.

mod beam;
mod canonical;
mod depth_first;
mod proof;
mod strain;

pub(super) use beam::improve;
pub(super) use depth_first::deepen;
pub(super) use proof::{Attempt, Proof};

use super::bound::{Assignment, Crowding};
use super::model::{Direction, Key, Model};
use crate::limits::{Budget, Stop};

/// The bounds that guide the searches of one puzzle.
pub(super) struct Guide<'a> {
    pub model: &'a Model,
    pub budget: &'a Budget,
    pub to_goal: Assignment<'a>,
    /// Only a goal that is one position can be searched from.
    pub to_start: Option<Assignment<'a>>,
}

impl<'a> Guide<'a> {
    pub fn new(model: &'a Model, budget: &'a Budget) -> Result<Self, Stop> {
        let to_start = model
            .goal
            .as_ref()
            .map(|_| Assignment::new(model, budget, Direction::Backward))
            .transpose()?;
        Ok(Self { to_start, ..Self::forward(model, budget)? })
    }

    /// Enough for a beam.
    fn forward(model: &'a Model, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Self {
            model,
            budget,
            to_goal: Assignment::new(model, budget, Direction::Forward)?,
            to_start: None,
        })
    }

    /// The assignment bound at the start.
    pub fn lower_bound<K: Key>(&self) -> usize {
        let (mut estimator, mut cursor) =
            (self.to_goal.estimator(), super::layers::Cursor::new(self.model, self.budget));
        let origins = self.model.origins::<K>(Direction::Forward);
        self.model.feasible_length(
            origins.iter().map(|key| estimator.go_to(cursor.unpack(key))).min().unwrap_or(0),
        )
    }

    /// The bound for crowded boards with its value at the start, if it beats the assignment bound there.
    pub fn crowding(&self, entries: usize) -> Result<Option<(Crowding, usize)>, Stop> {
        let table = Crowding::new(self.model, self.budget, &self.to_goal, entries)?;
        let with_value = table.and_then(|table| {
            table.bound(table.reduce(&self.model.start)).map(|value| (table, value))
        });

        Ok(with_value
            .filter(|&(_, value)| value > self.to_goal.estimator().go_to(&self.model.start)))
    }
}
