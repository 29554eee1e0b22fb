//! Paints the chart of a puzzle's positions: a dot for each position, and a line for each move.
//!
//! Goals are green, and a shortest solution is a thick line in the accent colour. The chart has no
//! tiles, so all lengths here are in pixels.

use itertools::Itertools;

use super::canvas::Canvas;
use super::drawing::SvgFragment;
use super::lettering::LabelStyle;
use super::lines::{Pen, add_edges};
use super::svg::element;
use crate::graph::Point;
use crate::number::float;
use crate::palette::Rgb;
use crate::render::content::ReachablePositions;
use crate::render::layout::{Font, Panel, Segment, chart_spacing};

const START: usize = 0;
const GOAL_COLOR: Rgb = Rgb::GREEN;
const AXIS_LABEL: LabelStyle =
    LabelStyle { size: 14.0, max_width: 200.0, font: Font::Regular, color: Rgb::MUTED };
/// The numbers on the axis are at least this far apart.
const MIN_TICK_SPACING: f64 = 40.0;

pub(super) fn paint(canvas: &mut Canvas<'_>, positions: &ReachablePositions) {
    let panel = &canvas.scene.panels[0];
    let spacing = chart_spacing(positions);
    let radius = (0.34 * spacing.x.min(spacing.y)).clamp(0.7, 5.0);
    canvas.add_paper_and_text();

    // The more lines there are, the fainter each is, so that they do not merge into one block.
    let opacity = (2500.0 / float(positions.edges.len().max(1))).clamp(0.05, 0.7);
    add_edges(canvas, panel, &positions.edges, Pen { opacity, ..Pen::solid(Rgb::EDGE, 0.8) });
    canvas.add(panel, (0..positions.count()).map(|node| dot(panel, node, radius, Rgb::MUTED)));
    canvas
        .add(panel, positions.goals.iter().map(|&node| dot(panel, node, radius + 0.6, GOAL_COLOR)));

    let solution = positions.solution.iter().copied();
    let moves = solution.clone().tuple_windows().collect_vec();
    add_edges(canvas, panel, &moves, Pen::solid(Rgb::ACCENT, 3.0));
    canvas.add(panel, solution.map(|node| dot(panel, node, radius.max(3.0) + 0.8, Rgb::ACCENT)));

    let mut labels = Vec::from(labelled_dot(canvas, panel, START, "start", Rgb::INK));
    if let Some(&goal) = positions.solution.last().filter(|&&goal| goal != START) {
        labels.extend(labelled_dot(canvas, panel, goal, "goal", GOAL_COLOR));
    }
    labels.extend(axis(canvas, panel, positions, spacing.x));
    canvas.add(panel, labels);
}

/// A dot or a label. None reaches farther from `place` than half of the widest label.
fn fragment_at(panel: &Panel, place: Point, svg: String) -> SvgFragment {
    SvgFragment::along(panel, Segment::point(place), AXIS_LABEL.max_width / 2.0, svg)
}

fn dot(panel: &Panel, node: usize, radius: f64, color: Rgb) -> SvgFragment {
    let place = panel.places[node];
    let [x, y, radius] = [place.x, place.y, radius].map(|length| format!("{length:.2}"));
    fragment_at(panel, place, element!(circle, cx = x, cy = y, r = radius, fill = color))
}

/// A large dot, and a word in a box above it.
fn labelled_dot(
    canvas: &mut Canvas<'_>,
    panel: &Panel,
    node: usize,
    word: &str,
    color: Rgb,
) -> [SvgFragment; 2] {
    let middle = panel.places[node] - Point::new(0.0, 21.0);
    let [x, y] = [middle.x - 23.0, middle.y - 10.0].map(f64::round);
    let background = element!(
        rect,
        x = x,
        y = y,
        width = 46,
        height = 21,
        rx = 6,
        fill = Rgb::PAPER,
        stroke = color
    );
    let style = LabelStyle { size: 14.0, max_width: 42.0, font: Font::Bold, color };
    let text = canvas.lettering.label(word, middle, style);
    [dot(panel, node, 7.0, color), fragment_at(panel, middle, background + &text)]
}

/// The distance under every column, or every second, fifth or tenth, and the name of the axis.
fn axis(
    canvas: &mut Canvas<'_>,
    panel: &Panel,
    positions: &ReachablePositions,
    column_spacing: f64,
) -> Vec<SvgFragment> {
    let name = format!("{} from the start", canvas.content.setup.rules.metric);
    let mut write = |text: &str, place: Point| {
        fragment_at(panel, place, canvas.lettering.label(text, place, AXIS_LABEL))
    };
    let has_room = |&columns: &usize| float(columns) * column_spacing >= MIN_TICK_SPACING;
    let columns_per_tick = [1, 2, 5].into_iter().find(has_room).unwrap_or(10);
    let mut labels = Vec::new();
    for (depth, column) in positions.by_depth().enumerate().step_by(columns_per_tick) {
        let place = Point::new(panel.places[column.start].x, panel.size.y - 32.0);
        labels.push(write(&depth.to_string(), place));
    }
    labels.push(write(&name, Point::new(panel.size.x / 2.0, panel.size.y - 8.0)));
    labels
}
