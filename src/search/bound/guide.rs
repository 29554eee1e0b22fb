//! Combines the bounds into the heuristic that guides the searches.
//!
//! An *abstraction* is a smaller puzzle, in which squares are merged into regions that only count
//! their pieces.
//!
//! The highest of several consistent bounds is consistent too. A first [`Guide`] has only the
//! bounds that are quick to build. It is replaced whenever better abstractions have been found.

use std::sync::Arc;

use super::abstraction::{AbstractionEstimator, AdditiveAbstractions, Estimate};
use super::assignment::{Assignment, AssignmentEstimator};
use super::line_order::{LineOrder, LineOrderEstimator};
use crate::limits::{Budget, Stop};
use crate::number::float;
use crate::search::model::{Direction, Model, Placement, Property, Step};

/// The bounds of one puzzle, for a search in either direction.
pub(crate) struct Guide {
    pub to_goal: Bound,
    /// `None` unless the goal is one position, because only then can a search set out from it.
    pub to_start: Option<Bound>,
    /// The bound on the whole solution that the guide gives without its abstractions.
    pub basic_bound: usize,
}

/// A consistent bound on the steps left in one direction: the highest of its parts.
pub(crate) struct Bound {
    pub assignment: Arc<Assignment>,
    pub abstractions: Option<AdditiveAbstractions>,
    pub line_order: Option<Arc<LineOrder>>,
    /// False if the assignment bound is so far below the abstractions that it is not worth its
    /// time.
    uses_assignment: bool,
}

impl Guide {
    pub fn new(model: &Model, budget: &Budget) -> Result<Self, Stop> {
        let to_start = model.goal.as_ref().map(|_| Bound::new(model, budget, Direction::Backward));
        let to_goal = Bound::new(model, budget, Direction::Forward)?;
        let basic_bound = to_goal.at_start(model);
        Ok(Self { to_goal, to_start: to_start.transpose()?, basic_bound })
    }

    /// A copy of this guide, with these abstractions in place of any that it has.
    pub fn with_abstractions(
        &self,
        model: &Model,
        to_goal: AdditiveAbstractions,
        to_start: Option<AdditiveAbstractions>,
    ) -> Self {
        // How many times as high the abstractions' bound is at the start as the other bounds.
        let lead = float(to_goal.estimator().go_to(&model.start)) / float(self.basic_bound.max(1));
        let uses_assignment =
            lead < model.tuning.abstraction_lead || !model.has(&[Property::Reversible]);
        let with = |old: &Bound, abstractions: AdditiveAbstractions| Bound {
            assignment: old.assignment.clone(),
            abstractions: Some(abstractions),
            line_order: old.line_order.clone(),
            uses_assignment,
        };
        Self {
            to_goal: with(&self.to_goal, to_goal),
            to_start: self.to_start.as_ref().zip(to_start).map(|(old, new)| with(old, new)),
            basic_bound: self.basic_bound,
        }
    }

    /// Whether the abstractions are so far ahead that the other bounds alone would guide badly.
    pub fn needs_tables(&self) -> bool {
        !self.to_goal.uses_assignment
    }

    /// Whether the bounds are equal on any two positions that a symmetry of the puzzle exchanges.
    pub fn is_symmetric(&self) -> bool {
        self.to_goal.abstractions.is_none()
    }
}

impl Bound {
    /// The bound for a search in `direction`, without abstractions.
    pub fn new(model: &Model, budget: &Budget, direction: Direction) -> Result<Self, Stop> {
        let assignment = Arc::new(Assignment::new(model, budget, direction)?);
        let line_order = LineOrder::new(model, budget, direction)?.map(Arc::new);
        Ok(Self { assignment, line_order, abstractions: None, uses_assignment: true })
    }

    fn at_start(&self, model: &Model) -> usize {
        let mut estimator = self.estimator();
        let origins = model.origin_placements(Direction::Forward);
        origins.iter().map(|origin| estimator.go_to(origin)).min().unwrap_or(0)
    }

    pub fn estimator(&self) -> Estimator<'_> {
        Estimator {
            assignment: self.uses_assignment.then(|| self.assignment.estimator()),
            line_order: self.line_order.as_deref().map(LineOrder::estimator),
            abstractions: self.abstractions.as_ref().map(AdditiveAbstractions::estimator),
        }
    }

    /// The estimated work of expanding one position in a search that uses this bound.
    pub fn cost(&self, model: &Model) -> f64 {
        let tables = self.abstractions.as_ref().map_or(0, AdditiveAbstractions::table_count);
        let assignment =
            if self.uses_assignment { model.guided_cost() } else { model.plain_cost() };
        assignment + float(tables) * model.tuning.abstraction_lookup_cost
    }
}

/// Evaluates a [`Bound`] for one thread. It has a current position, and is fastest on positions
/// that differ little from that one.
pub(crate) struct Estimator<'a> {
    assignment: Option<AssignmentEstimator<'a>>,
    line_order: Option<LineOrderEstimator<'a>>,
    abstractions: Option<AbstractionEstimator<'a>>,
}

impl Estimator<'_> {
    /// Makes `placement` the current position, and returns its bound.
    #[inline]
    pub fn go_to(&mut self, placement: &Placement) -> usize {
        let assignment = self.assignment.as_mut().map_or(0, |part| part.go_to(placement));
        let line_order = self.line_order.as_mut().map_or(0, |part| part.go_to(placement));
        let abstractions = self.abstractions.as_mut().map_or(0, |part| part.go_to(placement));
        assignment.max(line_order).max(abstractions)
    }

    /// The bound of the position that `step` leads to. The current position stays as it is.
    #[inline]
    pub fn after(&mut self, step: Step) -> usize {
        self.estimate(step).bound
    }

    /// Like [`Self::after`], but also returns the sum of the parts.
    #[inline]
    pub fn estimate(&mut self, step: Step) -> Estimate {
        let assignment = self.assignment.as_mut().map_or(0, |part| part.after(step));
        let abstractions =
            self.abstractions.as_ref().map(|part| part.after(step)).unwrap_or_default();
        let line_order = self.line_order.as_mut().map_or(0, |part| part.after(step));
        Estimate {
            bound: assignment.max(line_order).max(abstractions.bound),
            total: assignment + line_order + abstractions.total,
        }
    }
}
