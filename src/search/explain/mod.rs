//! Explains why a puzzle takes as many moves as it does, or why it has no solution.
//!
//! An *abstraction* is a smaller puzzle, in which squares are merged into regions that only count
//! their pieces.
//!
//! There are two results. An *argument* is for a person to follow, and may cover only part of the
//! answer. A *certificate* proves the whole answer to `kgraph-referee`, a program that shares no
//! code with this library. `docs/explain.md` and `docs/certificates.md` describe them.
//!
//! Each module below uses only those that are listed before it.
//!
//! | Module | Its job |
//! |---|---|
//! | `argument` | the kinds of argument, as data |
//! | `space` | all positions and moves of one abstraction |
//! | `prices` | the bound from the pieces' distances, and prices that prove it |
//! | `crossings` | the bound from how often each edge must be crossed |
//! | `groups` | the bound from the moves that a few pieces need by themselves |
//! | `bounds` | works out those three bounds, and chooses the argument |
//! | `certificate` | chooses and writes the evidence for the referee |
//! | `open_graph`, `ring`, `tree` | the ideas behind a puzzle on a ring, or on a tree |
//! | `explanation`, `words`, `account` | the result: as JSON, in words, and under headings |

mod account;
mod argument;
mod bounds;
mod certificate;
mod crossings;
mod explanation;
mod groups;
mod open_graph;
mod prices;
mod ring;
mod space;
mod tree;
mod words;

pub(crate) use argument::Argument;
pub use certificate::Certificate;
pub use explanation::Explanation;

use super::model::Model;
use super::solvability::zones_within;
use super::solve::{SolveOptions, answer_with, misplaced_pieces};
use super::tuning::Tuning;
use super::{Answer, Evidence, Outcome};
use crate::error::Error;
use crate::limits::{Budget, Limits};
use crate::puzzle::Puzzle;
use bounds::ArguedBounds;

/// What [`explain`] should do.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// Whether to make a [`Certificate`] too.
    pub certificate: bool,
    /// When to give up. The search for a solution has three quarters of the time.
    pub limits: Limits,
}

/// Solves a puzzle, and looks for the simplest argument that there is no shorter solution, or that
/// there is no solution at all.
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
        certificate::check_rules(&puzzle.setup)?;
    }
    let budget = Budget::new(&options.limits);
    let limits = options.limits.clone();
    let limits = budget.time_left().map_or(limits.clone(), |time| limits.timeout(time / 4 * 3));
    let mut answer =
        answer_with(puzzle, &SolveOptions { limits, ..SolveOptions::default() }, tuning)?;

    // Even if a limit has been reached, the simplest argument gets a moment.
    let overtime = budget.with_overtime();
    let model = Model::new(&puzzle.setup, Some(&puzzle.goal), tuning, &overtime);
    let bounds = match &model {
        Ok(model) => ArguedBounds::new(model, &answer.outcome, &overtime, &budget),
        Err(stop) => Err(*stop),
    };
    let argument = match (&answer.outcome, &bounds) {
        // A proof by search always has a figure, such as its number of positions.
        (Outcome::Impossible { .. }, _) if answer.proof.figures.is_empty() => Argument::Reason,
        (Outcome::Impossible { .. }, _) => Argument::Search,
        (_, Ok(bounds)) => bounds.best_argument(puzzle),
        (_, Err(_)) => Argument::Misplaced { total: misplaced_pieces(puzzle) },
    };
    let argument = ring::if_stronger(puzzle, &argument).unwrap_or(argument);
    let covered = argument
        .total()
        .map(|total| model.as_ref().map_or(total, |model| model.rounded_up_by_parity(total)));
    if let Some(covered) = covered {
        raise_bound(&mut answer, covered, &argument)?;
    }
    let certificate =
        options.certificate.then(|| Certificate::new(puzzle, &answer, bounds, &budget));
    let zones = if answer.proof.method == "zones" {
        zones_within(&puzzle.setup, &overtime).unwrap_or_default()
    } else {
        Vec::new()
    };
    Ok(Explanation { answer, covered, certificate, puzzle: puzzle.clone(), argument, zones })
}

/// If the search was stopped, and the argument shows a higher lower bound than the search did, this
/// puts that bound in the answer. It may even prove that the best solution found is a shortest one.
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
            Argument::Groups { .. } => "groups of pieces",
            Argument::Distances { .. } => "assignment",
            Argument::Ring { .. } => "order on a ring",
            _ => "misplaced pieces",
        });
        if let Some(solution) = best.take_if(|solution| solution.length() == covered) {
            answer.outcome = Outcome::Optimal { solution, count: None };
        }
    }
    Ok(())
}
