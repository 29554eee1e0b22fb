//! The engine that prepares the first guide, which the guided engines wait for.
//!
//! That guide has the assignment bound: the moves that the pieces would need if each went to a
//! target of its own, and none were in another's way. The engine also reports the other bounds that
//! need no tables. It has one turn, and then retires.
//!
//! An *army* is a set of pieces that the search does not tell apart. The *guide* gives a lower
//! bound on the steps left from any position.

use std::sync::Arc;

use crate::limits::{Budget, Stop};
use crate::search::bound::{Assignment, Guide, MinCostFlow, making_way_bound};
use crate::search::engine::{Engine, Known, NewEngine, Report, Task};
use crate::search::evidence::Evidence;
use crate::search::model::{Model, Property};

pub(crate) struct AssignmentBound<'a>(Task<'a>);

impl<'a> NewEngine<'a> for AssignmentBound<'a> {
    const REQUIRES: &'static [Property] = Assignment::REQUIRES;

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        Ok(Some(Self(task)))
    }
}

impl Engine for AssignmentBound<'_> {
    /// It is due as soon as breadth-first search has had its head start, which ends at the time 0.
    fn due(&self, _: &Known) -> Option<f64> {
        Some(1.0)
    }

    fn advance(&mut self, _: &Known) -> Result<Vec<Report>, Stop> {
        let Task { model, budget, .. } = self.0;
        let guide = Guide::new(model, budget)?;
        let mut bound = guide.basic_bound;
        if !guide.to_goal.assignment.is_complete {
            bound = bound.max(flow_bound(model, budget)?);
        }
        let in_lines =
            guide.to_goal.line_order.as_ref().map(|lines| lines.estimator().go_to(&model.start));
        let mut method = if in_lines == Some(bound) { "order on lines" } else { "assignment" };
        if let Some(higher) = making_way_bound(model, budget)?.filter(|&plays| plays > bound) {
            (method, bound) = ("making way", higher);
        }
        let evidence = Evidence::new(method).with("distance", bound);
        Ok(vec![Report::Bound(bound, evidence), Report::Guide(Arc::new(guide)), Report::Retired])
    }
}

/// The assignment bound at the start by minimum-cost flows, which can take armies that are too
/// large for the guide to match. It is 0 if flows do not apply, or do not fit in memory.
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
