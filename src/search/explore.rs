//! The census of all reachable positions.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::dense::{BitSearch, Cpu, Ranking};
use super::layers::Layers;
use super::model::{Direction, Key, Model, with_key};
use super::symbolic::by_diagrams;
use super::tuning::Tuning;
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

impl Serialize for Census {
    /// As the JSON of `kgraph explore`.
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        let mut object = output.serialize_map(None)?;
        object.serialize_entry("positions", &self.positions())?;
        object.serialize_entry("depths", &self.depths)?;
        object.serialize_entry("complete", &self.stopped.is_none())?;
        if let Some(stop) = self.stopped {
            object.serialize_entry("stopped", &stop)?;
        }
        object.end()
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
    explore_with(setup, limits, &Tuning::USUAL)
}

pub(super) fn explore_with(
    setup: &Setup,
    limits: &Limits,
    tuning: &Tuning,
) -> Result<Census, Error> {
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
            budget.report_visits("exploring", depths.iter().sum::<usize>());
        }
    };
    let stopped = census(setup, tuning, &budget, &mut record).err();
    // Under alternating turns the last layers can hold only old positions with the other side to
    // move.
    while depths.last() == Some(&0) {
        depths.pop();
    }
    Ok(Census { depths, stopped })
}

fn census(
    setup: &Setup,
    tuning: &Tuning,
    budget: &Budget,
    record: &mut (dyn FnMut(usize, usize) + Send),
) -> Result<(), Stop> {
    record(0, 1);
    let model = &Model::new(setup, None, tuning, budget)?;
    let by_keys = with_key!(model, K => by_keys::<K> as ByKeys);
    let by_keys = |most, record: &mut dyn FnMut(usize, usize)| by_keys(model, budget, most, record);
    if model.position_count().is_none_or(|positions| positions >= tuning.census_least_symbolic) {
        match by_diagrams(model, budget, record) {
            Ok(true) => return Ok(()),
            Ok(false) | Err(Stop::Memory) => {}
            Err(stop) => return Err(stop),
        }
    }
    let Some(positions) =
        Ranking::size(model).filter(|&positions| budget.affords(BitSearch::bytes(positions)))
    else {
        return by_keys(usize::MAX, record).map(drop);
    };
    // Keys go first, so that a few reachable positions in a vast space do not pay for its arrays.
    if by_keys((positions / tuning.census_keys_one_in).max(tuning.census_least_keys), record)
        == Ok(true)
    {
        return Ok(());
    }
    match by_bits(model, positions, budget, Cpu::detect(), record) {
        Err(Stop::Memory) => by_keys(usize::MAX, record).map(drop),
        result => result,
    }
}

type ByKeys = fn(&Model, &Budget, usize, &mut dyn FnMut(usize, usize)) -> Result<bool, Stop>;

/// Returns whether it finished within `most` positions.
pub(super) fn by_keys<K: Key>(
    model: &Model,
    budget: &Budget,
    most: usize,
    record: &mut dyn FnMut(usize, usize),
) -> Result<bool, Stop> {
    if !model.has_room_for_layers::<K>() {
        return Err(Stop::Size);
    }
    let mut layers = Layers::<K>::new(model, budget, model.origins(Direction::Forward))?;
    while !layers.last().is_empty() && layers.total <= most as u64 {
        layers.grow(Direction::Forward)?;
        record(layers.depth(), layers.fresh_positions()?);
        layers.forget_old()?;
    }
    Ok(layers.last().is_empty())
}

fn by_bits(
    model: &Model,
    positions: usize,
    budget: &Budget,
    cpu: Cpu,
    record: &mut (dyn FnMut(usize, usize) + Send),
) -> Result<(), Stop> {
    let mut search = BitSearch::new(Ranking::new(model, positions, budget)?, budget, cpu)?;
    budget.on_pool(|| {
        while search.frontier > 0 {
            search.advance()?;
            record(search.depth, search.frontier);
        }
        Ok(())
    })
}
