//! A knight's distance in constant time, on any rectangle and on unbounded boards.
//!
//! On a board at least 5 squares wide there is a closed form, with three exceptions for squares
//! that are close together. On a narrower *strip* the edges matter everywhere. There the query is
//! reduced to one on a strip of at most 20 squares' length, which is searched once and then
//! remembered.
//!
//! The tests compare both methods with a search, for all pairs of squares on many rectangles.

use std::sync::OnceLock;

use super::bfs;
use super::frame::Frame;
use super::grid::DistanceGrid;
use crate::board::{Board, Movement, Square};
use crate::limits::{Budget, Limits};
use crate::number::fit;

/// From this width up, the edges matter only beside a corner.
const MIN_OPEN_WIDTH: i64 = 5;
/// An end of a strip makes no difference if it is more than this far beyond the two squares.
const MAX_MARGIN: i64 = 4;
/// From this gap along a strip up, four squares more always take two moves more.
const MIN_PERIODIC_GAP: i64 = 8;
/// Two margins, and two squares with a gap of up to three more than the periodic one.
const MAX_SHORT_LENGTH: i64 = 2 * MAX_MARGIN + MIN_PERIODIC_GAP + 4;

#[derive(Debug)]
pub(super) struct KnightFormula {
    frame: Frame,
    /// On a strip: the distances on each [`ShortStrip`], found when they are first needed. On a
    /// wider board it is empty.
    short_strips: Vec<OnceLock<DistanceGrid>>,
}

/// A strip that stands upright, with the square to measure from.
struct ShortStrip {
    width: i64,
    length: i64,
    source: Square,
}

impl ShortStrip {
    /// More than any [`Self::index`].
    const COUNT: i64 = (MAX_SHORT_LENGTH + 1) * (MAX_MARGIN + 1) * MIN_OPEN_WIDTH;

    /// A different number for each short strip of one width.
    fn index(&self) -> usize {
        let margin = self.source.rank - 1;
        fit((self.length * (MAX_MARGIN + 1) + margin) * MIN_OPEN_WIDTH + self.source.file)
    }

    fn search(&self) -> DistanceGrid {
        let Ok(board) = Board::rectangle(fit(self.width), fit(self.length)) else {
            unreachable!("a short strip is a small board")
        };
        // The strip has under a hundred squares, so it needs no limits.
        let unlimited = Budget::new(&Limits::default().max_memory(usize::MAX));
        bfs::search_by_offsets(&board, Movement::KNIGHT, self.source, None, &unlimited)
            .unwrap_or_else(|_| unreachable!("only a limit can stop a search"))
    }
}

impl KnightFormula {
    pub fn new(frame: Frame) -> Self {
        let (files, ranks) = frame.sides();
        let count = if files.min(ranks) < MIN_OPEN_WIDTH { fit(ShortStrip::COUNT) } else { 0 };
        Self { frame, short_strips: std::iter::repeat_with(OnceLock::new).take(count).collect() }
    }

    /// `None` if there is no way, which can only be so on a strip.
    #[inline]
    pub fn distance(&self, from: Square, to: Square) -> Option<u64> {
        if self.short_strips.is_empty() {
            Some(self.on_open_board(from, to))
        } else {
            self.on_strip(from, to)
        }
    }

    #[inline]
    fn on_open_board(&self, from: Square, to: Square) -> u64 {
        let file_gap = from.file.abs_diff(to.file);
        let rank_gap = from.rank.abs_diff(to.rank);
        let Frame { low, high } = self.frame;
        let is_corner = |square: Square| {
            [low.file, high.file].contains(&square.file)
                && [low.rank, high.rank].contains(&square.rank)
        };
        match (file_gap.max(rank_gap), file_gap.min(rank_gap)) {
            (1, 0) => 3,
            (2, 2) => 4,
            // Both ways of two moves would leave the board.
            (1, 1) if is_corner(from) || is_corner(to) => 4,
            (long, short) => {
                // A move gains at most two on one axis, and at most three on both together.
                let at_least = long.div_ceil(2).max((long + short).div_ceil(3));
                // Each move changes the colour, which decides whether the distance is odd or even.
                at_least + (at_least + long + short) % 2
            }
        }
    }

    /// Cuts off the ends of the strip beyond the margins, and takes a multiple of four squares out
    /// of the gap. The distance is that on the short strip, plus one move for every two squares
    /// taken out.
    fn on_strip(&self, from: Square, to: Square) -> Option<u64> {
        let (files, ranks) = self.frame.sides();
        let along_and_across = |square: Square| {
            if files <= ranks { (square.rank, square.file) } else { (square.file, square.rank) }
        };
        let (low, low_across) = along_and_across(from).min(along_and_across(to));
        let (high, high_across) = along_and_across(from).max(along_and_across(to));
        let gap = high - low;
        let short_gap = gap.min(MIN_PERIODIC_GAP + gap % 4);
        let margin_below = (low - 1).min(MAX_MARGIN);
        let margin_above = (files.max(ranks) - high).min(MAX_MARGIN);
        let source = Square::new(low_across, margin_below + 1);
        let target = Square::new(high_across, source.rank + short_gap);
        let strip =
            ShortStrip { width: files.min(ranks), length: target.rank + margin_above, source };
        let grid = self.short_strips[strip.index()].get_or_init(|| strip.search());
        Some(grid.at(target)? + (gap - short_gap).unsigned_abs() / 2)
    }
}
