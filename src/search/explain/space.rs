//! An abstraction as a certificate states it, with all of its positions and moves.
//!
//! All edges but the kept ones are contracted, and each region only counts its pieces of each sort.
//! Unlike the search's tables it keeps the moves, so that any of its edges can be counted.

use std::collections::VecDeque;

use foldhash::HashMap;
use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use crate::board::{Movement, Node, UNREACHED};
use crate::limits::{Budget, Lease, Stop};
use crate::number::fit;
use crate::search::model::{ArmyId, Demand, Direction, Model, Placement, SquareId};

pub(super) type Edge = (SquareId, SquareId);

/// A position of many regions and sorts counts as several: as one for each so many counts.
const USUAL_COUNTS: usize = 200;

/// The edges that a move can go along.
pub(super) fn edges(model: &Model) -> Vec<Edge> {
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

pub(super) struct Space {
    pub kept: Vec<Edge>,
    pub sort_of: Vec<usize>,
    /// By square: where its region's counts begin. The first is that of its empty squares.
    offsets: Vec<usize>,
    /// The counts of each position, with its number. The start's is 0.
    numbers: HashMap<Box<[u16]>, u32>,
    width: usize,
    /// By position: each neighbour, with the index of the edge to it.
    moves: Vec<Box<[(u32, u32)]>>,
    goals: Vec<u32>,
    lease: Lease,
}

impl Space {
    /// `None` if it has more than `most` positions.
    pub fn new(
        model: &Model,
        kept: Vec<Edge>,
        sort_of: Vec<usize>,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let all = edges(model);
        let kept =
            kept.into_iter().filter(|edge| all.binary_search(edge).is_ok()).sorted().collect_vec();
        let mut joined = UnionFind::<usize>::new(model.squares.len());
        for (square, other) in all.into_iter().filter(|edge| kept.binary_search(edge).is_err()) {
            joined.union(square.index(), other.index());
        }
        let roots = joined.into_labeling();
        let regions = roots.iter().copied().sorted().dedup().collect_vec();
        let each = 1 + sort_of.iter().max().map_or(0, |last| last + 1);
        let offsets =
            roots.iter().map(|root| each * regions.partition_point(|other| other < root)).collect();
        let mut space = Self {
            kept,
            sort_of,
            offsets,
            numbers: HashMap::default(),
            width: each * regions.len(),
            moves: Vec::new(),
            goals: Vec::new(),
            lease: budget.lease(0)?,
        };
        let is_whole =
            space.explore(model, most / space.width.div_ceil(USUAL_COUNTS).max(1), budget)?;
        Ok(is_whole.then_some(space))
    }

    fn slot(&self, square: SquareId, content: Option<ArmyId>) -> usize {
        self.offsets[square] + content.map_or(0, |army| 1 + self.sort_of[army])
    }

    fn counts(&self, slots: impl Iterator<Item = usize>) -> Box<[u16]> {
        let mut counts = vec![0; self.width];
        for slot in slots {
            counts[slot] += 1;
        }
        counts.into()
    }

    fn counts_of(&self, placement: &Placement) -> Box<[u16]> {
        let contents = placement.contents(self.offsets.len()).into_iter().enumerate();
        self.counts(contents.map(|(square, content)| self.slot(SquareId::new(square), content)))
    }

    fn explore(&mut self, model: &Model, most: usize, budget: &Budget) -> Result<bool, Stop> {
        let mut crossings = Vec::new();
        for ((edge, &(a, b)), army) in
            self.kept.iter().enumerate().cartesian_product(model.army_ids())
        {
            if model.table(army).steps.has_edge(a, b) && self.offsets[a] != self.offsets[b] {
                let slots =
                    |from, to| [(from, Some(army)), (to, None), (to, Some(army)), (from, None)];
                crossings.extend([slots(a, b), slots(b, a)].map(|slots| {
                    (edge, slots.map(|(square, content)| self.slot(square, content)))
                }));
            }
        }
        let crossings = crossings.into_iter().sorted().dedup().collect_vec();
        let demanded =
            model.square_ids().filter(|&square| model.demands[square] != Demand::Anything);
        let wanted =
            self.counts(demanded.map(|square| self.slot(square, model.demands[square].army())));
        let mut queue = VecDeque::from([self.counts_of(&model.start)]);
        self.numbers.insert(queue[0].clone(), 0);
        while let Some(counts) = queue.pop_front() {
            budget.check()?;
            if counts.iter().zip(&wanted).all(|(has, wanted)| has >= wanted) {
                self.goals.push(fit(self.moves.len()));
            }
            let mut moves = Vec::new();
            for &(edge, [piece, gap, arrived, left]) in &crossings {
                if counts[piece] == 0 || counts[gap] == 0 {
                    continue;
                }
                let mut next = counts.clone();
                next[piece] -= 1;
                next[gap] -= 1;
                next[arrived] += 1;
                next[left] += 1;
                let fresh = fit(self.numbers.len());
                let number = self.numbers.entry(next).or_insert_with_key(|next| {
                    queue.push_back(next.clone());
                    fresh
                });
                moves.push((*number, fit(edge)));
                if *number == fresh {
                    self.lease.grow(4 * self.width + 150)?;
                }
                if self.numbers.len() > most {
                    return Ok(false);
                }
            }
            self.lease.grow(size_of_val(&moves[..]))?;
            self.moves.push(moves.into());
        }
        Ok(true)
    }

    pub fn positions(&self) -> usize {
        self.moves.len()
    }

    /// About the memory that the referee takes for it.
    pub fn referee_bytes(&self) -> usize {
        self.positions() * (4 * self.width + 150) + 32 * self.move_count()
    }

    pub fn move_count(&self) -> usize {
        self.moves.iter().map(|moves| moves.len()).sum()
    }

    pub fn has_goal(&self) -> bool {
        !self.goals.is_empty()
    }

    pub fn number(&self, placement: &Placement) -> Option<usize> {
        self.numbers.get(&self.counts_of(placement)).map(|&number| number as usize)
    }

    /// By position: the fewest moves along the `counted` edges left to a search in `direction`.
    pub fn distances(&self, direction: Direction, counted: &[usize]) -> Vec<u32> {
        let is_counted = (0..self.kept.len()).map(|edge| counted.contains(&edge)).collect_vec();
        let mut distances = vec![UNREACHED; self.moves.len()];
        let mut layer = if direction == Direction::Forward { self.goals.clone() } else { vec![0] };
        let mut distance = 0;
        while !layer.is_empty() {
            let mut next = Vec::new();
            while let Some(position) = layer.pop() {
                if distances[position as usize] == UNREACHED {
                    distances[position as usize] = distance;
                    for &(neighbour, edge) in &self.moves[position as usize] {
                        if distances[neighbour as usize] == UNREACHED {
                            if is_counted[edge as usize] { &mut next } else { &mut layer }
                                .push(neighbour);
                        }
                    }
                }
            }
            layer = next;
            distance += 1;
        }
        distances
    }

    /// The fewest times that any solution crosses the `counted` edges.
    pub fn crossings(&self, counted: &[usize]) -> usize {
        self.distances(Direction::Forward, counted)[0] as usize
    }
}
