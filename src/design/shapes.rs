//! The boards to design on, as sets of squares within the given one.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use itertools::Itertools;

use super::cast::{Aim, Cast};
use crate::board::{Board, MoveTable, Square, flood};
use crate::limits::Stop;
use crate::number::{low_bits, ones};

pub(super) struct Arena<'a> {
    pub board: &'a Board,
    pub squares: Vec<Square>,
    /// The squares that any of the pieces moves to from each square.
    pub moves: Vec<u64>,
    /// The squares that share a side with each square.
    sides: Vec<u64>,
    /// Whether shapes are chosen from the board. If not, the only shape is all of it.
    pub chooses: bool,
    /// The squares that every shape has.
    pub required: u64,
    /// If the goal stays on its squares: where each symmetry that keeps it takes each square.
    goal_symmetries: Option<Vec<Vec<usize>>>,
}

impl<'a> Arena<'a> {
    pub fn new(board: &'a Board, cast: &Cast, chooses: bool) -> Self {
        let squares = board.squares().collect_vec();
        let tables =
            cast.movements().into_iter().map(|movement| MoveTable::<usize>::new(board, movement));
        let tables = tables.collect_vec();
        let moves = |from: usize| tables.iter().fold(0, |moves, table| moves | table.masks[from]);
        let goal_symmetries = if let Aim::Drawn(wanted) = &cast.aim {
            let keeps_goal = |image: &Vec<usize>| {
                let is_kept = |(square, &to)| wanted.get(square) == wanted.get(&squares[to]);
                squares.iter().zip(image).all(is_kept)
                    && tables.iter().all(|table| table.is_kept_by(image))
            };
            let images = board.symmetries().into_iter().map(|symmetry| symmetry.image);
            Some(images.filter(keeps_goal).collect())
        } else {
            None
        };
        Self {
            board,
            moves: (0..squares.len()).map(moves).collect(),
            sides: sides(&squares),
            chooses,
            required: cast.targets().filter_map(|at| board.index_of(at)).map(|at| 1 << at).sum(),
            goal_symmetries,
            squares,
        }
    }

    pub fn whole(&self) -> u64 {
        low_bits(self.squares.len())
    }

    /// Whether a shape may be turned and shifted any way, and is drawn in a frame of its own.
    pub fn shifts_shapes(&self) -> bool {
        self.chooses && !self.board.is_wrapped() && self.goal_symmetries.is_none()
    }

    pub fn neighbours(&self, set: u64) -> u64 {
        ones(set).fold(0, |near, square| near | self.moves[square])
    }

    /// The squares of `shape` that `square` leads to by moves.
    pub fn component(&self, shape: u64, square: usize) -> u64 {
        flood(square, |from| self.moves[from] & shape)
    }

    /// The squares of `shape` that are in one piece with `square` to the eye.
    pub fn island(&self, shape: u64, square: usize) -> u64 {
        flood(square, |from| self.sides[from] & shape)
    }

    pub fn is_contiguous(&self, shape: u64) -> bool {
        ones(shape).next().is_some_and(|first| self.island(shape, first) == shape)
    }

    /// Whether `shape` may be chosen, whatever its size.
    pub fn allows(&self, shape: u64, contiguous: bool) -> bool {
        self.required & !shape == 0
            && ones(shape).next().is_some_and(|first| self.component(shape, first) == shape)
            && (!contiguous || self.is_contiguous(shape))
    }

    /// Visits each shape once: the whole board, or every set of `size` that moves connect.
    pub fn for_each_shape(
        &self,
        size: usize,
        visit: &mut dyn FnMut(u64) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if !self.chooses {
            return visit(self.whole());
        }
        (0..self.squares.len())
            .try_for_each(|first| self.extend(1 << first, low_bits(first), size, visit))
    }

    /// Each neighbour of the shape in turn is taken, or else banned from all that follows.
    fn extend(
        &self,
        shape: u64,
        mut banned: u64,
        size: usize,
        visit: &mut dyn FnMut(u64) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if shape.count_ones() as usize == size {
            return visit(shape);
        }
        for square in ones(self.neighbours(shape) & !shape & !banned) {
            let within_reach = self.component(self.whole() & !banned, square);
            if (within_reach.count_ones() as usize) < size {
                break;
            }
            self.extend(shape | 1 << square, banned, size, visit)?;
            banned |= 1 << square;
        }
        Ok(())
    }

    pub fn board_of(&self, shape: u64) -> Board {
        self.board.with_only(ones(shape).map(|square| self.squares[square]))
    }

    /// The same for all shapes that differ by a reflection, a rotation or a shift.
    pub fn outline(&self, shape: u64) -> Vec<Square> {
        let sorted = |squares: Vec<Square>| squares.into_iter().sorted_unstable().collect_vec();
        self.placings(shape).into_iter().map(sorted).min().unwrap_or_default()
    }

    /// The shape's squares in each place where its moves are the same. A chosen shape may be
    /// turned and shifted any way; a given board keeps its frame and its orientation.
    pub fn placings(&self, shape: u64) -> Vec<Vec<Square>> {
        if let Some(images) = &self.goal_symmetries {
            let placing =
                |image: &Vec<usize>| ones(shape).map(|at| self.squares[image[at]]).collect();
            return images.iter().map(placing).collect();
        }
        let board = self.board_of(shape);
        match (board.is_wrapped(), self.chooses) {
            (true, true) => board.rolled_squares().collect(),
            (true, false) => {
                let is_same =
                    |squares: &Vec<Square>| squares.iter().all(|&square| board.contains(square));
                board.rolled_squares().filter(is_same).collect()
            }
            (false, true) => {
                board.turned_squares().map(|(_, squares)| at_a1(squares).collect()).collect()
            }
            (false, false) => {
                let squares = |image: Vec<usize>| {
                    image.into_iter().map(|square| self.squares[square]).collect()
                };
                board.symmetries().into_iter().map(|symmetry| squares(symmetry.image)).collect()
            }
        }
    }

    /// The shape's squares in an order that depends, nearly always, on its move graph alone, and
    /// that graph in that order. Shapes that get the same graph share one sweep; a miss only
    /// costs time.
    pub fn graph_of(&self, shape: u64) -> (Vec<usize>, Vec<u64>) {
        let mut marks = [0_u64; 64];
        let order = loop {
            for _ in 0..3 {
                let old = marks;
                for square in ones(shape) {
                    let around = ones(self.moves[square] & shape)
                        .fold(0_u64, |sum, next| sum.wrapping_add(old[next] | 1));
                    marks[square] = FixedState::default().hash_one((old[square], around));
                }
            }
            let order = ones(shape).sorted_by_key(|&square| marks[square]).collect_vec();
            match order.windows(2).find(|pair| marks[pair[0]] == marks[pair[1]]) {
                Some(alike) => marks[alike[0]] ^= 2,
                None => break order,
            }
        };
        let row = |&square: &usize| {
            order
                .iter()
                .positions(|&other| self.moves[square] >> other & 1 == 1)
                .map(|node| 1 << node)
                .sum()
        };
        let graph = order.iter().map(row).collect();
        (order, graph)
    }
}

/// For each of up to 64 squares, those among them that share a side with it.
fn sides(squares: &[Square]) -> Vec<u64> {
    let touching = |one: &Square| {
        let touches =
            |other: &Square| (one.file - other.file).abs() + (one.rank - other.rank).abs() == 1;
        squares.iter().positions(touches).map(|index| 1 << index).sum()
    };
    squares.iter().map(touching).collect()
}

/// Whether up to 64 squares are in one piece to the eye.
pub(super) fn is_contiguous(squares: &[Square]) -> bool {
    let sides = sides(squares);
    flood(0, |square| sides[square]) == low_bits(squares.len())
}

fn at_a1(squares: Vec<Square>) -> impl Iterator<Item = Square> {
    let least =
        |coordinate: fn(&Square) -> i64| 1 - squares.iter().map(coordinate).min().unwrap_or(1);
    let shift = (least(|square| square.file), least(|square| square.rank));
    squares.into_iter().map(move |square| square.offset(shift))
}

/// A set of nodes under the names that `names` gives them.
pub(super) fn renamed(set: u64, names: &[usize]) -> u64 {
    ones(set).fold(0, |renamed, node| renamed | 1 << names[node])
}
