//! Finds a split of the edges whose abstractions are small enough for `explain` to show and
//! certify.
//!
//! An *army* is a set of pieces that the search does not tell apart. An *abstraction* is a smaller
//! puzzle, in which squares are merged into regions that only count their pieces. A *split* divides
//! the edges into groups, each of which gives one abstraction.

use std::ops::RangeInclusive;

use super::additive::AdditiveAbstractions;
use super::regions::AbstractPuzzle;
use super::split::{NumberedEdges, SplitClimber, ValuedGroup};
use crate::limits::{Budget, Stop};
use crate::number::float;
use crate::search::bound::contraction::GraphEdge;
use crate::search::model::Model;

/// What defines an abstraction.
pub(crate) struct KeptEdges {
    /// The edges that are not contracted.
    pub edges: Vec<GraphEdge>,
    /// The sort of each army.
    pub sort_of: Vec<usize>,
}

/// The abstractions of the best split that is found, without those that add nothing to the bound.
///
/// A bound below `wanted` is of no use to the caller, and the end of `wanted` is all that the
/// caller needs. The search takes at most half of the time that is left.
pub(crate) fn best_split(
    model: &Model,
    budget: &Budget,
    wanted: RangeInclusive<usize>,
) -> Result<Vec<KeptEdges>, Stop> {
    let tuning = &model.tuning;
    if !model.has(AdditiveAbstractions::REQUIRES)
        || model.squares.len() > AdditiveAbstractions::MAX_SQUARES
    {
        return Ok(Vec::new());
    }
    let edges = NumberedEdges::new(model);
    if edges.all.is_empty() || edges.is_roomy(tuning) {
        return Ok(Vec::new());
    }
    let mut climber = SplitClimber::new(0);
    let half_time = budget.time_left().map(|time| time / 2);
    let should_go_on = |climber: &SplitClimber| {
        // A split that is still of no use after a tenth of the work is unlikely to catch up.
        let work_factor = if climber.value() < *wanted.start() { 10 } else { 1 };
        climber.value() < *wanted.end()
            && work_factor * climber.work < tuning.argument_split_work
            && budget.time_left() >= half_time
    };
    while should_go_on(&climber) {
        let size = edges.size_after(climber.work, tuning).min(float(tuning.argument_positions));
        budget.check()?;
        climber.climb(model, &edges, size, budget)?;
    }
    let kept_edges = |group: &ValuedGroup| {
        let puzzle = AbstractPuzzle::new(model, &model.demands, &edges.all, &group.edges)?;
        let edges = group.edges.iter().map(|&edge| edges.all[edge]).collect();
        Some(KeptEdges { edges, sort_of: puzzle.sort_of })
    };
    Ok(climber.groups.iter().filter(|group| group.value > 0).filter_map(kept_edges).collect())
}
