//! Writes a still picture as SVG.

use std::io::{self, Write};

use crate::render::layout::Scene;
use crate::render::paint::{self, TextMode};

pub(crate) fn write(scene: &Scene, scale: Option<f64>, out: &mut dyn Write) -> io::Result<()> {
    let mut buffered = io::BufWriter::new(out);
    paint::still(scene, TextMode::Outlines).write(scale.unwrap_or(1.0), &mut buffered)?;
    buffered.flush()
}
