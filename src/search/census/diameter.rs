//! The diameter of the graph of positions.
//!
//! A position's *eccentricity* is its greatest distance to another. If moves can be taken back, it
//! differs from another's by their distance at most, so a few searches show of most positions that
//! they cannot raise the diameter (Takes and Kosters 2011). The rest are searched from, 256 at a
//! time.

use std::time::Duration;

use foldhash::HashMap;
use itertools::Itertools;
use wide::u64x4;

use super::depths::{Tally, census};
use crate::board::Adjacency;
use crate::limits::{Budget, Lease, Stop};
use crate::search::model::{Cursor, Direction, Key, Model, Placement, Property, with_key};

const USUAL_TIME: Duration = Duration::from_mins(1);
const SOURCES_AT_A_TIME: usize = 256;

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

    fn narrow(&mut self, at_least: usize, at_most: usize) {
        self.at_least = self.at_least.max(at_least);
        self.at_most = Some(self.at_most.map_or(at_most, |most| most.min(at_most)));
    }
}

/// `depths` is the whole census, and `farthest` is at the last of them.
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
        if model.has(&[Property::Reversible]) {
            known.narrow(depth, 2 * depth);
            sweep(model, budget, farthest, &mut known)?;
        }
        if positions > model.tuning.diameter_most_positions {
            return Err(Stop::Size);
        }
        let (graph, _lease) = with_key!(model, K => position_graph::<K>(model, budget))?;
        search(model, budget, &graph, &mut known)
    };
    let stopped = work().err();
    Diameter { stopped: stopped.filter(|_| known.exact().is_none()), ..known }
}

/// A census from the farthest position, and so on while that gains. It works at any size.
fn sweep(
    model: &Model,
    budget: &Budget,
    mut farthest: Option<Placement>,
    known: &mut Diameter,
) -> Result<(), Stop> {
    while let Some(start) = farthest {
        let mut tally = Tally::new(budget, 1);
        census(&model.starting_at(start), &mut tally)?;
        let depth = tally.depths.len() - 1;
        farthest = tally.farthest.pop().filter(|_| depth > known.at_least);
        known.narrow(depth, 2 * depth);
    }
    Ok(())
}

fn position_graph<K: Key>(model: &Model, budget: &Budget) -> Result<(Adjacency, Lease), Stop> {
    let mut keys: Vec<K> = model.origins(Direction::Forward);
    let mut index: HashMap<K, usize> = keys.iter().cloned().zip(0..).collect();
    let mut cursor = Cursor::new(model, budget);
    let mut graph = Adjacency::with_capacity(0, 0);
    let (mut own, mut keys_lease) = (budget.lease(0)?, budget.lease(0)?);
    while let Some(key) = keys.get(graph.len()).cloned() {
        budget.check()?;
        let number = |(_, next): (_, K)| {
            *index.entry(next).or_insert_with_key(|next| {
                keys.push(next.clone());
                keys.len() - 1
            })
        };
        let neighbours = cursor.neighbours(&key, Direction::Forward)?.map(number).collect_vec();
        own.grow(3 * Adjacency::<usize>::bytes(1, neighbours.len()))?;
        keys_lease.resize(6 * keys.len() * (model.codec.key_bytes::<K>() + 4))?;
        graph.push(neighbours);
    }
    Ok((graph, own))
}

fn search(
    model: &Model,
    budget: &Budget,
    graph: &Adjacency,
    known: &mut Diameter,
) -> Result<(), Stop> {
    let threads = budget.threads();
    let _lease = budget.lease(graph.len() * (48 + 3 * threads * size_of::<u64x4>()))?;
    // Bounds on each position's eccentricity.
    let mut least = vec![0; graph.len()];
    let mut most = vec![graph.len() - 1; graph.len()];
    let rounds = if model.has(&[Property::Reversible]) { model.tuning.diameter_rounds } else { 0 };
    let mut open = graph.nodes().collect_vec();
    for round in 0..rounds {
        budget.check()?;
        // A position on the rim may raise the diameter, and a central one clears many others.
        let source = match round % 2 {
            0 => open.iter().copied().max_by_key(|&node| most[node]),
            _ => graph
                .nodes()
                .filter(|&node| least[node] < most[node])
                .min_by_key(|&node| least[node]),
        };
        let Some(source) = source else { break };
        let distances = graph.distances([source]);
        let eccentricity = distances.iter().max().map_or(0, |&distance| distance as usize);
        for (node, distance) in distances.into_iter().map(|distance| distance as usize).enumerate()
        {
            least[node] = least[node].max(distance).max(eccentricity - distance);
            most[node] = most[node].min(eccentricity + distance);
        }
        known.narrow(eccentricity, most.iter().copied().max().unwrap_or(0));
        open.retain(|&node| most[node] > known.at_least);
    }
    open.sort_by_key(|&node| most[node]);
    while let Some(&highest) = open.last().filter(|&&node| most[node] > known.at_least) {
        known.narrow(0, most[highest]);
        budget.report_visits("measuring the diameter", graph.len() - open.len());
        let sources = open.split_off(open.len().saturating_sub(threads * SOURCES_AT_A_TIME));
        let batches = sources.chunks(SOURCES_AT_A_TIME).collect();
        let found =
            budget.each(batches, |sources| greatest_eccentricity(graph, sources, budget))?;
        known.at_least = found.into_iter().fold(known.at_least, usize::max);
    }
    known.narrow(0, known.at_least);
    Ok(())
}

/// One breadth-first search with a bit for each source.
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
