//! Puzzles, their positions and their answers.

use std::sync::Arc;

use kgraph::{ExplainOptions, Export, Limits, Method, Move, Picture, SolveOptions, SurveyOptions};
use pyo3::prelude::*;

use crate::arguments::{keyword, square};
use crate::board::Setup;
use crate::errors::{Failure, Fallible};
use crate::exports::{ExportArgs, exported};
use crate::json;
use crate::pictures::{PictureArgs, drawn};
use crate::work::{LimitArgs, run, run_briefly};

/// Breadth-first search visits this many positions too quickly for anyone to press Ctrl-C.
const TINY_POSITIONS: usize = 10_000;

/// Whether the puzzle has few positions, by the rough bound of squares to the power of pieces.
fn is_tiny(puzzle: &kgraph::Puzzle) -> bool {
    let setup = puzzle.setup();
    let squares = setup.board().square_count();
    let pieces = setup.board().squares().filter_map(|square| setup.piece_at(square)).count();
    u32::try_from(pieces).is_ok_and(|pieces| squares.saturating_pow(pieces) <= TINY_POSITIONS)
}

#[pyclass(frozen)]
pub struct Puzzle(pub kgraph::Puzzle);

#[pymethods]
impl Puzzle {
    fn spec(&self) -> String {
        json(&self.0.to_spec())
    }

    fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    fn setup(&self) -> Setup {
        Setup::new(self.0.setup().clone(), None)
    }

    fn start(&self) -> Position {
        Position { position: self.0.start(), puzzle: self.0.clone() }
    }

    fn solve(
        &self,
        py: Python<'_>,
        method: &str,
        count: bool,
        any: bool,
        limits: LimitArgs,
    ) -> Fallible<Answer> {
        let puzzle = self.0.clone();
        let mut options = SolveOptions::default();
        options.method = keyword("method", method)?;
        options.count = count;
        options.distinct = count;
        options.any = any;
        let is_brief = options.method != Method::Heuristic && !count && is_tiny(&puzzle);
        let work = move |limits: Limits| {
            options.limits = limits;
            Ok(Answer { answer: kgraph::answer(&puzzle, &options)?.into(), puzzle })
        };
        if is_brief { run_briefly(py, limits, work) } else { run(py, limits, work) }
    }

    fn explain(
        &self,
        py: Python<'_>,
        certificate: bool,
        limits: LimitArgs,
    ) -> Fallible<(Explanation, Answer)> {
        let puzzle = self.0.clone();
        let mut options = ExplainOptions::default();
        options.certificate = certificate;
        run(py, limits, move |limits| {
            options.limits = limits;
            let explanation = kgraph::explain(&puzzle, &options)?;
            let answer = Answer { answer: explanation.answer.clone().into(), puzzle };
            Ok((Explanation(explanation.into()), answer))
        })
    }

    fn explore(
        &self,
        py: Python<'_>,
        farthest: bool,
        diameter: bool,
        limits: LimitArgs,
    ) -> Fallible<String> {
        let puzzle = self.0.clone();
        let mut options = SurveyOptions::default();
        options.farthest = farthest;
        options.diameter = diameter;
        run(py, limits, move |limits| {
            options.limits = limits;
            Ok(json(&kgraph::survey(puzzle.setup(), &options)?))
        })
    }

    fn verify(&self, py: Python<'_>, text: String) -> Fallible<String> {
        let puzzle = self.0.clone();
        run(py, LimitArgs::default(), move |_| {
            let verdict = puzzle.verify_text(text.as_bytes(), false);
            Ok(json(&verdict.map_err(|error| Failure::Text("the moves".into(), error))?))
        })
    }

    fn export_positions(&self, py: Python<'_>, args: ExportArgs) -> Fallible<String> {
        let puzzle = self.0.clone();
        exported(py, &args, move |_, labels| Export::states(&puzzle, labels))
    }

    fn render(&self, py: Python<'_>, args: PictureArgs) -> Fallible<Vec<u8>> {
        let puzzle = self.0.clone();
        drawn(py, &args, move |options| Picture::of_problem(&puzzle, options))
    }
}

#[pyclass(frozen)]
pub struct Position {
    position: kgraph::Position,
    /// The puzzle that is being played, whose board has the names of the squares.
    puzzle: kgraph::Puzzle,
}

#[pymethods]
impl Position {
    fn diagram(&self) -> String {
        self.position.to_string()
    }

    /// The symbol on each occupied square, in reading order.
    fn pieces(&self) -> Vec<(String, String)> {
        let board = self.puzzle.setup().board();
        let symbol = |at| Some((board.name(at), self.position.piece_at(at)?.symbol.clone()));
        board.squares().filter_map(symbol).collect()
    }

    fn turn(&self) -> Option<String> {
        self.position.turn().map(|color| color.to_string())
    }

    fn length(&self) -> usize {
        self.position.length()
    }

    fn is_goal(&self) -> bool {
        self.position.is_goal()
    }

    fn legal_moves(&self) -> Vec<(String, String)> {
        let board = self.puzzle.setup().board();
        let moves = self.position.legal_moves();
        moves.iter().map(|step| (board.name(step.from), board.name(step.to))).collect()
    }

    fn played(&self, step: Step) -> Fallible<Self> {
        let board = self.puzzle.setup().board();
        let step = match step {
            Step::Squares(from, to) => {
                Move { from: square(board, &from)?, to: square(board, &to)? }
            }
            Step::Text(text) if board.is_graph() => {
                let [from, to] = board.read_edge(&text)?;
                Move { from, to }
            }
            Step::Text(text) => text.parse()?,
        };
        let mut position = self.position.clone();
        position.play(step)?;
        Ok(Self { position, puzzle: self.puzzle.clone() })
    }

    fn to_puzzle(&self) -> Puzzle {
        Puzzle(self.position.to_puzzle())
    }
}

#[derive(FromPyObject)]
enum Step {
    Text(String),
    Squares(String, String),
}

#[pyclass(frozen)]
pub struct Answer {
    puzzle: kgraph::Puzzle,
    answer: Arc<kgraph::Answer>,
}

#[pymethods]
impl Answer {
    fn report(&self) -> String {
        json(&*self.answer)
    }

    fn render(&self, py: Python<'_>, args: PictureArgs) -> Fallible<Vec<u8>> {
        let (puzzle, answer) = (self.puzzle.clone(), self.answer.clone());
        drawn(py, &args, move |options| Picture::of_puzzle(&puzzle, &answer.outcome, None, options))
    }
}

#[pyclass(frozen)]
pub struct Explanation(Arc<kgraph::Explanation>);

#[pymethods]
impl Explanation {
    fn report(&self) -> String {
        json(&*self.0)
    }

    /// The certificate's text, and the reason why there is none. At most one of the two is given.
    fn certificate(&self, py: Python<'_>) -> (Option<String>, Option<String>) {
        match &self.0.certificate {
            Some(Ok(certificate)) => (Some(py.detach(|| json(certificate))), None),
            Some(Err(error)) => (None, Some(error.to_string())),
            None => (None, None),
        }
    }

    fn render(&self, py: Python<'_>, args: PictureArgs) -> Fallible<Vec<u8>> {
        let explanation = self.0.clone();
        drawn(py, &args, move |options| Picture::of_explanation(&explanation, options.format))
    }
}
