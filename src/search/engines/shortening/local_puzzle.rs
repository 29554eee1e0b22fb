//! A few squares as a puzzle of their own, solved by breadth-first search from both ends.
//!
//! An *army* is a set of pieces that the search does not tell apart.

use std::collections::hash_map::Entry;
use std::iter::successors;

use fastrand::Rng;
use foldhash::HashMap;
use itertools::Itertools;

use crate::number::{fit, low_bits};
use crate::search::model::{ArmyId, Direction, Model, SquareId, Step};

/// A position, with a *field* of bits for each square. A field is 0 if the square is empty, and
/// otherwise 1 more than the index of its piece's army in `armies`.
type PackedPosition = u64;

/// A search begins with room for this many positions at most, because many searches end early.
const FIRST_CAPACITY: usize = 200;

#[derive(Clone, Copy)]
struct PackedEdge {
    /// Where the fields of its two squares begin.
    one: usize,
    other: usize,
    /// Bit `v` is set if a piece with the value `v` can move along this edge.
    movers: u64,
}

pub(crate) struct LocalPuzzle {
    squares: Vec<SquareId>,
    /// The armies that have a piece on those squares.
    armies: Vec<ArmyId>,
    /// The bits in a field.
    width: usize,
    edges: Vec<PackedEdge>,
    start: PackedPosition,
    /// The positions that it has looked up.
    pub work: usize,
}

impl LocalPuzzle {
    /// The memory for a search of this many `positions`.
    pub fn bytes(positions: usize) -> usize {
        // A position is in a hash table and in a frontier, and both need room to grow.
        80 * positions
    }

    /// The puzzle on `squares`, given what stands on the whole board. `None` if they have no piece,
    /// or if a position would not fit 64 bits.
    pub fn new(model: &Model, squares: Vec<SquareId>, contents: &[Option<ArmyId>]) -> Option<Self> {
        let pieces = squares.iter().map(|&square| contents[square]);
        let armies = pieces.clone().flatten().sorted_unstable().dedup().collect_vec();
        if armies.is_empty() {
            return None;
        }
        let width = armies.len().ilog2() as usize + 1;
        if width * squares.len() > PackedPosition::BITS as usize {
            return None;
        }
        let value = |piece: Option<ArmyId>| {
            armies.iter().position(|&army| Some(army) == piece).map_or(0, |place| place as u64 + 1)
        };
        let start = pieces.rev().fold(0, |position, piece| position << width | value(piece));
        let mut edges = Vec::new();
        for (one, &from) in squares.iter().enumerate() {
            for (other, &to) in squares[..one].iter().enumerate() {
                if model.tables.iter().any(|table| table.steps.has_edge(from, to)) {
                    let movers =
                        armies.iter().positions(|&army| model.table(army).steps.has_edge(from, to));
                    edges.push(PackedEdge {
                        one: one * width,
                        other: other * width,
                        movers: movers.map(|place| 2 << place).sum(),
                    });
                }
            }
        }
        Some(Self { work: 2 * squares.len(), squares, armies, width, edges, start })
    }

    /// A random one of the shortest ways to the position that `steps` lead to. `None` if it takes
    /// more than `most` positions to find.
    pub fn shortest(&mut self, steps: &[Step], most: usize, rng: &mut Rng) -> Option<Vec<Step>> {
        let bit = |square: SquareId| {
            self.width * self.squares.iter().take_while(|&&other| other != square).count()
        };
        let goal = steps.iter().fold(self.start, |position, step| {
            self.swapped(position, bit(step.from), bit(step.to))
        });
        if goal == self.start {
            return Some(Vec::new());
        }
        rng.shuffle(&mut self.edges);
        // Each position, with the search that reached it and the edge that it came by.
        let mut reached: HashMap<PackedPosition, (Direction, Option<u16>)> = HashMap::default();
        reached.reserve(most.min(FIRST_CAPACITY));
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
                        // The two searches have met. Each half is traced back to its own end.
                        Entry::Occupied(_) => {
                            let back = |&position: &PackedPosition| {
                                self.moved(position, self.edges[usize::from(reached[&position].1?)])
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
    fn field(&self, position: PackedPosition, bit: usize) -> u64 {
        position >> bit & low_bits(self.width)
    }

    #[inline]
    fn swapped(&self, position: PackedPosition, one: usize, other: usize) -> PackedPosition {
        let difference = self.field(position, one) ^ self.field(position, other);
        position ^ difference << one ^ difference << other
    }

    /// The position after the move along `edge`, if there is one.
    #[inline]
    fn moved(&self, position: PackedPosition, edge: PackedEdge) -> Option<PackedPosition> {
        let (one, other) = (self.field(position, edge.one), self.field(position, edge.other));
        // One square must be empty, and then `one | other` is the value of the piece on the other.
        let is_move = one.min(other) == 0 && edge.movers >> (one | other) & 1 == 1;
        is_move.then(|| self.swapped(position, edge.one, edge.other))
    }

    /// The move between two positions that are one move apart.
    fn step(&self, before: PackedPosition, after: PackedPosition) -> Step {
        let place = |bits: PackedPosition| bits.trailing_zeros() as usize / self.width;
        let (from, to) = (place(before & !after), place(after & !before));
        let value: usize = fit(self.field(before, from * self.width));
        Step { army: self.armies[value - 1], from: self.squares[from], to: self.squares[to] }
    }
}
