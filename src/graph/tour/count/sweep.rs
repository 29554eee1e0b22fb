//! Chooses the order in which squares are finished, and takes a layer through all the stages.
//!
//! A *stage* finishes one square, by giving it its two edges. A *boundary* says how the edges so
//! far leave the *frontier*, which is the unfinished squares next to finished ones. A *layer* is
//! all the boundaries after one stage. `mod.rs` explains the method.

use num_bigint::BigUint;

use super::boundary::SLOT_BITS;
use super::entry::{EntryFormat, Packed, Wide};
use super::forecast;
use super::layer::BoundaryLayer;
use super::stage::Stage;
use crate::graph::tour::graph::{Ends, TourGraph};
use crate::limits::{Budget, Lease, Stop};
use crate::number::whole;

/// The memory limit that a count needs for each boundary of its largest layer, as measured.
const BYTES_PER_BOUNDARY: f64 = 22.0;

pub(in crate::graph::tour) struct FrontierSweep {
    stages: Vec<Stage>,
    ends: Ends,
    _lease: Lease,
}

/// Why a count ended early.
pub(in crate::graph::tour) struct SweepStopped {
    pub stop: Stop,
    /// If memory ran out: an estimate of the limit that would have been enough, in bytes.
    pub memory_needed: Option<u64>,
}

/// How far a count has got.
#[derive(Default)]
struct SweepProgress {
    tours: BigUint,
    /// The number of boundaries after each stage that is done.
    sizes: Vec<usize>,
    /// The number of boundaries that have been advanced.
    visited: usize,
}

impl FrontierSweep {
    /// The sweep in whichever of the graph's orders has the smallest frontiers. `None` if each
    /// order has a frontier that is too large for a boundary to hold.
    pub fn new(graph: &TourGraph, ends: Ends, budget: &Budget) -> Result<Option<Self>, Stop> {
        let orders = graph.sweep_orders();
        let width = |order: &Vec<usize>| {
            let mut width = 0;
            Stage::along(graph, ends, order, |stage| width += stage.frontier.len()).map(|()| width)
        };
        let narrowest = orders.iter().filter_map(|order| Some((width(order)?, order))).min();
        let Some((_, order)) = narrowest else { return Ok(None) };
        let lease = budget.lease(Stage::BYTES * order.len())?;
        let mut stages = Vec::with_capacity(order.len());
        Stage::along(graph, ends, order, |stage| stages.push(stage));
        Ok(Some(Self { stages, ends, _lease: lease }))
    }

    /// Counts the tours. It gives up with `Stop::Size` after `effort` boundaries.
    pub fn count(&self, budget: &Budget, effort: usize) -> Result<BigUint, SweepStopped> {
        let mut progress = SweepProgress::default();
        if let Err(stop) = self.run_stages(&mut progress, budget, effort) {
            let memory_needed = (stop == Stop::Memory).then(|| {
                let boundaries = forecast::largest_layer(&self.stages, &progress.sizes);
                // Whatever the estimate says, the present limit was too low.
                let least = budget.memory_limit() as u64 / 2 * 3;
                least.max(whole(BYTES_PER_BOUNDARY * boundaries) as u64)
            });
            return Err(SweepStopped { stop, memory_needed });
        }
        Ok(match self.ends {
            Ends::Open { .. } if self.stages.len() == 1 => 1_u8.into(),
            // The sweep finds each path once, and a tour may take it in either direction.
            Ends::Open { first: None, .. } => progress.tours * 2_u8,
            _ => progress.tours,
        })
    }

    fn run_stages(
        &self,
        progress: &mut SweepProgress,
        budget: &Budget,
        effort: usize,
    ) -> Result<(), Stop> {
        let slots = self.stages.iter().map(|stage| usize::from(stage.slot) + 1).max().unwrap_or(0);
        let packed = Packed::new(SLOT_BITS * slots);
        let mut layer = BoundaryLayer::first(packed, 1, budget)?;
        // A large count takes several packed entries. Once that has doubled the number of entries,
        // the wide format is the better one.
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

    fn advance<T: EntryFormat>(
        &self,
        layer: BoundaryLayer<T::Entry>,
        format: T,
        progress: &mut SweepProgress,
        budget: &Budget,
        effort: usize,
    ) -> Result<BoundaryLayer<T::Entry>, Stop> {
        progress.visited = progress.visited.saturating_add(layer.boundaries);
        budget.report_visits("counting tours", progress.visited);
        if progress.visited > effort {
            return Err(Stop::Size);
        }
        let stage = &self.stages[progress.sizes.len()];
        let next = self.stages.get(progress.sizes.len() + 1).unwrap_or(stage);
        let (layer, completed) = layer.advance(format, stage, next, budget)?;
        progress.tours += completed;
        progress.sizes.push(layer.boundaries);
        Ok(layer)
    }
}
