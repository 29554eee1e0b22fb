//! The graph of all positions on one board, which every placement's puzzle shares.

use std::collections::VecDeque;

use itertools::Itertools;

use super::cast::Cast;
use super::shapes::renamed;
use crate::board::flood;
use crate::limits::{Budget, Stop};
use crate::number::{arrangements, fit, low_bits, ones};
use crate::puzzle::Metric;

/// Two armies as sets of squares.
pub(super) type Armies = (u64, u64);

pub(super) struct States {
    pub armies: Vec<Armies>,
    starts: Vec<u32>,
    neighbours: Vec<u32>,
    /// The same position with the colours exchanged.
    pub mirror: Vec<u32>,
    /// The positions of each parity, if every move changes the parity and every swap takes an even
    /// number of moves. Otherwise, as under `plays` or on most graphs with an odd cycle, all
    /// positions are in the first class.
    pub classes: [Vec<u32>; 2],
    component: Vec<u32>,
    /// `choose[n][k]`, the binomial coefficients.
    choose: Vec<Vec<usize>>,
    black_sets: usize,
}

/// The sets of `size` out of `squares`, in ascending order.
fn subsets(squares: usize, size: usize) -> impl Iterator<Item = u64> {
    let next = |&set: &u64| {
        set.checked_add(set & set.wrapping_neg())
            .map(|carried| carried | (carried ^ set) >> set.trailing_zeros() >> 2)
    };
    std::iter::successors(Some(low_bits(size)), next)
        .take_while(move |&set| set <= low_bits(squares))
}

impl States {
    /// The most steps from an average position.
    pub fn degree(squares: usize, cast: &Cast) -> usize {
        let pieces = cast.pieces.len();
        let empty = squares - pieces;
        if cast.rules.metric == Metric::Plays {
            pieces * empty
        } else {
            (cast.pieces[0].movement.directions().len() * pieces * empty)
                .div_ceil(squares)
                .min(pieces * empty)
        }
    }

    /// `moves` has each square's neighbours.
    pub fn new(
        moves: &[u64],
        knights: usize,
        metric: Metric,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let squares = moves.len();
        let choose = |n: usize| {
            (0..=knights)
                .map(|k| if k > n { 0 } else { arrangements([k, n - k]).unwrap_or(usize::MAX) })
                .collect_vec()
        };
        let choose = (0..=squares).map(choose).collect_vec();
        let mut states = Self {
            armies: Vec::new(),
            starts: vec![0],
            neighbours: Vec::new(),
            mirror: Vec::new(),
            classes: [Vec::new(), Vec::new()],
            component: Vec::new(),
            black_sets: choose[squares - knights][knights],
            choose,
        };
        for white in subsets(squares, knights) {
            budget.check()?;
            let others = ones(low_bits(squares) & !white).collect_vec();
            for black in subsets(squares - knights, knights).map(|set| renamed(set, &others)) {
                let empty = low_bits(squares) & !(white | black);
                for from in ones(white | black) {
                    let reach = match metric {
                        Metric::Moves => moves[from] & empty,
                        Metric::Plays => flood(from, |square| moves[square] & empty) & empty,
                    };
                    for change in ones(reach).map(|to| 1 << from | 1 << to) {
                        let next = states.index(if white >> from & 1 == 1 {
                            (white ^ change, black)
                        } else {
                            (white, black ^ change)
                        });
                        states.neighbours.push(next);
                    }
                }
                states.starts.push(fit(states.neighbours.len()));
                states.mirror.push(states.index((black, white)));
                states.armies.push((white, black));
            }
        }
        states.classify(metric, budget)?;
        Ok(states)
    }

    fn classify(&mut self, metric: Metric, budget: &Budget) -> Result<(), Stop> {
        let mut component = vec![u32::MAX; self.armies.len()];
        let mut is_odd = vec![false; self.armies.len()];
        let mut has_parity = metric == Metric::Moves;
        for root in 0..self.armies.len() {
            let mut stack = if component[root] == u32::MAX { vec![root] } else { continue };
            component[root] = fit(root);
            while let Some(state) = stack.pop() {
                if state % 4096 == 0 {
                    budget.check()?;
                }
                for next in self.neighbours(state).iter().map(|&next| next as usize) {
                    if std::mem::replace(&mut component[next], fit(root)) == u32::MAX {
                        is_odd[next] = !is_odd[state];
                        stack.push(next);
                    }
                    has_parity &= is_odd[next] != is_odd[state];
                }
            }
        }
        // The graph of positions can be bipartite although the board's graph is not, as on a bare
        // odd cycle. A position and its mirror image can then be an odd number of moves apart.
        has_parity &= self.mirror.iter().enumerate().all(|(state, &mirror)| {
            let mirror = mirror as usize;
            component[state] != component[mirror] || is_odd[state] == is_odd[mirror]
        });
        for (state, is_odd) in (0..).zip(is_odd) {
            self.classes[usize::from(has_parity && is_odd)].push(state);
        }
        self.component = component;
        Ok(())
    }

    #[inline]
    pub fn index(&self, (white, black): Armies) -> u32 {
        let white_rank: usize =
            ones(white).zip(1..).map(|(square, count)| self.choose[square][count]).sum();
        let black_rank: usize = ones(black)
            .zip(1..)
            .map(|(square, count)| {
                self.choose[square - (white & low_bits(square)).count_ones() as usize][count]
            })
            .sum();
        fit(white_rank * self.black_sets + black_rank)
    }

    #[inline]
    pub fn neighbours(&self, state: usize) -> &[u32] {
        &self.neighbours[self.starts[state] as usize..self.starts[state + 1] as usize]
    }

    pub fn has_parity(&self) -> bool {
        !self.classes[1].is_empty()
    }

    /// Whether a swap's shortest solutions are just one and its reverse, by a search of its own.
    pub fn is_unique(&self, source: u32) -> bool {
        let goal = self.mirror[source as usize] as usize;
        let mut depths = vec![u32::MAX; self.armies.len()];
        let mut ways = vec![0_u8; self.armies.len()];
        depths[source as usize] = 0;
        ways[source as usize] = 1;
        let mut queue = VecDeque::from([source as usize]);
        while let Some(state) = queue.pop_front().filter(|&state| state != goal) {
            for next in self.neighbours(state).iter().map(|&next| next as usize) {
                if depths[next] == u32::MAX {
                    depths[next] = depths[state] + 1;
                    queue.push_back(next);
                }
                if depths[next] > depths[state] {
                    ways[next] = ways[next].saturating_add(ways[state]);
                }
            }
        }
        ways[goal] == 2
    }

    pub fn can_swap(&self, state: u32) -> bool {
        self.component[state as usize] == self.component[self.mirror[state as usize] as usize]
    }
}
