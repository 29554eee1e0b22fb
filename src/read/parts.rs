//! The parts of a file as they were written, before they are checked against each other.

use std::collections::HashSet;

use super::board::{self, BoardFields};
use super::graph::{GraphFile, StandingPiece};
use super::legend::Legend;
use super::marking::{Mark, Marking};
use super::options::{Content, ReadOptions};
use super::problem::{Problems, Span};
use super::symbols::Symbols;
use super::toml_tree::{Fields, Located, Value};
use super::{diagram, forms, rules, tour_steps, warnings};
use crate::board::{Board, Square};
use crate::error::{quoted, suggestion};
use crate::puzzle::{Meta, Spec};
use crate::remedy::{Help, Remedy};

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
    /// The board, if it is known before the start is read: a graph, or a board given by its size.
    known_board: Option<Board>,
    /// The title of a file that is not TOML.
    title: Option<&'t str>,
}

/// What a file has for `goal`.
pub(super) enum WrittenGoal<'t> {
    /// The word `swap`, or nothing.
    Swap,
    /// A diagram, a FEN, a placement or lists of squares.
    Given(Marking<'t>),
    /// Something with a mistake in it, which has been noted.
    Unreadable,
}

impl<'t> From<Option<Marking<'t>>> for WrittenGoal<'t> {
    fn from(marking: Option<Marking<'t>>) -> Self {
        marking.map_or(Self::Unreadable, Self::Given)
    }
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
        Self {
            options,
            legend,
            symbols,
            tour_steps: Vec::new(),
            start: Some(Marking::new(0..0)),
            goal: WrittenGoal::Swap,
            known_board: None,
            title: None,
        }
    }

    /// Reads the symbols, the start and the goal from the top-level `fields` of a TOML file.
    /// `graph` is the board that its `[graph]` gives, if it has one.
    pub fn of_toml(
        problems: &mut Problems<'t>,
        fields: &Fields<'t, '_>,
        graph: Option<Board>,
        options: &'t ReadOptions,
    ) -> Self {
        let symbols = match fields.get("pieces") {
            Some(pieces) => Symbols::read(problems, pieces, graph.as_ref()),
            None if graph.is_some() => Symbols::on_graph(std::iter::empty()),
            None => Symbols::default(),
        };
        let mut parts = Self { known_board: graph, ..Self::new(symbols, options) };
        if let Some(table) = fields.get("symbols") {
            parts.legend.read(problems, table);
        }
        if let Some(goal) = fields.get("goal").filter(|_| options.goal.is_none())
            && !goal.get_ref().as_str().is_some_and(|word| is_swap(problems, word, &goal.span()))
        {
            parts.goal = parts.marking(problems, goal).into();
        }
        if let Some(start) = fields.get("start") {
            parts.start = parts.marking(problems, start);
        }
        parts
    }

    /// A grid that comes from no file, and has only the pieces that the options give it.
    pub fn of_board(board: Board, options: &'t ReadOptions) -> Self {
        Self { known_board: Some(board), ..Self::new(Symbols::default(), options) }
    }

    /// An edge list or node-link JSON. The pieces that it was exported with are the start, unless
    /// the options give another.
    pub fn of_graph_file(
        problems: &mut Problems<'_>,
        file: &'t GraphFile,
        options: &'t ReadOptions,
    ) -> Self {
        let symbols = Symbols::on_graph(file.pieces.iter().map(|standing| &standing.piece));
        let mut start = Marking::new(0..0);
        if let Some(first) = file.pieces.first().filter(|_| options.start.is_none()) {
            start.span = first.span.clone();
            let mark = |StandingPiece { square, piece, span }: &'t StandingPiece| Mark {
                square: *square,
                symbol: &piece.symbol,
                span: span.clone(),
            };
            start.marks = file.pieces.iter().map(mark).collect();
            if options.content == Content::Pieces && file.loses_moves {
                problems.warn(
                    &first.span,
                    "on this graph every piece moves along any one edge, unlike on its board",
                    "to keep each piece's own move, use the puzzle file instead of its export",
                );
            }
            if options.content == Content::Pieces && options.goal.is_none() {
                problems.warn(
                    &first.span,
                    "this graph has pieces but no goal or rules, so the goal is to swap the \
                     colours",
                    Help::from("for another puzzle, ").then(Remedy::GiveGoal),
                );
            }
        }
        Self {
            start: Some(start),
            known_board: Some(file.board.clone()),
            title: file.title.as_deref(),
            ..Self::new(symbols, options)
        }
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
        let mut marking = forms::read(problems, value, &self.legend, self.graph())?;
        self.symbols.settle_letters(problems, &mut marking);
        Some(marking)
    }

    fn marking_of_text(
        &self,
        problems: &mut Problems<'_>,
        text: &Located<'t>,
    ) -> Option<Marking<'t>> {
        let mut marking = forms::read_text(problems, text, &self.legend, self.graph())?;
        self.symbols.settle_letters(problems, &mut marking);
        Some(marking)
    }

    /// The board, if it is a graph.
    pub fn graph(&self) -> Option<&Board> {
        self.known_board.as_ref().filter(|board| board.is_graph())
    }

    /// Reads the start and the goal that the options give, in place of the file's.
    fn take_start_and_goal_of_options(&mut self, problems: &mut Problems<'_>, board: &Board) {
        let options = self.options;
        self.legend.counts_from_zero = options.zero_based;
        if let Some(text) = &options.start {
            let mut marks = self.start.iter().flat_map(|start| &start.marks);
            if let Some(own) = marks.find(|mark| mark.symbol != ".") {
                let message = format!("this {} has pieces of its own", board.terms().board);
                problems.add(
                    &own.span,
                    message,
                    Remedy::OmitStart.then(", or use a copy without them"),
                );
            }
            let text = Located::beside_file(problems, "the given start", text);
            self.start = self.marking_of_text(problems, &text);
            if let Some(start) = &mut self.start {
                start.check_against(problems, board, "the board");
            }
        }
        if let Some(text) = &options.goal {
            let text = Located::beside_file(problems, "the given goal", text);
            if !is_swap(problems, text.text, &text.whole) {
                self.goal = self.marking_of_text(problems, &text).into();
            }
        }
    }

    /// Reads the rest of the file, and makes a spec of everything but the goal. Returns `None` if
    /// the board or the pieces could not be read.
    pub fn spec_without_goal(
        &mut self,
        problems: &mut Problems<'_>,
        fields: &Fields<'_, '_>,
    ) -> Option<Spec> {
        let [title, mut description, source] = ["title", "description", "source"]
            .map(|key| Some(problems.string(fields.get(key)?)?.trim().to_owned()));
        let rules =
            fields.get("rules").map(|value| rules::rules(problems, value)).unwrap_or_default();
        let title = title.or(self.title.map(String::from));
        let mut expect =
            fields.get("expect").and_then(|expect| rules::expectation(problems, expect));
        let meta = fields.get("meta").and_then(|meta| problems.whole_table(meta)).map(Meta);
        if self.options.start.is_some() || self.options.goal.is_some() {
            // These two are about the file's own puzzle.
            (description, expect) = (None, None);
        }
        let board = self.board(problems, fields);
        if let Some(board) = &board {
            self.take_start_and_goal_of_options(problems, board);
        }
        if let Some(start) = &self.start {
            warnings::rim_numbers(problems, start, self.goal.marking(), &self.symbols);
        }
        if let (WrittenGoal::Given(goal), Some(board)) = (&mut self.goal, &board) {
            goal.check_against(problems, board, "the start");
        }
        let board = board.and_then(|board| self.apply_options(problems, board));

        // The symbols are checked even without a board, so that all mistakes are reported at once.
        let start = self.start.as_ref()?;
        let mut pieces = self.symbols.pieces(problems, start)?;
        if self.graph().is_none() {
            problems.take_unplaced(self.options.replace_knights(&mut pieces))?;
        }
        if !start.is_reliable {
            return None;
        }
        let board = board?;
        let marks = start.marks.iter().filter(|mark| mark.symbol != ".");
        let start = marks.map(|mark| (mark.square, mark.symbol.into())).collect();
        let spec = Spec::new(board);
        Some(Spec { title, description, source, pieces, start, rules, expect, meta, ..spec })
    }

    /// The board that is known already, or that `[board]` gives, or else that the start draws.
    fn board(&mut self, problems: &mut Problems<'_>, fields: &Fields<'_, '_>) -> Option<Board> {
        if self.known_board.is_some() {
            return self.known_board.clone();
        }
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
fn is_swap(problems: &mut Problems<'_>, goal: &str, span: &Span) -> bool {
    let word = goal.trim().to_lowercase();
    // The limit on the length keeps a large diagram from being compared letter by letter.
    let is_mistyped = word != "swap"
        && word.len() < 12
        && word.starts_with('s')
        && word.trim_end_matches('.').bytes().all(|byte| byte.is_ascii_alphabetic())
        && strsim::osa_distance(&word, "swap") <= 2;
    if is_mistyped {
        problems.add(span, format!("unknown goal `{word}`"), suggestion(&word, &["swap"]));
    }
    is_mistyped || word == "swap"
}
