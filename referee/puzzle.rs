//! The puzzle, with its moves worked out from the squares' coordinates.

use std::collections::HashMap;
use std::{fmt, num::NonZeroU32, ops::Range};

use crate::certificate::{Move, Refusal, Statement, proved, readable};

/// For each square, the index of the army that stands on it, or `EMPTY`.
pub type Position = Vec<u8>;
pub const EMPTY: u8 = u8::MAX;

pub struct Puzzle<'a> {
    pub statement: &'a Statement,
    /// The file and rank of each square.
    places: Vec<(i64, i64)>,
    index: HashMap<(i64, i64), usize>,
    pub start: Position,
    /// What each square must end with, if the goal says.
    pub wanted: Vec<Option<u8>>,
}

/// `c2` is (3, 2), and `aa1` is (27, 1).
fn place(name: &str) -> Option<(i64, i64)> {
    let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_lowercase).count());
    let file = |file: i64, letter: u8| 26 * file + i64::from(letter - b'a') + 1;
    let rank = digits.parse::<u32>().ok()?;
    (1..=6).contains(&letters.len()).then(|| (letters.bytes().fold(0, file), rank.into()))
}

impl<'a> Puzzle<'a> {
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

    fn want(&mut self, name: &str, content: u8) -> Result<(), Refusal> {
        let square = self.square(name)?;
        readable(
            self.wanted[square].replace(content).is_none(),
            format!("the goal has {name} twice"),
        )
    }

    /// The places one of these leaps away, on the board or not.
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

    /// Whether `to` is among those.
    pub fn can_leap(&self, army: usize, from: usize, to: usize) -> bool {
        let mut landings = self.landings(&self.statement.armies[army].leaps, from);
        from != to
            && !self.holds_fixed_piece(from)
            && !self.holds_fixed_piece(to)
            && landings.any(|place| place == self.places[to])
    }

    /// Whether the rule against attacks, if there is one, lets the piece on `square` stand there.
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

    /// Two sides of the board that every one of these armies' leaps crosses between, if there are.
    fn sides(&self, armies: Range<usize>) -> Option<Vec<bool>> {
        let mut sides: Vec<Option<bool>> = vec![None; self.start.len()];
        for root in 0..sides.len() {
            if sides[root].is_some() {
                continue;
            }
            sides[root] = Some(false);
            let mut stack = vec![(root, false)];
            while let Some((square, side)) = stack.pop() {
                for next in armies.clone().flat_map(|army| self.leaps(army, square)) {
                    match sides[next].replace(!side) {
                        None => stack.push((next, !side)),
                        Some(known) if known == side => return None,
                        Some(_) => {}
                    }
                }
            }
        }
        sides.into_iter().collect()
    }

    /// If each move takes a piece to the other side, and there is one goal, the lengths of all
    /// solutions are even or all are odd.
    pub fn lengths_share_parity(&self) -> bool {
        self.goal().is_some() && self.armies().all(|army| self.sides(army..army + 1).is_some())
    }

    /// With one empty square, each move is one exchange and takes that square to the other side. So
    /// if all pieces differ, its side tells whether the exchanges so far are even or odd.
    pub fn has_wrong_parity(&self) -> bool {
        let (Some(goal), Some(sides)) = (self.goal(), self.sides(self.armies())) else {
            return false;
        };
        let moves =
            |square: &usize| self.armies().any(|army| self.leaps(army, *square).next().is_some());
        let squares: Vec<usize> = (0..goal.len()).filter(moves).collect();
        let [mut now, end]: [Vec<u8>; 2] =
            [&self.start, &goal].map(|all| squares.iter().map(|&square| all[square]).collect());
        let gap_side = |contents: &[u8]| {
            Some(sides[squares[contents.iter().position(|&content| content == EMPTY)?]])
        };
        let (Some(first), Some(last)) = (gap_side(&now), gap_side(&end)) else { return false };
        let mut is_odd = false;
        for (done, &wanted) in end.iter().enumerate() {
            let holders: Vec<usize> =
                (0..now.len()).filter(|&index| now[index] == wanted).collect();
            let [holder] = holders[..] else { return false };
            is_odd ^= holder != done;
            now.swap(done, holder);
        }
        now == end && is_odd != (first != last)
    }
}

/// Each occupied square, with its army.
pub fn pieces(position: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    let occupied = position.iter().enumerate().filter(|(_, army)| **army != EMPTY);
    occupied.map(|(square, &army)| (square, army.into()))
}

impl fmt::Display for Puzzle<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Statement { title, squares, wrap, armies, empty, no_attack } = self.statement;
        let list = |words: &[String]| {
            if words.is_empty() {
                "none".into()
            } else {
                words.join(" ").escape_debug().to_string()
            }
        };
        writeln!(out, "Puzzle: {}", title.as_deref().unwrap_or("untitled").escape_debug())?;
        writeln!(out, "Squares: {}", list(squares))?;
        for (side, length) in ["file", "rank"].iter().zip(wrap) {
            if let Some(length) = length {
                writeln!(out, "Wrapped: after {side} {length} comes the first again")?;
            }
        }
        for army in armies {
            let color =
                army.color.map(|color| format!(", {color:?}").to_lowercase()).unwrap_or_default();
            writeln!(
                out,
                "Pieces {}{color}, with the leaps {:?}",
                list(&army.symbols),
                army.leaps
            )?;
            writeln!(out, "  start: {}\n  goal:  {}", list(&army.start), list(&army.goal))?;
        }
        writeln!(out, "To end empty: {}", list(empty))?;
        let rule = if *no_attack { ", and none may attack the other colour" } else { "" };
        write!(out, "Rules: any piece may leap to an empty square{rule}.")
    }
}
