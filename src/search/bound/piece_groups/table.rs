//! The distance to the goal from every position of one group of pieces, by breadth-first search.
//!
//! A position is a list of squares: those of the group's pieces, and then the empty square if the
//! board has only one. Its *index* reads that list as a number, with one digit for each square.
//!
//! The positions that differ only in the last digit form a *row*. The search holds the positions of
//! a row as one bitboard, and so makes a move in all of them at once.

use super::length::MAX_GROUP;
use super::pieces::{LabelledPiece, LabelledPieces};
use crate::limits::{Budget, Lease, Stop};
use crate::number::{fit, ones};

/// The limits are checked once in this many rows.
const ROWS_BETWEEN_CHECKS: usize = 1 << 14;
/// The memory that the search needs for a row: its marks, and its place in two layers.
const ROW_BYTES: usize = size_of::<RowMarks>() + size_of::<(u32, u64)>();

pub(super) struct GroupDistances {
    /// By index. A distance above 255 is given as 255, and a position that cannot reach the goal
    /// has 0. Both keep the bound consistent.
    pub distances: Vec<u8>,
    /// Keeps the memory of the other fields counted against the memory limit.
    _lease: Lease,
}

/// The number of digits in the index of a group of `size` pieces.
pub(super) fn digits(all: &LabelledPieces, size: usize) -> usize {
    size + usize::from(all.has_one_empty_square())
}

impl GroupDistances {
    /// The table must have fewer than 2^32 entries.
    pub fn new(all: &LabelledPieces, group: &[usize], budget: &Budget) -> Result<Self, Stop> {
        let mut pieces: Vec<_> = group.iter().map(|&piece| &all.pieces[piece]).collect();
        let last_piece = if all.has_one_empty_square() { None } else { pieces.pop() };
        let rows = all.squares.pow(fit(pieces.len()));
        let lease = budget.lease(rows * all.squares)?;
        let _search_lease = budget.lease(rows * ROW_BYTES)?;
        let mut distances = vec![0; rows * all.squares];

        let goal_row = pieces.iter().fold(0, |row, piece| row * all.squares + piece.target);
        let last_target = last_piece.map(|piece| piece.target).or(all.empty_target).unwrap_or(0);
        let mut search =
            Search { all, pieces, last_piece, marks: vec![[0; 2]; rows], next_rows: Vec::new() };
        search.reach(goal_row, 1 << last_target);
        let mut distance = 0_u8;
        while !search.next_rows.is_empty() {
            for rows in search.take_layer().chunks(ROWS_BETWEEN_CHECKS) {
                budget.check()?;
                for &(row, last_squares) in rows {
                    let row = row as usize;
                    search.expand(row, last_squares);
                    for last in ones(last_squares) {
                        distances[row * all.squares + last] = distance;
                    }
                }
            }
            distance = distance.saturating_add(1);
        }
        Ok(Self { distances, _lease: lease })
    }
}

/// The positions of one row that have been reached, and those of them that are in the next layer.
/// This is an array so that the system can supply it as zeroed memory, without writing to it.
type RowMarks = [u64; 2];

struct Search<'a> {
    all: &'a LabelledPieces,
    /// The pieces whose squares make up a row's number.
    pieces: Vec<&'a LabelledPiece>,
    /// The piece whose square is the last digit. `None` if that digit is the empty square.
    last_piece: Option<&'a LabelledPiece>,
    marks: Vec<RowMarks>,
    /// The rows that have positions in the next layer.
    next_rows: Vec<u32>,
}

impl Search<'_> {
    /// Puts those positions of `row` in the next layer that are new.
    #[inline]
    fn reach(&mut self, row: usize, last_squares: u64) {
        let [reached, in_next_layer] = &mut self.marks[row];
        let new = last_squares & !*reached;
        if new != 0 && *in_next_layer == 0 {
            self.next_rows.push(fit(row));
        }
        *reached |= new;
        *in_next_layer |= new;
    }

    /// Takes the next layer, as its rows with their last squares. If the last digit is the empty
    /// square, the layer gains all that the other pieces' free moves lead to.
    fn take_layer(&mut self) -> Vec<(u32, u64)> {
        let mut rows = std::mem::take(&mut self.next_rows);
        // In this order, neighbouring rows are close together in memory.
        rows.sort_unstable();
        let take = |row: u32| {
            let mut last_squares = std::mem::take(&mut self.marks[row as usize][1]);
            if self.last_piece.is_none() {
                let (_, occupied) = self.squares_of(row as usize);
                last_squares = self.flooded(last_squares, occupied);
                self.marks[row as usize][0] |= last_squares;
            }
            (row, last_squares)
        };
        rows.into_iter().map(take).collect()
    }

    /// The squares of a row's pieces, as a list and as a bitboard.
    #[inline]
    fn squares_of(&self, row: usize) -> ([usize; MAX_GROUP], u64) {
        let (mut squares, mut occupied) = ([0; MAX_GROUP], 0);
        // Division is quicker in 32 bits.
        let (mut rest, base): (u32, u32) = (fit(row), fit(self.all.squares));
        for square in squares[..self.pieces.len()].iter_mut().rev() {
            *square = (rest % base) as usize;
            occupied |= 1 << *square;
            rest /= base;
        }
        (squares, occupied)
    }

    /// Where the empty square can get from `squares`, while the `occupied` ones stay as they are.
    fn flooded(&self, mut squares: u64, occupied: u64) -> u64 {
        let mut new = squares;
        while new != 0 {
            new = neighbours(&self.all.any_leaps, new) & !occupied & !squares;
            squares |= new;
        }
        squares
    }

    /// Makes every move of the group from these positions of `row`.
    fn expand(&mut self, row: usize, last_squares: u64) {
        let (squares, occupied) = self.squares_of(row);
        // What one square adds to the row's number, for the digit in hand.
        let mut weight = 1;
        for index in (0..self.pieces.len()).rev() {
            let from = squares[index];
            let leaps = self.pieces[index].leaps[from];
            let rest_of_row = row - from * weight;
            if self.last_piece.is_some() {
                for to in ones(leaps & !occupied) {
                    self.reach(rest_of_row + to * weight, last_squares & !(1 << to));
                }
            } else {
                for to in ones(leaps & last_squares) {
                    self.reach(rest_of_row + to * weight, 1 << from);
                }
            }
            weight *= self.all.squares;
        }
        if let Some(piece) = self.last_piece {
            self.reach(row, neighbours(&piece.leaps, last_squares) & !occupied);
        }
    }
}

/// The squares that are one of `leaps` away from any of `squares`.
#[inline]
fn neighbours(leaps: &[u64], squares: u64) -> u64 {
    ones(squares).fold(0, |neighbours, square| neighbours | leaps[square])
}
