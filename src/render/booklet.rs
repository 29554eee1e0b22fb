//! [`Booklet`]: puzzles on A4 pages, six to a page, with their solutions at the back.
//!
//! Each puzzle is laid out as a *card* of one fixed size, and the cards stand in a grid. The
//! solutions are plain lines of text. All lengths here are in pixels, at 96 to the inch.

use std::io::{self, Write};

use itertools::Itertools;

use super::content::{PictureContent, answer_in_words};
use super::layout::{self, Font, GOAL_MARKS_HINT, Scene, TextLine, wrap_text};
use super::options::{PictureFormat, PictureOptions, View};
use super::writers::pdf::{PdfDocument, PlacedScene};
use crate::error::Error;
use crate::graph::Point;
use crate::limits::{Budget, Limits};
use crate::number::{float, whole};
use crate::palette::Rgb;
use crate::puzzle::{Move, Puzzle, Setup, Solution};
use crate::search::Outcome;

const MAX_PUZZLES: usize = 500;
/// On a card, the squares of a larger board would be specks.
const MAX_SQUARES: usize = 900;
const MAX_PRINTED_MOVES: usize = 2_000;

const PAGE_SIZE: Point = Point::new(794.0, 1123.0);
const MARGIN: f64 = 44.0;
const TEXT_WIDTH: f64 = PAGE_SIZE.x - 2.0 * MARGIN;
const COLUMNS: usize = 2;
const ROWS: usize = 3;
/// A card is laid out at this size, and then scaled down to the width of a column.
const CARD_SIZE: Point = Point::new(520.0, 500.0);
const TEXT_SIZE: f64 = 13.0;
const HEADING_SIZE: f64 = 1.6 * TEXT_SIZE;
const LINE_HEIGHT: f64 = 19.0;
/// The heading of a page of solutions takes the room of this many lines.
const HEADING_LINES: usize = 2;

/// A PDF of several puzzles, ready to be written. It has six puzzles to an A4 page, and their
/// solutions at the back. For a single puzzle, use [`Picture`](super::Picture).
#[derive(Debug)]
pub struct Booklet {
    cards: Vec<Scene>,
    solutions: Vec<SolutionEntry>,
}

/// What the back of the booklet says about one puzzle.
#[derive(Debug)]
struct SolutionEntry {
    /// The puzzle's title, its answer, its moves, and a blank line.
    lines: Vec<SolutionLine>,
}

/// A line of a solution that has no place on a page yet.
#[derive(Debug, Clone)]
struct SolutionLine {
    text: String,
    font: Font,
}

impl Booklet {
    /// Lays out the puzzles, and numbers them in order. Each puzzle that comes with an outcome gets
    /// an entry among the solutions, unless the options hide the answer.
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
        if !(1..=MAX_PUZZLES).contains(&puzzles.len()) {
            return Err(Error::invalid(
                format!("a booklet cannot have {} puzzles", puzzles.len()),
                "give from 1 to 500",
            ));
        }
        check_options(options)?;
        let mut booklet = Self { cards: Vec::new(), solutions: Vec::new() };
        for ((puzzle, outcome), number) in puzzles.iter().zip(1..) {
            options.check(&puzzle.setup.board)?;
            puzzle.setup.board.check_size(MAX_SQUARES, &format!("puzzle {number} of a booklet"))?;
            let mut content = PictureContent::of_puzzle(puzzle, None, None, options)?;
            content.title = numbered_title(content.setup.title.as_deref().unwrap_or(""), number);
            if let Some(outcome) = outcome
                && !options.hidden.answer
            {
                let labelled = puzzle.clone().with_labels(options.labels);
                booklet.solutions.push(SolutionEntry::new(
                    &content.title,
                    &labelled.setup,
                    outcome,
                ));
            }
            booklet.cards.push(layout::card(content, CARD_SIZE)?);
        }
        Ok(booklet)
    }

    /// The characters of the booklet's text that the built-in font lacks. They show as boxes.
    #[must_use]
    pub fn missing_characters(&self) -> Vec<char> {
        self.cards.iter().flat_map(Scene::missing_characters).unique().collect()
    }

    /// Writes the booklet, within the time that `limits` allow.
    ///
    /// # Errors
    /// If writing to `out` fails. If a limit is reached, the I/O error holds a
    /// [`Stop`](crate::Stop).
    pub fn write_within(&self, mut out: impl Write, limits: &Limits) -> io::Result<()> {
        let budget = Budget::new(limits);
        let mut document = PdfDocument::new("Puzzles");
        let mut page_numbers = 1_usize..;
        let has_goal_marks = self.cards.iter().any(|card| card.content.marked_goal().is_some());
        let hint = if has_goal_marks { format!("  ·  {GOAL_MARKS_HINT}") } else { String::new() };
        for (cards, number) in self.cards.chunks(COLUMNS * ROWS).zip(&mut page_numbers) {
            let cards = cards.iter().enumerate().map(|(cell, card)| card_in_cell(card, cell));
            document.add_page(PAGE_SIZE, cards, &[footer(format!("{number}{hint}"))], &budget)?;
        }
        for (lines, number) in self.solutions_by_page().into_iter().zip(page_numbers) {
            document.add_page(PAGE_SIZE, [], &page_of_solutions(lines, number), &budget)?;
        }
        document.finish(&mut out)
    }

    /// The lines of each page at the back. A solution is split only if it is longer than a page.
    fn solutions_by_page(&self) -> Vec<Vec<SolutionLine>> {
        let room = whole((PAGE_SIZE.y - 3.0 * MARGIN) / LINE_HEIGHT) - HEADING_LINES;
        let mut pages: Vec<Vec<SolutionLine>> = Vec::new();
        for part in self.solutions.iter().flat_map(|entry| entry.lines.chunks(room)) {
            match pages.last_mut().filter(|page| page.len() + part.len() <= room) {
                Some(page) => page.extend_from_slice(part),
                None => pages.push(part.to_vec()),
            }
        }
        pages
    }
}

fn check_options(options: PictureOptions) -> Result<(), Error> {
    let has_one_panel = matches!(options.view, View::Board | View::Overlay | View::Graph);
    if options.format != PictureFormat::Pdf
        || !has_one_panel
        || options.at.is_some()
        || options.width.is_some()
    {
        return Err(Error::invalid(
            "several puzzles make a booklet: a PDF of A4 pages, with the start of each",
            "draw it as .pdf, viewed as `board`, `overlay` or `graph`, with no move or width",
        ));
    }
    Ok(())
}

/// Puts a puzzle's number before its title. If the third puzzle is called "Level 3", say, it has
/// its number already, and keeps its title as it is.
fn numbered_title(title: &str, number: usize) -> String {
    let has_number = title.split_once(' ').is_some_and(|(_, rest)| rest == number.to_string());
    if has_number { title.into() } else { format!("{number}. {title}") }
}

impl SolutionEntry {
    fn new(title: &str, setup: &Setup, outcome: &Outcome) -> Self {
        let mut entry = Self { lines: Vec::new() };
        entry.add_paragraph(title, Font::Bold, 1);
        entry.add_paragraph(&answer_in_words(outcome, setup.rules.metric), Font::Regular, 12);
        match outcome.solution() {
            Some(solution) if solution.moves().len() > MAX_PRINTED_MOVES => {
                entry.add_paragraph("It is too long to print.", Font::Regular, 1);
            }
            Some(solution) => entry.add_moves(setup, solution),
            None => {}
        }
        entry.lines.push(SolutionLine { text: String::new(), font: Font::Regular });
        entry
    }

    fn add_paragraph(&mut self, text: &str, font: Font, max_lines: usize) {
        let lines = wrap_text(text, font, TEXT_WIDTH / TEXT_SIZE, max_lines);
        self.lines.extend(lines.into_iter().map(|text| SolutionLine { text, font }));
    }

    /// Adds the walks, such as "a1-b3-c1", with as many to a line as fit. A walk is split only if
    /// it is longer than a line.
    fn add_moves(&mut self, setup: &Setup, solution: &Solution) {
        let written = |walk: &[Move]| {
            let squares = std::iter::once(walk[0].from).chain(walk.iter().map(|step| step.to));
            squares.map(|square| setup.label(square)).join("-")
        };
        let rows = solution.walks().map(|(_, walk)| written(walk)).coalesce(|row, walk| {
            let joined = format!("{row}, {walk}");
            let fits = Font::Regular.width(&joined) < TEXT_WIDTH / TEXT_SIZE;
            if fits { Ok(joined) } else { Err((row, walk)) }
        });
        for row in rows {
            self.add_paragraph(&row, Font::Regular, MAX_PRINTED_MOVES);
        }
    }
}

/// Places a card in a cell of the page's grid. The cells are counted row by row.
fn card_in_cell(card: &Scene, cell: usize) -> PlacedScene<'_> {
    let scale = TEXT_WIDTH / float(COLUMNS) / CARD_SIZE.x;
    let (row, column) = (float(cell / COLUMNS), float(cell % COLUMNS));
    let offset = Point::new(column * CARD_SIZE.x, row * CARD_SIZE.y) * scale;
    PlacedScene { scene: card, corner: Point::new(MARGIN, MARGIN) + offset, scale }
}

fn page_of_solutions(solutions: Vec<SolutionLine>, page_number: usize) -> Vec<TextLine> {
    let in_row = |row: usize, SolutionLine { text, font }, size: f64| {
        let at = Point::new(MARGIN, MARGIN + LINE_HEIGHT * float(row + 1));
        TextLine { text, at, size, font, color: Rgb::INK }
    };
    let heading = SolutionLine { text: "Solutions".into(), font: Font::Bold };
    let mut lines = vec![in_row(0, heading, HEADING_SIZE)];
    lines.extend((HEADING_LINES..).zip(solutions).map(|(row, line)| in_row(row, line, TEXT_SIZE)));
    lines.push(footer(page_number.to_string()));
    lines
}

/// A line that is centred at the foot of a page.
fn footer(text: String) -> TextLine {
    let font = Font::Regular;
    let middle = Point::new(PAGE_SIZE.x / 2.0, PAGE_SIZE.y - MARGIN / 1.5);
    let at = font.start_of_centred(&text, middle, TEXT_SIZE);
    TextLine { text, at, size: TEXT_SIZE, font, color: Rgb::MUTED }
}
