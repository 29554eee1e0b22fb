//! Compares and rearranges the pieces of one zone, which are given as a list.
//!
//! An *army* is a set of pieces that the search does not tell apart. A *zone* is a group of pieces
//! that can change places only with one another. A *block* is a part of the graph that stays
//! connected without any one of its nodes. The *gap* is the empty node, where there is only one.

use itertools::Itertools;

use super::Occupant;
use crate::board::Adjacency;
use crate::search::model::{ArmyId, Demand};

/// A block of up to this many nodes is searched in full. In any larger block that is not a cycle,
/// one gap can make any three pieces change places, which the method for large blocks relies on.
pub(super) const MAX_SEARCHED_NODES: usize = 7;

/// Puts `pieces` in an order that meets `demands`, none of which is for an empty node. The pieces
/// that are not asked for go where any piece will do. It fails with an army that has too few.
pub(super) fn assign_pieces(pieces: &[ArmyId], demands: &[Demand]) -> Result<Vec<ArmyId>, ArmyId> {
    let mut spare = pieces.iter().copied().sorted_unstable().collect_vec();
    for army in demands.iter().filter_map(|demand| demand.army()) {
        spare.remove(spare.binary_search(&army).map_err(|_| army)?);
    }
    Ok(demands.iter().filter_map(|demand| demand.army().or_else(|| spare.pop())).collect())
}

/// Each `n` for which `pieces` meet `demands` once their first `n` are moved to the end.
pub(super) fn matching_rotations<'a>(
    pieces: &'a [ArmyId],
    demands: &'a [Demand],
) -> impl Iterator<Item = usize> + 'a {
    (0..pieces.len().max(1)).filter(move |&first| {
        let rotated = pieces[first..].iter().chain(&pieces[..first]);
        rotated.zip(demands).all(|(&army, demand)| demand.accepts(army))
    })
}

/// Whether it takes an odd number of exchanges to turn `from` into `to`. The answer has a meaning
/// only if no two pieces are alike.
pub(super) fn is_odd_permutation(from: &[Occupant], to: &[Occupant]) -> bool {
    let sorted_places = |list: &[Occupant]| (0..list.len()).sorted_by_key(|&place| list[place]);
    let mut destinations = vec![0; from.len()];
    for (old, new) in sorted_places(from).zip(sorted_places(to)) {
        destinations[old] = new;
    }
    // Each exchange puts one more piece in its place.
    let mut is_odd = false;
    for place in 0..destinations.len() {
        while destinations[place] != place {
            let destination = destinations[place];
            destinations.swap(place, destination);
            is_odd = !is_odd;
        }
    }
    is_odd
}

/// A position that [`shortest_gap_walk`] has reached.
#[derive(Clone, Copy)]
struct ReachedPosition {
    occupants: [Occupant; MAX_SEARCHED_NODES],
    gap: usize,
    /// The index of the position that it was reached from.
    parent: usize,
}

/// Searches a block of up to [`MAX_SEARCHED_NODES`] with one gap, breadth first. It returns the
/// nodes that the gap moves to on a shortest way to `goal`, or `None` if there is no way.
pub(super) fn shortest_gap_walk(
    block: &Adjacency,
    start: &[Occupant],
    goal: &[Demand],
) -> Option<Vec<usize>> {
    let mut occupants = [None; MAX_SEARCHED_NODES];
    occupants[..start.len()].copy_from_slice(start);
    let gap = start.iter().position(Option::is_none)?;
    let mut seen = foldhash::HashSet::from_iter([occupants]);
    let mut reached = vec![ReachedPosition { occupants, gap, parent: 0 }];
    let mut index = 0;
    loop {
        // If all the positions have been tried, there is no way.
        let ReachedPosition { occupants, gap, .. } = *reached.get(index)?;
        if goal.iter().zip(occupants).all(|(demand, occupant)| demand.is_met_by(occupant)) {
            break;
        }
        for next in block.neighbours(gap) {
            let mut moved = occupants;
            moved.swap(gap, next);
            if seen.insert(moved) {
                reached.push(ReachedPosition { occupants: moved, gap: next, parent: index });
            }
        }
        index += 1;
    }
    let mut walk = Vec::new();
    while index != 0 {
        walk.push(reached[index].gap);
        index = reached[index].parent;
    }
    walk.reverse();
    Some(walk)
}
