//! The layers of a breadth-first search, each a sorted array of keys.
//!
//! A sorted array has no overhead per position, is the same at every thread count, and keeps
//! similar positions together, which the incremental bounds depend on for their speed.

use itertools::Itertools;

use crate::limits::{Budget, Lease, Stop};
use crate::search::model::{Cursor, Direction, Key, Model, Property};

impl Model {
    /// The most memory that the children of one position take, with so much beside each key.
    pub fn family_bytes<K: Key>(&self, extra_bytes: usize) -> usize {
        self.max_steps.saturating_mul(self.codec.key_bytes::<K>() + extra_bytes)
    }

    /// Whether layers of positions can be built at all.
    pub fn has_room_for_layers<K: Key>(&self) -> bool {
        self.family_bytes::<K>(0) <= self.tuning.most_family_bytes
    }

    /// How many parents one task takes, if the children of each can take `family_bytes`.
    pub fn task_parents(&self, family_bytes: usize) -> usize {
        // Chains of moves and attacks are far slower to find than they are to store.
        let slowness = if self.has(&[Property::UnitMoves]) && !self.properties.forbids_attacks {
            1
        } else {
            8
        };
        (self.tuning.task_bytes / family_bytes / slowness).clamp(1, 1024)
    }
}

pub(crate) struct Layers<'a, K> {
    model: &'a Model,
    budget: &'a Budget,
    by_depth: Vec<Vec<K>>,
    /// The number of keys in all layers so far.
    pub total: u64,
    lease: Lease,
}

impl<'a, K: Key> Layers<'a, K> {
    pub fn new(model: &'a Model, budget: &'a Budget, origins: Vec<K>) -> Result<Self, Stop> {
        let lease = budget.lease(origins.len() * model.codec.key_bytes::<K>())?;
        Ok(Self { model, budget, total: origins.len() as u64, by_depth: vec![origins], lease })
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
        let first = if self.model.has(&[Property::Reversible]) {
            self.depth().saturating_sub(1)
        } else {
            0
        };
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

    /// Whether a key of the last layer is its position's first, whoever is to move.
    pub fn is_fresh(&self, key: &K) -> bool {
        self.model.codec.other_turn(key).is_none_or(|twin| {
            let counted_as_twin = twin < *key && self.holds(self.depth(), &twin);
            !counted_as_twin && !(0..self.depth()).any(|depth| self.holds(depth, &twin))
        })
    }

    /// The number of those.
    pub fn fresh_positions(&self) -> Result<usize, Stop> {
        if !self.model.properties.alternates {
            return Ok(self.last().len());
        }
        let counts = self
            .budget
            .each(self.last().chunks(self.model.tuning.bucket_parents).collect(), |keys| {
                Ok(keys.iter().filter(|key| self.is_fresh(key)).count())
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
        self.total += layer.len() as u64;
        self.by_depth.push(layer);
        Ok(())
    }

    /// The new keys among the children that `expand` gives for runs of the last layer.
    pub fn next_layer<Scratch>(
        &self,
        scratch: impl Fn() -> Scratch + Sync + Send,
        expand: impl Fn(&mut Scratch, &[K], &mut Vec<K>) -> Result<(), Stop> + Sync + Send,
    ) -> Result<(Vec<K>, Lease), Stop> {
        let parents = self.last();
        let key_bytes = self.model.codec.key_bytes::<K>();
        let tuning = &self.model.tuning;
        let bytes_per_parent = self.model.family_bytes::<K>(0);
        let task_parents = self.model.task_parents(bytes_per_parent);
        // Children resemble their parents, so the parents' quantiles split them about evenly.
        let splitters: Vec<&K> = parents
            .iter()
            .step_by(tuning.bucket_parents.max(parents.len() / tuning.most_buckets))
            .skip(1)
            .collect();
        let mut buckets: Vec<Vec<K>> = vec![Vec::new(); splitters.len() + 1];
        let mut lease = self.budget.lease(0)?;
        let mut rest = parents;
        let mut gathered = 0;
        while !rest.is_empty() {
            // Duplicates are dropped after each wave, so they never pile up.
            let mut wave_parents =
                (tuning.wave_tasks * task_parents).max(parents.len() / 8).min(rest.len());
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
            for depth in self.earlier_depths() {
                remove_all(&mut bucket, self.at(depth));
            }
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
