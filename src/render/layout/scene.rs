//! A picture whose parts all have their places.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use itertools::Itertools;

use super::font::Font;
use super::panel::Panel;
use super::text::TextLine;
use crate::graph::Point;
use crate::render::content::PictureContent;
use crate::render::options::PictureFormat;

#[derive(Debug)]
pub(crate) struct Scene {
    pub content: PictureContent,
    /// The width and height of the page, in pixels.
    pub size: Point,
    /// A strip has one panel for the start, and then one for each walk. Other views have one panel,
    /// or two side by side.
    pub panels: Vec<Panel>,
    /// The text that never changes: the title, notes, captions, legend and source.
    pub lines: Vec<TextLine>,
    /// The status line under the panels. It explains the goal marks or sums up a search, and in an
    /// animation it counts the moves. It has a place only in a picture that needs it.
    pub status: TextLine,
    /// The text that begins every ID in the picture's SVG.
    pub id_prefix: String,
}

impl Scene {
    pub(super) fn new(
        content: PictureContent,
        size: Point,
        panels: Vec<Panel>,
        lines: Vec<TextLine>,
        status: TextLine,
    ) -> Self {
        Self { id_prefix: id_prefix(&content), content, size, panels, lines, status }
    }

    /// The characters of the text, the vertices' names and the pieces' symbols that the font lacks.
    pub fn missing_characters(&self) -> Vec<char> {
        let setup = &self.content.setup;
        // A browser sets the text of a web page itself, in any font that it has.
        if self.content.options.format == PictureFormat::Html {
            return Vec::new();
        }
        let lines = self.lines.iter().map(|line| (&line.text, line.font));
        let badges = setup.pieces.iter().filter(|piece| setup.shows_symbol(piece));
        let names = self.content.labels.iter().map(|name| (name, Font::Regular));
        lines
            .chain(badges.map(|piece| (&piece.symbol, Font::Bold)))
            .chain(names)
            .flat_map(|(text, font)| text.chars().filter(move |&letter| font.lacks(letter)))
            .unique()
            .collect()
    }
}

/// IDs must be unique within a web page, even if the page holds several pictures. So their prefix
/// is a hash of what the picture shows. The hash is the same on every run, but it changes if the
/// `Debug` output of one of the hashed types does.
fn id_prefix(content: &PictureContent) -> String {
    let PictureContent { title, notes, setup, labels, options, .. } = content;
    let shown = (title, notes, &setup.pieces, &setup.start, &setup.board, labels, options);
    format!("k{:08x}", FixedState::default().hash_one(format!("{shown:?}")) >> 32)
}
