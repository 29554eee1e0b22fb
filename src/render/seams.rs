//! How a wrapped board is drawn: its joined sides, and the moves that cross them.

use super::scene::Panel;
use super::story::Story;
use super::tag::tag;
use crate::board::Movement;
use crate::graph::Point;
use crate::markup::Theme;

/// How far beyond the board a move that leaves it is drawn, in tiles.
const OVERHANG: f64 = 0.22;
/// How far beyond the board a joined side is marked.
const SEAM_GAP: f64 = 0.07;

/// The line of a move; or of one that crosses a join, the line out and the line in.
pub(super) fn strokes(
    story: &Story,
    panel: &Panel,
    (from, to): (usize, usize),
) -> Vec<(Point, Point)> {
    let (start, end) = (panel.places[from], panel.places[to]);
    match (!panel.is_graph).then(|| crossing(story, from, to)).flatten() {
        Some(leap) => {
            vec![(start, clipped(panel, start, leap)), (clipped(panel, end, leap * -1.0), end)]
        }
        None => vec![(start, end)],
    }
}

/// The whole of a move that can be made only across a join.
fn crossing(story: &Story, from: usize, to: usize) -> Option<Point> {
    let board = Some(&story.setup.board).filter(|board| board.is_wrapped())?;
    let (from, to) = (story.squares[from], story.squares[to]);
    let ways = |movement: Movement| {
        movement.directions().into_iter().filter_map(move |(files, ranks)| {
            let mut ray = movement.ray(board, from, (files, ranks)).zip(1..);
            let (_, steps) = ray.find(|&(square, _)| square == to)?;
            Some((files * steps, ranks * steps))
        })
    };
    let is_across = |way: (i64, i64)| from.offset(way) != to;
    let ways = story.movements.iter().copied().flat_map(ways);
    let way = ways.min_by_key(|&way| (is_across(way), way.0.abs() + way.1.abs()))?;
    let signed = |length: i64| {
        crate::number::float(length.abs()).copysign(if length < 0 { -1.0 } else { 1.0 })
    };
    is_across(way).then(|| Point::new(signed(way.0), -signed(way.1)))
}

/// The end of `leap` from `start`, or where it is just off the panel.
fn clipped(panel: &Panel, start: Point, leap: Point) -> Point {
    let share = |at: f64, step: f64, size: f64| {
        let room = if step < 0.0 { at } else { size - at };
        (room + OVERHANG) / step.abs()
    };
    start
        + leap
            * share(start.x, leap.x, panel.size.x)
                .min(share(start.y, leap.y, panel.size.y))
                .min(1.0)
}

/// Matching lines along each pair of joined sides.
pub(super) fn marks(story: &Story, panel: &Panel) -> Option<String> {
    let Point { x: width, y: height } = panel.size;
    let [files, ranks] = story.setup.board.circumferences();
    let line = |way: String, dashes: &str| {
        tag!(path, d = way, stroke = Theme::MUTED, stroke_width = 0.05, stroke_dasharray = dashes)
    };
    let (right, bottom) = (width + SEAM_GAP, height + SEAM_GAP);
    let sides = [
        files.map(|_| line(format!("M-{SEAM_GAP} 0V{height}M{right:.2} 0V{height}"), ".2 .1")),
        ranks.map(|_| line(format!("M0 -{SEAM_GAP}H{width}M0 {bottom:.2}H{width}"), ".05 .05")),
    ];
    (!panel.is_graph && story.setup.board.is_wrapped())
        .then(|| sides.into_iter().flatten().collect())
}
