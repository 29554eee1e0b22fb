//! Counts distinct solutions where it depends on the position whether two moves can be exchanged,
//! as with sliding pieces.
//!
//! The paths to each position fall into *classes*, each of paths that count as one. The classes are
//! numbered layer by layer. A class followed by one more move is an *extension*, and every path to
//! the next layer belongs to one. Two extensions belong to the same class if they differ only in
//! the order of their last two moves, so a union-find over the extensions gives the next classes.

use itertools::Itertools;
use num_bigint::BigUint;
use petgraph::unionfind::UnionFind;

use super::layer_moves::{LayerMoves, MoveLister};
use crate::limits::Stop;
use crate::number::fit;

const BYTES_PER_EXTENSION: usize = 48;

/// The extensions from one layer, numbered by position, then by move, and then by class.
struct Extensions {
    moves: LayerMoves,
    /// For each position, the number of classes of paths to it.
    class_counts: Vec<usize>,
    /// For each position, the number of its first extension.
    firsts: Vec<usize>,
    total: usize,
    /// For each extension, its class at the position that it leads to. `classify` fills this in.
    classes: Vec<u32>,
}

pub(super) fn count(lister: &mut MoveLister<'_>) -> Result<BigUint, Stop> {
    let mut class_counts = vec![1];
    let mut earlier: Option<Extensions> = None;
    let mut lease = lister.budget.lease(0)?;
    for depth in 0..lister.graph.length() {
        let mut extensions = Extensions::new(lister.moves_from(depth)?, class_counts);
        lister.spend(extensions.total)?;
        let held = extensions.total + earlier.as_ref().map_or(0, |earlier| earlier.total);
        lease.resize(BYTES_PER_EXTENSION * held)?;

        let mut same_class = UnionFind::new(extensions.total);
        if let Some(earlier) = &earlier {
            extensions.join_exchanged(earlier, &mut same_class, lister)?;
        }
        class_counts = extensions.classify(&mut same_class, lister.graph.layer_size(depth + 1));
        earlier = Some(extensions);
    }
    Ok(class_counts[0].into())
}

impl Extensions {
    fn new(moves: LayerMoves, class_counts: Vec<usize>) -> Self {
        let mut firsts = Vec::new();
        let mut total = 0;
        for (own_moves, classes) in moves.by_position.iter().zip(&class_counts) {
            firsts.push(total);
            total += own_moves.len() * classes;
        }
        Self { moves, class_counts, firsts, total, classes: Vec::new() }
    }

    /// The number of the extension of `class` at `position` by that position's move at `index`.
    fn number(&self, position: usize, index: usize, class: usize) -> usize {
        self.firsts[position] + index * self.class_counts[position] + class
    }

    /// Joins the extensions that end with the same two moves in either order. The first of the two
    /// moves is from the `earlier` layer.
    fn join_exchanged(
        &self,
        earlier: &Self,
        same_class: &mut UnionFind<usize>,
        lister: &mut MoveLister<'_>,
    ) -> Result<(), Stop> {
        for (origin, first_moves) in earlier.moves.by_position.iter().enumerate() {
            for [one, other] in (0..first_moves.len()).array_combinations() {
                // `one` is followed by `other`, and `other` by `one`.
                let (after_one, after_other) = (first_moves[one].child, first_moves[other].child);
                let (Some(then_other), Some(then_one)) = (
                    self.moves.find(after_one, first_moves[other]),
                    self.moves.find(after_other, first_moves[one]),
                ) else {
                    continue;
                };
                let end =
                    |position: usize, index: usize| self.moves.by_position[position][index].child;
                if end(after_one, then_other) != end(after_other, then_one) {
                    continue;
                }
                lister.spend(earlier.class_counts[origin])?;
                for class in 0..earlier.class_counts[origin] {
                    let class_after = |index: usize| {
                        earlier.classes[earlier.number(origin, index, class)] as usize
                    };
                    same_class.union(
                        self.number(after_one, then_other, class_after(one)),
                        self.number(after_other, then_one, class_after(other)),
                    );
                }
            }
        }
        Ok(())
    }

    /// Gives each set of joined extensions a class of its own at the position that they lead to.
    /// Returns the number of classes at each of the next layer's `positions`.
    fn classify(&mut self, same_class: &mut UnionFind<usize>, positions: usize) -> Vec<usize> {
        let mut next_counts = vec![0; positions];
        let mut class_of_set: Vec<Option<u32>> = vec![None; self.total];
        for (moves, &classes) in self.moves.by_position.iter().zip(&self.class_counts) {
            for taken in moves {
                for _ in 0..classes {
                    // The loops go through the extensions in the order of their numbers.
                    let set = same_class.find_mut(self.classes.len());
                    let class = *class_of_set[set].get_or_insert_with(|| {
                        next_counts[taken.child] += 1;
                        fit(next_counts[taken.child] - 1)
                    });
                    self.classes.push(class);
                }
            }
        }
        next_counts
    }
}
