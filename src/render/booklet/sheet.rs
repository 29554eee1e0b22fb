//! Fills the pages of a booklet from the top down, and begins another when one is full.

use crate::graph::Point;
use crate::palette::Rgb;
use crate::render::layout::{Font, TextLine};
use crate::render::writers::pdf::PdfPage;

pub(super) const MARGIN: f64 = 44.0;
/// The bottom margin also holds the page's number.
const BOTTOM_MARGIN: f64 = 56.0;
pub(super) const TEXT_SIZE: f64 = 13.0;
/// The distance from one line to the next, as a multiple of the text's size.
pub(super) const LINE_SPACING: f64 = 1.45;

/// The pages so far. The last one is being filled.
pub(super) struct Sheets<'a> {
    size: Point,
    pages: Vec<PdfPage<'a>>,
    /// The `y` down to which the last page is filled.
    pub bottom: f64,
}

impl<'a> Sheets<'a> {
    pub fn new(size: Point) -> Self {
        Self { size, pages: vec![PdfPage::default()], bottom: MARGIN }
    }

    pub fn text_width(&self) -> f64 {
        self.size.x - 2.0 * MARGIN
    }

    pub fn text_height(&self) -> f64 {
        self.size.y - MARGIN - BOTTOM_MARGIN
    }

    /// The page that is being filled.
    pub fn page(&mut self) -> &mut PdfPage<'a> {
        let last = self.pages.len() - 1;
        &mut self.pages[last]
    }

    pub fn turn_page(&mut self) {
        self.pages.push(PdfPage::default());
        self.bottom = MARGIN;
    }

    /// Turns the page, unless something of this `height` still fits on it.
    pub fn keep_together(&mut self, height: f64) {
        // One pixel is allowed for rounding.
        if self.bottom + height > MARGIN + self.text_height() + 1.0 {
            self.turn_page();
        }
    }

    /// Reserves this `height`, on a new page if need be, and returns the `y` of its top.
    pub fn take_room(&mut self, height: f64) -> f64 {
        self.keep_together(height);
        self.bottom += height;
        self.bottom - height
    }

    /// Adds one line of text, which begins `indent` from the left margin.
    pub fn add_line(&mut self, text: &str, font: Font, size: f64, indent: f64) {
        let at = Point::new(MARGIN + indent, self.take_room(LINE_SPACING * size) + size);
        self.page().text.push(TextLine { text: text.into(), at, size, font, color: Rgb::INK });
    }

    /// The pages, each with its number at its foot.
    pub fn into_numbered_pages(mut self) -> Vec<PdfPage<'a>> {
        let (font, size) = (Font::Regular, TEXT_SIZE);
        let middle = Point::new(self.size.x / 2.0, self.size.y - BOTTOM_MARGIN / 1.6);
        for (page, number) in self.pages.iter_mut().zip(1_usize..) {
            let text = number.to_string();
            let at = font.start_of_centred(&text, middle, size);
            page.text.push(TextLine { text, at, size, font, color: Rgb::MUTED });
        }
        self.pages
    }
}
