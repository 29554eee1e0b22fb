//! The moves of one sort of piece on one board, compiled from [`Movement::ray`] to numbers.
//!
//! A sliding piece's rays are stored a step at a time, so a table's size is always in proportion
//! to the board's, though a queen's graph grows far faster.

use super::{Adjacency, Board, Movement};
use crate::limits::{Budget, Lease, Stop};
use crate::number::{fit, ones};

/// Where a ray ends.
const END: u32 = u32::MAX;

/// Squares are numbered in reading order.
#[derive(Debug, Clone)]
pub(crate) struct MoveTable {
    /// The moves that pass over nothing: all of a leaper's, and a sliding piece's shortest.
    pub steps: Adjacency,
    /// Two sides that every move crosses between, if there are such.
    pub sides: Option<Vec<bool>>,
    /// Each square's moves on the empty board as a bitboard, on a board of up to 64 squares.
    pub masks: Vec<u64>,
    /// For each direction that the piece slides in: the square after each square.
    onward: Vec<Vec<u32>>,
    degrees: Vec<u32>,
}

impl MoveTable {
    /// The most memory that the table of `movement` on `board` takes.
    pub fn bytes(board: &Board, movement: Movement) -> usize {
        let copies = if movement.slides() { 2 } else { 1 };
        board.square_count() * (copies * movement.directions().len() + 3) * size_of::<u32>()
    }

    pub fn new(board: &Board, movement: Movement) -> Self {
        let directions = movement.directions();
        let count = board.square_count();
        let step = |from, direction| board.index_of(movement.ray(board, from, direction).next()?);
        let mut steps = Adjacency::with_capacity(count, count * directions.len());
        for from in board.squares() {
            steps.push(directions.iter().filter_map(|&direction| step(from, direction)));
        }
        let sliding = directions.iter().filter(|_| movement.slides());
        let onward = sliding
            .map(|&direction| {
                board.squares().map(|from| step(from, direction).map_or(END, fit)).collect()
            })
            .collect();
        let mut table = Self { steps, sides: None, masks: Vec::new(), onward, degrees: Vec::new() };
        table.degrees = table.count_moves();
        if table.edge_count() == table.steps.edge_count() {
            // A ray of two squares would close a triangle.
            table.sides = table.steps.sides();
        }
        if count <= 64 {
            table.masks =
                (0..count).map(|from| table.moves(from).map(|to| 1 << to).sum()).collect();
        }
        table
    }

    fn count_moves(&self) -> Vec<u32> {
        let squares = 0..self.len();
        if !self.slides() {
            return squares.map(|square| fit(self.steps.degree(square))).collect();
        }
        let mut degrees = vec![0; self.len()];
        for onward in &self.onward {
            let mut lengths = vec![0; self.len()];
            // A ray runs with the reading order or against it, so one of two passes measures it.
            for square in squares.clone().chain(squares.clone().rev()) {
                if onward[square] != END {
                    lengths[square] = 1 + lengths[onward[square] as usize];
                }
            }
            for (degree, length) in degrees.iter_mut().zip(lengths) {
                *degree += length;
            }
        }
        degrees
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    #[inline]
    pub fn slides(&self) -> bool {
        !self.onward.is_empty()
    }

    /// The number of moves from `square` on the empty board.
    pub fn degree(&self, square: usize) -> usize {
        self.degrees[square] as usize
    }

    pub fn max_degree(&self) -> usize {
        self.degrees.iter().max().map_or(0, |&degree| degree as usize)
    }

    pub fn edge_count(&self) -> usize {
        self.degrees.iter().map(|&degree| degree as usize).sum::<usize>() / 2
    }

    /// A sliding piece's rays from `from`, nearest square first.
    #[inline]
    fn rays(&self, from: usize) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        self.onward.iter().map(move |onward| {
            let mut square = from;
            std::iter::from_fn(move || {
                let next = onward[square];
                square = next as usize;
                (next != END).then_some(square)
            })
        })
    }

    /// The moves from `from` on the empty board.
    pub fn moves(&self, from: usize) -> impl Iterator<Item = usize> {
        let slides = self.rays(from).flat_map(|ray| ray.skip(1));
        self.steps.neighbours(from).chain(slides)
    }

    /// The moves of up to two steps. Their graph has the same components, cut squares, bridges
    /// and girth as that of all moves.
    pub fn short_moves(&self, from: usize) -> impl Iterator<Item = usize> {
        let slides = self.rays(from).filter_map(|mut ray| ray.nth(1));
        self.steps.neighbours(from).chain(slides)
    }

    /// The graph of all moves on the empty board.
    pub fn graph(&self, budget: &Budget) -> Result<(Adjacency, Lease), Stop> {
        let arcs = 2 * self.edge_count();
        let lease = budget.lease(Adjacency::bytes(self.len(), arcs))?;
        let mut graph = Adjacency::with_capacity(self.len(), arcs);
        for from in 0..self.len() {
            if self.slides() {
                budget.check()?;
            }
            graph.push(self.moves(from));
        }
        Ok((graph, lease))
    }

    /// Each square's distance from the nearest of `sources` on the empty board.
    pub fn distances(&self, sources: impl IntoIterator<Item = usize>) -> Vec<u32> {
        if !self.slides() {
            return self.steps.distances(sources);
        }
        let mut queue: Vec<usize> = sources.into_iter().collect();
        let mut distances = vec![Adjacency::UNREACHED; self.len()];
        for &source in &queue {
            distances[source] = 0;
        }
        // A ray that joins an earlier one in the same direction can find nothing nearer.
        let mut swept = vec![0_u8; self.len()];
        let mut head = 0;
        while let Some(&from) = queue.get(head) {
            head += 1;
            for (direction, ray) in self.rays(from).enumerate() {
                for to in ray {
                    if swept[to] >> direction & 1 == 1 {
                        break;
                    }
                    swept[to] |= 1 << direction;
                    if distances[to] == Adjacency::UNREACHED {
                        distances[to] = distances[from] + 1;
                        queue.push(to);
                    }
                }
            }
        }
        distances
    }

    /// Visits the squares that a piece on `from` moves to or attacks.
    #[inline]
    pub fn reach(
        &self,
        from: usize,
        is_occupied: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize),
    ) {
        if !self.slides() {
            return self.steps.neighbours(from).for_each(visit);
        }
        for ray in self.rays(from) {
            for to in ray {
                visit(to);
                if is_occupied(to) {
                    break;
                }
            }
        }
    }

    /// Where a piece on `from` can go in one move, on a board of up to 64 squares.
    #[inline]
    pub fn destinations(&self, from: usize, occupied: u64) -> u64 {
        let mut reached = self.masks[from];
        if self.slides() {
            reached = 0;
            self.reach(from, |square| occupied >> square & 1 == 1, |to| reached |= 1 << to);
        }
        reached & !occupied
    }

    /// Where it can go in any number of moves while the other pieces stand still.
    #[inline]
    pub fn chain_destinations(&self, from: usize, occupied: u64) -> u64 {
        let others = occupied & !(1 << from);
        let mut reached = 0;
        let mut fresh = 1 << from;
        while fresh != 0 {
            reached |= fresh;
            fresh = ones(fresh).fold(0, |next, square| next | self.destinations(square, others))
                & !reached;
        }
        reached & !occupied
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_table_agrees_with_the_move_graph_on_random_boards() {
        let mut rng = fastrand::Rng::with_seed(1);
        for name in Movement::names().into_iter().cycle().take(300) {
            let full = Board::rectangle(rng.usize(1..12), rng.usize(1..12)).unwrap();
            let board = full.without(full.squares().skip(1).filter(|_| rng.usize(..4) == 0));
            let movement = name.parse().unwrap();
            let table = MoveTable::new(&board, movement);
            let graph = Adjacency::of(&board.move_graph(movement).unwrap());
            assert_eq!((table.edge_count(), &table.sides), (graph.edge_count(), &graph.sides()));
            for square in 0..graph.len() {
                assert!(table.moves(square).sorted().eq(graph.neighbours(square)));
                assert_eq!(table.degree(square), graph.degree(square));
                assert_eq!(table.distances([0, square]), graph.distances([0, square]));
            }
        }
    }
}
