//! Counts tours without listing them, by sweeping across the board (frontier dynamic programming).
//!
//! Squares are finished one at a time. All that the rest of the board needs to know of the edges
//! chosen so far is how they leave the squares just ahead: unused, used twice, or as the end of a
//! path, and then which is its other end. Choices that agree on that are counted together.

mod boundary;
mod forecast;
mod layer;
mod stage;
mod tally;

use itertools::Itertools;
use num_bigint::BigUint;

use super::TourCount;
use super::graph::{Ends, TourGraph};
use crate::board::Square;
use crate::limits::{Budget, Lease, Stop};
use crate::number::whole;
use boundary::SLOT_BITS;
use layer::Layer;
use stage::Stage;
use tally::{Packed, Tally, Wide};

/// The memory limit that a count needs for each boundary of its largest layer, as measured.
const BYTES_PER_BOUNDARY: f64 = 22.0;

pub(super) struct FrontierSweep {
    stages: Vec<Stage>,
    ends: Ends,
    _lease: Lease,
}

/// How far a count has got.
#[derive(Default)]
struct Progress {
    tours: BigUint,
    /// The boundaries after each stage.
    sizes: Vec<usize>,
    visited: usize,
}

impl FrontierSweep {
    /// The sweep with the narrowest frontier, unless even that is too wide.
    pub fn new(graph: &TourGraph, ends: Ends, budget: &Budget) -> Result<Option<Self>, Stop> {
        let keys: [fn(Square) -> (i64, i64); 2] =
            [|square| (square.rank, square.file), |square| (square.file, square.rank)];
        let orders = keys.map(|key| {
            graph.moves.nodes().sorted_by_key(|&node| key(graph.squares[node])).collect_vec()
        });
        let width = |order: &Vec<usize>| {
            let mut width = 0;
            Stage::along(graph, ends, order, |stage| width += stage.waiting.len()).map(|()| width)
        };
        let narrowest = orders.iter().filter_map(|order| Some((width(order)?, order))).min();
        let Some((_, order)) = narrowest else { return Ok(None) };
        let lease = budget.lease(Stage::BYTES * order.len())?;
        let mut stages = Vec::with_capacity(order.len());
        Stage::along(graph, ends, order, |stage| stages.push(stage));
        Ok(Some(Self { stages, ends, _lease: lease }))
    }

    /// Gives up, for its size, after `effort` boundaries.
    pub fn count(&self, budget: &Budget, effort: usize) -> TourCount {
        let mut progress = Progress::default();
        let tours = self.sweep(&mut progress, budget, effort).map(|()| match self.ends {
            Ends::Open { .. } if self.stages.len() == 1 => 1_u8.into(),
            Ends::Open { first: None, .. } => &progress.tours * 2_u8,
            _ => progress.tours.clone(),
        });
        let memory_needed = (tours == Err(Stop::Memory)).then(|| {
            let boundaries = forecast::largest_layer(&self.stages, &progress.sizes);
            // Whatever the estimate says, this limit was too low.
            let least = budget.memory_limit() as u64 / 2 * 3;
            least.max(whole(BYTES_PER_BOUNDARY * boundaries) as u64)
        });
        TourCount { tours, memory_needed }
    }

    fn sweep(&self, progress: &mut Progress, budget: &Budget, effort: usize) -> Result<(), Stop> {
        let slots = self.stages.iter().map(|stage| usize::from(stage.slot) + 1).max().unwrap_or(0);
        let packed = Packed::new(SLOT_BITS * slots);
        let mut layer = Layer::first(packed, 1, budget)?;
        // Packing pays until large counts take as many entries as there are boundaries.
        while progress.sizes.len() < self.stages.len() && layer.entries() <= 2 * layer.boundaries {
            layer = self.advance(layer, packed, progress, budget, effort)?;
        }
        let mut layer = layer.converted(Wide::after(progress.sizes.len()).bytes(), |entry| {
            let (boundary, count) = packed.load(entry);
            (boundary, count.into())
        })?;
        while progress.sizes.len() < self.stages.len() {
            layer =
                self.advance(layer, Wide::after(progress.sizes.len()), progress, budget, effort)?;
        }
        Ok(())
    }

    fn advance<T: Tally>(
        &self,
        layer: Layer<T::Entry>,
        tally: T,
        progress: &mut Progress,
        budget: &Budget,
        effort: usize,
    ) -> Result<Layer<T::Entry>, Stop> {
        progress.visited = progress.visited.saturating_add(layer.boundaries);
        budget.report_visits("counting tours", progress.visited);
        if progress.visited > effort {
            return Err(Stop::Size);
        }
        let stage = &self.stages[progress.sizes.len()];
        let next = self.stages.get(progress.sizes.len() + 1).unwrap_or(stage);
        let (layer, completed) = layer.advance(tally, stage, next, budget)?;
        progress.tours += completed;
        progress.sizes.push(layer.boundaries);
        Ok(layer)
    }
}
