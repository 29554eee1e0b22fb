//! Whether a goal can be reached: each zone must hold the pieces that the goal wants of it, in an
//! order that its freedom allows.
//!
//! A goal may leave nodes open. Within one connected patch of those, pieces move about without
//! disturbing the rest, so all that matters is how many empty nodes each patch ends with. Every
//! such share is tried.

use std::collections::HashMap;

use itertools::Itertools;

use super::Content;
use super::zones::{Freedom, Zone, Zoning};
use crate::board::Adjacency;
use crate::search::model::{ArmyId, Demand};

pub(crate) enum Decision {
    /// The goal with every empty node chosen, so that `Anything` now stands for any piece.
    Solvable(Vec<Demand>),
    /// The conflict under the first choice of empty nodes, and the number of choices that fail.
    Impossible(Conflict, usize),
    /// The goal leaves too many choices to try.
    Undecided,
}

/// A zone that cannot give the goal what it wants.
pub(crate) struct Conflict {
    pub zone: Zone,
    /// The nodes of its pieces in the start, and in the goal.
    pub members: [Vec<usize>; 2],
    pub fault: Fault,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    /// It holds too few pieces of this army.
    Lacks(ArmyId),
    /// It holds the pieces, but cannot bring them into the goal's order.
    Order,
    /// The same, because it takes an odd number of exchanges, or else an even one.
    Parity { is_odd: bool },
}

/// The goal must demand no more empty nodes than there are, and no more pieces. `most_work` caps
/// the nodes looked at over all choices of empty nodes; the first is always tried.
pub(crate) fn decide(
    graph: &Adjacency,
    start: &[Content],
    demands: &[Demand],
    most_work: usize,
) -> Decision {
    let empty = start.iter().filter(|content| content.is_none()).count();
    let zoning = Zoning::new(graph, empty);
    let in_start = zoning.members(&start.iter().map(Option::is_some).collect_vec());
    let spare = empty - demands.iter().filter(|&&demand| demand == Demand::Empty).count();
    let mut first_conflict = None;
    let mut choices = 0;
    for empty_nodes in Shares::new(graph, start, demands, spare) {
        if choices * graph.len() > most_work {
            return Decision::Undecided;
        }
        choices += 1;
        let mut goal = demands.to_vec();
        for node in empty_nodes {
            goal[node] = Demand::Empty;
        }
        let in_goal =
            zoning.members(&goal.iter().map(|&demand| demand != Demand::Empty).collect_vec());
        let faults = (0..zoning.zones.len()).filter_map(|index| {
            let members = [&in_start[index][..], &in_goal[index]];
            Some((index, fault(graph, &zoning.zones[index], members, start, &goal)?))
        });
        // The smallest zone is the easiest to check.
        let Some((index, fault)) = faults.min_by_key(|&(index, _)| in_start[index].len()) else {
            return Decision::Solvable(goal);
        };
        first_conflict.get_or_insert_with(|| Conflict {
            zone: zoning.zones[index].clone(),
            members: [in_start[index].clone(), in_goal[index].clone()],
            fault,
        });
    }
    first_conflict.map_or(Decision::Undecided, |conflict| Decision::Impossible(conflict, choices))
}

fn fault(
    graph: &Adjacency,
    zone: &Zone,
    [in_start, in_goal]: [&[usize]; 2],
    start: &[Content],
    goal: &[Demand],
) -> Option<Fault> {
    let has = in_start.iter().filter_map(|&node| start[node]).collect_vec();
    let wants = in_goal.iter().map(|&node| goal[node]).collect_vec();
    let filled = match filled(&has, &wants) {
        Ok(filled) => filled,
        Err(army) => return Some(Fault::Lacks(army)),
    };
    let is_reachable = match zone.freedom {
        Freedom::Stuck | Freedom::Any => true,
        Freedom::Rotation => rotations(&has, &wants).next().is_some(),
        Freedom::Even => {
            // Two pieces that are alike, or that the goal leaves free, can make up the parity.
            let free = wants.iter().filter(|&&want| want == Demand::Anything).count();
            let block = graph.subgraph(&zone.nodes);
            let [from, to] = [(in_start, &has), (in_goal, &filled)].map(|(members, armies)| {
                let mut contents = armies.iter().copied().map(Some).collect_vec();
                contents.insert(entrance(zone, members), None);
                contents
            });
            let gap_moves = block.distances([entrance(zone, in_start)])[entrance(zone, in_goal)];
            let is_odd = is_odd(&from, &to);
            let is_bound = free < 2 && has.iter().all_unique();
            return (is_bound && is_odd != (gap_moves % 2 == 1))
                .then_some(Fault::Parity { is_odd });
        }
        Freedom::Exceptional => {
            let mut from = has.iter().copied().map(Some).collect_vec();
            from.insert(entrance(zone, in_start), None);
            let mut to = wants;
            to.insert(entrance(zone, in_goal), Demand::Empty);
            gap_walk(&graph.subgraph(&zone.nodes), from, &to).is_some()
        }
    };
    (!is_reachable).then_some(Fault::Order)
}

/// The place among a block's nodes of the one that is no member.
fn entrance(zone: &Zone, members: &[usize]) -> usize {
    zone.nodes.iter().zip(members).take_while(|(node, member)| node == member).count()
}

/// The armies that meet `wants`, with the rest of `has` where any piece will do; or one that is
/// lacking.
pub(super) fn filled(has: &[ArmyId], wants: &[Demand]) -> Result<Vec<ArmyId>, ArmyId> {
    let mut rest = has.iter().copied().sorted_unstable().collect_vec();
    for army in wants.iter().filter_map(|want| want.army()) {
        rest.remove(rest.binary_search(&army).map_err(|_| army)?);
    }
    Ok(wants.iter().filter_map(|want| want.army().or_else(|| rest.pop())).collect())
}

/// The places in `has` from which it meets `wants`, going round.
pub(super) fn rotations<'a>(
    has: &'a [ArmyId],
    wants: &'a [Demand],
) -> impl Iterator<Item = usize> + 'a {
    (0..has.len().max(1)).filter(move |&first| {
        let turned = has[first..].iter().chain(&has[..first]);
        turned.zip(wants).all(|(&army, want)| want.accepts(army))
    })
}

/// Whether it takes an odd number of exchanges to turn one list of different items into another.
pub(super) fn is_odd<Item: Ord>(from: &[Item], to: &[Item]) -> bool {
    let order = |items: &[Item]| (0..items.len()).sorted_by_key(|&place| &items[place]);
    let mut places = vec![0; from.len()];
    for (old, new) in order(from).zip(order(to)) {
        places[old] = new;
    }
    let mut is_odd = false;
    for index in 0..places.len() {
        while places[index] != index {
            let place = places[index];
            places.swap(index, place);
            is_odd = !is_odd;
        }
    }
    is_odd
}

/// The nodes that the one gap of a tiny graph goes to on a shortest way to the goal.
pub(super) fn gap_walk(
    graph: &Adjacency,
    start: Vec<Content>,
    goal: &[Demand],
) -> Option<Vec<usize>> {
    let mut walks = HashMap::from([(start.clone(), Vec::new())]);
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(contents) = queue.pop_front() {
        let walk = walks[&contents].clone();
        if contents.iter().zip(goal).all(|(&content, want)| want.is_met_by(content)) {
            return Some(walk);
        }
        let gap = contents.iter().position(Option::is_none)?;
        for next in graph.neighbours(gap) {
            let mut moved = contents.clone();
            moved.swap(gap, next);
            walks.entry(moved.clone()).or_insert_with(|| {
                queue.push_back(moved);
                [&walk[..], &[next]].concat()
            });
        }
    }
    None
}

/// Each way to share the spare empty nodes among the goal's open patches, as the nodes that end
/// empty. Those nearest to the start's share come first.
struct Shares {
    /// Each patch's nodes, those that are empty in the start first, and the number of those.
    patches: Vec<(Vec<usize>, usize)>,
    /// The nodes in each patch and all later ones.
    room: Vec<usize>,
    /// Shares for the first few patches that are still to be completed, with what is left.
    waiting: Vec<(usize, usize, usize)>,
    counts: Vec<usize>,
}

impl Shares {
    fn new(graph: &Adjacency, start: &[Content], demands: &[Demand], spare: usize) -> Self {
        let open = demands.iter().positions(|&demand| demand == Demand::Anything).collect_vec();
        let patch = |indices: Vec<usize>| {
            let nodes = indices.into_iter().map(|index| open[index]);
            let nodes = nodes.sorted_by_key(|&node| start[node].is_some()).collect_vec();
            let empty = nodes.partition_point(|&node| start[node].is_none());
            (nodes, empty)
        };
        let patches = graph.subgraph(&open).components().into_iter().map(patch).collect_vec();
        let mut room = vec![0; patches.len() + 1];
        for index in (0..patches.len()).rev() {
            room[index] = room[index + 1] + patches[index].0.len();
        }
        Self { patches, room, waiting: vec![(0, 0, spare)], counts: Vec::new() }
    }
}

impl Iterator for Shares {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        // A depth-first search: so many patches have a count, the last has this, and so many are
        // left.
        while let Some((settled, count, left)) = self.waiting.pop() {
            self.counts.truncate(settled.saturating_sub(1));
            self.counts.extend((settled > 0).then_some(count));
            let Some((nodes, usual)) = self.patches.get(settled) else {
                let shares = self.patches.iter().zip(&self.counts);
                return Some(
                    shares.flat_map(|((nodes, _), &count)| &nodes[..count]).copied().collect(),
                );
            };
            let counts = left.saturating_sub(self.room[settled + 1])..=left.min(nodes.len());
            let counts = counts.sorted_by_key(|count| count.abs_diff(*usual)).rev();
            self.waiting.extend(counts.map(|count| (settled + 1, count, left - count)));
        }
        None
    }
}
