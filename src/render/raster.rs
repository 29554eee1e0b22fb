//! Drawings to pixels, a tile at a time so that memory does not grow with the picture; and PNG.

use std::io::{self, Write};
use std::ops::Range;

use itertools::Itertools;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::drawing::{Area, Drawing};
use crate::error::Error;
use crate::graph::Point;
use crate::limits::Budget;
use crate::number::{fit, float};

/// A PNG is drawn at twice its nominal size, as far as this many pixels allow.
const MOST_PIXELS: f64 = 40e6;
const LONGEST_SIDE: f64 = 30_000.0;
/// The most pixels that are held at once, and the most of the page that is parsed at once.
const BAND_PIXELS: usize = 1 << 20;
const TILE_SIDE: f64 = 700.0;

pub(super) type Rgb = [u8; 3];

/// A rectangle of pixels.
#[derive(Clone)]
pub(super) struct Patch {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

/// A page in pixels.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub width: usize,
    pub height: usize,
    scale: f64,
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the cast saturates")]
fn pixels(length: f64) -> usize {
    length as usize
}

impl Grid {
    pub fn new(size: Point, scale: f64) -> Self {
        // A width that was asked for must not lose a pixel to rounding.
        let scaled = |length: f64| pixels(length * scale + 1e-6).max(1);
        Self { width: scaled(size.x), height: scaled(size.y), scale }
    }

    /// The pixels that something within `area` can touch, in tiles small enough to draw at once.
    pub fn tiles(self, area: Area) -> impl Iterator<Item = Patch> {
        let side = self.tile_side();
        let spans = move |low: f64, high: f64, most: usize| {
            let start = pixels(low * self.scale - 1.0).min(most);
            let end = pixels(high * self.scale + 2.0).min(most);
            (start..end).step_by(side).map(move |first| first..end.min(first + side))
        };
        spans(area.low.y, area.high.y, self.height)
            .cartesian_product(spans(area.low.x, area.high.x, self.width))
            .map(|(rows, columns)| Patch { columns, rows })
    }

    fn tile_side(self) -> usize {
        pixels(TILE_SIDE * self.scale).max(1)
    }

    /// Draws one tile over what `under` gives for each column and row, and returns it row by row.
    #[expect(clippy::cast_possible_truncation, reason = "a transform needs few digits")]
    pub fn paint(
        self,
        drawing: &Drawing,
        Patch { columns, rows }: &Patch,
        under: impl Fn(usize, usize) -> Rgb,
    ) -> io::Result<Vec<Rgb>> {
        let Some(mut image) = Pixmap::new(fit(columns.len()), fit(rows.len())) else {
            return Ok(Vec::new());
        };
        for (line, row) in image.data_mut().chunks_mut(4 * columns.len()).zip(rows.clone()) {
            for (pixel, column) in line.chunks_mut(4).zip(columns.clone()) {
                let [red, green, blue] = under(column, row);
                pixel.copy_from_slice(&[red, green, blue, u8::MAX]);
            }
        }
        let low = Point::new(float(columns.start), float(rows.start));
        let high = Point::new(float(columns.end), float(rows.end));
        let window =
            Area::around(low * (1.0 / self.scale), high * (1.0 / self.scale), 1.0 / self.scale);
        let mut svg = Vec::new();
        drawing.write(Some(window), 1.0, &mut svg)?;
        let svg = std::str::from_utf8(&svg).map_err(io::Error::other)?;
        let tree =
            usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default())
                .map_err(io::Error::other)?;
        let transform = Transform::from_scale(self.scale as f32, self.scale as f32)
            .post_translate(-low.x as f32, -low.y as f32);
        resvg::render(&tree, transform, &mut image.as_mut());
        Ok(image.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect())
    }

    /// Draws the whole page, and hands it over in bands of whole rows from the top.
    pub fn paint_bands(
        self,
        drawing: &Drawing,
        budget: &Budget,
        mut take: impl FnMut(&[Rgb]) -> io::Result<()>,
    ) -> io::Result<()> {
        let side = self.tile_side();
        let band_height = (BAND_PIXELS / self.width).clamp(1, side);
        for top in (0..self.height).step_by(band_height) {
            budget.report_visits("drawing rows of pixels", top);
            let rows = top..self.height.min(top + band_height);
            let mut band = vec![Rgb::default(); self.width * rows.len()];
            for left in (0..self.width).step_by(side) {
                budget.check().map_err(io::Error::other)?;
                let tile = Patch { columns: left..self.width.min(left + side), rows: rows.clone() };
                let painted = self.paint(drawing, &tile, |_, _| [u8::MAX; 3])?;
                for (line, part) in
                    band.chunks_mut(self.width).zip(painted.chunks(tile.columns.len()))
                {
                    line[tile.columns.clone()].copy_from_slice(part);
                }
            }
            take(&band)?;
        }
        Ok(())
    }
}

pub(super) fn check_size(size: Point) -> Result<(), Error> {
    if size.x * size.y > MOST_PIXELS || size.y > LONGEST_SIDE {
        return Err(Error::too_large(
            format!("a picture of {:.0}x{:.0} pixels is too large", size.x, size.y),
            "ask for a width that keeps it within 40 million pixels, and 30,000 high",
        ));
    }
    Ok(())
}

pub(super) fn write_png(
    drawing: &Drawing,
    scale: Option<f64>,
    budget: &Budget,
    out: &mut dyn Write,
) -> io::Result<()> {
    let size = drawing.size;
    let largest = (MOST_PIXELS / (size.x * size.y)).sqrt().min(LONGEST_SIDE / size.x.max(size.y));
    let grid = Grid::new(size, scale.unwrap_or(largest.min(2.0)));
    let mut encoder = png::Encoder::new(out, fit(grid.width), fit(grid.height));
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    grid.paint_bands(drawing, budget, |band| stream.write_all(band.as_flattened()))?;
    stream.finish()?;
    Ok(writer.finish()?)
}
