//! The state space of one abstraction: all of its positions that can be reached, and all moves
//! between them.
//!
//! An *army* is a set of pieces that the search does not tell apart. An *abstraction* is a smaller
//! puzzle, in which squares are merged into regions that only count their pieces. A *sort* is one
//! army, or several that an abstraction treats as one. The *referee* is the separate program that
//! checks certificates.
//!
//! All edges but the *kept* ones are contracted, so that the squares merge into regions. A position
//! is a list of counts, or *slots*: for each region, its empty squares and then its pieces of each
//! sort. If every edge is kept and every army is a sort of its own, this is the puzzle itself.
//!
//! The tables in `bound/abstraction/` store only distances. A state space also stores the edge of
//! each move, so it can find the fewest crossings of any set of its edges.

use std::collections::VecDeque;

use foldhash::HashMap;
use itertools::Itertools;

use crate::board::{Movement, Node, UNREACHED};
use crate::limits::{Budget, Lease, Stop};
use crate::number::fit;
use crate::search::bound::{Contraction, Crossing, GraphEdge, KeptEdges};
use crate::search::model::{ArmyId, Demand, Direction, Model, Placement, SquareId};

/// Towards the limit on positions, a position counts once for each this many of its slots.
const USUAL_SLOTS: usize = 200;

/// The edges that a move can go along, in ascending order. None ends at a fixed piece.
pub(super) fn usable_edges(model: &Model) -> Vec<GraphEdge> {
    let contents = model.start.contents(model.squares.len());
    let is_fixed = |square: SquareId| {
        contents[square].is_some_and(|army| model.armies[army].piece.movement == Movement::FIXED)
    };
    model
        .joint_graph()
        .edges()
        .filter(|&(square, other)| !is_fixed(square) && !is_fixed(other))
        .collect()
}

pub(super) struct StateSpace {
    /// The kept edges, in ascending order. The methods name an edge by its index here.
    pub kept: Vec<GraphEdge>,
    /// The sort of each army.
    pub sort_of: Vec<usize>,
    contraction: Contraction,
    slots_per_region: usize,
    /// The number of each position. The start is number 0.
    numbers: HashMap<Box<[u16]>, u32>,
    /// The moves from each position.
    moves: Vec<Box<[Transition]>>,
    /// The positions that meet the goal.
    goals: Vec<u32>,
    /// Keeps the memory of the other fields counted against the memory limit.
    lease: Lease,
}

/// A move to the position with the number `to`.
struct Transition {
    to: u32,
    edge: u32,
}

/// What a move along one edge does to the slots of a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SlotChange {
    edge: usize,
    /// These two fall by one: the slot of the piece that moves, and that of the empty square that
    /// it moves to.
    taken: [usize; 2],
    /// These two rise by one.
    added: [usize; 2],
}

impl StateSpace {
    /// Returns `None` if there are more than `max_positions`.
    pub fn new(
        model: &Model,
        KeptEdges { edges, sort_of }: KeptEdges,
        max_positions: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let usable = usable_edges(model);
        let index_of = |edge: &GraphEdge| usable.binary_search(edge).ok();
        let kept = edges.iter().filter_map(index_of).sorted_unstable().collect_vec();
        let sort_count = sort_of.iter().max().map_or(0, |last| last + 1);
        let mut space = Self {
            kept: kept.iter().map(|&index| usable[index]).collect(),
            sort_of,
            contraction: Contraction::new(model, &usable, &kept),
            slots_per_region: 1 + sort_count,
            numbers: HashMap::default(),
            moves: Vec::new(),
            goals: Vec::new(),
            lease: budget.lease(0)?,
        };
        let max_positions = max_positions / space.slot_count().div_ceil(USUAL_SLOTS).max(1);
        let is_complete = space.explore(model, max_positions, budget)?;
        Ok(is_complete.then_some(space))
    }

    fn slot_count(&self) -> usize {
        self.slots_per_region * self.contraction.region_count
    }

    /// The slot that counts a region's pieces of one sort, or with `None` its empty squares.
    fn slot(&self, region: usize, sort: Option<usize>) -> usize {
        region * self.slots_per_region + sort.map_or(0, |sort| 1 + sort)
    }

    /// Counts these squares, each of which has a piece of some army or is empty.
    fn counts(&self, contents: impl Iterator<Item = (SquareId, Option<ArmyId>)>) -> Box<[u16]> {
        let mut counts = vec![0; self.slot_count()];
        for (square, army) in contents {
            let sort = army.map(|army| self.sort_of[army]);
            counts[self.slot(self.contraction.region_of[square], sort)] += 1;
        }
        counts.into()
    }

    fn counts_of(&self, placement: &Placement) -> Box<[u16]> {
        let contents = placement.contents(self.contraction.region_of.len());
        self.counts((0..).map(SquareId::new).zip(contents))
    }

    /// The different moves along each kept edge.
    fn slot_changes(&self, model: &Model) -> Vec<SlotChange> {
        let mut changes = Vec::new();
        for (edge, &ends) in self.kept.iter().enumerate() {
            for crossing in self.contraction.crossings(model, &self.sort_of, ends) {
                let Crossing { sort, from, to } = crossing;
                let taken = [self.slot(from, Some(sort)), self.slot(to, None)];
                let added = [self.slot(to, Some(sort)), self.slot(from, None)];
                changes.push(SlotChange { edge, taken, added });
            }
        }
        changes.sort_unstable();
        changes.dedup();
        changes
    }

    /// Lists the positions and moves by a breadth-first search from the start. Returns false as
    /// soon as there are more than `max_positions`.
    fn explore(
        &mut self,
        model: &Model,
        max_positions: usize,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let changes = self.slot_changes(model);
        let demanded =
            model.square_ids().filter(|&square| model.demands[square] != Demand::Anything);
        let wanted = self.counts(demanded.map(|square| (square, model.demands[square].army())));
        let mut queue = VecDeque::from([self.counts_of(&model.start)]);
        self.numbers.insert(queue[0].clone(), 0);
        while let Some(counts) = queue.pop_front() {
            budget.check()?;
            if counts.iter().zip(&wanted).all(|(has, wanted)| has >= wanted) {
                self.goals.push(fit(self.moves.len()));
            }
            let mut moves = Vec::new();
            for &SlotChange { edge, taken, added } in &changes {
                if taken.iter().any(|&slot| counts[slot] == 0) {
                    continue;
                }
                let mut next = counts.clone();
                for (taken, added) in taken.into_iter().zip(added) {
                    next[taken] -= 1;
                    next[added] += 1;
                }
                let unused_number = fit(self.numbers.len());
                let to = *self.numbers.entry(next).or_insert_with_key(|next| {
                    queue.push_back(next.clone());
                    unused_number
                });
                moves.push(Transition { to, edge: fit(edge) });
                if to == unused_number {
                    self.lease.grow(self.bytes_per_position())?;
                }
                if self.numbers.len() > max_positions {
                    return Ok(false);
                }
            }
            self.lease.grow(size_of_val(&moves[..]))?;
            self.moves.push(moves.into());
        }
        Ok(true)
    }

    /// Two copies of a position's slots, and its share of the hash table.
    fn bytes_per_position(&self) -> usize {
        const HASH_TABLE_BYTES: usize = 150;
        2 * size_of::<u16>() * self.slot_count() + HASH_TABLE_BYTES
    }

    /// An estimate of the memory that the referee takes to solve this abstraction.
    pub fn referee_bytes(&self) -> usize {
        const BYTES_PER_MOVE: usize = 32;
        self.position_count() * self.bytes_per_position() + BYTES_PER_MOVE * self.move_count()
    }

    pub fn position_count(&self) -> usize {
        self.moves.len()
    }

    pub fn move_count(&self) -> usize {
        self.moves.iter().map(|moves| moves.len()).sum()
    }

    /// Whether the goal can be reached. If not, the real puzzle has no solution either.
    pub fn has_goal(&self) -> bool {
        !self.goals.is_empty()
    }

    /// The number of the position that `placement` becomes, if that position can be reached.
    pub fn number(&self, placement: &Placement) -> Option<usize> {
        self.numbers.get(&self.counts_of(placement)).map(|&number| number as usize)
    }

    /// For each position, the fewest moves along the `counted` edges on the way to a goal, or to
    /// the start if `direction` is backward. Other moves are free, so this is a 0-1 breadth-first
    /// search.
    pub fn distances(&self, direction: Direction, counted: &[usize]) -> Vec<u32> {
        let is_counted = (0..self.kept.len()).map(|edge| counted.contains(&edge)).collect_vec();
        let mut distances = vec![UNREACHED; self.moves.len()];
        let mut layer = if direction == Direction::Forward { self.goals.clone() } else { vec![0] };
        let mut distance = 0;
        while !layer.is_empty() {
            let mut next = Vec::new();
            while let Some(position) = layer.pop() {
                if distances[position as usize] != UNREACHED {
                    continue;
                }
                distances[position as usize] = distance;
                for &Transition { to, edge } in &self.moves[position as usize] {
                    if distances[to as usize] == UNREACHED {
                        let queue = if is_counted[edge as usize] { &mut next } else { &mut layer };
                        queue.push(to);
                    }
                }
            }
            layer = next;
            distance += 1;
        }
        distances
    }

    /// The fewest times that any solution crosses the `counted` edges, taken together.
    pub fn fewest_crossings(&self, counted: &[usize]) -> usize {
        self.distances(Direction::Forward, counted)[0] as usize
    }
}
