//! A puzzle as the subject of a picture: its goal, the solution that is shown, and its answer in
//! words.

use super::node_pair::NodePair;
use crate::error::Error;
use crate::puzzle::{Goal, Metric, Move, Puzzle, Solution, Verdict};
use crate::render::options::PictureOptions;
use crate::search::Outcome;

/// A puzzle's goal, and as much of its answer as the options let a picture show.
#[derive(Debug)]
pub(crate) struct ShownPuzzle {
    pub goal: Goal,
    /// The moves of a solution. There are none if no solution is known, or if it is hidden.
    pub moves: Vec<NodePair>,
    /// The length of a shortest solution, if that is proved.
    pub optimum: Option<usize>,
    /// Why there is no solution, if that is proved.
    pub refutation: Option<String>,
}

impl ShownPuzzle {
    /// Takes the moves from the solution that the caller `brought`, or else from `outcome`. They
    /// are replayed first, because either could belong to another puzzle.
    pub(super) fn new(
        puzzle: &Puzzle,
        outcome: Option<&Outcome>,
        brought: Option<&Solution>,
        options: PictureOptions,
    ) -> Result<Self, Error> {
        let solution = brought.or(outcome.and_then(Outcome::solution));
        let moves = solution.map(Solution::moves).unwrap_or_default();
        if !moves.is_empty() && !matches!(puzzle.verify(moves), Verdict::Valid(_)) {
            return Err(Error::invalid(
                "the solution is not one of this puzzle",
                "solve or verify the same puzzle that is drawn",
            ));
        }
        let goal = Goal::clone(&puzzle.goal);
        let mut shown = Self { goal, moves: Vec::new(), optimum: None, refutation: None };
        if !options.hidden.answer || options.shows_moves() {
            let board = &puzzle.setup.board;
            let indices = |step: &Move| board.index_of(step.from).zip(board.index_of(step.to));
            shown.moves = moves.iter().filter_map(indices).collect();
        }
        if options.hidden.answer {
            return Ok(shown);
        }
        match outcome {
            Some(Outcome::Optimal { solution, .. }) => shown.optimum = Some(solution.length()),
            Some(Outcome::Impossible { reason }) => shown.refutation = Some(reason.clone()),
            Some(Outcome::Stopped { .. }) | None => {}
        }
        Ok(shown)
    }

    /// Says which position is shown, as in "After move 3, a1-b3.". Fails if the solution has fewer
    /// than `played` moves.
    pub(super) fn note_on_position_after(
        &self,
        played: usize,
        labels: &[String],
    ) -> Result<String, Error> {
        if played == 0 {
            return Ok("The start.".into());
        }
        if let Some(&(from, to)) = self.moves.get(played - 1) {
            return Ok(format!("After move {played}, {}-{}.", labels[from], labels[to]));
        }
        let known = self.moves.len();
        let why = if known == 0 {
            "no solution is known".into()
        } else {
            format!("the solution has {known}")
        };
        Err(Error::invalid(
            format!("there is no move {played}: {why}"),
            format!("give a number from 0 to {known}"),
        ))
    }
}

/// The answer, followed by the length of any solution that the caller `brought`.
pub(super) fn note_on_answer(
    outcome: &Outcome,
    brought: Option<&Solution>,
    metric: Metric,
) -> String {
    let answer = answer_in_words(outcome, metric);
    match brought {
        Some(shown) => format!("{answer} The one shown takes {}.", metric.counted(shown.length())),
        None => answer,
    }
}

/// The length to aim for, as a challenge. There is none unless a solution is known.
pub(crate) fn target_in_words(outcome: &Outcome, metric: Metric) -> Option<String> {
    let length = metric.counted(outcome.solution()?.length());
    let is_optimal = matches!(outcome, Outcome::Optimal { .. });
    Some(if is_optimal { format!("Target: {length}.") } else { format!("Best known: {length}.") })
}

/// One sentence on what a search found.
pub(crate) fn answer_in_words(outcome: &Outcome, metric: Metric) -> String {
    match outcome {
        Outcome::Optimal { solution, .. } => {
            format!("The shortest solution takes {}.", metric.counted(solution.length()))
        }
        Outcome::Impossible { reason } => format!("Impossible: {reason}."),
        Outcome::Stopped { lower_bound, best: Some(best), .. } => {
            format!(
                "The shortest solution takes between {lower_bound} and {}.",
                metric.counted(best.length())
            )
        }
        Outcome::Stopped { lower_bound: 0, .. } => "No solution has been found yet.".into(),
        Outcome::Stopped { lower_bound, .. } => {
            format!("Any solution takes at least {}.", metric.counted(*lower_bound))
        }
    }
}
