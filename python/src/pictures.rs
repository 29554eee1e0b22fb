//! Pictures as bytes.

use kgraph::{Error, Picture, PictureOptions};
use pyo3::prelude::*;

use crate::arguments::keyword;
use crate::errors::Fallible;
use crate::work::{LimitArgs, run};

/// The format and the view.
#[derive(FromPyObject)]
pub struct PictureArgs(String, String);

/// Lays out a `picture` with these arguments, and returns the bytes of its file.
pub fn drawn(
    py: Python<'_>,
    PictureArgs(format, view): &PictureArgs,
    picture: impl FnOnce(PictureOptions) -> Result<Picture, Error> + Send + 'static,
) -> Fallible<Vec<u8>> {
    let mut options = PictureOptions::default();
    options.format = keyword("format", format)?;
    options.view = keyword("view", view)?;
    run(py, LimitArgs::default(), move |limits| {
        let mut bytes = Vec::new();
        picture(options)?.write_within(&mut bytes, &limits)?;
        Ok(bytes)
    })
}
