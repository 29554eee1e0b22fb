//! [`Booklet`]: puzzles for print, six to a page, with their solutions at the back.
//!
//! The first page begins with the title and the rules (`heading.rs`). Each puzzle is laid out as a
//! *card* of one fixed size, and the cards stand in a grid. The solutions follow (`solutions.rs`).
//! All lengths here are in pixels, at 96 to the inch.

mod heading;
mod sheet;
mod solutions;

use std::io::{self, Write};

use itertools::Itertools;

use super::layout::{self, Font, Scene};
use super::options::{PictureFormat, PictureOptions, View};
use super::pack::{PackOptions, check_count, numbered_content, titles_have_numbers};
use super::writers::pdf::{PdfDocument, PlacedScene};
use crate::error::Error;
use crate::graph::Point;
use crate::limits::{Budget, Limits};
use crate::number::float;
use crate::puzzle::Puzzle;
use crate::search::Outcome;
use sheet::{MARGIN, Sheets};
use solutions::SolutionEntry;

const COLUMNS: usize = 2;
const ROWS: usize = 3;
/// A card is laid out at this size, and then scaled down to fit its cell of the grid.
const CARD_SIZE: Point = Point::new(520.0, 500.0);

/// A PDF of several puzzles, ready to be written. It has the rules, up to six puzzles on each page,
/// and their solutions at the back. For a single puzzle, use [`Picture`](super::Picture).
#[derive(Debug)]
pub struct Booklet {
    pack: PackOptions,
    cards: Vec<Scene>,
    solutions: Vec<SolutionEntry>,
}

impl Booklet {
    /// Lays out the puzzles on A4 pages, and numbers them in order. Each puzzle that comes with an
    /// outcome gets an entry among the solutions, unless the options hide the answer.
    ///
    /// The options must have [`PictureFormat::Pdf`], and [`View::Board`], [`View::Overlay`] or
    /// [`View::Graph`].
    ///
    /// # Errors
    /// If there are no puzzles or more than 500; if a puzzle has more than 900 squares; or if the
    /// options have another format or view, a width, or a position other than the start.
    pub fn new(
        puzzles: &[(Puzzle, Option<Outcome>)],
        options: PictureOptions,
    ) -> Result<Self, Error> {
        Self::of_pack(puzzles, options, &PackOptions::default())
    }

    /// Like [`Self::new`], with a title, targets or another size of paper.
    ///
    /// # Errors
    /// As for [`Self::new`].
    #[doc(hidden)]
    pub fn of_pack(
        puzzles: &[(Puzzle, Option<Outcome>)],
        options: PictureOptions,
        pack: &PackOptions,
    ) -> Result<Self, Error> {
        check_count(puzzles.len())?;
        check_options(options)?;
        let mut booklet = Self { pack: pack.clone(), cards: Vec::new(), solutions: Vec::new() };
        let has_numbers = titles_have_numbers(puzzles);
        for ((puzzle, outcome), number) in puzzles.iter().zip(1..) {
            let mut content = numbered_content(puzzle, None, number, has_numbers, options)?;
            content.notes = content.notes_for_booklet();
            content.notes.extend(pack.target(puzzle, outcome.as_ref()));
            if let Some(outcome) = outcome.as_ref().filter(|_| !options.hidden.answer) {
                let width = pack.paper.size().x - 2.0 * MARGIN;
                let entry = SolutionEntry::new(&content.title, puzzle, outcome, options, width)?;
                booklet.solutions.push(entry);
            }
            booklet.cards.push(layout::card(content, CARD_SIZE)?);
        }
        Ok(booklet)
    }

    /// The characters of the booklet's text that the built-in font lacks. They show as boxes.
    #[must_use]
    pub fn missing_characters(&self) -> Vec<char> {
        let in_title = self.pack.title().chars().filter(|&letter| Font::Bold.lacks(letter));
        in_title.chain(self.cards.iter().flat_map(Scene::missing_characters)).unique().collect()
    }

    /// Writes the booklet, within the time that `limits` allow.
    ///
    /// # Errors
    /// If writing to `out` fails. If a limit is reached, the I/O error holds a
    /// [`Stop`](crate::Stop).
    pub fn write_within(&self, mut out: impl Write, limits: &Limits) -> io::Result<()> {
        let mut sheets = Sheets::new(self.pack.paper.size());
        heading::add(&mut sheets, &self.pack, &self.cards);
        for row in self.cards.chunks(COLUMNS) {
            add_row_of_cards(&mut sheets, row);
        }
        solutions::add(&mut sheets, &self.solutions);
        let budget = Budget::new(limits);
        let mut document = PdfDocument::new(self.pack.title());
        for page in sheets.into_numbered_pages() {
            document.add_page(self.pack.paper.size(), &page, &budget)?;
        }
        document.finish(&mut out)
    }
}

fn check_options(options: PictureOptions) -> Result<(), Error> {
    let (message, help) = if options.format != PictureFormat::Pdf {
        ("several puzzles make a booklet or a page of levels", "name a .pdf or an .html file")
    } else if !matches!(options.view, View::Board | View::Overlay | View::Graph) {
        (
            "a booklet has room for one drawing of each puzzle",
            "use the view `board`, `overlay` or `graph`",
        )
    } else if options.at.is_some() {
        ("a booklet shows the start of each puzzle", "do not ask for the position after a move")
    } else if options.width.is_some() {
        ("a booklet is as wide as its paper", "give no width")
    } else {
        return Ok(());
    };
    Err(Error::invalid(message, help))
}

fn add_row_of_cards<'a>(sheets: &mut Sheets<'a>, cards: &'a [Scene]) {
    let cell = Point::new(sheets.text_width() / float(COLUMNS), sheets.text_height() / float(ROWS));
    let scale = (cell.x / CARD_SIZE.x).min(cell.y / CARD_SIZE.y);
    let top = sheets.take_room(scale * CARD_SIZE.y);
    for (column, scene) in cards.iter().enumerate() {
        let corner = Point::new(MARGIN + float(column) * cell.x, top);
        sheets.page().scenes.push(PlacedScene { scene, corner, scale });
    }
}
