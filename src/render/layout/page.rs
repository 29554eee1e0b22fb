//! Lays out a picture that stands alone.
//!
//! From the top, the page has the title and the notes; the panels, in rows; a legend of the kinds
//! of line; the status line; and the source. The panels decide how wide the page is, and the page
//! is as tall as all of this needs.
//!
//! A *panel* is one view of the board or its graph. A *strip* is a series of small panels: one for
//! the start, and one after each *walk*, which is a run of moves by one piece.

use itertools::Itertools;

use super::chart::chart_panel;
use super::font::Font;
use super::panel::{Panel, PanelKind, least_graph_tile_size};
use super::scene::Scene;
use super::text::{MARGIN, ParagraphStyle, TextFlow, TextLine, wrap_text};
use crate::error::Error;
use crate::graph::Point;
use crate::number::{float, whole};
use crate::palette::Rgb;
use crate::render::content::{NodePair, PictureContent, Subject, line_styles};
use crate::render::options::{PictureFormat, View};

const GOAL_MARKS_HINT: &str = "The small marks in the corners show the goal.";

const MAX_STRIP_SQUARES: usize = 50_000;
const MAX_STRIP_EDGES: usize = 200_000;

/// The space between two panels of a row, in pixels.
const PANEL_GAP: f64 = 48.0;
/// The text gets at least this width in pixels, even above a narrow board.
const MIN_TEXT_WIDTH: f64 = 470.0;
/// If the panels are wider than this in pixels, the text grows in proportion.
const MAX_WIDTH_WITHOUT_ZOOM: f64 = 1300.0;

const TITLE: ParagraphStyle =
    ParagraphStyle { size: 26.0, font: Font::Bold, color: Rgb::INK, max_lines: 8 };
const NOTE: ParagraphStyle =
    ParagraphStyle { size: 16.0, font: Font::Regular, color: Rgb::INK, max_lines: 8 };
const SOURCE: ParagraphStyle =
    ParagraphStyle { size: 13.0, font: Font::Regular, color: Rgb::MUTED, max_lines: 8 };
/// The moves under a panel of a strip. Their size does not grow with the page.
const CAPTION: ParagraphStyle =
    ParagraphStyle { size: 15.0, font: Font::Regular, color: Rgb::INK, max_lines: 12 };
const CAPTION_LINE_HEIGHT: f64 = 20.0;
/// The size of the legend and of the status line.
const FOOTER_TEXT_SIZE: f64 = 15.0;

pub(crate) fn page(content: PictureContent) -> Result<Scene, Error> {
    let mut panels = panels_of_view(&content)?;
    let columns = panels_per_row(content.options.view, &panels);
    let widths = panels[..columns].iter().map(|panel| panel.size_in_pixels().x + PANEL_GAP);
    let row_width = widths.sum::<f64>() - PANEL_GAP;
    let zoom = (row_width / MAX_WIDTH_WITHOUT_ZOOM).max(1.0);
    let mut flow = TextFlow {
        page_width: row_width.max(MIN_TEXT_WIDTH) + 2.0 * MARGIN * zoom,
        bottom: MARGIN * zoom,
        zoom,
        lines: Vec::new(),
    };

    add_heading(&mut flow, &content, row_width);
    let mut captions = strip_captions(&content).into_iter();
    for row in panels.chunks_mut(columns) {
        add_row(&mut flow, row, row_width, &mut captions);
    }
    if panels.iter().any(|panel| panel.kind == PanelKind::Overlay) {
        // An overlay has the letters of the files under it.
        flow.bottom += 18.0;
    }
    if content.options.view.draws_edges() && content.movements.len() > 1 {
        add_legend(&mut flow, &content);
    }
    let status = add_status_line(&mut flow, &content);
    if let Some(source) = &content.setup.source {
        flow.bottom += 8.0;
        flow.add_paragraph(&format!("Source: {source}"), SOURCE);
    }

    let size = Point::new(flow.page_width.ceil(), (flow.bottom + flow.margin()).ceil());
    Ok(Scene::new(content, size, panels, flow.lines, status))
}

/// The panels that the subject and the view call for. They have no places on the page yet.
fn panels_of_view(content: &PictureContent) -> Result<Vec<Panel>, Error> {
    let room = match content.subject {
        Subject::Tour { .. } | Subject::Search(_) => Point::new(640.0, 640.0),
        _ => Point::new(640.0, 520.0),
    };
    Ok(match (&content.subject, content.options.view) {
        (Subject::Positions(positions), _) => vec![chart_panel(positions)],
        (_, View::States) => unreachable!("only a puzzle's positions can have this view"),
        // An argument is about the graph. The board only shows where the graph comes from.
        (Subject::Argument { .. }, View::Both) => {
            vec![Panel::board(content, Point::new(220.0, 220.0)), Panel::graph(content)?]
        }
        (_, View::Both) => vec![Panel::board(content, room), Panel::graph(content)?],
        (_, View::Board) => vec![Panel::board(content, room)],
        (_, View::Graph) => vec![Panel::graph(content)?],
        (_, View::Overlay) => vec![Panel::overlay(content, room)],
        (_, View::OverlayAndGraph) => vec![Panel::overlay(content, room), Panel::graph(content)?],
        (_, View::Strip | View::GraphStrip) => panels_of_strip(content)?,
    })
}

/// One panel for the start, and one for the position after each walk.
fn panels_of_strip(content: &PictureContent) -> Result<Vec<Panel>, Error> {
    let walks = content.walks().count();
    if walks * content.squares.len() > MAX_STRIP_SQUARES {
        return Err(Error::too_large(
            format!(
                "the strip would have more than {MAX_STRIP_SQUARES} {}",
                content.setup.board.terms().squares
            ),
            "animate the solution instead, as .gif or .html",
        ));
    }
    if walks * content.edges.len() > MAX_STRIP_EDGES {
        return Err(Error::too_large(
            format!("the strip would have more than {MAX_STRIP_EDGES} edges"),
            "animate the solution instead, as .gif or .html",
        ));
    }
    let panel = if content.options.view == View::GraphStrip {
        Panel { tile_size: least_graph_tile_size(content), ..Panel::graph(content)? }
    } else {
        Panel::board(content, Point::new(200.0, 240.0))
    };
    Ok(vec![panel; walks + 1])
}

/// A strip has as many columns as make it a little wider than it is tall. Any other view has all of
/// its panels in one row.
fn panels_per_row(view: View, panels: &[Panel]) -> usize {
    let columns = match view {
        View::Strip => (3 * panels.len() / 2).isqrt() + 1,
        View::GraphStrip => {
            let cell = panels[0].size_in_pixels() + Point::new(PANEL_GAP, PANEL_GAP);
            whole((1.3 * float(panels.len()) * cell.y / cell.x).sqrt().round()).max(1)
        }
        _ => panels.len(),
    };
    columns.min(panels.len())
}

fn add_heading(flow: &mut TextFlow, content: &PictureContent, row_width: f64) {
    // An argument has larger text, to be read from the back of a lecture room.
    let enlargement = match content.subject {
        Subject::Argument { .. } => (row_width / 900.0 / flow.zoom).clamp(1.0, 1.4),
        _ => 1.0,
    };
    flow.add_paragraph(&content.title, ParagraphStyle { size: TITLE.size * enlargement, ..TITLE });
    flow.bottom += 4.0;
    for note in &content.notes {
        flow.add_paragraph(note, ParagraphStyle { size: NOTE.size * enlargement, ..NOTE });
    }
}

/// Places panels side by side, centred on the height of the tallest, each above its caption.
/// `row_width` is the width of a full row, so a short last row lines up with those above it.
fn add_row(
    flow: &mut TextFlow,
    row: &mut [Panel],
    row_width: f64,
    captions: &mut impl Iterator<Item = String>,
) {
    let height = row.iter().map(|panel| panel.size_in_pixels().y).fold(0.0, f64::max);
    let top = flow.bottom + 22.0 * flow.zoom;
    flow.bottom = top + height;
    let mut left = (flow.page_width - row_width) / 2.0;
    for panel in row {
        let size = panel.size_in_pixels();
        panel.corner = Point::new(left.round(), (top + (height - size.y) / 2.0).round());
        if let Some(caption) = captions.next() {
            add_caption(flow, &caption, Point::new(left, top + height), size.x + PANEL_GAP / 2.0);
        }
        left += size.x + PANEL_GAP;
    }
}

/// Sets a caption below and to the right of `corner`.
fn add_caption(flow: &mut TextFlow, caption: &str, corner: Point, width: f64) {
    let ParagraphStyle { size, font, color, max_lines } = CAPTION;
    for (index, text) in wrap_text(caption, font, width / size, max_lines).into_iter().enumerate() {
        let at = Point::new(corner.x, corner.y + CAPTION_LINE_HEIGHT * float(index + 1));
        flow.bottom = flow.bottom.max(at.y);
        flow.lines.push(TextLine { text, at, size, font, color });
    }
}

/// "Start", and then each walk, such as "2. a1-b3-c1". Only a strip has captions.
fn strip_captions(content: &PictureContent) -> Vec<String> {
    if !content.options.view.is_strip() {
        return Vec::new();
    }
    let caption = |(walk, number): (&[NodePair], usize)| {
        let (start, _) = walk[0];
        let landings = walk.iter().map(|&(_, to)| &content.labels[to]).join("-");
        format!("{number}. {}-{landings}", content.labels[start])
    };
    std::iter::once("Start".to_owned()).chain(content.walks().zip(1..).map(caption)).collect()
}

/// Says which kind of line shows the moves of which piece. The entries fill rows from the left.
fn add_legend(flow: &mut TextFlow, content: &PictureContent) {
    let size = FOOTER_TEXT_SIZE * flow.zoom;
    // The first entry starts a new row, as if the row before it were full.
    let mut left = flow.page_width;
    for (movement, style) in line_styles(&content.movements) {
        let text = format!("{} {movement}", style.sample);
        let width = (Font::Bold.width(&text) + 1.5) * size;
        if left + width > flow.page_width {
            left = flow.margin();
            flow.bottom += 2.0 * size;
        }
        let at = Point::new(left, flow.bottom);
        flow.lines.push(TextLine { text, at, size, font: Font::Bold, color: style.color });
        left += width;
    }
}

/// Makes room for the status line, if the picture needs one. A search and an animation supply its
/// text when they are painted.
fn add_status_line(flow: &mut TextFlow, content: &PictureContent) -> TextLine {
    let mut status = TextLine::empty(FOOTER_TEXT_SIZE * flow.zoom);
    let has_goal_marks = content.marked_goal().is_some();
    if has_goal_marks {
        status.text = GOAL_MARKS_HINT.into();
    }
    if has_goal_marks
        || matches!(content.subject, Subject::Search(_))
        || content.options.format == PictureFormat::Gif
    {
        flow.bottom += 36.0 * flow.zoom;
        status.at = Point::new(flow.margin(), flow.bottom);
    }
    status
}
