//! Pictures. One scene is behind every format, so they all agree.

mod animation;
mod argument;
mod drawing;
mod html;
mod lettering;
mod levels;
mod marks;
mod pieces;
mod raster;
mod reel;
mod scene;
mod seams;
mod story;
mod svg;
mod tag;

use std::io::{self, Write};

use itertools::Itertools;

use crate::board::{Board, Labels, Notation, Square};
use crate::error::Error;
use crate::graph::{Navigator, TourOptions};
use crate::limits::{Budget, Limits};
use crate::puzzle::{Puzzle, Setup, Solution};
use crate::search::{Explanation, Outcome};
use lettering::Weight;
use scene::Scene;
use story::Story;

const MAX_SQUARES: usize = 10_000;
const MAX_MOVING_SQUARES: usize = 2_500;
const MAX_ANIMATED_MOVES: usize = 5_000;
/// The markup of a tile with its label and mark, and of an edge.
const BYTES_PER_TILE: usize = 900;
const BYTES_PER_EDGE: usize = 110;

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
}

impl PictureFormat {
    fn is_still(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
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
}

/// How to draw a [`Picture`].
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct PictureOptions {
    /// The file format.
    pub format: PictureFormat,
    /// What to show.
    pub view: View,
    /// How to name the squares.
    pub labels: Labels,
}

impl PictureOptions {
    /// Checks that `board` can be drawn this way, as is worth doing before a long search.
    ///
    /// # Errors
    /// If the board has more than 10,000 squares, or 2,500 for GIF and HTML; or a strip is not a
    /// still picture.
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
        if self.view == View::Strip && !is_still {
            return Err(Error::invalid("a strip is a still picture", "draw it as .svg or .png"));
        }
        Ok(())
    }
}

/// A picture that is laid out and ready to be written.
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
    format: PictureFormat,
}

impl Picture {
    /// A board with any pieces on it.
    ///
    /// # Errors
    /// As for [`PictureOptions::check`], or if the graph has more than 200,000 edges.
    pub fn of_setup(setup: &Setup, options: PictureOptions) -> Result<Self, Error> {
        options.check(&setup.board)?;
        Self::new(Story::of_setup(setup, options)?, options)
    }

    /// A puzzle with what is known of it. It shows `solution`, or else the outcome's.
    ///
    /// # Errors
    /// As for [`Self::of_setup`], or if the solution is of another puzzle or too long to show.
    pub fn of_puzzle(
        puzzle: &Puzzle,
        outcome: &Outcome,
        solution: Option<&Solution>,
        options: PictureOptions,
    ) -> Result<Self, Error> {
        options.check(&puzzle.setup.board)?;
        Self::new(Story::of_puzzle(puzzle, outcome, solution, options)?, options)
    }

    /// An argument on the puzzle's graph: crossings on its edges, routes, or zones.
    ///
    /// # Errors
    /// As for [`Self::of_setup`], or if the format is not SVG or PNG.
    pub fn of_explanation(explanation: &Explanation, format: PictureFormat) -> Result<Self, Error> {
        if !format.is_still() {
            return Err(Error::invalid(
                "an argument is a still picture",
                "draw it as .svg or .png",
            ));
        }
        let (story, options) = argument::story(explanation, format)?;
        Self::new(story, options)
    }

    /// A tour drawn over its board, with the squares numbered in the order visited.
    ///
    /// # Errors
    /// As for [`PictureOptions::check`], or if the format is not SVG or PNG, or a square is not on
    /// the board.
    pub fn of_tour(
        board: &Board,
        tour: &[Square],
        closed: bool,
        format: PictureFormat,
    ) -> Result<Self, Error> {
        Self::of_tour_with(board, tour, &TourOptions { closed, ..TourOptions::default() }, format)
    }

    /// The same for the piece that `wanted` names, with its clues marked.
    ///
    /// # Errors
    /// As for [`Self::of_tour`].
    pub fn of_tour_with(
        board: &Board,
        tour: &[Square],
        wanted: &TourOptions,
        format: PictureFormat,
    ) -> Result<Self, Error> {
        let options = PictureOptions { format, view: View::Overlay, labels: Labels::Names };
        if !format.is_still() {
            return Err(Error::invalid("a tour is a still picture", "draw it as .svg or .png"));
        }
        options.check(board)?;
        Self::new(Story::of_tour(board, tour, wanted)?, options)
    }

    /// The levels of a breadth-first search between two `ends`, or from the first to every square.
    /// `setup` is the navigator's board, with any pieces that are in its way.
    ///
    /// # Errors
    /// As for [`PictureOptions::check`] and [`Navigator::route`], or if the format is HTML, or a
    /// GIF would have more than 200 levels.
    pub fn of_search(
        setup: &Setup,
        navigator: &mut Navigator,
        ends: (Square, Option<Square>),
        notation: Notation,
        format: PictureFormat,
    ) -> Result<Self, Error> {
        let options = PictureOptions { format, view: View::Board, labels: Labels::Names };
        if format == PictureFormat::Html {
            return Err(Error::invalid(
                "a search is not a page to play on",
                "draw it as .svg, .png or .gif",
            ));
        }
        options.check(&setup.board)?;
        Self::new(levels::story(setup, navigator, ends, notation, options)?, options)
    }

    fn new(story: Story, options: PictureOptions) -> Result<Self, Error> {
        if options.format == PictureFormat::Gif && story.moves.len() > MAX_ANIMATED_MOVES {
            return Err(Error::too_large(
                format!(
                    "{} moves are too many to animate; the limit is {MAX_ANIMATED_MOVES}",
                    story.moves.len()
                ),
                "draw it as .html",
            ));
        }
        Ok(Self { scene: Scene::new(story, options.view)?, format: options.format })
    }

    /// Writes the picture. The frames of a GIF are written as they are drawn.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        self.write_within(out, &Limits::default())
    }

    /// The same within `limits`, with reports of its progress.
    ///
    /// # Errors
    /// Those of `out`; or one that holds a [`Stop`](crate::Stop), or an [`Error`] if the memory
    /// limit is too low to begin.
    pub fn write_within(&self, mut out: impl Write, limits: &Limits) -> io::Result<()> {
        let scene = &self.scene;
        let budget = Budget::new(limits);
        self.check_memory(limits).map_err(io::Error::other)?;
        match self.format {
            PictureFormat::Svg => {
                let mut buffered = io::BufWriter::new(out);
                svg::still(scene).write(None, &mut buffered)?;
                buffered.flush()
            }
            PictureFormat::Png => raster::write_png(&svg::still(scene), &budget, &mut out),
            PictureFormat::Gif => animation::write(scene, &budget, &mut out),
            PictureFormat::Html => out.write_all(html::page(scene).as_bytes()),
        }
    }

    /// Checks that it can be drawn within the memory of `limits`.
    ///
    /// # Errors
    /// With the limit that it needs.
    pub fn check_memory(&self, limits: &Limits) -> Result<(), Error> {
        let tiles = self.scene.panels.len() * self.scene.story.squares.len();
        let markup = tiles * BYTES_PER_TILE + self.scene.story.edges.len() * BYTES_PER_EDGE;
        // Pixels are drawn in tiles, which like a small picture's markup take a few MiB at most.
        let beyond_usual = markup.saturating_sub(1 << 20);
        Budget::new(limits).require(beyond_usual, "this picture").map(drop)
    }

    /// The characters of the picture's text that its font lacks, and that show as boxes.
    #[must_use]
    pub fn missing_characters(&self) -> Vec<char> {
        let setup = &self.scene.story.setup;
        let labelled = setup.pieces.iter().filter(|piece| setup.needs_label(piece));
        let symbols = labelled.map(|piece| (&piece.symbol, Weight::Bold));
        // A browser sets a page's own text, in any font that it has.
        let lines = self.scene.lines.iter().filter(|_| self.format != PictureFormat::Html);
        let texts = lines.map(|line| (&line.text, line.weight)).chain(symbols);
        let missing = texts
            .flat_map(|(text, weight)| text.chars().filter(move |&letter| weight.lacks(letter)));
        missing.unique().collect()
    }
}
