//! Finds every solution of one length, or proves that there is none, given that none is shorter.
//!
//! This is the idea of BAE* and DIBBS. It requires *consistent* bounds, which change by at most one
//! with each step.
//!
//! Take a position at depth `g` from one end. Let `ahead` be its bound to the other end, and
//! `behind` its bound back to its own end. Its *priority* is `2g + ahead - behind`, which never
//! falls along a path. For a position on a solution of length `C`, the priorities from the two ends
//! add up to `2C`. So each end need only search its *region*: the positions whose priority is at
//! most `C`. Each end then has to make up only about half of the bounds' error. A solution leaves
//! one end's region exactly where it enters the other's, and is found at that *crossing*.
//!
//! Each end is a breadth-first search within its region. All orders of moves that commute lead to
//! one key, and so do positions that a symmetry makes alike.
//!
//! A *key* is a position packed into bits.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use fixedbitset::FixedBitSet;

use super::canonical::Images;
use crate::limits::Stop;
use crate::search::bound::{Estimator, Guide};
use crate::search::engine::{Crossover, Finding, Layers, NextLayer, Task};
use crate::search::evidence::Evidence;
use crate::search::model::{Cursor, Direction, Key, Relabelling};

/// How an attempt at one length stands.
pub(crate) enum Attempt {
    Unfinished,
    Found(Finding),
    Refuted,
    /// The search met every position that can be reached, so there is no solution of any length.
    Exhausted,
}

pub(crate) struct LengthSearch<'a, K> {
    task: Task<'a>,
    guide: Arc<Guide>,
    pub length: usize,
    symmetries: Vec<Relabelling>,
    /// The relabellings that exchange start and goal. If there are any, the search from the
    /// start serves for both ends.
    reversals: Vec<Relabelling>,
    /// The search from the start, and then the search from the goal if there is one.
    ends: Vec<SearchEnd<'a, K>>,
    /// The positions at which solutions cross over, with their depths from the start.
    cut: Mutex<Vec<(usize, K)>>,
    /// Whether any position has been left out because of the length.
    has_pruned: AtomicBool,
    /// The positions expanded so far.
    pub expanded: u64,
}

struct SearchEnd<'a, K> {
    direction: Direction,
    layers: Layers<'a, K>,
}

/// What each thread needs for expanding positions.
struct Scratch<'a, K> {
    cursor: Cursor<'a>,
    ahead: Estimator<'a>,
    /// `None` if many positions are goals. There is then only one end, and its region has no limit.
    behind: Option<Estimator<'a>>,
    /// The position's images under the symmetries, and under the reversals.
    images: Images<'a, K>,
    reversed: Images<'a, K>,
}

/// The layer of the other end that a crossing would lie in. A Bloom filter with one hash spares
/// most of the binary searches.
struct FacingLayer<'a, K> {
    keys: &'a [K],
    filter: FixedBitSet,
}

impl<'a, K: Key> FacingLayer<'a, K> {
    const BITS_PER_KEY: usize = 16;

    fn new(keys: &'a [K]) -> Self {
        let mut facing = Self {
            keys,
            filter: FixedBitSet::with_capacity(
                (keys.len() * Self::BITS_PER_KEY).next_power_of_two(),
            ),
        };
        for key in keys {
            facing.filter.insert(facing.slot(key));
        }
        facing
    }

    fn slot(&self, key: &K) -> usize {
        crate::number::fit(
            foldhash::fast::FixedState::default().hash_one(key) & (self.filter.len() as u64 - 1),
        )
    }

    fn holds(&self, key: &K) -> bool {
        self.filter.contains(self.slot(key)) && self.keys.binary_search(key).is_ok()
    }
}

impl<'a, K: Key> LengthSearch<'a, K> {
    /// `length` is at least 1, and no solution is shorter.
    pub fn new(task: Task<'a>, guide: Arc<Guide>, length: usize) -> Result<Self, Stop> {
        let Task { model, budget, .. } = task;
        let mut reversals = model.reversals();
        let mut symmetries = model.symmetries();
        if !guide.is_symmetric() {
            reversals.retain(|reversal| reversal.keeps_squares);
            symmetries.clear();
        }
        let end = |direction: Direction| {
            Ok(SearchEnd { direction, layers: Layers::new(model, budget, direction)? })
        };
        let mut ends = vec![end(Direction::Forward)?];
        if model.goal.is_some() && reversals.is_empty() {
            ends.push(end(Direction::Backward)?);
        }
        Ok(Self {
            task,
            guide,
            length,
            symmetries,
            reversals,
            ends,
            cut: Mutex::default(),
            has_pruned: AtomicBool::new(false),
            expanded: 0,
        })
    }

    pub fn evidence(&self) -> Evidence {
        Evidence::new("bidirectional search").with("positions", self.expanded)
    }

    /// The number of positions that the next turn will expand.
    pub fn frontier(&self) -> usize {
        self.ends.iter().map(|end| end.layers.last().len()).sum()
    }

    /// Takes both ends one step deeper.
    pub fn advance(&mut self) -> Result<Attempt, Stop> {
        self.expanded += self.frontier() as u64;
        for end in 0..self.ends.len() {
            let layer = self.next_layer(end)?;
            self.ends[end].layers.push(layer)?;
        }
        let is_over = self.frontier() == 0 || self.ends[0].layers.depth() == self.length;
        let cut = self.cut.get_mut().unwrap_or_else(PoisonError::into_inner);
        if !cut.is_empty() && (is_over || !self.task.question.wants_count()) {
            let cut = std::mem::take(cut);
            return self.solutions(cut).map(Attempt::Found);
        }
        Ok(if !is_over {
            Attempt::Unfinished
        } else if self.frontier() == 0 && !*self.has_pruned.get_mut() {
            Attempt::Exhausted
        } else {
            Attempt::Refuted
        })
    }

    fn next_layer(&self, end: usize) -> Result<NextLayer<K>, Stop> {
        let guide = &self.guide;
        let model = self.task.model;
        let SearchEnd { direction, layers } = &self.ends[end];
        let depth = layers.depth() + 1;
        // The other end may not be deep enough yet, and then this layer is empty. Such a crossing
        // is found later from the other end, which by then has this end's layers to look in.
        let facing = if model.goal.is_some() {
            self.ends[self.ends.len() - 1 - end].layers.at(self.length - depth)
        } else {
            &[]
        };
        // This is twice the filter's bits in bytes, because its size is rounded up to a power of
        // two.
        let _filter = self.task.budget.lease(facing.len() * FacingLayer::<K>::BITS_PER_KEY / 4)?;
        let facing = FacingLayer::new(facing);
        let scratch = || {
            let mut ahead = guide.to_goal.estimator();
            let mut behind = guide.to_start.as_ref().map(|bound| bound.estimator());
            if let (Direction::Backward, Some(behind)) = (direction, &mut behind) {
                std::mem::swap(&mut ahead, behind);
            }
            Scratch {
                cursor: Cursor::new(model, self.task.budget),
                ahead,
                behind,
                images: Images::new(model, &self.symmetries),
                reversed: Images::new(model, &self.reversals),
            }
        };
        layers.next_layer(&|| {
            let (mut scratch, facing) = (scratch(), &facing);
            Box::new(move |parents: &[K], children: &mut Vec<K>| {
                for parent in parents {
                    self.expand(&mut scratch, *direction, depth, facing, parent, children)?;
                }
                Ok(())
            })
        })
    }

    /// Whether a position belongs to the region of the end that it is `depth` steps from.
    #[inline]
    fn in_region(&self, depth: usize, ahead: usize, behind: usize) -> bool {
        // A priority of exactly the length is the same from both ends. Such a position belongs to
        // the end that it is nearer to.
        (2 * depth + ahead - behind, 2 * depth) <= (self.length, self.length)
    }

    /// Adds the children of `parent` that are within the region to `children`. They are at `depth`.
    /// A child outside the region is recorded as a crossing if the other end has reached it.
    #[inline]
    fn expand(
        &self,
        scratch: &mut Scratch<'_, K>,
        direction: Direction,
        depth: usize,
        facing: &FacingLayer<'_, K>,
        parent: &K,
        children: &mut Vec<K>,
    ) -> Result<(), Stop> {
        let Scratch { cursor, ahead, behind, images, reversed } = scratch;
        let model = self.task.model;
        cursor.visit(parent, direction)?;
        let placement = &mut cursor.placement;
        ahead.go_to(placement);
        if let Some(behind) = behind {
            behind.go_to(placement);
        }
        images.go_to(placement);
        if !facing.keys.is_empty() {
            reversed.go_to(placement);
        }
        let mut has_pruned = false;
        for &step in &cursor.steps {
            let to_go = ahead.after(step);
            if depth + to_go > self.length {
                has_pruned = true;
                continue;
            }
            let child = model.codec.moved(parent, step);
            let crosses = match behind.as_mut().map(|behind| behind.after(step)) {
                // The child has left the region. It is a crossing if the other end has reached it.
                Some(back) if !self.in_region(depth, to_go, back) => {
                    has_pruned = true;
                    let from_far_end = || {
                        if self.reversals.is_empty() {
                            images.least_after(step, Some(child.clone()))
                        } else {
                            reversed.least_after(step, None)
                        }
                    };
                    !facing.keys.is_empty() && from_far_end().is_some_and(|key| facing.holds(&key))
                }
                // With only one end, a solution is found at the goal itself.
                None if depth == self.length => {
                    has_pruned = true;
                    placement.apply(step);
                    let is_goal = model.is_goal(placement);
                    // Applying a step again takes it back.
                    placement.apply(step);
                    is_goal
                }
                _ => {
                    children.extend(images.least_after(step, Some(child)));
                    continue;
                }
            };
            if crosses {
                let from_start =
                    if direction == Direction::Forward { depth } else { self.length - depth };
                self.cut.lock().unwrap_or_else(PoisonError::into_inner).push((from_start, child));
            }
        }
        if has_pruned && !self.has_pruned.load(Relaxed) {
            self.has_pruned.store(true, Relaxed);
        }
        Ok(())
    }

    /// Traces the solutions from their crossings to both ends.
    fn solutions(&self, mut cut: Vec<(usize, K)>) -> Result<Finding, Stop> {
        let model = self.task.model;
        let images_of = |relabellings, key: &K| {
            let mut images = Images::<K>::new(model, relabellings);
            images.go_to(Cursor::new(model, self.task.budget).unpack(key));
            images
        };
        // Only one crossing of each symmetric family has been met, and a count needs them all.
        if self.task.question.wants_count() {
            for (depth, key) in cut.clone() {
                for image in images_of(&self.symmetries, &key).all() {
                    cut.push((depth, image.clone()));
                }
                for image in images_of(&self.reversals, &key).all() {
                    cut.push((self.length - depth, image.clone()));
                }
            }
        }
        let is_at = |end: Direction, distance: usize, key: &K| {
            let (layers, key) = match (end, self.ends.get(1)) {
                (Direction::Forward, _) => {
                    (&self.ends[0].layers, images_of(&self.symmetries, key).least(Some(key)))
                }
                (Direction::Backward, Some(SearchEnd { layers, .. })) => {
                    (layers, images_of(&self.symmetries, key).least(Some(key)))
                }
                (Direction::Backward, None) => {
                    (&self.ends[0].layers, images_of(&self.reversals, key).least(None))
                }
            };
            key.is_some_and(|key| layers.holds(distance, &key))
        };
        Crossover { length: self.length, cut, is_at: &is_at }
            .into_finding(self.task, self.evidence())
    }
}
