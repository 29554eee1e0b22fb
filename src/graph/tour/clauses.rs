//! A tour with clues as a satisfiability problem: which square has which step.
//!
//! With many clues each step has few squares, and the solver learns how gaps compete for them,
//! which backtracking finds out again and again.

use batsat::Lit;
use itertools::Itertools;

use super::graph::TourGraph;
use crate::limits::{Budget, Stop};
use crate::sat::Sat;

/// Says that no two literals hold, in clauses that grow only as fast as their number.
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

/// The tour that takes each step on one of its `options`, or none if there is none. It gives up,
/// for its size, after so many `conflicts`.
pub(super) fn solve(
    graph: &TourGraph,
    options: &[Vec<usize>],
    is_closed: bool,
    conflicts: usize,
    budget: &Budget,
) -> Result<Option<Vec<usize>>, Stop> {
    let count = graph.len();
    let mut sat = Sat::new(budget, conflicts)?;
    let takes = options.iter().map(|squares| sat.variables(squares.len())).collect_vec();
    let mut visits = vec![Vec::new(); count];
    for step in 0..count {
        sat.check()?;
        let beside = [
            (step > 0 || is_closed).then(|| (step + count - 1) % count),
            (step + 1 < count || is_closed).then(|| (step + 1) % count),
        ];
        for (&square, &taken) in options[step].iter().zip(&takes[step]) {
            visits[square].push(taken);
            for other in beside.into_iter().flatten() {
                let places = graph
                    .moves
                    .neighbours(square)
                    .filter_map(|next| options[other].binary_search(&next).ok());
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
    let choices = options.iter().flatten().zip(takes.iter().flatten());
    Ok(Some(choices.filter(|&(_, &taken)| sat.holds(taken)).map(|(&square, _)| square).collect()))
}
