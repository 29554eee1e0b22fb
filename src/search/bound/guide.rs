//! The engine that prepares the assignment bound, which the other guided engines wait for.

use std::sync::Arc;

use super::MinCostFlow;
use super::assignment::{Assignment, REQUIRES};
use crate::limits::{Budget, Stop};
use crate::search::Evidence;
use crate::search::engine::{Engine, Known, Report, Task};
use crate::search::model::{Direction, Model, Property};
use crate::search::roster::Enlist;

/// The bounds that guide the searches of one puzzle.
pub(in crate::search) struct Guide {
    pub to_goal: Assignment,
    /// Only a goal that is one position can be searched from.
    pub to_start: Option<Assignment>,
}

impl Guide {
    pub fn new(model: &Model, budget: &Budget) -> Result<Self, Stop> {
        let to_start =
            model.goal.as_ref().map(|_| Assignment::new(model, budget, Direction::Backward));
        Ok(Self {
            to_goal: Assignment::new(model, budget, Direction::Forward)?,
            to_start: to_start.transpose()?,
        })
    }

    /// The assignment bound at the start.
    pub fn at_start(&self, model: &Model) -> usize {
        let mut estimator = self.to_goal.estimator();
        let origins = model.origin_placements(Direction::Forward);
        origins.iter().map(|origin| estimator.go_to(origin)).min().unwrap_or(0)
    }
}

pub(in crate::search) struct Assigner<'a>(Task<'a>);

impl<'a> Enlist<'a> for Assigner<'a> {
    const REQUIRES: &'static [Property] = REQUIRES;

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        Ok(Some(Self(task)))
    }
}

impl Engine for Assigner<'_> {
    /// Just after plain search's head start.
    fn due(&self, _: &Known) -> Option<f64> {
        Some(1.0)
    }

    fn advance(&mut self, _: &Known) -> Result<Vec<Report>, Stop> {
        let Task { model, budget, .. } = self.0;
        let guide = Guide::new(model, budget)?;
        let mut bound = guide.at_start(model);
        if !guide.to_goal.is_complete {
            bound = bound.max(flow_bound(model, budget)?);
        }
        let evidence = Evidence::new("assignment").with("distance", bound);
        Ok(vec![Report::Bound(bound, evidence), Report::Guide(Arc::new(guide)), Report::Retired])
    }
}

/// The assignment bound at the start for armies of any size, or 0 where flows do not give it.
fn flow_bound(model: &Model, budget: &Budget) -> Result<usize, Stop> {
    if !model.has(&[Property::UnitMoves]) {
        return Ok(0);
    }
    let leapers = model.army_ids().filter(|&army| !model.table(army).slides());
    let costs = budget.each(leapers.collect(), |army| {
        let _lease = budget.lease(MinCostFlow::bytes(&model.table(army).steps))?;
        Ok(MinCostFlow::new(model, army, budget)?.map_or(0, |flow| flow.cost))
    });
    match costs {
        Err(Stop::Memory) => Ok(0),
        costs => Ok(costs?.into_iter().sum()),
    }
}
