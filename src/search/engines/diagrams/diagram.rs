//! Sets of positions as multi-valued decision diagrams, with one *level* for each square.
//!
//! An *army* is a set of pieces that the search does not tell apart.
//!
//! A square's *value* is 0 if it is empty, and otherwise 1 more than its army's number. A node
//! stands for a set of ways to fill its own square and all later ones, and has a child for each of
//! the `WIDTH` values. A position is in a set if following its values from the root ends on
//! `COMPLETE`.
//!
//! No level is ever skipped, and equal sets are the same node. The results of operations are
//! remembered, so an operation can be paused and called again without losing its work.

use foldhash::HashMap;

use crate::limits::{Budget, Lease, Stop};
use crate::number::fit;

/// A node of some level. The level after the last has only `NOTHING` and `COMPLETE`.
pub(super) type NodeId = u32;
/// The empty set, on any level.
pub(super) const NOTHING: NodeId = 0;
pub(super) const COMPLETE: NodeId = 1;
/// Stands for a result that has not been worked out.
pub(super) const UNKNOWN: NodeId = NodeId::MAX;

/// A level's hash table grows no further than this, so that its nodes' numbers fit a [`NodeId`].
const MAX_SLOTS: usize = 1 << 30;

/// Why an operation has no result yet.
pub(super) enum Pause {
    /// It has done the work allowed, and may be called again.
    Spent,
    Stopped(Stop),
}

impl From<Stop> for Pause {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub(super) struct DiagramLevel<const WIDTH: usize> {
    /// The children of each node.
    pub nodes: Vec<[NodeId; WIDTH]>,
    /// Finds a node by its children. It is a hash table with linear probing, at most half full.
    /// Each slot has a copy of its node's children, so that a lookup misses the cache only once.
    unique: Vec<(NodeId, [NodeId; WIDTH])>,
    /// Recent unions, as two nodes and their result. Forgetting one only repeats work.
    unions: Vec<[NodeId; 3]>,
    /// The remembered results of the operations in `image.rs`. Each node has `results_each` of
    /// them.
    pub results: Vec<NodeId>,
    pub results_each: usize,
}

pub(super) struct Diagrams<'a, const WIDTH: usize> {
    pub levels: Vec<DiagramLevel<WIDTH>>,
    pub budget: &'a Budget,
    /// The number of operations that have been worked out.
    pub work: u64,
    /// Operations pause once `work` passes this.
    pub pause_at: u64,
    /// The nodes that were left by the last collection of garbage.
    live_nodes: usize,
    /// Keeps the memory of the other fields counted against the memory limit.
    lease: Lease,
}

/// The place of `words` in a hash table whose number of `slots` is a power of two.
#[inline]
fn slot(words: &[NodeId], slots: usize) -> usize {
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, &word: &NodeId| {
        (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(MULTIPLIER)
    };
    fit::<usize, _>(words.iter().fold(0, mix) >> 32) & (slots - 1)
}

impl<const WIDTH: usize> DiagramLevel<WIDTH> {
    /// The level's memory if its hash table has this many `slots`. There is room for half as many
    /// nodes, each with its children, two slots, a union of three numbers, and its results.
    fn bytes(&self, slots: usize) -> usize {
        slots / 2 * size_of::<NodeId>() * (WIDTH + 2 * (1 + WIDTH) + 3 + self.results_each)
    }

    /// Rebuilds the hash tables for this many `slots`.
    fn resize(&mut self, slots: usize) {
        self.nodes.reserve_exact(slots / 2 - self.nodes.len());
        self.results.reserve_exact(slots / 2 * self.results_each - self.results.len());
        self.unique = vec![(NOTHING, [NOTHING; WIDTH]); slots];
        for (id, &children) in (0..).zip(&self.nodes).skip(1) {
            let mut slot = slot(&children, slots);
            while self.unique[slot].0 != NOTHING {
                slot = (slot + 1) & (slots - 1);
            }
            self.unique[slot] = (id, children);
        }
        for union in std::mem::replace(&mut self.unions, vec![[NOTHING; 3]; slots / 2]) {
            self.unions[slot(&union[..2], slots / 2)] = union;
        }
    }
}

impl<'a, const WIDTH: usize> Diagrams<'a, WIDTH> {
    /// `results_each` has an entry for each level: the number of results that its nodes remember.
    pub fn new(results_each: &[usize], budget: &'a Budget) -> Result<Self, Stop> {
        const FIRST_SLOTS: usize = 16;
        let mut lease = budget.lease(0)?;
        let mut levels = Vec::new();
        for &results_each in results_each {
            let (nodes, results) = (vec![[NOTHING; WIDTH]], vec![NOTHING; results_each]);
            let mut level = DiagramLevel {
                nodes,
                unique: Vec::new(),
                unions: Vec::new(),
                results,
                results_each,
            };
            lease.grow(level.bytes(FIRST_SLOTS))?;
            level.resize(FIRST_SLOTS);
            levels.push(level);
        }
        Ok(Self { levels, budget, work: 0, pause_at: u64::MAX, live_nodes: 0, lease })
    }

    pub fn node_count(&self) -> usize {
        self.levels.iter().map(|level| level.nodes.len()).sum()
    }

    #[inline]
    pub fn children(&self, level: usize, node: NodeId) -> [NodeId; WIDTH] {
        self.levels[level].nodes[node as usize]
    }

    /// Counts one operation that is about to be worked out.
    #[inline]
    pub fn spend(&mut self) -> Result<(), Pause> {
        self.work += 1;
        if self.work > self.pause_at { Err(Pause::Spent) } else { Ok(()) }
    }

    /// The node of level `index` that has these children. It is made if it does not exist yet.
    #[inline]
    pub fn node(&mut self, index: usize, children: [NodeId; WIDTH]) -> Result<NodeId, Stop> {
        if children == [NOTHING; WIDTH] {
            return Ok(NOTHING);
        }
        let level = &mut self.levels[index];
        let slots = level.unique.len();
        let mut slot = slot(&children, slots);
        while let (id @ 1.., known) = level.unique[slot] {
            if known == children {
                return Ok(id);
            }
            slot = (slot + 1) & (slots - 1);
        }
        if 2 * level.nodes.len() == slots {
            return self.grow(index).and_then(|()| self.node(index, children));
        }
        let id = fit(level.nodes.len());
        level.unique[slot] = (id, children);
        level.nodes.push(children);
        level.results.resize(level.results.len() + level.results_each, UNKNOWN);
        Ok(id)
    }

    #[cold]
    fn grow(&mut self, index: usize) -> Result<(), Stop> {
        let level = &mut self.levels[index];
        let slots = level.unique.len();
        if slots >= MAX_SLOTS {
            return Err(Stop::Size);
        }
        self.lease.grow(level.bytes(slots))?;
        let _while_copying = self.budget.lease(level.bytes(slots))?;
        level.resize(2 * slots);
        Ok(())
    }

    #[inline]
    pub fn union(&mut self, level: usize, one: NodeId, other: NodeId) -> Result<NodeId, Pause> {
        match self.known_union(level, one, other) {
            UNKNOWN => self.new_union(level, one.min(other), one.max(other)),
            known => Ok(known),
        }
    }

    #[inline]
    fn known_union(&self, level: usize, one: NodeId, other: NodeId) -> NodeId {
        let (low, high) = (one.min(other), one.max(other));
        if low == NOTHING || low == high {
            return high;
        }
        let unions = &self.levels[level].unions;
        let known = unions[slot(&[low, high], unions.len())];
        if known[..2] == [low, high] { known[2] } else { UNKNOWN }
    }

    fn new_union(&mut self, level: usize, low: NodeId, high: NodeId) -> Result<NodeId, Pause> {
        self.spend()?;
        let (one, other) = (self.children(level, low), self.children(level, high));
        // All are looked up before any is worked out, so that their cache misses overlap.
        let mut children: [NodeId; WIDTH] =
            std::array::from_fn(|value| self.known_union(level + 1, one[value], other[value]));
        for (child, (one, other)) in children.iter_mut().zip(one.into_iter().zip(other)) {
            if *child == UNKNOWN {
                *child = self.new_union(level + 1, one.min(other), one.max(other))?;
            }
        }
        // One set often includes the other, which saves a lookup.
        let result = match children {
            _ if children == one => low,
            _ if children == other => high,
            _ => self.node(level, children)?,
        };
        let unions = &mut self.levels[level].unions;
        let slot = slot(&[low, high], unions.len());
        unions[slot] = [low, high, result];
        Ok(result)
    }

    /// The set of all positions in which `allows(level, value)` holds on every level.
    pub fn product(&mut self, allows: impl Fn(usize, usize) -> bool) -> Result<NodeId, Stop> {
        (0..self.levels.len()).rev().try_fold(COMPLETE, |rest, level| {
            self.node(
                level,
                std::array::from_fn(|value| if allows(level, value) { rest } else { NOTHING }),
            )
        })
    }

    /// Whether a set has the position whose value on each level is given by `value_of`.
    pub fn holds(&self, root: NodeId, value_of: impl Fn(usize) -> usize) -> bool {
        (0..self.levels.len()).fold(root, |node, level| self.children(level, node)[value_of(level)])
            == COMPLETE
    }

    /// Up to `most` positions that are in `set` and not in its `subset`, each as the value of
    /// every level.
    pub fn difference_examples(&self, set: NodeId, subset: NodeId, most: usize) -> Vec<Vec<usize>> {
        let mut found = Vec::new();
        let mut stack = vec![(Vec::new(), set, subset)];
        while found.len() < most
            && let Some((values, set, subset)) = stack.pop()
        {
            let level = values.len();
            if set == subset {
                continue;
            }
            if level == self.levels.len() {
                found.push(values);
                continue;
            }
            let pairs = self.children(level, set).into_iter().zip(self.children(level, subset));
            for (value, (set, subset)) in pairs.enumerate() {
                stack.push(([&values[..], &[value]].concat(), set, subset));
            }
        }
        found
    }

    /// For each node of each level, whether any of `roots` leads to it.
    fn reached(&self, roots: &[NodeId]) -> Vec<Vec<bool>> {
        // The level after the last has two nodes, `NOTHING` and `COMPLETE`.
        let sizes = self.levels.iter().map(|level| level.nodes.len()).chain([2]);
        let mut reached: Vec<Vec<bool>> = sizes.map(|size| vec![false; size]).collect();
        for &root in roots {
            reached[0][root as usize] = true;
        }
        for (index, level) in self.levels.iter().enumerate() {
            for (node, children) in level.nodes.iter().enumerate() {
                if reached[index][node] {
                    for &child in children {
                        reached[index + 1][child as usize] = true;
                    }
                }
            }
        }
        reached
    }

    /// The number of positions in a set, unless that overflows.
    pub fn count(&self, root: NodeId) -> Result<Option<usize>, Stop> {
        let mut lease = self.budget.lease(0)?;
        // For each node of a level, the ways down to it.
        let mut ways: HashMap<NodeId, usize> = [(root, 1)].into_iter().collect();
        for level in 0..self.levels.len() {
            self.budget.check()?;
            lease.resize(64 * WIDTH * ways.len())?;
            for (node, count) in std::mem::take(&mut ways) {
                for child in
                    self.children(level, node).into_iter().filter(|&child| child != NOTHING)
                {
                    let sum = ways.entry(child).or_default();
                    *sum = sum.saturating_add(count);
                }
            }
        }
        let count = ways.get(&COMPLETE).copied().unwrap_or(0);
        let has_overflowed = count == usize::MAX;
        Ok(if has_overflowed { None } else { Some(count) })
    }

    /// Whether garbage should be collected. The nodes must have quadrupled since the last time, and
    /// either be more than `tolerated` or have no room to double again.
    pub fn has_much_garbage(&self, tolerated: usize) -> bool {
        let bytes = self.levels.iter().map(|level| level.bytes(level.unique.len())).sum();
        let nodes = self.node_count();
        nodes > 4 * self.live_nodes && (nodes > tolerated || !self.budget.affords(bytes))
    }

    /// Drops all nodes that `roots` do not need, and all remembered results. Renumbers the roots.
    pub fn collect_garbage(&mut self, roots: &mut [NodeId]) -> Result<(), Stop> {
        // Each node has a mark and a new number.
        let _lease =
            self.budget.lease((size_of::<bool>() + size_of::<NodeId>()) * self.node_count())?;
        let reached = self.reached(roots);
        // The levels are compacted from the last up. `below` has the new numbers of the level
        // below.
        let mut below = vec![NOTHING, COMPLETE];
        for (level, reached) in self.levels.iter_mut().zip(reached).rev() {
            self.budget.check()?;
            let mut renumbered = vec![NOTHING; level.nodes.len()];
            let mut kept = 1;
            for node in (1..level.nodes.len()).filter(|&node| reached[node]) {
                level.nodes[kept] = level.nodes[node].map(|child| below[child as usize]);
                renumbered[node] = fit(kept);
                kept += 1;
            }
            level.nodes.truncate(kept);
            level.results.truncate(level.results_each);
            level.results.resize(kept * level.results_each, UNKNOWN);
            level.unions.clear();
            level.resize(level.unique.len());
            below = renumbered;
        }
        self.live_nodes = self.node_count();
        for root in roots {
            *root = below[*root as usize];
        }
        Ok(())
    }
}
