//! Pictures. One scene is behind every format, so they all agree.

mod animation;
mod argument;
mod booklet;
mod drawing;
mod edges;
mod html;
mod lettering;
mod levels;
mod markings;
mod marks;
mod options;
mod pdf;
mod pieces;
mod raster;
mod reel;
mod scene;
mod seams;
mod states;
mod story;
mod svg;
mod tag;

use std::io::{self, Write};

pub use booklet::Booklet;
pub use options::{Hidden, PictureFormat, PictureOptions, View};

use crate::board::{Board, Notation, Square};
use crate::error::Error;
use crate::graph::{Navigator, Point, TourOptions};
use crate::limits::{Budget, Limits};
use crate::puzzle::{Puzzle, Setup, Solution};
use crate::search::{Explanation, Outcome};

use scene::Scene;
use story::Story;

const MAX_ANIMATED_MOVES: usize = 5_000;
/// The markup of a tile with its label and mark, and of an edge.
const BYTES_PER_TILE: usize = 900;
const BYTES_PER_EDGE: usize = 110;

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
    /// Pixels to a unit of the scene, if a width was asked for.
    scale: Option<f64>,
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
        Self::of_puzzle_within(puzzle, Some(outcome), solution, options, &Limits::default())
    }

    /// The same with or without an outcome. Listing the positions for [`View::States`] keeps to
    /// `limits`.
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
        let mut story = Story::of_puzzle(puzzle, outcome, solution, options)?;
        if options.view == View::States {
            let shows_answer = outcome.is_some() && !options.hidden.answer;
            story.add_states(puzzle, shows_answer, &Budget::new(limits))?;
        }
        Self::new(story, options)
    }

    /// A puzzle as it is posed, with nothing of its answer.
    ///
    /// # Errors
    /// As for [`Self::of_setup`].
    pub fn of_problem(puzzle: &Puzzle, options: PictureOptions) -> Result<Self, Error> {
        Self::of_puzzle_within(puzzle, None, None, options, &Limits::default())
    }

    /// An argument on the puzzle's graph: crossings on its edges, routes, or zones.
    ///
    /// # Errors
    /// As for [`Self::of_setup`], or if the format is not a still one.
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
    /// As for [`PictureOptions::check`], or if the format is not a still one, or a square is not on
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
        let options = PictureOptions::new(format, View::Overlay);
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
        let options = PictureOptions::new(format, View::Board);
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
        let scene = Scene::new(story, options.view)?;
        let scale = options.width.map(|width| f64::from(width) / scene.size.x);
        if let Some(scale) =
            scale.filter(|_| matches!(options.format, PictureFormat::Png | PictureFormat::Gif))
        {
            raster::check_size(scene.size * scale)?;
        }
        Ok(Self { scene, format: options.format, scale })
    }

    /// What the scripts of a page need to draw and play it.
    #[doc(hidden)]
    #[must_use]
    pub fn page_data(&self) -> serde_json::Value {
        html::data(&self.scene)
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
                svg::still(scene).write(None, self.scale.unwrap_or(1.0), &mut buffered)?;
                buffered.flush()
            }
            PictureFormat::Png => {
                raster::write_png(&svg::still(scene), self.scale, &budget, &mut out)
            }
            PictureFormat::Pdf => {
                let mut document = pdf::Document::new(&scene.story.title);
                let scale = self.scale.unwrap_or(1.0);
                document.add_page(
                    scene.size * scale,
                    [(svg::still(scene), Point::default(), scale)],
                    &budget,
                )?;
                out.write_all(&document.finish())
            }
            PictureFormat::Gif => animation::write(scene, self.scale, &budget, &mut out),
            PictureFormat::Html => out.write_all(html::page(scene).as_bytes()),
        }
    }

    /// Checks that it can be drawn within the memory of `limits`.
    ///
    /// # Errors
    /// With the limit that it needs.
    #[doc(hidden)]
    pub fn check_memory(&self, limits: &Limits) -> Result<(), Error> {
        let tiles = self.scene.panels.len() * self.scene.story.squares.len();
        let dots = self.scene.story.states.as_ref().map_or(0, states::States::marks);
        let markup =
            tiles * BYTES_PER_TILE + (self.scene.story.edges.len() + dots) * BYTES_PER_EDGE;
        // Pixels are drawn in tiles, which like a small picture's markup take a few MiB at most.
        let beyond_usual = match self.format {
            PictureFormat::Pdf => markup * pdf::BYTES_PER_BYTE_OF_MARKUP,
            _ => markup,
        }
        .saturating_sub(1 << 20);
        Budget::new(limits).require(beyond_usual, "this picture").map(drop)
    }

    /// The characters of the picture's text that its font lacks, and that show as boxes.
    #[must_use]
    pub fn missing_characters(&self) -> Vec<char> {
        self.scene.missing_characters()
    }
}
