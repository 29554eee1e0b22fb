//! The layers of a breadth-first search. A layer is the sorted array of the keys of all positions
//! at one depth.
//!
//! A *key* is a position packed into bits.
//!
//! A sorted array has no overhead per position, is the same at every thread count, and keeps
//! similar positions together, which the incremental bounds depend on for their speed.
//!
//! The next layer is made by a parallel sample sort:
//! 1. The range of keys is cut into *buckets*, at evenly spaced keys of the last layer.
//! 2. Each task expands some positions of the last layer, and groups their children by bucket.
//! 3. Each bucket is sorted, and loses its duplicates and the keys of earlier layers.
//!
//! Steps 2 and 3 go in *waves*, each over a part of the last layer, so duplicates never pile up.

use std::ops::Range;

use itertools::Itertools;

use crate::limits::{Budget, Lease, Stop};
use crate::search::model::{Cursor, Direction, Key, Model, Property};

/// If memory allows, a layer is expanded in about this many waves at most.
const USUAL_WAVES: usize = 8;
/// If memory is so short that a layer would take this many waves, the search stops.
const TOO_MANY_WAVES: usize = 256;

/// Adds the children of some parents to a list.
pub(crate) type Expand<'a, K> = Box<dyn FnMut(&[K], &mut Vec<K>) -> Result<(), Stop> + 'a>;

/// A layer that has been worked out but not added yet.
pub(crate) struct NextLayer<K> {
    keys: Vec<K>,
    /// Keeps the memory of the other fields counted against the memory limit.
    lease: Lease,
}

pub(crate) struct Layers<'a, K> {
    model: &'a Model,
    budget: &'a Budget,
    by_depth: Vec<Vec<K>>,
    /// The number of keys in all layers so far.
    pub total: u64,
    /// Keeps the memory of the other fields counted against the memory limit.
    lease: Lease,
}

impl<'a, K: Key> Layers<'a, K> {
    /// The first layer of a search from the start, or in the backward direction from the goal.
    pub fn new(model: &'a Model, budget: &'a Budget, direction: Direction) -> Result<Self, Stop> {
        let origins = model.origins(direction);
        let lease = budget.lease(origins.len() * model.codec.key_bytes())?;
        Ok(Self { model, budget, total: origins.len() as u64, by_depth: vec![origins], lease })
    }

    /// The depth of the last layer.
    pub fn depth(&self) -> usize {
        self.by_depth.len() - 1
    }

    /// The layer at `depth`, which is empty beyond the last.
    pub fn at(&self, depth: usize) -> &[K] {
        self.by_depth.get(depth).map_or(&[], Vec::as_slice)
    }

    pub fn last(&self) -> &[K] {
        self.at(self.depth())
    }

    pub fn holds(&self, depth: usize, key: &K) -> bool {
        self.at(depth).binary_search(key).is_ok()
    }

    /// The depths at which a child of the last layer could have been met before.
    fn earlier_depths(&self) -> Range<usize> {
        // If a step can be taken back, it changes the depth by one at most.
        let first = if self.model.has(&[Property::Reversible]) {
            self.depth().saturating_sub(1)
        } else {
            0
        };
        first..self.by_depth.len()
    }

    /// Frees the layer that has just ceased to be needed for recognising old positions.
    pub fn forget_old(&mut self) -> Result<(), Stop> {
        if let Some(old) = self.earlier_depths().start.checked_sub(1) {
            self.by_depth[old] = Vec::new();
        }
        let kept: usize = self.earlier_depths().map(|depth| self.at(depth).len()).sum();
        self.lease.resize(kept * self.model.codec.key_bytes())
    }

    /// Whether a key of the last layer has the pieces where no key before it had them.
    ///
    /// That is always so unless turns alternate. Then each position has two keys, one for each
    /// colour to move, and only the first to be met is fresh.
    pub fn is_fresh(&self, key: &K) -> bool {
        self.model.codec.other_turn(key).is_none_or(|twin| {
            let twin_comes_first = twin < *key && self.holds(self.depth(), &twin);
            !twin_comes_first && !(0..self.depth()).any(|depth| self.holds(depth, &twin))
        })
    }

    /// The number of keys in the last layer that are [fresh](Self::is_fresh).
    pub fn fresh_positions(&self) -> Result<usize, Stop> {
        if !self.model.properties.alternates {
            return Ok(self.last().len());
        }
        let parts = self.last().chunks(self.model.tuning.bucket_parents).collect();
        let count = |keys: &[K]| Ok(keys.iter().filter(|key| self.is_fresh(key)).count());
        Ok(self.budget.each(parts, count)?.into_iter().sum())
    }

    /// Adds the layer of all new neighbours of the last one.
    pub fn grow(&mut self, direction: Direction) -> Result<(), Stop> {
        let next = self.next_layer(&|| {
            let mut cursor = Cursor::new(self.model, self.budget);
            Box::new(move |parents: &[K], children: &mut Vec<K>| {
                for parent in parents {
                    children.extend(cursor.neighbours(parent, direction)?.map(|(_, child)| child));
                }
                Ok(())
            })
        })?;
        self.push(next)
    }

    pub fn push(&mut self, NextLayer { keys, lease }: NextLayer<K>) -> Result<(), Stop> {
        drop(lease);
        self.lease.grow(keys.len() * self.model.codec.key_bytes())?;
        self.total += keys.len() as u64;
        self.by_depth.push(keys);
        Ok(())
    }

    /// Expands the last layer, and keeps the children that are new. Each thread calls `expander` to
    /// get a function that lists children.
    pub fn next_layer<'e>(
        &self,
        expander: &(dyn Fn() -> Expand<'e, K> + Sync),
    ) -> Result<NextLayer<K>, Stop> {
        let parents = self.last();
        let tuning = &self.model.tuning;
        let parents_per_task = self.model.parents_per_task(self.model.children_bytes(0));
        // Children resemble their parents, so evenly spaced parents split them about evenly.
        let spacing = tuning.bucket_parents.max(parents.len() / tuning.most_buckets);
        let splitters: Vec<&K> = parents.iter().step_by(spacing).skip(1).collect();

        let mut buckets: Vec<Vec<K>> = vec![Vec::new(); splitters.len() + 1];
        let mut lease = self.budget.lease(0)?;
        let mut gathered = 0;
        let mut rest = parents;
        while !rest.is_empty() {
            let wanted = (tuning.wave_tasks * parents_per_task).max(parents.len() / USUAL_WAVES);
            let wave = self.lease_wave(wanted.min(rest.len()), gathered, &mut lease)?;
            let tasks: Vec<&[K]> = rest[..wave].chunks(parents_per_task).collect();
            rest = &rest[wave..];
            let scratch = || (expander(), Vec::new());
            let found = self.budget.run(tasks.len(), scratch, |(expand, children), task| {
                children.clear();
                expand(tasks[task], children)?;
                Ok(ByBucket::new(children, &splitters))
            })?;
            self.update_buckets(&mut buckets, &|index, bucket| merge_into(bucket, &found, index))?;
            gathered = buckets.iter().map(Vec::len).sum();
        }

        // The buckets lose their old keys, and are joined. For a moment the keys are held twice.
        lease.resize(2 * gathered * self.model.codec.key_bytes())?;
        self.update_buckets(&mut buckets, &|_, bucket| {
            for depth in self.earlier_depths() {
                remove_all(bucket, self.at(depth));
            }
        })?;
        let mut keys = Vec::with_capacity(buckets.iter().map(Vec::len).sum());
        for bucket in buckets {
            self.budget.check()?;
            keys.extend(bucket);
        }
        Ok(NextLayer { keys, lease })
    }

    /// Leases the memory for a wave of `wanted` parents, beside the keys that have been `gathered`.
    /// If memory is short the wave is halved, unless it would be too small to get anywhere. Returns
    /// its size.
    fn lease_wave(&self, wanted: usize, gathered: usize, lease: &mut Lease) -> Result<usize, Stop> {
        let gathered_bytes = gathered * self.model.codec.key_bytes();
        let mut wave = wanted;
        loop {
            // The children are held twice: as the tasks found them, and in their buckets.
            let wave_bytes = (2 * wave + 2).saturating_mul(self.model.children_bytes(0));
            if lease.resize(gathered_bytes + wave_bytes).is_ok() {
                return Ok(wave);
            }
            wave /= 2;
            if wave <= self.last().len() / TOO_MANY_WAVES {
                return Err(Stop::Memory);
            }
        }
    }

    /// Calls `update` on all threads, with each bucket and its index.
    fn update_buckets(
        &self,
        buckets: &mut [Vec<K>],
        update: &(dyn Fn(usize, &mut Vec<K>) + Sync),
    ) -> Result<(), Stop> {
        self.budget.each(buckets.iter_mut().enumerate().collect(), |(index, bucket)| {
            update(index, bucket);
            Ok(())
        })?;
        Ok(())
    }
}

/// The children that one task has found, grouped by bucket.
struct ByBucket<K> {
    keys: Vec<K>,
    /// Where each bucket begins in `keys`, and at the end their number.
    starts: Vec<usize>,
}

impl<K: Key> ByBucket<K> {
    /// A counting sort. Each of the `splitters` is the least key of a bucket after the first.
    fn new(children: &[K], splitters: &[&K]) -> Self {
        let mut keys = children.to_vec();
        let buckets: Vec<usize> = children
            .iter()
            .map(|key| splitters.partition_point(|&splitter| splitter <= key))
            .collect();
        let mut starts = vec![0; splitters.len() + 2];
        for &bucket in &buckets {
            starts[bucket] += 1;
        }
        for bucket in 1..starts.len() {
            starts[bucket] += starts[bucket - 1];
        }
        // Each entry is now the end of its bucket, and comes down to the start as the bucket fills.
        for (key, &bucket) in children.iter().zip(&buckets) {
            starts[bucket] -= 1;
            keys[starts[bucket]].clone_from(key);
        }
        Self { keys, starts }
    }

    fn bucket(&self, index: usize) -> &[K] {
        &self.keys[self.starts[index]..self.starts[index + 1]]
    }
}

/// Adds to a sorted `bucket` the keys that the tasks have `found` for it, without duplicates.
fn merge_into<K: Key>(bucket: &mut Vec<K>, found: &[ByBucket<K>], index: usize) {
    let mut keys = found.iter().map(|children| children.bucket(index)).collect_vec().concat();
    if keys.is_empty() {
        return;
    }
    keys.sort_unstable();
    keys.dedup();
    if !bucket.is_empty() {
        keys = std::mem::take(bucket).into_iter().merge(keys).collect();
        keys.dedup();
    }
    keys.shrink_to_fit();
    *bucket = keys;
}

/// Removes from one sorted list the keys of another.
fn remove_all<K: Key>(keys: &mut Vec<K>, old: &[K]) {
    let Some(first) = keys.first() else { return };
    let mut index = old.partition_point(|key| key < first);
    keys.retain(|key| {
        while old.get(index).is_some_and(|known| known < key) {
            index += 1;
        }
        old.get(index) != Some(key)
    });
}
