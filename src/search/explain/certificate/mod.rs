//! Certificates: a puzzle, a claim about it, and evidence for a checker that trusts none of this
//! crate. `docs/certificates.md` has the format, and `referee/` has the checker.
//!
//! The claim is always the whole answer: either a shortest solution, or that there is none. If that
//! cannot be proved, there is no certificate.

mod closure;
mod evidence;
mod refutation;
mod statement;

use serde::{Serialize, Serializer};

pub(super) use statement::check_rules;

use super::bounds::ArguedBounds;
use crate::board::Naming;
use crate::error::Error;
use crate::limits::{Budget, Stop};
use crate::puzzle::{Puzzle, Solution};
use crate::remedy::Remedy;
use crate::search::solve::MoveEntry;
use crate::search::{Answer, Outcome};
use evidence::{CertificateEvidence, EvidenceFinder};
use statement::Statement;

/// A proof that `kgraph-referee` can check. It serialises to that program's JSON.
#[derive(Debug, Clone)]
pub struct Certificate {
    content: CertificateContent,
    /// Gives the JSON the names of a graph's vertices.
    naming: Naming,
}

impl Serialize for Certificate {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        self.naming.apply(|| self.content.serialize(output))
    }
}

#[derive(Debug, Clone, Serialize)]
struct CertificateContent {
    /// 1 for a grid, and 2 for a graph.
    format: u32,
    puzzle: Statement,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    impossible: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<SolutionMoves>,
    evidence: CertificateEvidence,
}

/// Serialises as a list of single moves.
#[derive(Debug, Clone)]
struct SolutionMoves(Solution);

impl Serialize for SolutionMoves {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        output.collect_seq(MoveEntry::all(&self.0))
    }
}

impl Certificate {
    pub(super) fn new(
        puzzle: &Puzzle,
        answer: &Answer,
        bounds: Result<ArguedBounds<'_>, Stop>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        if let Outcome::Stopped { by, .. } = answer.outcome {
            return Err(shortfall(by, "the answer was not proved"));
        }
        let solution = answer.outcome.solution();
        let certify = |bounds: ArguedBounds<'_>| {
            let statement = Statement::new(puzzle, bounds.model);
            let finder = EvidenceFinder::new(puzzle, bounds.model, &statement, budget);
            let evidence = match solution {
                Some(solution) => finder.for_length(&bounds, solution.length())?,
                None => finder.for_impossibility(answer.proof.method)?,
            };
            let content = CertificateContent {
                format: if puzzle.setup.board.is_graph() { 2 } else { 1 },
                puzzle: statement,
                impossible: solution.is_none(),
                length: solution.map(Solution::length),
                moves: solution.cloned().map(SolutionMoves),
                evidence,
            };
            Ok(Self { content, naming: answer.naming.clone() })
        };
        bounds.and_then(certify).map_err(|stop| shortfall(stop, "its evidence was not finished"))
    }
}

/// The error that says why there is no certificate.
fn shortfall(stop: Stop, what: &str) -> Error {
    match stop {
        Stop::Size => Error::too_large(
            "there is no certificate: it would be larger than the format allows, which is at most \
             5,000,000 positions, 200 MB and 62 kinds of piece",
            "the answer stands on kgraph's own search; only a smaller puzzle can be certified",
        ),
        _ => Error::too_large(
            format!("there is no certificate: {what} before {stop}"),
            Remedy::RaiseLimits,
        ),
    }
}
