//! The shortest solution of a puzzle, with its proof.

use num_bigint::BigUint;

use super::answer::{Answer, Outcome};
use super::portfolio::Portfolio;
use super::roster::{Method, roster};
use super::walks::gathered;
use crate::error::Error;
use crate::limits::{Budget, Limits, Stop};
use crate::puzzle::{Move, Puzzle, Solution, Verdict};
use crate::search::engine::{Finding, Known, Task};
use crate::search::evidence::Evidence;
use crate::search::model::{Model, with_key};
use crate::search::solvability::{Solvability, solvability};
use crate::search::tuning::Tuning;

/// What [`solve`] should do.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// How to search.
    pub method: Method,
    /// Whether to count the shortest solutions too.
    pub count: bool,
    /// With `count`, whether to find [`Answer::distinct`] too.
    pub distinct: bool,
    /// Whether to stop at the first solution, proved shortest or not.
    pub any: bool,
    /// When to give up.
    pub limits: Limits,
}

/// Finds a shortest solution and proves it so, or proves that there is none.
///
/// Every solution is replayed through the rules before it is returned.
///
/// ```
/// use kgraph::{Outcome, SolveOptions, solve};
/// let puzzle = r#"start = ".W.W/.B.#/#..#/##B#""#.parse()?;
/// let outcome = solve(&puzzle, &SolveOptions::default())?;
/// let Outcome::Optimal { solution, .. } = outcome else { panic!() };
/// assert_eq!((solution.length(), solution.walks().count()), (40, 12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a count is asked for under the `plays` metric, where it has no meaning; or, with
/// [`ErrorKind::Internal`](crate::ErrorKind::Internal), if the methods contradict one another.
pub fn solve(puzzle: &Puzzle, options: &SolveOptions) -> Result<Outcome, Error> {
    answer(puzzle, options).map(|answer| answer.outcome)
}

/// The same as [`solve`], with what the outcome rests on, ready to be serialised.
///
/// # Errors
/// As for [`solve`].
pub fn answer(puzzle: &Puzzle, options: &SolveOptions) -> Result<Answer, Error> {
    answer_with(puzzle, options, &Tuning::USUAL)
}

pub(crate) fn answer_with(
    puzzle: &Puzzle,
    options: &SolveOptions,
    tuning: &Tuning,
) -> Result<Answer, Error> {
    if options.count && puzzle.setup.rules.chains_moves() {
        return Err(Error::invalid(
            "counting solutions has no meaning under `metric = \"plays\"`: a piece can wander for \
             free, so the shortest move sequences are endless",
            "do without the count, or count under `metric = \"moves\"`",
        ));
    }
    if options.count && options.any {
        return Err(Error::invalid(
            "the shortest solutions cannot be counted if any solution will do",
            "do without the count, or search for a shortest solution",
        ));
    }
    let search = search(puzzle, options, tuning);
    let is_solvable = search.is_solvable;
    let distinct = match &search.finding {
        _ if !(options.count && options.distinct) => None,
        Ok(Finding::Shortest { distinct, .. }) => distinct.clone(),
        Ok(Finding::Impossible(_)) => Some(BigUint::ZERO),
        Err(_) => None,
    };
    let (outcome, proof) = conclude(puzzle, search, options.count)?;
    let is_solvable = is_solvable || outcome.solution().is_some();
    Ok(Answer {
        outcome,
        proof,
        is_solvable,
        distinct,
        metric: puzzle.setup.rules.metric,
        was_counted: options.count,
    })
}

/// How a search has ended, before anything is checked.
pub(crate) struct Ending {
    pub finding: Result<Finding, Stop>,
    pub lower_bound: usize,
    pub evidence: Evidence,
    pub best: Option<Vec<Move>>,
    /// Whether the zones show that there is a solution.
    pub is_solvable: bool,
}

fn search(puzzle: &Puzzle, options: &SolveOptions, tuning: &Tuning) -> Ending {
    let budget = Budget::new(&options.limits);
    let lower_bound = misplaced_pieces(puzzle);
    let evidence = Evidence::new("misplaced pieces");
    let unsearched = |finding| Ending {
        finding,
        lower_bound,
        evidence: evidence.clone(),
        best: None,
        is_solvable: false,
    };
    if lower_bound == 0 {
        // Standing still is one solution, whoever would have moved first.
        let count = options.count.then(|| Ok(1_u8.into()));
        return unsearched(Ok(Finding::Shortest {
            moves: Vec::new(),
            count,
            distinct: Some(1_u8.into()),
            evidence: evidence.clone(),
        }));
    }
    let model = match Model::new(&puzzle.setup, Some(&puzzle.goal), tuning, &budget) {
        Ok(model) => model,
        Err(stop) => return unsearched(Err(stop)),
    };
    let is_solvable = match solvability(puzzle, &model, &budget.with_overtime()) {
        Ok(Solvability::Solvable) => true,
        Ok(Solvability::Unknown) => false,
        Ok(Solvability::Impossible(reason)) => return unsearched(Ok(Finding::Impossible(reason))),
        Err(stop) => return unsearched(Err(stop)),
    };
    let task = Task {
        model: &model,
        budget: &budget,
        count: options.count,
        distinct: options.distinct,
        any: options.any,
    };
    let mut portfolio =
        Portfolio::new(task, Known::new(model.feasible_length(lower_bound), evidence));
    let finding = portfolio.run(with_key!(model, K => roster::<K>(options.method)));
    let Known { lower_bound, evidence, best, .. } = portfolio.known;
    Ending {
        finding,
        lower_bound,
        evidence,
        best: best.map(|steps| model.spelled_out(&steps)),
        is_solvable,
    }
}

/// A bound that needs no preparation: each piece on a square that the goal denies it must move,
/// and each empty square that it wants filled must be moved to.
pub(crate) fn misplaced_pieces(puzzle: &Puzzle) -> usize {
    let start = &puzzle.setup.start;
    let unmet: Vec<_> = puzzle.goal.unmet(start).collect();
    let pieces = unmet.iter().filter(|square| start.contains_key(square)).count();
    pieces.max(unmet.len() - pieces)
}

/// The outcome, unless what the methods have found contradicts itself.
pub(crate) fn conclude(
    puzzle: &Puzzle,
    ending: Ending,
    count: bool,
) -> Result<(Outcome, Evidence), Error> {
    let Ending { finding, lower_bound, evidence, best, is_solvable } = ending;
    let best = best.map(|moves| checked(puzzle, &moves)).transpose()?;
    let shortest = best.as_ref().map(Solution::length);
    let require = |bound: usize, length: Option<usize>| match length {
        Some(length) if length < bound => Err(Error::internal(format!(
            "a solution of length {length} was found, though it had been ruled out"
        ))),
        _ => Ok(()),
    };
    require(lower_bound, shortest)?;
    Ok(match (finding, best) {
        (Ok(Finding::Shortest { moves, count, evidence, .. }), _) => {
            let solution = checked(puzzle, &moves)?;
            require(lower_bound, Some(solution.length()))?;
            require(solution.length(), shortest)?;
            (Outcome::Optimal { solution, count }, evidence)
        }
        (Ok(Finding::Impossible(reason)), _) if is_solvable => {
            let reason = reason.in_words(&puzzle.setup);
            return Err(Error::internal(format!("the zones allow a solution, but {reason}")));
        }
        (Ok(Finding::Impossible(reason)), _) => {
            require(usize::MAX, shortest)?;
            (
                Outcome::Impossible { reason: reason.in_words(&puzzle.setup).to_string() },
                reason.evidence(),
            )
        }
        (Err(by), Some(solution)) if solution.length() == lower_bound => {
            (Outcome::Optimal { solution, count: count.then_some(Err(by)) }, evidence)
        }
        (Err(by), best) => (Outcome::Stopped { by, lower_bound, best }, evidence),
    })
}

/// Replays the moves, in the order with the fewest walks that is still legal.
fn checked(puzzle: &Puzzle, moves: &[Move]) -> Result<Solution, Error> {
    let found = match puzzle.verify(moves) {
        Verdict::Valid(found) => found,
        Verdict::Illegal { reason, .. } | Verdict::Unfinished { reason } => {
            return Err(Error::internal(format!("the solution found is not valid: {reason}")));
        }
    };
    Ok(match puzzle.verify(&gathered(moves)) {
        Verdict::Valid(tidier) if tidier.walks().count() < found.walks().count() => tidier,
        _ => found,
    })
}
