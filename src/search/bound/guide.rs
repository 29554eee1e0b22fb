//! The bounds that guide the searches.

use std::sync::Arc;

use super::abstraction::{Abstractions, Estimate, Sums};
use super::assignment::{Assignment, Pairing};
use super::lines::{Lines, Orders};
use crate::limits::{Budget, Stop};
use crate::number::float;
use crate::search::model::{Direction, Model, Placement, Property, Step};

/// The bounds that guide the searches of one puzzle.
pub(crate) struct Guide {
    pub to_goal: Bound,
    /// Only a goal that is one position can be searched from.
    pub to_start: Option<Bound>,
    /// The bound at the start, without abstractions.
    pub assigned: usize,
}

/// A consistent bound on the steps left in one direction: the highest of its parts.
pub(crate) struct Bound {
    pub assignment: Arc<Assignment>,
    pub abstractions: Option<Abstractions>,
    pub lines: Option<Arc<Lines>>,
    /// Far below the abstractions, the assignment is not worth its time.
    uses_assignment: bool,
}

impl Guide {
    pub fn new(model: &Model, budget: &Budget) -> Result<Self, Stop> {
        let to_start = model.goal.as_ref().map(|_| Bound::new(model, budget, Direction::Backward));
        let to_goal = Bound::new(model, budget, Direction::Forward)?;
        Ok(Self { assigned: to_goal.at_start(model), to_goal, to_start: to_start.transpose()? })
    }

    /// The same with these abstractions.
    pub fn with(
        &self,
        model: &Model,
        to_goal: Abstractions,
        to_start: Option<Abstractions>,
    ) -> Self {
        let gain = float(to_goal.sums().go_to(&model.start)) / float(self.assigned.max(1));
        let uses_assignment =
            gain < model.tuning.abstraction_lead || !model.has(&[Property::Reversible]);
        let with = |old: &Bound, abstractions: Abstractions| Bound {
            assignment: old.assignment.clone(),
            abstractions: Some(abstractions),
            lines: old.lines.clone(),
            uses_assignment,
        };
        Self {
            to_goal: with(&self.to_goal, to_goal),
            to_start: self.to_start.as_ref().zip(to_start).map(|(old, new)| with(old, new)),
            assigned: self.assigned,
        }
    }

    /// Whether its tables are so far ahead that a bound without them is no guide.
    pub fn needs_tables(&self) -> bool {
        !self.to_goal.uses_assignment
    }

    /// Whether its bounds are the same on positions that a symmetry of the board makes alike.
    pub fn is_symmetric(&self) -> bool {
        self.to_goal.abstractions.is_none()
    }
}

impl Bound {
    /// Without abstractions.
    pub fn new(model: &Model, budget: &Budget, direction: Direction) -> Result<Self, Stop> {
        let assignment = Arc::new(Assignment::new(model, budget, direction)?);
        let lines = Lines::new(model, budget, direction)?.map(Arc::new);
        Ok(Self { assignment, lines, abstractions: None, uses_assignment: true })
    }

    fn at_start(&self, model: &Model) -> usize {
        let mut estimator = self.estimator();
        let origins = model.origin_placements(Direction::Forward);
        origins.iter().map(|origin| estimator.go_to(origin)).min().unwrap_or(0)
    }

    pub fn estimator(&self) -> Estimator<'_> {
        Estimator {
            pairing: self.uses_assignment.then(|| self.assignment.pairing()),
            orders: self.lines.as_deref().map(Lines::orders),
            sums: self.abstractions.as_ref().map(Abstractions::sums),
        }
    }

    /// The cost of expanding one position with it.
    pub fn cost(&self, model: &Model) -> f64 {
        let tables = self.abstractions.as_ref().map_or(0, Abstractions::table_count);
        let assignment =
            if self.uses_assignment { model.guided_cost() } else { model.plain_cost() };
        assignment + float(tables) * model.tuning.abstraction_lookup_cost
    }
}

/// One thread's running value of a bound. Moving to a similar position costs little.
pub(crate) struct Estimator<'a> {
    pairing: Option<Pairing<'a>>,
    orders: Option<Orders<'a>>,
    sums: Option<Sums<'a>>,
}

impl Estimator<'_> {
    /// Moves to `placement` and returns its bound.
    #[inline]
    pub fn go_to(&mut self, placement: &Placement) -> usize {
        let assigned = self.pairing.as_mut().map_or(0, |pairing| pairing.go_to(placement));
        let ordered = self.orders.as_mut().map_or(0, |orders| orders.go_to(placement));
        let summed = self.sums.as_mut().map_or(0, |sums| sums.go_to(placement));
        assigned.max(ordered).max(summed)
    }

    /// The bound one `step` on from the current position.
    #[inline]
    pub fn after(&mut self, step: Step) -> usize {
        self.estimate(step).bound
    }

    #[inline]
    pub fn estimate(&mut self, step: Step) -> Estimate {
        let assigned = self.pairing.as_mut().map_or(0, |pairing| pairing.after(step));
        let sums = self.sums.as_ref().map(|sums| sums.after(step)).unwrap_or_default();
        let ordered = self.orders.as_mut().map_or(0, |orders| orders.after(step));
        Estimate {
            bound: assigned.max(ordered).max(sums.bound),
            total: assigned + ordered + sums.total,
        }
    }
}
