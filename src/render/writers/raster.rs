//! Turns a drawing into pixels, with resvg.
//!
//! Parsed SVG takes many times the memory of its text, and the pixels of a large picture take more
//! still. So a picture is drawn one *block* of pixels at a time, from only the fragments of SVG
//! that touch the block. That keeps the memory from growing with the picture.

use std::io;
use std::ops::Range;

use itertools::Itertools;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::error::Error;
use crate::graph::Point;
use crate::limits::Budget;
use crate::number::{fit, float, whole};
use crate::palette::Rgb;
use crate::render::paint::{BoundingBox, SvgDrawing};

const MAX_PIXELS: f64 = 40e6;
const MAX_SIDE: f64 = 30_000.0;
/// The most pixels in a band of whole rows, which are held in memory together.
const MAX_BAND_PIXELS: usize = 1 << 20;
/// The side of a block, measured on the page before it is scaled. It bounds how much SVG is parsed
/// at once.
const BLOCK_SIDE: f64 = 700.0;

/// The red, green and blue of a pixel.
pub(super) type Pixel = [u8; 3];

/// Refuses a picture whose `size` in pixels is too large.
pub(crate) fn check_size(size: Point) -> Result<(), Error> {
    // The options already limit the width.
    if size.x * size.y > MAX_PIXELS || size.y > MAX_SIDE {
        return Err(Error::too_large(
            format!("a picture of {:.0}x{:.0} pixels is too large", size.x, size.y),
            "ask for a width that keeps it within 40 million pixels, and 30,000 high",
        ));
    }
    Ok(())
}

/// The largest scale at which a page of this size is not too large.
pub(super) fn largest_scale(size: Point) -> f64 {
    (MAX_PIXELS / (size.x * size.y)).sqrt().min(MAX_SIDE / size.x.max(size.y))
}

pub(super) fn parse_svg(svg: &[u8]) -> io::Result<usvg::Tree> {
    let svg = std::str::from_utf8(svg).map_err(io::Error::other)?;
    usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default())
        .map_err(io::Error::other)
}

/// A rectangle of an image's pixels.
pub(super) struct PixelBlock {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl PixelBlock {
    /// The row and the column of each pixel, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        self.rows.clone().cartesian_product(self.columns.clone())
    }
}

/// The pixels of an image that shows a page at some scale.
#[derive(Clone, Copy)]
pub(super) struct PixelGrid {
    pub width: usize,
    pub height: usize,
    scale: f64,
}

impl PixelGrid {
    pub fn new(page_size: Point, scale: f64) -> Self {
        // A width that was asked for must not lose a pixel to rounding.
        let scaled = |length: f64| whole(length * scale + 1e-6).max(1);
        Self { width: scaled(page_size.x), height: scaled(page_size.y), scale }
    }

    fn block_side(self) -> usize {
        whole(BLOCK_SIDE * self.scale).max(1)
    }

    /// Blocks that cover every pixel which something within `bounds` can touch. That includes one
    /// more pixel on each side, for smoothed edges.
    pub fn blocks_over(self, bounds: BoundingBox) -> impl Iterator<Item = PixelBlock> {
        let side = self.block_side();
        let spans = move |low: f64, high: f64, length: usize| {
            let start = whole(low * self.scale - 1.0).min(length);
            let end = whole(high * self.scale + 2.0).min(length);
            (start..end).step_by(side).map(move |first| first..end.min(first + side))
        };
        let BoundingBox { top_left, bottom_right } = bounds;
        spans(top_left.y, bottom_right.y, self.height)
            .cartesian_product(spans(top_left.x, bottom_right.x, self.width))
            .map(|(rows, columns)| PixelBlock { columns, rows })
    }

    /// Draws one block, and returns its pixels row by row. `background` gives the colour under the
    /// drawing at each row and column of the image.
    #[expect(clippy::cast_possible_truncation, reason = "a transform needs few digits")]
    pub fn draw_block(
        self,
        drawing: &SvgDrawing,
        block: &PixelBlock,
        background: impl Fn(usize, usize) -> Pixel,
    ) -> io::Result<Vec<Pixel>> {
        let PixelBlock { columns, rows } = block;
        let Some(mut image) = Pixmap::new(fit(columns.len()), fit(rows.len())) else {
            return Ok(Vec::new());
        };
        for (line, row) in image.data_mut().chunks_mut(4 * columns.len()).zip(rows.clone()) {
            for (pixel, column) in line.chunks_mut(4).zip(columns.clone()) {
                let [red, green, blue] = background(row, column);
                pixel.copy_from_slice(&[red, green, blue, u8::MAX]);
            }
        }
        let top_left = Point::new(float(columns.start), float(rows.start));
        let bottom_right = Point::new(float(columns.end), float(rows.end));
        let one_pixel = 1.0 / self.scale;
        let window = BoundingBox::around(top_left * one_pixel, bottom_right * one_pixel, one_pixel);
        let tree = parse_svg(&drawing.svg_within(window)?)?;
        let page_to_block = Transform::from_scale(self.scale as f32, self.scale as f32)
            .post_translate(-top_left.x as f32, -top_left.y as f32);
        resvg::render(&tree, page_to_block, &mut image.as_mut());
        Ok(image.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect())
    }

    /// Draws the whole image, and passes it to `take` in bands of whole rows, from the top down.
    pub fn draw_in_bands(
        self,
        drawing: &SvgDrawing,
        budget: &Budget,
        mut take: impl FnMut(&[Pixel]) -> io::Result<()>,
    ) -> io::Result<()> {
        let side = self.block_side();
        let band_height = (MAX_BAND_PIXELS / self.width).clamp(1, side);
        for top in (0..self.height).step_by(band_height) {
            budget.report_visits("drawing rows of pixels", top);
            let rows = top..self.height.min(top + band_height);
            let mut band = vec![Pixel::default(); self.width * rows.len()];
            for left in (0..self.width).step_by(side) {
                budget.check().map_err(io::Error::other)?;
                let columns = left..self.width.min(left + side);
                let block = PixelBlock { columns: columns.clone(), rows: rows.clone() };
                let pixels = self.draw_block(drawing, &block, |_, _| Rgb::PAPER.0)?;
                for (row, part) in band.chunks_mut(self.width).zip(pixels.chunks(columns.len())) {
                    row[columns.clone()].copy_from_slice(part);
                }
            }
            take(&band)?;
        }
        Ok(())
    }
}
