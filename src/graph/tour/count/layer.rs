//! A layer: all the boundaries between two stages, with their counts. A *boundary* is a state of
//! the dynamic program that counts tours, and a *stage* is one step of it, which gives one square
//! its edges (see `mod.rs`).
//!
//! A layer is divided into *shards*, so that threads can share the work, and so that two whole
//! layers are never held at once. A boundary's shard depends only on the numbers of edges of the
//! squares that the next stage leaves untouched. All boundaries that lead to the same successor
//! agree in those, and so are in one shard. Each shard is therefore advanced on its own, and then
//! freed. It sends its successors to the shards of the next layer, in one *parcel* for each.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use foldhash::{HashMap, fast::FixedState};
use num_bigint::BigUint;

use super::boundary::Boundary;
use super::entry::EntryFormat;
use super::stage::Stage;
use crate::limits::{Budget, Lease, Stop};
use crate::number::fit;

/// A shard of this size can be advanced within the processor's cache.
const SHARD_ENTRIES: usize = 1 << 13;
/// The number of parcels grows with the square of the number of shards.
const MAX_SHARDS: usize = 512;
/// The memory that a parcel takes besides its entries.
const PARCEL_BYTES: usize = 80;
/// The clock is read, and the memory of the sums leased, once for this many boundaries.
const BATCH: usize = 1 << 10;

struct Shard<Entry> {
    parcels: Vec<Box<[Entry]>>,
    lease: Lease,
}

pub(super) struct BoundaryLayer<Entry> {
    shards: Vec<Shard<Entry>>,
    /// The number of different boundaries.
    pub boundaries: usize,
}

impl<Entry: Clone + Send> BoundaryLayer<Entry> {
    /// The layer before the first stage.
    pub fn first<T: EntryFormat<Entry = Entry>>(
        format: T,
        one: T::Count,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut entries = Vec::new();
        format.store(Boundary(0), one, &mut entries);
        Ok(Self {
            shards: vec![Shard { parcels: vec![entries.into()], lease: budget.lease(0)? }],
            boundaries: 1,
        })
    }

    pub fn entries(&self) -> usize {
        self.shards.iter().flat_map(|shard| &shard.parcels).map(|parcel| parcel.len()).sum()
    }

    /// The same layer in another format, in which each entry takes `bytes`.
    pub fn converted<Other>(
        self,
        bytes: usize,
        convert: impl Fn(Entry) -> Other,
    ) -> Result<BoundaryLayer<Other>, Stop> {
        let convert_shard = |Shard { parcels, mut lease }: Shard<Entry>| {
            lease.resize(parcels.iter().map(|parcel| PARCEL_BYTES + bytes * parcel.len()).sum())?;
            let parcels =
                parcels.into_iter().map(|parcel| parcel.into_iter().map(&convert).collect());
            Ok(Shard { parcels: parcels.collect(), lease })
        };
        let shards = self.shards.into_iter().map(convert_shard).collect::<Result<_, Stop>>()?;
        Ok(BoundaryLayer { shards, boundaries: self.boundaries })
    }

    /// The layer after `stage`, and the number of tours that the stage completes. The new layer is
    /// divided into shards to suit the `next` stage.
    pub fn advance<T: EntryFormat<Entry = Entry>>(
        self,
        format: T,
        stage: &Stage,
        next: &Stage,
        budget: &Budget,
    ) -> Result<(Self, BigUint), Stop> {
        let shard_count = (self.boundaries / SHARD_ENTRIES).clamp(1, MAX_SHARDS);
        let empty = |_| Ok(Shard { parcels: Vec::new(), lease: budget.lease(0)? });
        let shards = Mutex::new((0..shard_count).map(empty).collect::<Result<Vec<_>, Stop>>()?);
        let totals = budget.each(self.shards, |shard| {
            let Successors { sums, completed, lease: _lease } =
                successors(shard, format, stage, budget)?;
            let boundaries = sums.len();
            let mut parcels = vec![Vec::new(); shard_count];
            for (boundary, count) in sums {
                format.store(boundary, count, &mut parcels[shard_of(boundary, next, shard_count)]);
            }
            // The parcels are copied, because shrinking them would fragment the heap.
            let parcels: Vec<Box<[Entry]>> =
                parcels.iter().map(|parcel| parcel[..].into()).collect();
            let mut shards = shards.lock().unwrap_or_else(PoisonError::into_inner);
            for (shard, parcel) in
                shards.iter_mut().zip(parcels).filter(|(_, parcel)| !parcel.is_empty())
            {
                shard.lease.grow(PARCEL_BYTES + format.bytes() * parcel.len())?;
                shard.parcels.push(parcel);
            }
            Ok((boundaries, completed.into()))
        })?;
        let shards = shards.into_inner().unwrap_or_else(PoisonError::into_inner);
        let boundaries = totals.iter().map(|(boundaries, _)| boundaries).sum();
        Ok((Self { shards, boundaries }, totals.into_iter().map(|(_, completed)| completed).sum()))
    }
}

/// Hashes the numbers of edges of the squares that `stage` leaves untouched.
#[inline]
fn shard_of(boundary: Boundary, stage: &Stage, shard_count: usize) -> usize {
    let squares = stage.untouched.iter();
    let edges =
        squares.fold(0, |edges, square| edges << 2 | u64::from(boundary.edges(square.slot)));
    // Multiplying a hash of 32 bits and shifting brings it below `shard_count` without a division.
    let hash = FixedState::with_seed(1).hash_one(edges) >> 32;
    fit((hash * shard_count as u64) >> 32)
}

/// What the boundaries of one shard lead to.
struct Successors<Count> {
    /// Each new boundary with its count.
    sums: HashMap<Boundary, Count>,
    /// The number of tours that were completed.
    completed: Count,
    lease: Lease,
}

fn successors<T: EntryFormat>(
    shard: Shard<T::Entry>,
    format: T,
    stage: &Stage,
    budget: &Budget,
) -> Result<Successors<T::Count>, Stop> {
    // This covers the table of sums, and also the parcels that the caller makes of it.
    let bytes = |boundaries: usize| {
        boundaries * (2 * size_of::<(Boundary, T::Count)>() + 2 * format.bytes())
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
        let (boundary, count) = format.load(entry);
        stage.successors(boundary, &mut |next| match next {
            Some(next) => *sums.entry(next).or_default() += &count,
            None => completed += &count,
        });
    }
    Ok(Successors { sums, completed, lease })
}
