//! The positions that two sets have in common.

use foldhash::HashSet;

use super::diagram::{Diagrams, NOTHING, NodeId, Pause};
use crate::limits::{Budget, Lease, Stop};

/// A search down two diagrams at once. It can be paused, and does not repeat what it has done.
pub(super) struct Common<const WIDTH: usize> {
    /// The value in the second set that stands for each value in the first.
    renaming: [usize; WIDTH],
    /// By level: pairs of nodes with nothing in common.
    disjoint: Vec<HashSet<(NodeId, NodeId)>>,
    values: Vec<usize>,
    /// Those found, as the value of each level.
    pub found: Vec<Vec<usize>>,
    most: usize,
    lease: Lease,
}

impl<const WIDTH: usize> Common<WIDTH> {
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

    /// Finds `most` of them, or all if there are fewer.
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
        // What has been found would have to be found again after a pause.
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
