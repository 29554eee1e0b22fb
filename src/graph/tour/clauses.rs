//! Finds a tour with clues by a SAT solver. A *clue* fixes the square of one step of the tour.
//!
//! There is a variable for each step and each square that the step could be on. The clauses say
//! that each step has exactly one square, that each square has exactly one step, and that
//! consecutive steps are a move apart.
//!
//! With many clues, each step has few squares. The solver then learns once how the gaps between
//! clues compete for those squares, where backtracking finds that out again and again.

use batsat::Lit;
use itertools::Itertools;

use super::graph::TourGraph;
use crate::limits::{Budget, Stop};
use crate::sat::Sat;

/// Adds clauses so that at most one of `literals` holds. A long list is split into small groups
/// with a variable for each group, so that the number of clauses is linear (commander encoding).
fn at_most_one(sat: &mut Sat<'_>, literals: &[Lit]) {
    const PAIRWISE_UP_TO: usize = 8;
    if literals.len() <= PAIRWISE_UP_TO {
        return sat.at_most_one(literals.iter().copied());
    }
    let groups = sat.variables(literals.len().div_ceil(PAIRWISE_UP_TO / 2));
    for (members, &group) in literals.chunks(PAIRWISE_UP_TO / 2).zip(&groups) {
        sat.at_most_one(members.iter().copied());
        for &member in members {
            sat.any([!member, group]);
        }
    }
    at_most_one(sat, &groups);
}

/// A tour that has each step on one of that step's `allowed_squares`, which are sorted. `None` if
/// there is no such tour. It gives up with `Stop::Size` after the given number of `conflicts`.
pub(super) fn solve(
    graph: &TourGraph,
    allowed_squares: &[Vec<usize>],
    is_closed: bool,
    conflicts: usize,
    budget: &Budget,
) -> Result<Option<Vec<usize>>, Stop> {
    let count = graph.len();
    let mut sat = Sat::new(budget, conflicts)?;
    // The same variables are listed by step in `takes`, and by square in `visits`.
    let takes = allowed_squares.iter().map(|squares| sat.variables(squares.len())).collect_vec();
    let mut visits = vec![Vec::new(); count];
    for step in 0..count {
        sat.check()?;
        let beside = [
            (step > 0 || is_closed).then(|| (step + count - 1) % count),
            (step + 1 < count || is_closed).then(|| (step + 1) % count),
        ];
        for (&square, &taken) in allowed_squares[step].iter().zip(&takes[step]) {
            visits[square].push(taken);
            // If this step is on this square, each step beside it is on a neighbour.
            for other in beside.into_iter().flatten() {
                let places = graph
                    .moves
                    .neighbours(square)
                    .filter_map(|next| allowed_squares[other].binary_search(&next).ok());
                sat.any(places.map(|place| takes[other][place]).chain([!taken]));
            }
        }
    }
    for literals in takes.iter().chain(&visits) {
        sat.check()?;
        sat.any(literals.iter().copied());
        at_most_one(&mut sat, literals);
    }
    if !sat.solve()?.ok_or(Stop::Size)? {
        return Ok(None);
    }
    let choices = allowed_squares.iter().flatten().zip(takes.iter().flatten());
    Ok(Some(choices.filter(|&(_, &taken)| sat.holds(taken)).map(|(&square, _)| square).collect()))
}
