//! A smaller puzzle that only counts the pieces in each region, solved afresh.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::certificate::{Meter, Outline, Refusal, readable};
use crate::estimate::{End, FAR};
use crate::puzzle::{EMPTY, Puzzle};

/// For each region: its pieces of each sort, and then its empty squares.
type Counts = Vec<u16>;
/// The lower square comes first.
pub type Edge = (usize, usize);

pub struct Abstraction {
    pub counted: Vec<Edge>,
    region_of: Vec<usize>,
    sort_of: Vec<usize>,
    /// The place of the empty squares among a region's counts, and the length of all counts.
    vacant: usize,
    length: usize,
    index: HashMap<Counts, usize>,
    from_start: Vec<i64>,
    from_goal: Vec<i64>,
}

impl Abstraction {
    pub fn new(puzzle: &Puzzle, outline: &Outline, meter: &Meter) -> Result<Self, Refusal> {
        readable(
            outline.sorts.len() == puzzle.armies().len(),
            "`sorts` needs a number for each army",
        )?;
        let edges = |names: &[[String; 2]]| -> Result<Vec<Edge>, Refusal> {
            let ends = names.iter().map(|[a, b]| Ok((puzzle.square(a)?, puzzle.square(b)?)));
            ends.map(|ends| ends.map(|(a, b)| (a.min(b), a.max(b)))).collect()
        };
        let (counted, free) = (edges(&outline.counted)?, edges(&outline.free)?);
        meter.handle(
            200 * puzzle.armies().len() * (puzzle.start.len() + counted.len() + free.len()),
        )?;
        let region_of = regions(puzzle, &counted.iter().chain(&free).copied().collect());
        let sort_of: Vec<usize> = outline.sorts.iter().copied().map(usize::from).collect();
        let vacant = sort_of.iter().max().map_or(0, |last| last + 1);
        let length = region_of.iter().max().map_or(0, |last| last + 1) * (vacant + 1);
        let (index, from_start, from_goal) = Default::default();
        let mut all =
            Self { counted, region_of, sort_of, vacant, length, index, from_start, from_goal };
        let moves = all.explore(puzzle, &free, meter)?;
        let wanted = all.counts(puzzle.wanted.iter().copied());
        let meets = |counts: &Counts| counts.iter().zip(&wanted).all(|(has, wanted)| has >= wanted);
        let goals = all.index.iter().filter(|(counts, _)| meets(counts)).map(|(_, &state)| state);
        all.from_goal = distances(&moves, goals.collect());
        all.from_start = distances(&moves, vec![0]);
        Ok(all)
    }

    fn slot(&self, square: usize, content: u8) -> usize {
        let sort = if content == EMPTY { self.vacant } else { self.sort_of[usize::from(content)] };
        self.region_of[square] * (self.vacant + 1) + sort
    }

    fn counts(&self, contents: impl Iterator<Item = Option<u8>>) -> Counts {
        let mut counts = vec![0; self.length];
        for (square, content) in contents.enumerate() {
            if let Some(content) = content {
                counts[self.slot(square, content)] += 1;
            }
        }
        counts
    }

    /// Numbers every state that the start leads to. Returns each one's moves, with their costs.
    fn explore(
        &mut self,
        puzzle: &Puzzle,
        free: &[Edge],
        meter: &Meter,
    ) -> Result<Vec<Vec<(usize, i64)>>, Refusal> {
        // A leap between regions takes one from two counts, and adds one to two others.
        let mut leaps = Vec::new();
        for (edges, cost) in [(&self.counted[..], 1), (free, 0)] {
            for (from, to) in edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
                let armies = (0..=EMPTY).take(puzzle.armies().len());
                for army in armies.filter(|&army| puzzle.can_leap(army.into(), from, to)) {
                    let taken = [self.slot(from, army), self.slot(to, EMPTY)];
                    meter.store(40)?;
                    leaps.push((taken, [self.slot(to, army), self.slot(from, EMPTY)], cost));
                }
            }
        }
        let start = self.counts(puzzle.start.iter().copied().map(Some));
        self.index.insert(start.clone(), 0);
        let mut queue = VecDeque::from([start]);
        let mut moves = Vec::new();
        while let Some(counts) = queue.pop_front() {
            let mut own = Vec::new();
            meter.handle(leaps.len())?;
            for (taken, added, cost) in
                leaps.iter().filter(|(taken, ..)| taken.iter().all(|&slot| counts[slot] > 0))
            {
                meter.handle(2 * self.length)?;
                let mut next = counts.clone();
                for (&taken, &added) in taken.iter().zip(added) {
                    next[taken] -= 1;
                    next[added] += 1;
                }
                if !self.index.contains_key(&next) {
                    meter.store(4 * self.length + 150)?;
                    self.index.insert(next.clone(), self.index.len());
                    queue.push_back(next.clone());
                }
                own.push((self.index[&next], *cost));
            }
            meter.store(16 * own.len())?;
            moves.push(own);
        }
        Ok(moves)
    }

    /// The bytes that `to` handles.
    pub fn cost(&self) -> usize {
        self.region_of.len() + 2 * self.length
    }

    /// The fewest counted moves between `position` and one end.
    pub fn to(&self, end: End, position: &[u8]) -> i64 {
        let distances = if end == End::Goal { &self.from_goal } else { &self.from_start };
        let state = self.index.get(&self.counts(position.iter().copied().map(Some)));
        state.map_or(FAR, |&state| distances[state])
    }
}

/// A number for each square, the same for those that leaps join without using a `kept` edge.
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

/// Breadth-first search in which a move costs 0 or 1. Every move can be taken back.
fn distances(moves: &[Vec<(usize, i64)>], sources: Vec<usize>) -> Vec<i64> {
    let mut distances = vec![FAR; moves.len()];
    let mut queue: VecDeque<(usize, i64)> = sources.into_iter().map(|state| (state, 0)).collect();
    while let Some((state, distance)) = queue.pop_front() {
        if distances[state] != FAR {
            continue;
        }
        distances[state] = distance;
        for &(next, cost) in &moves[state] {
            if cost == 0 {
                queue.push_front((next, distance));
            } else {
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}
