//! The solution as a GIF. Each frame holds only the pixels that changed, and is written at once.

use std::io::{self, Write};

use foldhash::HashMap;
use itertools::Itertools;
use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

use super::lettering::Weight;
use super::raster::{blank, paint};
use super::scene::{Line, Scene};
use super::svg::Canvas;
use crate::markup::Theme;
use crate::number::fit;
use crate::puzzle::Metric;

const LONGEST_SIDE: f64 = 1600.0;
/// How far a piece has come in each frame of a move.
const SHARES: [f64; 5] = [0.12, 0.36, 0.64, 0.88, 1.0];
/// Delays, in hundredths of a second.
const IN_FLIGHT: u16 = 5;
const MID_WALK: u16 = 14;
const AFTER_WALK: u16 = 55;
const AT_THE_ENDS: u16 = 220;
const UNCHANGED: u8 = 255;

pub(super) fn write(scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let (story, scale) = (&scene.story, (LONGEST_SIDE / scene.size.x.max(scene.size.y)).min(1.0));
    let over = |base: &Pixmap, draw: &dyn Fn(&mut Canvas<'_>)| {
        let (mut image, mut canvas) = (base.clone(), Canvas::new(scene));
        draw(&mut canvas);
        paint(&mut image, &canvas.finish(), scale).map(|()| image)
    };
    let backdrop = over(&blank(scene, scale)?, &|canvas| canvas.backdrop(&[]))?;
    let mut reel = Reel::new(&backdrop, out)?;
    let mut occupants = story.start();
    let opening = over(&backdrop, &|canvas| {
        scene.panels.iter().for_each(|panel| canvas.pieces(panel, &occupants));
        canvas.line(&scene.status);
    })?;
    reel.add(opening, AT_THE_ENDS)?;

    let plays = story.walks().count();
    let moves = story.walks().enumerate().flat_map(|(play, walk)| {
        walk.iter().enumerate().map(move |(index, &step)| (play, step, index + 1 == walk.len()))
    });
    for (index, (play, step, ends_walk)) in moves.enumerate() {
        let Some(kind) = occupants[step.0].take() else {
            unreachable!("the solution has been replayed")
        };
        let play = if story.setup.rules.metric == Metric::Plays {
            format!("Play {} of {plays}   ", play + 1)
        } else {
            String::new()
        };
        let text = format!(
            "{play}Move {} of {}   {}-{}",
            index + 1,
            story.moves.len(),
            story.labels[step.0],
            story.labels[step.1]
        );
        let resting = over(&backdrop, &|canvas| {
            for panel in &scene.panels {
                canvas.highlight(panel, step);
                canvas.pieces(panel, &occupants);
            }
            canvas.line(&Line {
                text: text.clone(),
                size: 1.2 * scene.status.size,
                weight: Weight::Bold,
                ink: Theme::INK,
                ..scene.status
            });
        })?;
        for share in SHARES {
            let pause = if index + 1 == story.moves.len() {
                AT_THE_ENDS
            } else if ends_walk {
                AFTER_WALK
            } else {
                MID_WALK
            };
            let frame = over(&resting, &|canvas| {
                scene.panels.iter().for_each(|panel| canvas.moving(panel, kind, step, share));
            })?;
            reel.add(frame, if share < 1.0 { IN_FLIGHT } else { pause })?;
        }
        occupants[step.1] = Some(kind);
    }
    reel.encoder.into_inner().map(drop).map_err(io::Error::other)
}

struct Reel<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    /// The theme's colours, and the blends that smooth edges have between any two.
    palette: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 3], u8>,
    shown: Option<Pixmap>,
}

impl<'a> Reel<'a> {
    fn new(image: &Pixmap, out: &'a mut dyn Write) -> io::Result<Self> {
        let blend = |a: Theme, b: Theme, fifths: u16| {
            std::array::from_fn(|channel| {
                fit((u16::from(a.0[channel]) * fifths + u16::from(b.0[channel]) * (5 - fifths)) / 5)
            })
        };
        let pairs =
            (0..Theme::ALL.len()).flat_map(|a| (0..a).map(move |b| (Theme::ALL[a], Theme::ALL[b])));
        let palette: Vec<[u8; 3]> = pairs
            .flat_map(|(a, b)| (0..=5).map(move |fifths| blend(a, b, fifths)))
            .unique()
            .collect();
        let table = palette.iter().copied().pad_using(256, |_| [0; 3]).flatten().collect_vec();
        let mut encoder = gif::Encoder::new(out, fit(image.width()), fit(image.height()), &table)
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, palette, nearest: HashMap::default(), shown: None })
    }

    fn index(&mut self, pixel: PremultipliedColorU8) -> u8 {
        let color = [pixel.red(), pixel.green(), pixel.blue()];
        let distance = |entry: &[u8; 3]| {
            entry.iter().zip(color).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
        };
        *self
            .nearest
            .entry(color)
            .or_insert_with(|| fit(self.palette.iter().map(distance).position_min().unwrap_or(0)))
    }

    fn add(&mut self, image: Pixmap, delay: u16) -> io::Result<()> {
        let (shown, stride) = (self.shown.take(), image.width() as usize);
        let is_new = |index: usize| {
            shown.as_ref().is_none_or(|shown| shown.pixels()[index] != image.pixels()[index])
        };
        let row_differs = |shown: &Pixmap, row: usize| {
            shown.data()[4 * row * stride..][..4 * stride]
                != image.data()[4 * row * stride..][..4 * stride]
        };
        let rows = (0..image.height() as usize)
            .filter(|&row| shown.as_ref().is_none_or(|shown| row_differs(shown, row)))
            .collect_vec();
        let (top, bottom) =
            rows.first().zip(rows.last()).map_or((0, 0), |(&top, &bottom)| (top, bottom));
        let has_news = |&column: &usize| rows.iter().any(|row| is_new(row * stride + column));
        let (left, right) =
            ((0..stride).find(has_news).unwrap_or(0), (0..stride).rfind(has_news).unwrap_or(0));
        let area = (top..=bottom).flat_map(|row| row * stride + left..=row * stride + right);
        let buffer = area
            .map(|index| if is_new(index) { self.index(image.pixels()[index]) } else { UNCHANGED })
            .collect_vec()
            .into();
        let (width, height) = (fit(right - left + 1), fit(bottom - top + 1));
        let frame = gif::Frame {
            delay,
            transparent: Some(UNCHANGED),
            top: fit(top),
            left: fit(left),
            width,
            height,
            buffer,
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::default()
        };
        self.shown = Some(image);
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }
}
