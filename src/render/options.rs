//! The options of a picture, and the check that they suit one another and the board.

use crate::board::{Board, Labels};
use crate::error::Error;
use crate::remedy::Remedy;

const MAX_SQUARES_IF_STILL: usize = 10_000;
const MAX_SQUARES_IF_MOVING: usize = 2_500;

/// A file format for pictures. SVG, PNG and PDF are the *still* formats.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// A still picture that is sharp at any size.
    #[default]
    Svg,
    /// A still picture in pixels.
    Png,
    /// An animation that plays the solution move by move.
    Gif,
    /// A web page to watch and play the puzzle on, in one file.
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
///
/// The *graph* has a node for each square and an edge for each move between two squares. It is
/// *untangled* by moving the nodes off the board's grid, so that few edges cross. A *walk* is a run
/// of consecutive moves by one piece.
///
/// If the board is itself a graph, that graph is drawn wherever a view has the board, and the
/// overlays are refused.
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
    /// The board, with the graph's edges drawn over it.
    Overlay,
    /// A series of small boards for print: the start, and the position after each walk of the
    /// solution.
    Strip,
    /// The overlay and the untangled graph, side by side.
    OverlayAndGraph,
    /// Like [`Self::Strip`], but with each position on the untangled graph.
    GraphStrip,
    /// A chart with a dot for every reachable position, in a column for each distance from the
    /// start.
    States,
}

impl View {
    pub(super) fn is_strip(self) -> bool {
        matches!(self, Self::Strip | Self::GraphStrip)
    }

    /// Whether the view draws the edges of the move graph.
    pub(super) fn draws_edges(self) -> bool {
        !matches!(self, Self::Board | Self::Strip | Self::States)
    }
}

/// The parts to leave out of a picture. By default nothing is left out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a part of the picture")]
pub struct Hidden {
    /// The sentence that gives the length of a solution, or says that there is none. A web page or
    /// a booklet then has no solution in it. A GIF or a strip still shows the moves.
    pub answer: bool,
    /// The Hint button of a web page. Hiding the answer hides it too.
    pub hints: bool,
    /// The title.
    pub title: bool,
    /// The description.
    pub description: bool,
    /// The line that says whom the puzzle is credited to.
    pub source: bool,
    /// The marks that show the goal.
    pub goal: bool,
    /// The names of the squares.
    pub names: bool,
}

/// How to draw a [`Picture`](super::Picture) or a [`Booklet`](super::Booklet).
///
/// The default is an SVG of the board beside its graph. Start from that, and set the fields that
/// should differ.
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
    /// Shows the position after this many moves of the solution, instead of the start. It needs a
    /// still format, and a view of one position.
    pub at: Option<usize>,
    /// How fast a GIF plays, from 0.1 to 10. The usual speed is 1.
    pub speed: Option<f64>,
    /// The width in pixels, from 50 to 8,000. A web page cannot be given one.
    pub width: Option<u32>,
}

impl PictureOptions {
    pub(super) fn new(format: PictureFormat, view: View) -> Self {
        Self { format, view, ..Self::default() }
    }

    /// These options for `board`. A graph has no grid to draw, so it is drawn in place of one.
    pub(super) fn adapted_to(self, board: &Board) -> Self {
        let view = match self.view {
            View::Both | View::Board if board.is_graph() => View::Graph,
            View::Strip if board.is_graph() => View::GraphStrip,
            view => view,
        };
        Self { view, ..self }
    }

    /// Whether a puzzle's picture shows the moves of a solution, rather than only its length.
    #[doc(hidden)]
    #[must_use]
    pub fn shows_moves(&self) -> bool {
        self.at.is_some()
            || self.view.is_strip()
            || self.format == PictureFormat::Gif
            || (self.format == PictureFormat::Html && !self.hidden.answer)
    }

    /// Checks that `board` can be drawn with these options.
    ///
    /// Making a picture checks this too. Call it yourself to learn of a mistake before a long
    /// search for the solution.
    ///
    /// # Errors
    /// If the board has more than 10,000 squares, or 2,500 for GIF and HTML; or the options do not
    /// suit one another.
    pub fn check(&self, board: &Board) -> Result<(), Error> {
        self.check_size(board)?;
        if matches!(self.view, View::Overlay | View::OverlayAndGraph) {
            board.require_grid("an overlay", Remedy::DrawGraphAlone)?;
        }
        self.check_combination()
    }

    fn check_size(&self, board: &Board) -> Result<(), Error> {
        let (limit, help) = if self.format.is_still() {
            (MAX_SQUARES_IF_STILL, Remedy::ExportGraph.then(" instead"))
        } else {
            (MAX_SQUARES_IF_MOVING, "draw a still picture, as .svg or .png".into())
        };
        let (count, squares) = (board.square_count(), board.terms().squares);
        if count > limit {
            let message = format!("{count} {squares} are too many to draw; the limit is {limit}");
            return Err(Error::too_large(message, help));
        }
        Ok(())
    }

    fn check_combination(&self) -> Result<(), Error> {
        let is_still = self.format.is_still();
        let has_many_positions = self.view.is_strip() || self.view == View::States;
        let (message, help) = if has_many_positions && !is_still {
            ("this view is a still picture", "draw it as .svg, .png or .pdf")
        } else if self.at.is_some() && (has_many_positions || !is_still) {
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
