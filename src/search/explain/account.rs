//! Arranges an explanation for a reader: its headings, its conclusion, and what comes first.

use itertools::Itertools;

use super::argument::Argument;
use super::explanation::Explanation;
use super::tree::JunctionTree;
use crate::number::grouped;
use crate::search::Outcome;

/// A heading with its text. A paragraph that begins with a space is a row of a table.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Section {
    /// It has no full stop.
    pub heading: String,
    /// They are not wrapped.
    pub paragraphs: Vec<String>,
}

impl Explanation {
    /// The whole explanation. If the simple argument falls short of the answer, the answer and its
    /// proof come first.
    #[doc(hidden)]
    #[must_use]
    pub fn sections(&self) -> Vec<Section> {
        let section = |heading: String, paragraphs: Vec<String>| Section { heading, paragraphs };
        let whole_proof = || [self.argument(), vec![self.conclusion()]].concat();
        let mut sections = match (self.covered, self.proved_bound()) {
            (Some(covered), Some(bound)) if covered < bound => {
                let is_optimal = matches!(self.answer.outcome, Outcome::Optimal { .. });
                let at_least = if is_optimal { "" } else { "at least " };
                let answer = format!("Why it takes {at_least}{}", self.length(bound));
                let part =
                    format!("A simple reason why it takes at least {}", self.length(covered));
                vec![section(answer, vec![self.conclusion()]), section(part, self.argument())]
            }
            (Some(covered), _) => {
                vec![section(
                    format!("Why it takes at least {}", self.length(covered)),
                    whole_proof(),
                )]
            }
            (None, _) => vec![section("Why there is no solution".into(), whole_proof())],
        };
        if let Some(solution) = self.answer.outcome.solution()
            && let Some(tree) = JunctionTree::new(&self.puzzle.setup)
        {
            let story = tree.story(solution.moves());
            sections.extend((!story.is_empty()).then(|| section("The strategy".into(), story)));
        }
        sections
    }

    /// No solution is shorter than this. `None` if there is no solution.
    fn proved_bound(&self) -> Option<usize> {
        match &self.answer.outcome {
            Outcome::Impossible { .. } => None,
            Outcome::Optimal { solution, .. } => Some(solution.length()),
            Outcome::Stopped { lower_bound, .. } => Some(*lower_bound),
        }
    }

    /// What is proved, and whether the argument alone proves it.
    #[must_use]
    pub fn conclusion(&self) -> String {
        let method = self.method_in_words();
        let Some(bound) = self.proved_bound() else {
            return if matches!(self.argument, Argument::Reason) {
                "This argument is the whole proof.".into()
            } else {
                format!("No simple argument was found. The computer proved it by {method}.")
            };
        };
        let (covered, length) = (self.covered.unwrap_or(0), self.length(bound));
        let by_computer = format!(
            "The computer proved that by {method}. The best simple argument that it found shows \
             only that a solution needs at least {covered}."
        );
        match (covered == bound, matches!(self.answer.outcome, Outcome::Optimal { .. })) {
            (true, true) => {
                format!("The search found a solution of exactly {length}, so that is the shortest.")
            }
            (true, false) => format!(
                "The search found no solution of exactly {length}, so the shortest may be longer."
            ),
            (false, true) => format!("The shortest solution takes {length}. {by_computer}"),
            (false, false) => {
                format!("A solution takes at least {length}, and perhaps more. {by_computer}")
            }
        }
    }

    /// How the search proved its answer, in words that can follow "by".
    fn method_in_words(&self) -> String {
        let proof = &self.answer.proof;
        let figures = proof.figures.iter().filter(|(name, _)| *name != "distance");
        let figures =
            figures.map(|(name, figure)| format!(" ({} {name})", grouped(figure))).join("");
        match proof.method {
            "assignment" if self.puzzle.setup.rules.alternate() => {
                "counting the moves that each colour needs, since they take turns".into()
            }
            "making way" => format!(
                "counting the pieces that must step aside, since one target can be reached only \
                 across other {} that the goal fills",
                self.puzzle.setup.board.terms().squares
            ),
            "assignment" | "groups of pieces" | "order on lines" => {
                format!("a bound from {}{figures}", proof.method)
            }
            "bit arrays" | "decision diagrams" => format!("a search on {}{figures}", proof.method),
            method => format!("{method}{figures}"),
        }
    }
}
