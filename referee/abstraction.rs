//! Builds an abstraction, which is a smaller puzzle, and solves it by breadth-first search.
//!
//! The certificate lists some edges to keep. All other edges are contracted, so that the squares
//! merge into *regions*. It also gives a *sort* to each army, which is a set of pieces that the
//! goal does not tell apart. A *state* says only how many pieces of each sort, and how many empty
//! squares, each region has.
//!
//! Every real move either leaves the state as it is, or is a move of the abstraction along the same
//! edge. A move of the abstraction costs 1 if its edge is *counted*, and otherwise nothing. So a
//! real solution makes at least as many moves along the counted edges as the abstraction's cheapest
//! solution costs.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::certificate::StatedAbstraction;
use crate::puzzle::{EMPTY, End, FAR, Puzzle};
use crate::refusal::{Meter, Refusal, readable};

// These are estimates for the `Meter`, in bytes.
/// The work of listing one army's leaps at one square or edge.
const WORK_PER_LEAP_LIST: usize = 200;
const LEAP_BYTES: usize = 40;
const TRANSITION_BYTES: usize = 16;
/// A state is held twice, in the table and in the queue, with two bytes for each slot.
const SLOT_BYTES: usize = 4;
/// The memory of a state besides its slots.
const STATE_BYTES: usize = 150;

/// A state, as a list of *slots*. Each region has a slot that counts its pieces of each sort, and
/// then one that counts its empty squares.
type Counts = Vec<u16>;
/// Two squares, the lower one first.
pub type Edge = (usize, usize);

pub struct Abstraction {
    pub counted: Vec<Edge>,
    /// The region of each square.
    region_of: Vec<usize>,
    /// The sort of each army.
    sort_of: Vec<usize>,
    sort_count: usize,
    slot_count: usize,
    /// The number of each state that can be reached. The start is number 0.
    numbers: HashMap<Counts, usize>,
    /// For each state, the cost of the cheapest way to that end.
    to_start: Vec<i64>,
    to_goal: Vec<i64>,
}

/// What a leap along a kept edge does to a state.
struct Leap {
    /// These slots fall by one: that of the piece, and that of the empty square that it lands on.
    taken: [usize; 2],
    /// These slots rise by one.
    added: [usize; 2],
    cost: i64,
}

/// A move to the state with the number `to`.
struct Transition {
    to: usize,
    cost: i64,
}

impl Abstraction {
    pub fn new(
        puzzle: &Puzzle,
        stated: &StatedAbstraction,
        meter: &Meter,
    ) -> Result<Self, Refusal> {
        readable(
            stated.sorts.len() == puzzle.armies().len(),
            "`sorts` needs a number for each army",
        )?;
        let edges = |names: &[[String; 2]]| -> Result<Vec<Edge>, Refusal> {
            let ends = names.iter().map(|[a, b]| Ok((puzzle.square(a)?, puzzle.square(b)?)));
            ends.map(|ends| ends.map(|(a, b)| (a.min(b), a.max(b)))).collect()
        };
        let (counted, free) = (edges(&stated.counted)?, edges(&stated.free)?);
        meter.count_work(
            WORK_PER_LEAP_LIST
                * puzzle.armies().len()
                * (puzzle.start.len() + counted.len() + free.len()),
        )?;
        let work_of_reaches = (0..puzzle.start.len()).map(|from| puzzle.board.work_of_reach(from));
        meter.count_work(puzzle.armies().len() * work_of_reaches.sum::<usize>())?;
        let region_of = regions(puzzle, &counted.iter().chain(&free).copied().collect());
        let sort_of: Vec<usize> = stated.sorts.iter().copied().map(usize::from).collect();
        let sort_count = sort_of.iter().max().map_or(0, |last| last + 1);
        let region_count = region_of.iter().max().map_or(0, |last| last + 1);
        let mut abstraction = Self {
            counted,
            region_of,
            sort_of,
            sort_count,
            slot_count: region_count * (sort_count + 1),
            numbers: HashMap::new(),
            to_start: Vec::new(),
            to_goal: Vec::new(),
        };
        let leaps = abstraction.leaps(puzzle, &free, meter)?;
        let moves = abstraction.explore(puzzle, &leaps, meter)?;
        // A state is a goal if each slot has at least what the puzzle's goal asks for.
        let wanted = abstraction.counts(puzzle.wanted.iter().copied());
        let is_goal =
            |counts: &Counts| counts.iter().zip(&wanted).all(|(has, wanted)| has >= wanted);
        let goals = abstraction.numbers.iter().filter(|(counts, _)| is_goal(counts));
        abstraction.to_goal = distances(&moves, goals.map(|(_, &state)| state).collect());
        abstraction.to_start = distances(&moves, vec![0]);
        Ok(abstraction)
    }

    /// The slot that counts `square` if it holds `content`, which is an army or `EMPTY`.
    fn slot(&self, square: usize, content: u8) -> usize {
        let sort =
            if content == EMPTY { self.sort_count } else { self.sort_of[usize::from(content)] };
        self.region_of[square] * (self.sort_count + 1) + sort
    }

    /// Counts what each square holds. A square with `None` is not counted.
    fn counts(&self, contents: impl Iterator<Item = Option<u8>>) -> Counts {
        let mut counts = vec![0; self.slot_count];
        for (square, content) in contents.enumerate() {
            if let Some(content) = content {
                counts[self.slot(square, content)] += 1;
            }
        }
        counts
    }

    /// Every leap that some army has along a kept edge.
    fn leaps(&self, puzzle: &Puzzle, free: &[Edge], meter: &Meter) -> Result<Vec<Leap>, Refusal> {
        let mut leaps = Vec::new();
        for (edges, cost) in [(&self.counted[..], 1), (free, 0)] {
            for (from, to) in edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
                // These are the armies' numbers, as bytes.
                let armies = (0..=u8::MAX).take(puzzle.armies().len());
                for army in armies.filter(|&army| puzzle.can_leap(army.into(), from, to)) {
                    let taken = [self.slot(from, army), self.slot(to, EMPTY)];
                    let added = [self.slot(to, army), self.slot(from, EMPTY)];
                    meter.count_memory(LEAP_BYTES)?;
                    leaps.push(Leap { taken, added, cost });
                }
            }
        }
        Ok(leaps)
    }

    /// Numbers every state that can be reached from the start, and returns the moves from each.
    fn explore(
        &mut self,
        puzzle: &Puzzle,
        leaps: &[Leap],
        meter: &Meter,
    ) -> Result<Vec<Vec<Transition>>, Refusal> {
        let start = self.counts(puzzle.start.iter().copied().map(Some));
        self.numbers.insert(start.clone(), 0);
        let mut queue = VecDeque::from([start]);
        let mut moves = Vec::new();
        while let Some(counts) = queue.pop_front() {
            let mut own = Vec::new();
            meter.count_work(leaps.len())?;
            for leap in leaps.iter().filter(|leap| leap.taken.iter().all(|&slot| counts[slot] > 0))
            {
                meter.count_work(2 * self.slot_count)?;
                let mut next = counts.clone();
                for (taken, added) in leap.taken.into_iter().zip(leap.added) {
                    next[taken] -= 1;
                    next[added] += 1;
                }
                if !self.numbers.contains_key(&next) {
                    meter.count_memory(SLOT_BYTES * self.slot_count + STATE_BYTES)?;
                    self.numbers.insert(next.clone(), self.numbers.len());
                    queue.push_back(next.clone());
                }
                own.push(Transition { to: self.numbers[&next], cost: leap.cost });
            }
            meter.count_memory(TRANSITION_BYTES * own.len())?;
            moves.push(own);
        }
        Ok(moves)
    }

    /// The work of one call of [`Self::to`], for the [`Meter`].
    pub fn work(&self) -> usize {
        self.region_of.len() + 2 * self.slot_count
    }

    /// A lower bound on the moves along counted edges between `position` and one end.
    pub fn to(&self, end: End, position: &[u8]) -> i64 {
        let distances = if end == End::Goal { &self.to_goal } else { &self.to_start };
        let state = self.numbers.get(&self.counts(position.iter().copied().map(Some)));
        state.map_or(FAR, |&state| distances[state])
    }
}

/// The region of each square. Two squares are in one region if leaps can lead from one to the other
/// without using a `kept` edge.
fn regions(puzzle: &Puzzle, kept: &HashSet<Edge>) -> Vec<usize> {
    let mut region_of = vec![usize::MAX; puzzle.start.len()];
    let mut regions = 0;
    while let Some(root) = region_of.iter().position(|&region| region == usize::MAX) {
        region_of[root] = regions;
        let mut stack = vec![root];
        while let Some(from) = stack.pop() {
            for to in puzzle.armies().flat_map(|army| puzzle.leaps(army, from)) {
                if region_of[to] == usize::MAX && !kept.contains(&(from.min(to), from.max(to))) {
                    region_of[to] = regions;
                    stack.push(to);
                }
            }
        }
        regions += 1;
    }
    region_of
}

/// The least cost from any of `sources` to each state, by 0-1 breadth-first search. Every move can
/// be taken back, so this is also the cost from each state to the sources.
fn distances(moves: &[Vec<Transition>], sources: Vec<usize>) -> Vec<i64> {
    let mut distances = vec![FAR; moves.len()];
    let mut queue: VecDeque<(usize, i64)> = sources.into_iter().map(|state| (state, 0)).collect();
    while let Some((state, distance)) = queue.pop_front() {
        if distances[state] != FAR {
            continue;
        }
        distances[state] = distance;
        for &Transition { to: next, cost } in &moves[state] {
            if cost == 0 {
                queue.push_front((next, distance));
            } else {
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}
