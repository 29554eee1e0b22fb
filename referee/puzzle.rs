//! The puzzle and the rules of a move, worked out from the coordinates of the squares.
//!
//! An *army* is a set of pieces that the goal does not tell apart. From here on, squares and armies
//! are known by their indices in the certificate's lists.

use std::collections::HashMap;
use std::{num::NonZeroU32, ops::Range};

use crate::certificate::{Move, Statement};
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
    /// The file and rank of each square.
    places: Vec<(i64, i64)>,
    /// The square at each file and rank.
    index: HashMap<(i64, i64), usize>,
    pub start: Position,
    /// For each square: the army that must end there, or `EMPTY`, or `None` if anything may.
    pub wanted: Vec<Option<u8>>,
}

/// The file and rank of a square's name: `c2` is (3, 2), and `aa1` is (27, 1).
fn place(name: &str) -> Option<(i64, i64)> {
    let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_lowercase).count());
    let file = |file: i64, letter: u8| 26 * file + i64::from(letter - b'a') + 1;
    let rank = digits.parse::<u32>().ok()?;
    // The limit of six letters keeps the file's number from overflowing.
    (1..=6).contains(&letters.len()).then(|| (letters.bytes().fold(0, file), rank.into()))
}

impl<'a> Puzzle<'a> {
    /// Checks that the statement is well formed and within the referee's limits.
    pub fn new(statement: &'a Statement) -> Result<Self, Refusal> {
        let Statement { squares, armies, .. } = statement;
        let is_small = squares.len() <= 10_000 && armies.len() <= 250;
        readable(is_small, "it has more than 10,000 squares or 250 armies")?;
        let places: Vec<(i64, i64)> = squares.iter().filter_map(|name| place(name)).collect();
        let index: HashMap<_, _> = places.iter().copied().zip(0..).collect();
        readable(index.len() == squares.len(), "`squares` must be different names, such as c2")?;
        let fits = |coordinate: i64, length: Option<NonZeroU32>| {
            length.is_none_or(|length| (1..=length.get().into()).contains(&coordinate))
        };
        let [files, ranks] = statement.wrap;
        let is_framed = places.iter().all(|&(file, rank)| fits(file, files) && fits(rank, ranks));
        readable(is_framed, "a square lies beyond `wrap`")?;
        let (start, wanted) = (vec![EMPTY; squares.len()], vec![None; squares.len()]);
        let mut puzzle = Self { statement, places, index, start, wanted };
        for (number, army) in (0..).zip(armies) {
            let is_sound = !army.symbols.is_empty() && army.leaps.len() <= 8;
            readable(is_sound, "an army needs a symbol, and has eight leaps at most")?;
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
        let square = place(name).and_then(|place| self.index.get(&place).copied());
        square.ok_or_else(|| Refusal::Unreadable(format!("{name:?} is not among the squares")))
    }

    /// Records what the goal asks of a square.
    fn want(&mut self, name: &str, content: u8) -> Result<(), Refusal> {
        let square = self.square(name)?;
        readable(
            self.wanted[square].replace(content).is_none(),
            format!("the goal has {name} twice"),
        )
    }

    /// The files and ranks that leaps with these `legs` land on, whether or not a square is there.
    fn landings(&self, legs: &[[u32; 2]], from: usize) -> impl Iterator<Item = (i64, i64)> {
        let (file, rank) = self.places[from];
        let [files, ranks] = self.statement.wrap;
        let round = |coordinate: i64, length: Option<NonZeroU32>| {
            length.map_or(coordinate, |length| (coordinate - 1).rem_euclid(length.get().into()) + 1)
        };
        legs.iter()
            .map(|legs| legs.map(i64::from))
            .flat_map(|[a, b]| {
                [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)]
            })
            .map(move |(x, y)| (round(file + x, files), round(rank + y, ranks)))
    }

    pub fn armies(&self) -> Range<usize> {
        0..self.statement.armies.len()
    }

    fn holds_fixed_piece(&self, square: usize) -> bool {
        let army = self.statement.armies.get(usize::from(self.start[square]));
        army.is_some_and(|army| army.leaps.is_empty())
    }

    /// Where an army can leap from a square. No leap touches the square of a fixed piece.
    ///
    /// This is worked out each time, because a table for every army and square could take
    /// gigabytes.
    pub fn leaps(&self, army: usize, from: usize) -> impl Iterator<Item = usize> {
        let legs =
            if self.holds_fixed_piece(from) { &[][..] } else { &self.statement.armies[army].leaps };
        let squares = self.landings(legs, from).filter_map(|place| self.index.get(&place).copied());
        let mut squares: Vec<usize> =
            squares.filter(|&to| to != from && !self.holds_fixed_piece(to)).collect();
        squares.sort_unstable();
        squares.dedup();
        squares.into_iter()
    }

    /// Whether `to` is among the [`Self::leaps`] from `from`.
    pub fn can_leap(&self, army: usize, from: usize, to: usize) -> bool {
        let mut landings = self.landings(&self.statement.armies[army].leaps, from);
        from != to
            && !self.holds_fixed_piece(from)
            && !self.holds_fixed_piece(to)
            && landings.any(|place| place == self.places[to])
    }

    /// Whether the piece on `square` may stand there. Under `no_attack`, it may neither attack a
    /// piece of the other colour nor be attacked by one.
    fn is_allowed(&self, position: &[u8], square: usize) -> bool {
        let army = |square: usize| &self.statement.armies[usize::from(position[square])];
        let attacks = |from: usize, to: usize| {
            army(from).color.zip(army(to).color).is_some_and(|(own, other)| own != other)
                && self.landings(&army(from).leaps, from).any(|place| place == self.places[to])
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
