//! Checks lists of positions that no short solution can leave. A solution is *short* if it has at
//! most `longest` moves.
//!
//! Each list begins at one end of the puzzle, and gives each of its positions a *depth*. A position
//! also has two estimates: *ahead*, of the moves to the other end, and *behind*, of the moves back
//! to the list's own end.
//!
//! **With one list**, from the start, a position can be on a short solution only if
//! `depth + ahead <= longest`. The list must have every such position that one move leads to from a
//! listed position. A short solution then never leaves the list. So if no goal is listed at a depth
//! of `longest` or less, there is no short solution.
//!
//! **With two lists**, each needs to reach only halfway. Call `2 * depth + ahead - behind` the
//! *progress* of a position. It never falls along a solution, because a move adds 2 to the first
//! term and changes each estimate by 1 at most. A position's progress from the start and its
//! progress from the goal add up to twice the solution's length. So a short solution stays in the
//! start's list while its progress is at most `longest`, and is in the goal's list from then on. If
//! no move joins the two lists into a way of at most `longest` moves, there is no short solution.

use std::collections::HashMap;

use crate::certificate::Evidence;
use crate::estimate::Estimates;
use crate::puzzle::{EMPTY, End, Position, Puzzle, pieces};
use crate::refusal::{Meter, Refusal, proved};

/// The letter that stands for each army in a written position. An army is a set of pieces that the
/// goal does not tell apart. An empty square is `.`.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/// Reads a list, and returns the least depth at which each position is listed.
fn depths(puzzle: &Puzzle, layers: &[Vec<String>]) -> Result<HashMap<Position, i64>, Refusal> {
    let letters = &LETTERS[..puzzle.armies().len().min(LETTERS.len())];
    let content = |letter: u8| match letter {
        b'.' => Some(EMPTY),
        _ => u8::try_from(letters.iter().position(|&known| known == letter)?).ok(),
    };
    let mut depths = HashMap::new();
    for (depth, layer) in (0..).zip(layers) {
        for text in layer {
            let position: Option<Position> = text.bytes().map(content).collect();
            let position = position.filter(|position| position.len() == puzzle.start.len());
            let position = position
                .ok_or_else(|| Refusal::Unreadable(format!("{text:?} is not a position")))?;
            depths.entry(position).or_insert(depth);
        }
    }
    Ok(depths)
}

/// Checks that the lists rule out every short solution. If `longest` is `None`, any solution counts
/// as short.
pub fn check(
    puzzle: &Puzzle,
    evidence: &Evidence,
    estimates: &Estimates,
    longest: Option<i64>,
    meter: &Meter,
) -> Result<(), Refusal> {
    let from_start = depths(puzzle, &evidence.from_start)?;
    let from_goal = depths(puzzle, &evidence.from_goal)?;
    let is_short = |length: i64| longest.is_none_or(|longest| length <= longest);
    let is_two_sided = !from_goal.is_empty();

    let begins_with_start = from_start.get(&puzzle.start) == Some(&0);
    proved(begins_with_start, "`from_start` does not begin with the start")?;
    if is_two_sided {
        let begins_with_goal = puzzle.goal().is_some_and(|goal| from_goal.get(&goal) == Some(&0));
        proved(begins_with_goal, "`from_goal` does not begin with the one goal")?;
    }
    let lists_goal =
        from_start.iter().any(|(position, &depth)| is_short(depth) && puzzle.is_goal(position));
    proved(!lists_goal, "a goal is among the positions near the start")?;

    let lists = [(&from_start, End::Start, End::Goal), (&from_goal, End::Goal, End::Start)];
    for (list, own_end, other_end) in lists {
        let must_be_listed = |position: &[u8], depth: i64| {
            let ahead = estimates.to(other_end, position);
            let is_in_own_half = || {
                let progress = 2 * depth + ahead - estimates.to(own_end, position);
                // A position that is exactly halfway belongs to the start's list.
                is_short(if own_end == End::Goal { progress + 1 } else { progress })
            };
            is_short(depth + ahead) && (!is_two_sided || is_in_own_half())
        };
        for (position, &depth) in list {
            meter.count_work(
                pieces(position).map(|(from, _)| puzzle.board.work_of_reach(from)).sum(),
            )?;
            let leaps = pieces(position)
                .flat_map(|(from, army)| puzzle.leaps(army, from).map(move |to| (from, to)));
            for (from, to) in leaps.filter(|&(_, to)| position[to] == EMPTY) {
                meter.count_work(4 * position.len())?;
                let Some(next) = puzzle.after(position, from, to) else { continue };
                let joins_lists = own_end == End::Start
                    && from_goal.get(&next).is_some_and(|rest| is_short(depth + 1 + rest));
                proved(!joins_lists, "a move joins the two sets of positions too soon")?;
                let is_listed = list.get(&next).is_some_and(|&listed| listed <= depth + 1);
                if !is_listed {
                    meter.count_work(2 * estimates.work())?;
                    proved(
                        !must_be_listed(&next, depth + 1),
                        "a move that nothing rules out leaves the positions",
                    )?;
                }
            }
        }
    }
    Ok(())
}
