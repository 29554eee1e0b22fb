//! The built-in font, `DejaVu Sans`, so that no picture depends on the fonts of the system.
//!
//! Text is not shaped. Each character has one glyph, and glyphs follow one another from left to
//! right, without kerning or ligatures.
//!
//! This is the only file that uses ttf-parser, and it parses no font but the built-in one.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::graph::Point;

/// The height of a capital or a digit above the baseline, at size 1.
const CAP_HEIGHT: f64 = 0.72;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Font {
    Regular,
    Bold,
}

/// The shape that a font has for a character.
#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    /// The glyph's number in its font. Number 0 is the box that stands for a missing character.
    pub id: u16,
    /// The distance from this glyph to the next, in font units.
    pub advance: f64,
}

/// The measurements of a whole font, in font units, with `y` growing upwards from the baseline.
pub(crate) struct FontMetrics {
    /// The left, bottom, right and top of a box that holds any glyph.
    pub bounds: [f64; 4],
    /// The top of a line of text.
    pub ascent: f64,
    /// The bottom of a line of text, which is negative.
    pub descent: f64,
    pub cap_height: f64,
}

impl Font {
    pub fn postscript_name(self) -> &'static str {
        match self {
            Self::Regular => "DejaVuSans",
            Self::Bold => "DejaVuSans-Bold",
        }
    }

    /// The bytes of the TrueType file.
    // Inlining would put a further copy of each font into the program.
    #[inline(never)]
    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans::regular(),
            Self::Bold => dejavu::sans::bold(),
        }
    }

    fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
            [Font::Regular, Font::Bold]
                .map(|font| Face::parse(font.file(), 0).expect("the built-in font is sound"))
        });
        &FACES[self as usize]
    }

    /// The number of font units in a length of 1 at size 1.
    pub fn units_per_em(self) -> f64 {
        self.face().units_per_em().into()
    }

    pub fn metrics(self) -> FontMetrics {
        let face = self.face();
        let ttf_parser::Rect { x_min, y_min, x_max, y_max } = face.global_bounding_box();
        FontMetrics {
            bounds: [x_min, y_min, x_max, y_max].map(f64::from),
            ascent: face.ascender().into(),
            descent: face.descender().into(),
            cap_height: CAP_HEIGHT * self.units_per_em(),
        }
    }

    pub fn lacks(self, letter: char) -> bool {
        self.face().glyph_index(letter).is_none()
    }

    pub fn glyph(self, letter: char) -> Glyph {
        let id = self.face().glyph_index(letter).unwrap_or_default();
        Glyph { id: id.0, advance: self.face().glyph_hor_advance(id).unwrap_or(0).into() }
    }

    /// The width of `text` at size 1.
    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|letter| self.glyph(letter).advance).sum::<f64>() / self.units_per_em()
    }

    /// Where the baseline must begin for `text` of this size to be centred on `middle`.
    pub fn start_of_centred(self, text: &str, middle: Point, size: f64) -> Point {
        middle + Point::new(-self.width(text) / 2.0, CAP_HEIGHT / 2.0) * size
    }

    /// A glyph's outline as the `d` of an SVG path. It is in font units, with `y` growing upwards.
    pub fn outline(self, glyph_id: u16) -> String {
        let mut path = SvgPathCommands(Vec::new());
        self.face().outline_glyph(GlyphId(glyph_id), &mut path);
        path.0.concat()
    }
}

struct SvgPathCommands(Vec<String>);

impl OutlineBuilder for SvgPathCommands {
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
