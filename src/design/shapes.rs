//! The shapes that puzzles can be designed on: the given board, or parts of it.
//!
//! The board has at most 64 squares, which are numbered in reading order, so a set of them is a
//! bitboard. A shape is *connected* if moves lead from each of its squares to every other. It is
//! *contiguous* if its squares are all joined side to side. For a knight, neither implies the
//! other.
//!
//! A *candidate* is a puzzle that the search tries.

use itertools::Itertools;

use super::DesignOptions;
use super::template::{GoalKind, PuzzleTemplate};
use crate::board::{Board, MoveTable, Square, flood};
use crate::limits::Stop;
use crate::number::{low_bits, ones};

/// A set of the board's squares, with bit `i` set for square number `i`.
pub(super) type Shape = u64;

/// Where a reflection, a rotation or a shift takes each square of a shape. The squares are listed
/// in the reading order of the original shape.
pub(super) type ShapeImage = Vec<Square>;

/// The board that shapes are taken from.
pub(super) struct ShapeSpace {
    pub board: Board,
    /// The square that each number stands for.
    squares: Vec<Square>,
    /// For each square, the squares that any of the pieces can move to from it.
    pub moves: Vec<u64>,
    /// For each square, the squares that share a side with it.
    side_neighbours: Vec<u64>,
    /// Whether shapes are chosen from the board. If not, the whole board is the only shape.
    pub chooses_shapes: bool,
    /// The squares on which a fixed goal wants a piece. Every shape must have them.
    pub goal_squares: u64,
    /// With a fixed goal: the whole board's image under each symmetry that keeps the goal and the
    /// moves. Only these symmetries turn a candidate into an equivalent one.
    goal_symmetries: Option<Vec<ShapeImage>>,
}

impl ShapeSpace {
    pub fn new(board: Board, template: &PuzzleTemplate, options: &DesignOptions) -> Self {
        let squares = board.squares().collect_vec();
        let table = |movement| MoveTable::<usize>::new(&board, movement);
        let tables = template.movements().into_iter().map(table).collect_vec();
        let moves = |from: usize| tables.iter().fold(0, |moves, table| moves | table.masks[from]);
        let goal_symmetries = if let GoalKind::Fixed(wanted) = &template.goal {
            let keeps_goal_and_moves = |image: &Vec<usize>| {
                let is_kept = |(square, &to)| wanted.get(square) == wanted.get(&squares[to]);
                squares.iter().zip(image).all(is_kept)
                    && tables.iter().all(|table| table.has_symmetry(image))
            };
            let images = board.symmetries().into_iter().map(|symmetry| symmetry.image);
            Some(images.filter(keeps_goal_and_moves).map(|image| named(&squares, &image)).collect())
        } else {
            None
        };
        let goal_squares = template.goal_squares().filter_map(|square| board.index_of(square));
        Self {
            moves: (0..squares.len()).map(moves).collect(),
            side_neighbours: side_neighbours(&squares),
            chooses_shapes: options.sizes().is_some(),
            goal_squares: goal_squares.map(|square| 1 << square).sum(),
            goal_symmetries,
            squares,
            board,
        }
    }

    pub fn whole_board(&self) -> Shape {
        low_bits(self.squares.len())
    }

    /// The board that has only the squares of `shape`, in the frame of the whole board.
    pub fn board_of(&self, shape: Shape) -> Board {
        self.board.with_only(ones(shape).map(|square| self.squares[square]))
    }

    /// The squares that are one move from some square of `shape`.
    pub fn neighbours(&self, shape: Shape) -> u64 {
        ones(shape).fold(0, |neighbours, square| neighbours | self.moves[square])
    }

    /// The squares that moves within `shape` lead to from `square`.
    pub fn connected_part(&self, shape: Shape, square: usize) -> Shape {
        flood(square, |from| self.moves[from] & shape)
    }

    /// The squares of `shape` that are joined to `square` side to side.
    pub fn contiguous_part(&self, shape: Shape, square: usize) -> Shape {
        flood(square, |from| self.side_neighbours[from] & shape)
    }

    pub fn is_contiguous(&self, shape: Shape) -> bool {
        ones(shape).next().is_some_and(|first| self.contiguous_part(shape, first) == shape)
    }

    /// Whether `shape` is connected and has the goal's squares, as every chosen shape must.
    pub fn is_playable(&self, shape: Shape) -> bool {
        self.goal_squares & !shape == 0
            && ones(shape).next().is_some_and(|first| self.connected_part(shape, first) == shape)
    }

    /// Visits every connected shape of `size` squares once, or just the whole board if shapes are
    /// not chosen. It stops at the first error of `visit`.
    pub fn for_each_shape(
        &self,
        size: usize,
        visit: &mut dyn FnMut(Shape) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if !self.chooses_shapes {
            return visit(self.whole_board());
        }
        // Each shape is grown from its lowest square, so all lower squares are excluded.
        (0..self.squares.len())
            .try_for_each(|lowest| self.grow(1 << lowest, low_bits(lowest), size, visit))
    }

    /// Visits the connected shapes of `size` squares that contain `shape` and no `excluded` square.
    ///
    /// Each neighbour of `shape` in turn is added, and is then excluded from the later branches.
    /// The branches therefore share no shape, and none is visited twice.
    fn grow(
        &self,
        shape: Shape,
        mut excluded: u64,
        size: usize,
        visit: &mut dyn FnMut(Shape) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if shape.count_ones() as usize == size {
            return visit(shape);
        }
        for square in ones(self.neighbours(shape) & !shape & !excluded) {
            let within_reach = self.connected_part(self.whole_board() & !excluded, square);
            if (within_reach.count_ones() as usize) < size {
                // The later branches exclude even more squares.
                break;
            }
            self.grow(shape | 1 << square, excluded, size, visit)?;
            excluded |= 1 << square;
        }
        Ok(())
    }

    /// Whether each shape is drawn in the smallest frame that holds it, and not in the board's. A
    /// wrapped board needs its frame for the joins, and a fixed goal for the names of its squares.
    pub fn crops_shapes(&self) -> bool {
        self.chooses_shapes && !self.board.is_wrapped() && self.goal_symmetries.is_none()
    }

    /// A key that two shapes share just if one is among the other's [`Self::images`].
    pub fn symmetry_key(&self, shape: Shape) -> Vec<Square> {
        let sorted = |image: ShapeImage| image.into_iter().sorted_unstable().collect_vec();
        self.images(shape).into_iter().map(sorted).min().unwrap_or_default()
    }

    /// All the ways to reflect, rotate or shift `shape` that leave its puzzles the same.
    ///
    /// A chosen shape may land on other squares. A board that is used whole must land on itself,
    /// because the results should show it as the user drew it.
    pub fn images(&self, shape: Shape) -> Vec<ShapeImage> {
        if let Some(symmetries) = &self.goal_symmetries {
            let image = |whole: &ShapeImage| ones(shape).map(|square| whole[square]).collect();
            return symmetries.iter().map(image).collect();
        }
        let board = self.board_of(shape);
        if board.is_wrapped() {
            let is_allowed = |image: &ShapeImage| {
                self.chooses_shapes || image.iter().all(|&square| board.contains(square))
            };
            board.rolled_squares().filter(is_allowed).collect()
        } else if self.chooses_shapes {
            board.turned_squares().map(|(_, image)| shifted_to_a1(image)).collect()
        } else {
            board
                .symmetries()
                .iter()
                .map(|symmetry| named(&self.squares, &symmetry.image))
                .collect()
        }
    }
}

/// The `squares` that have these `numbers`.
fn named(squares: &[Square], numbers: &[usize]) -> Vec<Square> {
    numbers.iter().map(|&number| squares[number]).collect()
}

/// For each of up to 64 squares, the set of those among them that share a side with it.
fn side_neighbours(squares: &[Square]) -> Vec<u64> {
    let neighbours = |one: &Square| {
        let shares_side =
            |other: &Square| (one.file - other.file).abs() + (one.rank - other.rank).abs() == 1;
        squares.iter().positions(shares_side).map(|index| 1 << index).sum()
    };
    squares.iter().map(neighbours).collect()
}

/// Whether up to 64 squares are all joined side to side.
pub(super) fn is_contiguous(squares: &[Square]) -> bool {
    let neighbours = side_neighbours(squares);
    flood(0, |square| neighbours[square]) == low_bits(squares.len())
}

/// The squares shifted left and down until they touch the first file and the first rank.
fn shifted_to_a1(squares: ShapeImage) -> ShapeImage {
    let shift_along =
        |coordinate: fn(&Square) -> i64| 1 - squares.iter().map(coordinate).min().unwrap_or(1);
    let shift = (shift_along(|square| square.file), shift_along(|square| square.rank));
    squares.into_iter().map(|square| square.offset(shift)).collect()
}
