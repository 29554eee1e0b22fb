//! The parts of a file as they were written, before they are checked against each other.

use std::collections::HashSet;

use super::board::{self, BoardFields};
use super::legend::Legend;
use super::marking::Marking;
use super::options::{Content, ReadOptions};
use super::problem::Problems;
use super::symbols::Symbols;
use super::toml_tree::{Fields, Located, Value};
use super::{diagram, forms, rules, tour_steps, warnings};
use crate::board::{Board, Square};
use crate::error::{quoted, suggestion};
use crate::puzzle::{Meta, Spec};
use crate::remedy::Remedy;

/// What a file says, with the place in the text of each symbol, so that errors can point at it.
pub(super) struct FileParts<'t> {
    pub options: &'t ReadOptions,
    pub legend: Legend,
    pub symbols: Symbols<'t>,
    /// The numbers that were taken out of the start, if it is read as a tour.
    pub tour_steps: Vec<(Square, usize)>,
    /// `None` if it could not be read.
    pub start: Option<Marking<'t>>,
    pub goal: WrittenGoal<'t>,
}

/// What a file has for `goal`.
pub(super) enum WrittenGoal<'t> {
    /// The word `swap`, or nothing.
    Swap,
    /// A diagram, a FEN or lists of squares.
    Given(Marking<'t>),
    /// Something with a mistake in it, which has been noted.
    Unreadable,
}

impl<'t> WrittenGoal<'t> {
    pub fn marking(&self) -> Option<&Marking<'t>> {
        if let Self::Given(marking) = self { Some(marking) } else { None }
    }
}

impl<'t> FileParts<'t> {
    fn new(mut symbols: Symbols<'t>, options: &'t ReadOptions) -> Self {
        symbols.allows_pawns = options.content == Content::Obstacles;
        let mut legend = Legend::new(options);
        legend.declared = symbols.declared();
        let goal = WrittenGoal::Swap;
        Self { options, legend, symbols, tour_steps: Vec::new(), start: None, goal }
    }

    /// Reads the symbols, the start and the goal from the top-level `fields` of a TOML file.
    pub fn of_toml(
        problems: &mut Problems<'t>,
        fields: &Fields<'t, '_>,
        options: &'t ReadOptions,
    ) -> Self {
        let symbols = fields.get("pieces").map(|pieces| Symbols::read(problems, pieces));
        let mut parts = Self::new(symbols.unwrap_or_default(), options);
        if let Some(table) = fields.get("symbols") {
            parts.legend.read(problems, table);
        }
        if let Some(goal) = fields.get("goal").filter(|goal| !is_swap(problems, goal)) {
            parts.goal =
                parts.marking(problems, goal).map_or(WrittenGoal::Unreadable, WrittenGoal::Given);
        }
        parts.start = match fields.get("start") {
            Some(start) => parts.marking(problems, start),
            None => Some(Marking::new(0..0)),
        };
        parts
    }

    /// Reads a text that is a grid or a FEN alone, as the start.
    pub fn of_pasted(problems: &mut Problems<'t>, options: &'t ReadOptions) -> Self {
        let mut parts = Self::new(Symbols::default(), options);
        parts.legend.is_pasted = true;
        let text = Located::within(problems, problems.text);
        parts.start = diagram::read(problems, &text, &parts.legend);
        if let Some(start) = &mut parts.start {
            start.span = problems.span_of(text.text.trim());
            parts.symbols.settle_letters(problems, start);
            if start.is_reliable && !options.content.is_numbered() {
                warnings::refuse_ambiguous_digits(problems, start);
            }
        }
        parts
    }

    fn marking(&self, problems: &mut Problems<'t>, value: &'t Value<'_>) -> Option<Marking<'t>> {
        let mut marking = forms::read(problems, value, &self.legend)?;
        self.symbols.settle_letters(problems, &mut marking);
        Some(marking)
    }

    /// Reads the rest of the file, and makes a spec of everything but the goal. Returns `None` if
    /// the board or the pieces could not be read.
    pub fn spec_without_goal(
        &mut self,
        problems: &mut Problems<'_>,
        fields: &Fields<'_, '_>,
    ) -> Option<Spec> {
        let [title, description, source] = ["title", "description", "source"]
            .map(|key| Some(problems.string(fields.get(key)?)?.trim().to_owned()));
        let rules =
            fields.get("rules").map(|value| rules::rules(problems, value)).unwrap_or_default();
        let expect = fields.get("expect").and_then(|expect| rules::expectation(problems, expect));
        let meta = fields.get("meta").and_then(|meta| problems.whole_table(meta)).map(Meta);
        if let Some(start) = &self.start {
            warnings::rim_numbers(problems, start, self.goal.marking(), &self.symbols);
        }
        let board = self.board(problems, fields);
        if let (WrittenGoal::Given(goal), Some(board)) = (&mut self.goal, &board) {
            goal.check_against(problems, board, "the start");
        }
        let board = board.and_then(|board| self.apply_options(problems, board));

        // The symbols are checked even without a board, so that all mistakes are reported at once.
        let start = self.start.as_ref()?;
        let mut pieces = self.symbols.pieces(problems, start)?;
        problems.take_unplaced(self.options.replace_knights(&mut pieces))?;
        if !start.is_reliable {
            return None;
        }
        let board = board?;
        let marks = start.marks.iter().filter(|mark| mark.symbol != ".");
        let start = marks.map(|mark| (mark.square, mark.symbol.into())).collect();
        let spec = Spec::new(board);
        Some(Spec { title, description, source, pieces, start, rules, expect, meta, ..spec })
    }

    /// The board that `[board]` gives, or else the one that the start draws.
    fn board(&mut self, problems: &mut Problems<'_>, fields: &Fields<'_, '_>) -> Option<Board> {
        let table = fields.get("board").map(|value| BoardFields::read(problems, value));
        let table = table.unwrap_or_default();
        let board = if table.gives_shape {
            let board = board::shape(problems, &table, &self.legend)?;
            if let Some(start) = &mut self.start {
                start.check_against(problems, &board, "`[board]`");
            }
            board
        } else {
            let start = self.start.as_ref()?;
            if fields.get("start").is_none() && !self.legend.is_pasted {
                let help = "add a diagram, as in start = \"B.B/.../W.W\"";
                problems.add(&start.span, "the file has no `start`", help);
            } else if start.shape.is_none() {
                let help = "add `[board]` with `size = \"8x8\"`";
                problems.add(&start.span, "`start` lists squares, but there is no board", help);
            }
            if !start.is_reliable {
                return None;
            }
            start.shape.clone()?
        };
        Some(board.wrapped(table.wrap.unwrap_or_default()))
    }

    /// Returns the board with the holes and the wrap that the reader's options ask for. If they say
    /// that numbers are the steps of a tour, those are moved from the start to `tour_steps`.
    fn apply_options(&mut self, problems: &mut Problems<'_>, board: Board) -> Option<Board> {
        let board = problems.take_unplaced(self.options.board(board))?;
        let start = self.start.as_mut()?;
        let holes: HashSet<&Square> = self.options.holes.iter().collect();
        let markings = self.goal.marking().into_iter().chain([&*start]);
        let problems_before = problems.count();
        for mark in markings.flat_map(|marking| &marking.marks) {
            let is_piece = !".?".contains(mark.symbol);
            if is_piece && holes.contains(&mark.square) {
                let symbol = quoted(mark.symbol);
                let message = format!("{} is to be a hole, but it holds {symbol}", mark.square);
                problems.add(&mark.span, message, Remedy::KeepSquare.then(", or empty it"));
            }
        }
        start.is_reliable &= problems.count() == problems_before;
        let content = self.options.content;
        if content.is_numbered() {
            self.tour_steps = tour_steps::take(problems, start, &self.symbols, &board, content);
        }
        Some(board)
    }
}

/// Whether `goal` is the word `swap`. A typing mistake such as `sawp` is noted as a problem, and
/// counts as `swap`, so that it is not also reported as a diagram with unknown symbols.
fn is_swap(problems: &mut Problems<'_>, goal: &Value<'_>) -> bool {
    let Some(word) = goal.get_ref().as_str().map(|word| word.trim().to_lowercase()) else {
        return false;
    };
    // The limit on the length keeps a large diagram from being compared letter by letter.
    let is_mistyped = word != "swap"
        && word.len() < 12
        && word.starts_with('s')
        && word.trim_end_matches('.').bytes().all(|byte| byte.is_ascii_alphabetic())
        && strsim::osa_distance(&word, "swap") <= 2;
    if is_mistyped {
        problems.add(&goal.span(), format!("unknown goal `{word}`"), suggestion(&word, &["swap"]));
    }
    is_mistyped || word == "swap"
}
