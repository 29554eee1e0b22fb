//! The sweep: the exhaustive method for swaps of two armies of one leaper.
//!
//! It is fast because it shares work at three levels:
//!
//! 1. Shapes with the same move graph pose the same puzzles, so each graph is swept only once
//!    (`graph_class.rs`).
//! 2. Every placement is a node of one graph of positions, which is built once for each move graph
//!    (`swap_graph.rs`).
//! 3. One pass over that graph advances the breadth-first searches of 256 placements
//!    (`parallel_bfs.rs`).
//!
//! Of the placements that a symmetry of the shape or an exchange of the colours turns into one
//! another, only the least is searched. It is called their *representative*.
//!
//! A *shape* is the set of squares that a puzzle is played on.

mod graph_class;
mod parallel_bfs;
mod swap_graph;

use std::cmp::Reverse;

use itertools::Itertools;

use super::size_search::{Coverage, SizeSearch};
use crate::design::candidates::{CandidateStore, SortKey, TopN};
use crate::design::job::DesignJob;
use crate::design::options::SearchShard;
use crate::design::shapes::Shape;
use crate::limits::Stop;
use crate::number::float;
use crate::puzzle::Puzzle;
use graph_class::{GraphClass, NodePermutation};
use parallel_bfs::{BATCH_SIZE, BYTES_PER_POSITION, SwapBatch, SwapResult};
use swap_graph::{SwapGraph, SwapPosition};

// Rough costs for each step between two positions. They only serve to choose between a sweep and a
// local search.
const SECONDS_TO_BUILD_A_STEP: f64 = 1e-8;
const SECONDS_PER_STEP_AND_BATCH: f64 = 4e-9;

/// With fewer positions than this, each thread sweeps a move graph of its own. With more, the
/// threads share the batches of one move graph.
const FEW_POSITIONS: usize = 200_000;
/// Shards take whole move graphs if there are at least this many for each shard. Otherwise every
/// shard takes a share of the placements on every graph.
const MIN_GRAPHS_PER_SHARD: usize = 8;
/// The positions that one parallel task goes through in looking for representatives.
const POSITIONS_PER_TASK: usize = 1 << 16;

// The memory of a shape in its class, and of the graph of positions.
const BYTES_PER_SHAPE: usize = 200;
const BYTES_PER_SQUARE: usize = 16;
const GRAPH_BYTES_PER_STEP: usize = 8;
const GRAPH_BYTES_PER_POSITION: usize = 64;

/// The estimated time to sweep one move graph that has no symmetry.
pub(super) fn seconds_per_graph(search: &SizeSearch<'_>) -> f64 {
    let positions = search.position_count();
    let steps = float(positions)
        * float(SwapGraph::degree_bound(
            search.size,
            &search.job.space.board,
            &search.job.template,
        ));
    // The exchange of colours halves the number of placements to search.
    let batches = float(positions.div_ceil(2 * BATCH_SIZE));
    steps * (SECONDS_TO_BUILD_A_STEP + SECONDS_PER_STEP_AND_BATCH * batches)
}

pub(super) fn run(search: &SizeSearch<'_>) -> Result<Coverage, Stop> {
    let SizeSearch { job, budget, .. } = search;
    let allowed = search.seconds_allowed();
    let symmetries = if job.space.chooses_shapes { 1 } else { job.space.board.symmetries().len() };
    let per_graph = seconds_per_graph(search) / float(symmetries);
    if per_graph > allowed {
        return Ok(Coverage::Declined);
    }
    let Some(shapes) = search.list_shapes()? else { return Ok(Coverage::Declined) };
    let _lease = budget.lease(shapes.len() * (BYTES_PER_SHAPE + BYTES_PER_SQUARE * search.size))?;
    let mut classes = GraphClass::group(&job.space, shapes, budget)?;
    if per_graph * float(classes.len()) > allowed {
        return Ok(Coverage::Declined);
    }

    let mut share_of_placements = job.options.own_shard();
    if classes.len() >= MIN_GRAPHS_PER_SHARD * share_of_placements.count {
        classes = share_of_placements.select(classes).collect();
        share_of_placements = SearchShard::WHOLE;
    }
    let sweep = |mut class: GraphClass| {
        search.candidates.count_boards(class.shapes.len());
        if job.options.levels.is_some() {
            // A pack takes each graph and placement only once, so the best-looking shape will do.
            class.keep_only_least(|shape| SortKey::new(job, shape, 0, shape));
        }
        sweep_class(search, &class, share_of_placements).map(drop)
    };
    if search.position_count() < FEW_POSITIONS {
        budget.each(classes, sweep)?;
    } else {
        classes.into_iter().try_for_each(sweep)?;
    }
    Ok(Coverage::Complete)
}

/// Sweeps every placement on one shape, and returns the greatest length, wanted or not.
pub(super) fn sweep_shape(search: &SizeSearch<'_>, shape: Shape) -> Result<usize, Stop> {
    sweep_class(search, &GraphClass::of_shape(&search.job.space, shape), SearchShard::WHOLE)
}

/// Sweeps one `share` of the placements on a move graph, and stores those that the options want.
/// Returns the greatest length in that share, wanted or not.
fn sweep_class(
    search: &SizeSearch<'_>,
    class: &GraphClass,
    share: SearchShard,
) -> Result<usize, Stop> {
    let SizeSearch { job, budget, .. } = search;
    let positions = search.position_count();
    let steps = positions.saturating_mul(SwapGraph::degree_bound(
        search.size,
        &job.space.board,
        &job.template,
    ));
    // The graph of positions numbers its steps with 32 bits.
    u32::try_from(steps).map_err(|_| Stop::Size)?;
    let _lease =
        budget.lease(GRAPH_BYTES_PER_STEP * steps + GRAPH_BYTES_PER_POSITION * positions)?;
    let graph = SwapGraph::new(&class.moves, job.template.pairs, job.options.metric, budget)?;
    let sweep = ClassSweep { search, class, graph, symmetries: class.symmetries(&job.space) };

    let longest_of_each_batch = budget.each(sweep.batches(share)?, |batch| {
        let _lease = budget.lease(BYTES_PER_POSITION * positions)?;
        let results = parallel_bfs::solve(&sweep.graph, &batch, budget)?;
        sweep.store_wanted(&results)?;
        let longest = results.iter().map(|result| result.length).max().unwrap_or(0);
        search.candidates.report(budget, "trying placements", results.len(), longest);
        Ok(longest)
    })?;
    Ok(longest_of_each_batch.into_iter().max().unwrap_or(0))
}

/// The sweep of one move graph.
struct ClassSweep<'a> {
    search: &'a SizeSearch<'a>,
    class: &'a GraphClass,
    graph: SwapGraph,
    /// The symmetries of the class's first shape.
    symmetries: Vec<NodePermutation>,
}

impl ClassSweep<'_> {
    /// Divides one `share` of the solvable representatives into batches.
    fn batches(&self, share: SearchShard) -> Result<Vec<SwapBatch>, Stop> {
        let checks_uniqueness = self.search.job.options.unique;
        let needs_search =
            |&start: &u32| self.graph.can_swap(start) && self.is_representative(start);
        let mut batches = Vec::new();
        for (parity, positions) in self.graph.by_parity.iter().enumerate() {
            let chunks = self
                .search
                .budget
                .each(positions.chunks(POSITIONS_PER_TASK).collect(), |chunk| {
                    Ok(chunk.iter().copied().filter(needs_search).collect_vec())
                })?;
            let starts = share.select(chunks.into_iter().flatten()).collect_vec();
            let batch =
                |starts: &[u32]| SwapBatch { starts: starts.to_vec(), parity, checks_uniqueness };
            batches.extend(starts.chunks(BATCH_SIZE).map(batch));
        }
        Ok(batches)
    }

    /// The position `start` under each symmetry, the identity included.
    fn images(&self, start: u32) -> impl Iterator<Item = SwapPosition> {
        let position = self.graph.positions[start as usize];
        self.symmetries.iter().map(move |symmetry| position.renumbered(symmetry))
    }

    fn is_representative(&self, start: u32) -> bool {
        let position = self.graph.positions[start as usize];
        self.images(start).all(|image| image.min(image.with_colors_exchanged()) >= position)
    }

    /// Offers the store those `results` that the options want.
    fn store_wanted(&self, results: &[SwapResult]) -> Result<(), Stop> {
        let SizeSearch { job, candidates, budget, .. } = self.search;
        let first_shape = &self.class.shapes[0];
        let class_key = SortKey::new(job, first_shape.shape, 0, &self.class.moves);
        let wanted = results.iter().filter_map(|result| {
            let key = class_key.with_tie_break(result.start);
            let is_wanted = job.options.wants_length(result.length) && !result.is_ambiguous;
            (is_wanted && candidates.might_keep(result.length, key)).then_some((result, key))
        });
        // The longest go first. They raise the store's minimum, which saves the work on the rest.
        for (result, key) in wanted.sorted_by_key(|(result, _)| Reverse(result.length)) {
            budget.check()?;
            match &candidates.store {
                CandidateStore::Longest(top) if !top.might_keep(result.length) => break,
                CandidateStore::Longest(top) => self.store_on_every_shape(result, top)?,
                CandidateStore::ForLevels(sample) => {
                    let position = self.graph.positions[result.start as usize];
                    sample.insert(result.length, key, first_shape.candidate(position));
                }
            }
        }
        Ok(())
    }

    /// Stores a puzzle as it looks on each shape of the class, if it has as many solutions as the
    /// options ask for.
    fn store_on_every_shape(&self, result: &SwapResult, top: &TopN) -> Result<(), Stop> {
        let &SwapResult { start, length, .. } = result;
        let job = self.search.job;
        let DesignJob { options, template, .. } = job;
        // Without parity, the parallel search could not tell whether the solution is unique.
        if options.unique && !self.graph.has_parity() && !self.graph.has_unique_solution(start) {
            return Ok(());
        }
        let position = self.graph.positions[start as usize];
        let form = job.canonical_form(&self.class.shapes[0].candidate(position));
        if options.distinct.is_some() {
            let puzzle = Puzzle::new(&form.to_spec(template)).map_err(|_| Stop::Size)?;
            if !job.solver(&self.search.budget).check_count(&puzzle)?.passes {
                return Ok(());
            }
        }
        top.insert(length, form);
        // Another shape may lack the first one's symmetries. Each image of the representative is
        // then a puzzle of its own.
        for shape in &self.class.shapes[1..] {
            for image in self.images(start) {
                top.insert(length, job.canonical_form(&shape.candidate(image)));
            }
        }
        Ok(())
    }
}
