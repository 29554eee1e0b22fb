//! Tours with fixed steps: backtracking that fills the gaps between them from their ends.

use fastrand::Rng;
use itertools::Itertools;
use num_bigint::BigUint;

use super::TourOptions;
use super::clauses;
use super::graph::TourGraph;
use crate::board::Board;
use crate::error::Error;
use crate::limits::{Budget, Lease, Stop};
use crate::number::counted;

/// The distances between all pairs of this many squares, and the squares for each step, take 75 MB.
const MAX_SQUARES: usize = 2_500;
/// With more pairs of a step and a square than this, clauses are not worth writing.
const MAX_OPTIONS: usize = 200_000;

/// Steps that have no square yet. Steps count from 0 here.
#[derive(Debug, Clone, Copy)]
struct Gap {
    first: usize,
    length: usize,
    /// The squares just before it and just after it; none at the ends of an open tour.
    ends: [Option<usize>; 2],
}

/// One end of one gap.
type Tip = (usize, usize);

pub(super) struct Clues<'a> {
    graph: &'a TourGraph,
    budget: &'a Budget,
    distances: Vec<Vec<u32>>,
    gaps: Vec<Gap>,
    tour: Vec<usize>,
    is_free: Vec<bool>,
    rng: Rng,
    /// The search gives up when this many more positions have been looked at.
    effort: usize,
    visited: usize,
    _lease: Lease,
}

impl<'a> Clues<'a> {
    pub fn new(
        board: &Board,
        graph: &'a TourGraph,
        options: &TourOptions,
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        board.check_size(MAX_SQUARES, "a tour with clues")?;
        let count = graph.len();
        let lease = budget.require(12 * count * count, "a tour with clues")?;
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

    /// Names two clues that no way joins in time. A search presumes that there are none.
    pub fn conflict(&self) -> Option<String> {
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
                self.graph.squares[from],
                (gap.first + gap.length) % self.graph.len() + 1,
                self.graph.squares[to],
                counted(moves, "move")
            ))
        })
    }

    /// Starts again with more effort each time, as an early mistake is seldom undone. Now and then
    /// a SAT solver has a turn.
    pub fn find(&mut self) -> Result<Option<Vec<usize>>, Stop> {
        let options = self.options();
        let size: usize = options.iter().map(Vec::len).sum();
        let is_closed = self.gaps.iter().all(|gap| !gap.ends.contains(&None));
        let mut effort = 2 * self.graph.len();
        let mut conflicts = if size <= MAX_OPTIONS { 1000 + size / 8 } else { usize::MAX };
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
                match clauses::solve(self.graph, &options, is_closed, conflicts, self.budget) {
                    Err(Stop::Size) => conflicts = conflicts.saturating_mul(3),
                    Err(Stop::Memory) => conflicts = usize::MAX,
                    settled => return settled,
                }
            }
        }
    }

    /// For each step, the squares that the clues on either side of it leave, in ascending order.
    fn options(&self) -> Vec<Vec<usize>> {
        let mut options = self.tour.iter().map(|&square| vec![square]).collect_vec();
        for gap in &self.gaps {
            for offset in 0..gap.length {
                let ways = gap.ends.into_iter().zip([offset + 1, gap.length - offset]);
                let fits = |&square: &usize| {
                    let is_in_reach = |end: usize, moves: usize| {
                        self.distance(end, square) <= moves
                            && self.graph.parity_allows(end, square, moves)
                    };
                    self.is_free[square]
                        && ways
                            .clone()
                            .all(|(end, moves)| end.is_none_or(|end| is_in_reach(end, moves)))
                };
                options[(gap.first + offset) % self.graph.len()] =
                    self.graph.moves.nodes().filter(fits).collect();
            }
        }
        options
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

    /// Visits every way to fill the gaps, and leaves them as they were.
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
        let Some(((index, side), squares)) = self.choice() else { return Ok(()) };
        let gap = self.gaps[index];
        let step = if side == 0 { gap.first } else { gap.first + gap.length - 1 };
        for square in squares {
            let mut rest = Gap { first: gap.first + 1 - side, length: gap.length - 1, ..gap };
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

    /// The squares that can come next at a tip.
    fn candidates(&self, (index, side): Tip) -> impl Iterator<Item = usize> {
        let Gap { length, ends, .. } = self.gaps[index];
        let is_in_time = move |square: usize| {
            ends[1 - side].is_none_or(|far| self.distances[far][square] as usize <= length)
        };
        let neighbours = ends[side].into_iter().flat_map(|end| self.graph.moves.neighbours(end));
        neighbours.filter(move |&square| self.is_free[square] && is_in_time(square))
    }

    /// The tip with the fewest candidates, and those, likeliest first. `None` if a square is lost.
    fn choice(&mut self) -> Option<(Tip, Vec<usize>)> {
        let open = self.gaps.iter().positions(|gap| gap.length > 0).collect_vec();
        let tips = open.iter().flat_map(|&index| [(index, 0), (index, 1)]);
        let (tips, loose): (Vec<Tip>, Vec<Tip>) =
            tips.partition(|&(index, side)| self.gaps[index].ends[side].is_some());
        // A square needs two links, to free squares or to tips, unless the tour ends on it.
        let mut links = vec![0; self.graph.len()];
        for square in tips.iter().flat_map(|&tip| self.candidates(tip)) {
            links[square] += 1;
        }
        let mut dead_ends = 0;
        for square in self.is_free.iter().positions(|&is_free| is_free) {
            links[square] +=
                self.graph.moves.neighbours(square).filter(|&next| self.is_free[next]).count();
            dead_ends += usize::from(links[square] == 1);
            let is_within = |&index: &usize| match self.gaps[index] {
                Gap { ends: [Some(from), Some(to)], length, .. } => {
                    self.distance(from, square) + self.distance(to, square) <= length + 1
                }
                Gap { ends, length, .. } => {
                    ends.iter().flatten().all(|&end| self.distance(end, square) <= length)
                }
            };
            if links[square] == 0 || dead_ends > loose.len() || !open.iter().any(is_within) {
                return None;
            }
        }
        let needed = if dead_ends == loose.len() { 2 } else { 1 };
        for &tip in &tips {
            if let Some(square) = self.candidates(tip).find(|&square| links[square] <= needed) {
                // With one link it ends the tour, and then this tip is not free to pass it by.
                return Some((tip, vec![square]));
            }
        }
        let tip = tips
            .into_iter()
            .min_by_key(|&tip| (self.candidates(tip).count(), self.gaps[tip.0].length))?;
        let mut squares = self.candidates(tip).collect_vec();
        self.rng.shuffle(&mut squares);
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
            let steps = rng.choose_multiple(2..graph.len(), 3).into_iter().sorted();
            let clues = rng.choose_multiple(board.squares(), 3).into_iter().zip(steps).collect();
            let options =
                TourOptions { closed: rng.bool(), clues, movement, ..TourOptions::default() };
            let mut clues = Clues::new(&board, &graph, &options, &budget).unwrap();
            if clues.conflict().is_some() {
                continue;
            }
            let exists = clues.count().unwrap() > BigUint::ZERO;
            let tour =
                clauses::solve(&graph, &clues.options(), options.closed, usize::MAX, &budget)
                    .unwrap();
            assert_eq!(tour.is_some(), exists, "{options:?}");
            let squares = tour.into_iter().flatten().map(|node| graph.squares[node]).collect_vec();
            assert_eq!(super::super::check::first_fault(&board, &squares, &options), None);
            found += usize::from(exists);
        }
        assert!(found > 30, "{found}");
    }
}
