//! Groups the shapes that have the same move graph, so that one sweep serves them all.
//!
//! A *candidate* is a puzzle that the search tries. A *shape* is the set of squares that a puzzle
//! is played on. The *template* has what all the puzzles of a search share: the pieces, the kind of
//! goal and the rules. A *sweep* solves all placements of a swap on one shape together
//! (`methods/sweep/`).
//!
//! The squares of each shape are numbered in an order that nearly always depends on the graph
//! alone, and not on how the graph lies on the board. These numbers are called *nodes*. Shapes are
//! grouped if their lists of moves between nodes are equal. Different graphs are therefore never
//! grouped. If equal graphs are numbered differently, they are swept twice, which only costs time.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use itertools::Itertools;

use super::swap_graph::{SwapPosition, renumbered};
use crate::design::canonical::Candidate;
use crate::design::shapes::{Shape, ShapeSpace};
use crate::limits::{Budget, Stop};
use crate::number::ones;

/// For each node, the node that a symmetry takes it to.
pub(super) type NodePermutation = Vec<usize>;

/// A move graph, and shapes that have it.
pub(super) struct GraphClass {
    /// For each node, the set of nodes that are one move away.
    pub moves: Vec<u64>,
    /// At least one.
    pub shapes: Vec<NumberedShape>,
}

/// A shape whose squares have been numbered as the nodes of its move graph.
pub(super) struct NumberedShape {
    pub shape: Shape,
    square_of_node: Vec<usize>,
}

impl GraphClass {
    /// The class that has only `shape`.
    pub fn of_shape(space: &ShapeSpace, shape: Shape) -> Self {
        let numbered = NumberedShape::new(space, shape);
        Self { moves: numbered.moves(space), shapes: vec![numbered] }
    }

    /// The classes of `shapes`, in a fixed order.
    pub fn group(
        space: &ShapeSpace,
        shapes: Vec<Shape>,
        budget: &Budget,
    ) -> Result<Vec<Self>, Stop> {
        let mut by_moves = BTreeMap::<Vec<u64>, Vec<NumberedShape>>::new();
        for shape in shapes {
            budget.check()?;
            let numbered = NumberedShape::new(space, shape);
            by_moves.entry(numbered.moves(space)).or_default().push(numbered);
        }
        Ok(by_moves.into_iter().map(|(moves, shapes)| Self { moves, shapes }).collect())
    }

    /// Drops all shapes but the one with the least `key`.
    pub fn keep_only_least<Key: Ord>(&mut self, key: impl Fn(Shape) -> Key) {
        let least = self.shapes.drain(..).min_by_key(|numbered| key(numbered.shape));
        self.shapes.extend(least);
    }

    /// The reflections and rotations of the first shape that keep its moves. On a wrapped board not
    /// all of them do.
    pub fn symmetries(&self, space: &ShapeSpace) -> Vec<NodePermutation> {
        let NumberedShape { shape, square_of_node } = &self.shapes[0];
        // A board's symmetries refer to its squares by their indices in reading order.
        let nodes = 0..square_of_node.len();
        let node_at_index = nodes.clone().sorted_by_key(|&node| square_of_node[node]).collect_vec();
        let keeps_moves = |permutation: &NodePermutation| {
            nodes.clone().all(|node| {
                renumbered(self.moves[node], permutation) == self.moves[permutation[node]]
            })
        };
        let permutations = space.board_of(*shape).symmetries().into_iter().map(|symmetry| {
            let mut permutation = vec![0; nodes.len()];
            for (&node, image) in node_at_index.iter().zip(symmetry.image) {
                permutation[node] = node_at_index[image];
            }
            permutation
        });
        permutations.filter(keeps_moves).collect()
    }
}

impl NumberedShape {
    /// Numbers the squares by colour refinement.
    ///
    /// Each square has a label, which is replaced again and again by a hash of itself and its
    /// neighbours' labels. Squares that play different parts in the graph soon get different
    /// labels. If two labels stay equal, one of the two is changed and the refinement goes on. In
    /// the end the squares are numbered in the order of their labels.
    fn new(space: &ShapeSpace, shape: Shape) -> Self {
        /// The rounds of hashing between two looks for equal labels.
        const ROUNDS: usize = 3;
        let mut labels = [0_u64; 64];
        loop {
            for _ in 0..ROUNDS {
                let old = labels;
                for square in ones(shape) {
                    // A sum ignores the order of the neighbours. The `| 1` makes even the first
                    // round count them.
                    let around = ones(space.moves[square] & shape)
                        .fold(0_u64, |sum, next| sum.wrapping_add(old[next] | 1));
                    labels[square] = FixedState::default().hash_one((old[square], around));
                }
            }
            let order = ones(shape).sorted_by_key(|&square| labels[square]).collect_vec();
            match order.windows(2).find(|pair| labels[pair[0]] == labels[pair[1]]) {
                // Any change would do, except to the lowest bit, which `| 1` hides from the
                // neighbours.
                Some(tied) => labels[tied[0]] ^= 2,
                None => return Self { shape, square_of_node: order },
            }
        }
    }

    /// For each node, the set of nodes that are one move away.
    fn moves(&self, space: &ShapeSpace) -> Vec<u64> {
        let neighbours = |&from: &usize| {
            let is_move = |&to: &usize| space.moves[from] >> to & 1 == 1;
            self.square_of_node.iter().positions(is_move).map(|node| 1 << node).sum()
        };
        self.square_of_node.iter().map(neighbours).collect()
    }

    /// The candidate that starts from `position` on this shape.
    pub fn candidate(&self, position: SwapPosition) -> Candidate {
        // The template lists its pieces in pairs, one from each army.
        let nodes = ones(position.white).interleave(ones(position.black));
        Candidate {
            shape: self.shape,
            placement: nodes.map(|node| self.square_of_node[node]).collect(),
        }
    }
}
