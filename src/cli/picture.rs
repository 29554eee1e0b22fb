//! Writes a picture to a file, for the commands that can draw.

use std::path::Path;

use kgraph::Picture;
use kgraph::PictureFormat::{self, Gif, Html, Pdf, Png, Svg};
use kgraph::front_end::Keywords;

use super::arguments::{LimitArgs, by_extension};
use super::failure::Failure;
use super::messages::warn;
use super::output::OutputFile;

pub const STILL: &[PictureFormat] = &[Svg, Png, Pdf];
pub const STILL_OR_ANIMATED: &[PictureFormat] = &[Svg, Png, Pdf, Gif];
pub const ALL: &[PictureFormat] = &[Svg, Png, Pdf, Gif, Html];

/// The format, among those that are `allowed`, that the extension of `path` names.
pub fn format_of(path: &Path, allowed: &[PictureFormat]) -> Result<PictureFormat, Failure> {
    let extensions: Vec<_> = allowed.iter().map(|&format| (format.keyword(), format)).collect();
    by_extension(path, &extensions)
}

pub fn draw(picture: &Picture, file: &OutputFile<'_>, limits: &LimitArgs) -> Result<(), Failure> {
    warn_of_missing(picture.missing_characters());
    limits.watch_output(|limits| file.write(|out| picture.write_within(out, &limits)))
}

/// Warns of the characters in users' text that the font has no glyph for, if there are any.
pub fn warn_of_missing(characters: Vec<char>) {
    let missing: String = characters.into_iter().take(20).collect();
    if !missing.is_empty() {
        warn(&format!("the picture's font lacks the characters {missing}, so they show as boxes"));
    }
}
