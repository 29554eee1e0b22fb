//! Divides the pieces into groups, so that those which are in one another's way share a group.
//!
//! The first guess puts pieces together whose targets are close. A hill climb then exchanges pieces
//! between groups, and keeps each exchange that does not lower the sum of the groups' lengths.

use std::ops::RangeInclusive;

use fastrand::Rng;
use foldhash::HashMap;
use itertools::Itertools;

use super::length::{MAX_GROUP, group_length};
use super::pieces::LabelledPieces;
use crate::limits::{Budget, Stop};
use crate::number::fit;

/// The positions that a climb for groups of two may search.
const WORK_FOR_PAIRS: usize = 2000;
/// With each further piece in a group, it may search this many times as many.
const WORK_GROWTH: usize = 5;
/// The climb tries each possible exchange about this many times, unless its work runs out first.
const TRIES_PER_EXCHANGE: usize = 4;
/// The search of one group may take one part in this many of the work of the whole climb.
const PARTS_OF_WORK: usize = 16;
/// The most positions in the search of one group. It cannot be interrupted, and takes up to 50 ms.
const MAX_POSITIONS: usize = 200_000;
/// The memory for one position of such a search, with its children that are still waiting.
const POSITION_BYTES: usize = 400;

#[derive(Clone)]
pub(crate) struct Partition {
    pub groups: Vec<PieceGroup>,
}

#[derive(Clone)]
pub(crate) struct PieceGroup {
    /// The indices of the pieces, in rising order.
    pub pieces: Vec<usize>,
    /// These pieces need at least this many moves, even with the others off the board.
    pub moves: usize,
}

impl Partition {
    /// The sizes of group that are worth trying, and that leave two groups or more.
    pub fn sizes(all: &LabelledPieces) -> RangeInclusive<usize> {
        2..=MAX_GROUP.min(all.pieces.len() - 1)
    }

    /// About the most positions that [`Self::climbed`] searches.
    pub fn most_work(size: usize) -> usize {
        WORK_FOR_PAIRS * WORK_GROWTH.pow(fit(size - 2))
    }

    /// Groups of `size` pieces whose targets are close together. The last group has the rest.
    ///
    /// The groups are formed from the outside in. If there is one empty square, the group that lies
    /// around it is then the small one, which loses the least.
    pub fn by_targets(all: &LabelledPieces, size: usize) -> Self {
        let distance = |piece: usize, square: usize| u64::from(all.pieces[piece].distances[square]);
        let inside = all.empty_target.unwrap_or(all.pieces[0].target);
        let mut left: Vec<usize> = (0..all.pieces.len()).collect();
        let mut groups = Vec::new();
        while let Some(outermost) =
            left.iter().position_max_by_key(|&piece| distance(piece, inside))
        {
            let mut pieces = vec![left.remove(outermost)];
            while pieces.len() < size {
                let remoteness = |&piece: &usize| {
                    let targets = pieces.iter().map(|&member| all.pieces[member].target);
                    let to_group: u64 = targets.map(|target| distance(piece, target)).sum();
                    (to_group, std::cmp::Reverse(distance(piece, inside)))
                };
                let Some(nearest) = left.iter().position_min_by_key(remoteness) else { break };
                pieces.push(left.remove(nearest));
            }
            pieces.sort_unstable();
            groups.push(PieceGroup { moves: all.distance(&pieces), pieces });
        }
        Self { groups }
    }

    /// The best partition into groups of `size` that a hill climb finds, with the number of
    /// positions that it has searched. The climb ends early if the sum is `enough`.
    pub fn climbed(
        all: &LabelledPieces,
        size: usize,
        enough: usize,
        budget: &Budget,
    ) -> Result<(Self, usize), Stop> {
        let work = Self::most_work(size);
        let most_positions = (work / PARTS_OF_WORK).min(MAX_POSITIONS);
        let _lease = budget.lease(most_positions * POSITION_BYTES)?;
        let mut solver = GroupSolver { all, most_positions, solved: HashMap::default(), work: 0 };
        let mut current = Self::by_targets(all, size);
        for group in &mut current.groups {
            budget.check()?;
            *group = solver.solve(group.pieces.clone());
        }
        let mut best = current.clone();
        let count = all.pieces.len();
        let exchanges = count * (count - size) / 2;
        let mut rng = Rng::with_seed(size as u64);
        for _ in 0..TRIES_PER_EXCHANGE * exchanges {
            if solver.work >= work || best.moves() >= enough {
                break;
            }
            budget.check()?;
            current.try_an_exchange(&mut solver, &mut rng);
            if current.moves() > best.moves() {
                best = current.clone();
            }
        }
        Ok((best, solver.work))
    }

    /// The same sum from the smallest groups: each piece that adds no more than its own distance to
    /// its group is taken out, and becomes a group by itself.
    pub fn trimmed(&self, all: &LabelledPieces, budget: &Budget) -> Result<Self, Stop> {
        let most_positions = MAX_POSITIONS / PARTS_OF_WORK;
        let _lease = budget.lease(most_positions * POSITION_BYTES)?;
        let mut solver = GroupSolver { all, most_positions, solved: HashMap::default(), work: 0 };
        let mut groups = Vec::new();
        for whole in &self.groups {
            let mut kept = whole.clone();
            for &piece in &whole.pieces {
                budget.check()?;
                let others = kept.pieces.iter().copied().filter(|&other| other != piece);
                let (alone, others) = (solver.solve(vec![piece]), solver.solve(others.collect()));
                if alone.moves + others.moves >= kept.moves {
                    groups.push(alone);
                    kept = others;
                }
            }
            if !kept.pieces.is_empty() {
                groups.push(kept);
            }
        }
        Ok(Self { groups })
    }

    /// No solution of the whole puzzle is shorter than this.
    pub fn moves(&self) -> usize {
        self.groups.iter().map(|group| group.moves).sum()
    }

    /// Exchanges two random pieces, unless that lowers the sum. There must be two groups or more.
    fn try_an_exchange(&mut self, solver: &mut GroupSolver<'_>, rng: &mut Rng) {
        let one = rng.usize(..self.groups.len());
        let other = (one + rng.usize(1..self.groups.len())) % self.groups.len();
        let mut pieces = [one, other].map(|group| self.groups[group].pieces.clone());
        let [first, second] = pieces.each_mut().map(|pieces| {
            let index = rng.usize(..pieces.len());
            &mut pieces[index]
        });
        std::mem::swap(first, second);
        let [new_one, new_other] = pieces.map(|pieces| solver.solve(pieces));
        if new_one.moves + new_other.moves >= self.groups[one].moves + self.groups[other].moves {
            self.groups[one] = new_one;
            self.groups[other] = new_other;
        }
    }
}

/// Solves the puzzles of groups, and remembers their lengths.
struct GroupSolver<'a> {
    all: &'a LabelledPieces,
    /// The limit for each search.
    most_positions: usize,
    solved: HashMap<Vec<usize>, usize>,
    /// The positions that all searches have expanded.
    work: usize,
}

impl GroupSolver<'_> {
    fn solve(&mut self, mut pieces: Vec<usize>) -> PieceGroup {
        pieces.sort_unstable();
        let moves = *self.solved.entry(pieces.clone()).or_insert_with(|| {
            let length = group_length(self.all, &pieces, self.most_positions);
            self.work += length.positions_expanded;
            length.at_least
        });
        PieceGroup { pieces, moves }
    }
}
