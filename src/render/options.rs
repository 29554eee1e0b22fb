//! How a picture is to be drawn.

use crate::board::{Board, Labels};
use crate::error::Error;

const MAX_SQUARES: usize = 10_000;
const MAX_MOVING_SQUARES: usize = 2_500;

/// A file format for pictures.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// A still picture that scales.
    #[default]
    Svg,
    /// The same in pixels.
    Png,
    /// The solution played move by move.
    Gif,
    /// A page to watch and play the puzzle on, in one file.
    Html,
    /// A still picture for print.
    Pdf,
}

impl PictureFormat {
    pub(super) fn is_still(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Pdf)
    }
}

/// What a picture shows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The board and its untangled graph, side by side.
    #[default]
    Both,
    /// The board alone.
    Board,
    /// The untangled graph alone.
    Graph,
    /// The graph's edges over the board.
    Overlay,
    /// The position after each walk of the solution, for print.
    Strip,
    /// The overlay and the untangled graph, side by side.
    OverlayAndGraph,
    /// The position after each walk, on the untangled graph.
    GraphStrip,
    /// Every reachable position as a dot, by its distance from the start.
    States,
}

impl View {
    pub(super) fn is_strip(self) -> bool {
        matches!(self, Self::Strip | Self::GraphStrip)
    }

    pub(super) fn has_moves(self) -> bool {
        !matches!(self, Self::Board | Self::Strip | Self::States)
    }
}

/// What a picture leaves out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a part of the picture")]
pub struct Hidden {
    /// The length, or that there is no solution; and the moves, unless they are what it shows.
    pub answer: bool,
    /// The title.
    pub title: bool,
    /// The description.
    pub description: bool,
    /// The credit.
    pub source: bool,
    /// The marks that show the goal.
    pub goal: bool,
    /// The names of the squares.
    pub names: bool,
}

/// How to draw a [`Picture`](super::Picture).
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct PictureOptions {
    /// The file format.
    pub format: PictureFormat,
    /// What to show.
    pub view: View,
    /// How to name the squares.
    pub labels: Labels,
    /// What to leave out.
    pub hidden: Hidden,
    /// In a still picture, the number of the solution's moves that have been played.
    pub at: Option<usize>,
    /// How many times as fast as usual a GIF plays, from 0.1 to 10.
    pub speed: Option<f64>,
    /// The width in pixels, from 50 to 8,000, of anything but a page to play on.
    pub width: Option<u32>,
}

impl PictureOptions {
    pub(super) fn new(format: PictureFormat, view: View) -> Self {
        Self { format, view, ..Self::default() }
    }

    /// Whether a puzzle's picture shows the moves of a solution.
    #[doc(hidden)]
    #[must_use]
    pub fn shows_moves(&self) -> bool {
        self.at.is_some()
            || self.view.is_strip()
            || self.format == PictureFormat::Gif
            || self.format == PictureFormat::Html && !self.hidden.answer
    }
    /// Checks that `board` can be drawn this way, as is worth doing before a long search.
    ///
    /// # Errors
    /// If the board has more than 10,000 squares, or 2,500 for GIF and HTML; or the options do not
    /// suit one another.
    pub fn check(&self, board: &Board) -> Result<(), Error> {
        let is_still = self.format.is_still();
        let (most, help) = if is_still {
            (MAX_SQUARES, "export its graph instead")
        } else {
            (MAX_MOVING_SQUARES, "draw a still picture, as .svg or .png")
        };
        if board.square_count() > most {
            return Err(Error::too_large(
                format!(
                    "{} squares are too many to draw; the limit is {most}",
                    board.square_count()
                ),
                help,
            ));
        }
        let is_series = self.view.is_strip() || self.view == View::States;
        let (message, help) = if is_series && !is_still {
            ("this view is a still picture", "draw it as .svg, .png or .pdf")
        } else if self.at.is_some() && (is_series || !is_still) {
            (
                "this picture shows many positions, not the one after some move",
                "draw a still picture of the board or the graph",
            )
        } else if self.speed.is_some() && self.format != PictureFormat::Gif {
            ("only a GIF has a speed", "draw it as .gif, or give no speed")
        } else if self.speed.is_some_and(|speed| !(0.1..=10.0).contains(&speed)) {
            ("that speed is out of range", "give a factor from 0.1 to 10")
        } else if self.width.is_some() && self.format == PictureFormat::Html {
            ("a page takes the width of its window", "give no width")
        } else if self.width.is_some_and(|width| !(50..=8000).contains(&width)) {
            ("that width is out of range", "give from 50 to 8000 pixels")
        } else {
            return Ok(());
        };
        Err(Error::invalid(message, help))
    }
}
