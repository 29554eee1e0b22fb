//! The layers of a breadth-first search, each a sorted array of keys.
//!
//! A sorted array has no overhead per position, is the same at every thread count, and keeps
//! similar positions together, which the incremental bounds depend on for their speed.

use itertools::Itertools;

use super::model::{Direction, Key, Model, Placement, Step};
use crate::limits::{Budget, Lease, Stop};

/// The keys in one bucket of a new layer are sorted within the cache.
const BUCKET_PARENTS: usize = 4096;
const MAX_BUCKETS: usize = 1024;
/// The most memory that the children of one task can take.
const TASK_BYTES: usize = 2 << 20;
/// No two layers would fit if the children of one position took more than this.
const MAX_FAMILY_BYTES: usize = 128 << 20;

/// A position unpacked from its key, with its steps.
pub(super) struct Cursor<'a> {
    model: &'a Model,
    budget: &'a Budget,
    pub placement: Placement,
    pub steps: Vec<Step>,
}

impl<'a> Cursor<'a> {
    pub fn new(model: &'a Model, budget: &'a Budget) -> Self {
        Self { model, budget, placement: model.start.clone(), steps: Vec::new() }
    }

    #[inline]
    pub fn unpack<K: Key>(&mut self, key: &K) -> &mut Placement {
        self.model.codec.decode(key, &mut self.placement);
        &mut self.placement
    }

    #[inline]
    pub fn visit<K: Key>(&mut self, key: &K, direction: Direction) -> Result<(), Stop> {
        self.unpack(key);
        self.model.steps(&mut self.placement, direction, self.budget, &mut self.steps)
    }

    /// The steps from `key`, each with the key that it leads to.
    #[inline]
    pub fn neighbours<K: Key>(
        &mut self,
        key: &K,
        direction: Direction,
    ) -> Result<impl Iterator<Item = (Step, K)>, Stop> {
        self.visit(key, direction)?;
        Ok(self.steps.iter().map(|&step| (step, self.model.codec.moved(key, step))))
    }
}

/// How many parents one task takes, and the most memory that their children can need.
pub(super) fn task_size<K: Key>(
    model: &Model,
    extra_bytes_per_child: usize,
) -> Result<(usize, usize), Stop> {
    let per_parent = model.max_steps * (model.codec.key_bytes::<K>() + extra_bytes_per_child);
    if per_parent > MAX_FAMILY_BYTES {
        return Err(Stop::Memory);
    }
    // Chains of moves and attacks are far slower to find than they are to store.
    let slowness = if model.rules.chains_moves() || model.rules.no_attack { 8 } else { 1 };
    Ok(((TASK_BYTES / per_parent / slowness).clamp(1, 1024), per_parent))
}

pub(super) struct Layers<'a, K> {
    model: &'a Model,
    budget: &'a Budget,
    by_depth: Vec<Vec<K>>,
    /// The number of keys in all layers so far.
    pub total: usize,
    lease: Lease,
}

impl<'a, K: Key> Layers<'a, K> {
    pub fn new(model: &'a Model, budget: &'a Budget, origins: Vec<K>) -> Result<Self, Stop> {
        let lease = budget.lease(origins.len() * model.codec.key_bytes::<K>())?;
        Ok(Self { model, budget, total: origins.len(), by_depth: vec![origins], lease })
    }

    /// The depth of the last layer.
    pub fn depth(&self) -> usize {
        self.by_depth.len() - 1
    }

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
    fn earlier_depths(&self) -> std::ops::Range<usize> {
        // If a step can be taken back, it changes the depth by one at most.
        let first = if self.model.rules.alternate() { 0 } else { self.depth().saturating_sub(1) };
        first..self.by_depth.len()
    }

    /// Frees the layers that no longer help to recognise old positions.
    pub fn forget_old(&mut self) -> Result<(), Stop> {
        if let Some(old) = self.earlier_depths().start.checked_sub(1) {
            self.by_depth[old] = Vec::new();
        }
        let kept: usize = self.earlier_depths().map(|depth| self.at(depth).len()).sum();
        self.lease.resize(kept * self.model.codec.key_bytes::<K>())
    }

    /// The number of positions in the last layer that no earlier one has, whoever is to move.
    pub fn fresh_positions(&self) -> Result<usize, Stop> {
        if !self.model.rules.alternate() {
            return Ok(self.last().len());
        }
        let is_fresh = |key: &&K| {
            self.model.codec.other_turn(*key).is_none_or(|twin| {
                let counted_as_twin = twin < **key && self.holds(self.depth(), &twin);
                !counted_as_twin && !(0..self.depth()).any(|depth| self.holds(depth, &twin))
            })
        };
        let counts = self.budget.each(self.last().chunks(BUCKET_PARENTS).collect(), |keys| {
            Ok(keys.iter().filter(is_fresh).count())
        })?;
        Ok(counts.into_iter().sum())
    }

    /// Adds the layer of all new neighbours of the last one.
    pub fn grow(&mut self, direction: Direction) -> Result<(), Stop> {
        let model = self.model;
        let children = |cursor: &mut Cursor<'_>, parents: &[K], children: &mut Vec<K>| {
            for parent in parents {
                children.extend(cursor.neighbours(parent, direction)?.map(|(_, child)| child));
            }
            Ok(())
        };
        let (layer, lease) = self.next_layer(|| Cursor::new(model, self.budget), children)?;
        self.push(layer, lease)
    }

    pub fn push(&mut self, layer: Vec<K>, lease: Lease) -> Result<(), Stop> {
        drop(lease);
        self.lease.grow(layer.len() * self.model.codec.key_bytes::<K>())?;
        self.total += layer.len();
        self.by_depth.push(layer);
        Ok(())
    }

    /// The new keys among the children that `expand` gives for runs of the last layer.
    pub fn next_layer<Scratch>(
        &self,
        scratch: impl Fn() -> Scratch + Sync + Send,
        expand: impl Fn(&mut Scratch, &[K], &mut Vec<K>) -> Result<(), Stop> + Sync + Send,
    ) -> Result<(Vec<K>, Lease), Stop> {
        let (parents, key_bytes) = (self.last(), self.model.codec.key_bytes::<K>());
        let (task_parents, bytes_per_parent) = task_size::<K>(self.model, 0)?;
        // Children resemble their parents, so the parents' quantiles split them about evenly.
        let splitters: Vec<&K> = parents
            .iter()
            .step_by(BUCKET_PARENTS.max(parents.len() / MAX_BUCKETS))
            .skip(1)
            .collect();
        let mut buckets: Vec<Vec<K>> = vec![Vec::new(); splitters.len() + 1];
        let mut lease = self.budget.lease(0)?;
        let (mut rest, mut gathered) = (parents, 0);
        while !rest.is_empty() {
            // Duplicates are dropped after each wave, so they never pile up.
            let mut wave_parents = (64 * task_parents).max(parents.len() / 8).min(rest.len());
            let need = |wave_parents: usize| {
                gathered * key_bytes + (2 * wave_parents + 2).saturating_mul(bytes_per_parent)
            };
            while lease.resize(need(wave_parents)).is_err() {
                wave_parents = Some(wave_parents / 2)
                    .filter(|&half| half > parents.len() / 256)
                    .ok_or(Stop::Memory)?;
            }
            let tasks: Vec<&[K]> =
                rest.split_off(..wave_parents).unwrap_or_default().chunks(task_parents).collect();
            let runs = self.budget.run(
                tasks.len(),
                || (scratch(), Vec::new()),
                |(scratch, children), task| {
                    children.clear();
                    expand(scratch, tasks[task], children)?;
                    Ok(Run::new(children, &splitters))
                },
            )?;
            buckets =
                self.budget.each(buckets.into_iter().enumerate().collect(), |(index, known)| {
                    Ok(merged(known, runs.iter().map(|run| run.bucket(index))))
                })?;
            gathered = buckets.iter().map(Vec::len).sum();
        }
        lease.resize(2 * gathered * key_bytes)?;
        let buckets = self.budget.each(buckets, |mut bucket| {
            self.earlier_depths().for_each(|depth| remove_all(&mut bucket, self.at(depth)));
            Ok(bucket)
        })?;
        let mut layer = Vec::with_capacity(buckets.iter().map(Vec::len).sum());
        for bucket in buckets {
            self.budget.check()?;
            layer.extend(bucket);
        }
        Ok((layer, lease))
    }
}

/// One task's children, grouped by bucket.
struct Run<K> {
    keys: Vec<K>,
    starts: Vec<usize>,
}

impl<K: Key> Run<K> {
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

fn merged<'a, K: Key>(known: Vec<K>, parts: impl Iterator<Item = &'a [K]>) -> Vec<K> {
    let mut fresh = parts.collect_vec().concat();
    fresh.sort_unstable();
    fresh.dedup();
    if fresh.is_empty() {
        return known;
    }
    if !known.is_empty() {
        fresh = known.into_iter().merge(fresh).collect();
        fresh.dedup();
    }
    fresh.shrink_to_fit();
    fresh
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
