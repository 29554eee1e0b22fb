//! Builds tours of large rectangles from small blocks, in time proportional to their area.
//!
//! One block gets a tour of its own. Each other block is then spliced in: where the tour steps from
//! `a` to `b` beside the block, it instead enters the block from `a`, covers it, and leaves for
//! `b`. Blocks repeat, so the few paths that this takes are found once and reused.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::TourOptions;
use super::graph::{Ends, TourGraph};
use super::reasons;
use super::search::{Backtracking, backtrack};
use crate::board::{Board, Movement, Square, Wrap};
use crate::limits::{Budget, Stop};
use crate::number::fit;

const NONE: u32 = u32::MAX;

/// A block's size, and which half of it is meant, if only one is.
type BlockShape = (i64, i64, Option<bool>);

struct Builder<'a> {
    board: &'a Board,
    budget: &'a Budget,
    seed: u64,
    /// The cell that follows each cell of the tour so far; the last cell of an open tour has
    /// itself.
    next: Vec<u32>,
    /// The path through a block between two of its squares, all as seen from its own `a1`.
    paths: HashMap<(BlockShape, Square, Square), Option<Vec<Square>>>,
}

/// The side `length` cut into stretches: first the one around `at`, of `least` squares or
/// a few more, and then the others, of `unit` squares, outwards from it.
fn stretches(length: i64, at: i64, least: i64, unit: i64) -> Vec<Range<i64>> {
    let others = (length - least).max(0) / unit;
    let before = ((at - 1) / unit).min(others);
    let main = 1 + before * unit..1 + length - (others - before) * unit;
    let starts = (0..before)
        .rev()
        .map(|index| 1 + index * unit)
        .chain((0..others - before).map(|index| main.end + index * unit));
    [main.clone()].into_iter().chain(starts.map(|start| start..start + unit)).collect()
}

/// A tour of a rectangle that is larger than one block. A closed one may start anywhere.
pub(super) fn tour(
    board: &Board,
    options: &TourOptions,
    budget: &Budget,
) -> Result<Option<Vec<Square>>, Stop> {
    let (files, ranks): (i64, i64) = (fit(board.files()), fit(board.ranks()));
    let width = files.min(ranks);
    let (least, unit) = match width {
        3 => (10, 4),
        4 => (6, 3),
        _ => (6, 6),
    };
    let from = options.from.unwrap_or(Square::new(1, 1));
    let blocks = stretches(ranks, from.rank, least, unit)
        .into_iter()
        .cartesian_product(stretches(files, from.file, least, unit))
        .collect_vec();
    let has_more_demands = options.to.is_some() || !options.clues.is_empty();
    // A tour of the flat board is one of the wrapped board too.
    let flat = board.is_wrapped().then(|| board.clone().wrapped(Wrap::None));
    let board =
        flat.as_ref().filter(|flat| reasons::by_shape(flat, options).is_none()).unwrap_or(board);
    if !options.is_classical(board) || has_more_demands || width < 3 || blocks.len() == 1 {
        return Ok(None);
    }
    let _lease = budget.lease(board.square_count() * (size_of::<u32>() + size_of::<Square>()))?;
    // On a board 4 wide a tour covers one half of the squares before the other, so the halves are
    // spliced apart.
    let halves: &[Option<bool>] = if width == 4 { &[Some(false), Some(true)] } else { &[None] };
    for seed in 0..32 {
        let mut builder = Builder {
            board,
            budget,
            seed,
            next: vec![NONE; board.square_count()],
            paths: HashMap::new(),
        };
        let mut spliced = builder.begin(&blocks[0], from, width != 4 && files * ranks % 2 == 0)?;
        for ((block_ranks, block_files), &half) in blocks[1..].iter().cartesian_product(halves) {
            let shape =
                (block_files.end - block_files.start, block_ranks.end - block_ranks.start, half);
            spliced =
                spliced && builder.splice(shape, (block_files.start - 1, block_ranks.start - 1))?;
        }
        if spliced {
            let cells =
                std::iter::successors(board.cell(from), |&cell| Some(builder.next[cell] as usize));
            let mut tour = Vec::with_capacity(board.square_count());
            tour.extend(cells.take(board.square_count()).map(|cell| board.square_at(cell)));
            return Ok(Some(tour));
        }
    }
    Ok(None)
}

fn has((files, ranks, half): BlockShape, square: Square) -> bool {
    let is_outer = [1, 4].contains(if files == 4 { &square.file } else { &square.rank });
    (1..=files).contains(&square.file)
        && (1..=ranks).contains(&square.rank)
        && half.is_none_or(|half| half == (is_outer == square.is_dark()))
}

impl Builder<'_> {
    /// A tour of one shape: closed if it has no `first` square.
    fn solve(
        &self,
        shape: BlockShape,
        first: Option<Square>,
        last: Option<Square>,
    ) -> Result<Option<Vec<Square>>, Stop> {
        let Ok(frame) = Board::rectangle(fit(shape.0), fit(shape.1)) else {
            unreachable!("a block is a small board")
        };
        let block = frame.with_only(frame.squares().filter(|&square| has(shape, square)));
        let graph = TourGraph::new(&block, Movement::KNIGHT);
        let index = |square: Option<Square>| block.index_of(square?);
        let ends = if first.is_some() {
            Ends::Open { first: index(first), last: index(last) }
        } else {
            Ends::Joined
        };
        for attempt in 0..16 {
            match backtrack(&graph, ends, self.seed * 16 + attempt, 2000, self.budget)? {
                Backtracking::Found(nodes) => {
                    return Ok(Some(nodes.into_iter().map(|node| graph.squares[node]).collect()));
                }
                Backtracking::Exhausted => break,
                Backtracking::GaveUp => {}
            }
        }
        Ok(None)
    }

    fn link(&mut self, path: impl Iterator<Item = Square>) {
        for (cell, next) in path.filter_map(|square| self.board.cell(square)).tuple_windows() {
            self.next[cell] = fit(next);
        }
    }

    fn begin(
        &mut self,
        (ranks, files): &(Range<i64>, Range<i64>),
        from: Square,
        closed: bool,
    ) -> Result<bool, Stop> {
        let first = (!closed).then(|| from.offset((1 - files.start, 1 - ranks.start)));
        let Some(path) =
            self.solve((files.end - files.start, ranks.end - ranks.start, None), first, None)?
        else {
            return Ok(false);
        };
        let last = path[if closed { 0 } else { path.len() - 1 }];
        self.link(
            path.into_iter()
                .chain([last])
                .map(|square| square.offset((files.start - 1, ranks.start - 1))),
        );
        Ok(true)
    }

    /// Adds the block that lies at `offset` to the tour, if there is a place for it.
    fn splice(&mut self, shape: BlockShape, offset: (i64, i64)) -> Result<bool, Stop> {
        self.budget.check()?;
        let leaps = Movement::KNIGHT.directions();
        let entries = (1..=shape.0)
            .cartesian_product(1..=shape.1)
            .map(|(file, rank)| Square::new(file, rank))
            .filter(|&entry| has(shape, entry));
        for (entry, &leap) in entries.cartesian_product(&leaps) {
            let before = entry.offset(offset).offset(leap);
            let Some(cell) = self
                .board
                .cell(before)
                .filter(|&cell| self.next[cell] != NONE && self.next[cell] as usize != cell)
            else {
                continue;
            };
            let after = self.board.square_at(self.next[cell] as usize);
            for exit in leaps
                .iter()
                .map(|&leap| after.offset(leap).offset((-offset.0, -offset.1)))
                .filter(|&exit| has(shape, exit))
            {
                if !self.paths.contains_key(&(shape, entry, exit)) {
                    self.paths
                        .insert((shape, entry, exit), self.solve(shape, Some(entry), Some(exit))?);
                }
                if let Some(path) = self.paths[&(shape, entry, exit)].clone() {
                    self.link(
                        [before]
                            .into_iter()
                            .chain(path.into_iter().map(|square| square.offset(offset)))
                            .chain([after]),
                    );
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
