//! Lays out one puzzle of a booklet, on a card of a fixed size.
//!
//! Every card has its text, its panel and its source in the same places, so that the cards of a
//! page line up. The panel shrinks to fit, and text that is too long is cut short.

use itertools::Itertools;

use super::font::Font;
use super::panel::Panel;
use super::scene::Scene;
use super::text::{MARGIN, ParagraphStyle, TextFlow, TextLine, wrap_text};
use crate::error::Error;
use crate::graph::Point;
use crate::palette::Rgb;
use crate::render::content::PictureContent;
use crate::render::options::View;

/// The room above the panel, for the title and the notes. Like all lengths here, it is in pixels.
const HEADER_HEIGHT: f64 = 140.0;
/// The room below the panel, for the source.
const FOOTER_HEIGHT: f64 = 62.0;
/// The room on each side of the panel. It is wider than the margin of the text.
const PANEL_MARGIN: f64 = MARGIN + 16.0;
const MAX_TILE_SIZE: f64 = 76.0;

const NOTES: ParagraphStyle =
    ParagraphStyle { size: 16.5, font: Font::Regular, color: Rgb::INK, max_lines: 4 };
const SOURCE: ParagraphStyle =
    ParagraphStyle { size: 11.5, font: Font::Regular, color: Rgb::MUTED, max_lines: 2 };

pub(crate) fn card(content: PictureContent, size: Point) -> Result<Scene, Error> {
    let panel = centred_panel(&content, size)?;
    let mut flow = TextFlow { page_width: size.x, bottom: 12.0, zoom: 1.0, lines: Vec::new() };
    flow.add_paragraph(&content.title, title_style(&content.title, size.x - 2.0 * MARGIN));
    // Each note begins a line if there is room. If not, the notes run on with the description
    // last, so that it alone may be cut short.
    let width = (size.x - 2.0 * MARGIN) / NOTES.size;
    let line_count = |note: &String| wrap_text(note, NOTES.font, width, NOTES.max_lines + 1).len();
    if content.notes.iter().map(line_count).sum::<usize>() <= NOTES.max_lines {
        for note in &content.notes {
            flow.add_paragraph(note, NOTES);
        }
    } else {
        flow.add_paragraph(&content.notes.iter().rev().join(" "), NOTES);
    }
    if let Some(source) = &content.setup.source {
        flow.bottom = size.y - FOOTER_HEIGHT + 26.0;
        flow.add_paragraph(&format!("Source: {source}"), SOURCE);
    }
    // The booklet explains the goal marks once on each page, so a card's status line is empty.
    let status = TextLine::empty(NOTES.size);
    Ok(Scene::new(content, size, vec![panel], flow.lines, status))
}

/// Lays out a puzzle's graph alone, at the left of a box that is no larger than `room`. Returns
/// `None` if the names on its nodes would be too small to read.
pub(crate) fn graph_figure(content: PictureContent, room: Point) -> Result<Option<Scene>, Error> {
    const TILE_SIZES: std::ops::Range<f64> = 24.0..40.0;
    const PADDING: Point = Point::new(2.0, 6.0);
    let mut panel = Panel::graph(&content)?;
    let inner = room - PADDING * 2.0;
    panel.tile_size = (inner.x / panel.size.x).min(inner.y / panel.size.y).min(TILE_SIZES.end);
    panel.corner = PADDING;
    let size = panel.size_in_pixels() + PADDING * 2.0;
    let is_legible = panel.tile_size >= TILE_SIZES.start;
    Ok(is_legible
        .then(|| Scene::new(content, size, vec![panel], vec![], TextLine::empty(NOTES.size))))
}

/// The card's one panel, as large as fits between the header and the footer.
fn centred_panel(content: &PictureContent, card_size: Point) -> Result<Panel, Error> {
    let mut panel = match content.options.view {
        View::Graph => Panel::graph(content)?,
        View::Overlay => Panel::overlay(content, card_size),
        _ => Panel::board(content, card_size),
    };
    let room = card_size - Point::new(2.0 * PANEL_MARGIN, HEADER_HEIGHT + FOOTER_HEIGHT);
    panel.tile_size = (room.x / panel.size.x).min(room.y / panel.size.y).min(MAX_TILE_SIZE);
    panel.corner = Point::new(PANEL_MARGIN, HEADER_HEIGHT) + (room - panel.size_in_pixels()) * 0.5;
    Ok(panel)
}

/// A title has one line. A long title is first made smaller, and only then cut short.
fn title_style(title: &str, width: f64) -> ParagraphStyle {
    // The last line of a paragraph keeps room for an ellipsis, so the title must fit beside one.
    let fitting_size = width / (Font::Bold.width(title) + 1.1);
    let size = fitting_size.clamp(16.0, 22.0);
    ParagraphStyle { size, font: Font::Bold, color: Rgb::INK, max_lines: 1 }
}
