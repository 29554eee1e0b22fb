//! The puzzle and the rules of a move.
//!
//! An *army* is a set of pieces that the goal does not tell apart. From here on, squares and armies
//! are known by their indices in the certificate's lists.

use std::ops::Range;

use crate::board::Board;
use crate::certificate::{Army, Move, Statement};
use crate::refusal::{Refusal, proved, readable};

/// For each square, the index of the army that stands on it, or `EMPTY`.
pub type Position = Vec<u8>;
pub const EMPTY: u8 = u8::MAX;

/// The distance to an end that cannot be reached. It is greater than any sum of prices.
pub const FAR: i64 = 1 << 48;

/// One of the two ends of a solution.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Start,
    Goal,
}

pub struct Puzzle<'a> {
    pub statement: &'a Statement,
    pub board: Board<'a>,
    pub start: Position,
    /// For each square: the army that must end there, or `EMPTY`, or `None` if anything may.
    pub wanted: Vec<Option<u8>>,
}

impl<'a> Puzzle<'a> {
    /// Checks that the statement is well formed and within the referee's limits.
    pub fn new(statement: &'a Statement, format: u32) -> Result<Self, Refusal> {
        let (squares, armies) = (statement.names().len(), &statement.armies);
        let is_small = squares <= 10_000 && armies.len() <= 250;
        readable(is_small, "it has more than 10,000 squares or vertices, or 250 armies")?;
        let board = Board::new(statement, format)?;
        let (start, wanted) = (vec![EMPTY; squares], vec![None; squares]);
        let mut puzzle = Self { statement, board, start, wanted };
        for (number, army) in (0..).zip(armies) {
            readable(!army.symbols.is_empty(), "an army needs a symbol")?;
            readable(army.goal.len() <= army.start.len(), "an army has more targets than pieces")?;
            for name in &army.start {
                let square = puzzle.square(name)?;
                readable(puzzle.start[square] == EMPTY, format!("two pieces start on {name}"))?;
                puzzle.start[square] = number;
            }
            army.goal.iter().try_for_each(|name| puzzle.want(name, number))?;
        }
        statement.empty.iter().try_for_each(|name| puzzle.want(name, EMPTY))?;
        let is_peaceful =
            pieces(&puzzle.start).all(|(square, _)| puzzle.is_allowed(&puzzle.start, square));
        readable(is_peaceful, "the start breaks the rule against attacks")?;
        Ok(puzzle)
    }

    pub fn square(&self, name: &str) -> Result<usize, Refusal> {
        let missing = || Refusal::Unreadable(format!("{name:?} is not on the board"));
        self.board.find(name).ok_or_else(missing)
    }

    /// Records what the goal asks of a square.
    fn want(&mut self, name: &str, content: u8) -> Result<(), Refusal> {
        let square = self.square(name)?;
        readable(
            self.wanted[square].replace(content).is_none(),
            format!("the goal has {name} twice"),
        )
    }

    pub fn armies(&self) -> Range<usize> {
        0..self.statement.armies.len()
    }

    fn holds_fixed_piece(&self, square: usize) -> bool {
        let army = self.statement.armies.get(usize::from(self.start[square]));
        army.is_some_and(Army::is_fixed)
    }

    /// Where an army can leap from a square. No leap touches the square of a fixed piece.
    ///
    /// This is worked out each time, because a table for every army and square could take
    /// gigabytes.
    pub fn leaps(&self, army: usize, from: usize) -> impl Iterator<Item = usize> {
        let mut squares = self.board.reach(&self.statement.armies[army], from);
        squares.retain(|&to| !self.holds_fixed_piece(from) && !self.holds_fixed_piece(to));
        squares.sort_unstable();
        squares.dedup();
        squares.into_iter()
    }

    /// Whether `to` is among the [`Self::leaps`] from `from`.
    pub fn can_leap(&self, army: usize, from: usize, to: usize) -> bool {
        !self.holds_fixed_piece(from)
            && !self.holds_fixed_piece(to)
            && self.board.reaches(&self.statement.armies[army], from, to)
    }

    /// Whether the piece on `square` may stand there. Under `no_attack`, it may neither attack a
    /// piece of the other colour nor be attacked by one.
    fn is_allowed(&self, position: &[u8], square: usize) -> bool {
        let army = |square: usize| &self.statement.armies[usize::from(position[square])];
        let attacks = |from: usize, to: usize| {
            army(from).color.zip(army(to).color).is_some_and(|(own, other)| own != other)
                && self.board.reaches(army(from), from, to)
        };
        !self.statement.no_attack
            || pieces(position).all(|(other, _)| !attacks(square, other) && !attacks(other, square))
    }

    /// The position after the piece on `from` has gone to `to`, if that is legal.
    pub fn after(&self, position: &[u8], from: usize, to: usize) -> Option<Position> {
        let army = position[from];
        if army == EMPTY || position[to] != EMPTY || !self.can_leap(army.into(), from, to) {
            return None;
        }
        let mut next = position.to_vec();
        next.swap(from, to);
        self.is_allowed(&next, to).then_some(next)
    }

    pub fn is_goal(&self, position: &[u8]) -> bool {
        self.wanted
            .iter()
            .zip(position)
            .all(|(wanted, content)| wanted.is_none_or(|wanted| wanted == *content))
    }

    /// The goal, if it is one position.
    pub fn goal(&self) -> Option<Position> {
        let places_all =
            self.statement.armies.iter().all(|army| army.goal.len() == army.start.len());
        places_all.then(|| self.wanted.iter().map(|wanted| wanted.unwrap_or(EMPTY)).collect())
    }

    /// Checks that `moves` are legal, and lead from the start to the goal.
    pub fn replay(&self, moves: &[Move]) -> Result<(), Refusal> {
        readable(moves.len() <= 1_000_000, "it has more than 1,000,000 moves")?;
        let mut position = self.start.clone();
        for (number, step) in (1..).zip(moves) {
            let (from, to) = (self.square(&step.from)?, self.square(&step.to)?);
            let is_named = |next: &Position| {
                self.statement.armies[usize::from(next[to])].symbols.contains(&step.piece)
            };
            let next = self.after(&position, from, to).filter(is_named);
            position =
                next.ok_or_else(|| Refusal::Unproved(format!("move {number} is illegal")))?;
        }
        proved(self.is_goal(&position), "the moves do not end at the goal")
    }
}

/// Each occupied square, with its army.
pub fn pieces(position: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    let occupied = position.iter().enumerate().filter(|(_, army)| **army != EMPTY);
    occupied.map(|(square, &army)| (square, army.into()))
}
