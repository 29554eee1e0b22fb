//! Writes a still picture as PNG. Rows are compressed as they are drawn, so the whole image is
//! never in memory.

use std::io::{self, Write};

use super::raster::{PixelGrid, largest_scale};
use crate::limits::Budget;
use crate::number::fit;
use crate::render::layout::Scene;
use crate::render::paint::{self, TextMode};

/// Unless a width is asked for, a PNG is drawn at twice its nominal size, to look sharp.
const USUAL_SCALE: f64 = 2.0;

pub(crate) fn write(
    scene: &Scene,
    scale: Option<f64>,
    budget: &Budget,
    out: &mut dyn Write,
) -> io::Result<()> {
    let drawing = paint::still(scene, TextMode::Outlines);
    let scale = scale.unwrap_or(largest_scale(scene.size).min(USUAL_SCALE));
    let grid = PixelGrid::new(scene.size, scale);
    let mut encoder = png::Encoder::new(out, fit(grid.width), fit(grid.height));
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    grid.draw_in_bands(&drawing, budget, |band| stream.write_all(band.as_flattened()))?;
    stream.finish()?;
    Ok(writer.finish()?)
}
