//! Breaks text into lines, and sets paragraphs one below another.

use itertools::Itertools;

use super::font::Font;
use crate::graph::Point;
use crate::markup::one_line;
use crate::palette::Rgb;

/// Longer text is cut off before it is measured, so that a huge description costs little time.
const MAX_CHARACTERS: usize = 5000;
/// The distance from one line of a paragraph to the next, as a multiple of the text's size.
const LINE_SPACING: f64 = 1.4;
/// The blank border of a page, in pixels, before any zoom.
pub(super) const MARGIN: f64 = 28.0;

/// One line of text, with its place.
#[derive(Debug, Clone)]
pub(crate) struct TextLine {
    pub text: String,
    /// The left end of the baseline.
    pub at: Point,
    pub size: f64,
    pub font: Font,
    pub color: Rgb,
}

impl TextLine {
    /// A line in the style of a footnote, with no text and no place yet.
    pub(super) fn empty(size: f64) -> Self {
        let text = String::new();
        Self { text, at: Point::default(), size, font: Font::Regular, color: Rgb::MUTED }
    }
}

#[derive(Clone, Copy)]
pub(super) struct ParagraphStyle {
    pub size: f64,
    pub font: Font,
    pub color: Rgb,
    /// A longer paragraph is cut short, and ends in "…".
    pub max_lines: usize,
}

/// The text of a page that is being filled from the top down.
pub(super) struct TextFlow {
    /// The width of the page, margins included.
    pub page_width: f64,
    /// The `y` down to which the page is filled.
    pub bottom: f64,
    /// The factor by which text and margins are enlarged, to suit a large picture.
    pub zoom: f64,
    pub lines: Vec<TextLine>,
}

impl TextFlow {
    pub fn margin(&self) -> f64 {
        MARGIN * self.zoom
    }

    /// Sets a paragraph between the margins, below everything so far.
    pub fn add_paragraph(&mut self, text: &str, style: ParagraphStyle) {
        let ParagraphStyle { font, color, max_lines, .. } = style;
        let size = style.size * self.zoom;
        let width = self.page_width - 2.0 * self.margin();
        for text in wrap_text(text, font, width / size, max_lines) {
            let at = Point::new(self.margin(), self.bottom + size);
            self.lines.push(TextLine { text, at, size, font, color });
            self.bottom += LINE_SPACING * size;
        }
    }
}

/// Breaks text into lines that are no wider than `width` at size 1.
///
/// A line ends after its last space or hyphen, or within a word if it has neither. Text that needs
/// more than `max_lines` is cut short, and ends in "…".
pub(crate) fn wrap_text(text: &str, font: Font, width: f64, max_lines: usize) -> Vec<String> {
    const ELLIPSIS_WIDTH: f64 = 1.0;
    let text: String = text.chars().take(MAX_CHARACTERS).collect();
    let text = one_line(&text).split_whitespace().join(" ");
    let mut lines = Vec::new();
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let is_last = lines.len() + 1 == max_lines;
        let room = if is_last { width - ELLIPSIS_WIDTH } else { width };
        let Some(overflow) = first_overflow(rest, font, room) else {
            lines.push(rest.to_owned());
            break;
        };
        let end = rest[..overflow].rfind([' ', '-']).map_or(overflow, |gap| gap + 1);
        let line = rest[..end].trim_end();
        if is_last {
            lines.push(format!("{line}…"));
            break;
        }
        lines.push(line.to_owned());
        rest = rest[end..].trim_start();
    }
    lines
}

/// The byte offset of the first character that does not fit in `room`. The very first character is
/// always taken to fit, so that every line makes progress.
fn first_overflow(text: &str, font: Font, room: f64) -> Option<usize> {
    let overflows =
        |&(offset, letter): &(usize, char)| font.width(&text[..offset + letter.len_utf8()]) > room;
    text.char_indices().skip(1).find(overflows).map(|(offset, _)| offset)
}
