//! A split of the edges whose tables are small enough for `explain` to show and certify.

use std::ops::RangeInclusive;

use super::regions::Regions;
use super::split::{Climber, Edges, Group};
use super::sums::Abstractions;
use crate::limits::{Budget, Stop};
use crate::number::float;
use crate::search::model::{Model, SquareId};

/// Some edges, and the sort that each army has in their abstraction.
pub(crate) type SortedGroup = (Vec<(SquareId, SquareId)>, Vec<usize>);

/// The groups that count in the best split found, with small tables. Only a sum in `wanted` is of
/// use.
pub(crate) fn best_split(
    model: &Model,
    budget: &Budget,
    wanted: RangeInclusive<usize>,
) -> Result<Vec<SortedGroup>, Stop> {
    let tuning = &model.tuning;
    if !model.has(Abstractions::REQUIRES) || model.squares.len() > Abstractions::MOST_SQUARES {
        return Ok(Vec::new());
    }
    let edges = Edges::new(model);
    if edges.all.is_empty() || edges.is_roomy(tuning) {
        return Ok(Vec::new());
    }
    let mut climber = Climber::new(0);
    let half_time = budget.time_left().map(|time| time / 2);
    let goes_on = |climber: &Climber| {
        // A split that is still far behind will not catch up.
        let patience = if climber.value() < *wanted.start() { 10 } else { 1 };
        climber.value() < *wanted.end()
            && patience * climber.work < tuning.argument_split_work
            && budget.time_left() >= half_time
    };
    while goes_on(&climber) {
        let size = edges.size_after(climber.work, tuning).min(float(tuning.argument_positions));
        budget.check()?;
        climber.climb(model, &edges, size, budget)?;
    }
    let sorted = |group: &Group| {
        let regions = Regions::new(model, &model.demands, &edges.all, &group.edges)?;
        Some((group.edges.iter().map(|&edge| edges.all[edge]).collect(), regions.sort_of))
    };
    Ok(climber.groups.iter().filter(|group| group.value > 0).filter_map(sorted).collect())
}
