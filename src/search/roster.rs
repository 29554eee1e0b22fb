//! Which engines take part in a search.

use super::bound::{Abstractor, Assigner, CrowdingBuilder};
use super::breadth::BreadthFirst;
use super::construct::{Builder, Shortener};
use super::dense::BitArrays;
use super::engine::{Engine, Task};
use super::flow::Timetables;
use super::heuristic::{Beam, Bidirectional, Deepening, Novelty};
use super::model::{Key, Property};
use super::symbolic::Symbolic;
use crate::limits::Stop;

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

pub(super) type Started<'a> = Result<Option<Box<dyn Engine + 'a>>, Stop>;

/// What becomes of an engine when memory runs short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It settles any puzzle that it starts on, given the memory. Without, it waits to have all of
    /// it.
    Prover,
    /// It helps as far as it can.
    Helper,
    /// It starts once no prover is left.
    LastResort,
}

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub role: Role,
    /// `None` if the puzzle is too large or too small for it.
    pub start: fn(Task<'a>) -> Started<'a>,
}

/// An engine that says what its answers rest on.
pub(super) trait Enlist<'a>: Engine + Sized + 'a {
    const REQUIRES: &'static [Property];

    /// `None` if the puzzle is too large or too small for it.
    fn new(task: Task<'a>) -> Result<Option<Self>, Stop>;

    /// The only way to an engine from outside its module.
    fn start(task: Task<'a>) -> Started<'a> {
        if !task.model.has(Self::REQUIRES) {
            return Ok(None);
        }
        Ok(Self::new(task)?.map(|engine| Box::new(engine) as Box<dyn Engine + 'a>))
    }
}

/// The engines of `method`. When two finish in one round, the earlier one's answer is taken.
pub(super) fn roster<'a, K: Key>(method: Method) -> Vec<Entry<'a>> {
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
