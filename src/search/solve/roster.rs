//! Which engines take part in a search.

use crate::search::engine::{Enlist, Started, Task};
use crate::search::engines::{
    Abstractor, Assigner, Beam, Bidirectional, BitArrays, BreadthFirst, Builder, CrowdingBuilder,
    Deepening, Novelty, Shortener, Symbolic, Timetables,
};
use crate::search::model::Key;

/// How to search. All methods agree on the length.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Shares the work between the other two, according to how each is getting on.
    #[default]
    Auto,
    /// Breadth-first search.
    Bfs,
    /// Search guided by lower bounds.
    Heuristic,
}

/// What becomes of an engine when memory runs short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It settles any puzzle that it starts on, given the memory. Without, it waits to have all of
    /// it.
    Prover,
    /// It helps as far as it can.
    Helper,
    /// It starts once no prover is left.
    LastResort,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub role: Role,
    /// `None` if the puzzle is too large or too small for it.
    pub start: fn(Task<'a>) -> Started<'a>,
}

/// The engines of `method`. When two finish in one round, the earlier one's answer is taken.
pub(crate) fn roster<'a, K: Key>(method: Method) -> Vec<Entry<'a>> {
    let entry = |role: Role, start: fn(Task<'a>) -> Started<'a>| Entry { role, start };
    let plain = [
        entry(Role::Prover, BreadthFirst::<K>::start),
        entry(Role::Prover, BitArrays::<K>::start),
        entry(Role::Prover, Symbolic::<K, 3>::start),
        entry(Role::Prover, Symbolic::<K, 5>::start),
    ];
    let guided = [
        entry(Role::Helper, Assigner::start),
        entry(Role::Helper, Abstractor::start),
        entry(Role::Helper, Builder::start),
        entry(Role::Helper, Shortener::start),
        entry(Role::Helper, Beam::<K>::start),
        entry(Role::Helper, Novelty::<K>::start),
        entry(Role::Helper, Timetables::start),
        entry(Role::Helper, CrowdingBuilder::start),
        entry(Role::Prover, Bidirectional::<K>::start),
        entry(Role::LastResort, Deepening::<K>::start),
    ];
    match method {
        Method::Auto => [&plain[..], &guided].concat(),
        Method::Bfs => plain.into(),
        // Plain search stands by for rules under which no bound holds.
        Method::Heuristic => {
            [&guided[..], &[entry(Role::LastResort, BreadthFirst::<K>::start)]].concat()
        }
    }
}
