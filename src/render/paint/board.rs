//! Paints a board, a puzzle, an argument or a tour: the subjects whose panels show the board and
//! its graph.
//!
//! From the bottom up, a panel has the edges of a graph; the tiles; the edges of an overlay or a
//! tour; the *trail* of the moves just played; the names and goal marks; and the pieces. An
//! argument's annotations go between these layers.

use std::cell::LazyCell;

use super::annotations;
use super::canvas::Canvas;
use super::drawing::SvgFragment;
use super::lines::{
    GraphArrow, Pen, add_edges, add_graph_edges, add_joined_sides, panel_of_edge_ends,
};
use super::squares::{self, NamePlacement};
use crate::board::Labels;
use crate::palette::Rgb;
use crate::render::content::{EdgeGroup, NodePair, Subject};
use crate::render::layout::{Panel, PanelKind, Scene};

pub(super) fn paint_still(canvas: &mut Canvas<'_>) {
    let (scene, content) = (canvas.scene, canvas.content);
    let trails = trails(scene);
    paint_all_but_pieces(canvas, &trails);
    let mut position = content.first_position();
    for (panel, trail) in scene.panels.iter().zip(trails) {
        if content.options.view.is_strip() {
            for &(from, to) in trail {
                position.swap(from, to);
            }
        }
        canvas.add_pieces(panel, &position);
        if let Subject::Argument { annotations, .. } = &content.subject {
            annotations::add_numbers(canvas, panel, annotations);
        }
    }
    canvas.add_text(&scene.status);
}

/// For each panel, the moves that have just led to its position. In a strip those are the moves of
/// one walk. Elsewhere they are the last move played, if there is one.
fn trails(scene: &Scene) -> Vec<&[NodePair]> {
    let content = &scene.content;
    if content.options.view.is_strip() {
        return std::iter::once(&[][..]).chain(content.walks()).collect();
    }
    let played = content.moves_already_played();
    vec![&played[played.len().saturating_sub(1)..]; scene.panels.len()]
}

/// Paints everything that lies under the pieces. A panel beyond the end of `trails` has no trail.
pub(super) fn paint_all_but_pieces(canvas: &mut Canvas<'_>, trails: &[&[NodePair]]) {
    let (scene, content) = (canvas.scene, canvas.content);
    // A strip may draw the same graph many times.
    let graph_edges =
        LazyCell::new(|| EdgeGroup::on_graph(&content.setup.board, &content.movements));
    canvas.add_paper_and_text();
    for (index, panel) in scene.panels.iter().enumerate() {
        if panel.kind == PanelKind::Graph {
            add_graph(canvas, panel, &graph_edges);
        } else {
            add_board(canvas, panel);
        }
        if let Some(trail) = trails.get(index) {
            add_trail(canvas, panel, trail);
        }
        let placement = match (panel.kind, content.options.labels) {
            (PanelKind::Overlay, Labels::Numbers) => NamePlacement::OverEdges,
            // The coordinates around an overlay give the names.
            (PanelKind::Overlay, Labels::Names) => NamePlacement::Nowhere,
            _ => NamePlacement::Usual,
        };
        squares::add_names_and_goal_marks(canvas, panel, placement);
    }
}

fn add_graph(canvas: &mut Canvas<'_>, panel: &Panel, groups: &[EdgeGroup]) {
    let content = canvas.content;
    add_graph_edges(canvas, panel, groups);
    match &content.subject {
        Subject::Tour { .. } => {
            add_edges(canvas, panel, &content.edges, Pen::solid(Rgb::ACCENT, 0.11));
        }
        Subject::Argument { annotations, .. } => {
            annotations::add_under_nodes(canvas, panel, annotations);
        }
        _ => {}
    }
    squares::add_tiles(canvas, panel);
}

fn add_board(canvas: &mut Canvas<'_>, panel: &Panel) {
    let content = canvas.content;
    squares::add_tiles(canvas, panel);
    squares::add_outline(canvas, panel);
    add_joined_sides(canvas, panel);
    if panel.kind == PanelKind::Overlay {
        add_overlay(canvas, panel);
    }
    match &content.subject {
        Subject::Tour { .. } => {
            add_edges(canvas, panel, &content.edges, Pen::solid(Rgb::ACCENT, 0.05));
        }
        Subject::Argument { annotations, .. } => {
            annotations::add_on_board(canvas, panel, annotations);
        }
        _ => {}
    }
}

/// Adds the edges over a board, a dot where they meet on each tile, and the coordinates.
fn add_overlay(canvas: &mut Canvas<'_>, panel: &Panel) {
    let content = canvas.content;
    let edge_ends = panel_of_edge_ends(content, panel);
    let groups = EdgeGroup::over_board(&content.setup.board, &content.movements);
    for (index, group) in groups.iter().enumerate() {
        // The first line is solid. The dashed ones must be wider to be seen as well.
        let width = if index == 0 { 0.028 } else { 0.042 };
        add_edges(
            canvas,
            &edge_ends,
            &group.edges,
            Pen { style: group.style, width, opacity: 0.85 },
        );
    }
    let dot = squares::edge_dot(content);
    canvas.add(
        panel,
        panel.places.iter().map(|&place| SvgFragment::moved_to_tile(panel, place, &dot)),
    );
    if content.options.labels == Labels::Names && !content.options.hidden.names {
        squares::add_coordinates(canvas, panel);
    }
}

/// Adds the way that a piece has just come, with a dot where it began and a border where it ended.
fn add_trail(canvas: &mut Canvas<'_>, panel: &Panel, moves: &[NodePair]) {
    let (Some(&(start, _)), Some(&(_, end))) = (moves.first(), moves.last()) else { return };
    let color = Rgb::ACCENT;
    let edge_ends = panel_of_edge_ends(canvas.content, panel);
    if panel.kind == PanelKind::Graph {
        // The arrows stay between the nodes, so that they do not cross the nodes' names.
        let arrow = GraphArrow { color, width: 0.095, clearance: 0.48, offset: 0.0 };
        canvas.add(panel, moves.iter().map(|&ends| arrow.along(panel, ends)));
    } else {
        add_edges(canvas, &edge_ends, moves, Pen::solid(color, 0.06));
    }
    let dot = format!(r#"<circle r=".12" fill="{color}"/>"#);
    let dot = SvgFragment::moved_to_tile(panel, edge_ends.places[start], &dot);
    let border = squares::accent_border_in(panel, 0.06);
    let border = SvgFragment::moved_to_tile(panel, panel.places[end], &border);
    canvas.add(panel, [dot, border]);
}
