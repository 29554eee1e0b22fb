//! Symbols on squares, as a `start` or a `goal` gives them.

use std::collections::BTreeMap;

use super::problem::{Problems, Span};
use crate::board::{Board, Square};
use crate::error::{Error, quoted};
use crate::puzzle::{Color, Puzzle};
use crate::remedy::{Help, Remedy};

/// If two diagrams differ in their holes, at most this many of the squares are reported.
const MOST_DIFFERENCES: usize = 8;

/// A symbol on a square, and where the file says so.
#[derive(Clone)]
pub(crate) struct Mark<'t> {
    pub square: Square,
    pub symbol: &'t str,
    pub span: Span,
}

/// A whole start or goal. Its symbols have not yet been given a meaning.
pub(crate) struct Marking<'t> {
    /// Where it stands in the file.
    pub span: Span,
    pub marks: Vec<Mark<'t>>,
    /// The board that a diagram or a FEN draws. Lists of squares draw none.
    pub shape: Option<Board>,
    /// Whether `KQRBN` and `kqrbn` mean what they do in a FEN.
    pub chess_letters: bool,
    /// The side to move that a FEN gives, and where it does so.
    pub side_to_move: Option<(Color, Span)>,
    /// False after a mistake, such as a short row, that may have put symbols on the wrong squares.
    /// Further checks would then only report false problems.
    pub is_reliable: bool,
    /// The symbols that [`Self::mark_once`] has been given so far.
    listed: BTreeMap<Square, &'t str>,
}

impl<'t> Marking<'t> {
    pub fn new(span: Span) -> Self {
        Self {
            span,
            marks: Vec::new(),
            shape: None,
            chess_letters: false,
            side_to_move: None,
            is_reliable: true,
            listed: BTreeMap::new(),
        }
    }

    /// Adds a mark. Notes a problem and returns `None` if there are more than any puzzle can have.
    pub fn mark(&mut self, problems: &mut Problems<'_>, mark: Mark<'t>) -> Option<()> {
        if self.marks.len() == Puzzle::MAX_SQUARES {
            problems.push(
                &mark.span,
                Error::too_large(
                    "more than 10,000 squares are marked",
                    Help::from(
                        "a puzzle may have 1,000 pieces on 10,000 squares; draw a bare board with \
                         `.` and `#`, or ",
                    )
                    .then(Remedy::NameSymbols),
                ),
            );
            return None;
        }
        self.marks.push(mark);
        Some(())
    }

    /// Like [`Self::mark`], but notes a problem if the square has a mark already. `graph` is the
    /// board if that is a graph.
    pub fn mark_once(
        &mut self,
        problems: &mut Problems<'_>,
        mark: Mark<'t>,
        graph: Option<&Board>,
    ) -> Option<()> {
        let Some(other) = self.listed.insert(mark.square, mark.symbol) else {
            return self.mark(problems, mark);
        };
        let name = graph.map_or(mark.square.to_string(), |graph| graph.written(mark.square));
        let message =
            format!("{name} is given to both {} and {}", quoted(other), quoted(mark.symbol));
        problems.add(&mark.span, message, "it can hold only one piece: list it once");
        self.is_reliable = false;
        Some(())
    }

    /// Checks that this marking draws `board`, or lists only squares of it. `other` names the part
    /// of the file that `board` came from.
    pub fn check_against(&mut self, problems: &mut Problems<'_>, board: &Board, other: &str) {
        let before = problems.count();
        match &self.shape {
            Some(_) if !self.is_reliable => {}
            Some(shape) if (shape.files(), shape.ranks()) != (board.files(), board.ranks()) => {
                let message = format!(
                    "this is {}x{}, but {other} is {}x{}",
                    shape.files(),
                    shape.ranks(),
                    board.files(),
                    board.ranks()
                );
                let help = "draw both with the same shape, or list squares, as in `W=a1,c1 B=a3`";
                problems.add(&self.span, message, help);
            }
            Some(shape) if shape == board => {}
            Some(shape) => {
                let strays = shape
                    .squares()
                    .filter(|&square| !board.contains(square))
                    .map(|square| (square, "a hole", "a square"));
                let missing = board
                    .squares()
                    .filter(|&square| !shape.contains(square))
                    .map(|square| (square, "a square", "a hole"));
                for (square, there, here) in strays.chain(missing).take(MOST_DIFFERENCES) {
                    problems.add(
                        self.span_of(square),
                        format!("{square} is {here} here, but {there} in {other}"),
                        "draw both with the same shape, with `#` in the same places",
                    );
                }
            }
            None => {
                for mark in &self.marks {
                    problems.take(&mark.span, board.require(mark.square));
                }
            }
        }
        self.is_reliable &= problems.count() == before;
    }

    /// Where the file marks `square`, or else the whole marking.
    pub fn span_of(&self, square: Square) -> &Span {
        self.marks.iter().find(|mark| mark.square == square).map_or(&self.span, |mark| &mark.span)
    }
}
