//! The result of `explain`, and its JSON.
//!
//! A *zone* is a group of pieces that can change places only with one another.

use serde::{Serialize, Serializer};

use super::argument::Argument;
use super::certificate::Certificate;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::search::Answer;
use crate::search::solvability::Zone;

/// An answer with the simplest argument found. It serialises to the JSON of `kgraph explain`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Explanation {
    /// The answer, as [`answer`](crate::answer) gives it.
    pub answer: Answer,
    /// The argument alone shows that every solution is at least this long. `None` if the puzzle has
    /// no solution.
    pub covered: Option<usize>,
    /// If a certificate was asked for: the certificate, or the reason why there is none.
    pub certificate: Option<Result<Certificate, Error>>,
    pub(crate) puzzle: Puzzle,
    pub(crate) argument: Argument,
    /// All the zones, if they are the reason why there is no solution.
    pub(crate) zones: Vec<Zone>,
}

impl Serialize for Explanation {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        #[derive(Serialize)]
        struct ExplanationJson<'a> {
            #[serde(flatten)]
            answer: &'a Answer,
            covered: Option<usize>,
            argument: &'a Argument,
            text: String,
        }
        let paragraphs = self.sections().into_iter().flat_map(|section| section.paragraphs);
        let text = paragraphs.collect::<Vec<_>>().join("\n");
        let Self { answer, covered, argument, .. } = self;
        let json = ExplanationJson { answer, covered: *covered, argument, text };
        answer.naming.apply(|| json.serialize(output))
    }
}
