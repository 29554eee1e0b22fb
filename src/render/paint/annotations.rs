//! What an argument draws on the board and the graph: shaded squares, thick edges, arrows and
//! numbers.
//!
//! The annotations belong on the graph, and a board beside the graph only outlines the squares in
//! question. A board that stands alone shows the routes too.

use itertools::Itertools;

use super::canvas::Canvas;
use super::drawing::SvgFragment;
use super::lettering::{LabelStyle, Lettering};
use super::lines::{GraphArrow, arrow_on_board, line};
use super::svg::{element, rounded};
use crate::graph::Point;
use crate::number::float;
use crate::palette::Rgb;
use crate::render::content::{Annotations, MarkedEdges, NodePair};
use crate::render::layout::{Font, Panel, PanelKind, Segment};

/// Adds what lies over a graph's edges and under its nodes.
pub(super) fn add_under_nodes(canvas: &mut Canvas<'_>, panel: &Panel, annotations: &Annotations) {
    let fragments = halos(panel, annotations)
        .chain(thick_edges(panel, &annotations.edge_sets))
        .chain(route_arrows(panel, annotations));
    canvas.add(panel, fragments);
}

/// A patch of colour behind each shaded node. The other zones are wide and faint, and the squares
/// in question are narrow and strong, so a square that is in both shows both.
fn halos(panel: &Panel, annotations: &Annotations) -> impl Iterator<Item = SvgFragment> {
    let halo = move |square: usize, side: f64, color: Rgb, opacity: f64| {
        let place = panel.places[square];
        let svg = element!(
            rect,
            x = rounded(place.x - side / 2.0),
            y = rounded(place.y - side / 2.0),
            width = side,
            height = side,
            rx = 0.3,
            fill = color,
            fill_opacity = opacity
        );
        SvgFragment::near(panel, Segment::point(place), svg)
    };
    let zones = annotations.other_zones.iter().flat_map(move |zone| {
        zone.squares.iter().map(move |&square| halo(square, 1.5, zone.color, 0.35))
    });
    zones.chain(
        marked_squares(annotations).map(move |(square, color)| halo(square, 1.26, color, 0.9)),
    )
}

/// The squares that the argument is about, each with the colour that marks it.
fn marked_squares(annotations: &Annotations) -> impl Iterator<Item = (usize, Rgb)> {
    let in_question = annotations.squares_in_question.iter().map(|&square| (square, Rgb::ACCENT));
    let groups = annotations.groups.iter();
    in_question.chain(groups.flat_map(|group| group.squares.iter().map(|&at| (at, group.color))))
}

/// The marked edges. Their width grows with the number of crossings for each edge of the set.
fn thick_edges(panel: &Panel, sets: &[MarkedEdges]) -> impl Iterator<Item = SvgFragment> {
    let most_crossings = sets.iter().filter_map(|set| set.crossings).max().unwrap_or(1);
    sets.iter().flat_map(move |set| {
        let crossings = float(set.crossings.unwrap_or(0));
        let width = 0.1 + 0.18 * crossings / float(most_crossings * set.edges.len().max(1));
        set.edges.iter().map(move |&ends| {
            let edge = Segment::between(panel, ends);
            SvgFragment::near(panel, edge, line(edge, set.color, width))
        })
    })
}

/// One arrow for each edge, direction and colour that some route uses. Arrows keep to the right of
/// their edge, and each colour has its own distance from it, so no arrow hides another.
fn route_arrows(panel: &Panel, annotations: &Annotations) -> impl Iterator<Item = SvgFragment> {
    let routes = annotations.routes.iter();
    let moves = routes.flat_map(|route| route.moves().map(|ends| (ends, route.color)));
    moves.unique().map(|(ends, color)| {
        let offset = if color == Rgb::ACCENT { 0.13 } else { 0.27 };
        GraphArrow { color, width: 0.075, clearance: 0.56, offset }.along(panel, ends)
    })
}

fn shows_routes(canvas: &Canvas<'_>, panel: &Panel) -> bool {
    panel.kind == PanelKind::Graph || canvas.scene.panels.len() == 1
}

/// Adds what lies over a board's tiles and under its pieces.
pub(super) fn add_on_board(canvas: &mut Canvas<'_>, panel: &Panel, annotations: &Annotations) {
    let border = |(square, color): (usize, Rgb)| {
        let place = panel.places[square];
        let svg = element!(
            rect,
            x = rounded(place.x - 0.475),
            y = rounded(place.y - 0.475),
            width = 0.95,
            height = 0.95,
            fill = "none",
            stroke = color,
            stroke_width = 0.05
        );
        SvgFragment::near(panel, Segment::point(place), svg)
    };
    let mut fragments = marked_squares(annotations).map(border).collect_vec();
    if shows_routes(canvas, panel) {
        for route in &annotations.routes {
            let arrow = |ends| arrow_on_board(canvas.content, panel, ends, route.color, 0.04);
            fragments.extend(route.moves().flat_map(arrow));
        }
    }
    canvas.add(panel, fragments);
}

/// Adds the numbers, which lie over everything: the crossings of each set of edges, and the length
/// of each route in the top left corner of its first square.
pub(super) fn add_numbers(canvas: &mut Canvas<'_>, panel: &Panel, annotations: &Annotations) {
    let is_graph = panel.kind == PanelKind::Graph;
    let mut discs = Vec::new();
    if is_graph {
        discs.extend(annotations.edge_sets.iter().filter_map(|set| {
            let middle = middle_of_central_edge(panel, set)?;
            Some(NumberDisc { number: set.crossings?, middle, radius: 0.31, color: set.color })
        }));
    }
    if shows_routes(canvas, panel) {
        let (to_corner, radius) = if is_graph { (-0.45, 0.22) } else { (-0.33, 0.15) };
        discs.extend(annotations.routes.iter().map(|route| NumberDisc {
            number: route.squares.len() - 1,
            middle: panel.places[route.squares[0]] + Point::new(to_corner, to_corner),
            radius,
            color: route.color,
        }));
    }
    let fragments = discs.iter().map(|disc| disc.paint(panel, &mut canvas.lettering)).collect_vec();
    canvas.add(panel, fragments);
}

/// Of the middles of a set's edges, the one with the least total distance to the others.
fn middle_of_central_edge(panel: &Panel, set: &MarkedEdges) -> Option<Point> {
    let middle = |&(one, other): &NodePair| (panel.places[one] + panel.places[other]) * 0.5;
    let middles: Vec<Point> = set.edges.iter().map(middle).collect();
    let total_distance =
        |from: Point| middles.iter().map(|&other| (other - from).length()).sum::<f64>();
    middles
        .iter()
        .copied()
        .min_by(|&one, &other| total_distance(one).total_cmp(&total_distance(other)))
}

/// A white number on a coloured disc.
struct NumberDisc {
    number: usize,
    middle: Point,
    radius: f64,
    color: Rgb,
}

impl NumberDisc {
    fn paint(&self, panel: &Panel, lettering: &mut Lettering) -> SvgFragment {
        let Self { number, middle, radius, color } = *self;
        let disc = element!(
            circle,
            cx = rounded(middle.x),
            cy = rounded(middle.y),
            r = radius,
            fill = color,
            stroke = Rgb::PAPER,
            stroke_width = 0.03
        );
        let style = LabelStyle {
            size: 1.15 * radius,
            max_width: 1.6 * radius,
            font: Font::Bold,
            color: Rgb::PAPER,
        };
        let text = lettering.label(&number.to_string(), middle, style);
        SvgFragment::near(panel, Segment::point(middle), disc + &text)
    }
}
