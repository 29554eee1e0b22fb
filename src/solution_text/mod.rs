//! Solutions as text: the printout of `solve`, its JSON, and moves as people write them.
//!
//! Every word of a text is either used or refused, except that `ignored` lets the command line pass
//! over a whole line that holds no move. Reading has four stages:
//!
//! | Stage | What it does |
//! |---|---|
//! | `printout` | sets aside what `solve` prints around its moves |
//! | `lexer` | cuts the rest into tokens: squares, dashes, numbers and names |
//! | `parser` | groups the tokens into written moves; for JSON, `json` does this |
//! | `replay` | plays the written moves, and works out from the position what short ones mean |
//!
//! If the board is a graph, `on_graph` takes the place of the first three.

mod context;
mod ignored;
mod json;
mod lexer;
mod naming;
mod on_graph;
mod parser;
mod pgn;
pub mod printout;
mod replay;
mod route;
mod written;

use itertools::Itertools;

use crate::board::Labels;
use crate::puzzle::{Move, Puzzle, Verdict};
use crate::read::{Problems, ReadError, decode, plain_lines};
use context::Context;
pub use ignored::{IgnoredLine, verify_ignoring_remarks};
use written::{MoveForm, WrittenMove, too_long};

/// Reads a solution that gives both squares of each move: `1. d4-c2`, `Nd4-c2`, `d4c2`, walks such
/// as `d4-c2-a3` or `4,4 -> 3,2`, or the output of `kgraph solve`. `#` starts a comment.
///
/// Squares with only spaces between them are taken in pairs. [`Puzzle::verify_text`] reads more,
/// because it knows the board and the pieces.
///
/// # Errors
/// With every word that is not part of a move, or if the text is empty.
pub fn read_moves(bytes: &[u8]) -> Result<Vec<Move>, ReadError> {
    let text = plain_lines(&decode(bytes)?);
    let mut problems = Problems::new(&text);
    let mut moves = Vec::new();
    for written in parse(&mut problems, Context::NO_PUZZLE) {
        match written.form {
            MoveForm::Long(step) | MoveForm::Route(step, 1) => moves.push(step),
            MoveForm::Onward(_) => {}
            MoveForm::Spaced { squares, .. } if squares.len() % 2 == 0 => {
                let pairs = squares.into_iter().map(|(square, _)| square).tuples();
                moves.extend(pairs.map(|(from, to)| Move { from, to }));
            }
            _ => problems.add(
                &written.span,
                "this means nothing without the puzzle",
                "give both squares of each move, as in `d4-c2`, outside any brackets",
            ),
        }
    }
    if problems.count() > 0 { Err(problems.into_error()) } else { Ok(moves) }
}

impl Puzzle {
    /// Reads a solution and replays it. Besides all that [`read_moves`] takes, it may be in short
    /// algebraic notation or PGN, a list of the pieces' symbols, or walks such as `a1 b3 c1` and
    /// `a1-c1 (2 steps)`. Pairs count from 0 if `zero_based`. On a graph, moves are walks such as
    /// `a-b-c`, or pairs of vertices.
    ///
    /// ```
    /// let puzzle: kgraph::Puzzle = "start = 'N../.../...'\ngoal = '.../.../N..'".parse()?;
    /// let verdict = puzzle.verify_text(b"1. Nc2 (1. Nb1) 2. Na1 *", false)?;
    /// assert!(matches!(verdict, kgraph::Verdict::Valid(solution) if solution.length() == 2));
    /// # Ok::<(), kgraph::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`read_moves`], or if a move could be one of several.
    pub fn verify_text(&self, bytes: &[u8], zero_based: bool) -> Result<Verdict, ReadError> {
        self.verify_lines(&plain_lines(&decode(bytes)?), zero_based)
    }

    fn verify_lines(&self, text: &str, zero_based: bool) -> Result<Verdict, ReadError> {
        let verdict = self.verify_decoded(text, zero_based);
        if self.setup.labels == Labels::Names || matches!(verdict, Ok(Verdict::Valid(_))) {
            return verdict;
        }
        // With numbered squares, the `1` of `1 - a1-b3` was taken for a square. A solution that is
        // written in names should be valid whatever the labels, so it is read again without them.
        match self.clone().with_labels(Labels::Names).verify_decoded(text, zero_based) {
            valid @ Ok(Verdict::Valid(_)) => valid,
            _ => verdict,
        }
    }

    fn verify_decoded(&self, text: &str, zero_based: bool) -> Result<Verdict, ReadError> {
        let mut problems = Problems::new(text);
        let written = parse(&mut problems, Context { setup: Some(&self.setup), zero_based });
        let verdict = if problems.count() == 0 {
            replay::verdict(&mut problems, self, &written, zero_based)
        } else {
            None
        };
        verdict.ok_or_else(|| problems.into_error())
    }
}

fn parse<'t>(problems: &mut Problems<'t>, context: Context<'_>) -> Vec<WrittenMove<'t>> {
    let text = problems.text;
    if json::is_json(text) {
        let written = json::read(problems, context);
        if written.len() > Puzzle::MAX_MOVES {
            problems.push(&(0..0), too_long());
        }
        return written;
    }
    let (written, has_verdict) = match context.setup {
        Some(setup) if setup.board.is_graph() => on_graph::parse(problems, setup),
        _ => {
            let passages = printout::split(problems, context);
            let tokens = lexer::read(problems, &passages.parts, context);
            (parser::parse(problems, &tokens, context), passages.has_verdict)
        }
    };
    if written.len() > Puzzle::MAX_MOVES {
        problems.push(&written[Puzzle::MAX_MOVES].span, too_long());
    } else if written.is_empty() && !has_verdict && problems.count() == 0 {
        let example = if context.graph().is_some() { "a-b" } else { "d4-c2" };
        // To the reader, a word processor's RTF file is one long PGN comment.
        if text.starts_with("{\\rtf") {
            problems.add(&(0..0), "this is rich text, not plain text", "save it as plain text");
        } else {
            let help =
                format!("write moves such as `{example}`, or `[]` for a puzzle that needs none");
            problems.add(&(0..0), "no moves were found", help);
        }
    }
    written
}
