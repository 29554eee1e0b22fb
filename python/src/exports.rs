//! Graphs in the formats of other tools.

use kgraph::{Error, Export, ExportFormat, Labels, Layout};
use pyo3::prelude::*;

use crate::arguments::keyword;
use crate::errors::Fallible;
use crate::work::{LimitArgs, run};

/// The format, the layout and the labels.
#[derive(FromPyObject)]
pub struct ExportArgs(String, String, String);

/// Builds an `export` with these arguments, and returns the text of its file.
pub fn exported(
    py: Python<'_>,
    ExportArgs(format, layout, labels): &ExportArgs,
    export: impl FnOnce(Layout, Labels) -> Result<Export, Error> + Send + 'static,
) -> Fallible<String> {
    let format: ExportFormat = keyword("format", format)?;
    let (layout, labels) = (keyword("layout", layout)?, keyword("labels", labels)?);
    run(py, LimitArgs::default(), move |_| {
        let mut bytes = Vec::new();
        export(layout, labels)?.write(format, &mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    })
}
