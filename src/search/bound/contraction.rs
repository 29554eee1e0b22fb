//! Contracts edges of the move graph, so that its squares merge into *regions*.
//!
//! An *army* is a set of pieces that the search does not tell apart. An *abstraction* is a smaller
//! puzzle, in which squares are merged into regions that only count their pieces.
//!
//! On the path `a-b-c-d`, keeping only the edge `b-c` leaves two regions, `{a, b}` and `{c, d}`. An
//! abstraction then forgets where in its region a piece stands. It may also treat several armies as
//! one *sort* of piece.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use crate::board::Node;
use crate::search::model::{Model, SquareId};

/// An edge of the move graph, with the lower square first.
pub(crate) type GraphEdge = (SquareId, SquareId);

/// A move as an abstraction sees it: a piece of one sort goes from one region to another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Crossing {
    pub sort: usize,
    pub from: usize,
    pub to: usize,
}

/// The regions that are left after some edges have been contracted.
pub(crate) struct Contraction {
    /// The region of each square. Regions are numbered from 0.
    pub region_of: Vec<usize>,
    pub region_count: usize,
}

impl Contraction {
    /// Contracts all of `edges` except those whose indices are in `kept`, which must be sorted.
    pub fn new(model: &Model, edges: &[GraphEdge], kept: &[usize]) -> Self {
        let mut joined = UnionFind::<usize>::new(model.squares.len());
        let mut kept = kept.iter().peekable();
        for (index, (square, other)) in edges.iter().enumerate() {
            if kept.next_if_eq(&&index).is_none() {
                joined.union(square.index(), other.index());
            }
        }
        let region_of = dense_ranks(joined.into_labeling());
        let region_count = region_of.iter().max().map_or(0, |last| last + 1);
        Self { region_of, region_count }
    }

    /// The crossings that moves along a kept edge make, given the sort of each army. There are none
    /// if both ends are in one region. A crossing is listed once for each army that can make it.
    pub fn crossings(
        &self,
        model: &Model,
        sort_of: &[usize],
        (square, other): GraphEdge,
    ) -> Vec<Crossing> {
        let (from, to) = (self.region_of[square], self.region_of[other]);
        let mut crossings = Vec::new();
        for army in model.army_ids() {
            if from != to && model.table(army).steps.has_edge(square, other) {
                let sort = sort_of[army];
                crossings.push(Crossing { sort, from, to });
                crossings.push(Crossing { sort, from: to, to: from });
            }
        }
        crossings
    }
}

/// Replaces each item by its rank among the distinct items: `[7, 3, 7]` becomes `[1, 0, 1]`.
pub(super) fn dense_ranks<Item: Ord + Clone>(items: Vec<Item>) -> Vec<usize> {
    let distinct = items.iter().cloned().sorted_unstable().dedup().collect_vec();
    items.into_iter().map(|item| distinct.partition_point(|other| *other < item)).collect()
}
