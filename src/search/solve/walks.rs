//! Reorders a solution so that it reads as few walks.

use std::collections::HashMap;

use crate::board::Square;
use crate::puzzle::Move;

/// Longer solutions are left as they are: the work grows with the square of the length.
const LONGEST: usize = 2000;

/// The same moves, with those of one piece brought together where the moves between them
/// touch other squares. Sliding pieces and special rules can make the result illegal.
pub(crate) fn gathered(moves: &[Move]) -> Vec<Move> {
    if moves.len() > LONGEST {
        return moves.to_vec();
    }
    // Each move waits for the last earlier move on each of its two squares.
    let mut last_on: HashMap<Square, usize> = HashMap::new();
    let mut sequel: Vec<Option<usize>> = vec![None; moves.len()];
    let mut waits_for: Vec<[Option<usize>; 2]> = Vec::new();
    for (index, step) in moves.iter().enumerate() {
        let earlier = [step.from, step.to].map(|square| last_on.insert(square, index));
        if let Some(arrival) = earlier[0] {
            sequel[arrival] = Some(index);
        }
        waits_for.push(earlier);
    }
    let mut done = vec![false; moves.len()];
    let mut order = Vec::new();
    loop {
        let walk_from = |first: usize| {
            let mut walk: Vec<usize> = Vec::new();
            for index in std::iter::successors(Some(first), |&index| sequel[index]) {
                if !waits_for[index]
                    .iter()
                    .flatten()
                    .all(|&earlier| done[earlier] || walk.contains(&earlier))
                {
                    break;
                }
                walk.push(index);
            }
            walk
        };
        // A walk that brings its piece home can never be bettered; failing that, take the longest.
        let merit = |walk: &Vec<usize>| (sequel[walk[walk.len() - 1]].is_none(), walk.len());
        let Some(walk) = (0..moves.len())
            .rev()
            .filter(|&index| !done[index])
            .map(walk_from)
            .filter(|walk| !walk.is_empty())
            .max_by_key(merit)
        else {
            return order;
        };
        for index in walk {
            done[index] = true;
            order.push(moves[index]);
        }
    }
}
