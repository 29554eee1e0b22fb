//! The distances that a search has found, stored for each cell of a rectangle.
//!
//! A *cell* is any place in the rectangle, whether the board has a square or a hole there.

use std::sync::Arc;

use super::frame::Frame;
use crate::board::{Board, Square};
use crate::error::Error;
use crate::limits::{Budget, Lease};
use crate::number::fit;

/// Distances from one square to the cells of a rectangle, which is the grid's *frame*.
#[derive(Debug, Clone)]
pub(super) struct DistanceGrid {
    frame: Frame,
    /// The number of cells in a row: one for each file, and then any padding.
    pub stride: usize,
    /// For each cell, bottom row first: one more than its distance, or 0 if it was not reached. A
    /// new grid is then all zeros, which the system can allocate without writing to it.
    pub marks: Vec<u32>,
    /// A measure of the work that the search took.
    pub cells_searched: usize,
    _lease: Option<Arc<Lease>>,
}

impl DistanceGrid {
    /// A grid in which nothing has been reached, with `padding` unused cells after each row.
    pub fn new(board: &Board, padding: usize, budget: &Budget) -> Result<Self, Error> {
        let stride = board.files() + padding;
        let cells = stride * board.ranks();
        // Four bytes for each mark, and one bit for the search's set of unvisited cells.
        let lease = budget.require(4 * cells + cells / 8, "a search of this board")?;
        Ok(Self {
            frame: Frame::of(board),
            stride,
            marks: vec![0; cells],
            cells_searched: 0,
            _lease: Some(lease.into()),
        })
    }

    /// The same distances for a caller to keep. They do not count against the memory limit.
    pub fn without_lease(self) -> Self {
        Self { _lease: None, ..self }
    }

    /// The same distances, for a board that was cut out of a larger one at `frame`. Squares are
    /// then looked up by their names on the larger board.
    pub fn moved_to(self, frame: Frame) -> Self {
        Self { frame, ..self }
    }

    /// The index in `marks` of a square within the frame.
    #[inline]
    pub fn cell(&self, square: Square) -> usize {
        fit::<usize, _>(square.rank - self.frame.low.rank) * self.stride
            + fit::<usize, _>(square.file - self.frame.low.file)
    }

    /// The distance of `square`, or `None` if it was not reached or is outside the frame.
    #[inline]
    pub fn at(&self, square: Square) -> Option<u64> {
        if !self.frame.contains(square) {
            return None;
        }
        u64::from(self.marks[self.cell(square)]).checked_sub(1)
    }

    pub fn set(&mut self, square: Square, distance: u32) {
        let cell = self.cell(square);
        self.marks[cell] = distance + 1;
        self.cells_searched += 1;
    }
}
