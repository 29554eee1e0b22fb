//! Tells which puzzles are the same puzzle drawn in another way.
//!
//! A *candidate* is a puzzle that the search tries.
//!
//! Two boards that look quite different can have the same move graph. If their pieces and goals
//! correspond too, they should not both be levels of one pack. Such puzzles get the same
//! fingerprint, whatever their pieces' symbols, and whichever colour is which. Different puzzles
//! seldom share a fingerprint, and if they do, the pack only loses a candidate.
//!
//! The method is colour refinement. Each square and each kind of piece has a label. In each round,
//! a square's label is hashed together with those of its neighbours, of the kind that starts on it
//! and of the kind that must end on it. A kind's label is hashed with those of the squares where it
//! starts and ends. No label depends on a name or on a place on the board, and the fingerprint is
//! the sum of the squares' last labels.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use itertools::Itertools;

use crate::board::{MoveTable, Movement};
use crate::number::ones;
use crate::puzzle::{Color, Kind, Puzzle, Setup};

/// A hash that is the same on every run.
pub(super) fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// Combines labels so that their order does not matter.
fn sum(labels: impl Iterator<Item = u64>) -> u64 {
    labels.fold(0, u64::wrapping_add)
}

/// The fingerprint of a puzzle of up to 64 squares.
pub(super) fn fingerprint(puzzle: &Puzzle) -> u64 {
    let refinement = PuzzleRefinement::new(puzzle);
    refinement.run(Color::White).min(refinement.run(Color::Black))
}

/// The fingerprint of a setup's move graph alone, without its pieces.
pub(super) fn graph_fingerprint(setup: &Setup) -> u64 {
    let bare = |_| SquareFacts { starting: None, is_in_goal: false, ending: None };
    PuzzleRefinement::with_squares(setup, setup.board.squares().map(bare).collect())
        .run(Color::White)
}

/// What a puzzle says about one square.
struct SquareFacts {
    starting: Option<Kind>,
    /// Whether the goal asks anything of the square: a piece, or that it is empty.
    is_in_goal: bool,
    ending: Option<Kind>,
}

struct PuzzleRefinement<'a> {
    setup: &'a Setup,
    squares: Vec<SquareFacts>,
    move_tables: Vec<(Movement, MoveTable)>,
}

impl<'a> PuzzleRefinement<'a> {
    fn new(Puzzle { setup, goal, .. }: &'a Puzzle) -> Self {
        let facts = |square| SquareFacts {
            starting: setup.start.get(&square).copied(),
            is_in_goal: goal.wanted.contains_key(&square),
            ending: goal.wanted.get(&square).copied().flatten(),
        };
        Self::with_squares(setup, setup.board.squares().map(facts).collect())
    }

    fn with_squares(setup: &'a Setup, squares: Vec<SquareFacts>) -> Self {
        let table = |movement| (movement, MoveTable::new(&setup.board, movement));
        Self { setup, squares, move_tables: setup.movements().into_iter().map(table).collect() }
    }

    /// The fingerprint if the colour `as_white` is called white.
    fn run(&self, as_white: Color) -> u64 {
        let rules = self.setup.rules;
        let first_label = |kind: Kind| {
            let piece = self.setup.piece(kind);
            let color = if rules.heeds_colors() { piece.color } else { None };
            hash((piece.movement, color.map(|color| color == as_white), color == rules.first))
        };
        let mut kind_labels = self.setup.kinds().map(first_label).collect_vec();
        let mut square_labels = vec![0; self.squares.len()];
        // After this many rounds, each label depends on every square that can affect it.
        for _ in 0..=self.squares.len() {
            square_labels = (0..self.squares.len())
                .map(|square| self.next_square_label(square, &square_labels, &kind_labels))
                .collect();
            kind_labels = (self.setup.kinds())
                .map(|kind| self.next_kind_label(kind, kind_labels[kind.0], &square_labels))
                .collect();
        }
        sum(square_labels.into_iter())
    }

    fn next_square_label(&self, square: usize, square_labels: &[u64], kind_labels: &[u64]) -> u64 {
        let neighbourhoods = self.move_tables.iter().map(|(movement, table)| {
            let neighbours = ones(table.masks[square]).map(|next| hash(square_labels[next]));
            hash((movement, sum(neighbours)))
        });
        let label_of = |kind: Option<Kind>| kind.map(|kind| kind_labels[kind.0]);
        let SquareFacts { starting, is_in_goal, ending } = self.squares[square];
        let demand = is_in_goal.then(|| label_of(ending));
        hash((square_labels[square], sum(neighbourhoods), label_of(starting), demand))
    }

    fn next_kind_label(&self, kind: Kind, label: u64, square_labels: &[u64]) -> u64 {
        if self.squares.iter().all(|square| square.ending != Some(kind)) {
            // Pieces that may end anywhere need not be told apart.
            return label;
        }
        let starts = self.squares.iter().positions(|square| square.starting == Some(kind));
        let ends = self.squares.iter().positions(|square| square.ending == Some(kind));
        let label_of = |square: usize| square_labels[square];
        hash((label, sum(starts.map(label_of)), sum(ends.map(label_of))))
    }
}
