//! Pictures as bytes.

use kgraph::{Error, Picture, PictureFormat, PictureOptions, View};
use pyo3::prelude::*;

use crate::arguments::{Choices, one_of};
use crate::errors::Fallible;
use crate::work::{LimitArgs, run};

const FORMATS: Choices<PictureFormat> = &[
    ("svg", PictureFormat::Svg),
    ("png", PictureFormat::Png),
    ("pdf", PictureFormat::Pdf),
    ("gif", PictureFormat::Gif),
    ("html", PictureFormat::Html),
];

const VIEWS: Choices<View> = &[
    ("both", View::Both),
    ("board", View::Board),
    ("graph", View::Graph),
    ("overlay", View::Overlay),
    ("overlay+graph", View::OverlayAndGraph),
    ("strip", View::Strip),
    ("graph-strip", View::GraphStrip),
    ("states", View::States),
];

/// The format and the view.
#[derive(FromPyObject)]
pub struct PictureArgs(String, String);

pub fn drawn(
    py: Python<'_>,
    PictureArgs(format, view): &PictureArgs,
    picture: impl FnOnce(PictureOptions) -> Result<Picture, Error> + Send + 'static,
) -> Fallible<Vec<u8>> {
    let mut options = PictureOptions::default();
    options.format = one_of("format", format, FORMATS)?;
    options.view = one_of("view", view, VIEWS)?;
    run(py, LimitArgs::default(), move |limits| {
        let mut bytes = Vec::new();
        picture(options)?.write_within(&mut bytes, &limits)?;
        Ok(bytes)
    })
}
