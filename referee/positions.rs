//! Sets of positions that no short solution can leave.
//!
//! Along a solution, twice the depth plus the estimate ahead less the estimate behind never falls.
//! Its values from the two ends add up to twice the length. So a solution of at most `longest`
//! moves stays in the start's set while that value is at most `longest`, and is in the goal's from
//! then on. If no move joins the sets within `longest`, there is no such solution.

use std::collections::HashMap;

use crate::certificate::{Evidence, Meter, Refusal, proved};
use crate::estimate::{End, Estimates};
use crate::puzzle::{EMPTY, Position, Puzzle, pieces};

/// What stands for each army in a written position.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/// The least depth at which each position is listed.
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

pub fn check(
    puzzle: &Puzzle,
    evidence: &Evidence,
    estimates: &Estimates,
    longest: Option<i64>,
    meter: &Meter,
) -> Result<(), Refusal> {
    let (near, far) = (depths(puzzle, &evidence.from_start)?, depths(puzzle, &evidence.from_goal)?);
    let is_short = |length: i64| longest.is_none_or(|longest| length <= longest);
    let is_two_sided = !far.is_empty();
    proved(near.get(&puzzle.start) == Some(&0), "`from_start` does not begin with the start")?;
    if is_two_sided {
        let begins_well = puzzle.goal().is_some_and(|goal| far.get(&goal) == Some(&0));
        proved(begins_well, "`from_goal` does not begin with the one goal")?;
    }
    let has_goal =
        near.iter().any(|(position, &depth)| is_short(depth) && puzzle.is_goal(position));
    proved(!has_goal, "a goal is among the positions near the start")?;

    for (own, home, away) in [(&near, End::Start, End::Goal), (&far, End::Goal, End::Start)] {
        let is_needed = |position: &[u8], depth: i64| {
            let ahead = estimates.to(away, position);
            // A position that is just halfway belongs to the start's set.
            let halfway =
                || 2 * depth + ahead - estimates.to(home, position) + i64::from(home == End::Goal);
            is_short(depth + ahead) && (!is_two_sided || is_short(halfway()))
        };
        for (position, &depth) in own {
            let leaps = pieces(position)
                .flat_map(|(from, army)| puzzle.leaps(army, from).map(move |to| (from, to)));
            for (from, to) in leaps.filter(|&(_, to)| position[to] == EMPTY) {
                meter.handle(4 * position.len())?;
                let Some(next) = puzzle.after(position, from, to) else { continue };
                let joins = home == End::Start
                    && far.get(&next).is_some_and(|rest| is_short(depth + 1 + rest));
                proved(!joins, "a move joins the two sets of positions too soon")?;
                if own.get(&next).is_none_or(|&listed| listed > depth + 1) {
                    meter.handle(2 * estimates.cost())?;
                    proved(
                        !is_needed(&next, depth + 1),
                        "a move that nothing rules out leaves the positions",
                    )?;
                }
            }
        }
    }
    Ok(())
}
