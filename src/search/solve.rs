//! The shortest solution of a puzzle, with its proof.

use num_bigint::BigUint;

use super::model::{Direction, Model, with_key};
use super::obstacles::obstacle;
use super::paths::{Finding, spelled_out};
use super::schedule::{Bounds, Method, Schedule};
use super::walks::gathered;
use crate::error::Error;
use crate::limits::{Budget, Limits, Stop};
use crate::puzzle::{Move, Puzzle, Solution, Verdict};

/// What [`solve`] should do.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// How to search.
    pub method: Method,
    /// Whether to count the shortest solutions too.
    pub count: bool,
    /// When to give up.
    pub limits: Limits,
}

/// What is known of a puzzle after a search.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// No solution is shorter than this one.
    #[non_exhaustive]
    Optimal {
        /// A shortest solution.
        solution: Solution,
        /// If asked for: the number of shortest move sequences, or what stopped the count.
        count: Option<Result<BigUint, Stop>>,
    },
    /// There is no solution.
    #[non_exhaustive]
    Impossible {
        /// The proof, in words.
        reason: String,
    },
    /// The search ended before a proof.
    #[non_exhaustive]
    Stopped {
        /// What ended it.
        by: Stop,
        /// No solution is shorter than this.
        lower_bound: usize,
        /// The shortest solution found.
        best: Option<Solution>,
    },
}

impl Outcome {
    /// The best solution known, proved shortest or not.
    #[must_use]
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Optimal { solution, .. } => Some(solution),
            Self::Stopped { best, .. } => best.as_ref(),
            Self::Impossible { .. } => None,
        }
    }
}

/// Finds a shortest solution and proves it so, or proves that there is none.
///
/// Every solution is replayed through the rules before it is returned.
///
/// ```
/// use kgraph::{Outcome, SolveOptions, solve};
/// let puzzle = r#"start = ".W.W/.B.#/#..#/##B#""#.parse()?;
/// let Outcome::Optimal { solution, .. } = solve(&puzzle, &SolveOptions::default())? else { panic!() };
/// assert_eq!((solution.length(), solution.walks().count()), (40, 12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a count is asked for under the `plays` metric, where it has no meaning; or, with
/// [`ErrorKind::Internal`](crate::ErrorKind::Internal), if the methods contradict one another.
pub fn solve(puzzle: &Puzzle, options: &SolveOptions) -> Result<Outcome, Error> {
    if options.count && puzzle.setup.rules.chains_moves() {
        return Err(Error::invalid(
            "counting solutions has no meaning under `metric = \"plays\"`: a piece can wander for free, so the shortest move sequences are endless",
            "leave out `--count`, or count under `metric = \"moves\"`",
        ));
    }
    let budget = Budget::new(&options.limits);
    let mut bounds = Bounds { at_least: misplaced_pieces(puzzle), best: None };
    let prepared = Model::new(&puzzle.setup, Some(&puzzle.goal), &budget)
        .and_then(|model| Ok((obstacle(puzzle, &model, &budget.with_overtime())?, model)));
    let model = match prepared {
        Ok((Some(reason), _)) => return Ok(Outcome::Impossible { reason }),
        Ok((None, model)) => model,
        Err(by) => return Ok(Outcome::Stopped { by, lower_bound: bounds.at_least, best: None }),
    };
    let mut schedule =
        Schedule { model: &model, budget: &budget, count: options.count, bounds: &mut bounds };
    let finding = with_key!(model, K => schedule.run::<K>(options.method));
    let best = bounds.best.map(|steps| spelled_out(&model, &steps));
    conclude(puzzle, finding, bounds.at_least, best.as_deref(), options.count)
}

/// A bound that needs no preparation: each piece on a square that the goal denies it must move.
fn misplaced_pieces(puzzle: &Puzzle) -> usize {
    let start = &puzzle.setup.start;
    let unmet: Vec<_> = puzzle.goal.unmet(start).collect();
    let pieces = unmet.iter().filter(|square| start.contains_key(square)).count();
    pieces.max(unmet.len() - pieces)
}

/// The outcome, unless what the methods have found contradicts itself.
pub(super) fn conclude(
    puzzle: &Puzzle,
    finding: Result<Finding, Stop>,
    lower_bound: usize,
    best: Option<&[Move]>,
    count: bool,
) -> Result<Outcome, Error> {
    let best = best.map(|moves| checked(puzzle, moves)).transpose()?;
    let shortest = best.as_ref().map(Solution::length);
    let require = |bound: usize, length: Option<usize>| match length {
        Some(length) if length < bound => Err(Error::internal(format!(
            "a solution of length {length} was found, though it had been ruled out"
        ))),
        _ => Ok(()),
    };
    require(lower_bound, shortest)?;
    Ok(match (finding, best) {
        (Ok(Finding::Shortest { moves, count }), _) => {
            let solution = checked(puzzle, &moves)?;
            require(lower_bound, Some(solution.length()))?;
            require(solution.length(), shortest)?;
            Outcome::Optimal { solution, count }
        }
        (Ok(Finding::Exhausted { positions, from }), _) => {
            require(usize::MAX, shortest)?;
            Outcome::Impossible { reason: exhausted(positions, from) }
        }
        (Err(by), Some(solution)) if solution.length() == lower_bound => {
            Outcome::Optimal { solution, count: count.then_some(Err(by)) }
        }
        (Err(by), best) => Outcome::Stopped { by, lower_bound, best },
    })
}

fn exhausted(positions: usize, from: Direction) -> String {
    match (from, positions) {
        (Direction::Forward, 1) => {
            "no piece has a legal move, so the 1 reachable position is the start".into()
        }
        (Direction::Forward, _) => {
            format!("all {positions} reachable positions were tried, and none is the goal")
        }
        (Direction::Backward, _) => format!(
            "all {positions} positions that lead to the goal were tried, and none is the start"
        ),
    }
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
