//! The back of a booklet. It gives each puzzle's answer, its move graph, and a solution.

use itertools::Itertools;

use super::sheet::{LINE_SPACING, MARGIN, Sheets, TEXT_SIZE};
use crate::error::Error;
use crate::graph::Point;
use crate::number::float;
use crate::puzzle::{Move, Piece, Puzzle, Setup, Solution};
use crate::render::content::{PictureContent, answer_in_words};
use crate::render::layout::{self, Font, Scene, wrap_text};
use crate::render::options::{PictureOptions, View};
use crate::render::writers::pdf::PlacedScene;
use crate::search::Outcome;

const HEADING_SIZE: f64 = 24.0;
const LINE_HEIGHT: f64 = LINE_SPACING * TEXT_SIZE;
const MAX_PRINTED_MOVES: usize = 2_000;
const MAX_GRAPH_HEIGHT: f64 = 290.0;
/// The graph of a larger board would not be legible, so it is not even laid out.
const MAX_GRAPH_SQUARES: usize = 64;
const EXPLANATION: &str = "Each drawing is the puzzle's graph: a line joins two squares if a piece \
    can move between them, and each kind of piece has its own kind of line. In the solutions, \
    a1-b3-c1 means that one piece moves twice in a row.";

/// What the back of the booklet says about one puzzle. Its text is already cut into lines.
#[derive(Debug)]
pub(super) struct SolutionEntry {
    title: String,
    answer: Vec<String>,
    graph: Option<Scene>,
    moves: Vec<String>,
}

impl SolutionEntry {
    /// Lays out an entry that is no wider than `width`.
    pub fn new(
        title: &str,
        puzzle: &Puzzle,
        outcome: &Outcome,
        options: PictureOptions,
        width: f64,
    ) -> Result<Self, Error> {
        let puzzle = puzzle.clone().with_labels(options.labels);
        let setup = &puzzle.setup;
        let mut graph = None;
        if setup.board.square_count() <= MAX_GRAPH_SQUARES {
            let mut options = PictureOptions { view: View::Graph, ..options };
            // The moves refer to the squares by name.
            options.hidden.names = false;
            let content = PictureContent::of_puzzle(&puzzle, None, None, options)?;
            graph = layout::graph_figure(content, Point::new(width, MAX_GRAPH_HEIGHT))?;
        }
        let width = width / TEXT_SIZE;
        let moves = match outcome.solution() {
            Some(solution) if solution.moves().len() > MAX_PRINTED_MOVES => {
                vec!["It is too long to print.".into()]
            }
            Some(solution) => lines_of_moves(setup, solution, width),
            None => Vec::new(),
        };
        let answer = answer_in_words(outcome, setup.rules.metric);
        Ok(Self {
            title: wrap_text(title, Font::Bold, width, 1).concat(),
            answer: wrap_text(&answer, Font::Regular, width, 12),
            graph,
            moves,
        })
    }

    fn height(&self) -> f64 {
        let graph = self.graph.as_ref().map_or(0.0, |graph| graph.size.y);
        graph + LINE_HEIGHT * float(1 + self.answer.len() + self.moves.len())
    }
}

/// The steps, such as "white knight a1-b3-c1", with as many to a line as fit. A step is split only
/// if it is longer than a line.
fn lines_of_moves(setup: &Setup, solution: &Solution, width: f64) -> Vec<String> {
    let written = |(piece, moves): (&Piece, &[Move])| {
        let squares = std::iter::once(moves[0].from).chain(moves.iter().map(|step| step.to));
        let way = squares.map(|square| setup.label(square)).join("-");
        let symbol = setup.shows_symbol(piece).then(|| format!(" “{}”", piece.symbol));
        format!("{}{} {way}", piece.name(), symbol.unwrap_or_default())
    };
    let count = solution.walks().count();
    let steps = solution.walks().map(written).zip(1..);
    let steps = steps.map(|(step, number)| step + if number == count { "." } else { "," });
    let rows = steps.coalesce(|row, step| {
        let joined = format!("{row} {step}");
        if Font::Regular.width(&joined) < width { Ok(joined) } else { Err((row, step)) }
    });
    rows.flat_map(|row| wrap_text(&row, Font::Regular, width, MAX_PRINTED_MOVES)).collect()
}

/// Adds the entries, from a new page on. An entry is split only if it is longer than half a page.
pub(super) fn add<'a>(sheets: &mut Sheets<'a>, entries: &'a [SolutionEntry]) {
    if entries.is_empty() {
        return;
    }
    let add_lines = |sheets: &mut Sheets<'a>, lines: &[String]| {
        for line in lines {
            sheets.add_line(line, Font::Regular, TEXT_SIZE, 0.0);
        }
    };
    sheets.turn_page();
    sheets.add_line("Solutions", Font::Bold, HEADING_SIZE, 0.0);
    add_lines(sheets, &wrap_text(EXPLANATION, Font::Regular, sheets.text_width() / TEXT_SIZE, 4));
    for entry in entries {
        sheets.bottom += LINE_HEIGHT;
        sheets.keep_together(entry.height().min(sheets.text_height() / 2.0));
        sheets.add_line(&entry.title, Font::Bold, TEXT_SIZE, 0.0);
        add_lines(sheets, &entry.answer);
        if let Some(scene) = &entry.graph {
            let corner = Point::new(MARGIN, sheets.take_room(scene.size.y));
            sheets.page().scenes.push(PlacedScene { scene, corner, scale: 1.0 });
        }
        add_lines(sheets, &entry.moves);
    }
}
