//! Finds the positions that two sets have in common.
//!
//! It searches down both diagrams at once, depth first, without building a diagram of the result.
//! It remembers the pairs of nodes that have nothing in common, so after a pause it soon gets back
//! to where it was.
//!
//! A decision diagram has one *level* for each square, and the *value* there says what stands on
//! the square (`diagram.rs`).

use foldhash::HashSet;

use super::diagram::{Diagrams, NOTHING, NodeId, Pause};
use crate::limits::{Budget, Lease, Stop};

pub(super) struct Intersection<const WIDTH: usize> {
    /// The value in the second set that stands for each value in the first.
    renaming: [usize; WIDTH],
    /// By level: pairs of nodes with nothing in common.
    disjoint: Vec<HashSet<(NodeId, NodeId)>>,
    /// The values of the levels above the current one.
    values: Vec<usize>,
    /// The common positions that have been found, each as the value of every level.
    pub found: Vec<Vec<usize>>,
    most: usize,
    /// Keeps the memory of the other fields counted against the memory limit.
    lease: Lease,
}

impl<const WIDTH: usize> Intersection<WIDTH> {
    pub fn new(
        levels: usize,
        renaming: [usize; WIDTH],
        most: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let disjoint = vec![HashSet::default(); levels];
        Ok(Self {
            renaming,
            disjoint,
            values: Vec::new(),
            found: Vec::new(),
            most,
            lease: budget.lease(0)?,
        })
    }

    /// Puts `most` common positions into `found`, or all of them if there are fewer.
    pub fn find(
        &mut self,
        diagrams: &mut Diagrams<'_, WIDTH>,
        one: NodeId,
        other: NodeId,
    ) -> Result<(), Pause> {
        self.found.clear();
        self.values.clear();
        self.descend(diagrams, one, other)
    }

    fn descend(
        &mut self,
        diagrams: &mut Diagrams<'_, WIDTH>,
        one: NodeId,
        other: NodeId,
    ) -> Result<(), Pause> {
        let level = self.values.len();
        if one == NOTHING || other == NOTHING || self.found.len() == self.most {
            return Ok(());
        }
        let Some(disjoint) = self.disjoint.get(level) else {
            self.lease.grow(4 * size_of_val(&self.values[..]))?;
            self.found.push(self.values.clone());
            return Ok(());
        };
        if disjoint.contains(&(one, other)) {
            return Ok(());
        }
        // It no longer pauses once it has found a position, because it would have to find it again.
        if self.found.is_empty() {
            diagrams.spend()?;
        } else if self.found.len().is_multiple_of(1024) {
            diagrams.budget.check()?;
        }
        let found = self.found.len();
        let (ones, others) = (diagrams.children(level, one), diagrams.children(level, other));
        for value in 0..WIDTH {
            self.values.push(value);
            self.descend(diagrams, ones[value], others[self.renaming[value]])?;
            self.values.pop();
        }
        if self.found.len() == found {
            let disjoint = &mut self.disjoint[level];
            if disjoint.len() == disjoint.capacity() {
                self.lease.grow(16 * disjoint.capacity())?;
            }
            disjoint.insert((one, other));
        }
        Ok(())
    }
}
