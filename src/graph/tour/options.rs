//! The options that say which tours are wanted, and the checks on them.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::graph::Ends;
use crate::board::{Board, Movement, Square, Terms};
use crate::error::Error;
use crate::limits::Limits;

/// Which tours are wanted.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct TourOptions {
    /// Whether the last square must be a move from the first.
    pub closed: bool,
    /// The first square, if it is given.
    pub from: Option<Square>,
    /// The last square, if it is given.
    pub to: Option<Square>,
    /// Squares with the step at which they must be visited, counted from 1.
    pub clues: Vec<(Square, usize)>,
    /// How the piece moves. It may be any leaper or a king, and is a knight by default.
    pub movement: Movement,
    /// When to give up.
    pub limits: Limits,
}

impl TourOptions {
    /// Whether the piece is a knight and the board a plain rectangle, the case that theorems cover.
    pub(super) fn is_classical(&self, board: &Board) -> bool {
        self.movement == Movement::KNIGHT && board.is_rectangle() && !board.is_wrapped()
    }

    /// The clues, together with the first square and the last as clues for their steps.
    pub(super) fn fixed_steps(&self, board: &Board) -> impl Iterator<Item = (Square, usize)> {
        let first = self.from.map(|from| (from, 1));
        let last = self.to.map(|to| (to, board.square_count()));
        first.into_iter().chain(self.clues.iter().copied()).chain(last)
    }

    pub(super) fn check_movement(&self) -> Result<(), Error> {
        if self.movement.slides() || self.movement == Movement::FIXED {
            return Err(Error::invalid(
                format!("tours are for leapers and kings, and not for a {}", self.movement),
                "choose such a piece; a `wazir` takes a rook's single steps, and a `king` a \
                 queen's",
            ));
        }
        Ok(())
    }

    /// Checks the options against `board`, and returns them in a normal form. A clue for the first
    /// or last step becomes `from` or `to`, and the other clues are sorted by step.
    pub(super) fn normalised(&self, board: &Board) -> Result<Self, Error> {
        self.check_movement()?;
        board.check_movement(self.movement)?;
        let Terms { board: whole, square: place, .. } = board.terms();
        let count = board.square_count();
        if let Some(from) = self.from.filter(|&from| count > 1 && self.to == Some(from)) {
            return Err(Error::invalid(
                format!("{} cannot be both the first {place} and the last", board.written(from)),
                format!("to come back to it, ask for a closed tour and give no last {place}"),
            ));
        }
        let mut squares = BTreeMap::new();
        for (square, step) in self.fixed_steps(board) {
            board.require(square)?;
            let message = match squares.insert(step, square) {
                _ if !(1..=count).contains(&step) => {
                    format!("a tour of this {whole} has no step {step}")
                }
                Some(other) if other != square => {
                    let [one, other] = [other, square].map(|at| board.written(at));
                    format!("step {step} is given twice, on {one} and on {other}")
                }
                _ => continue,
            };
            let help = format!("give each step from 1 to {count} one {place} at most");
            return Err(Error::invalid(message, help).at_square(square));
        }
        Ok(Self {
            from: squares.remove(&1),
            to: squares.remove(&count),
            clues: squares.into_iter().map(|(step, square)| (square, step)).collect_vec(),
            movement: board.meaning_of(self.movement),
            ..self.clone()
        })
    }

    /// Whether only the last square is given. The searches then start from that square.
    pub(super) fn is_easier_backwards(&self) -> bool {
        self.from.is_none() && self.to.is_some() && self.clues.is_empty()
    }

    /// The options for the same tour walked backwards. There must be no clues.
    pub(super) fn reversed(&self) -> Self {
        Self { from: self.to, to: self.from, ..self.clone() }
    }

    /// The ends to search for. With both ends given, a closed tour is an open one between two
    /// neighbours.
    pub(super) fn ends(&self, board: &Board) -> Ends {
        let [first, last] = [self.from, self.to].map(|end| board.index_of(end?));
        if self.closed && last.is_none() { Ends::Closed } else { Ends::Open { first, last } }
    }
}
