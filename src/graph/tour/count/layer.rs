//! All the boundaries between two stages, with their counts.
//!
//! A stage changes the number of edges of a few slots only. Boundaries are sorted into shards by
//! the numbers of the others, so all that lead to one boundary are in one shard. A shard is then
//! advanced on its own and freed, and two whole layers are never held at once.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use foldhash::{HashMap, fast::FixedState};
use num_bigint::BigUint;

use super::boundary::Boundary;
use super::stage::Stage;
use super::tally::Tally;
use crate::limits::{Budget, Lease, Stop};
use crate::number::fit;

/// A shard of this size is advanced within the cache, but each shard sends a parcel to each other.
const SHARD_ENTRIES: usize = 1 << 13;
const MOST_SHARDS: usize = 512;
/// What a parcel takes besides its entries.
const PARCEL_BYTES: usize = 80;
/// The clock is read, and the memory of the sums leased, once for this many boundaries.
const BATCH: usize = 1 << 10;

struct Shard<Entry> {
    parcels: Vec<Box<[Entry]>>,
    lease: Lease,
}

pub(super) struct Layer<Entry> {
    shards: Vec<Shard<Entry>>,
    /// The number of different boundaries.
    pub boundaries: usize,
}

impl<Entry: Clone + Send> Layer<Entry> {
    /// The layer before the first stage.
    pub fn first<T: Tally<Entry = Entry>>(
        tally: T,
        one: T::Count,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut entries = Vec::new();
        tally.store(Boundary(0), one, &mut entries);
        Ok(Self {
            shards: vec![Shard { parcels: vec![entries.into()], lease: budget.lease(0)? }],
            boundaries: 1,
        })
    }

    pub fn entries(&self) -> usize {
        self.shards.iter().flat_map(|shard| &shard.parcels).map(|parcel| parcel.len()).sum()
    }

    /// The same boundaries stored another way, in entries of so many `bytes`.
    pub fn converted<Other>(
        self,
        bytes: usize,
        convert: impl Fn(Entry) -> Other,
    ) -> Result<Layer<Other>, Stop> {
        let convert_shard = |Shard { parcels, mut lease }: Shard<Entry>| {
            lease.resize(parcels.iter().map(|parcel| PARCEL_BYTES + bytes * parcel.len()).sum())?;
            let parcels =
                parcels.into_iter().map(|parcel| parcel.into_iter().map(&convert).collect());
            Ok(Shard { parcels: parcels.collect(), lease })
        };
        let shards = self.shards.into_iter().map(convert_shard).collect::<Result<_, Stop>>()?;
        Ok(Layer { shards, boundaries: self.boundaries })
    }

    /// The layer after `stage`, in shards for the stage that is `next`, and the tours completed.
    pub fn advance<T: Tally<Entry = Entry>>(
        self,
        tally: T,
        stage: &Stage,
        next: &Stage,
        budget: &Budget,
    ) -> Result<(Self, BigUint), Stop> {
        let shard_count = (self.boundaries / SHARD_ENTRIES).clamp(1, MOST_SHARDS);
        let empty = |_| Ok(Shard { parcels: Vec::new(), lease: budget.lease(0)? });
        let shards = Mutex::new((0..shard_count).map(empty).collect::<Result<Vec<_>, Stop>>()?);
        let totals = budget.each(self.shards, |shard| {
            let Successors { sums, completed, lease: _lease } =
                successors(shard, tally, stage, budget)?;
            let boundaries = sums.len();
            let mut parcels = vec![Vec::new(); shard_count];
            for (boundary, count) in sums {
                let edges = next
                    .untouched
                    .iter()
                    .fold(0, |edges, square| edges << 2 | u64::from(boundary.edges(square.slot)));
                let shard =
                    ((FixedState::with_seed(1).hash_one(edges) >> 32) * shard_count as u64) >> 32;
                tally.store(boundary, count, &mut parcels[fit::<usize, _>(shard)]);
            }
            // Copied, not shrunk, which would leave the allocator with gaps.
            let parcels: Vec<Box<[Entry]>> =
                parcels.iter().map(|parcel| parcel[..].into()).collect();
            let mut shards = shards.lock().unwrap_or_else(PoisonError::into_inner);
            for (shard, parcel) in
                shards.iter_mut().zip(parcels).filter(|(_, parcel)| !parcel.is_empty())
            {
                shard.lease.grow(PARCEL_BYTES + tally.bytes() * parcel.len())?;
                shard.parcels.push(parcel);
            }
            Ok((boundaries, completed.into()))
        })?;
        let shards = shards.into_inner().unwrap_or_else(PoisonError::into_inner);
        let boundaries = totals.iter().map(|(boundaries, _)| boundaries).sum();
        Ok((Self { shards, boundaries }, totals.into_iter().map(|(_, completed)| completed).sum()))
    }
}

/// What a shard leads to.
struct Successors<Count> {
    sums: HashMap<Boundary, Count>,
    completed: Count,
    lease: Lease,
}

fn successors<T: Tally>(
    shard: Shard<T::Entry>,
    tally: T,
    stage: &Stage,
    budget: &Budget,
) -> Result<Successors<T::Count>, Stop> {
    // The table of sums, and then the parcels as they grow.
    let bytes = |boundaries: usize| {
        boundaries * (2 * size_of::<(Boundary, T::Count)>() + 2 * tally.bytes())
    };
    let entries: usize = shard.parcels.iter().map(|parcel| parcel.len()).sum();
    let mut lease = budget.lease(bytes(entries))?;
    let mut sums = HashMap::<_, T::Count>::with_capacity_and_hasher(
        entries,
        foldhash::fast::RandomState::default(),
    );
    let mut completed = T::Count::default();
    for (index, entry) in shard.parcels.into_iter().flatten().enumerate() {
        if index % BATCH == BATCH - 1 {
            budget.check()?;
            lease.resize(bytes(sums.len().max(entries)))?;
        }
        let (boundary, count) = tally.load(entry);
        stage.successors(boundary, &mut |next| match next {
            Some(next) => *sums.entry(next).or_default() += &count,
            None => completed += &count,
        });
    }
    Ok(Successors { sums, completed, lease })
}
