//! What all the puzzles of one search share: the pieces, the kind of goal and the rules.
//!
//! A template says nothing about where the pieces start. The goal of a swap depends on that, so
//! the template states such a goal as a relation between pieces: "these two change places".
//! `build.rs` makes a template from the options.
//!
//! A *shape* is the set of squares that a puzzle is played on. A *sweep* solves all placements of a
//! swap on one shape together (`methods/sweep/`).

mod armies;
mod build;

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::board::{Board, Movement, Square, Wrap};
use crate::number::arrangements;
use crate::puzzle::{Color, Meta, Piece, Rules, Spec};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct PuzzleTemplate {
    /// One entry for each piece on the board, with the pairs first. A swap of two knights a side
    /// has `W B W B`.
    pub pieces: Vec<Piece>,
    /// The number of pairs that change places: pieces 0 and 1, pieces 2 and 3, and so on.
    pub pairs: usize,
    pub goal: GoalKind,
    pub rules: Rules,
    pub wrap: Wrap,
    /// The board, if it is a graph. A diagram then has one cell for each of its vertices.
    pub graph: Option<Board>,
    /// On a graph, the pieces that only stand in the way. The search takes them for holes.
    pub walls: Vec<(Square, Piece)>,
    /// The `[meta]` table of the puzzle that the template was taken from.
    pub meta: Option<Meta>,
}

/// How the goal of a puzzle follows from its placement.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum GoalKind {
    /// The colours change places. This is the default goal of a file, so it needs no diagram.
    Swap,
    /// The pairs change places, and the next `returning` pieces end where they began. Any pieces
    /// after those may end anywhere.
    Exchange { returning: usize },
    /// The first piece must reach a target square, which is chosen along with the placement.
    Hero,
    /// The same goal for every placement: the symbol that each of these squares must end with, or
    /// `None` if the square must end empty.
    Fixed(BTreeMap<Square, Option<String>>),
}

/// All that tells one piece of a template from another. Two pieces with equal roles can change
/// places at the start without changing the puzzle.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PieceRole<'a> {
    symbol: &'a str,
    /// The symbol of the piece that must end where this one starts.
    replacement: Option<&'a str>,
}

impl PuzzleTemplate {
    /// The different ways in which the pieces move, leaving out pieces that never do.
    pub fn movements(&self) -> Vec<Movement> {
        let movements = self.pieces.iter().map(|piece| piece.movement);
        movements.filter(|&movement| movement != Movement::FIXED).unique().collect()
    }

    /// The squares on which a fixed goal wants a piece. Every shape must have them.
    pub fn goal_squares(&self) -> impl Iterator<Item = Square> {
        let fixed = if let GoalKind::Fixed(wanted) = &self.goal { Some(wanted) } else { None };
        fixed.into_iter().flatten().filter(|(_, want)| want.is_some()).map(|(&square, _)| square)
    }

    /// The index of the other piece of a pair, or `index` itself for a piece that is in no pair.
    pub fn partner(&self, index: usize) -> usize {
        if index < 2 * self.pairs { index ^ 1 } else { index }
    }

    /// The piece that must end on the square where piece `index` starts, if the goal names one.
    pub fn replacement(&self, index: usize) -> Option<&Piece> {
        let returning =
            if let GoalKind::Exchange { returning } = self.goal { returning } else { 0 };
        (index < 2 * self.pairs + returning).then(|| &self.pieces[self.partner(index)])
    }

    pub fn role(&self, index: usize) -> PieceRole<'_> {
        let replacement = self.replacement(index).map(|piece| piece.symbol.as_str());
        PieceRole { symbol: &self.pieces[index].symbol, replacement }
    }

    /// The number of positions of the pieces on a shape of `size` squares, or `usize::MAX` if there
    /// are more.
    pub fn position_count(&self, size: usize) -> usize {
        let counts = self.pieces.iter().counts_by(|piece| &piece.symbol).into_values();
        arrangements(counts.chain([size - self.pieces.len()])).unwrap_or(usize::MAX)
    }

    /// Whether the sweep can handle these puzzles: two armies of one leaper change places, nothing
    /// else is on the board, and no rule looks at colours.
    pub fn can_be_swept(&self) -> bool {
        // Every field is named so that a new rule fails to compile here. The sweep has its own move
        // generator, which would otherwise ignore that rule.
        let Rules { metric: _, turns: _, first: _, no_attack: _ } = self.rules;
        self.goal == GoalKind::Swap
            && self.pieces.len() == 2 * self.pairs
            && matches!(self.movements()[..], [movement] if !movement.slides())
            && self.pieces.iter().all(|piece| piece.movement != Movement::FIXED)
            && !self.rules.heeds_colors()
    }

    /// Whether exchanging the two pieces of every pair gives the same puzzle with the colours
    /// exchanged. A rule that one colour moves first is left to the caller.
    pub fn has_color_symmetry(&self) -> bool {
        let (paired, unpaired) = self.pieces.split_at(2 * self.pairs);
        let differ_only_in_color = |(one, other): (&Piece, &Piece)| {
            (one.movement, one.color.map(Color::other)) == other.nature()
        };
        let roles = (0..paired.len()).map(|index| self.role(index)).unique();
        let each_symbol_has_one_partner = roles.map(|role| role.symbol).all_unique();
        self.pairs > 0
            && paired.iter().tuples().all(differ_only_in_color)
            && each_symbol_has_one_partner
            && unpaired.iter().all(|piece| piece.color.is_none())
    }

    /// How many shortest solutions a puzzle of this `length` has if its solution counts as unique.
    ///
    /// A solution of a swap, played backwards with the colours exchanged, is a second solution. So
    /// a swap has at least two, and `unique` takes those two for one.
    pub fn solutions_if_unique(&self, length: usize) -> u8 {
        let goal_places_all = (0..self.pieces.len()).all(|index| self.replacement(index).is_some());
        // After an odd number of turns, the backward solution would begin with the wrong colour.
        let breaks_turn_order = self.rules.first.is_some() && length % 2 == 1;
        if self.has_color_symmetry() && goal_places_all && !breaks_turn_order { 2 } else { 1 }
    }

    /// Puts the walls back into a puzzle on a graph, because a placement cannot show a hole.
    pub fn with_walls(&self, mut spec: Spec) -> Spec {
        if self.walls.is_empty() {
            return spec;
        }
        let squares = spec.board.squares().chain(self.walls.iter().map(|&(square, _)| square));
        spec.board = spec.board.with_only(squares);
        for (square, wall) in &self.walls {
            spec.place(wall.clone(), [*square]);
            if let Some(goal) = &mut spec.goal {
                goal.insert(*square, Some(wall.symbol.clone()));
            }
        }
        spec
    }
}
