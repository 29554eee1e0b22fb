//! Breadth-first search straight on a board's cells, without building a graph.
//!
//! There are two versions. [`search_by_moves`] asks the mover for each move, and so handles wrapped
//! boards and obstacles. [`search_by_offsets`] is much faster, but needs a move to be the same step
//! from every square.
//!
//! Both stop early once they reach a `target`. By then they have reached every square that is
//! nearer than the target, and so every square of every shortest path to it.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::grid::DistanceGrid;
use super::mover::Mover;
use crate::board::{Board, Movement, Square};
use crate::error::Error;
use crate::limits::Budget;
use crate::number::fit;

/// The limits are checked after about this many cells have been looked at.
const CELLS_PER_CHECK: usize = 1 << 16;

/// Searches from `source` with a queue. The only obstacle that it lands on is the `target`.
pub(super) fn search_by_moves(
    mover: &Mover,
    board: &Board,
    source: Square,
    target: Option<Square>,
    budget: &Budget,
) -> Result<DistanceGrid, Error> {
    let mut grid = DistanceGrid::new(board, 0, budget)?;
    grid.set(source, 0);
    let mut queue = VecDeque::from([(source, 0)]);
    let mut queue_lease = budget.lease(0)?;
    let mut cells_since_check = CELLS_PER_CHECK;
    while let Some((from, distance)) = queue.pop_front() {
        if target.is_some_and(|target| grid.at(target).is_some()) {
            break;
        }
        if cells_since_check >= CELLS_PER_CHECK {
            cells_since_check = 0;
            budget.check()?;
            budget.report_visits("measuring distances", grid.cells_searched);
            queue_lease.resize(2 * queue.capacity() * size_of::<(Square, u32)>())?;
        }
        for to in mover.in_sight_with_repeats(from) {
            cells_since_check += 1;
            if grid.at(to).is_none() && (mover.obstacles.is_free(to) || Some(to) == target) {
                grid.set(to, distance + 1);
                queue.push_back((to, distance + 1));
            }
        }
    }
    Ok(grid)
}

/// Searches an unwrapped board without obstacles from `source`, one layer of distances at a time.
///
/// Each direction is a fixed offset between the indices of cells. Every row is padded with as many
/// unusable cells as a move can cross files. A move off the left or right edge then lands in the
/// padding and not in the next row, so it needs no test of its own.
pub(super) fn search_by_offsets(
    board: &Board,
    movement: Movement,
    source: Square,
    target: Option<Square>,
    budget: &Budget,
) -> Result<DistanceGrid, Error> {
    let fits_board = |&(files, ranks): &(i64, i64)| {
        files.unsigned_abs() < board.files() as u64 && ranks.unsigned_abs() < board.ranks() as u64
    };
    let directions: Vec<_> = movement.directions().into_iter().filter(fits_board).collect();
    let padding = directions.iter().map(|&(files, _)| fit(files.abs())).fold(1, usize::max);
    let mut grid = DistanceGrid::new(board, padding, budget)?;
    let offset = |&(files, ranks): &(i64, i64)| fit(ranks * fit::<i64, _>(grid.stride) + files);
    let offsets: Vec<isize> = directions.iter().map(offset).collect();

    // A leaper's search reads only these bits, which fit the processor's cache where the marks
    // would not.
    let mut unvisited = cells_with_squares(board, &grid);
    let source = grid.cell(source);
    let target = target.map(|target| grid.cell(target));
    let mut layer = vec![source];
    let mut next_layer = Vec::new();
    let mut mark = 1;
    unvisited.remove(source);
    grid.marks[source] = mark;

    let ray_length = if movement.slides() { board.files().max(board.ranks()) } else { 1 };
    let batch_size = CELLS_PER_CHECK.div_ceil(ray_length * offsets.len().max(1));
    let mut layers_lease = budget.lease(0)?;
    while !layer.is_empty() && target.is_none_or(|target| grid.marks[target] == 0) {
        mark += 1;
        for batch in layer.chunks(batch_size) {
            budget.check()?;
            layers_lease.resize((layer.capacity() + next_layer.capacity()) * size_of::<usize>())?;
            if movement.slides() {
                slide(&mut unvisited, &offsets, batch, &mut next_layer, &mut grid.marks, mark);
            } else {
                leap(unvisited.as_mut_slice(), &offsets, batch, &mut next_layer);
            }
        }
        if !movement.slides() {
            for &cell in &next_layer {
                grid.marks[cell] = mark;
            }
        }
        grid.cells_searched += layer.len();
        std::mem::swap(&mut layer, &mut next_layer);
        next_layer.clear();
    }
    Ok(grid)
}

/// The cells of `grid` that are neither holes nor padding.
fn cells_with_squares(board: &Board, grid: &DistanceGrid) -> FixedBitSet {
    let mut cells = FixedBitSet::with_capacity(grid.marks.len());
    for (row_from_top, files) in board.runs() {
        let row_start = (board.ranks() - 1 - row_from_top) * grid.stride;
        cells.insert_range(row_start + files.start..row_start + files.end);
    }
    cells
}

/// Moves the unvisited cells on the rays from `layer` into `next_layer`, and gives them `mark`.
///
/// A ray passes over cells of the new layer. It ends at a cell of an earlier layer, because that
/// cell's own ray reaches whatever lies behind it at least as soon.
fn slide(
    unvisited: &mut FixedBitSet,
    offsets: &[isize],
    layer: &[usize],
    next_layer: &mut Vec<usize>,
    marks: &mut [u32],
    mark: u32,
) {
    for &from in layer {
        for &offset in offsets {
            let mut cell = from.wrapping_add_signed(offset);
            while unvisited.contains(cell) || marks.get(cell) == Some(&mark) {
                if unvisited.contains(cell) {
                    unvisited.remove(cell);
                    marks[cell] = mark;
                    next_layer.push(cell);
                }
                cell = cell.wrapping_add_signed(offset);
            }
        }
    }
}

/// Moves the unvisited cells that are one leap from `layer` into `next_layer`.
///
/// Whether a cell is new is too irregular for the processor to predict. So every cell is written to
/// the end of the list, and the end moves on only if the cell's bit was set.
fn leap(unvisited: &mut [usize], offsets: &[isize], layer: &[usize], next_layer: &mut Vec<usize>) {
    const BITS: usize = usize::BITS as usize;
    let mut end = next_layer.len();
    for &offset in offsets {
        next_layer.resize(end + layer.len(), 0);
        for &from in layer {
            let cell = from.wrapping_add_signed(offset);
            if let Some(word) = unvisited.get_mut(cell / BITS) {
                next_layer[end] = cell;
                end += *word >> (cell % BITS) & 1;
                *word &= !(1 << (cell % BITS));
            }
        }
    }
    next_layer.truncate(end);
}
