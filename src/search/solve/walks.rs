//! Reorders a solution so that it reads as few walks. A walk is a run of consecutive moves by one
//! piece.
//!
//! Two moves that share a square must keep their order, and all others may be exchanged. Within
//! that limit the walks are chosen greedily, one after another.

use std::collections::HashMap;
use std::iter::successors;

use crate::board::Square;
use crate::puzzle::Move;

/// Longer solutions are left as they are, because the work grows with the square of the length.
const LONGEST: usize = 2000;

/// How one move of a solution depends on the others, which are known by their indices.
#[derive(Default)]
struct Dependencies {
    /// The last earlier move on each of its two squares.
    waits_for: [Option<usize>; 2],
    /// The next move of the same piece.
    sequel: Option<usize>,
}

/// The same moves, with those of each piece brought together as far as possible. Sliding pieces and
/// special rules can make the result illegal, so the caller must check it.
pub(crate) fn gather_walks(moves: &[Move]) -> Vec<Move> {
    if moves.len() > LONGEST {
        return moves.to_vec();
    }
    let dependencies = dependencies(moves);
    // A walk that brings its piece home can never be bettered. Failing that, the longest is best.
    let merit = |walk: &Vec<usize>| {
        let ends_at_home = dependencies[walk[walk.len() - 1]].sequel.is_none();
        (ends_at_home, walk.len())
    };
    let mut is_made = vec![false; moves.len()];
    let mut reordered = Vec::new();
    loop {
        // Going backwards makes the earliest of equally good walks win.
        let best = (0..moves.len())
            .rev()
            .filter(|&first| !is_made[first])
            .map(|first| walk_from(first, &dependencies, &is_made))
            .filter(|walk| !walk.is_empty())
            .max_by_key(merit);
        let Some(walk) = best else { return reordered };
        for index in walk {
            is_made[index] = true;
            reordered.push(moves[index]);
        }
    }
}

fn dependencies(moves: &[Move]) -> Vec<Dependencies> {
    let mut last_move_on: HashMap<Square, usize> = HashMap::new();
    let mut all: Vec<Dependencies> = Vec::new();
    for (index, step) in moves.iter().enumerate() {
        let waits_for = [step.from, step.to].map(|square| last_move_on.insert(square, index));
        if let Some(arrival) = waits_for[0] {
            all[arrival].sequel = Some(index);
        }
        all.push(Dependencies { waits_for, sequel: None });
    }
    all
}

/// The moves of one piece, from `first` on, that can be made now without waiting for another piece.
fn walk_from(first: usize, dependencies: &[Dependencies], is_made: &[bool]) -> Vec<usize> {
    let mut walk = Vec::new();
    for index in successors(Some(first), |&index| dependencies[index].sequel) {
        let mut awaited = dependencies[index].waits_for.iter().flatten();
        if !awaited.all(|earlier| is_made[*earlier] || walk.contains(earlier)) {
            break;
        }
        walk.push(index);
    }
    walk
}
