//! A GIF of drawings over one backdrop. Each frame redraws only what has changed, and is written at
//! once.

use std::io::{self, Write};

use fixedbitset::FixedBitSet;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::drawing::{Area, Drawing};
use super::raster::{Grid, Patch, Rgb};
use crate::limits::{Budget, Lease};
use crate::markup::Theme;
use crate::number::fit;

const LONGEST_SIDE: f64 = 1600.0;
/// What the pixels of a GIF of that size take, which any limit allows.
const USUAL_BYTES: usize = 13 << 20;
const UNCHANGED: u8 = 255;

/// Up to eleven colours, and the blends that smooth edges have between any two.
struct Palette {
    colors: Vec<Rgb>,
    nearest: HashMap<Rgb, u8>,
}

impl Palette {
    fn new(inks: &[Theme]) -> Self {
        let blend = |a: Theme, b: Theme, fifths: u16| {
            std::array::from_fn(|channel| {
                fit((u16::from(a.0[channel]) * fifths + u16::from(b.0[channel]) * (5 - fifths)) / 5)
            })
        };
        let pairs = inks.iter().copied().array_combinations();
        let colors = pairs.flat_map(|[a, b]| (0..=5).map(move |fifths| blend(a, b, fifths)));
        Self { colors: colors.unique().collect(), nearest: HashMap::default() }
    }

    fn index(&mut self, color: Rgb) -> u8 {
        let distance = |entry: &Rgb| {
            entry.iter().zip(color).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
        };
        let search = || fit(self.colors.iter().map(distance).position_min().unwrap_or(0));
        *self.nearest.entry(color).or_insert_with(search)
    }
}

pub(super) struct Reel<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    budget: &'a Budget,
    grid: Grid,
    palette: Palette,
    backdrop: Vec<Rgb>,
    /// The palette index of each pixel on the screen.
    shown: Vec<u8>,
    last: Option<Drawing>,
    frames: usize,
    _lease: Lease,
}

impl<'a> Reel<'a> {
    pub fn new(
        backdrop: &Drawing,
        inks: &[Theme],
        scale: Option<f64>,
        budget: &'a Budget,
        out: &'a mut dyn Write,
    ) -> io::Result<Self> {
        let size = backdrop.size;
        let grid = Grid::new(size, scale.unwrap_or((LONGEST_SIDE / size.x.max(size.y)).min(1.0)));
        let bytes = (5 * grid.width * grid.height).saturating_sub(USUAL_BYTES);
        let lease = budget.require(bytes, "a GIF of this size").map_err(io::Error::other)?;
        let mut pixels = Vec::with_capacity(grid.width * grid.height);
        grid.paint_bands(backdrop, budget, |band| {
            pixels.extend_from_slice(band);
            Ok(())
        })?;
        let mut palette = Palette::new(inks);
        let table =
            palette.colors.iter().copied().pad_using(256, |_| [0; 3]).flatten().collect_vec();
        let mut encoder = gif::Encoder::new(out, fit(grid.width), fit(grid.height), &table)
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let shown = pixels.iter().map(|&pixel| palette.index(pixel)).collect();
        Ok(Self {
            encoder,
            budget,
            grid,
            palette,
            backdrop: pixels,
            shown,
            last: None,
            frames: 0,
            _lease: lease,
        })
    }

    /// Shows `drawing` over the backdrop for `delay` hundredths of a second.
    pub fn add(&mut self, drawing: Drawing, delay: u16) -> io::Result<()> {
        self.budget.report_visits("drawing frames", self.frames);
        self.frames += 1;
        let width = self.grid.width;
        let mut changed = FixedBitSet::with_capacity(self.shown.len());
        let grid = self.grid;
        let areas = differences(self.last.as_ref(), &drawing);
        for tile in areas.into_iter().flat_map(|area| grid.tiles(area)) {
            self.budget.check().map_err(io::Error::other)?;
            let painted = self
                .grid
                .paint(&drawing, &tile, |column, row| self.backdrop[row * width + column])?;
            for ((row, column), color) in tile.rows.cartesian_product(tile.columns).zip(painted) {
                let index = self.palette.index(color);
                if std::mem::replace(&mut self.shown[row * width + column], index) != index
                    && self.last.is_some()
                {
                    changed.insert(row * width + column);
                }
            }
        }
        let (Patch { columns, rows }, buffer) = if self.last.is_some() {
            self.patch(&changed)
        } else {
            (Patch { columns: 0..width, rows: 0..self.grid.height }, self.shown.clone())
        };
        self.last = Some(drawing);
        let frame = gif::Frame {
            delay,
            transparent: Some(UNCHANGED),
            top: fit(rows.start),
            left: fit(columns.start),
            width: fit(columns.len()),
            height: fit(rows.len()),
            buffer: buffer.into(),
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    /// The least rectangle around the `changed` pixels, with all others in it transparent.
    fn patch(&self, changed: &FixedBitSet) -> (Patch, Vec<u8>) {
        let pixels =
            || changed.ones().map(|pixel| (pixel / self.grid.width, pixel % self.grid.width));
        let span = |coordinate: fn((usize, usize)) -> usize| {
            let (low, high) = pixels().map(coordinate).minmax().into_option().unwrap_or_default();
            low..high + 1
        };
        let rows = span(|pixel| pixel.0);
        let columns = span(|pixel| pixel.1);
        let mut buffer = vec![UNCHANGED; rows.len() * columns.len()];
        for (row, column) in pixels() {
            buffer[(row - rows.start) * columns.len() + column - columns.start] =
                self.shown[row * self.grid.width + column];
        }
        (Patch { columns, rows }, buffer)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}

/// Areas that cover every fragment that only one of two drawings has.
fn differences(old: Option<&Drawing>, new: &Drawing) -> Vec<Area> {
    fn fragments(drawing: Option<&Drawing>) -> impl Iterator<Item = ((&str, &str), Area)> {
        drawing.into_iter().flat_map(|drawing| &drawing.layers).flat_map(|layer| {
            layer
                .fragments
                .iter()
                .map(|fragment| ((&*layer.opening, &*fragment.svg), fragment.area))
        })
    }
    let mut areas: Vec<Area> = Vec::new();
    for (one, other) in [(old, Some(new)), (Some(new), old)] {
        let shared: HashSet<_> = fragments(other).map(|(markup, _)| markup).collect();
        for (_, area) in fragments(one).filter(|(markup, _)| !shared.contains(markup)) {
            // The first frame has all pieces, and one area around those would be parsed all at
            // once.
            match areas.iter_mut().find(|known| old.is_some() && known.meets(area)) {
                Some(known) => *known = known.union(area),
                None => areas.push(area),
            }
        }
    }
    areas
}
