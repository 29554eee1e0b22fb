//! Decides whether a goal can be reached.
//!
//! An *army* is a set of pieces that the search does not tell apart. A *zone* is a group of pieces
//! that can change places only with one another. A zone's *members* are the nodes that its pieces
//! stand on. A *block* is a part of the graph that stays connected without any one of its nodes.
//! The *gap* is the empty node, where there is only one. A node is *open* if the goal does not care
//! what ends on it.
//!
//! Each zone must hold the pieces that the goal wants on its members, and its [`Freedom`] must
//! allow the goal's order. If the goal has open nodes, this is tested for each choice of the nodes
//! that end empty, until one choice passes.

use itertools::Itertools;

use super::Occupant;
use super::open_nodes::EmptyNodeChoices;
use super::orders::{assign_pieces, is_odd_permutation, matching_rotations, shortest_gap_walk};
use super::zone::{Freedom, NodeZone};
use super::zoning::Zoning;
use crate::board::Adjacency;
use crate::search::model::{ArmyId, Demand};

pub(crate) enum Decision {
    /// This goal can be reached. It is the given goal with all its empty nodes chosen, so that
    /// `Anything` now stands for any piece.
    Solvable(Vec<Demand>),
    /// Every choice of empty nodes fails. The conflict is that of the first choice.
    Impossible { conflict: Conflict, choices: usize },
    /// The goal leaves too many choices to try.
    Undecided,
}

/// A zone that cannot give the goal what it wants.
pub(crate) struct Conflict {
    pub zone: NodeZone,
    pub start_members: Vec<usize>,
    pub goal_members: Vec<usize>,
    pub fault: ZoneFault,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ZoneFault {
    /// The zone holds too few pieces of this army.
    Lacks(ArmyId),
    /// The zone holds the right pieces, but cannot bring them into the goal's order.
    Order,
    /// The goal is an odd number of exchanges away while the gap needs an even number of moves, or
    /// the other way round.
    Parity { has_odd_exchanges: bool },
}

/// Decides whether the pieces can get from `start` to a position that meets `demands`.
///
/// The demands must ask for no more empty nodes than there are, and for no more pieces. Each choice
/// of empty nodes costs as much work as the graph has nodes. No further choice is tried once
/// `max_work` is passed, but the first is always tried.
pub(crate) fn decide(
    graph: &Adjacency,
    start: &[Occupant],
    demands: &[Demand],
    max_work: usize,
) -> Decision {
    let empty_count = start.iter().filter(|occupant| occupant.is_none()).count();
    let zoning = Zoning::new(graph, empty_count);
    let start_members = zoning.members(&start.iter().map(Option::is_some).collect_vec());
    // The number of open nodes that must end empty.
    let spare = empty_count - demands.iter().filter(|&&demand| demand == Demand::Empty).count();
    // Each choice is a goal of its own, and the first one that has no fault is returned.
    let mut first_conflict = None;
    let mut choices = 0;
    for empty_nodes in EmptyNodeChoices::new(graph, start, demands, spare) {
        if choices * graph.len() > max_work {
            return Decision::Undecided;
        }
        choices += 1;
        let mut goal = demands.to_vec();
        for node in empty_nodes {
            goal[node] = Demand::Empty;
        }
        let goal_members =
            zoning.members(&goal.iter().map(|&demand| demand != Demand::Empty).collect_vec());
        let faults = zoning.zones.iter().enumerate().filter_map(|(index, zone)| {
            let comparison = ZoneComparison::new(
                zone,
                &start_members[index],
                &goal_members[index],
                start,
                &goal,
            );
            Some((index, comparison.fault(graph)?))
        });
        // The smallest zone with a fault is reported, because a person can check it most easily.
        let Some((index, fault)) = faults.min_by_key(|&(index, _)| start_members[index].len())
        else {
            return Decision::Solvable(goal);
        };
        first_conflict.get_or_insert_with(|| Conflict {
            zone: zoning.zones[index].clone(),
            start_members: start_members[index].clone(),
            goal_members: goal_members[index].clone(),
            fault,
        });
    }
    match first_conflict {
        Some(conflict) => Decision::Impossible { conflict, choices },
        None => Decision::Undecided,
    }
}

/// One zone in the start and in the goal.
struct ZoneComparison<'a> {
    zone: &'a NodeZone,
    start_members: &'a [usize],
    goal_members: &'a [usize],
    /// The piece on each of the start's members.
    pieces: Vec<ArmyId>,
    /// The demand on each of the goal's members.
    demands: Vec<Demand>,
}

impl<'a> ZoneComparison<'a> {
    fn new(
        zone: &'a NodeZone,
        start_members: &'a [usize],
        goal_members: &'a [usize],
        start: &[Occupant],
        goal: &[Demand],
    ) -> Self {
        let pieces = start_members.iter().filter_map(|&node| start[node]).collect();
        let demands = goal_members.iter().map(|&node| goal[node]).collect();
        Self { zone, start_members, goal_members, pieces, demands }
    }

    /// Why the zone cannot meet its demands, or `None` if it can.
    fn fault(&self, graph: &Adjacency) -> Option<ZoneFault> {
        let assigned = match assign_pieces(&self.pieces, &self.demands) {
            Ok(assigned) => assigned,
            Err(army) => return Some(ZoneFault::Lacks(army)),
        };
        let can_be_ordered = match self.zone.freedom {
            Freedom::Stuck | Freedom::Any => true,
            Freedom::Rotation => matching_rotations(&self.pieces, &self.demands).next().is_some(),
            Freedom::Even => return self.parity_fault(graph, &assigned),
            Freedom::Exceptional => {
                let start = self.with_gap(&self.pieces, self.start_members);
                let mut goal = self.demands.clone();
                goal.insert(self.entrance(self.goal_members), Demand::Empty);
                shortest_gap_walk(&graph.subgraph(&self.zone.nodes), &start, &goal).is_some()
            }
        };
        (!can_be_ordered).then_some(ZoneFault::Order)
    }

    /// Tests a bipartite block, whose pieces are to end in the order of `assigned`.
    ///
    /// Each move exchanges the gap with a piece. In a bipartite block, all walks of the gap between
    /// two nodes are even or all are odd. The permutation must have the same parity as they do.
    fn parity_fault(&self, graph: &Adjacency, assigned: &[ArmyId]) -> Option<ZoneFault> {
        // Exchanging two pieces that are alike, or two on open nodes, mends the parity at no cost.
        let open_nodes = self.demands.iter().filter(|&&demand| demand == Demand::Anything).count();
        if open_nodes >= 2 || !self.pieces.iter().all_unique() {
            return None;
        }
        let block = graph.subgraph(&self.zone.nodes);
        let from_entrance = block.distances([self.entrance(self.start_members)]);
        let has_odd_moves = from_entrance[self.entrance(self.goal_members)] % 2 == 1;
        let has_odd_exchanges = is_odd_permutation(
            &self.with_gap(&self.pieces, self.start_members),
            &self.with_gap(assigned, self.goal_members),
        );
        (has_odd_exchanges != has_odd_moves).then_some(ZoneFault::Parity { has_odd_exchanges })
    }

    /// The index among a block's nodes of its entrance, which is the one node that is no member.
    fn entrance(&self, members: &[usize]) -> usize {
        self.zone.nodes.iter().zip(members).take_while(|(node, member)| node == member).count()
    }

    /// What stands on each node of a block, with `pieces` on `members` and the gap on the entrance.
    fn with_gap(&self, pieces: &[ArmyId], members: &[usize]) -> Vec<Occupant> {
        let mut occupants = pieces.iter().copied().map(Some).collect_vec();
        occupants.insert(self.entrance(members), None);
        occupants
    }
}
