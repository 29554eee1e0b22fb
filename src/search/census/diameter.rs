//! The diameter of the graph of positions.
//!
//! A position's *eccentricity* is its greatest distance to another position, and the diameter is
//! the greatest eccentricity. One breadth-first search gives one eccentricity. If moves can be
//! taken back, the eccentricities of two positions differ by no more than the distance between
//! them. So a few searches show that most positions cannot raise the diameter (Takes and Kosters
//! 2011). The remaining positions are all searched from, 256 at a time.
//!
//! A *key* is a position packed into bits.

use std::time::Duration;

use itertools::Itertools;
use wide::u64x4;

use super::depths::DepthCounts;
use super::traversal::traverse;
use crate::board::Adjacency;
use crate::limits::{Budget, Lease, Stop};
use crate::search::model::{Model, Placement, Property};

/// The time that the diameter gets if the caller has set no limit.
const USUAL_TIME: Duration = Duration::from_mins(1);
/// One for each bit of a `u64x4`.
const SOURCES_AT_A_TIME: usize = 256;
/// An allowance for a position's entries in the lists of bounds, distances and candidates.
const LIST_BYTES_PER_POSITION: usize = 48;

/// What is known of the greatest distance from one reachable position to another.
///
/// When turns alternate, a position includes who is to move, and pairs with no way between them are
/// left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diameter {
    /// Two positions are this far apart.
    pub at_least: usize,
    /// None are farther apart than this.
    pub at_most: Option<usize>,
    /// What kept the bounds from meeting.
    pub stopped: Option<Stop>,
}

impl Diameter {
    /// The diameter, if the bounds have met.
    #[must_use]
    pub fn exact(&self) -> Option<usize> {
        self.at_most.filter(|&most| most == self.at_least)
    }

    /// Tightens the bounds with two more that are known to hold.
    fn narrow(&mut self, at_least: usize, at_most: usize) {
        self.at_least = self.at_least.max(at_least);
        self.at_most = Some(self.at_most.map_or(at_most, |most| most.min(at_most)));
    }
}

/// `depths` has the number of positions at every distance from the start, and `farthest` is a
/// position at the greatest of those distances.
pub(crate) fn diameter(
    model: &Model,
    budget: Budget,
    depths: &[usize],
    farthest: Option<Placement>,
) -> Diameter {
    let budget = &budget.or_timeout(USUAL_TIME);
    let (depth, positions) = (depths.len() - 1, depths.iter().sum::<usize>());
    let mut known = Diameter { at_least: depth, at_most: None, stopped: None };
    let work = || {
        let is_reversible = model.has(&[Property::Reversible]);
        if is_reversible {
            // Any two positions are joined by way of the start.
            known.narrow(depth, 2 * depth);
            hop_to_farthest(model, budget, farthest, &mut known)?;
        }
        if positions > model.tuning.diameter_most_positions {
            return Err(Stop::Size);
        }
        let (graph, _lease) = whole_graph(model, budget)?;
        let rounds = if is_reversible { model.tuning.diameter_rounds } else { 0 };
        // Each thread has the three lists of `greatest_eccentricity`.
        let search_bytes = 3 * budget.threads() * size_of::<u64x4>();
        let _lease = budget.lease(graph.len() * (LIST_BYTES_PER_POSITION + search_bytes))?;
        let ceilings = bound_eccentricities(&graph, rounds, budget, &mut known)?;
        search_from_the_rest(&graph, &ceilings, budget, &mut known)
    };
    let stopped = work().err();
    // If the bounds have met, it does not matter that the work was cut short.
    if known.exact().is_some() { known } else { Diameter { stopped, ..known } }
}

/// Searches from the position farthest from the start, then from the one farthest from that, and so
/// on while the distance grows. This needs no stored graph, so it gives bounds at any size.
fn hop_to_farthest(
    model: &Model,
    budget: &Budget,
    mut farthest: Option<Placement>,
    known: &mut Diameter,
) -> Result<(), Stop> {
    while let Some(start) = farthest {
        let mut counts = DepthCounts::new(budget, 1);
        counts.count(&model.starting_at(start))?;
        let eccentricity = counts.depths.len() - 1;
        farthest = if eccentricity > known.at_least { counts.farthest.pop() } else { None };
        known.narrow(eccentricity, 2 * eccentricity);
    }
    Ok(())
}

fn whole_graph(model: &Model, budget: &Budget) -> Result<(Adjacency, Lease), Stop> {
    let mut graph = Adjacency::with_capacity(0, 0);
    let (mut graph_lease, mut keys_lease) = (budget.lease(0)?, budget.lease(0)?);
    traverse(model, budget, usize::MAX, &mut |visit| {
        // A list or a hash table that doubles holds three times its contents for a moment. Each key
        // is in one of each.
        graph_lease.grow(3 * Adjacency::<usize>::bytes(1, visit.steps.len()))?;
        keys_lease.resize(6 * visit.numbered * (model.codec.key_bytes() + 4))?;
        graph.push(visit.steps.iter().map(|&(_, target)| target));
        Ok(())
    })?;
    Ok((graph, graph_lease))
}

/// Searches from up to `rounds` single positions, and returns a ceiling on each position's
/// eccentricity. With any rounds at all, the graph must be undirected.
fn bound_eccentricities(
    graph: &Adjacency,
    rounds: usize,
    budget: &Budget,
    known: &mut Diameter,
) -> Result<Vec<usize>, Stop> {
    let mut floors = vec![0; graph.len()];
    let mut ceilings = vec![graph.len() - 1; graph.len()];
    // The positions that might still raise the diameter.
    let mut candidates = graph.nodes().collect_vec();
    for round in 0..rounds {
        budget.check()?;
        let source = if round % 2 == 0 {
            // A position on the rim may raise the diameter.
            candidates.iter().copied().max_by_key(|&node| ceilings[node])
        } else {
            // A central position lowers many ceilings.
            let unsettled = graph.nodes().filter(|&node| floors[node] < ceilings[node]);
            unsettled.min_by_key(|&node| floors[node])
        };
        let Some(source) = source else { break };
        let distances = graph.distances([source]);
        let eccentricity = distances.iter().max().map_or(0, |&distance| distance as usize);
        for node in graph.nodes() {
            let distance = distances[node] as usize;
            floors[node] = floors[node].max(distance).max(eccentricity - distance);
            ceilings[node] = ceilings[node].min(eccentricity + distance);
        }
        known.narrow(eccentricity, ceilings.iter().copied().max().unwrap_or(0));
        candidates.retain(|&node| ceilings[node] > known.at_least);
    }
    Ok(ceilings)
}

/// Searches from every position whose ceiling is above the diameter so far, the highest first.
fn search_from_the_rest(
    graph: &Adjacency,
    ceilings: &[usize],
    budget: &Budget,
    known: &mut Diameter,
) -> Result<(), Stop> {
    let mut waiting = graph.nodes().filter(|&node| ceilings[node] > known.at_least).collect_vec();
    waiting.sort_unstable_by_key(|&node| (ceilings[node], node));
    while let Some(&highest) = waiting.last().filter(|&&node| ceilings[node] > known.at_least) {
        known.narrow(0, ceilings[highest]);
        budget.report_visits("measuring the diameter", graph.len() - waiting.len());
        let at_once = budget.threads() * SOURCES_AT_A_TIME;
        let sources = waiting.split_off(waiting.len().saturating_sub(at_once));
        let batches = sources.chunks(SOURCES_AT_A_TIME).collect();
        let found =
            budget.each(batches, |sources| greatest_eccentricity(graph, sources, budget))?;
        known.at_least = found.into_iter().fold(known.at_least, usize::max);
    }
    known.narrow(0, known.at_least);
    Ok(())
}

/// Runs a breadth-first search from all `sources` at once. Each position has a bit for each source,
/// which says whether that source's search has reached it.
fn greatest_eccentricity(
    graph: &Adjacency,
    sources: &[usize],
    budget: &Budget,
) -> Result<usize, Stop> {
    let none = u64x4::splat(0);
    let mut layer = vec![none; graph.len()];
    for (bit, &source) in sources.iter().enumerate() {
        let mut words = [0; 4];
        words[bit / 64] = 1 << (bit % 64);
        layer[source] = words.into();
    }
    let mut seen = layer.clone();
    let mut next = vec![none; graph.len()];
    let mut depth = 0;
    loop {
        budget.check()?;
        for (node, &bits) in layer.iter().enumerate().filter(|(_, bits)| **bits != none) {
            for neighbour in graph.neighbours(node) {
                next[neighbour] |= bits;
            }
        }
        let mut any = none;
        for ((layer, next), seen) in layer.iter_mut().zip(&mut next).zip(&mut seen) {
            *layer = std::mem::replace(next, none) & !*seen;
            *seen |= *layer;
            any |= *layer;
        }
        if any == none {
            return Ok(depth);
        }
        depth += 1;
    }
}
