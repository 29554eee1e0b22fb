//! Builds a solution wherever the zones allow one. It is not short, but it is quick to find.
//!
//! A *zone* is a group of pieces that can change places only with one another. A *block* is a part
//! of the graph that stays connected without any one of its nodes. The *gap* is the empty node,
//! where there is only one. A node is *open* if the goal does not care what ends on it.
//!
//! First the pieces are pushed about until the goal's empty nodes are empty. Then each zone is put
//! in order, by moves that leave everything else as it was:
//!
//! | Zone | Method |
//! |---|---|
//! | a junction's, with two empty nodes or more | exchange two pieces at a time (`exchange.rs`) |
//! | a cycle | turn it the shorter way round |
//! | a block of up to seven nodes, with one gap | breadth-first search |
//! | a larger block, with one gap | solve it from the outside in (`large_block.rs`) |
//!
//! One trick is used throughout. Some *setup* moves bring pieces to where they can be rearranged,
//! whatever that does to the others. After the rearrangement the setup is played backwards, which
//! puts all the others back.
//!
//! A step that cannot fail on a reachable goal still returns the error `GAVE_UP` in place of a
//! panic. The caller then goes on without a built solution.

mod ears;
mod exchange;
mod large_block;
mod limits;
mod recorder;
mod three_cycles;

use itertools::Itertools;

use large_block::sort_large_block;
use limits::{BuildLimits, GAVE_UP};
pub(crate) use recorder::Hop;
use recorder::Recorder;

use super::Occupant;
use super::orders::{
    MAX_SEARCHED_NODES, assign_pieces, is_odd_permutation, matching_rotations, shortest_gap_walk,
};
use super::zone::{Freedom, NodeZone};
use super::zoning::Zoning;
use crate::board::Adjacency;
use crate::limits::{Budget, Stop};
use crate::search::model::Demand;

/// The moves to a `goal` that `decide` has returned. It stops with `Stop::Size` if they come to
/// more than `max_hops`.
pub(crate) fn build(
    graph: &Adjacency,
    start: &[Occupant],
    goal: &[Demand],
    budget: &Budget,
    max_hops: usize,
) -> Result<Vec<Hop>, Stop> {
    let mut limits = BuildLimits::new(budget, max_hops)?;
    let mut recorder = Recorder::new(graph, start.to_vec());
    let ends_empty = |node: usize| goal[node] == Demand::Empty;
    for node in graph.nodes().filter(|&node| ends_empty(node)) {
        if !recorder.is_empty(node) {
            recorder.vacate_keeping(node, &[], ends_empty);
            limits.check(&recorder)?;
        }
    }
    let empty_count = start.iter().filter(|occupant| occupant.is_none()).count();
    let zoning = Zoning::new(graph, empty_count);
    let members = zoning.members(&graph.nodes().map(|node| !ends_empty(node)).collect_vec());
    for (zone, members) in zoning.zones.iter().zip(members) {
        if members.iter().all(|&node| goal[node].is_met_by(recorder.occupants[node])) {
            continue;
        }
        if empty_count > 1 && zone.freedom == Freedom::Any {
            sort_by_exchanges(&mut recorder, &members, goal, &mut limits)?;
            continue;
        }
        // The zone is a cycle or a block, and first needs an empty node on its entrance.
        let setup_start = recorder.hops.len();
        let entrance = zone.nodes.iter().find(|node| !members.contains(node));
        recorder.vacate(*entrance.ok_or(GAVE_UP)?, &[]);
        let setup = setup_start..recorder.hops.len();
        if zone.freedom == Freedom::Rotation {
            turn_cycle(&mut recorder, zone, &members, goal, &mut limits)?;
        } else {
            sort_block(&mut recorder, zone, goal, &mut limits)?;
        }
        recorder.play_backwards(setup);
    }
    limits.check(&recorder)?;
    Ok(recorder.hops)
}

/// Exchanges a wrong piece for a right one, until all `members` meet the goal.
fn sort_by_exchanges(
    recorder: &mut Recorder<'_>,
    members: &[usize],
    goal: &[Demand],
    limits: &mut BuildLimits<'_>,
) -> Result<(), Stop> {
    let mut last = members[0];
    loop {
        let occupants = &recorder.occupants;
        // The wrong node nearest to the last one comes next. Both exchanges then fetch the empty
        // nodes in the same way, and those moves cancel when the solution is tidied.
        let from_last = recorder.graph.distances([last]);
        let wrong = members.iter().copied().filter(|&node| !goal[node].is_met_by(occupants[node]));
        let Some(node) = wrong.min_by_key(|&node| from_last[node]) else { return Ok(()) };

        let has_piece_to_give =
            |&other: &usize| goal[node].is_met_by(occupants[other]) && goal[other] != goal[node];
        // An exchange that puts both nodes right is preferred, and then the nearest.
        let distances = recorder.graph.distances([node]);
        let cost = |&other: &usize| (!goal[other].is_met_by(occupants[node]), distances[other]);
        let other = members.iter().copied().filter(has_piece_to_give).min_by_key(cost);
        other.and_then(|other| recorder.exchange(other, node)).ok_or(GAVE_UP)?;
        limits.check(recorder)?;
        last = node;
    }
}

/// Turns the pieces of a cycle the shorter way round, until they meet the goal. In each turn, every
/// piece takes the place of the next.
fn turn_cycle(
    recorder: &mut Recorder<'_>,
    zone: &NodeZone,
    members: &[usize],
    goal: &[Demand],
    limits: &mut BuildLimits<'_>,
) -> Result<(), Stop> {
    let pieces = members.iter().filter_map(|&node| recorder.occupants[node]).collect_vec();
    let demands = members.iter().map(|&node| goal[node]).collect_vec();
    let both_ways =
        |backward_turns| [(backward_turns, false), (pieces.len() - backward_turns, true)];
    let (turns, is_forward) =
        matching_rotations(&pieces, &demands).flat_map(both_ways).min().ok_or(GAVE_UP)?;

    // The cycle is laid out in the direction of travel, with the same empty node at both ends.
    let mut cycle = zone.nodes.clone();
    if !is_forward {
        cycle.reverse();
    }
    let first_empty = cycle.iter().take_while(|&&node| !recorder.is_empty(node)).count();
    cycle.rotate_left(first_empty);
    cycle.push(cycle[0]);
    let places = cycle.iter().positions(|&node| !recorder.is_empty(node)).collect_vec();
    for _ in 0..turns {
        // The last piece waits on that empty node while the others move up.
        let mut vacant = cycle.len() - 1;
        for &place in places.iter().rev() {
            recorder.move_along(&cycle[place..=vacant]);
            vacant = place;
        }
        recorder.move_along(&cycle[..=vacant]);
        limits.check(recorder)?;
    }
    Ok(())
}

/// Puts in order a block that holds the one gap. The gap ends where it began.
fn sort_block(
    recorder: &mut Recorder<'_>,
    zone: &NodeZone,
    goal: &[Demand],
    limits: &mut BuildLimits<'_>,
) -> Result<(), Stop> {
    let block = recorder.graph.subgraph(&zone.nodes);
    let start = zone.nodes.iter().map(|&node| recorder.occupants[node]).collect_vec();
    let gap = start.iter().take_while(|occupant| occupant.is_some()).count();
    let mut demands = zone.nodes.iter().map(|&node| goal[node]).collect_vec();
    demands[gap] = Demand::Empty;
    let walk = if block.len() <= MAX_SEARCHED_NODES {
        shortest_gap_walk(&block, &start, &demands).ok_or(GAVE_UP)?
    } else {
        let target = choose_target(&start, &demands, gap).ok_or(GAVE_UP)?;
        sort_large_block(&block, start, target, limits)?.into_iter().map(|hop| hop.from).collect()
    };
    recorder.walk_gap(&[gap].into_iter().chain(walk).map(|index| zone.nodes[index]).collect_vec());
    limits.check(recorder)
}

/// A position that meets `demands`. If two open nodes leave a choice, it is an even permutation of
/// `start`, because a bipartite block allows no other.
fn choose_target(start: &[Occupant], demands: &[Demand], gap: usize) -> Option<Vec<Occupant>> {
    let pieces = start.iter().flatten().copied().collect_vec();
    let mut piece_demands = demands.to_vec();
    piece_demands.remove(gap);
    let mut target =
        assign_pieces(&pieces, &piece_demands).ok()?.into_iter().map(Some).collect_vec();
    target.insert(gap, None);
    let mut open_nodes = demands.iter().positions(|&demand| demand == Demand::Anything);
    if let Some((node, other)) = open_nodes.next_tuple()
        && pieces.iter().all_unique()
        && is_odd_permutation(start, &target)
    {
        target.swap(node, other);
    }
    Some(target)
}
