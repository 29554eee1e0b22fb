//! Finds and counts tours with clues, by backtracking. A *clue* fixes the square of one step.
//!
//! A *gap* is a run of steps that have no square yet. With clues for steps 1, 5 and 25 of 25, the
//! gaps are steps 2 to 4 and steps 6 to 24. A gap is filled inwards from its two *tips*, each of
//! which must be a move from the square beside it. The search always goes on at the tip with the
//! fewest choices. Steps count from 0 in the code.

use fastrand::Rng;
use itertools::Itertools;
use num_bigint::BigUint;

use super::clauses;
use super::graph::TourGraph;
use super::options::TourOptions;
use crate::board::Board;
use crate::error::Error;
use crate::limits::{Budget, Lease, Stop};
use crate::number::counted;

/// For this many squares, the table of distances and the lists of allowed squares take 75 MB.
const MAX_SQUARES: usize = 2_500;
/// The SAT solver is not tried on a problem with more variables than this.
const MAX_SAT_VARIABLES: usize = 200_000;

#[derive(Debug, Clone, Copy)]
struct Gap {
    /// Its first step. In a closed tour, a gap may run past the last step and on from step 0.
    first: usize,
    length: usize,
    /// The squares just before it and just after it. There is none at a free end of an open tour.
    ends: [Option<usize>; 2],
}

/// One end of one gap.
#[derive(Clone, Copy)]
struct Tip {
    gap: usize,
    /// An index into the gap's `ends`: 0 for its first step, and 1 for its last.
    side: usize,
}

pub(super) struct ClueSearch<'a> {
    graph: &'a TourGraph,
    budget: &'a Budget,
    /// The number of moves between every two squares.
    distances: Vec<Vec<u32>>,
    gaps: Vec<Gap>,
    /// The square of each step. The entries of steps in gaps mean nothing.
    tour: Vec<usize>,
    /// For each square, whether it has no step yet.
    is_free: Vec<bool>,
    rng: Rng,
    /// The search gives up when this many more positions have been looked at.
    effort: usize,
    visited: usize,
    _lease: Lease,
}

impl<'a> ClueSearch<'a> {
    /// The `options` must be normalised, and have at least one clue.
    pub fn new(
        board: &Board,
        graph: &'a TourGraph,
        options: &TourOptions,
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        board.check_size(MAX_SQUARES, "a tour with clues")?;
        let count = graph.len();
        // A pair of squares has a distance, and a pair of a step and a square may be listed.
        let bytes_per_pair = 12;
        let lease = budget.require(bytes_per_pair * count * count, "a tour with clues")?;
        let fixed =
            options.fixed_steps(board).map(|(square, step)| Ok((step - 1, board.require(square)?)));
        let fixed: Vec<(usize, usize)> = fixed.collect::<Result<_, Error>>()?;
        let mut tour = vec![0; count];
        let mut is_free = vec![true; count];
        for &(step, node) in &fixed {
            tour[step] = node;
            is_free[node] = false;
        }
        let between = |(step, node): (usize, usize), (later, other): (usize, usize)| Gap {
            first: step + 1,
            length: later - step - 1,
            ends: [Some(node), Some(other)],
        };
        let mut gaps = fixed.windows(2).map(|pair| between(pair[0], pair[1])).collect_vec();
        let (earliest, first) = fixed[0];
        let (latest, last) = fixed[fixed.len() - 1];
        if options.closed {
            gaps.push(between((latest, last), (earliest + count, first)));
        } else {
            gaps.push(Gap { first: 0, length: earliest, ends: [None, Some(first)] });
            gaps.push(Gap {
                first: latest + 1,
                length: count - latest - 1,
                ends: [Some(last), None],
            });
        }
        let distances = graph.moves.nodes().map(|node| graph.moves.distances([node])).collect();
        let rng = Rng::with_seed(0);
        Ok(Self {
            graph,
            budget,
            distances,
            gaps,
            tour,
            is_free,
            rng,
            effort: 0,
            visited: 0,
            _lease: lease,
        })
    }

    /// Describes two consecutive clues that no walk of the right length joins. The searches may be
    /// run only if there are no such clues.
    pub fn conflict(&self, board: &Board) -> Option<String> {
        self.gaps.iter().find_map(|gap| {
            let [from, to] = [gap.ends[0]?, gap.ends[1]?];
            let least = self.distances[from][to] as usize;
            let moves = gap.length + 1;
            let why = if least > moves {
                format!("the shortest way takes {least}")
            } else if self.graph.parity_allows(from, to, moves) {
                return None;
            } else {
                format!(
                    "every way takes an {} number",
                    if least.is_multiple_of(2) { "even" } else { "odd" }
                )
            };
            Some(format!(
                "from step {} on {} to step {} on {} is {}, but {why}",
                gap.first,
                board.written(self.graph.squares[from]),
                (gap.first + gap.length) % self.graph.len() + 1,
                board.written(self.graph.squares[to]),
                counted(moves, "move")
            ))
        })
    }

    /// Finds a tour, or `None` if there is none.
    ///
    /// Backtracking seldom gets back to an early mistake, so it is restarted often, with more
    /// effort each time. The SAT solver has a turn whenever backtracking has looked at more
    /// positions than the solver is allowed conflicts.
    pub fn find(&mut self) -> Result<Option<Vec<usize>>, Stop> {
        let allowed_squares = self.allowed_squares();
        let variables: usize = allowed_squares.iter().map(Vec::len).sum();
        let is_closed = self.gaps.iter().all(|gap| !gap.ends.contains(&None));
        let mut effort = 2 * self.graph.len();
        let mut conflicts =
            if variables <= MAX_SAT_VARIABLES { 1000 + variables / 8 } else { usize::MAX };
        loop {
            let mut found = None;
            self.effort = effort;
            let searched = self.fill(&mut |tour| {
                found = Some(tour.to_vec());
                Err(Stop::Found)
            });
            match searched {
                Ok(()) | Err(Stop::Found) => return Ok(found),
                Err(Stop::Size) => effort = effort.saturating_add(effort / 8 + 1),
                Err(stop) => return Err(stop),
            }
            if self.visited > conflicts {
                match clauses::solve(
                    self.graph,
                    &allowed_squares,
                    is_closed,
                    conflicts,
                    self.budget,
                ) {
                    Err(Stop::Size) => conflicts = conflicts.saturating_mul(3),
                    Err(Stop::Memory) => conflicts = usize::MAX,
                    settled => return settled,
                }
            }
        }
    }

    /// For each step, the squares that are within reach of the clues on both sides of it, in
    /// ascending order.
    fn allowed_squares(&self) -> Vec<Vec<usize>> {
        let mut allowed = self.tour.iter().map(|&square| vec![square]).collect_vec();
        let is_in_reach = |end: Option<usize>, square: usize, moves: usize| {
            end.is_none_or(|end| {
                self.distance(end, square) <= moves && self.graph.parity_allows(end, square, moves)
            })
        };
        for &Gap { first, length, ends: [before, after] } in &self.gaps {
            for offset in 0..length {
                let fits = |&square: &usize| {
                    self.is_free[square]
                        && is_in_reach(before, square, offset + 1)
                        && is_in_reach(after, square, length - offset)
                };
                allowed[(first + offset) % self.graph.len()] =
                    self.graph.moves.nodes().filter(fits).collect();
            }
        }
        allowed
    }

    pub fn count(&mut self) -> Result<BigUint, Stop> {
        let mut count = BigUint::ZERO;
        self.effort = usize::MAX;
        self.fill(&mut |_| {
            count += 1_u8;
            Ok(())
        })?;
        Ok(count)
    }

    /// Calls `visit` with every tour that fills the gaps, and leaves the gaps as they were. It
    /// stops with `Stop::Size` when the effort is spent.
    fn fill(&mut self, visit: &mut dyn FnMut(&[usize]) -> Result<(), Stop>) -> Result<(), Stop> {
        self.effort = self.effort.checked_sub(1).ok_or(Stop::Size)?;
        self.visited = self.visited.wrapping_add(1);
        if self.visited.is_multiple_of(64) {
            self.budget.check()?;
            self.budget.report_visits("filling the gaps between clues", self.visited);
        }
        if self.gaps.iter().all(|gap| gap.length == 0) {
            return visit(&self.tour);
        }
        let Some((Tip { gap: index, side }, squares)) = self.next_choice() else { return Ok(()) };
        let gap = self.gaps[index];
        let step = if side == 0 { gap.first } else { gap.first + gap.length - 1 };
        for square in squares {
            let first = if side == 0 { gap.first + 1 } else { gap.first };
            let mut rest = Gap { first, length: gap.length - 1, ..gap };
            rest.ends[side] = Some(square);
            self.gaps[index] = rest;
            self.tour[step % self.graph.len()] = square;
            self.is_free[square] = false;
            let filled = self.fill(visit);
            self.is_free[square] = true;
            self.gaps[index] = gap;
            filled?;
        }
        Ok(())
    }

    /// The squares that can come next at a tip, and from which the gap's far end is still in reach.
    fn candidates(&self, Tip { gap, side }: Tip) -> impl Iterator<Item = usize> {
        let Gap { length, ends, .. } = self.gaps[gap];
        let is_in_time = move |square: usize| {
            ends[1 - side].is_none_or(|far| self.distances[far][square] as usize <= length)
        };
        let neighbours = ends[side].into_iter().flat_map(|end| self.graph.moves.neighbours(end));
        neighbours.filter(move |&square| self.is_free[square] && is_in_time(square))
    }

    /// The tip to fill next, and the squares to try there, likeliest first. `None` if some free
    /// square can no longer be visited.
    ///
    /// A free square's *links* are the free squares and the tips that it could be joined to. It
    /// needs two, unless the tour ends on it.
    fn next_choice(&mut self) -> Option<(Tip, Vec<usize>)> {
        let open = self.gaps.iter().positions(|gap| gap.length > 0).collect_vec();
        let tips = open.iter().flat_map(|&gap| [0, 1].map(|side| Tip { gap, side }));
        let (tips, free_ends): (Vec<Tip>, Vec<Tip>) =
            tips.partition(|tip| self.gaps[tip.gap].ends[tip.side].is_some());
        let mut links = vec![0; self.graph.len()];
        for square in tips.iter().flat_map(|&tip| self.candidates(tip)) {
            links[square] += 1;
        }
        let mut dead_ends = 0;
        for square in self.is_free.iter().positions(|&is_free| is_free) {
            links[square] +=
                self.graph.moves.neighbours(square).filter(|&next| self.is_free[next]).count();
            dead_ends += usize::from(links[square] == 1);
            let fits_in_gap = |&index: &usize| match self.gaps[index] {
                Gap { ends: [Some(from), Some(to)], length, .. } => {
                    self.distance(from, square) + self.distance(to, square) <= length + 1
                }
                Gap { ends, length, .. } => {
                    ends.iter().flatten().all(|&end| self.distance(end, square) <= length)
                }
            };
            if links[square] == 0 || dead_ends > free_ends.len() || !open.iter().any(fits_in_gap) {
                return None;
            }
        }
        // A square with no link to spare has to be joined to its tip. A square with two links has
        // one to spare only if the tour can still end on it.
        let needed = if dead_ends == free_ends.len() { 2 } else { 1 };
        for &tip in &tips {
            if let Some(square) = self.candidates(tip).find(|&square| links[square] <= needed) {
                return Some((tip, vec![square]));
            }
        }
        let tip = tips
            .into_iter()
            .min_by_key(|&tip| (self.candidates(tip).count(), self.gaps[tip.gap].length))?;
        let mut squares = self.candidates(tip).collect_vec();
        self.rng.shuffle(&mut squares);
        // Warnsdorff's rule: the square with the fewest links is tried first.
        squares.sort_by_key(|&square| links[square]);
        Some((tip, squares))
    }

    fn distance(&self, from: usize, to: usize) -> usize {
        self.distances[from][to] as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn clauses_and_backtracking_agree() {
        let mut rng = Rng::with_seed(1);
        let budget = Budget::new(&Limits::default());
        let mut found = 0;
        for (size, piece) in
            [("5x5", "knight"), ("4x3", "king"), ("4x4", "wazir")].into_iter().cycle().take(300)
        {
            let board: Board = size.parse().unwrap();
            let movement = piece.parse().unwrap();
            let graph = TourGraph::new(&board, movement);
            let steps = rng.choose_multiple(2..graph.len(), 3).into_iter().sorted_unstable();
            let clues = rng.choose_multiple(board.squares(), 3).into_iter().zip(steps).collect();
            let options =
                TourOptions { closed: rng.bool(), clues, movement, ..TourOptions::default() };
            let mut clues = ClueSearch::new(&board, &graph, &options, &budget).unwrap();
            if clues.conflict(&board).is_some() {
                continue;
            }
            let exists = clues.count().unwrap() > BigUint::ZERO;
            let tour = clauses::solve(
                &graph,
                &clues.allowed_squares(),
                options.closed,
                usize::MAX,
                &budget,
            )
            .unwrap();
            assert_eq!(tour.is_some(), exists, "{options:?}");
            let squares = tour.into_iter().flatten().map(|node| graph.squares[node]).collect_vec();
            assert_eq!(super::super::check::first_fault(&board, &squares, &options), None);
            found += usize::from(exists);
        }
        assert!(found > 30, "{found}");
    }
}
