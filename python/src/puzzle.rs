//! Puzzles, their positions and their answers.

use std::sync::Arc;

use kgraph::{
    ExplainOptions, Export, Labels, Limits, Method, Move, Picture, SolveOptions, SurveyOptions,
};
use pyo3::prelude::*;

use crate::arguments::{keyword, square};
use crate::board::{Setup, node_link};
use crate::errors::{Failure, Fallible};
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
        Position(self.0.start())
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

    fn positions_graph(&self, py: Python<'_>) -> Fallible<Vec<u8>> {
        let puzzle = self.0.clone();
        run(py, LimitArgs::default(), move |_| node_link(&Export::states(&puzzle, Labels::Names)?))
    }

    fn render(&self, py: Python<'_>, args: PictureArgs) -> Fallible<Vec<u8>> {
        let puzzle = self.0.clone();
        drawn(py, &args, move |options| Picture::of_problem(&puzzle, options))
    }
}

#[pyclass(frozen)]
pub struct Position(kgraph::Position);

#[pymethods]
impl Position {
    fn diagram(&self) -> String {
        self.0.to_string()
    }

    /// The symbol on each occupied square, in reading order.
    fn pieces(&self) -> Vec<(String, String)> {
        let puzzle = self.0.to_puzzle();
        let symbol = |square| Some((format!("{square}"), self.0.piece_at(square)?.symbol.clone()));
        puzzle.setup().board().squares().filter_map(symbol).collect()
    }

    fn turn(&self) -> Option<String> {
        self.0.turn().map(|color| color.to_string())
    }

    fn length(&self) -> usize {
        self.0.length()
    }

    fn is_goal(&self) -> bool {
        self.0.is_goal()
    }

    fn legal_moves(&self) -> Vec<(String, String)> {
        self.0
            .legal_moves()
            .iter()
            .map(|step| (step.from.to_string(), step.to.to_string()))
            .collect()
    }

    fn played(&self, step: Step) -> Fallible<Self> {
        let step = match step {
            Step::Squares(from, to) => Move { from: square(&from)?, to: square(&to)? },
            Step::Text(text) => text.parse()?,
        };
        let mut next = self.0.clone();
        next.play(step)?;
        Ok(Self(next))
    }

    fn to_puzzle(&self) -> Puzzle {
        Puzzle(self.0.to_puzzle())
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
