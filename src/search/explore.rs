//! The census of all reachable positions.

use super::dense::{Cpu, Ranking, Sweep};
use super::layers::Layers;
use super::model::{Direction, Key, Model, with_key};
use crate::error::Error;
use crate::limits::{Budget, Limits, Stop};
use crate::puzzle::Setup;

/// The reachable positions, by their distance from the start.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of positions at each distance, in the puzzle's metric.
    pub depths: Vec<usize>,
    /// Why it ended early, if it did. The depths that are there are exact all the same.
    pub stopped: Option<Stop>,
}

impl Census {
    /// The number of positions at all depths.
    #[must_use]
    pub fn positions(&self) -> usize {
        self.depths.iter().sum()
    }
}

/// Counts the positions that can be reached from the start, by distance.
///
/// When turns alternate, a position counts once, at its least distance, whoever is to move.
///
/// ```
/// let setup = kgraph::Setup::read(br#"start = "B.B/.../W.W""#)?;
/// assert_eq!(kgraph::explore(&setup, &kgraph::Limits::default())?.positions(), 280);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the setup has no pieces.
pub fn explore(setup: &Setup, limits: &Limits) -> Result<Census, Error> {
    if setup.start.is_empty() {
        return Err(Error::invalid(
            "this board has no pieces to move",
            "put some in `start`, as in start = \"B.B/.../W.W\"",
        ));
    }
    let budget = Budget::new(limits);
    let mut depths = Vec::new();
    let mut record = |depth: usize, count: usize| {
        if depth == depths.len() {
            depths.push(count);
            budget.report_visits("exploring", depths.iter().sum());
        }
    };
    let stopped = census(setup, &budget, &mut record).err();
    // Under alternating turns the last layers can hold only old positions with the other side to move.
    while depths.last() == Some(&0) {
        depths.pop();
    }
    Ok(Census { depths, stopped })
}

fn census(
    setup: &Setup,
    budget: &Budget,
    record: &mut (dyn FnMut(usize, usize) + Send),
) -> Result<(), Stop> {
    record(0, 1);
    let model = &Model::new(setup, None, budget)?;
    let by_keys = |most: usize, record: &mut dyn FnMut(usize, usize)| with_key!(model, K => by_keys::<K>(model, budget, most, record));
    let Some(positions) =
        Ranking::size(model).filter(|&positions| budget.affords(Sweep::bytes(positions)))
    else {
        return by_keys(usize::MAX, record).map(drop);
    };
    // Keys go first, so that a few reachable positions in a vast space do not pay for its arrays.
    if by_keys((positions / 4096).max(1500), record) == Ok(true) {
        return Ok(());
    }
    match by_bits(model, budget, Cpu::detect(), record) {
        Err(Stop::Memory) => by_keys(usize::MAX, record).map(drop),
        result => result,
    }
}

/// Returns whether it finished within `most` positions.
pub(super) fn by_keys<K: Key>(
    model: &Model,
    budget: &Budget,
    most: usize,
    record: &mut dyn FnMut(usize, usize),
) -> Result<bool, Stop> {
    let mut layers = Layers::<K>::new(model, budget, model.origins(Direction::Forward))?;
    while !layers.last().is_empty() && layers.total <= most {
        layers.grow(Direction::Forward)?;
        record(layers.depth(), layers.fresh_positions()?);
        layers.forget_old()?;
    }
    Ok(layers.last().is_empty())
}

pub(super) fn by_bits(
    model: &Model,
    budget: &Budget,
    cpu: Cpu,
    record: &mut (dyn FnMut(usize, usize) + Send),
) -> Result<(), Stop> {
    let ranking = Ranking::new(model, budget)?;
    let mut sweep = Sweep::new(&ranking, budget, cpu)?;
    budget.on_pool(|| {
        while sweep.frontier > 0 {
            sweep.advance()?;
            record(sweep.depth, sweep.frontier);
        }
        Ok(())
    })
}
