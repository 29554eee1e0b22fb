//! Edges, arrows, and the lines that mark the joined sides of a wrapped board.

use super::canvas::Canvas;
use super::drawing::{SvgFragment, TILE_REACH};
use super::squares::edge_meeting_point;
use super::svg::{element, line_commands, rounded};
use crate::graph::Point;
use crate::palette::Rgb;
use crate::render::content::{EdgeGroup, LineStyle, NodePair, PictureContent};
use crate::render::layout::{Panel, PanelKind, Segment, segments_of_move};

/// Edges are split among paths of this many, because one longer path takes much memory to draw.
const EDGES_PER_PATH: usize = 2000;
/// The gap between the board and the line that marks one of its joined sides.
const JOINED_SIDE_GAP: f64 = 0.07;

/// How a set of edges is drawn.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub style: LineStyle,
    pub width: f64,
    pub opacity: f64,
}

impl Pen {
    pub const fn solid(color: Rgb, width: f64) -> Self {
        Self { style: LineStyle::solid(color), width, opacity: 1.0 }
    }
}

pub(super) fn add_edges(canvas: &mut Canvas<'_>, panel: &Panel, edges: &[NodePair], pen: Pen) {
    let content = canvas.content;
    let path_without_commands = element!(
        path,
        fill = "none",
        stroke = pen.style.color,
        stroke_dasharray = pen.style.dashes,
        stroke_width = pen.width,
        stroke_opacity = pen.opacity,
        stroke_linecap = "round"
    );
    // Each segment is a fragment inside the path's `d`, so that it can be left out on its own.
    let opening = path_without_commands.replace("/>", " d=\"");
    let fragment = |segment: Segment| {
        SvgFragment::along(panel, segment, TILE_REACH, line_commands(segment.start, segment.end))
    };
    for edges in edges.chunks(EDGES_PER_PATH) {
        let segments = edges.iter().flat_map(|&edge| segments_of_move(content, panel, edge));
        canvas.add_enclosed(panel, &opening, segments.map(fragment), "\"/>");
    }
}

/// Adds all the edges of a graph. Those of a dense one are thinner.
pub(super) fn add_graph_edges(canvas: &mut Canvas<'_>, panel: &Panel, groups: &[EdgeGroup]) {
    let edge_count: usize = groups.iter().map(|group| group.edges.len()).sum();
    let width = if edge_count > 2 * panel.places.len() { 0.03 } else { 0.045 };
    for EdgeGroup { style, edges } in groups {
        add_edges(canvas, panel, edges, Pen { style: *style, width, opacity: 1.0 });
    }
}

/// A copy of `panel` whose places are where the edges end. That is the middle of each tile, except
/// in an overlay with pieces.
pub(crate) fn panel_of_edge_ends(content: &PictureContent, panel: &Panel) -> Panel {
    let mut shifted = panel.clone();
    if panel.kind == PanelKind::Overlay {
        for place in &mut shifted.places {
            *place = *place + edge_meeting_point(content);
        }
    }
    shifted
}

/// A straight line with round ends.
pub(super) fn line(segment: Segment, color: Rgb, width: f64) -> String {
    let commands = line_commands(segment.start, segment.end);
    element!(
        path,
        d = commands,
        stroke = color,
        stroke_width = rounded(width),
        stroke_linecap = "round"
    )
}

/// An arrow whose head is three times as long and as wide as its shaft is wide.
fn arrow(tail: Point, tip: Point, color: Rgb, width: f64) -> String {
    let head = (tip - tail) * (3.0 * width / (tip - tail).length());
    let (base, half_base) = (tip - head, turned_right(head) * 0.5);
    let corners =
        [tip, base + half_base, base - half_base].map(|Point { x, y }| format!("{x:.3},{y:.3}"));
    let shaft = line(Segment { start: tail, end: base }, color, width);
    shaft + &element!(polygon, points = corners.join(" "), fill = color)
}

/// The vector after a quarter turn clockwise, as it looks on the page.
fn turned_right(vector: Point) -> Point {
    Point::new(-vector.y, vector.x)
}

/// The arrow of a move on a board. It has two parts if the move crosses a joined side.
///
/// It stops short of the middles of its squares, where a piece or a number may stand. It also keeps
/// a little to the right, so that it does not hide an arrow that runs the other way.
pub(super) fn arrow_on_board(
    content: &PictureContent,
    panel: &Panel,
    ends: NodePair,
    color: Rgb,
    width: f64,
) -> Vec<SvgFragment> {
    let segments = segments_of_move(content, panel, ends);
    let part = |(index, &segment): (usize, &Segment)| {
        let direction = segment.direction();
        let aside = turned_right(direction) * 0.045;
        let gap_at_tail = if index == 0 { 0.24 } else { 0.0 };
        let gap_at_tip = if index + 1 == segments.len() { 0.3 } else { 0.0 };
        let tail = segment.start + aside + direction * gap_at_tail;
        let tip = segment.end + aside - direction * gap_at_tip;
        SvgFragment::near(panel, segment, arrow(tail, tip, color, width))
    };
    segments.iter().enumerate().map(part).collect()
}

/// How an arrow runs along an edge of a graph.
#[derive(Clone, Copy)]
pub(super) struct GraphArrow {
    pub color: Rgb,
    pub width: f64,
    /// The arrow stays outside a square around each node, whose sides are this far from the node's
    /// middle. At 0.5 that square is the node's own tile.
    pub clearance: f64,
    /// How far the arrow keeps to the right of its edge.
    pub offset: f64,
}

impl GraphArrow {
    pub fn along(self, panel: &Panel, ends: NodePair) -> SvgFragment {
        let edge = Segment::between(panel, ends);
        let direction = edge.direction();
        let aside = turned_right(direction) * self.offset;
        let to_rim = direction * (self.clearance / direction.x.abs().max(direction.y.abs()));
        let (tail, tip) = (edge.start + aside + to_rim, edge.end + aside - to_rim);
        SvgFragment::near(panel, edge, arrow(tail, tip, self.color, self.width))
    }
}

/// Adds the lines of [`joined_sides`], if there are any.
pub(super) fn add_joined_sides(canvas: &mut Canvas<'_>, panel: &Panel) {
    let diagonal = Segment { start: Point::default(), end: panel.size };
    let lines = joined_sides(canvas.content, panel);
    canvas.add(panel, lines.map(|svg| SvgFragment::along(panel, diagonal, TILE_REACH, svg)));
}

/// Dashed lines beside the joined sides of a wrapped board. Two sides that are joined to each other
/// have the same dashes.
pub(crate) fn joined_sides(content: &PictureContent, panel: &Panel) -> Option<String> {
    let board = &content.setup.board;
    if !panel.shows_board() || !board.is_wrapped() {
        return None;
    }
    let dashed = |commands: String, dashes: &str| {
        element!(
            path,
            d = commands,
            stroke = Rgb::MUTED,
            stroke_width = 0.05,
            stroke_dasharray = dashes
        )
    };
    let Point { x: width, y: height } = panel.size;
    let gap = JOINED_SIDE_GAP;
    let [round_files, round_ranks] = board.circumferences();
    let mut svg = String::new();
    if round_files.is_some() {
        svg += &dashed(format!("M-{gap} 0V{height}M{:.2} 0V{height}", width + gap), ".2 .1");
    }
    if round_ranks.is_some() {
        svg += &dashed(format!("M0 -{gap}H{width}M0 {:.2}H{width}", height + gap), ".05 .05");
    }
    Some(svg)
}
