//! A painted picture, as fragments of SVG that each know which part of the page they cover.
//!
//! Knowing that has two uses. A large picture can be turned into pixels one block at a time, from
//! only the fragments that touch the block. And a frame of an animation needs new pixels only where
//! its fragments differ from those of the frame before.

use std::io::{self, Write};

use super::lettering::SetAsideText;
use super::svg::translated;
use crate::graph::Point;
use crate::palette::Rgb;
use crate::render::layout::{Panel, Segment};

/// How far from a tile's middle anything on the tile may reach, in tiles. The tile's own outline
/// reaches a little beyond its side.
pub(super) const TILE_REACH: f64 = 0.52;
/// How far an arrow, a halo or a number may reach from the node or the edge that it belongs to.
const ANNOTATION_REACH: f64 = 0.8;

/// A rectangle on the page, in pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct BoundingBox {
    pub top_left: Point,
    pub bottom_right: Point,
}

impl BoundingBox {
    /// The rectangle with two opposite corners at these points, grown by `margin` on every side.
    pub fn around(one: Point, other: Point, margin: f64) -> Self {
        Self {
            top_left: Point::new(one.x.min(other.x) - margin, one.y.min(other.y) - margin),
            bottom_right: Point::new(one.x.max(other.x) + margin, one.y.max(other.y) + margin),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.top_left.x <= other.bottom_right.x
            && other.top_left.x <= self.bottom_right.x
            && self.top_left.y <= other.bottom_right.y
            && other.top_left.y <= self.bottom_right.y
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            top_left: Point::new(
                self.top_left.x.min(other.top_left.x),
                self.top_left.y.min(other.top_left.y),
            ),
            bottom_right: self.bottom_right.max(other.bottom_right),
        }
    }
}

/// A small piece of SVG, such as one tile or one edge. It must paint nothing outside its bounds,
/// because that part could be missing from a PNG or be left behind in a GIF.
pub(crate) struct SvgFragment {
    pub bounds: BoundingBox,
    pub svg: Box<str>,
}

impl SvgFragment {
    /// SVG in a panel that stays within `reach` of the rectangle around a segment.
    pub(super) fn along(panel: &Panel, segment: Segment, reach: f64, svg: String) -> Self {
        let (start, end) = (panel.on_page(segment.start), panel.on_page(segment.end));
        Self { bounds: BoundingBox::around(start, end, reach * panel.tile_size), svg: svg.into() }
    }

    /// SVG in the panel's coordinates that stays on a tile whose middle is at `place`.
    pub(super) fn within_tile(panel: &Panel, place: Point, svg: String) -> Self {
        Self::along(panel, Segment::point(place), TILE_REACH, svg + "\n")
    }

    /// SVG that is drawn around the origin, moved onto a tile whose middle is at `place`.
    pub(super) fn moved_to_tile(panel: &Panel, place: Point, svg: &str) -> Self {
        Self::within_tile(panel, place, translated(place, svg))
    }

    /// An annotation, such as an arrow: SVG in the panel's coordinates that stays near a segment,
    /// but may reach beyond its tiles.
    pub(super) fn near(panel: &Panel, segment: Segment, svg: String) -> Self {
        Self::along(panel, segment, ANNOTATION_REACH, svg + "\n")
    }
}

/// Fragments that share what stands before and after them, such as a panel's `<g>` and `</g>`.
#[derive(Default)]
pub(crate) struct SvgLayer {
    pub opening: String,
    pub fragments: Vec<SvgFragment>,
    pub closing: String,
}

impl SvgLayer {
    /// A layer of one fragment in the page's own coordinates.
    pub(super) fn on_page(bounds: BoundingBox, svg: String) -> Self {
        Self { fragments: vec![SvgFragment { bounds, svg: svg.into() }], ..Self::default() }
    }
}

/// A whole SVG document.
pub(crate) struct SvgDrawing {
    /// The width and height, in pixels.
    pub size: Point,
    /// The title, the description, and the definitions of pieces and glyphs.
    pub head: String,
    /// The layers, from the bottom up.
    pub layers: Vec<SvgLayer>,
    /// The text that the layers have only placeholders for, if it was set aside.
    pub set_aside_text: SetAsideText,
}

impl SvgDrawing {
    /// Writes the document, to be shown at `scale` times its size.
    pub fn write(&self, scale: f64, out: &mut dyn Write) -> io::Result<()> {
        self.write_fragments(scale, |_| true, out)
    }

    /// The document with only the fragments that show within `window`.
    pub fn svg_within(&self, window: BoundingBox) -> io::Result<Vec<u8>> {
        let mut svg = Vec::new();
        self.write_fragments(1.0, |fragment| window.overlaps(fragment.bounds), &mut svg)?;
        Ok(svg)
    }

    fn write_fragments(
        &self,
        scale: f64,
        is_wanted: impl Fn(&SvgFragment) -> bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Point { x: width, y: height } = self.size;
        let [shown_width, shown_height] = [width, height].map(|side| (side * scale).round());
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" \
             xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{shown_width}\" height=\"{shown_height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\">"
        )?;
        writeln!(out, "{}", self.head)?;
        for layer in &self.layers {
            let mut wanted =
                layer.fragments.iter().filter(|&fragment| is_wanted(fragment)).peekable();
            if wanted.peek().is_some() {
                write!(out, "{}", layer.opening)?;
                wanted.try_for_each(|fragment| out.write_all(fragment.svg.as_bytes()))?;
                writeln!(out, "{}", layer.closing)?;
            }
        }
        writeln!(out, "</svg>")
    }
}

/// The part of an animation that never changes.
pub(crate) struct Backdrop {
    pub drawing: SvgDrawing,
    /// Every colour that the backdrop and the frames use. There may be eleven at most, because a
    /// GIF's 256 colours must also hold the blends between them.
    pub colors: Vec<Rgb>,
}

/// What an animation shows over its backdrop at one moment.
pub(crate) struct AnimationFrame {
    pub drawing: SvgDrawing,
    /// How long the frame stays, in hundredths of a second.
    pub delay: u16,
}
