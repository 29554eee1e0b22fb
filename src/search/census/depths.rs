//! Counts the positions at each distance from the start, by the quickest method that applies.
//!
//! A *key* is a position packed into bits.
//!
//! Decision diagrams take very large spaces on narrow graphs. Bit arrays take any space that fits
//! in memory at three bits a position. Sorted keys take the rest, and every method falls back on
//! them.

use crate::limits::{Budget, Stop};
use crate::search::engine::Layers;
use crate::search::engines::bit_arrays::{BitSearch, Cpu, Ranking};
use crate::search::engines::diagrams::count_depths;
use crate::search::model::{Cursor, Direction, Key, Model, Placement, with_key};

/// The counts so far. They are exact as far as they go, even if the work is stopped.
pub(crate) struct DepthCounts<'a> {
    budget: &'a Budget,
    /// The number of positions at each depth. It is never empty, as depth 0 has the start.
    pub depths: Vec<usize>,
    /// Some positions at the greatest depth so far. Empty while that depth is 0.
    pub farthest: Vec<Placement>,
    /// The most positions to keep in `farthest`.
    most_farthest: usize,
}

impl<'a> DepthCounts<'a> {
    /// Counts that have only the start, and will keep up to `most_farthest` farthest positions.
    pub fn new(budget: &'a Budget, most_farthest: usize) -> Self {
        Self { budget, depths: vec![1], farthest: Vec::new(), most_farthest }
    }

    /// Records the `count` positions of a `layer`. A method that takes over from another begins
    /// again at the start, so depths that are known already are passed over.
    fn record(&mut self, depth: usize, count: usize, layer: &mut dyn Iterator<Item = Placement>) {
        // Under alternating turns a count can be 0 and a later one more. That layer has only old
        // positions with the other side to move.
        if depth >= self.depths.len() && count > 0 {
            self.depths.resize(depth, 0);
            self.depths.push(count);
            self.farthest = layer.take(self.most_farthest).collect();
            self.budget.report_visits("counting positions", self.depths.iter().sum::<usize>());
        }
    }

    /// Counts all the positions that can be reached from the start of `model`.
    pub fn count(&mut self, model: &Model) -> Result<(), Stop> {
        let tuning = &model.tuning;
        if model.position_count().is_none_or(|positions| positions >= tuning.census_least_symbolic)
        {
            match self.by_diagrams(model) {
                Ok(true) => return Ok(()),
                Ok(false) | Err(Stop::Memory) => {}
                Err(stop) => return Err(stop),
            }
        }
        let fits = |&positions: &usize| self.budget.affords(BitSearch::bytes(positions));
        if let Some(positions) = Ranking::size(model).filter(fits) {
            // Keys go first for a while. If only a few positions of a vast space can be reached,
            // that saves setting up its arrays.
            let a_few = (positions / tuning.census_keys_one_in).max(tuning.census_least_keys);
            if self.by_keys(model, a_few).is_ok() {
                return Ok(());
            }
            match self.by_bit_arrays(model, positions) {
                Err(Stop::Memory) => {}
                result => return result,
            }
        }
        self.by_keys(model, usize::MAX)
    }

    /// Returns whether decision diagrams apply to the puzzle.
    pub fn by_diagrams(&mut self, model: &Model) -> Result<bool, Stop> {
        count_depths(model, self.budget, self.most_farthest, &mut |depth, count, examples| {
            self.record(depth, count, &mut examples.into_iter());
        })
    }

    /// Fails with [`Stop::Size`] after the layer that takes it past `most` positions.
    fn by_keys(&mut self, model: &Model, most: usize) -> Result<(), Stop> {
        if !model.has_room_for_layers() {
            return Err(Stop::Size);
        }
        with_key!(model, K => self.by_keys_of_type::<K>(model, most))
    }

    fn by_keys_of_type<K: Key>(&mut self, model: &Model, most: usize) -> Result<(), Stop> {
        let mut layers = Layers::<K>::new(model, self.budget, Direction::Forward)?;
        let mut cursor = Cursor::new(model, self.budget);
        while !layers.last().is_empty() {
            if layers.total > most as u64 {
                return Err(Stop::Size);
            }
            layers.grow(Direction::Forward)?;
            let fresh = layers.last().iter().filter(|key| layers.is_fresh(key));
            let mut placements = fresh.map(|key| cursor.unpack(key).clone());
            self.record(layers.depth(), layers.fresh_positions()?, &mut placements);
            layers.forget_old()?;
        }
        Ok(())
    }

    fn by_bit_arrays(&mut self, model: &Model, positions: usize) -> Result<(), Stop> {
        let budget = self.budget;
        let ranking = Ranking::new(model, positions, budget)?;
        let mut search = BitSearch::new(ranking, budget, Cpu::detect())?;
        budget.on_pool(|| {
            while search.frontier > 0 {
                search.advance()?;
                self.record(search.depth, search.frontier, &mut search.layer());
            }
            Ok(())
        })
    }
}
