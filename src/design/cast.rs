//! What all the puzzles of one search share: the pieces, the sort of goal and the rules.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::board::{Movement, Square, Wrap};
use crate::number::arrangements;
use crate::puzzle::{Color, Meta, Piece, Rules, Spec};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Cast {
    /// One entry for each piece on the board. The pairs come first.
    pub pieces: Vec<Piece>,
    /// So many pairs of neighbours in `pieces` change places.
    pub pairs: usize,
    pub aim: Aim,
    pub rules: Rules,
    pub wrap: Wrap,
    pub meta: Option<Meta>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Aim {
    /// The usual goal, which needs no diagram.
    Swap,
    /// The pairs change places, and so many pieces after them end where they began.
    Exchange { returning: usize },
    /// The first piece must reach a square that is chosen too.
    Hero,
    /// The goal stays on these squares.
    Drawn(BTreeMap<Square, Option<String>>),
}

impl Cast {
    pub fn movements(&self) -> Vec<Movement> {
        let movements = self.pieces.iter().map(|piece| piece.movement);
        movements.filter(|&movement| movement != Movement::FIXED).unique().collect()
    }

    /// The squares that every board must keep.
    pub fn targets(&self) -> impl Iterator<Item = Square> {
        let drawn = if let Aim::Drawn(wanted) = &self.aim { Some(wanted) } else { None };
        drawn.into_iter().flatten().filter(|(_, want)| want.is_some()).map(|(&square, _)| square)
    }

    /// The piece that must end where the one with this index begins.
    pub fn successor(&self, index: usize) -> Option<&Piece> {
        match self.aim {
            _ if index < 2 * self.pairs => Some(&self.pieces[index ^ 1]),
            Aim::Exchange { returning } if index < 2 * self.pairs + returning => {
                Some(&self.pieces[index])
            }
            _ => None,
        }
    }

    /// Two pieces with the same role can change places at the start without changing the puzzle.
    pub fn role(&self, index: usize) -> (&str, Option<&str>) {
        (&self.pieces[index].symbol, self.successor(index).map(|piece| piece.symbol.as_str()))
    }

    /// The number of positions on so many squares, or `usize::MAX`.
    pub fn positions(&self, squares: usize) -> usize {
        let counts = self.pieces.iter().counts_by(|piece| &piece.symbol).into_values();
        arrangements(counts.chain([squares - self.pieces.len()])).unwrap_or(usize::MAX)
    }

    /// Whether it is two armies of one leaper under the usual rules, which can be swept.
    pub fn is_plain_swap(&self) -> bool {
        // A new rule must be heeded here.
        let Rules { metric: _, turns: _, first: _, no_attack: _ } = self.rules;
        self.aim == Aim::Swap
            && self.pieces.len() == 2 * self.pairs
            && matches!(self.movements()[..], [movement] if !movement.slides())
            && self.pieces.iter().all(|piece| piece.movement != Movement::FIXED)
            && !self.rules.heeds_colors()
    }

    /// Whether exchanging the two of each pair gives the same puzzle in other colours.
    pub fn has_mirror_image(&self) -> bool {
        let (paired, others) = self.pieces.split_at(2 * self.pairs);
        let are_twins = |(one, other): (&Piece, &Piece)| {
            (one.movement, one.color.map(Color::other)) == other.nature()
        };
        let roles = (0..paired.len()).map(|index| self.role(index)).unique();
        self.pairs > 0
            && paired.iter().tuples().all(are_twins)
            && roles.map(|(own, _)| own).all_unique()
            && others.iter().all(|piece| piece.color.is_none())
    }

    /// How many shortest solutions of this length count as one: a solution, and perhaps its mirror
    /// image played backwards.
    pub fn copies_of_a_solution(&self, length: usize) -> u8 {
        let all_are_placed = (0..self.pieces.len()).all(|index| self.successor(index).is_some());
        let starts_wrongly = self.rules.first.is_some() && length % 2 == 1;
        if self.has_mirror_image() && all_are_placed && !starts_wrongly { 2 } else { 1 }
    }

    /// The task of one of its puzzles, in a sentence.
    pub fn describe(&self, spec: &Spec) -> String {
        let placed = spec.goal.iter().flatten().filter_map(|(at, want)| Some((at, want.as_ref()?)));
        match (&self.aim, &self.movements()[..], placed.exactly_one()) {
            (Aim::Swap, [movement], _) => {
                format!("Swap the white {movement}s with the black ones.")
            }
            (Aim::Swap, ..) => "Swap the white pieces with the black ones.".into(),
            (.., Ok((square, symbol))) => format!("Bring {symbol} to {square}."),
            _ => "Bring each piece to its own goal.".into(),
        }
    }
}
