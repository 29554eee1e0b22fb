//! Solves the puzzle of one group of pieces, with the other pieces off the board, by A*.
//!
//! A position's *detour* is the moves made so far, plus the distances that the pieces still have to
//! go, less the distances that they had at first. A move adds 0, 1 or 2 to it. Positions are taken
//! in order of their detours, so the goal is first met with the least one.

use foldhash::HashSet;

use super::pieces::LabelledPieces;
use crate::number::{fit, ones};

/// The square of each piece of a group, in one byte each.
type GroupPosition = [u8; MAX_GROUP];

/// The most pieces in a group. Their squares then fit in one word.
pub(super) const MAX_GROUP: usize = 8;

/// What the search of one group has found.
#[derive(Clone, Copy)]
pub(super) struct GroupLength {
    /// The group's puzzle has no shorter solution. Unless the search reached its limit, or the
    /// puzzle has no solution, it has one of this length.
    pub at_least: usize,
    pub positions_expanded: usize,
}

/// Searches at most `most_positions` of the puzzle of `group`.
pub(super) fn group_length(
    all: &LabelledPieces,
    group: &[usize],
    most_positions: usize,
) -> GroupLength {
    let (mut start, mut goal) = (GroupPosition::default(), GroupPosition::default());
    for (index, &piece) in group.iter().enumerate() {
        start[index] = fit(all.pieces[piece].origin);
        goal[index] = fit(all.pieces[piece].target);
    }
    let mut expanded = HashSet::default();
    let mut detour = 0;
    // The positions that wait with the current detour, with 1 more, and with 2 more. The newest
    // is taken first, because it is the nearest to the goal.
    let mut waiting = [vec![start], Vec::new(), Vec::new()];
    while expanded.len() < most_positions && waiting.iter().any(|list| !list.is_empty()) {
        let Some(position) = waiting[0].pop() else {
            waiting.rotate_left(1);
            detour += 1;
            continue;
        };
        if position == goal {
            break;
        }
        if !expanded.insert(u64::from_le_bytes(position)) {
            continue;
        }
        let occupied = position[..group.len()].iter().fold(0_u64, |set, square| set | 1 << square);
        for (index, &piece) in group.iter().enumerate() {
            let (piece, from) = (&all.pieces[piece], usize::from(position[index]));
            for to in ones(piece.leaps[from] & !occupied) {
                let mut next = position;
                next[index] = fit(to);
                let added_detour = 1 + piece.distances[to] - piece.distances[from];
                waiting[added_detour as usize].push(next);
            }
        }
    }
    GroupLength { at_least: all.distance(group) + detour, positions_expanded: expanded.len() }
}
