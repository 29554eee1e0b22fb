//! Which engines take part in a search, and in what role.
//!
//! An *army* is a set of pieces that the search does not tell apart.

use crate::search::engine::{NewEngine, Started, Task};
use crate::search::engines::{
    AbstractionBound, AssignmentBound, Beam, Bidirectional, BitArrays, BreadthFirst, Construction,
    DecisionDiagrams, GroupBound, IterativeDeepening, Novelty, Shortening, Timetables,
};
use crate::search::model::Key;

/// How to search. Every method finds the same shortest length; they differ in speed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Runs both other methods, and gives more of the work to the one that is getting on better.
    #[default]
    Auto,
    /// Breadth-first search.
    Bfs,
    /// Search guided by lower bounds.
    Heuristic,
}

/// When an engine starts, and what becomes of it if memory runs short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Given enough memory, it settles any puzzle that it starts on. If it runs out of memory
    /// beside other provers, it is started again once they have stopped too.
    Prover,
    /// It finds solutions or bounds. If it runs out of memory, the search goes on without it.
    Helper,
    /// It starts only when no prover is left.
    LastResort,
}

/// An engine that has not been started yet.
#[derive(Clone, Copy)]
pub(crate) struct RosterEntry<'a> {
    pub role: Role,
    pub start: fn(Task<'a>) -> Started<'a>,
}

/// The engines of `method`, apart from one that is `left_out` by its name. When two finish in one
/// round, the earlier one's answer is taken.
pub(crate) fn roster<'a, K: Key>(method: Method, left_out: Option<&str>) -> Vec<RosterEntry<'a>> {
    let entry = |name: &str, role: Role, start: fn(Task<'a>) -> Started<'a>| {
        (left_out != Some(name)).then_some(RosterEntry { role, start })
    };
    let breadth_first = [
        entry("breadth-first search", Role::Prover, BreadthFirst::<K>::start),
        entry("bit arrays", Role::Prover, BitArrays::start),
        // The first serves one or two armies, and the second three or four.
        entry("decision diagrams", Role::Prover, DecisionDiagrams::<3>::start),
        entry("decision diagrams", Role::Prover, DecisionDiagrams::<5>::start),
    ];
    let guided = [
        entry("assignment", Role::Helper, AssignmentBound::start),
        entry("groups of pieces", Role::Helper, GroupBound::start),
        entry("abstractions", Role::Helper, AbstractionBound::start),
        entry("construction", Role::Helper, Construction::start),
        entry("shortening", Role::Helper, Shortening::start),
        entry("beam search", Role::Helper, Beam::<K>::start),
        entry("novelty", Role::Helper, Novelty::<K>::start),
        entry("timetables", Role::Helper, Timetables::start),
        entry("bidirectional search", Role::Prover, Bidirectional::<K>::start),
        entry("iterative deepening", Role::LastResort, IterativeDeepening::<K>::start),
    ];
    // Breadth-first search stands by for rules under which no bound holds.
    let standby = entry("breadth-first search", Role::LastResort, BreadthFirst::<K>::start);
    let entries = match method {
        Method::Auto => [&breadth_first[..], &guided].concat(),
        Method::Bfs => breadth_first.into(),
        Method::Heuristic => [&guided[..], &[standby]].concat(),
    };
    entries.into_iter().flatten().collect()
}
