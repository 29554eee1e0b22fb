//! [`Picture`], which takes one subject through the stages of rendering.

use std::io::{self, Write};

use super::content::{PictureContent, Subject};
use super::layout::{self, Scene};
use super::options::{PictureFormat, PictureOptions, View};
use super::writers::{gif, html, pdf, png, raster, svg};
use crate::board::{Board, Notation, Square};
use crate::error::Error;
use crate::graph::{Navigator, TourOptions};
use crate::limits::{Budget, Limits};
use crate::puzzle::{Puzzle, Setup, Solution};
use crate::search::{Explanation, Outcome};

const MAX_ANIMATED_MOVES: usize = 5_000;
/// The memory that the SVG of one tile takes, with the square's name and its goal mark.
const SVG_BYTES_PER_TILE: usize = 900;
/// The memory that the SVG of one edge takes, or of one dot in a chart of positions.
const SVG_BYTES_PER_LINE_OR_DOT: usize = 110;
/// This much memory is not counted against the limit, so a small picture can always be drawn.
const UNCOUNTED_BYTES: usize = 1 << 20;

/// A picture that is laid out and ready to be written.
///
/// | To draw | Use |
/// |---|---|
/// | a board, with any pieces but no goal | [`Self::of_setup`] |
/// | a puzzle, without its answer | [`Self::of_problem`] |
/// | a puzzle and its answer | [`Self::of_puzzle`] |
/// | why that answer is right | [`Self::of_explanation`] |
/// | a tour | [`Self::of_tour`] for a knight, otherwise [`Self::of_tour_with`] |
/// | a breadth-first search | [`Self::of_search`] |
///
/// ```
/// use kgraph::{Picture, PictureOptions, SolveOptions, solve};
/// let puzzle = r#"start = "B.B/.../W.W""#.parse()?;
/// let outcome = solve(&puzzle, &SolveOptions::default())?;
/// let mut svg = Vec::new();
/// Picture::of_puzzle(&puzzle, &outcome, None, PictureOptions::default())?.write(&mut svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Picture {
    scene: Scene,
    /// The factor that gives the scene the width that was asked for. Without one, each format
    /// chooses its own scale.
    scale: Option<f64>,
}

impl Picture {
    /// Draws a board with any pieces on it.
    ///
    /// # Errors
    /// As for [`PictureOptions::check`]; if the view draws a graph of more than 200,000 edges; or
    /// if the options need a puzzle, as [`View::States`] and [`PictureOptions::at`] do.
    pub fn of_setup(setup: &Setup, options: PictureOptions) -> Result<Self, Error> {
        options.check(&setup.board)?;
        Self::new(PictureContent::of_setup(setup, options)?)
    }

    /// Draws a puzzle and its answer. `outcome` is what [`solve`](crate::solve) returned.
    ///
    /// A picture that shows moves shows those of the outcome. Pass a `solution` to show other
    /// moves, such as a player's.
    ///
    /// # Errors
    /// As for [`PictureOptions::check`]; if the view draws a graph of more than 200,000 edges; or
    /// if the solution is of another puzzle, or too long to show.
    pub fn of_puzzle(
        puzzle: &Puzzle,
        outcome: &Outcome,
        solution: Option<&Solution>,
        options: PictureOptions,
    ) -> Result<Self, Error> {
        Self::of_puzzle_within(puzzle, Some(outcome), solution, options, &Limits::default())
    }

    /// Like [`Self::of_puzzle`], but the outcome is optional, and listing the positions for
    /// [`View::States`] keeps to `limits`.
    ///
    /// # Errors
    /// As for [`Self::of_puzzle`], or if a limit is reached.
    #[doc(hidden)]
    pub fn of_puzzle_within(
        puzzle: &Puzzle,
        outcome: Option<&Outcome>,
        solution: Option<&Solution>,
        options: PictureOptions,
        limits: &Limits,
    ) -> Result<Self, Error> {
        options.check(&puzzle.setup.board)?;
        let content = PictureContent::of_puzzle(puzzle, outcome, solution, options)?;
        if options.view == View::States {
            return Self::new(content.into_positions(puzzle, outcome, &Budget::new(limits))?);
        }
        Self::new(content)
    }

    /// Draws a puzzle as it is posed, with nothing of its answer. It need not have been solved.
    ///
    /// # Errors
    /// As for [`Self::of_puzzle`].
    pub fn of_problem(puzzle: &Puzzle, options: PictureOptions) -> Result<Self, Error> {
        Self::of_puzzle_within(puzzle, None, None, options, &Limits::default())
    }

    /// Draws the argument that [`explain`](crate::explain) found: how often edges must be crossed,
    /// the pieces' shortest routes, or the squares that make the puzzle impossible.
    ///
    /// # Errors
    /// As for [`Self::of_setup`], or if the format is not SVG, PNG or PDF.
    pub fn of_explanation(explanation: &Explanation, format: PictureFormat) -> Result<Self, Error> {
        if !format.is_still() {
            return Err(Error::invalid(
                "an argument is a still picture",
                "draw it as .svg or .png",
            ));
        }
        Self::new(PictureContent::of_explanation(explanation, format)?)
    }

    /// Draws a knight's tour over its board, with the squares numbered in the order visited. If it
    /// is `closed`, a last line leads back to the first square.
    ///
    /// # Errors
    /// As for [`PictureOptions::check`]; if the format is not SVG, PNG or PDF; or if a square is
    /// not on the board.
    pub fn of_tour(
        board: &Board,
        tour: &[Square],
        closed: bool,
        format: PictureFormat,
    ) -> Result<Self, Error> {
        Self::of_tour_with(board, tour, &TourOptions { closed, ..TourOptions::default() }, format)
    }

    /// Draws a tour of any piece. `wanted` holds the options that the tour was found with, and any
    /// squares that they fix are highlighted.
    ///
    /// # Errors
    /// As for [`Self::of_tour`].
    pub fn of_tour_with(
        board: &Board,
        tour: &[Square],
        wanted: &TourOptions,
        format: PictureFormat,
    ) -> Result<Self, Error> {
        if !format.is_still() {
            return Err(Error::invalid("a tour is a still picture", "draw it as .svg or .png"));
        }
        let options = PictureOptions::new(format, View::Board);
        options.check(board)?;
        Self::new(PictureContent::of_tour(board, tour, wanted, options)?)
    }

    /// Draws the levels of a breadth-first search, each in its own colour. A GIF adds one level at
    /// a time.
    ///
    /// `ends` holds the square that the search starts from, and the square that it looks for. With
    /// `None` for the second, the search goes on to every square that it can reach. `setup` is the
    /// navigator's board, with any pieces that are in the way.
    ///
    /// # Errors
    /// As for [`PictureOptions::check`] and [`Navigator::route`]; if the format is HTML; or if a
    /// GIF would have more than 200 levels.
    pub fn of_search(
        setup: &Setup,
        navigator: &mut Navigator,
        ends: (Square, Option<Square>),
        notation: Notation,
        format: PictureFormat,
    ) -> Result<Self, Error> {
        if format == PictureFormat::Html {
            return Err(Error::invalid(
                "a search is not a page to play on",
                "draw it as .svg, .png or .gif",
            ));
        }
        let options = PictureOptions::new(format, View::Board);
        options.check(&setup.board)?;
        let (from, to) = ends;
        Self::new(PictureContent::of_search(setup, navigator, from, to, notation, options)?)
    }

    fn new(content: PictureContent) -> Result<Self, Error> {
        let PictureOptions { format, width, .. } = content.options;
        let moves = content.moves().len();
        if format == PictureFormat::Gif && moves > MAX_ANIMATED_MOVES {
            return Err(Error::too_large(
                format!("{moves} moves are too many to animate; the limit is {MAX_ANIMATED_MOVES}"),
                "draw it as .html",
            ));
        }
        let scene = layout::page(content)?;
        let scale = width.map(|width| f64::from(width) / scene.size.x);
        if let (Some(scale), PictureFormat::Png | PictureFormat::Gif) = (scale, format) {
            raster::check_size(scene.size * scale)?;
        }
        Ok(Self { scene, scale })
    }

    /// The data from which the scripts in `web/page/` draw the puzzle and let it be played.
    #[doc(hidden)]
    #[must_use]
    pub fn page_data(&self) -> serde_json::Value {
        html::page_data(&self.scene)
    }

    /// Writes the picture, in the format that it was made for. The frames of a GIF are written as
    /// they are drawn.
    ///
    /// To bound the time or memory that this takes, use [`Self::write_within`].
    ///
    /// # Errors
    /// If writing to `out` fails.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        self.write_within(out, &Limits::default())
    }

    /// Like [`Self::write`], but keeps to `limits` and reports its progress through them.
    ///
    /// # Errors
    /// If writing to `out` fails. If a limit is reached, the I/O error holds a
    /// [`Stop`](crate::Stop); if the memory limit is too low to begin, it holds an [`Error`].
    pub fn write_within(&self, mut out: impl Write, limits: &Limits) -> io::Result<()> {
        let Self { scene, scale } = self;
        let budget = Budget::new(limits);
        self.check_memory(limits).map_err(io::Error::other)?;
        match scene.content.options.format {
            PictureFormat::Svg => svg::write(scene, *scale, &mut out),
            PictureFormat::Png => png::write(scene, *scale, &budget, &mut out),
            PictureFormat::Gif => gif::write(scene, *scale, &budget, &mut out),
            PictureFormat::Pdf => pdf::write(scene, *scale, &budget, &mut out),
            PictureFormat::Html => html::write(scene, &mut out),
        }
    }

    /// Checks that the picture can be drawn within the memory that `limits` allow.
    ///
    /// # Errors
    /// If it cannot. The error names the limit that would be enough.
    #[doc(hidden)]
    pub fn check_memory(&self, limits: &Limits) -> Result<(), Error> {
        // Pixels are left out. A PNG is drawn a block at a time, which takes a few MiB at most, and
        // the writer of a GIF leases its own.
        let bytes = match self.scene.content.options.format {
            PictureFormat::Pdf => self.svg_bytes() * pdf::BYTES_PER_BYTE_OF_SVG,
            _ => self.svg_bytes(),
        };
        Budget::new(limits).require(bytes.saturating_sub(UNCOUNTED_BYTES), "this picture").map(drop)
    }

    /// An estimate of the memory that the picture takes once it is painted.
    fn svg_bytes(&self) -> usize {
        let content = &self.scene.content;
        let tiles = self.scene.panels.len() * content.squares.len();
        let lines_and_dots = match &content.subject {
            Subject::Positions(positions) => positions.count() + positions.edges.len(),
            _ => content.edges.len(),
        };
        tiles * SVG_BYTES_PER_TILE + lines_and_dots * SVG_BYTES_PER_LINE_OR_DOT
    }

    /// The characters of the picture's text that the built-in font lacks. They show as boxes.
    #[must_use]
    pub fn missing_characters(&self) -> Vec<char> {
        self.scene.missing_characters()
    }
}
