//! Writes text as SVG.
//!
//! An SVG `<text>` element would look different on every system, because it depends on the fonts
//! that are installed. So each glyph of the built-in font that a picture needs is defined once as a
//! path, and a line of text is a row of `<use>` elements that refer to those paths.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::svg::element;
use crate::graph::Point;
use crate::markup::escape_xml;
use crate::palette::Rgb;
use crate::render::layout::{Font, Glyph, TextLine};

/// How to write a short text that is centred on a point, such as the name of a square.
#[derive(Clone, Copy)]
pub(super) struct LabelStyle {
    pub size: f64,
    /// A label that would be wider than this is made smaller.
    pub max_width: f64,
    pub font: Font,
    pub color: Rgb,
}

/// Writes the text of one drawing, and remembers which glyphs the drawing must define.
pub(crate) struct Lettering {
    id_prefix: String,
    /// The font and the ID of each glyph that has been written.
    used_glyphs: BTreeSet<(Font, u16)>,
}

impl Lettering {
    pub fn new(id_prefix: &str) -> Self {
        Self { id_prefix: id_prefix.into(), used_glyphs: BTreeSet::new() }
    }

    /// The SVG of a line of text. Screen readers find the text itself in its `aria-label`.
    pub fn line(&mut self, line: &TextLine) -> String {
        let TextLine { ref text, at, size, font, color } = *line;
        let mut glyphs = Vec::new();
        let mut x = 0.0;
        for Glyph { id, advance } in text.chars().map(|letter| font.glyph(letter)) {
            self.used_glyphs.insert((font, id));
            glyphs.push(format!(r##"<use xlink:href="#{}" x="{x}"/>"##, self.svg_id(font, id)));
            x += advance;
        }
        // Glyphs are in font units, with `y` growing upwards.
        let scale = size / font.units_per_em();
        let transform = format!("translate({:.3} {:.3}) scale({scale:.8} -{scale:.8})", at.x, at.y);
        let label = escape_xml(text);
        element!(g, aria_label = label, fill = color, transform = transform; glyphs.concat())
    }

    /// The SVG of a short text that is centred on `middle`.
    pub(super) fn label(&mut self, text: &str, middle: Point, style: LabelStyle) -> String {
        let LabelStyle { font, color, .. } = style;
        let size = style.size.min(style.max_width / font.width(text).max(0.01));
        let at = font.start_of_centred(text, middle, size);
        self.line(&TextLine { text: text.into(), at, size, font, color })
    }

    /// A path for each glyph that has been written so far, to go in the drawing's `<defs>`.
    pub fn definitions(&self) -> String {
        let define = |&(font, glyph): &(Font, u16)| {
            element!(path, id = self.svg_id(font, glyph), d = font.outline(glyph))
        };
        self.used_glyphs.iter().map(define).join("\n")
    }

    fn svg_id(&self, font: Font, glyph: u16) -> String {
        format!("{}g{}-{glyph}", self.id_prefix, font as u8)
    }
}
