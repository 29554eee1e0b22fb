//! The public result of a search, and its JSON.

use num_bigint::BigUint;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::board::{Naming, Square};
use crate::json::Listed;
use crate::limits::Stop;
use crate::puzzle::{Metric, Solution};
use crate::search::evidence::Evidence;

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

/// An [`Outcome`] with what it rests on. It serialises to the JSON of `kgraph solve`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// What is known.
    pub outcome: Outcome,
    /// What the lower bound, or the lack of a solution, rests on.
    pub proof: Evidence,
    /// Whether a solution is known to exist, even if none has been found.
    pub is_solvable: bool,
    /// If asked for and within reach: the number of shortest solutions, up to exchanging
    /// neighbouring moves wherever that gives a solution again.
    pub distinct: Option<BigUint>,
    pub(crate) metric: Metric,
    /// Whether a count was asked for. The JSON then has keys for it, even if it was not finished.
    pub(crate) was_counted: bool,
    /// Gives the JSON the names of a graph's vertices.
    pub(crate) naming: Naming,
}

/// One entry of `moves` in the JSON.
#[derive(serde::Serialize)]
pub(crate) struct MoveEntry<'a> {
    piece: &'a str,
    from: Square,
    to: Square,
}

impl<'a> MoveEntry<'a> {
    pub fn all(solution: &'a Solution) -> impl Iterator<Item = Self> {
        solution.walks().flat_map(|(piece, walk)| {
            walk.iter().map(|step| Self { piece: &piece.symbol, from: step.from, to: step.to })
        })
    }
}

/// One entry of `walks` in the JSON.
#[derive(serde::Serialize)]
struct WalkEntry<'a> {
    piece: &'a str,
    squares: Vec<Square>,
}

impl Serialize for Answer {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        self.naming.apply(|| self.serialize_keys(output))
    }
}

impl Answer {
    fn serialize_keys<Output: Serializer>(
        &self,
        output: Output,
    ) -> Result<Output::Ok, Output::Error> {
        let solution = self.outcome.solution();
        let (status, lower_bound) = match &self.outcome {
            Outcome::Optimal { solution, .. } => ("optimal", Some(solution.length())),
            Outcome::Impossible { .. } => ("impossible", None),
            Outcome::Stopped { lower_bound, best: Some(_), .. } => ("bounded", Some(*lower_bound)),
            Outcome::Stopped { lower_bound, .. } => ("unknown", Some(*lower_bound)),
        };
        let walks = || solution.into_iter().flat_map(Solution::walks);
        let moves = || solution.into_iter().flat_map(MoveEntry::all);
        let walk_entries = || {
            walks().map(|(piece, walk)| {
                let squares = [walk[0].from].into_iter().chain(walk.iter().map(|step| step.to));
                WalkEntry { piece: &piece.symbol, squares: squares.collect() }
            })
        };
        let mut object = output.serialize_map(None)?;
        object.serialize_entry("status", status)?;
        let solvable = match self.outcome {
            Outcome::Impossible { .. } => Some(false),
            _ => self.is_solvable.then_some(true),
        };
        object.serialize_entry("solvable", &solvable)?;
        object.serialize_entry("metric", &self.metric)?;
        object.serialize_entry("length", &solution.map(Solution::length))?;
        object.serialize_entry("lower_bound", &lower_bound)?;
        object.serialize_entry("moves", &Listed(moves))?;
        object.serialize_entry("walks", &Listed(walk_entries))?;
        object.serialize_entry("proof", &self.proof)?;
        if self.was_counted {
            let count = match &self.outcome {
                Outcome::Optimal { count: Some(Ok(count)), .. } => Some(count.to_string()),
                Outcome::Impossible { .. } => Some("0".into()),
                _ => None,
            };
            object.serialize_entry("solutions", &count)?;
            object.serialize_entry("distinct", &self.distinct.as_ref().map(BigUint::to_string))?;
        }
        match &self.outcome {
            Outcome::Impossible { reason } => object.serialize_entry("reason", reason)?,
            Outcome::Stopped { by, .. } | Outcome::Optimal { count: Some(Err(by)), .. } => {
                object.serialize_entry("stopped", by)?;
            }
            Outcome::Optimal { .. } => {}
        }
        object.end()
    }
}
