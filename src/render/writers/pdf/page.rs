//! Writes the drawing commands of one page of a PDF.
//!
//! usvg simplifies a picture's SVG to a tree of groups and paths: rectangles and circles become
//! paths, and each path gets its own fill and stroke. PDF has a command for each of those, so the
//! tree is copied node by node. Text is the exception: the SVG has only a placeholder path for each
//! line, and the line is written in its place as real PDF text.
//!
//! This covers what `paint/` uses, which is flat colours, perhaps translucent, on shapes and dashed
//! lines. SVG that needs more, such as a gradient or a mask, is an error rather than a wrong page.

use std::collections::BTreeMap;
use std::io;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::writers::{ExtGraphicsState, Resources};
use pdf_writer::{Content, Name, Rect, Ref, Str};
use resvg::tiny_skia::{self, PathSegment};
use resvg::usvg;

use super::fonts::FontSubset;
use super::objects::PdfObjects;
use crate::error::Error;
use crate::graph::Point;
use crate::palette::Rgb;
use crate::render::layout::{Font, Scene, TextLine};
use crate::render::paint::{self, BoundingBox, SetAsideText, TextMode};
use crate::render::writers::raster::parse_svg;

/// PDF measures in points, at 72 to the inch, and a pixel is taken as a 96th of an inch.
const POINTS_PER_PIXEL: f64 = 0.75;
/// PDF readers refuse a page with a side of more points than this, so a larger page is scaled down.
const MAX_SIDE: f64 = 14_400.0;

/// A picture with its place on a page.
#[derive(Clone, Copy)]
pub(crate) struct PlacedScene<'a> {
    pub scene: &'a Scene,
    /// The picture's top left corner, in pixels from that of the page.
    pub corner: Point,
    pub scale: f64,
}

/// The fonts and opacities that the commands of all pages refer to by name.
#[derive(Default)]
pub(super) struct SharedResources {
    fonts: BTreeMap<Font, FontSubset>,
    opacities: Vec<Opacities>,
}

/// How opaque a path's fill and its stroke are, from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
struct Opacities {
    fill: f32,
    stroke: f32,
}

fn font_name(font: Font) -> String {
    format!("F{}", font as u8)
}

fn opacities_name(index: usize) -> String {
    format!("A{index}")
}

impl SharedResources {
    /// Embeds the fonts, and writes the object `id`, which says what each name stands for.
    pub fn write(&self, id: Ref, objects: &mut PdfObjects) -> io::Result<()> {
        let mut fonts = Vec::new();
        for (&font, subset) in &self.fonts {
            fonts.push((font_name(font), subset.embed(objects)?));
        }
        let mut resources = objects.pdf.indirect(id).start::<Resources<'_>>();
        resources.fonts().pairs(fonts.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
        let mut states = resources.ext_g_states();
        for (index, opacities) in self.opacities.iter().enumerate() {
            let state = states.insert(Name(opacities_name(index).as_bytes()));
            let mut state = state.start::<ExtGraphicsState<'_>>();
            state.non_stroking_alpha(opacities.fill).stroking_alpha(opacities.stroke);
        }
        Ok(())
    }

    /// Adds these opacities to the resources, if they are new, and returns their name there.
    fn register_opacities(&mut self, opacities: Opacities) -> String {
        let known = self.opacities.iter().position(|&known| known == opacities);
        opacities_name(known.unwrap_or_else(|| {
            self.opacities.push(opacities);
            self.opacities.len() - 1
        }))
    }
}

/// The commands of one page. Like a scene, it is measured in pixels, with `y` growing downwards.
pub(super) struct PageWriter<'a> {
    commands: Content,
    size_in_points: Point,
    resources: &'a mut SharedResources,
}

impl<'a> PageWriter<'a> {
    pub fn new(size: Point, resources: &'a mut SharedResources) -> Self {
        let scale = POINTS_PER_PIXEL.min(MAX_SIDE / size.x.max(size.y));
        let size_in_points = size * scale;
        let mut commands = Content::new();
        // PDF's own origin is at the bottom left, with `y` growing upwards.
        commands.transform([scale, 0.0, 0.0, -scale, 0.0, size_in_points.y].map(to_f32));
        Self { commands, size_in_points, resources }
    }

    /// The rectangle of the paper.
    pub fn media_box(&self) -> Rect {
        Rect::new(0.0, 0.0, to_f32(self.size_in_points.x), to_f32(self.size_in_points.y))
    }

    pub fn finish(self) -> Vec<u8> {
        self.commands.finish().into_vec()
    }

    pub fn add_scene(&mut self, placed: PlacedScene<'_>) -> io::Result<()> {
        let PlacedScene { scene, corner, scale } = placed;
        let drawing = paint::still(scene, TextMode::SetAside);
        let mut svg = Vec::new();
        drawing.write(1.0, &mut svg)?;
        let tree = parse_svg(&svg)?;
        self.commands.save_state();
        self.commands.transform([scale, 0.0, 0.0, scale, corner.x, corner.y].map(to_f32));
        // As in SVG, nothing shows beyond the picture's own rectangle.
        self.commands.rect(0.0, 0.0, to_f32(scene.size.x), to_f32(scene.size.y));
        self.commands.clip_nonzero().end_path();
        self.add_group(tree.root(), &drawing.set_aside_text)?;
        self.commands.restore_state();
        Ok(())
    }

    pub fn add_frame(&mut self, BoundingBox { top_left, bottom_right }: BoundingBox) {
        let size = bottom_right - top_left;
        let [x, y, width, height] = [top_left.x, top_left.y, size.x, size.y].map(to_f32);
        let [red, green, blue] = channels(Rgb::EDGE);
        self.commands.set_stroke_rgb(red, green, blue).set_line_width(1.0);
        self.commands.rect(x, y, width, height).stroke();
    }

    pub fn add_text(&mut self, line: &TextLine) {
        let TextLine { ref text, at, size, font, color } = *line;
        if text.is_empty() {
            return;
        }
        let subset = self.resources.fonts.entry(font).or_insert_with(|| FontSubset::new(font));
        let [red, green, blue] = channels(color);
        self.commands
            .set_fill_rgb(red, green, blue)
            .begin_text()
            .set_font(Name(font_name(font).as_bytes()), 1.0)
            // The page is mirrored to make `y` grow downwards, so the glyphs are mirrored back.
            .set_text_matrix([size, 0.0, 0.0, -size, at.x, at.y].map(to_f32))
            .show(Str(&subset.encode(text)))
            .end_text();
    }

    fn add_group(&mut self, group: &usvg::Group, text: &SetAsideText) -> io::Result<()> {
        if group.should_isolate() {
            return Err(unsupported("a group with an opacity, a clip, a mask or a filter"));
        }
        let usvg::Transform { sx, ky, kx, sy, tx, ty } = group.transform();
        self.commands.save_state().transform([sx, ky, kx, sy, tx, ty]);
        for node in group.children() {
            match node {
                usvg::Node::Group(inner) => self.add_group(inner, text)?,
                usvg::Node::Path(path) => match text.line_of_placeholder(path.id()) {
                    Some(line) => self.add_text(line),
                    None => self.add_path(path)?,
                },
                _ => return Err(unsupported("an image or a text element")),
            }
        }
        self.commands.restore_state();
        Ok(())
    }

    fn add_path(&mut self, path: &usvg::Path) -> io::Result<()> {
        const OPAQUE: Opacities = Opacities { fill: 1.0, stroke: 1.0 };
        self.commands.save_state();
        let mut opacities = OPAQUE;
        if let Some(fill) = path.fill() {
            let [red, green, blue] = channels(flat_color(fill.paint())?);
            self.commands.set_fill_rgb(red, green, blue);
            opacities.fill = fill.opacity().get();
        }
        if let Some(stroke) = path.stroke() {
            self.set_stroke(stroke)?;
            opacities.stroke = stroke.opacity().get();
        }
        if opacities != OPAQUE {
            let name = self.resources.register_opacities(opacities);
            self.commands.set_parameters(Name(name.as_bytes()));
        }
        self.trace(path.data())?;
        match (path.fill().map(usvg::Fill::rule), path.stroke()) {
            (Some(usvg::FillRule::NonZero), Some(_)) => self.commands.fill_nonzero_and_stroke(),
            (Some(usvg::FillRule::NonZero), None) => self.commands.fill_nonzero(),
            (Some(usvg::FillRule::EvenOdd), _) => return Err(unsupported("an even-odd fill")),
            (None, Some(_)) => self.commands.stroke(),
            (None, None) => self.commands.end_path(),
        };
        self.commands.restore_state();
        Ok(())
    }

    fn set_stroke(&mut self, stroke: &usvg::Stroke) -> io::Result<()> {
        let [red, green, blue] = channels(flat_color(stroke.paint())?);
        let cap = match stroke.linecap() {
            usvg::LineCap::Butt => LineCapStyle::ButtCap,
            usvg::LineCap::Round => LineCapStyle::RoundCap,
            usvg::LineCap::Square => LineCapStyle::ProjectingSquareCap,
        };
        let join = match stroke.linejoin() {
            usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => LineJoinStyle::MiterJoin,
            usvg::LineJoin::Round => LineJoinStyle::RoundJoin,
            usvg::LineJoin::Bevel => LineJoinStyle::BevelJoin,
        };
        self.commands
            .set_stroke_rgb(red, green, blue)
            .set_line_width(stroke.width().get())
            .set_line_cap(cap)
            .set_line_join(join)
            .set_miter_limit(stroke.miterlimit().get());
        if let Some(dashes) = stroke.dasharray() {
            self.commands.set_dash_pattern(dashes.iter().copied(), stroke.dashoffset());
        }
        Ok(())
    }

    /// Writes the outline of a path, for the next command to fill or to stroke.
    fn trace(&mut self, outline: &tiny_skia::Path) -> io::Result<()> {
        for segment in outline.segments() {
            match segment {
                PathSegment::MoveTo(end) => self.commands.move_to(end.x, end.y),
                PathSegment::LineTo(end) => self.commands.line_to(end.x, end.y),
                PathSegment::CubicTo(first, second, end) => {
                    self.commands.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y)
                }
                // Only glyphs have these, and the text is set aside.
                PathSegment::QuadTo(..) => return Err(unsupported("a quadratic curve")),
                PathSegment::Close => self.commands.close_path(),
            };
        }
        Ok(())
    }
}

fn flat_color(paint: &usvg::Paint) -> io::Result<Rgb> {
    match paint {
        usvg::Paint::Color(color) => Ok(Rgb([color.red, color.green, color.blue])),
        _ => Err(unsupported("a gradient or a pattern")),
    }
}

/// Red, green and blue, from 0 to 1.
fn channels(color: Rgb) -> [f32; 3] {
    color.0.map(|channel| f32::from(channel) / 255.0)
}

#[expect(clippy::cast_possible_truncation, reason = "a page needs few digits")]
fn to_f32(number: f64) -> f32 {
    number as f32
}

fn unsupported(feature: &str) -> io::Error {
    io::Error::other(Error::internal(format!("the PDF writer cannot draw {feature}")))
}
