//! Shares the work between the methods until one of them has a proof.
//!
//! Work is counted in positions and never by the clock, so that every run takes the same course.

mod race;

use super::breadth::BreadthFirst;
use super::dense::{self, Cpu, Ranking, Sweep};
use super::heuristic::Guide;
use super::model::{Key, Model, Step};
use super::paths::Finding;
use crate::limits::{Budget, Stop};

/// A puzzle that breadth-first search settles within this many steps gets no other preparation.
const TINY: usize = 20_000;
/// How many positions the bit arrays get through while a guided search expands one.
const BITS_PER_EXPANSION: usize = 250;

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

/// What has been proved so far.
pub(super) struct Bounds {
    pub at_least: usize,
    pub best: Option<Vec<Step>>,
}

pub(super) struct Schedule<'a> {
    pub model: &'a Model,
    pub budget: &'a Budget,
    pub count: bool,
    pub bounds: &'a mut Bounds,
}

impl Schedule<'_> {
    pub fn run<K: Key>(&mut self, method: Method) -> Result<Finding, Stop> {
        let (model, budget) = (self.model, self.budget);
        if method == Method::Bfs || model.is_goal(&model.start) {
            return self.breadth_first::<K>();
        }
        let mut breadth = None;
        if method == Method::Auto {
            let search = breadth.insert(BreadthFirst::<K>::new(model, budget)?);
            match self.advance_while(search, |search| {
                (search.stored() + search.frontier()) * model.max_steps < TINY
            }) {
                Ok(Some(finding)) => return Ok(finding),
                Ok(None) => {}
                Err(Stop::Memory) => breadth = None,
                Err(stop) => return Err(stop),
            }
        }
        let guide = Guide::new(model, budget)?;
        self.raise(guide.lower_bound::<K>().max(1));

        self.race(&guide, breadth, method == Method::Auto)
    }

    fn raise(&mut self, at_least: usize) {
        self.bounds.at_least = self.model.feasible_length(at_least).max(self.bounds.at_least);
        self.budget.report(|progress| {
            (progress.at_least, progress.at_most) =
                (Some(self.bounds.at_least), self.bounds.best.as_ref().map(Vec::len));
        });
    }

    fn advance_while<K: Key>(
        &mut self,
        search: &mut BreadthFirst<'_, K>,
        go_on: impl Fn(&BreadthFirst<'_, K>) -> bool,
    ) -> Result<Option<Finding>, Stop> {
        while go_on(search) {
            if let Some(finding) = search.advance(self.count)? {
                return Ok(Some(finding));
            }
            self.raise(search.next_length);
        }
        Ok(None)
    }

    /// The number of positions, if their bit arrays fit in memory.
    fn rankable(&self) -> Option<usize> {
        Ranking::size(self.model).filter(|&positions| self.budget.affords(Sweep::bytes(positions)))
    }

    fn by_bits<K: Key>(&mut self) -> Result<Finding, Stop> {
        let ranking = Ranking::new(self.model, self.budget)?;
        self.budget.on_pool(|| {
            dense::solve::<K>(
                &ranking,
                self.budget,
                Cpu::detect(),
                self.count,
                &mut self.bounds.at_least,
            )
        })
    }

    /// Keys while they are few, then bit arrays if those fit.
    fn breadth_first<K: Key>(&mut self) -> Result<Finding, Stop> {
        let mut most = self
            .rankable()
            .map_or(usize::MAX, |positions| (positions / (8 * BITS_PER_EXPANSION)).max(1000));
        loop {
            let by_keys = self
                .advance_while(&mut BreadthFirst::<K>::new(self.model, self.budget)?, |search| {
                    search.stored() <= most
                });
            match by_keys {
                Ok(Some(finding)) => return Ok(finding),
                Err(stop) if stop != Stop::Memory || most == usize::MAX => return Err(stop),
                _ => {}
            }
            match self.by_bits::<K>() {
                Err(Stop::Memory) => most = usize::MAX,
                result => return result,
            }
        }
    }
}
