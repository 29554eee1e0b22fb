//! Where the line of a move runs in a panel.
//!
//! Most moves are one straight segment. On a wrapped board, a move that crosses a joined side has
//! two: one that leaves the board on that side, and one that comes in on the opposite side.

use super::panel::Panel;
use crate::board::Movement;
use crate::graph::Point;
use crate::number::float;
use crate::render::content::{NodePair, PictureContent};

/// How far a segment that leaves the board reaches beyond it, in tiles.
const OVERHANG: f64 = 0.22;

/// A straight line between two places of a panel.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub start: Point,
    pub end: Point,
}

impl Segment {
    /// The segment between the middles of two nodes.
    pub fn between(panel: &Panel, (from, to): NodePair) -> Self {
        Self { start: panel.places[from], end: panel.places[to] }
    }

    /// A segment of no length.
    pub fn point(place: Point) -> Self {
        Self { start: place, end: place }
    }

    /// The vector of length 1 that points from the start towards the end.
    pub fn direction(self) -> Point {
        let whole = self.end - self.start;
        whole * (1.0 / whole.length())
    }
}

/// The one or two segments of a move, in the order in which the piece travels them.
pub(crate) fn segments_of_move(
    content: &PictureContent,
    panel: &Panel,
    ends: NodePair,
) -> Vec<Segment> {
    let direct = Segment::between(panel, ends);
    if panel.shows_board()
        && let Some(leap) = leap_across_joined_side(content, ends)
    {
        let leaving = Segment { end: clip_to_panel(panel, direct.start, leap), ..direct };
        let entering = Segment { start: clip_to_panel(panel, direct.end, leap * -1.0), ..direct };
        return vec![leaving, entering];
    }
    vec![direct]
}

/// If a move can be made only by crossing a joined side, its shortest such way as a vector in
/// tiles. With the files of a board of 8x8 joined, a knight's h1-a3 is one tile right and two up.
fn leap_across_joined_side(content: &PictureContent, (from, to): NodePair) -> Option<Point> {
    let board = &content.setup.board;
    if !board.is_wrapped() {
        return None;
    }
    let (from, to) = (content.squares[from], content.squares[to]);
    // Each way is the number of files and of ranks that the piece travels.
    let ways_of = |movement: Movement| {
        movement.directions().into_iter().filter_map(move |(files, ranks)| {
            let mut ray = movement.ray(board, from, (files, ranks)).zip(1..);
            let (_, steps) = ray.find(|&(square, _)| square == to)?;
            Some((files * steps, ranks * steps))
        })
    };
    let crosses_side = |way: (i64, i64)| from.offset(way) != to;
    let ways = content.movements.iter().copied().flat_map(ways_of);
    let (files, ranks) = ways
        .min_by_key(|&(files, ranks)| (crosses_side((files, ranks)), files.abs() + ranks.abs()))
        .filter(|&way| crosses_side(way))?;
    let signed = |length: i64| if length < 0 { -float(-length) } else { float(length) };
    Some(Point::new(signed(files), -signed(ranks)))
}

/// Follows `leap` from `start`, but stops once it is [`OVERHANG`] beyond a side of the panel.
fn clip_to_panel(panel: &Panel, start: Point, leap: Point) -> Point {
    let share_that_fits = |coordinate: f64, step: f64, panel_length: f64| {
        let room = if step < 0.0 { coordinate } else { panel_length - coordinate };
        (room + OVERHANG) / step.abs()
    };
    let across = share_that_fits(start.x, leap.x, panel.size.x);
    let down = share_that_fits(start.y, leap.y, panel.size.y);
    start + leap * across.min(down).min(1.0)
}
