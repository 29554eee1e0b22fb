//! Works out the lower bounds that arguments and certificates are made from.

use super::argument::Argument;
use super::crossings::CrossingCounts;
use super::groups::GroupArgument;
use super::prices::PricedAssignment;
use crate::limits::{Budget, Stop};
use crate::puzzle::{Puzzle, Solution};
use crate::search::Outcome;
use crate::search::model::Model;
use crate::search::solve::misplaced_pieces;

pub(super) struct ArguedBounds<'a> {
    pub model: &'a Model,
    pub assignment: Option<PricedAssignment>,
    /// Empty if the assignment alone covers the length of the solution.
    pub crossings: CrossingCounts,
    /// `None` unless groups of pieces show more than the other two do.
    pub groups: Option<GroupArgument>,
}

impl<'a> ArguedBounds<'a> {
    /// A puzzle with no solution gets no bounds. If `budget` has already run out, the assignment is
    /// worked out in `overtime`.
    pub fn new(
        model: &'a Model,
        outcome: &Outcome,
        overtime: &Budget,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let crossings = CrossingCounts::default();
        let mut bounds = Self { model, assignment: None, crossings, groups: None };
        if !matches!(outcome, Outcome::Impossible { .. }) {
            let assignment_budget = if budget.check().is_ok() { budget } else { overtime };
            bounds.assignment = PricedAssignment::new(model, assignment_budget)?;
            let length = outcome.solution().map_or(usize::MAX, Solution::length);
            if model.rounded_up_by_parity(bounds.distances()) < length {
                bounds.crossings = CrossingCounts::new(model, bounds.distances(), length, budget);
                let crossings = bounds.crossings.arguments(model, bounds.distances());
                let totals = crossings.into_iter().filter_map(|argument| argument.total());
                let argued =
                    model.rounded_up_by_parity(totals.fold(bounds.distances(), usize::max));
                bounds.groups = GroupArgument::new(model, argued, length, budget);
            }
        }
        Ok(bounds)
    }

    /// The sum of the pieces' distances in the assignment, or 0 if there is no assignment.
    pub fn distances(&self) -> usize {
        self.assignment.as_ref().map_or(0, |assignment| assignment.total)
    }

    /// The argument that shows the highest bound. Of several that show the same, it is the one that
    /// is easiest to follow.
    pub fn best_argument(&self, puzzle: &Puzzle) -> Argument {
        let distances =
            self.assignment.iter().map(|assignment| assignment.argument(self.model, &puzzle.setup));
        let misplaced = Argument::Misplaced { total: misplaced_pieces(puzzle) };
        let crossings = self.crossings.arguments(self.model, self.distances());
        let groups = self.groups.iter().map(|groups| groups.argument(self.model));
        let easiest_first = distances.chain([misplaced.clone()]).chain(crossings).chain(groups);
        let bound = |argument: &Argument| {
            argument.total().map(|total| self.model.rounded_up_by_parity(total))
        };
        let stronger =
            |best: Argument, next: Argument| if bound(&next) > bound(&best) { next } else { best };
        easiest_first.reduce(stronger).unwrap_or(misplaced)
    }
}
