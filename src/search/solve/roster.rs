//! Which engines take part in a search, and in what role.
//!
//! An *army* is a set of pieces that the search does not tell apart.

use crate::search::engine::{NewEngine, Started, Task};
use crate::search::engines::{
    AbstractionBound, AssignmentBound, Beam, Bidirectional, BitArrays, BreadthFirst, Construction,
    CrowdingBound, DecisionDiagrams, IterativeDeepening, Novelty, Shortening, Timetables,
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

/// The engines of `method`. When two finish in one round, the earlier one's answer is taken.
pub(crate) fn roster<'a, K: Key>(method: Method) -> Vec<RosterEntry<'a>> {
    let entry = |role: Role, start: fn(Task<'a>) -> Started<'a>| RosterEntry { role, start };
    let breadth_first = [
        entry(Role::Prover, BreadthFirst::<K>::start),
        entry(Role::Prover, BitArrays::start),
        // The first serves one or two armies, and the second three or four.
        entry(Role::Prover, DecisionDiagrams::<3>::start),
        entry(Role::Prover, DecisionDiagrams::<5>::start),
    ];
    let guided = [
        entry(Role::Helper, AssignmentBound::start),
        entry(Role::Helper, AbstractionBound::start),
        entry(Role::Helper, Construction::start),
        entry(Role::Helper, Shortening::start),
        entry(Role::Helper, Beam::<K>::start),
        entry(Role::Helper, Novelty::<K>::start),
        entry(Role::Helper, Timetables::start),
        entry(Role::Helper, CrowdingBound::start),
        entry(Role::Prover, Bidirectional::<K>::start),
        entry(Role::LastResort, IterativeDeepening::<K>::start),
    ];
    match method {
        Method::Auto => [&breadth_first[..], &guided].concat(),
        Method::Bfs => breadth_first.into(),
        // Breadth-first search stands by for rules under which no bound holds.
        Method::Heuristic => {
            [&guided[..], &[entry(Role::LastResort, BreadthFirst::<K>::start)]].concat()
        }
    }
}
