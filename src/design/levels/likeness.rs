//! Tells which puzzles are the same one drawn another way.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use itertools::Itertools;

use crate::board::MoveTable;
use crate::number::ones;
use crate::puzzle::{Color, Kind, Puzzle};

pub(super) fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// A sum, so that the order does not matter.
fn pooled(marks: impl Iterator<Item = u64>) -> u64 {
    marks.fold(0, u64::wrapping_add)
}

/// The same for puzzles with the same graph and placement, whatever their drawing, their pieces'
/// symbols, and which colour is which. Two others seldom share one, which only loses a candidate.
///
/// It is colour refinement: each square, and each kind of piece, is marked again and again by the
/// marks of those that it has to do with.
pub(super) fn fingerprint(Puzzle { setup, goal, .. }: &Puzzle) -> u64 {
    let squares = setup.board.squares().collect_vec();
    let table = |movement| (movement, MoveTable::<usize>::new(&setup.board, movement).masks);
    let tables = setup.movements().into_iter().map(table).collect_vec();
    let starting = squares.iter().map(|square| setup.start.get(square).copied()).collect_vec();
    let ending = squares.iter().map(|square| goal.wanted.get(square).copied()).collect_vec();
    let refined = |white: Color| {
        let nature = |kind: Kind| {
            let piece = setup.piece(kind);
            let color = piece.color.filter(|_| setup.rules.heeds_colors());
            hash((piece.movement, color.map(|color| color == white), color == setup.rules.first))
        };
        let mut kinds = setup.kinds().map(nature).collect_vec();
        let mut marks = vec![0; squares.len()];
        for _ in 0..=squares.len() {
            let mark = |square: usize| {
                let around = tables.iter().map(|(movement, moves)| {
                    hash((movement, pooled(ones(moves[square]).map(|next| hash(marks[next])))))
                });
                let of = |kind: Option<Kind>| kind.map(|kind| kinds[kind.0]);
                hash((marks[square], pooled(around), of(starting[square]), ending[square].map(of)))
            };
            marks = (0..squares.len()).map(mark).collect();
            let kind_mark = |kind: Kind| {
                if !ending.contains(&Some(Some(kind))) {
                    // Pieces that may end anywhere need not be told apart.
                    return kinds[kind.0];
                }
                let starts = starting.iter().positions(|&other| other == Some(kind));
                let ends = ending.iter().positions(|&other| other == Some(Some(kind)));
                let [starts, ends] =
                    [pooled(starts.map(|at| marks[at])), pooled(ends.map(|at| marks[at]))];
                hash((kinds[kind.0], starts, ends))
            };
            kinds = setup.kinds().map(kind_mark).collect();
        }
        pooled(marks.into_iter())
    };
    refined(Color::White).min(refined(Color::Black))
}
