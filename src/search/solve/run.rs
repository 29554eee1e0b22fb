//! The entry points [`solve`] and [`answer`], and the stages of a search.

use num_bigint::BigUint;

use super::answer::{Answer, Outcome};
use super::conclusion::Ending;
use super::portfolio::Portfolio;
use super::roster::{Method, roster};
use crate::board::{Labels, Naming};
use crate::error::Error;
use crate::limits::{Budget, Limits, Stop};
use crate::puzzle::Puzzle;
use crate::remedy::Remedy;
use crate::search::engine::{Finding, Known, Question, Task};
use crate::search::evidence::Evidence;
use crate::search::model::{Model, Properties, Property, with_key};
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
    /// The name of an engine to do without, for the benchmark that measures what each is worth.
    #[doc(hidden)]
    pub left_out: Option<&'static str>,
}

impl SolveOptions {
    fn question(&self, puzzle: &Puzzle) -> Result<Question, Error> {
        if !self.count {
            return Ok(if self.any { Question::AnySolution } else { Question::Shortest });
        }
        if puzzle.setup.rules.chains_moves() {
            return Err(Error::invalid(
                "counting solutions has no meaning under `metric = \"plays\"`: a piece can wander \
                 for free, so the shortest move sequences are endless",
                Remedy::OmitCount.then(", or count under `metric = \"moves\"`"),
            ));
        }
        if self.any {
            return Err(Error::invalid(
                "the shortest solutions cannot be counted if any solution will do",
                Remedy::OmitCount.then(", or search for a shortest solution"),
            ));
        }
        Ok(if self.distinct { Question::CountDistinct } else { Question::Count })
    }
}

/// Finds a shortest solution and proves that none is shorter, or proves that there is no solution.
///
/// Use this for the solution itself. Use [`answer`] if you also want to know which method gave the
/// proof, or want the command line's JSON.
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

/// Does what [`solve`] does, and returns the [`Outcome`] inside an [`Answer`], which also says what
/// the proof rests on and serialises to the JSON of `kgraph solve`.
///
/// # Errors
/// As for [`solve`].
pub fn answer(puzzle: &Puzzle, options: &SolveOptions) -> Result<Answer, Error> {
    answer_with(puzzle, options, &Tuning::USUAL)
}

/// [`answer`] under any tuning, which the tests draw at random.
pub(crate) fn answer_with(
    puzzle: &Puzzle,
    options: &SolveOptions,
    tuning: &Tuning,
) -> Result<Answer, Error> {
    let question = options.question(puzzle)?;
    let ending = search(puzzle, question, options, tuning, &Budget::new(&options.limits));
    let distinct = match &ending.finding {
        _ if question != Question::CountDistinct => None,
        Ok(Finding::Shortest { distinct, .. }) => distinct.clone(),
        Ok(Finding::Impossible(_)) => Some(BigUint::ZERO),
        Err(_) => None,
    };
    let zones_allow_a_solution = ending.is_solvable;
    let (outcome, proof) = ending.conclude(puzzle, question)?;
    Ok(Answer {
        is_solvable: zones_allow_a_solution || outcome.solution().is_some(),
        outcome,
        proof,
        distinct,
        metric: puzzle.setup.rules.metric,
        was_counted: question.wants_count(),
        naming: Naming::new(&puzzle.setup.board, Labels::Names),
    })
}

/// Tries the cheapest things first: whether the start is the goal, then the reasons for
/// impossibility that need no search, and only then the engines.
fn search(
    puzzle: &Puzzle,
    question: Question,
    options: &SolveOptions,
    tuning: &Tuning,
    budget: &Budget,
) -> Ending {
    let lower_bound = misplaced_pieces(puzzle);
    let evidence = Evidence::new("misplaced pieces");
    let without_engines = |finding: Result<Finding, Stop>| Ending {
        finding,
        lower_bound,
        evidence: evidence.clone(),
        best: None,
        is_solvable: false,
    };
    if lower_bound == 0 {
        // Standing still is one solution, whoever would have moved first.
        return without_engines(Ok(Finding::Shortest {
            moves: Vec::new(),
            count: question.wants_count().then(|| Ok(1_u8.into())),
            distinct: Some(1_u8.into()),
            evidence: evidence.clone(),
        }));
    }
    let model = match Model::new(&puzzle.setup, Some(&puzzle.goal), tuning, budget) {
        Ok(model) => model,
        Err(stop) => return without_engines(Err(stop)),
    };
    let is_solvable = match solvability(puzzle, &model, &budget.with_overtime()) {
        Ok(Solvability::Solvable) => true,
        Ok(Solvability::Unknown) => false,
        Ok(Solvability::Impossible(reason)) => {
            return without_engines(Ok(Finding::Impossible(reason)));
        }
        Err(stop) => return without_engines(Err(stop)),
    };
    let known = Known::new(model.feasible_length(lower_bound), evidence);
    let mut portfolio = Portfolio::new(Task { model: &model, budget, question }, known);
    let finding =
        portfolio.run(with_key!(model, K => roster::<K>(options.method, options.left_out)));
    let Known { lower_bound, evidence, best, .. } = portfolio.known;
    let best = best.map(|steps| model.spelled_out(&steps));
    Ending { finding, lower_bound, evidence, best, is_solvable }
}

/// A lower bound that needs no preparation, and is 0 only if the start meets the goal.
///
/// A step leaves one square and enters one. Each piece that stands where the goal does not want it
/// must leave, and each empty square where the goal wants a piece must be entered.
pub(crate) fn misplaced_pieces(puzzle: &Puzzle) -> usize {
    const REQUIRES: &[Property] = &[Property::PebbleMoves];
    let start = &puzzle.setup.start;
    let unmet: Vec<_> = puzzle.goal.unmet(start).collect();
    if !Properties::of_rules(puzzle.setup.rules).has(REQUIRES) {
        return unmet.len().min(1);
    }
    let to_leave = unmet.iter().filter(|square| start.contains_key(square)).count();
    let to_enter = unmet.len() - to_leave;
    to_leave.max(to_enter)
}
