//! Paints a breadth-first search on its board, with each level in its own colour.
//!
//! A still picture shows the finished search and a shortest path. An animation adds one level in
//! each frame, and then traces the path back from the target, one move in each frame.

use std::io;

use itertools::Itertools;

use super::canvas::Canvas;
use super::drawing::{AnimationFrame, Backdrop, SvgFragment};
use super::lettering::LabelStyle;
use super::lines::{GraphArrow, add_graph_edges, add_joined_sides, arrow_on_board};
use super::squares::{accent_border, fitted_to_names};
use super::svg::element;
use crate::graph::Point;
use crate::palette::Rgb;
use crate::render::content::{EdgeGroup, NodePair, SearchLevels};
use crate::render::layout::{Font, Scene, TextLine};

/// The levels take these colours in turn. Dark text is legible on each.
const LEVEL_COLORS: [Rgb; 6] = [
    Rgb([0xff, 0xd4, 0x3b]),
    Rgb([0xff, 0xc0, 0x9f]),
    Rgb([0xf3, 0xb8, 0xe0]),
    Rgb([0xbf, 0xb8, 0xff]),
    Rgb([0x9f, 0xd8, 0xf5]),
    Rgb([0xb2, 0xea, 0xb4]),
];
const TILE_CORNER_RADIUS: f64 = 0.06;
const SQUARE_NAME: LabelStyle =
    LabelStyle { size: 0.2, max_width: 0.7, font: Font::Regular, color: Rgb::MUTED };
const LEVEL_NUMBER: LabelStyle =
    LabelStyle { size: 0.4, max_width: 0.7, font: Font::Bold, color: Rgb::INK };

// How long a frame stays, in hundredths of a second.
const DELAY_PER_LEVEL: u16 = 130;
const DELAY_PER_MOVE_BACK: u16 = 60;
const DELAY_AT_END: u16 = 300;

/// How far the search has got in one picture or frame.
#[derive(Clone, Copy)]
enum SearchStage<'a> {
    /// The search has just reached this level. Thin arrows show the moves into it.
    AtLevel(usize),
    /// All levels are reached. Thick arrows show these moves of the path.
    Finished(&'a [NodePair]),
}

pub(super) fn paint_still(canvas: &mut Canvas<'_>, levels: &SearchLevels) {
    paint_all_that_stays(canvas);
    paint_stage(canvas, levels, SearchStage::Finished(&levels.moves_of_path()));
    let text = levels.summary(&canvas.content.labels);
    canvas.add_text(&TextLine { text, ..canvas.scene.status });
}

/// The tiles change colour, so only the paper, the text and a graph's edges stay the same.
fn paint_all_that_stays(canvas: &mut Canvas<'_>) {
    let (content, panel) = (canvas.content, &canvas.scene.panels[0]);
    canvas.add_paper_and_text();
    if !panel.shows_board() {
        add_graph_edges(
            canvas,
            panel,
            &EdgeGroup::on_graph(&content.setup.board, &content.movements),
        );
    }
}

pub(super) fn backdrop(scene: &Scene) -> Backdrop {
    let mut canvas = Canvas::new(scene);
    paint_all_that_stays(&mut canvas);
    let usual_colors = [Rgb::PAPER, Rgb::INK, Rgb::MUTED, Rgb::LIGHT_SQUARE, Rgb::ACCENT];
    Backdrop { drawing: canvas.finish(), colors: [&usual_colors[..], &LEVEL_COLORS].concat() }
}

pub(super) fn frames(
    scene: &Scene,
    levels: &SearchLevels,
    show: &mut dyn FnMut(AnimationFrame) -> io::Result<()>,
) -> io::Result<()> {
    let labels = &scene.content.labels;
    let mut show = |stage: SearchStage<'_>, text: String, delay: u16| {
        let mut canvas = Canvas::new(scene);
        paint_stage(&mut canvas, levels, stage);
        canvas.add_text(&TextLine { text, font: Font::Bold, color: Rgb::INK, ..scene.status });
        show(AnimationFrame { drawing: canvas.finish(), delay })
    };
    for level in 0..=levels.last_level {
        show(SearchStage::AtLevel(level), levels.level_in_words(level), DELAY_PER_LEVEL)?;
    }
    let path = levels.moves_of_path();
    for (level, &(square, _)) in path.iter().enumerate().rev() {
        let text = format!("Back to level {level}: {}", labels[square]);
        show(SearchStage::Finished(&path[level..]), text, DELAY_PER_MOVE_BACK)?;
    }
    show(SearchStage::Finished(&path), levels.summary(labels), DELAY_AT_END)
}

fn paint_stage(canvas: &mut Canvas<'_>, levels: &SearchLevels, stage: SearchStage<'_>) {
    let (content, panel) = (canvas.content, &canvas.scene.panels[0]);
    let (last_level, moves, arrow_color, arrow_width) = match stage {
        SearchStage::AtLevel(level) => (level, levels.moves_into_level(level), Rgb::MUTED, 0.03),
        SearchStage::Finished(path) => (levels.last_level, path.to_vec(), Rgb::ACCENT, 0.065),
    };
    let level_so_far = |square: usize| levels.level_of[square].filter(|&level| level <= last_level);
    let on_square =
        |square: usize, svg: &str| SvgFragment::moved_to_tile(panel, panel.places[square], svg);
    let squares = 0..content.squares.len();

    canvas.add(panel, squares.clone().map(|square| on_square(square, &tile(level_so_far(square)))));
    add_joined_sides(canvas, panel);
    let border = accent_border(0.06, TILE_CORNER_RADIUS);
    canvas.add(panel, levels.target.map(|target| on_square(target, &border)));
    let arrow = |ends| {
        if panel.shows_board() {
            return arrow_on_board(content, panel, ends, arrow_color, arrow_width);
        }
        // On a graph an arrow must stand out from the edge that it lies on.
        let width = arrow_width + 0.04;
        vec![
            GraphArrow { color: arrow_color, width, clearance: 0.48, offset: 0.0 }
                .along(panel, ends),
        ]
    };
    canvas.add(panel, moves.into_iter().flat_map(arrow));

    let pieces = content.first_position();
    let name_style = fitted_to_names(content, SQUARE_NAME);
    let write = |square: usize| {
        let lettering = &mut canvas.lettering;
        let mut svg = lettering.label(&content.labels[square], Point::new(0.0, 0.35), name_style);
        if let Some(level) = level_so_far(square)
            && pieces[square].is_none()
        {
            svg += &lettering.label(&level.to_string(), Point::new(0.0, -0.03), LEVEL_NUMBER);
        } else if levels.is_attacked[square] {
            svg += &cross();
        }
        on_square(square, &svg)
    };
    let writing = squares.map(write).collect_vec();
    canvas.add(panel, writing);
    canvas.add_pieces(panel, &pieces);
}

/// A tile in the colour of its level, or grey if the search has not reached it.
fn tile(level: Option<usize>) -> String {
    let fill = level.map_or(Rgb::LIGHT_SQUARE, |level| LEVEL_COLORS[level % LEVEL_COLORS.len()]);
    let radius = TILE_CORNER_RADIUS;
    element!(rect, x = -0.48, y = -0.48, width = 0.96, height = 0.96, rx = radius, fill = fill)
}

/// The mark of an attacked square.
fn cross() -> String {
    let commands = "M-.13 -.16l.26 .26m0 -.26l-.26 .26";
    element!(path, d = commands, stroke = Rgb::MUTED, stroke_width = 0.04)
}
