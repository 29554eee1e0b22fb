//! The graph of all positions of two equal armies on one move graph.
//!
//! Two positions are neighbours if one *step* leads from one to the other: a move, or under the
//! metric `plays` a run of moves by one piece. The goal of a swap is its start with the colours
//! exchanged, which is called the start's *opposite*. So the length of every placement's puzzle is
//! a distance in this one graph.
//!
//! Positions are numbered without a hash table, by the combinatorial number system. The sets of `k`
//! nodes, in ascending order as bitboards, are numbered from 0 by giving `a < b < c < …` the number
//! `C(a, 1) + C(b, 2) + C(c, 3) + …`. A position's number combines that of its white set with that
//! of its black set among the nodes that white leaves free.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::board::Board;
use crate::board::flood;
use crate::design::template::PuzzleTemplate;
use crate::limits::{Budget, Stop};
use crate::number::{arrangements, fit, low_bits, ones};
use crate::puzzle::Metric;

const UNVISITED: u32 = u32::MAX;

/// The sets of nodes that the two armies stand on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SwapPosition {
    pub white: u64,
    pub black: u64,
}

impl SwapPosition {
    #[inline]
    pub fn with_colors_exchanged(self) -> Self {
        Self { white: self.black, black: self.white }
    }

    #[inline]
    pub fn renumbered(self, new_numbers: &[usize]) -> Self {
        Self {
            white: renumbered(self.white, new_numbers),
            black: renumbered(self.black, new_numbers),
        }
    }

    /// The position after the piece on `from` has gone to the empty node `to`.
    #[inline]
    fn after_step(self, from: usize, to: usize) -> Self {
        let change = 1 << from | 1 << to;
        if self.white >> from & 1 == 1 {
            Self { white: self.white ^ change, ..self }
        } else {
            Self { black: self.black ^ change, ..self }
        }
    }
}

/// The set that has `new_numbers[node]` for each `node` of `set`.
#[inline]
pub(super) fn renumbered(set: u64, new_numbers: &[usize]) -> u64 {
    ones(set).fold(0, |renumbered, node| renumbered | 1 << new_numbers[node])
}

/// All sets of `size` out of the first `nodes` nodes, in ascending order.
fn subsets(nodes: usize, size: usize) -> impl Iterator<Item = u64> {
    // Gosper's hack. Adding the lowest bit carries the top of the lowest run of ones up by one
    // place, and the rest of that run is put back at the bottom of the word.
    let next = |&set: &u64| {
        let carried = set.checked_add(set & set.wrapping_neg())?;
        Some(carried | (carried ^ set) >> set.trailing_zeros() >> 2)
    };
    std::iter::successors(Some(low_bits(size)), next).take_while(move |&set| set <= low_bits(nodes))
}

/// Works out the number of a position.
struct PositionNumbering {
    /// `binomials[n][k]` is `C(n, k)`.
    binomials: Vec<Vec<usize>>,
    /// The number of ways to place the black army once the white one stands.
    black_sets: usize,
}

impl PositionNumbering {
    fn new(nodes: usize, army_size: usize) -> Self {
        let binomial = |n: usize, k: usize| {
            if k > n { 0 } else { arrangements([k, n - k]).unwrap_or(usize::MAX) }
        };
        let row = |n: usize| (0..=army_size).map(|k| binomial(n, k)).collect();
        Self {
            binomials: (0..=nodes).map(row).collect(),
            black_sets: binomial(nodes - army_size, army_size),
        }
    }

    #[inline]
    fn number(&self, SwapPosition { white, black }: SwapPosition) -> u32 {
        let among_free_nodes = |node: usize| node - (white & low_bits(node)).count_ones() as usize;
        let white_number = self.set_number(ones(white));
        let black_number = self.set_number(ones(black).map(among_free_nodes));
        fit(white_number * self.black_sets + black_number)
    }

    #[inline]
    fn set_number(&self, ascending_nodes: impl Iterator<Item = usize>) -> usize {
        ascending_nodes.zip(1..).map(|(node, place)| self.binomials[node][place]).sum()
    }
}

/// Every list here is indexed by the number of a position, or holds such numbers.
pub(super) struct SwapGraph {
    pub positions: Vec<SwapPosition>,
    /// The position with the colours exchanged.
    pub opposite: Vec<u32>,
    /// The even positions and the odd ones, if the graph *has parity*: every step changes the
    /// parity, and every swap takes an even number of steps. Otherwise, as under `plays` or on most
    /// move graphs with an odd cycle, all positions are in the first list.
    pub by_parity: [Vec<u32>; 2],
    /// The neighbours of all positions, one position after another.
    neighbours: Vec<u32>,
    /// Where each position's part of `neighbours` begins, and lastly the length of that list.
    first_neighbour: Vec<u32>,
    /// The lowest position of the same connected component.
    component: Vec<u32>,
}

impl SwapGraph {
    /// An upper bound on the average number of neighbours of a position, on `nodes` nodes.
    pub fn degree_bound(nodes: usize, board: &Board, template: &PuzzleTemplate) -> usize {
        let pieces = template.pieces.len();
        let to_every_empty_node = pieces * (nodes - pieces);
        if template.rules.metric == Metric::Plays {
            to_every_empty_node
        } else {
            (board.degree_bound(template.pieces[0].movement) * to_every_empty_node)
                .div_ceil(nodes)
                .min(to_every_empty_node)
        }
    }

    /// `moves` has the set of neighbours of each node of the move graph.
    pub fn new(
        moves: &[u64],
        army_size: usize,
        metric: Metric,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let nodes = moves.len();
        let numbering = PositionNumbering::new(nodes, army_size);
        let mut graph = Self {
            positions: Vec::new(),
            opposite: Vec::new(),
            by_parity: [Vec::new(), Vec::new()],
            neighbours: Vec::new(),
            first_neighbour: vec![0],
            component: Vec::new(),
        };
        // These loops meet the positions in the order of their numbers.
        for white in subsets(nodes, army_size) {
            budget.check()?;
            let free = ones(low_bits(nodes) & !white).collect_vec();
            for black in subsets(nodes - army_size, army_size).map(|set| renumbered(set, &free)) {
                let position = SwapPosition { white, black };
                let empty = low_bits(nodes) & !(white | black);
                for from in ones(white | black) {
                    let destinations = match metric {
                        Metric::Moves => moves[from] & empty,
                        Metric::Plays => flood(from, |node| moves[node] & empty) & empty,
                    };
                    for to in ones(destinations) {
                        graph.neighbours.push(numbering.number(position.after_step(from, to)));
                    }
                }
                graph.first_neighbour.push(fit(graph.neighbours.len()));
                graph.opposite.push(numbering.number(position.with_colors_exchanged()));
                graph.positions.push(position);
            }
        }
        graph.find_components_and_parities(metric, budget)?;
        Ok(graph)
    }

    /// Fills in `component` and `by_parity`, by a depth-first search that gives each new position
    /// the other parity than the position that it was reached from.
    fn find_components_and_parities(
        &mut self,
        metric: Metric,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut component = vec![UNVISITED; self.positions.len()];
        let mut is_odd = vec![false; self.positions.len()];
        let mut has_parity = metric == Metric::Moves;
        for root in 0..self.positions.len() {
            if component[root] != UNVISITED {
                continue;
            }
            component[root] = fit(root);
            let mut stack = vec![root];
            while let Some(position) = stack.pop() {
                if position % 4096 == 0 {
                    budget.check()?;
                }
                for next in self.neighbours(position) {
                    if component[next] == UNVISITED {
                        component[next] = fit(root);
                        is_odd[next] = !is_odd[position];
                        stack.push(next);
                    }
                    has_parity &= is_odd[next] != is_odd[position];
                }
            }
        }
        // The graph of positions can be bipartite although the move graph is not, as on a bare odd
        // cycle. A position and its opposite can then be an odd number of moves apart.
        has_parity &= self.opposite.iter().enumerate().all(|(position, &opposite)| {
            let opposite = opposite as usize;
            component[position] != component[opposite] || is_odd[position] == is_odd[opposite]
        });
        for (position, is_odd) in (0..).zip(is_odd) {
            self.by_parity[usize::from(has_parity && is_odd)].push(position);
        }
        self.component = component;
        Ok(())
    }

    #[inline]
    pub fn neighbours(&self, position: usize) -> impl Iterator<Item = usize> {
        let first = self.first_neighbour[position] as usize;
        let end = self.first_neighbour[position + 1] as usize;
        self.neighbours[first..end].iter().map(|&next| next as usize)
    }

    pub fn has_parity(&self) -> bool {
        !self.by_parity[1].is_empty()
    }

    /// Whether the swap from `start` has a solution.
    pub fn can_swap(&self, start: u32) -> bool {
        self.component[start as usize] == self.component[self.opposite[start as usize] as usize]
    }

    /// Whether the swap from `start` has just two shortest solutions, which are then one solution
    /// and its reverse. It counts them by a breadth-first search of its own.
    pub fn has_unique_solution(&self, start: u32) -> bool {
        let start = start as usize;
        let goal = self.opposite[start] as usize;
        let mut depths = vec![UNVISITED; self.positions.len()];
        let mut paths = vec![0_u8; self.positions.len()];
        depths[start] = 0;
        paths[start] = 1;
        let mut queue = VecDeque::from([start]);
        while let Some(position) = queue.pop_front() {
            if position == goal {
                break;
            }
            for next in self.neighbours(position) {
                if depths[next] == UNVISITED {
                    depths[next] = depths[position] + 1;
                    queue.push_back(next);
                }
                if depths[next] > depths[position] {
                    paths[next] = paths[next].saturating_add(paths[position]);
                }
            }
        }
        paths[goal] == 2
    }
}
