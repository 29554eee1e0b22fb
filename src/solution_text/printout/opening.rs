//! The words that begin the lines of a printout.

use std::fmt;

/// How a line that holds no moves begins. It prints as those words.
///
/// People keep printouts as solution files, and every later release must read them. So to reword a
/// line, add an opening, and keep the old one for the reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    /// The puzzle's credit, in the heading.
    Source,
    /// Any special rules, in the heading.
    Rules,
    /// The size of a graph. This and the next four stand where a grid has its diagrams.
    Graph,
    /// The number of each vertex, if the moves use those.
    Numbers,
    /// Where the pieces start on a graph.
    Start,
    /// Where they must end.
    Goal,
    /// Where they stand after a walk.
    Position,
    /// The verdict that a solution is proved to be shortest.
    Optimal,
    /// The verdict that there is no solution.
    Impossible,
    /// The verdict of a search that was stopped after it had found a solution.
    BestFound,
    /// The verdict of a search that was stopped before it had found one.
    NoneFound,
    /// The number of shortest solutions.
    Count,
    /// Why that number is missing.
    NotCounted,
    /// The number of shortest solutions that differ in more than the order of their moves.
    Distinct,
    /// That the puzzle has a solution, although none was found.
    Solvable,
    /// What stopped the search.
    Stopped,
    /// How to read the lines of the solution.
    Layout,
    /// The commands to try next, on a terminal.
    Next,
    /// A warning. This and the next two are on standard error, which may be saved with the rest.
    Warning,
    /// A note.
    Note,
    /// A report of progress.
    Progress,
    /// The shell's prompt, in a copy from a terminal.
    Prompt,
}

impl Opening {
    /// One line of each printout begins with one of these, and the moves come after it.
    pub(in crate::solution_text) const VERDICTS: &[Self] =
        &[Self::Optimal, Self::Impossible, Self::BestFound, Self::NoneFound];

    /// The lines that describe a puzzle on a graph, and hold no moves.
    pub(in crate::solution_text) const OF_GRAPH: &[Self] =
        &[Self::Rules, Self::Graph, Self::Numbers, Self::Start, Self::Goal, Self::Position];

    /// Lines that may stand among the moves, and that the reader passes over.
    pub(in crate::solution_text) const REMARKS: &[Self] = &[
        Self::Count,
        Self::NotCounted,
        Self::Distinct,
        Self::Solvable,
        Self::Stopped,
        Self::Layout,
        Self::Next,
        Self::Warning,
        Self::Note,
        Self::Progress,
        Self::Prompt,
    ];

    pub(in crate::solution_text) fn words(self) -> &'static str {
        match self {
            Self::Source => "Source: ",
            Self::Rules => "Rules: ",
            Self::Graph => "Graph: ",
            Self::Numbers => "Numbers: ",
            Self::Start => "Start: ",
            Self::Goal => "Goal:  ",
            Self::Position => "Position: ",
            Self::Optimal => "Optimal: ",
            Self::Impossible => "Impossible: ",
            Self::BestFound => "Best found: ",
            Self::NoneFound => "No solution found",
            Self::Count => "Shortest solutions: ",
            Self::NotCounted => "The shortest solutions were not counted",
            Self::Distinct => "Distinct, if independent moves",
            Self::Solvable => "A solution exists: ",
            Self::Stopped => "Stopped by ",
            Self::Layout => "Each line below is one piece's ",
            Self::Next => "Next: ",
            Self::Warning => "warning: ",
            Self::Note => "note: ",
            Self::Progress => "progress: ",
            Self::Prompt => "$ ",
        }
    }

    pub(in crate::solution_text) fn begins(self, line: &str) -> bool {
        // A copy from a web page may have lost the second space after `Goal:`.
        let words = self.words();
        line.trim_start().starts_with(words.strip_suffix("  ").unwrap_or(words))
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.words())
    }
}
