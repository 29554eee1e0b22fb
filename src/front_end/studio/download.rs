//! Makes the files of the studio's Download menu.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::jobs::{LimitsFor, SHORT_WAIT, lenient_setup, picture_options, solve_options};
use crate::{Error, Export, ExportFormat, Labels, Layout, Picture, PictureFormat, Puzzle, Spec};

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "lowercase")]
pub(super) enum DownloadFormat {
    Toml,
    Dot,
    Svg,
    Gif,
    Html,
}

/// Returns the file as a string, or for a GIF as a list of bytes.
pub(super) fn download(
    spec: &Spec,
    format: DownloadFormat,
    limits: LimitsFor<'_>,
) -> Result<Value, Error> {
    let not_written = |error: std::io::Error| {
        Error::invalid(
            format!("the file was not made: {error}"),
            "download the puzzle file, and give it to `kgraph render`",
        )
    };
    let mut bytes = Vec::new();
    let format = match format {
        DownloadFormat::Toml => return Ok(spec.to_toml().into()),
        DownloadFormat::Dot => {
            let export = Export::moves(&lenient_setup(spec)?, Layout::Untangled, Labels::Names)?;
            export.write(ExportFormat::Dot, &mut bytes).map_err(not_written)?;
            return Ok(String::from_utf8_lossy(&bytes).into());
        }
        DownloadFormat::Svg => PictureFormat::Svg,
        DownloadFormat::Gif => PictureFormat::Gif,
        DownloadFormat::Html => PictureFormat::Html,
    };
    let setup = lenient_setup(spec)?;
    let picture = if spec.start.is_empty() {
        Picture::of_setup(&setup, picture_options(format))?
    } else {
        let puzzle = Puzzle::new(spec)?;
        let outcome = crate::solve(&puzzle, &solve_options(limits(SHORT_WAIT)))?;
        Picture::of_puzzle(&puzzle, &outcome, None, picture_options(format))?
    };
    picture.write_within(&mut bytes, &limits(Duration::MAX)).map_err(not_written)?;
    Ok(if format == PictureFormat::Gif {
        bytes.into()
    } else {
        String::from_utf8_lossy(&bytes).into()
    })
}
