//! Solutions: the output of `solve`, as text or JSON, or moves as people write them.
//!
//! Every word is used or refused. `report` sets aside what `solve` prints around its moves,
//! `tokens` and `movetext` turn the rest into written moves, and `replay` plays those.

mod json;
mod movetext;
mod naming;
mod pgn;
mod replay;
mod report;
mod route;
mod tokens;

use itertools::Itertools;

use super::built_in::is_number;
use super::decode::{decode, plain_lines};
use super::problem::{Problems, ReadError, Span};
use crate::board::{Board, Labels, Square};
use crate::error::{Error, quoted};
use crate::puzzle::{Color, Move, Puzzle, Setup, Verdict};

/// A move as it was written, before a position gives it its meaning.
struct Written<'t> {
    span: Span,
    /// What the text calls the piece.
    piece: Option<std::borrow::Cow<'t, str>>,
    form: Form<'t>,
    /// The colour that makes the move, if the text is a game in which the colours alternate.
    side: Option<Color>,
}

impl<'t> Written<'t> {
    fn new(span: Span, piece: Option<&'t str>, form: Form<'t>) -> Self {
        Self { span, piece: piece.map(Into::into), form, side: None }
    }
}

enum Form<'t> {
    /// Both squares are given.
    Long(Move),
    /// Three or more squares with only spaces between them. They may be pairs, as in `a1 b3 c1 a2`,
    /// or a walk, as in `a1 b3 c1`.
    Spaced {
        squares: Vec<(Square, Span)>,
        /// A name after the last square, which is that of the last piece to move.
        last_piece: Option<&'t str>,
    },
    /// A square after an arrow that begins a line. If it is empty, the walk of the line before goes
    /// on to it.
    Onward(Square),
    /// The two ends of a walk and its number of moves, as in `a1-c1 (2 steps)`.
    Route(Move, usize),
    /// What follows the piece in short algebraic notation: `b3`, `bd2` or `1d2`.
    Short(&'t str),
    /// The piece alone.
    Label,
    /// Moves in brackets, which could be a variation or could go on with the solution.
    Bracketed(Vec<Written<'t>>),
}

/// What the reader knows besides the text.
#[derive(Clone, Copy)]
struct Context<'a> {
    setup: Option<&'a Setup>,
    zero_based: bool,
}

impl Context<'_> {
    /// The squares, if the puzzle has them numbered.
    fn numbered(&self) -> Option<&Board> {
        self.setup.filter(|setup| setup.labels == Labels::Numbers).map(|setup| &setup.board)
    }

    /// The square with this number, if they are numbered and `word` is a number.
    fn numbered_square(self, word: &str) -> Option<Result<Square, Error>> {
        let board = self.numbered().filter(|_| is_number(word))?;
        let square = word.parse().ok().and_then(|number| board.squares().nth(number));
        Some(square.ok_or_else(|| {
            Error::invalid(
                format!("no square has the number {}", quoted(word)),
                format!("the squares are numbered from 0 to {}", board.square_count() - 1),
            )
        }))
    }

    fn has_symbol(self, word: &str) -> bool {
        self.setup.is_some_and(|setup| setup.pieces.iter().any(|piece| piece.symbol == word))
    }
}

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
    for written in parse(&mut problems, Context { setup: None, zero_based: false }) {
        match written.form {
            Form::Long(step) | Form::Route(step, 1) => moves.push(step),
            Form::Onward(_) => {}
            Form::Spaced { squares, .. } if squares.len() % 2 == 0 => {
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
    /// `a1-c1 (2 steps)`. Pairs count from 0 if `zero_based`.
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
        let text = plain_lines(&decode(bytes)?);
        let verdict = self.verify_decoded(&text, zero_based);
        if self.setup.labels == Labels::Names || matches!(verdict, Ok(Verdict::Valid(_))) {
            return verdict;
        }
        // A solution in names stays one whatever the labels, although the `1` of `1 - a1-b3` could
        // be a square.
        match self.clone().with_labels(Labels::Names).verify_decoded(&text, zero_based) {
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

fn parse<'t>(problems: &mut Problems<'t>, context: Context<'_>) -> Vec<Written<'t>> {
    let text = problems.text;
    if json::is_json(text) {
        let written = json::read(problems, context);
        if written.len() > Puzzle::MAX_MOVES {
            problems.push(&(0..0), too_long());
        }
        return written;
    }
    let report = report::split(problems, context);
    let tokens = tokens::read(problems, &report.parts, context);
    let written = movetext::parse(problems, &tokens, context);
    if written.len() > Puzzle::MAX_MOVES {
        problems.push(&written[Puzzle::MAX_MOVES].span, too_long());
    } else if written.is_empty() && !report.has_verdict && problems.count() == 0 {
        problems.add(
            &(0..0),
            "there are no moves in this",
            "write moves such as `d4-c2`, or `[]` for a puzzle that needs none",
        );
    }
    written
}

fn too_long() -> Error {
    Error::too_large(
        "the solution has more than 1,000,000 moves",
        "check that it is the right file",
    )
}
