//! Why a puzzle takes as long as it does, or has no solution: for a student, and for a referee.

mod certificate;
mod closure;
mod crossings;
mod matching;
mod refutation;
mod space;
mod statement;
mod words;

use serde::{Serialize, Serializer};

pub use certificate::Certificate;
use crossings::Crossings;
use matching::Matching;

use super::model::Model;
use super::solvability::{Zone, zones_within};
use super::solve::{SolveOptions, answer_with, misplaced_pieces};
use super::tuning::Tuning;
use super::{Answer, Evidence, Outcome};
use crate::board::Square;
use crate::error::Error;
use crate::limits::{Budget, Limits, Stop};
use crate::puzzle::{Piece, Puzzle, Solution};

/// What [`explain`] should do.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// Whether to make a [`Certificate`] too.
    pub certificate: bool,
    /// When to give up. The search for a solution has three quarters of the time.
    pub limits: Limits,
}

/// An answer with the simplest argument found. It serialises to the JSON of `kgraph explain`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Explanation {
    /// As [`answer`](crate::answer) gives it.
    pub answer: Answer,
    /// The length that the argument alone shows any solution to need. `None` if there is none.
    pub covered: Option<usize>,
    /// If asked for: the certificate, or why there is none.
    pub certificate: Option<Result<Certificate, Error>>,
    pub(crate) puzzle: Puzzle,
    pub(crate) argument: Argument,
    /// All the zones, if they are the reason why there is no solution.
    pub(crate) zones: Vec<Zone>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Argument {
    /// So many pieces are not at home, or squares not filled.
    Misplaced { total: usize },
    /// The cheapest way to send pieces to their targets, if they could pass through one another.
    Distances { total: usize, routes: Vec<Route> },
    /// The fewest times that any solution crosses some groups of edges.
    Crossings {
        total: usize,
        groups: Vec<Group>,
        /// What the distances alone add up to.
        distances: usize,
        /// The puzzle's positions, if the counts come from those and not from abstractions.
        positions: Option<usize>,
    },
    /// The reason that there is no solution needs no search.
    Reason,
    /// Only a search shows that there is none.
    Search,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Route {
    #[serde(serialize_with = "symbol")]
    pub piece: Piece,
    pub squares: Vec<Square>,
}

fn symbol<Output: Serializer>(piece: &Piece, output: Output) -> Result<Output::Ok, Output::Error> {
    piece.symbol.serialize(output)
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Group {
    pub edges: Vec<[Square; 2]>,
    pub times: usize,
}

impl Argument {
    fn total(&self) -> Option<usize> {
        match self {
            Self::Misplaced { total }
            | Self::Distances { total, .. }
            | Self::Crossings { total, .. } => Some(*total),
            Self::Reason | Self::Search => None,
        }
    }
}

/// Solves a puzzle, and looks for the simplest argument that there is no shorter solution, or none.
///
/// ```
/// let puzzle = r#"start = ".W.W/.B.#/#..#/##B#""#.parse()?;
/// let explanation = kgraph::explain(&puzzle, &kgraph::ExplainOptions::default())?;
/// assert_eq!(explanation.covered, Some(40));
/// assert!(explanation.argument().join("\n").contains("the siding b4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a certificate is asked for under rules that the referee does not know; or as for
/// [`solve`](crate::solve).
pub fn explain(puzzle: &Puzzle, options: &ExplainOptions) -> Result<Explanation, Error> {
    explain_with(puzzle, options, &Tuning::USUAL)
}

pub(super) fn explain_with(
    puzzle: &Puzzle,
    options: &ExplainOptions,
    tuning: &Tuning,
) -> Result<Explanation, Error> {
    if options.certificate {
        statement::check_rules(&puzzle.setup)?;
    }
    let budget = Budget::new(&options.limits);
    let limits = options.limits.clone();
    let limits = budget.time_left().map_or(limits.clone(), |time| limits.timeout(time / 4 * 3));
    let mut answer =
        answer_with(puzzle, &SolveOptions { limits, ..SolveOptions::default() }, tuning)?;

    // The plainest argument is worth a moment even after a limit.
    let overtime = budget.with_overtime();
    let model = Model::new(&puzzle.setup, Some(&puzzle.goal), tuning, &overtime);
    let grounds = model
        .as_ref()
        .map_err(|&stop| stop)
        .and_then(|model| Grounds::new(model, &answer.outcome, &overtime, &budget));
    let argument = match (&answer.outcome, &grounds) {
        (Outcome::Impossible { .. }, _) if answer.proof.figures.is_empty() => Argument::Reason,
        (Outcome::Impossible { .. }, _) => Argument::Search,
        (_, Ok(grounds)) => grounds.argument(puzzle),
        (_, Err(_)) => Argument::Misplaced { total: misplaced_pieces(puzzle) },
    };
    let covered = argument
        .total()
        .map(|total| model.as_ref().map_or(total, |model| model.feasible_length(total)));
    if let Some(covered) = covered {
        raise_bound(&mut answer, covered, &argument)?;
    }
    let certificate =
        options.certificate.then(|| Certificate::new(puzzle, &answer, grounds, &budget));
    let zones = (answer.proof.method == "zones").then(|| zones_within(&puzzle.setup, &overtime));
    let zones = zones.and_then(Result::ok).unwrap_or_default();
    Ok(Explanation { answer, covered, certificate, puzzle: puzzle.clone(), argument, zones })
}

/// What arguments and certificates are made from.
struct Grounds<'a> {
    model: &'a Model,
    matching: Option<Matching>,
    crossings: Crossings,
}

impl<'a> Grounds<'a> {
    fn new(
        model: &'a Model,
        outcome: &Outcome,
        overtime: &Budget,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut grounds = Self { model, matching: None, crossings: Crossings::default() };
        if !matches!(outcome, Outcome::Impossible { .. }) {
            grounds.matching =
                Matching::new(model, if budget.check().is_ok() { budget } else { overtime })?;
            let length = outcome.solution().map_or(usize::MAX, Solution::length);
            if model.feasible_length(grounds.distances()) < length {
                grounds.crossings = Crossings::new(model, grounds.distances(), length, budget);
            }
        }
        Ok(grounds)
    }

    fn distances(&self) -> usize {
        self.matching.as_ref().map_or(0, |matching| matching.total)
    }

    /// The simplest of those that show the most.
    fn argument(&self, puzzle: &Puzzle) -> Argument {
        let distances =
            self.matching.iter().map(|matching| matching.argument(self.model, &puzzle.setup));
        let crossings = self.crossings.arguments(self.model, self.distances());
        let misplaced = Argument::Misplaced { total: misplaced_pieces(puzzle) };
        let shown =
            |argument: &Argument| argument.total().map(|total| self.model.feasible_length(total));
        let stronger =
            |best: Argument, next: Argument| if shown(&next) > shown(&best) { next } else { best };
        distances.chain([misplaced.clone()]).chain(crossings).reduce(stronger).unwrap_or(misplaced)
    }
}

/// An argument can show more than a search that was stopped.
fn raise_bound(answer: &mut Answer, covered: usize, argument: &Argument) -> Result<(), Error> {
    if answer.outcome.solution().is_some_and(|solution| solution.length() < covered) {
        return Err(Error::internal(format!(
            "a solution is shorter than the {covered} that were argued"
        )));
    }
    if let Outcome::Stopped { lower_bound, best, .. } = &mut answer.outcome
        && *lower_bound < covered
    {
        *lower_bound = covered;
        answer.proof = Evidence::new(match argument {
            Argument::Crossings { .. } => "abstractions",
            Argument::Distances { .. } => "assignment",
            _ => "misplaced pieces",
        });
        if let Some(solution) = best.take_if(|solution| solution.length() == covered) {
            answer.outcome = Outcome::Optimal { solution, count: None };
        }
    }
    Ok(())
}

impl Serialize for Explanation {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        #[derive(Serialize)]
        struct Report<'a> {
            #[serde(flatten)]
            answer: &'a Answer,
            covered: Option<usize>,
            argument: &'a Argument,
            text: String,
        }
        let text = [self.argument(), vec![self.conclusion()]].concat().join("\n");
        Report { answer: &self.answer, covered: self.covered, argument: &self.argument, text }
            .serialize(output)
    }
}
