//! SVG to pixels, and PNG.

use std::io::{self, Write};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::scene::Scene;
use super::svg;

/// A PNG is drawn at twice its nominal size, as far as this many pixels allow.
const MOST_PIXELS: f64 = 40e6;
const LONGEST_SIDE: f64 = 30_000.0;

/// A blank image of the scene at `scale`.
#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "sides are positive and capped"
)]
pub(super) fn blank(scene: &Scene, scale: f64) -> io::Result<Pixmap> {
    let side = |length: f64| ((length * scale) as u32).max(1);
    Pixmap::new(side(scene.size.x), side(scene.size.y))
        .ok_or_else(|| io::Error::other("the picture is too large"))
}

#[expect(clippy::cast_possible_truncation, reason = "a scale needs few digits")]
pub(super) fn paint(image: &mut Pixmap, svg: &str, scale: f64) -> io::Result<()> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default())
        .map_err(io::Error::other)?;
    resvg::render(&tree, Transform::from_scale(scale as f32, scale as f32), &mut image.as_mut());
    Ok(())
}

pub(super) fn write_png(scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let scale = (MOST_PIXELS / (scene.size.x * scene.size.y))
        .sqrt()
        .min(LONGEST_SIDE / scene.size.x.max(scene.size.y))
        .min(2.0);
    let mut image = blank(scene, scale)?;
    paint(&mut image, &svg::still(scene), scale)?;
    out.write_all(&image.encode_png().map_err(io::Error::other)?)
}
