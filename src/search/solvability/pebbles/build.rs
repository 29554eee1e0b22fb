//! Builds a solution wherever the zones allow one. It is not short, but it is quick to find.
//!
//! First the empty nodes are brought to the goal's. Then each zone is put in order by moves that
//! leave everything else as it was.

use itertools::Itertools;

use super::Content;
use super::decide::{filled, gap_walk, rotations};
use super::ears::sort_block;
use super::yard::{Hop, Yard};
use super::zones::{Freedom, Zone, Zoning};
use crate::board::Adjacency;
use crate::limits::{Budget, Lease, Stop};
use crate::search::model::Demand;

/// Blocks of up to this many nodes are searched. From one more on, every block that is no cycle
/// lets three pieces change places.
pub(super) const TINY_BLOCK: usize = 7;

/// Keeps a construction within its limits.
pub(super) struct Allowance<'a> {
    pub budget: &'a Budget,
    lease: Lease,
    most_hops: usize,
}

impl Allowance<'_> {
    pub fn check(&mut self, yard: &Yard<'_>) -> Result<(), Stop> {
        if yard.hops.len() > self.most_hops {
            return Err(Stop::Size);
        }
        self.lease.resize(2 * yard.hops.capacity() * size_of::<Hop>())?;
        self.budget.check()
    }
}

/// The moves to a `goal` that `decide` has returned. Stops with `Size` past `most_hops`.
pub(crate) fn build(
    graph: &Adjacency,
    start: &[Content],
    goal: &[Demand],
    budget: &Budget,
    most_hops: usize,
) -> Result<Vec<Hop>, Stop> {
    let mut allowance = Allowance { budget, lease: budget.lease(0)?, most_hops };
    let mut yard = Yard::new(graph, start.to_vec());
    let ends_empty = |node: usize| goal[node] == Demand::Empty;
    for node in graph.nodes().filter(|&node| ends_empty(node)) {
        if !yard.is_empty(node) {
            yard.vacate(node, &[], ends_empty);
            allowance.check(&yard)?;
        }
    }
    let empty = start.iter().filter(|content| content.is_none()).count();
    let zoning = Zoning::new(graph, empty);
    let members = zoning.members(&graph.nodes().map(|node| !ends_empty(node)).collect_vec());
    for (zone, members) in zoning.zones.iter().zip(members) {
        if members.iter().all(|&node| goal[node].is_met_by(yard.contents[node])) {
            continue;
        }
        if empty > 1 && zone.freedom == Freedom::Any {
            sort_by_exchanges(&mut yard, &members, goal, &mut allowance)?;
        } else {
            let first = yard.hops.len();
            let entrance = zone.nodes.iter().find(|node| !members.contains(node));
            yard.vacate(*entrance.ok_or(Stop::Size)?, &[], |_| false);
            let approach = first..yard.hops.len();
            if zone.freedom == Freedom::Rotation {
                rotate(&mut yard, zone, &members, goal, &mut allowance)?;
            } else {
                slide_into_order(&mut yard, zone, goal, &mut allowance)?;
            }
            yard.retrace(approach);
        }
    }
    allowance.check(&yard)?;
    Ok(yard.hops)
}

fn sort_by_exchanges(
    yard: &mut Yard<'_>,
    members: &[usize],
    goal: &[Demand],
    allowance: &mut Allowance<'_>,
) -> Result<(), Stop> {
    let mut last = members[0];
    loop {
        let is_wrong = |node: usize| !goal[node].is_met_by(yard.contents[node]);
        // Exchanges near one another fetch the empty nodes alike, and those moves cancel.
        let from_last = yard.graph.distances([last]);
        let wrong = members.iter().copied().filter(|&node| is_wrong(node));
        let Some(node) = wrong.min_by_key(|&node| from_last[node]) else { return Ok(()) };
        let distances = yard.graph.distances([node]);
        let is_spare = |&other: &usize| {
            goal[node].is_met_by(yard.contents[other]) && goal[other] != goal[node]
        };
        let merit =
            |&other: &usize| (!goal[other].is_met_by(yard.contents[node]), distances[other]);
        let other = members.iter().copied().filter(is_spare).min_by_key(merit);
        other.and_then(|other| yard.exchange(other, node)).ok_or(Stop::Size)?;
        allowance.check(yard)?;
        last = node;
    }
}

/// Turns the pieces of a cycle the shorter way round.
fn rotate(
    yard: &mut Yard<'_>,
    zone: &Zone,
    members: &[usize],
    goal: &[Demand],
    allowance: &mut Allowance<'_>,
) -> Result<(), Stop> {
    let has = members.iter().filter_map(|&node| yard.contents[node]).collect_vec();
    let wants = members.iter().map(|&node| goal[node]).collect_vec();
    let turns =
        rotations(&has, &wants).flat_map(|first| [(first, false), (has.len() - first, true)]);
    let (turns, is_forward) = turns.min().ok_or(Stop::Size)?;
    let mut cycle = zone.nodes.clone();
    if !is_forward {
        cycle.reverse();
    }
    let gap = cycle.iter().take_while(|&&node| !yard.is_empty(node)).count();
    cycle.rotate_left(gap);
    cycle.push(cycle[0]);
    let places = cycle.iter().positions(|&node| !yard.is_empty(node)).collect_vec();
    for _ in 0..turns {
        // The last piece waits on the gap while each of the others takes the next one's place.
        let ends = places[1..].iter().copied().chain([cycle.len() - 1]);
        let stretches = places.iter().copied().zip(ends).collect_vec();
        for (from, to) in stretches.into_iter().rev().chain([(0, places[0])]) {
            for index in from..to {
                yard.hop(cycle[index], cycle[index + 1]);
            }
        }
        allowance.check(yard)?;
    }
    Ok(())
}

/// Orders a block that holds the one gap, and brings the gap back.
fn slide_into_order(
    yard: &mut Yard<'_>,
    zone: &Zone,
    goal: &[Demand],
    allowance: &mut Allowance<'_>,
) -> Result<(), Stop> {
    let block = yard.graph.subgraph(&zone.nodes);
    let start = zone.nodes.iter().map(|&node| yard.contents[node]).collect_vec();
    let gap = start.iter().take_while(|content| content.is_some()).count();
    let mut wants = zone.nodes.iter().map(|&node| goal[node]).collect_vec();
    wants[gap] = Demand::Empty;
    let walk = if block.len() <= TINY_BLOCK {
        gap_walk(&block, start, &wants).ok_or(Stop::Size)?
    } else {
        wants.remove(gap);
        let has = start.iter().flatten().copied().collect_vec();
        let mut target =
            filled(&has, &wants).map_err(|_| Stop::Size)?.into_iter().map(Some).collect_vec();
        target.insert(gap, None);
        wants.insert(gap, Demand::Empty);
        let is_wrong_parity = has.iter().all_unique() && super::decide::is_odd(&start, &target);
        let free = wants.iter().positions(|&want| want == Demand::Anything).next_tuple();
        if let Some((node, other)) = free.filter(|_| is_wrong_parity) {
            target.swap(node, other);
        }
        sort_block(&block, start, target, allowance)?.into_iter().map(|(from, _)| from).collect()
    };
    yard.slide(&[gap].into_iter().chain(walk).map(|index| zone.nodes[index]).collect_vec());
    allowance.check(yard)
}
