//! The boards to design on, as sets of squares within the given one.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use itertools::Itertools;

use crate::board::{Board, MoveTable, Square};
use crate::limits::Stop;
use crate::number::{fit, low_bits, ones};

/// Two armies as sets of squares.
pub(super) type Armies = (u64, u64);

pub(super) struct Arena<'a> {
    pub board: &'a Board,
    pub squares: Vec<Square>,
    /// Each square's neighbours.
    pub moves: Vec<u64>,
    /// How many squares a shape has, if shapes are to be chosen.
    pub chosen: Option<usize>,
}

impl<'a> Arena<'a> {
    pub fn new(board: &'a Board, table: MoveTable, chosen: Option<usize>) -> Self {
        Self { board, squares: board.squares().collect(), moves: table.masks, chosen }
    }

    pub fn whole(&self) -> u64 {
        low_bits(self.squares.len())
    }

    pub fn shape_size(&self) -> usize {
        self.chosen.unwrap_or(self.squares.len())
    }

    pub fn neighbours(&self, set: u64) -> u64 {
        ones(set).fold(0, |near, square| near | self.moves[square])
    }

    /// The squares of `shape` that can be reached from its first.
    pub fn first_component(&self, shape: u64) -> u64 {
        let grow = |&reached: &u64| {
            Some(reached | self.neighbours(reached) & shape).filter(|&more| more != reached)
        };
        std::iter::successors(Some(shape & shape.wrapping_neg()), grow).last().unwrap_or(0)
    }

    /// Visits each shape once: the whole board, or every connected set of the chosen size.
    pub fn for_each_shape(
        &self,
        visit: &mut dyn FnMut(u64) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Some(size) = self.chosen else { return visit(self.whole()) };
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
            if (self.first_component(self.whole() & !banned).count_ones() as usize) < size {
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
    fn placings(&self, shape: u64) -> Vec<Vec<Square>> {
        let board = self.board_of(shape);
        match (board.is_wrapped(), self.chosen) {
            (true, Some(_)) => board.rolled_squares().collect(),
            (true, None) => {
                let is_same =
                    |squares: &Vec<Square>| squares.iter().all(|&square| board.contains(square));
                board.rolled_squares().filter(is_same).collect()
            }
            (false, Some(_)) => {
                board.turned_squares().map(|(_, squares)| at_a1(squares).collect()).collect()
            }
            (false, None) => {
                let squares = |image: Vec<usize>| {
                    image.into_iter().map(|square| self.squares[square]).collect()
                };
                board.symmetries().into_iter().map(|symmetry| squares(symmetry.image)).collect()
            }
        }
    }

    /// The start diagram, the same for all placements that differ by symmetry or the exchange of
    /// colours.
    pub fn diagram(&self, shape: u64, (white, black): Armies) -> String {
        let board = self.board;
        let draw = |(placing, (white, black)): (&Vec<Square>, Armies)| {
            let extent = |coordinate: fn(&Square) -> i64| {
                fit(placing.iter().map(coordinate).fold(1, i64::max))
            };
            let (files, ranks) = if self.chosen.is_some() && !board.is_wrapped() {
                (extent(|square| square.file), extent(|square| square.rank))
            } else {
                (board.files(), board.ranks())
            };
            let mut rows = vec![vec!['#'; files]; ranks];
            for (square, place) in ones(shape).zip(placing) {
                let symbol = if white >> square & 1 == 1 {
                    'W'
                } else if black >> square & 1 == 1 {
                    'B'
                } else {
                    '.'
                };
                rows[ranks - fit::<usize, _>(place.rank)][fit::<usize, _>(place.file) - 1] = symbol;
            }
            (
                files <= self.board.files() && ranks <= self.board.ranks(),
                files,
                rows.into_iter().map(String::from_iter).join("/"),
            )
        };
        self.placings(shape)
            .iter()
            .cartesian_product([(white, black), (black, white)])
            .map(draw)
            .max()
            .map(|(.., diagram)| diagram)
            .unwrap_or_default()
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
