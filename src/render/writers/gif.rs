//! Writes an animation as GIF.
//!
//! The backdrop is turned into pixels once. For each frame, the writer finds the fragments of SVG
//! that differ from the frame before, and redraws only the pixels under them. The file gets only
//! the pixels that really changed: the others are transparent, so the frame before shows through.
//! Each frame is written at once, so memory does not grow with the number of frames.

use std::io::{self, Write};

use fixedbitset::FixedBitSet;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::raster::{Pixel, PixelBlock, PixelGrid};
use crate::limits::{Budget, Lease};
use crate::number::fit;
use crate::palette::Rgb;
use crate::render::layout::Scene;
use crate::render::paint::{self, AnimationFrame, Backdrop, BoundingBox, SvgDrawing};

/// Unless a width is asked for, a larger picture is scaled down to this many pixels on each side.
const USUAL_MAX_SIDE: f64 = 1600.0;
/// Three bytes for the backdrop, one for the screen, and one for the frame that is being written.
const BYTES_PER_PIXEL: usize = 5;
/// Enough for the pixels of any GIF of the usual size. It is not counted against the memory limit.
const UNCOUNTED_BYTES: usize = 13 << 20;
/// The palette index of a transparent pixel.
const TRANSPARENT: u8 = 255;

pub(crate) fn write(
    scene: &Scene,
    scale: Option<f64>,
    budget: &Budget,
    out: &mut dyn Write,
) -> io::Result<()> {
    let scale = scale.unwrap_or((USUAL_MAX_SIDE / scene.size.x.max(scene.size.y)).min(1.0));
    let mut writer = GifWriter::new(&paint::backdrop(scene), scale, budget, out)?;
    paint::frames(scene, &mut |frame| writer.add_frame(frame))?;
    writer.encoder.into_inner().map(drop).map_err(io::Error::other)
}

/// The colours that the GIF can show, and a cache of the nearest one to each colour that was met.
struct GifPalette {
    colors: Vec<Pixel>,
    nearest: HashMap<Pixel, u8>,
}

impl GifPalette {
    /// The given colours, and four blends between each two of them, for smoothed edges. Eleven
    /// colours make 231 entries. Twelve would not fit among the 256 of a GIF.
    fn new(colors: &[Rgb]) -> Self {
        let blend = |Rgb(one), Rgb(other), fifths: u16| -> Pixel {
            std::array::from_fn(|channel| {
                let (one, other) = (u16::from(one[channel]), u16::from(other[channel]));
                fit((one * fifths + other * (5 - fifths)) / 5)
            })
        };
        let pairs = colors.iter().copied().array_combinations();
        let blends =
            pairs.flat_map(|[one, other]| (0..=5).map(move |fifths| blend(one, other, fifths)));
        Self { colors: blends.unique().collect(), nearest: HashMap::default() }
    }

    /// The index of the entry that is nearest to `color`.
    fn index_of(&mut self, color: Pixel) -> u8 {
        let squared_distance = |entry: &Pixel| {
            let differences = entry.iter().zip(color).map(|(one, other)| one.abs_diff(other));
            differences.map(|difference| u32::from(difference).pow(2)).sum::<u32>()
        };
        let search = || fit(self.colors.iter().map(squared_distance).position_min().unwrap_or(0));
        *self.nearest.entry(color).or_insert_with(search)
    }

    /// The colour table for the file. It is padded, so that it has an entry for [`TRANSPARENT`].
    fn table(&self) -> Vec<u8> {
        self.colors.iter().copied().pad_using(256, |_| [0; 3]).flatten().collect()
    }
}

struct GifWriter<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    budget: &'a Budget,
    grid: PixelGrid,
    palette: GifPalette,
    /// The pixels of the backdrop, row by row.
    backdrop: Vec<Pixel>,
    /// The palette index of each pixel that a viewer sees after the frames so far.
    screen: Vec<u8>,
    previous_frame: Option<SvgDrawing>,
    frames_written: usize,
    _lease: Lease,
}

impl<'a> GifWriter<'a> {
    fn new(
        backdrop: &Backdrop,
        scale: f64,
        budget: &'a Budget,
        out: &'a mut dyn Write,
    ) -> io::Result<Self> {
        let grid = PixelGrid::new(backdrop.drawing.size, scale);
        let bytes = (BYTES_PER_PIXEL * grid.width * grid.height).saturating_sub(UNCOUNTED_BYTES);
        let lease = budget.require(bytes, "a GIF of this size").map_err(io::Error::other)?;
        let mut pixels = Vec::with_capacity(grid.width * grid.height);
        grid.draw_in_bands(&backdrop.drawing, budget, |band| {
            pixels.extend_from_slice(band);
            Ok(())
        })?;
        let mut palette = GifPalette::new(&backdrop.colors);
        let mut encoder =
            gif::Encoder::new(out, fit(grid.width), fit(grid.height), &palette.table())
                .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let screen = pixels.iter().map(|&pixel| palette.index_of(pixel)).collect();
        Ok(Self {
            encoder,
            budget,
            grid,
            palette,
            backdrop: pixels,
            screen,
            previous_frame: None,
            frames_written: 0,
            _lease: lease,
        })
    }

    fn add_frame(&mut self, AnimationFrame { drawing, delay }: AnimationFrame) -> io::Result<()> {
        self.budget.report_visits("drawing frames", self.frames_written);
        let (block, indices) = if let Some(previous) = &self.previous_frame {
            let changed = self.redraw(&drawing, differing_regions(previous, &drawing))?;
            self.changes_only(&changed)
        } else {
            // The first frame has all the pieces. Their regions are not merged, because all of the
            // SVG in one block is parsed at once.
            self.redraw(&drawing, fragments(&drawing).map(|(_, bounds)| bounds).collect())?;
            // A GIF has no backdrop of its own, so this frame must hold the whole screen.
            let PixelGrid { width, height, .. } = self.grid;
            (PixelBlock { columns: 0..width, rows: 0..height }, self.screen.clone())
        };
        self.previous_frame = Some(drawing);
        self.frames_written += 1;
        let frame = gif::Frame {
            delay,
            transparent: Some(TRANSPARENT),
            top: fit(block.rows.start),
            left: fit(block.columns.start),
            width: fit(block.columns.len()),
            height: fit(block.rows.len()),
            buffer: indices.into(),
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    /// Updates `regions` of the screen to show `drawing` over the backdrop. Returns the pixels that
    /// changed.
    fn redraw(
        &mut self,
        drawing: &SvgDrawing,
        regions: Vec<BoundingBox>,
    ) -> io::Result<FixedBitSet> {
        let grid = self.grid;
        let mut changed = FixedBitSet::with_capacity(self.screen.len());
        for block in regions.into_iter().flat_map(|region| grid.blocks_over(region)) {
            self.budget.check().map_err(io::Error::other)?;
            let backdrop = |row: usize, column: usize| self.backdrop[row * grid.width + column];
            let colors = grid.draw_block(drawing, &block, backdrop)?;
            for ((row, column), color) in block.pixels().zip(colors) {
                let pixel = row * grid.width + column;
                let index = self.palette.index_of(color);
                if std::mem::replace(&mut self.screen[pixel], index) != index {
                    changed.insert(pixel);
                }
            }
        }
        Ok(changed)
    }

    /// The smallest block around the `changed` pixels, and its palette indices row by row. All
    /// other pixels in it are transparent. If nothing changed, it is one transparent pixel.
    fn changes_only(&self, changed: &FixedBitSet) -> (PixelBlock, Vec<u8>) {
        let width = self.grid.width;
        let span = |coordinate: &dyn Fn(usize) -> usize| {
            let extremes = changed.ones().map(coordinate).minmax();
            let (low, high) = extremes.into_option().unwrap_or_default();
            low..high + 1
        };
        let (rows, columns) = (span(&|pixel| pixel / width), span(&|pixel| pixel % width));
        let mut indices = vec![TRANSPARENT; rows.len() * columns.len()];
        for pixel in changed.ones() {
            let (row, column) = (pixel / width - rows.start, pixel % width - columns.start);
            indices[row * columns.len() + column] = self.screen[pixel];
        }
        (PixelBlock { columns, rows }, indices)
    }
}

/// What a fragment looks like: the opening of its layer, which places it, and its own SVG.
type Appearance<'a> = [&'a str; 2];

fn fragments(drawing: &SvgDrawing) -> impl Iterator<Item = (Appearance<'_>, BoundingBox)> {
    drawing.layers.iter().flat_map(|layer| {
        layer.fragments.iter().map(|fragment| ([&*layer.opening, &*fragment.svg], fragment.bounds))
    })
}

/// Regions that cover every fragment which only one of two drawings has. A fragment joins a region
/// that it overlaps, so that few pixels are drawn twice.
fn differing_regions(old: &SvgDrawing, new: &SvgDrawing) -> Vec<BoundingBox> {
    let mut regions: Vec<BoundingBox> = Vec::new();
    for (one, other) in [(old, new), (new, old)] {
        let in_other: HashSet<_> = fragments(other).map(|(appearance, _)| appearance).collect();
        for (_, bounds) in fragments(one).filter(|(appearance, _)| !in_other.contains(appearance)) {
            match regions.iter_mut().find(|region| region.overlaps(bounds)) {
                Some(region) => *region = region.union(bounds),
                None => regions.push(bounds),
            }
        }
    }
    regions
}
