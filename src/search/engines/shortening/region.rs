//! A few squares as a puzzle of their own, solved by breadth-first search from both ends.

use std::collections::hash_map::Entry;
use std::iter::successors;

use fastrand::Rng;
use foldhash::HashMap;
use itertools::Itertools;

use crate::number::{fit, low_bits};
use crate::search::model::{ArmyId, Direction, Model, SquareId, Step};

/// A field of bits for each square: 0 if it is empty, or 1 more than its piece's place in `armies`.
type Contents = u64;

#[derive(Clone, Copy)]
struct Edge {
    /// The first bit of each of its squares.
    one: usize,
    other: usize,
    /// A bit for each value of a field that may move along it.
    movers: u64,
}

pub(crate) struct Region {
    squares: Vec<SquareId>,
    armies: Vec<ArmyId>,
    /// The bits in a field.
    width: usize,
    edges: Vec<Edge>,
    start: Contents,
    /// The positions that it has looked up.
    pub work: usize,
}

impl Region {
    /// The memory for a search of so many positions.
    pub fn bytes(positions: usize) -> usize {
        80 * positions
    }

    /// `None` if a position of `squares` needs too many bits.
    pub fn new(model: &Model, squares: Vec<SquareId>, contents: &[Option<ArmyId>]) -> Option<Self> {
        let pieces = squares.iter().map(|&square| contents[square]);
        let armies = pieces.clone().flatten().sorted().dedup().collect_vec();
        let width = armies.len().checked_ilog2()? as usize + 1;
        if width * squares.len() > Contents::BITS as usize {
            return None;
        }
        let value = |piece: Option<ArmyId>| {
            armies.iter().position(|&army| Some(army) == piece).map_or(0, |place| place as u64 + 1)
        };
        let start = pieces.rev().fold(0, |contents, piece| contents << width | value(piece));
        let mut edges = Vec::new();
        for (one, &from) in squares.iter().enumerate() {
            for (other, &to) in squares[..one].iter().enumerate() {
                if model.tables.iter().any(|table| table.steps.has_edge(from, to)) {
                    let movers =
                        armies.iter().positions(|&army| model.table(army).steps.has_edge(from, to));
                    edges.push(Edge {
                        one: one * width,
                        other: other * width,
                        movers: movers.map(|place| 2 << place).sum(),
                    });
                }
            }
        }
        Some(Self { work: 2 * squares.len(), squares, armies, width, edges, start })
    }

    /// A shortest way to where `steps` lead, drawn at random, unless it takes more than `most`
    /// positions to find.
    pub fn shortest(&mut self, steps: &[Step], most: usize, rng: &mut Rng) -> Option<Vec<Step>> {
        let bit = |square: SquareId| {
            self.width * self.squares.iter().take_while(|&&other| other != square).count()
        };
        let goal = steps.iter().fold(self.start, |contents, step| {
            self.swapped(contents, bit(step.from), bit(step.to))
        });
        if goal == self.start {
            return Some(Vec::new());
        }
        rng.shuffle(&mut self.edges);
        // Each position, with the search that reached it and the edge that it came by.
        let mut reached: HashMap<Contents, (Direction, Option<u16>)> = HashMap::default();
        reached.reserve(most.min(200));
        reached.extend([
            (self.start, (Direction::Forward, None)),
            (goal, (Direction::Backward, None)),
        ]);
        let (mut direction, mut frontier, mut other_frontier) =
            (Direction::Forward, vec![self.start], vec![goal]);
        loop {
            if other_frontier.len() < frontier.len() {
                std::mem::swap(&mut frontier, &mut other_frontier);
                direction = direction.reversed();
            }
            for parent in std::mem::take(&mut frontier) {
                if reached.len() > most {
                    return None;
                }
                for (index, &edge) in (0..).zip(&self.edges) {
                    let Some(child) = self.moved(parent, edge) else { continue };
                    self.work += 1;
                    match reached.entry(child) {
                        Entry::Vacant(entry) => {
                            entry.insert((direction, Some(index)));
                            frontier.push(child);
                        }
                        Entry::Occupied(entry) if entry.get().0 == direction => {}
                        Entry::Occupied(_) => {
                            let back = |&contents: &Contents| {
                                self.moved(contents, self.edges[usize::from(reached[&contents].1?)])
                            };
                            let mut way = successors(Some(parent), back).collect_vec();
                            way.reverse();
                            way.extend(successors(Some(child), back));
                            if direction == Direction::Backward {
                                way.reverse();
                            }
                            return Some(
                                way.windows(2).map(|pair| self.step(pair[0], pair[1])).collect(),
                            );
                        }
                    }
                }
            }
        }
    }

    #[inline]
    fn field(&self, contents: Contents, bit: usize) -> u64 {
        contents >> bit & low_bits(self.width)
    }

    #[inline]
    fn swapped(&self, contents: Contents, one: usize, other: usize) -> Contents {
        let difference = self.field(contents, one) ^ self.field(contents, other);
        contents ^ difference << one ^ difference << other
    }

    /// The position after the move along `edge`, if there is one.
    #[inline]
    fn moved(&self, contents: Contents, edge: Edge) -> Option<Contents> {
        let (one, other) = (self.field(contents, edge.one), self.field(contents, edge.other));
        let is_move = one.min(other) == 0 && edge.movers >> (one | other) & 1 == 1;
        is_move.then(|| self.swapped(contents, edge.one, edge.other))
    }

    fn step(&self, before: Contents, after: Contents) -> Step {
        let place = |bits: Contents| bits.trailing_zeros() as usize / self.width;
        let (from, to) = (place(before & !after), place(after & !before));
        let value: usize = fit(self.field(before, from * self.width));
        Step { army: self.armies[value - 1], from: self.squares[from], to: self.squares[to] }
    }
}
