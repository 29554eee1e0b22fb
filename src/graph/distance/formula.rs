//! A knight's distance in constant time, on any rectangle and on unbounded boards.

use std::sync::OnceLock;

use super::field::Field;
use super::terrain::Frame;
use crate::board::{Board, Movement, Square};
use crate::limits::{Budget, Limits};
use crate::number::fit;

/// From this width up, the edges matter only beside a corner.
const ROOMY: i64 = 5;
/// On a narrower strip, an end farther away than this makes no difference.
const MARGIN: i64 = 4;
/// From this gap along a strip up, four squares more are two moves more.
const PERIODIC: i64 = 8;

#[derive(Debug)]
pub(super) struct KnightFormula {
    frame: Frame,
    /// For a narrow strip: the fields of short strips, by length and source, made as they are
    /// needed.
    short_strips: Vec<OnceLock<Field>>,
}

impl KnightFormula {
    pub fn new(frame: Frame) -> Self {
        let (files, ranks) = frame.sides();
        let count = if files.min(ranks) < ROOMY {
            fit((2 * MARGIN + PERIODIC + 5) * (MARGIN + 1) * ROOMY)
        } else {
            0
        };
        Self { frame, short_strips: std::iter::repeat_with(OnceLock::new).take(count).collect() }
    }

    #[inline]
    pub fn distance(&self, from: Square, to: Square) -> Option<u64> {
        if !self.short_strips.is_empty() {
            return self.on_strip(from, to);
        }
        let across = from.file.abs_diff(to.file);
        let up = from.rank.abs_diff(to.rank);
        let Frame { low, high } = self.frame;
        let is_corner = |square: Square| {
            [low.file, high.file].contains(&square.file)
                && [low.rank, high.rank].contains(&square.rank)
        };
        Some(match (across.max(up), across.min(up)) {
            (1, 0) => 3,
            (2, 2) => 4,
            (1, 1) if is_corner(from) || is_corner(to) => 4,
            (long, short) => {
                // A move gains two on one axis and three on both, and always changes the colour.
                let moves = long.div_ceil(2).max((long + short).div_ceil(3));
                moves + (moves + long + short) % 2
            }
        })
    }

    /// Shortens the strip to a few squares that pose the same problem, and looks the answer up.
    fn on_strip(&self, from: Square, to: Square) -> Option<u64> {
        let (files, ranks) = self.frame.sides();
        let upright = |square: Square| {
            if files <= ranks { (square.rank, square.file) } else { (square.file, square.rank) }
        };
        let (near, near_lane) = upright(from).min(upright(to));
        let (far, far_lane) = upright(from).max(upright(to));
        let gap = (far - near).min(PERIODIC + (far - near) % 4);
        let below = (near - 1).min(MARGIN);
        let length = below + 1 + gap + (files.max(ranks) - far).min(MARGIN);
        let search = || {
            let Ok(strip) = Board::rectangle(fit(files.min(ranks)), fit(length)) else {
                unreachable!("a short strip is a small board")
            };
            // The strip has a few hundred cells at most, so it needs no limits.
            let unlimited = Budget::new(&Limits::default().max_memory(usize::MAX));
            let source = Square::new(near_lane, below + 1);
            Field::search(&strip, Movement::KNIGHT, source, None, &unlimited)
                .unwrap_or_else(|_| unreachable!("only a limit can stop a search"))
        };
        let field = self.short_strips
            [fit::<usize, _>((length * (MARGIN + 1) + below) * ROOMY + near_lane)]
        .get_or_init(search);
        Some(
            field.at(Square::new(far_lane, below + 1 + gap))?
                + (far - near - gap).unsigned_abs() / 2,
        )
    }
}
