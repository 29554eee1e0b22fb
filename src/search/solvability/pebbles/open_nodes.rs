//! Lists the ways in which a goal's open nodes can end empty.
//!
//! A node is *open* if the goal does not care what ends on it, and a *patch* is a connected set of
//! open nodes that is as large as it can be. Whether a goal can be reached depends on which nodes
//! end empty, so each choice of those has to be tried. Pieces can move about within a patch without
//! disturbing the rest of the goal, so only the number of empty nodes in each patch matters.
//!
//! For example, two empty nodes can be shared between patches of one and of three nodes in two
//! ways: 0 and 2, or 1 and 1. One choice of nodes is listed for each way.

use itertools::Itertools;

use super::Occupant;
use crate::board::Adjacency;
use crate::search::model::Demand;

struct Patch {
    /// The nodes that are empty in the start come first.
    nodes: Vec<usize>,
    empty_in_start: usize,
    /// The number of nodes in all later patches.
    room_after: usize,
}

/// A branch of the depth-first search, in which the first few patches have their counts.
struct PartialChoice {
    patches_settled: usize,
    /// The count of the last of those patches, if there is one.
    last_count: Option<usize>,
    /// The empty nodes that the other patches have to take.
    empty_left: usize,
}

/// Yields each choice as the open nodes that end empty. For each patch, the counts that are nearest
/// to its count in the start come first.
pub(super) struct EmptyNodeChoices {
    patches: Vec<Patch>,
    stack: Vec<PartialChoice>,
    /// How many nodes of each settled patch end empty, on the current branch.
    counts: Vec<usize>,
}

impl EmptyNodeChoices {
    /// The choices in which this many of the open nodes end empty.
    pub fn new(
        graph: &Adjacency,
        start: &[Occupant],
        demands: &[Demand],
        empty_count: usize,
    ) -> Self {
        let open = demands.iter().positions(|&demand| demand == Demand::Anything).collect_vec();
        let mut patches = Vec::new();
        let mut room_after = open.len();
        for indices in graph.subgraph(&open).components() {
            let nodes = indices.into_iter().map(|index| open[index]);
            let nodes = nodes.sorted_by_key(|&node| start[node].is_some()).collect_vec();
            let empty_in_start = nodes.partition_point(|&node| start[node].is_none());
            room_after -= nodes.len();
            patches.push(Patch { nodes, empty_in_start, room_after });
        }
        let root = PartialChoice { patches_settled: 0, last_count: None, empty_left: empty_count };
        Self { patches, stack: vec![root], counts: Vec::new() }
    }
}

impl Iterator for EmptyNodeChoices {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        while let Some(PartialChoice { patches_settled, last_count, empty_left }) = self.stack.pop()
        {
            // Backtrack to this branch's parent, and then add the branch's own count.
            self.counts.truncate(patches_settled.saturating_sub(1));
            self.counts.extend(last_count);
            let Some(patch) = self.patches.get(patches_settled) else {
                let counted = self.patches.iter().zip(&self.counts);
                let empty_nodes = counted.flat_map(|(patch, &count)| &patch.nodes[..count]);
                return Some(empty_nodes.copied().collect());
            };
            let fewest = empty_left.saturating_sub(patch.room_after);
            let most = empty_left.min(patch.nodes.len());
            let counts =
                (fewest..=most).sorted_by_key(|count| count.abs_diff(patch.empty_in_start));
            self.stack.extend(counts.rev().map(|count| PartialChoice {
                patches_settled: patches_settled + 1,
                last_count: Some(count),
                empty_left: empty_left - count,
            }));
        }
        None
    }
}
