//! Breadth-first search straight on a board's cells, with no graph built.

use std::collections::VecDeque;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::course::Course;
use super::terrain::Frame;
use crate::board::{Board, Movement, Square};
use crate::error::Error;
use crate::limits::{Budget, Lease};
use crate::number::fit;

/// The limits are checked after about this many cells have been looked at.
const CELLS_PER_CHECK: usize = 1 << 16;

/// Distances from one square to the cells of a frame.
#[derive(Debug, Clone)]
pub(super) struct Field {
    frame: Frame,
    /// The cells in a row: the files, and padding that stops a move from wrapping round the edge.
    stride: usize,
    /// One more than each cell's distance, bottom row first; 0 if it was not reached.
    marks: Vec<u32>,
    /// How many cells have been reached, as a measure of the work.
    pub searched: usize,
    lease: Option<Arc<Lease>>,
}

impl Field {
    pub fn new(board: &Board, padding: usize, budget: &Budget) -> Result<Self, Error> {
        let stride = board.files() + padding;
        let cells = stride * board.ranks();
        // Four bytes for each mark, and a bit for whether the cell is still open.
        let lease = budget.require(4 * cells + cells / 8, "a search of this board")?;
        Ok(Self {
            frame: Frame::of(board),
            stride,
            marks: vec![0; cells],
            searched: 0,
            lease: Some(lease.into()),
        })
    }

    /// The same distances for a caller to keep. They no longer count against the memory limit.
    pub fn handed_over(mut self) -> Self {
        self.lease = None;
        self
    }

    #[inline]
    fn cell(&self, square: Square) -> usize {
        fit::<usize, _>(square.rank - self.frame.low.rank) * self.stride
            + fit::<usize, _>(square.file - self.frame.low.file)
    }

    #[inline]
    pub fn at(&self, square: Square) -> Option<u64> {
        self.frame
            .contains(square)
            .then(|| u64::from(self.marks[self.cell(square)]).checked_sub(1))
            .flatten()
    }

    pub fn set(&mut self, square: Square, distance: u32) {
        let cell = self.cell(square);
        self.marks[cell] = distance + 1;
        self.searched += 1;
    }

    /// The same distances for a board that stands for the squares of `frame`.
    pub fn moved_to(self, frame: Frame) -> Self {
        Self { frame, ..self }
    }

    /// Searches a move at a time, which suits any course on a `board`.
    pub fn search_course(
        course: &Course,
        board: &Board,
        source: Square,
        target: Option<Square>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut field = Self::new(board, 0, budget)?;
        field.set(source, 0);
        let mut queue = VecDeque::from([(source, 0)]);
        let mut queue_lease = budget.lease(0)?;
        let mut unchecked = CELLS_PER_CHECK;
        while let Some((from, distance)) = queue.pop_front() {
            if target.is_some_and(|target| field.at(target).is_some()) {
                break;
            }
            if unchecked >= CELLS_PER_CHECK {
                unchecked = 0;
                budget.check()?;
                budget.report_visits("measuring distances", field.searched);
                queue_lease.resize(2 * queue.capacity() * size_of::<(Square, u32)>())?;
            }
            for to in course.rays(from) {
                unchecked += 1;
                if field.at(to).is_none() && (course.obstacles.is_free(to) || Some(to) == target) {
                    field.set(to, distance + 1);
                    queue.push_back((to, distance + 1));
                }
            }
        }
        Ok(field)
    }

    /// Searches an unwrapped board from `source`, as far as `target` if there is one.
    pub fn search(
        board: &Board,
        movement: Movement,
        source: Square,
        target: Option<Square>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let fits = |&(files, ranks): &(i64, i64)| {
            files.unsigned_abs() < board.files() as u64
                && ranks.unsigned_abs() < board.ranks() as u64
        };
        let directions: Vec<(i64, i64)> = movement.directions().into_iter().filter(fits).collect();
        let padding = directions.iter().map(|&(files, _)| fit(files.abs())).fold(1, usize::max);
        let mut field = Self::new(board, padding, budget)?;
        let offsets: Vec<isize> = directions
            .iter()
            .map(|&(files, ranks)| fit(ranks * fit::<i64, _>(field.stride) + files))
            .collect();
        // One bit a cell keeps the search within the cache; the marks are only ever written.
        let mut open = FixedBitSet::with_capacity(field.marks.len());
        for (row, files) in board.runs() {
            let first = (board.ranks() - 1 - row) * field.stride;
            open.insert_range(first + files.start..first + files.end);
        }
        let source = field.cell(source);
        let target = target.map(|target| field.cell(target));
        let mut layer = vec![source];
        let mut next = Vec::new();
        let mut mark = 1;
        open.remove(source);
        field.marks[source] = mark;
        let ray_length = if movement.slides() { board.files().max(board.ranks()) } else { 1 };
        let batch_size = CELLS_PER_CHECK.div_ceil(ray_length * offsets.len().max(1));
        let mut layers_lease = budget.lease(0)?;
        while !layer.is_empty() && target.is_none_or(|target| field.marks[target] == 0) {
            mark += 1;
            for batch in layer.chunks(batch_size) {
                budget.check()?;
                layers_lease.resize((layer.capacity() + next.capacity()) * size_of::<usize>())?;
                if movement.slides() {
                    field.slide(&mut open, &offsets, batch, &mut next, mark);
                } else {
                    leap(open.as_mut_slice(), &offsets, batch, &mut next);
                }
            }
            if !movement.slides() {
                for &cell in &next {
                    field.marks[cell] = mark;
                }
            }
            field.searched += layer.len();
            std::mem::swap(&mut layer, &mut next);
            next.clear();
        }
        Ok(field)
    }

    fn slide(
        &mut self,
        open: &mut FixedBitSet,
        offsets: &[isize],
        layer: &[usize],
        next: &mut Vec<usize>,
        mark: u32,
    ) {
        for &from in layer {
            for &offset in offsets {
                // A nearer square ends the ray: its own rays cover what lies behind it.
                let mut cell = from.wrapping_add_signed(offset);
                while open.contains(cell) || self.marks.get(cell) == Some(&mark) {
                    if open.contains(cell) {
                        open.remove(cell);
                        self.marks[cell] = mark;
                        next.push(cell);
                    }
                    cell = cell.wrapping_add_signed(offset);
                }
            }
        }
    }
}

/// Moves the open cells that are one leap from `layer` into `next`, without a branch to mispredict.
fn leap(open: &mut [usize], offsets: &[isize], layer: &[usize], next: &mut Vec<usize>) {
    const BITS: usize = usize::BITS as usize;
    let mut count = next.len();
    for &offset in offsets {
        next.resize(count + layer.len(), 0);
        for &from in layer {
            let cell = from.wrapping_add_signed(offset);
            if let Some(word) = open.get_mut(cell / BITS) {
                next[count] = cell;
                count += *word >> (cell % BITS) & 1;
                *word &= !(1 << (cell % BITS));
            }
        }
    }
    next.truncate(count);
}
