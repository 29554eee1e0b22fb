//! Counts the positions at each distance from the start, by the quickest method that applies.

use crate::limits::{Budget, Stop};
use crate::search::engine::Layers;
use crate::search::engines::bit_arrays::{BitSearch, Cpu, Ranking};
use crate::search::engines::diagrams::count_depths;
use crate::search::model::{Cursor, Direction, Key, Model, Placement, with_key};

/// The layers so far. A method that takes over from another repeats some of them.
pub(crate) struct Tally<'a> {
    budget: &'a Budget,
    pub depths: Vec<usize>,
    /// Up to `most` positions of the last depth, unless that is the start's.
    pub farthest: Vec<Placement>,
    pub most: usize,
}

impl<'a> Tally<'a> {
    pub fn new(budget: &'a Budget, most: usize) -> Self {
        Self { budget, depths: vec![1], farthest: Vec::new(), most }
    }

    pub fn record(&mut self, depth: usize, count: usize, layer: impl Iterator<Item = Placement>) {
        // Under alternating turns a layer can hold only old positions, with the other side to move.
        if depth >= self.depths.len() && count > 0 {
            self.depths.resize(depth, 0);
            self.depths.push(count);
            self.farthest = layer.take(self.most).collect();
            self.budget.report_visits("exploring", self.depths.iter().sum::<usize>());
        }
    }
}

pub(crate) fn census(model: &Model, tally: &mut Tally<'_>) -> Result<(), Stop> {
    let (budget, tuning) = (tally.budget, &model.tuning);
    let by_keys = with_key!(model, K => by_keys::<K> as ByKeys);
    if model.position_count().is_none_or(|positions| positions >= tuning.census_least_symbolic) {
        match by_diagrams(model, tally) {
            Ok(true) => return Ok(()),
            Ok(false) | Err(Stop::Memory) => {}
            Err(stop) => return Err(stop),
        }
    }
    let Some(positions) =
        Ranking::size(model).filter(|&positions| budget.affords(BitSearch::bytes(positions)))
    else {
        return by_keys(model, usize::MAX, tally).map(drop);
    };
    // Keys go first, so that a few reachable positions in a vast space do not pay for its arrays.
    if by_keys(model, (positions / tuning.census_keys_one_in).max(tuning.census_least_keys), tally)
        == Ok(true)
    {
        return Ok(());
    }
    match by_bits(model, positions, tally) {
        Err(Stop::Memory) => by_keys(model, usize::MAX, tally).map(drop),
        result => result,
    }
}

/// Returns whether decision diagrams apply to the puzzle.
pub(crate) fn by_diagrams(model: &Model, tally: &mut Tally<'_>) -> Result<bool, Stop> {
    count_depths(model, tally.budget, tally.most, &mut |depth, count, examples| {
        tally.record(depth, count, examples.into_iter());
    })
}

type ByKeys = fn(&Model, usize, &mut Tally<'_>) -> Result<bool, Stop>;

/// Returns whether it finished within `most` positions.
fn by_keys<K: Key>(model: &Model, most: usize, tally: &mut Tally<'_>) -> Result<bool, Stop> {
    if !model.has_room_for_layers::<K>() {
        return Err(Stop::Size);
    }
    let mut layers = Layers::<K>::new(model, tally.budget, model.origins(Direction::Forward))?;
    let mut cursor = Cursor::new(model, tally.budget);
    while !layers.last().is_empty() && layers.total <= most as u64 {
        layers.grow(Direction::Forward)?;
        let fresh = layers.last().iter().filter(|key| layers.is_fresh(key));
        tally.record(
            layers.depth(),
            layers.fresh_positions()?,
            fresh.map(|key| cursor.unpack(key).clone()),
        );
        layers.forget_old()?;
    }
    Ok(layers.last().is_empty())
}

fn by_bits(model: &Model, positions: usize, tally: &mut Tally<'_>) -> Result<(), Stop> {
    let budget = tally.budget;
    let mut search =
        BitSearch::new(Ranking::new(model, positions, budget)?, budget, Cpu::detect())?;
    budget.on_pool(|| {
        while search.frontier > 0 {
            search.advance()?;
            tally.record(search.depth, search.frontier, search.layer());
        }
        Ok(())
    })
}
