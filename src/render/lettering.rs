//! Text as outlines from a built-in font (`DejaVu Sans`), so that no picture needs the system's
//! fonts.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use itertools::Itertools;
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::tag::tag;
use crate::graph::Point;
use crate::markup::{Theme, one_line, xml};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    Regular,
    Bold,
}

impl Weight {
    fn font(self) -> &'static [u8] {
        if self == Self::Bold { dejavu::sans::bold() } else { dejavu::sans::regular() }
    }

    fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
            [Weight::Regular, Weight::Bold]
                .map(|weight| Face::parse(weight.font(), 0).expect("the built-in font is sound"))
        });
        &FACES[self as usize]
    }

    /// Each letter's glyph and its width, in the font's units.
    fn glyphs(self, text: &str) -> impl Iterator<Item = (GlyphId, f64)> {
        let glyphs =
            text.chars().map(move |letter| self.face().glyph_index(letter).unwrap_or_default());
        glyphs.map(move |glyph| (glyph, self.face().glyph_hor_advance(glyph).unwrap_or(0).into()))
    }

    pub fn lacks(self, letter: char) -> bool {
        self.face().glyph_index(letter).is_none()
    }

    /// The width of `text` at size 1.
    pub fn width(self, text: &str) -> f64 {
        self.glyphs(text).map(|(_, advance)| advance).sum::<f64>()
            / f64::from(self.face().units_per_em())
    }
}

/// Breaks text into at most `most` lines of `width`, at size 1.
pub(super) fn wrapped(text: &str, weight: Weight, width: f64, most: usize) -> Vec<String> {
    let text = one_line(&text.chars().take(5000).collect::<String>()).split_whitespace().join(" ");
    let mut lines = Vec::new();
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let is_last = lines.len() + 1 == most;
        let room = width - if is_last { 1.0 } else { 0.0 };
        let Some((overflow, _)) = rest
            .char_indices()
            .skip(1)
            .find(|&(index, letter)| weight.width(&rest[..index + letter.len_utf8()]) > room)
        else {
            lines.push(rest.to_owned());
            break;
        };
        let (line, remainder) =
            rest.split_at(rest[..overflow].rfind([' ', '-']).map_or(overflow, |gap| gap + 1));
        lines.push(format!("{}{}", line.trim_end(), if is_last { "…" } else { "" }));
        rest = if is_last { "" } else { remainder.trim_start() };
    }
    lines
}

/// Writes text as SVG, and remembers the glyphs that it must define.
pub(super) struct Lettering {
    id_prefix: String,
    used: BTreeSet<(Weight, u16)>,
}

impl Lettering {
    pub fn new(id_prefix: &str) -> Self {
        Self { id_prefix: id_prefix.into(), used: BTreeSet::new() }
    }

    /// Text from the left end of its baseline.
    pub fn text(&mut self, text: &str, at: Point, size: f64, weight: Weight, ink: Theme) -> String {
        let mut x = 0.0;
        let scale = size / f64::from(weight.face().units_per_em());
        let glyph = |(GlyphId(id), advance): (GlyphId, f64)| {
            self.used.insert((weight, id));
            x += advance;
            format!(
                r##"<use xlink:href="#{}g{}-{id}" x="{}"/>"##,
                self.id_prefix,
                weight as u8,
                x - advance
            )
        };
        let glyphs = weight.glyphs(text).map(glyph).join("");
        let transform = format!("translate({:.3} {:.3}) scale({scale:.8} -{scale:.8})", at.x, at.y);
        tag!(g, aria_label = xml(text), fill = ink, transform = transform; glyphs)
    }

    /// Text around a point, made smaller if it would be wider than `room`.
    pub fn centred(
        &mut self,
        text: &str,
        middle: Point,
        (size, room): (f64, f64),
        weight: Weight,
        ink: Theme,
    ) -> String {
        let size = size.min(room / weight.width(text).max(0.01));
        self.text(
            text,
            middle + Point::new(-weight.width(text) / 2.0, 0.36) * size,
            size,
            weight,
            ink,
        )
    }

    pub fn definitions(&self) -> String {
        let define = |&(weight, id): &(Weight, u16)| {
            let mut outline = Outline(Vec::new());
            weight.face().outline_glyph(GlyphId(id), &mut outline);
            format!(
                r#"<path id="{}g{}-{id}" d="{}"/>"#,
                self.id_prefix,
                weight as u8,
                outline.0.concat()
            )
        };
        self.used.iter().map(define).join("\n")
    }
}

struct Outline(Vec<String>);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(format!("M{x} {y}"));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.push(format!("L{x} {y}"));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.push(format!("Q{x1} {y1} {x} {y}"));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.push(format!("C{x1} {y1} {x2} {y2} {x} {y}"));
    }

    fn close(&mut self) {
        self.0.push("Z".into());
    }
}
