//! Sorts boards by their move graphs, so that the levels of a pack differ in idea.

use itertools::Itertools;

use super::fingerprint::graph_fingerprint;
use crate::board::{Adjacency, Board, Movement};
use crate::puzzle::Setup;

/// How pieces can get past one another on a graph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum GraphFamily {
    /// Only by waiting in a siding.
    Tree,
    /// By going round its one cycle, which may have tails.
    Ring,
    SeveralCycles,
}

impl GraphFamily {
    pub fn of(board: &Board, movements: &[Movement]) -> Self {
        let graph = Adjacency::from_edges(board.square_count(), board.joint_edges(movements));
        match graph.edge_count() + graph.components().len() - graph.len() {
            0 => Self::Tree,
            1 => Self::Ring,
            _ => Self::SeveralCycles,
        }
    }
}

/// A puzzle's move graph, whatever stands on it and however its board is drawn.
#[derive(Clone, Copy)]
pub(super) struct LevelGraph {
    pub fingerprint: u64,
    pub family: GraphFamily,
}

impl LevelGraph {
    pub fn of(setup: &Setup) -> Self {
        let family = GraphFamily::of(&setup.board, &setup.movements());
        Self { fingerprint: graph_fingerprint(setup), family }
    }
}

/// Reorders `items` so that their groups take turns: the first of every group, then the second of
/// every group, and so on.
pub(super) fn in_turns<Item, Group: std::hash::Hash + Eq>(
    items: Vec<Item>,
    mut group_of: impl FnMut(&Item) -> Group,
) -> Vec<Item> {
    let mut counts = foldhash::HashMap::<Group, usize>::default();
    let with_turn = |item: Item| {
        let count = counts.entry(group_of(&item)).or_default();
        *count += 1;
        (*count, item)
    };
    items
        .into_iter()
        .map(with_turn)
        .sorted_by_key(|&(turn, _)| turn)
        .map(|(_, item)| item)
        .collect()
}
