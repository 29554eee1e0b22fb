//! Builds a knight's tour of a large rectangle from small blocks, in time proportional to its area.
//!
//! The block that has the first square gets a tour of its own. Each other block is then spliced in.
//! Where the tour steps from `a` to `b` beside the block, it instead enters the block from `a`,
//! covers it, and leaves for `b`. Blocks repeat, so the few paths that this takes are found once
//! and reused.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::backtracking::{Backtracking, backtrack};
use super::graph::{Ends, TourGraph};
use super::options::TourOptions;
use super::reasons;
use crate::board::{Board, Movement, Square, Wrap};
use crate::limits::{Budget, Stop};
use crate::number::fit;

/// If a block cannot be spliced in, the whole construction begins again, up to this many times.
const ATTEMPTS: u64 = 32;
/// A path through a block gets this many searches, of this much effort each.
const SEARCHES_PER_PATH: u64 = 16;
const SEARCH_EFFORT: usize = 2000;

const NOT_IN_TOUR: u32 = u32::MAX;

/// Which of a block's squares a path covers.
///
/// On a board 4 wide, every tour covers one half of the squares before the other, so each half of
/// a block is spliced in on its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum BlockCoverage {
    Whole,
    /// The light squares of the two outer lines, and the dark squares of the two inner lines.
    OuterLight,
    /// The other half.
    OuterDark,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BlockShape {
    files: i64,
    ranks: i64,
    coverage: BlockCoverage,
}

impl BlockShape {
    /// Whether it covers a square, which is named as if the block's corner were `a1`.
    fn covers(self, square: Square) -> bool {
        let is_outer = [1, 4].contains(if self.files == 4 { &square.file } else { &square.rank });
        let is_covered = match self.coverage {
            BlockCoverage::Whole => true,
            BlockCoverage::OuterLight => is_outer != square.is_dark(),
            BlockCoverage::OuterDark => is_outer == square.is_dark(),
        };
        (1..=self.files).contains(&square.file)
            && (1..=self.ranks).contains(&square.rank)
            && is_covered
    }
}

/// A block's shape, with its place on the board.
#[derive(Clone, Copy)]
struct PlacedBlock {
    shape: BlockShape,
    /// The numbers of files to its left, and of ranks below it.
    offset: (i64, i64),
}

impl PlacedBlock {
    fn new(files: &Range<i64>, ranks: &Range<i64>, coverage: BlockCoverage) -> Self {
        let shape =
            BlockShape { files: files.end - files.start, ranks: ranks.end - ranks.start, coverage };
        Self { shape, offset: (files.start - 1, ranks.start - 1) }
    }

    /// The board's name for a square of the block.
    fn on_board(self, square: Square) -> Square {
        square.offset(self.offset)
    }

    /// The block's own name for a square of the board.
    fn in_block(self, square: Square) -> Square {
        square.offset((-self.offset.0, -self.offset.1))
    }
}

/// Builds a tour. It returns `None` if the method does not apply or fails, which proves nothing. A
/// closed tour may start on any square.
pub(super) fn tour(
    board: &Board,
    options: &TourOptions,
    budget: &Budget,
) -> Result<Option<Vec<Square>>, Stop> {
    let (files, ranks): (i64, i64) = (fit(board.files()), fit(board.ranks()));
    let width = files.min(ranks);
    // The first block must be large enough to have a tour of its own: 3x10 is the smallest board
    // 3 wide with a closed one. The other blocks need only a path through them.
    let (min_first_side, side) = match width {
        3 => (10, 4),
        4 => (6, 3),
        _ => (6, 6),
    };
    let from = options.from.unwrap_or(Square::new(1, 1));
    let blocks = cut_side(ranks, from.rank, min_first_side, side)
        .into_iter()
        .cartesian_product(cut_side(files, from.file, min_first_side, side))
        .collect_vec();
    let has_more_demands = options.to.is_some() || !options.clues.is_empty();
    // A tour of the flat board is a tour of the wrapped board too.
    let flat = board.is_wrapped().then(|| board.clone().wrapped(Wrap::None));
    let board =
        flat.as_ref().filter(|flat| reasons::by_shape(flat, options).is_none()).unwrap_or(board);
    if !options.is_classical(board) || has_more_demands || width < 3 || blocks.len() == 1 {
        return Ok(None);
    }
    let _lease = budget.lease(board.square_count() * (size_of::<u32>() + size_of::<Square>()))?;
    let coverages: &[BlockCoverage] = if width == 4 {
        &[BlockCoverage::OuterLight, BlockCoverage::OuterDark]
    } else {
        &[BlockCoverage::Whole]
    };
    // A closed tour serves for any first square, so it is built wherever one exists.
    let open_from = (width == 4 || files * ranks % 2 == 1).then_some(from);
    let (first_ranks, first_files) = &blocks[0];
    let first_block = PlacedBlock::new(first_files, first_ranks, BlockCoverage::Whole);
    for seed in 0..ATTEMPTS {
        let next = vec![NOT_IN_TOUR; board.square_count()];
        let mut splicer = Splicer { board, budget, seed, next, paths: HashMap::new() };
        let mut is_whole = splicer.begin(first_block, open_from)?;
        for ((ranks, files), &coverage) in blocks[1..].iter().cartesian_product(coverages) {
            is_whole = is_whole && splicer.splice(PlacedBlock::new(files, ranks, coverage))?;
        }
        if is_whole {
            return Ok(Some(splicer.tour_from(from)));
        }
    }
    Ok(None)
}

/// Cuts the coordinates from 1 to `length` into the sides of blocks.
///
/// The first range includes `start`, and has `min_first_side` squares or a few more. The others
/// have `side` squares each, and are listed outwards from the first, so that each touches an
/// earlier one. With sides of 6, a length of 20 and a start of 8 give `7..15`, `1..7` and `15..21`.
fn cut_side(length: i64, start: i64, min_first_side: i64, side: i64) -> Vec<Range<i64>> {
    let others = (length - min_first_side).max(0) / side;
    let before = ((start - 1) / side).min(others);
    let after = others - before;
    let first = 1 + before * side..1 + length - after * side;
    let lows_before = (0..before).rev().map(|index| 1 + index * side);
    let lows_after = (0..after).map(|index| first.end + index * side);
    let rest = lows_before.chain(lows_after).map(|low| low..low + side);
    [first.clone()].into_iter().chain(rest).collect()
}

/// A path that is wanted through a block, with its squares named as in the block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BlockCrossing {
    shape: BlockShape,
    entry: Square,
    exit: Square,
}

/// A tour of part of the board, which grows block by block.
struct Splicer<'a> {
    board: &'a Board,
    budget: &'a Budget,
    seed: u64,
    /// For each cell, the cell that follows it in the tour so far. The last cell of an open tour is
    /// followed by itself.
    next: Vec<u32>,
    /// The paths that have been searched for, or `None` where the search failed.
    paths: HashMap<BlockCrossing, Option<Vec<Square>>>,
}

impl Splicer<'_> {
    /// Gives the first block a tour, which is closed unless it is `open_from` a square. It returns
    /// whether it found one.
    fn begin(&mut self, block: PlacedBlock, open_from: Option<Square>) -> Result<bool, Stop> {
        let first = open_from.map(|from| block.in_block(from));
        let Some(path) = self.search_block(block.shape, first, None)? else { return Ok(false) };
        let after_last = if open_from.is_some() { path[path.len() - 1] } else { path[0] };
        self.link(path.into_iter().chain([after_last]).map(|square| block.on_board(square)));
        Ok(true)
    }

    /// Adds a block to the tour, and returns whether it found a place for it.
    fn splice(&mut self, block: PlacedBlock) -> Result<bool, Stop> {
        self.budget.check()?;
        let shape = block.shape;
        let leaps = Movement::KNIGHT.directions();
        let entries = (1..=shape.files)
            .cartesian_product(1..=shape.ranks)
            .map(|(file, rank)| Square::new(file, rank))
            .filter(|&entry| shape.covers(entry));
        for (entry, &leap) in entries.cartesian_product(&leaps) {
            let before = block.on_board(entry).offset(leap);
            let Some(after) = self.square_after(before) else { continue };
            let exits = leaps.iter().map(|&leap| block.in_block(after.offset(leap)));
            for exit in exits.filter(|&exit| shape.covers(exit)) {
                if let Some(path) = self.path(BlockCrossing { shape, entry, exit })? {
                    let inside = path.into_iter().map(|square| block.on_board(square));
                    self.link([before].into_iter().chain(inside).chain([after]));
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The square that the tour so far goes to from `square`, if there is one.
    fn square_after(&self, square: Square) -> Option<Square> {
        let cell = self.board.cell(square)?;
        let next = self.next[cell];
        (next != NOT_IN_TOUR && next as usize != cell).then(|| self.board.square_at(next as usize))
    }

    /// A path through a block, which is searched for only the first time.
    fn path(&mut self, crossing: BlockCrossing) -> Result<Option<Vec<Square>>, Stop> {
        if let Some(known) = self.paths.get(&crossing) {
            return Ok(known.clone());
        }
        let path = self.search_block(crossing.shape, Some(crossing.entry), Some(crossing.exit))?;
        self.paths.insert(crossing, path.clone());
        Ok(path)
    }

    /// Searches for a tour of one block. It is closed if no `first` square is given.
    fn search_block(
        &self,
        shape: BlockShape,
        first: Option<Square>,
        last: Option<Square>,
    ) -> Result<Option<Vec<Square>>, Stop> {
        let Ok(rectangle) = Board::rectangle(fit(shape.files), fit(shape.ranks)) else {
            unreachable!("a block is a small board")
        };
        let block = rectangle.with_only(rectangle.squares().filter(|&square| shape.covers(square)));
        let graph = TourGraph::new(&block, Movement::KNIGHT);
        let node = |square: Option<Square>| block.index_of(square?);
        let ends = if first.is_some() {
            Ends::Open { first: node(first), last: node(last) }
        } else {
            Ends::Closed
        };
        for search in 0..SEARCHES_PER_PATH {
            let seed = self.seed * SEARCHES_PER_PATH + search;
            match backtrack(&graph, ends, seed, SEARCH_EFFORT, self.budget)? {
                Backtracking::Found(nodes) => return Ok(Some(graph.squares_of(&nodes))),
                Backtracking::Exhausted => break,
                Backtracking::GaveUp => {}
            }
        }
        Ok(None)
    }

    /// Makes each square of `path` lead to the next.
    fn link(&mut self, path: impl Iterator<Item = Square>) {
        for (cell, next) in path.filter_map(|square| self.board.cell(square)).tuple_windows() {
            self.next[cell] = fit(next);
        }
    }

    fn tour_from(&self, first: Square) -> Vec<Square> {
        let board = self.board;
        let cells =
            std::iter::successors(board.cell(first), |&cell| Some(self.next[cell] as usize));
        let mut tour = Vec::with_capacity(board.square_count());
        tour.extend(cells.take(board.square_count()).map(|cell| board.square_at(cell)));
        tour
    }
}
