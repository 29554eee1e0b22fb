//! Finds the moves of a walk that is given only by its two ends.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::board::Square;
use crate::puzzle::{Move, Occupancy, Setup};

/// A shortest way for the piece on `ends.from` to `ends.to`, while the others stand still.
///
/// This is a breadth-first search. The number of squares that it looks at is added to `effort`.
pub(super) fn shortest(
    setup: &Setup,
    pieces: &Occupancy,
    ends: Move,
    effort: &mut usize,
) -> Option<Vec<Move>> {
    let mut pieces = pieces.clone();
    *effort += pieces.len();
    let kind = pieces.remove(&ends.from)?;
    let mut came_from: HashMap<Square, Square> = HashMap::default();
    let mut queue = VecDeque::from([ends.from]);
    while !came_from.contains_key(&ends.to) {
        let from = queue.pop_front()?;
        pieces.insert(from, kind);
        for to in setup.reach(&pieces, from) {
            *effort += 1;
            let is_new = to != ends.from && !came_from.contains_key(&to);
            if is_new && setup.check(&pieces, None, Move { from, to }).is_ok() {
                came_from.insert(to, from);
                queue.push_back(to);
            }
        }
        pieces.remove(&from);
    }
    let back = |step: &Move| Some(Move { from: *came_from.get(&step.from)?, to: step.from });
    let last = Move { from: came_from[&ends.to], to: ends.to };
    let mut moves: Vec<Move> = std::iter::successors(Some(last), back).collect();
    moves.reverse();
    Some(moves)
}
