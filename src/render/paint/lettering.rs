//! Writes text as SVG.
//!
//! An SVG `<text>` element would look different on every system, because it depends on the fonts
//! that are installed. So each glyph of the built-in font that a picture needs is defined once as a
//! path, and a line of text is a row of `<use>` elements that refer to those paths.
//!
//! A PDF can embed the font, and so can hold real text. For a PDF, the text is *set aside*: the SVG
//! gets a placeholder for each line. The placeholder keeps the line's place among the layers, and
//! inherits the transforms of the groups around it.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::svg::element;
use crate::graph::Point;
use crate::markup::escape_xml;
use crate::number::float;
use crate::palette::Rgb;
use crate::render::layout::{Font, Glyph, TextLine};

const PLACEHOLDER_ID_PREFIX: &str = "text-";

/// What stands for text in a drawing's SVG.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TextMode {
    /// The outlines of its glyphs.
    Outlines,
    /// A placeholder, whose text is kept in [`SetAsideText`].
    SetAside,
}

/// The lines of text that the placeholders of one drawing stand for.
#[derive(Default)]
pub(crate) struct SetAsideText(Vec<TextLine>);

impl SetAsideText {
    /// Keeps a line, and returns its placeholder. The placeholder is a small triangle, because a
    /// parser of SVG would drop an element that paints nothing.
    fn add(&mut self, line: TextLine) -> String {
        let id = format!("{PLACEHOLDER_ID_PREFIX}{}", self.0.len());
        self.0.push(line);
        element!(path, id = id, d = "M0 0H1V1Z")
    }

    /// The line that the element with this ID stands for, if the element is a placeholder.
    pub fn line_of_placeholder(&self, id: &str) -> Option<&TextLine> {
        self.0.get(id.strip_prefix(PLACEHOLDER_ID_PREFIX)?.parse::<usize>().ok()?)
    }
}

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
    pub(super) mode: TextMode,
    pub(super) set_aside: SetAsideText,
    /// Whether a browser will show the drawing, and so can set a label that the font cannot.
    pub(super) is_for_browser: bool,
}

impl Lettering {
    pub(super) fn new(id_prefix: &str, mode: TextMode) -> Self {
        Self {
            id_prefix: id_prefix.into(),
            used_glyphs: BTreeSet::new(),
            mode,
            set_aside: SetAsideText::default(),
            is_for_browser: false,
        }
    }

    /// The SVG of a line of text.
    pub(super) fn line(&mut self, line: &TextLine) -> String {
        match self.mode {
            TextMode::Outlines => self.outlines(line),
            TextMode::SetAside => self.set_aside.add(line.clone()),
        }
    }

    /// A line as a row of glyphs. Screen readers find the text itself in its `aria-label`.
    fn outlines(&mut self, line: &TextLine) -> String {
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
        if self.is_for_browser && text.chars().any(|letter| font.lacks(letter)) {
            // Such characters are most often Chinese or Japanese, and as wide as they are tall.
            let size = size.min(style.max_width / float(text.chars().count()));
            return element!(
                text, x = middle.x, y = at.y, font_size = size, text_anchor = "middle", fill = color
                ; escape_xml(text)
            );
        }
        self.line(&TextLine { text: text.into(), at, size, font, color })
    }

    /// A path for each glyph that has been written so far, to go in the drawing's `<defs>`.
    pub(super) fn definitions(&self) -> String {
        let define = |&(font, glyph): &(Font, u16)| {
            element!(path, id = self.svg_id(font, glyph), d = font.outline(glyph))
        };
        self.used_glyphs.iter().map(define).join("\n")
    }

    fn svg_id(&self, font: Font, glyph: u16) -> String {
        format!("{}g{}-{glyph}", self.id_prefix, font as u8)
    }
}
