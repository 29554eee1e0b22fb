//! Combines the bounds into the heuristic that guides the searches.
//!
//! An *abstraction* is a smaller puzzle, in which squares are merged into regions that only count
//! their pieces.
//!
//! The highest of several consistent bounds is consistent too. A first [`Guide`] has only the
//! bounds that are quick to build. It is replaced whenever better [`Tables`] have been made.

use std::sync::Arc;

use super::abstraction::{AbstractionEstimator, AdditiveAbstractions, Estimate};
use super::assignment::{Assignment, AssignmentEstimator};
use super::line_order::{LineOrder, LineOrderEstimator};
use super::piece_groups::{GroupEstimator, GroupTables};
use crate::limits::{Budget, Stop};
use crate::number::float;
use crate::search::model::{Direction, Model, Placement, Property, Step};

/// The bounds of one puzzle, for a search in either direction.
#[derive(Clone)]
pub(crate) struct Guide {
    pub to_goal: Bound,
    /// `None` unless the goal is one position, because only then can a search set out from it.
    pub to_start: Option<Bound>,
    /// The bound on the whole solution that the guide gives without any [`Tables`].
    pub basic_bound: usize,
}

/// A consistent bound on the steps left in one direction: the highest of its parts.
#[derive(Clone)]
pub(crate) struct Bound {
    pub assignment: Arc<Assignment>,
    pub line_order: Option<Arc<LineOrder>>,
    abstractions: Option<Arc<AdditiveAbstractions>>,
    groups: Option<Arc<GroupTables>>,
    /// False if the tables are so far ahead of the assignment bound that it is not worth its time.
    uses_assignment: bool,
}

/// The tables of one kind of bound, for both directions. They take the place of any earlier ones.
pub(crate) enum Tables {
    Abstractions {
        to_goal: Arc<AdditiveAbstractions>,
        /// `None` unless the goal is one position.
        to_start: Option<Arc<AdditiveAbstractions>>,
    },
    Groups {
        to_goal: Arc<GroupTables>,
        to_start: Arc<GroupTables>,
    },
}

impl Guide {
    pub fn new(model: &Model, budget: &Budget) -> Result<Self, Stop> {
        let to_start = model.goal.as_ref().map(|_| Bound::new(model, budget, Direction::Backward));
        let to_goal = Bound::new(model, budget, Direction::Forward)?;
        let basic_bound = to_goal.at_start(model);
        Ok(Self { to_goal, to_start: to_start.transpose()?, basic_bound })
    }

    /// A copy of this guide that uses `tables`.
    pub fn with(&self, model: &Model, tables: Tables) -> Self {
        let mut guide = self.clone();
        let (forward, mut backward) = (&mut guide.to_goal, guide.to_start.as_mut());
        match tables {
            Tables::Abstractions { to_goal, to_start } => {
                forward.abstractions = Some(to_goal);
                if let Some(backward) = &mut backward {
                    backward.abstractions = to_start;
                }
            }
            Tables::Groups { to_goal, to_start } => {
                forward.groups = Some(to_goal);
                if let Some(backward) = &mut backward {
                    backward.groups = Some(to_start);
                }
            }
        }
        let abstractions_lead = forward.abstractions.as_ref().is_some_and(|abstractions| {
            let bound = abstractions.estimator().go_to(&model.start);
            float(bound) >= model.tuning.abstraction_lead * float(self.basic_bound.max(1))
        });
        // Groups never give less than their pieces' distances. But if turns alternate, only the
        // assignment bound knows that.
        let tables_lead = abstractions_lead || forward.groups.is_some();
        forward.uses_assignment = !(tables_lead && model.has(&[Property::Reversible]));
        if let Some(backward) = backward {
            backward.uses_assignment = forward.uses_assignment;
        }
        guide
    }

    /// Whether the tables are so far ahead that the other bounds alone would guide badly.
    pub fn needs_tables(&self) -> bool {
        !self.to_goal.uses_assignment
    }

    /// Whether the bounds are equal on any two positions that a symmetry of the puzzle exchanges.
    pub fn is_symmetric(&self) -> bool {
        self.to_goal.abstractions.is_none() && self.to_goal.groups.is_none()
    }
}

impl Bound {
    /// The bound for a search in `direction`, without any [`Tables`].
    pub fn new(model: &Model, budget: &Budget, direction: Direction) -> Result<Self, Stop> {
        let assignment = Arc::new(Assignment::new(model, budget, direction)?);
        let line_order = LineOrder::new(model, budget, direction)?.map(Arc::new);
        Ok(Self { assignment, line_order, abstractions: None, groups: None, uses_assignment: true })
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
            abstractions: self.abstractions.as_deref().map(AdditiveAbstractions::estimator),
            groups: self.groups.as_deref().map(GroupTables::estimator),
        }
    }

    /// The estimated work of expanding one position in a search that uses this bound.
    pub fn cost(&self, model: &Model) -> f64 {
        let tables = self.abstractions.as_deref().map_or(0, AdditiveAbstractions::table_count)
            + self.groups.as_deref().map_or(0, GroupTables::table_count);
        let assignment =
            if self.uses_assignment { model.guided_cost() } else { model.plain_cost() };
        assignment + float(tables) * model.tuning.table_cost
    }
}

/// Evaluates a [`Bound`] for one thread. It has a current position, and is fastest on positions
/// that differ little from that one.
pub(crate) struct Estimator<'a> {
    assignment: Option<AssignmentEstimator<'a>>,
    line_order: Option<LineOrderEstimator<'a>>,
    abstractions: Option<AbstractionEstimator<'a>>,
    groups: Option<GroupEstimator<'a>>,
}

impl Estimator<'_> {
    /// Makes `placement` the current position, and returns its bound.
    #[inline]
    pub fn go_to(&mut self, placement: &Placement) -> usize {
        let assignment = self.assignment.as_mut().map_or(0, |part| part.go_to(placement));
        let line_order = self.line_order.as_mut().map_or(0, |part| part.go_to(placement));
        let abstractions = self.abstractions.as_mut().map_or(0, |part| part.go_to(placement));
        let groups = self.groups.as_mut().map_or(0, |part| part.go_to(placement));
        assignment.max(line_order).max(abstractions).max(groups)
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
        let groups = self.groups.as_ref().map_or(0, |part| part.after(step));
        Estimate {
            bound: assignment.max(line_order).max(abstractions.bound).max(groups),
            total: assignment + line_order + abstractions.total + groups,
        }
    }
}
