//! Puzzles on a uniform grid of A4 pages, with their solutions at the back.

use std::io::{self, Write};

use itertools::Itertools;

use super::drawing::{Area, Drawing, Fragment, Layer};
use super::lettering::{Lettering, Weight, wrapped};
use super::pdf::Document;
use super::scene::Scene;
use super::story::{Story, answer_in_words};
use super::{PictureFormat, PictureOptions, View, svg};
use crate::error::Error;
use crate::graph::Point;
use crate::limits::{Budget, Limits};
use crate::markup::Theme;
use crate::number::{float, whole};
use crate::puzzle::{Puzzle, Solution};
use crate::search::Outcome;

const MAX_PUZZLES: usize = 500;
/// A larger board's squares would be specks.
const MAX_SQUARES: usize = 900;
const MAX_PRINTED_MOVES: usize = 2_000;

/// Lengths are in pixels, at 96 to the inch.
const PAGE: Point = Point::new(794.0, 1123.0);
const MARGIN: f64 = 44.0;
const COLUMNS: usize = 2;
const ROWS: usize = 3;
/// A puzzle is laid out at this size, and then made smaller.
const CARD: Point = Point::new(520.0, 500.0);
const TEXT_SIZE: f64 = 13.0;
const LINE_HEIGHT: f64 = 19.0;

type TextLine = (String, Weight);

/// A PDF of several puzzles, ready to be written.
#[derive(Debug)]
pub struct Booklet {
    cards: Vec<Scene>,
    /// The lines of each solution.
    solutions: Vec<Vec<TextLine>>,
}

impl Booklet {
    /// Numbers the puzzles in order. Each that has an outcome gets an entry at the back.
    ///
    /// # Errors
    /// If there are none or more than 500, one has more than 900 squares, or the options ask for
    /// anything but a PDF of the board, the overlay or the graph at the start.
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
        let is_single = matches!(options.view, View::Board | View::Overlay | View::Graph);
        if options.format != PictureFormat::Pdf
            || !is_single
            || options.at.is_some()
            || options.width.is_some()
        {
            return Err(Error::invalid(
                "several puzzles make a booklet: a PDF of A4 pages, with the start of each",
                "draw it as .pdf, viewed as `board`, `overlay` or `graph`, with no move or width",
            ));
        }
        let mut booklet = Self { cards: Vec::new(), solutions: Vec::new() };
        for ((puzzle, outcome), number) in puzzles.iter().zip(1..) {
            options.check(&puzzle.setup.board)?;
            puzzle.setup.board.check_size(MAX_SQUARES, &format!("puzzle {number} of a booklet"))?;
            let mut story = Story::of_puzzle(puzzle, None, None, options)?;
            let title = story.setup.title.as_deref().unwrap_or_default();
            // Such as "Level 3", in its own place.
            let has_number =
                title.ends_with(&format!(" {number}")) && title.split(' ').count() == 2;
            story.title = if has_number { title.into() } else { format!("{number}. {title}") };
            let puzzle = puzzle.clone().with_labels(options.labels);
            let outcome = outcome.as_ref().filter(|_| !options.hidden.answer);
            booklet
                .solutions
                .extend(outcome.map(|outcome| solution(&story.title, &puzzle, outcome)));
            booklet.cards.push(Scene::card(story, options.view, CARD)?);
        }
        Ok(booklet)
    }

    /// The characters of its text that the font lacks, and that show as boxes.
    #[must_use]
    pub fn missing_characters(&self) -> Vec<char> {
        self.cards.iter().flat_map(Scene::missing_characters).unique().collect()
    }

    /// Writes the booklet.
    ///
    /// # Errors
    /// Those of `out`, or one that holds a [`Stop`](crate::Stop).
    pub fn write_within(&self, mut out: impl Write, limits: &Limits) -> io::Result<()> {
        let budget = Budget::new(limits);
        let mut document = Document::new("Puzzles");
        let mut numbers = 1_usize..;
        let shows_goals = self.cards.iter().any(|card| !card.story.options.hidden.goal);
        let key =
            if shows_goals { "  ·  The small marks in the corners show the goal." } else { "" };
        let scale = (PAGE.x - 2.0 * MARGIN) / float(COLUMNS) / CARD.x;
        for (cards, number) in self.cards.chunks(COLUMNS * ROWS).zip(&mut numbers) {
            let placed = cards.iter().enumerate().map(|(index, card)| {
                let corner =
                    Point::new(float(index % COLUMNS) * CARD.x, float(index / COLUMNS) * CARD.y);
                (svg::still(card), Point::new(MARGIN, MARGIN) + corner * scale, scale)
            });
            document.add_page(
                PAGE,
                placed.chain([text_page(&[], &format!("{number}{key}"))]),
                &budget,
            )?;
        }
        for (lines, number) in self.back_pages().iter().zip(numbers) {
            document.add_page(PAGE, [text_page(lines, &number.to_string())], &budget)?;
        }
        out.write_all(&document.finish())
    }

    /// A solution is split between pages only if it is longer than one.
    fn back_pages(&self) -> Vec<Vec<TextLine>> {
        let room = whole((PAGE.y - 3.0 * MARGIN) / LINE_HEIGHT);
        let mut pages: Vec<Vec<TextLine>> = Vec::new();
        let heading = [("Solutions".to_owned(), Weight::Bold), (String::new(), Weight::Regular)];
        for part in self.solutions.iter().flat_map(|lines| lines.chunks(room - heading.len())) {
            match pages.last_mut().filter(|page| page.len() + part.len() <= room) {
                Some(page) => page.extend_from_slice(part),
                None => pages.push([&heading, part].concat()),
            }
        }
        pages
    }
}

fn solution(title: &str, puzzle: &Puzzle, outcome: &Outcome) -> Vec<TextLine> {
    let setup = &puzzle.setup;
    let width = (PAGE.x - 2.0 * MARGIN) / TEXT_SIZE;
    let lines = |text: &str, weight: Weight, most: usize| {
        wrapped(text, weight, width, most).into_iter().map(move |line| (line, weight))
    };
    let mut text = lines(title, Weight::Bold, 1).collect_vec();
    text.extend(lines(&answer_in_words(outcome, setup.rules.metric), Weight::Regular, 12));
    match outcome.solution() {
        Some(solution) if solution.moves().len() > MAX_PRINTED_MOVES => {
            text.extend(lines("It is too long to print.", Weight::Regular, 1));
        }
        solution => {
            let walks = solution.into_iter().flat_map(Solution::walks).map(|(_, walk)| {
                [walk[0].from]
                    .into_iter()
                    .chain(walk.iter().map(|step| step.to))
                    .map(|square| setup.label(square))
                    .join("-")
            });
            // Walks go into a line for as long as they fit.
            let rows = walks.coalesce(|row, walk| match format!("{row}, {walk}") {
                joined if Weight::Regular.width(&joined) < width => Ok(joined),
                _ => Err((row, walk)),
            });
            text.extend(rows.flat_map(|row| lines(&row, Weight::Regular, MAX_PRINTED_MOVES)));
        }
    }
    text.push((String::new(), Weight::Regular));
    text
}

/// Lines from the top of a page, and one at its foot.
fn text_page(lines: &[TextLine], footer: &str) -> (Drawing, Point, f64) {
    let mut lettering = Lettering::new("page");
    let foot = Point::new(PAGE.x / 2.0, PAGE.y - MARGIN / 1.5);
    let mut svg =
        lettering.centred(footer, foot, (TEXT_SIZE, PAGE.x), Weight::Regular, Theme::MUTED);
    for (index, (text, weight)) in lines.iter().enumerate() {
        let at = Point::new(MARGIN, MARGIN + LINE_HEIGHT * float(index + 1));
        let size = if index == 0 { 1.6 * TEXT_SIZE } else { TEXT_SIZE };
        svg += &lettering.text(text, at, size, *weight, Theme::INK);
    }
    let fragment = Fragment { area: Area::around(Point::default(), PAGE, 0.0), svg: svg.into() };
    let drawing = Drawing {
        size: PAGE,
        head: format!("<defs>{}</defs>", lettering.definitions()),
        layers: vec![Layer { fragments: vec![fragment], ..Layer::default() }],
    };
    (drawing, Point::default(), 1.0)
}
