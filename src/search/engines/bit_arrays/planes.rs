//! The three bit arrays, or *planes*, `x`, `y` and `z`. Each has one bit for every position.
//!
//! | x y z | The position is |
//! |---|---|
//! | 0 0 0 | unseen |
//! | 0 0 1 | in the next layer |
//! | 1 1 0 | in the current layer |
//! | 1 0 0, 0 1 0, 1 0 1 | older, at a depth of 0, 1, 2 modulo 3 |
//!
//! While a layer is expanded only `z` is written and only `x` and `y` decide anything, so threads
//! need no locks. A position's neighbours differ from it in depth by at most one, so the depth
//! modulo 3 is enough to tell which of them are its parents, and so to trace a solution back.
//!
//! A *tile* is a run of positions that have the same squares occupied, and differ only in the order
//! of some pieces (`mod.rs`).
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instructions"
)]

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use itertools::izip;

use super::Buffer;
use super::cpu::{Bits, Cpu, Kernel};
use super::ranking::TilePlace;
use crate::limits::{Budget, Stop};
use crate::number::low_bits;

/// The words in a *chunk*. Threads share out the work by chunks, and skip those that a layer does
/// not touch.
pub(super) const CHUNK_WORDS: usize = 1024;
/// Tiles are read in whole vectors, past their last word.
const VECTOR_WORDS: usize = 4;
const PAGE_WORDS: usize = 512;
/// Arrays up to this size get all their pages at once. Larger ones get them only as the search
/// spreads.
const PREFAULT_WORDS: usize = 1 << 23;

pub(super) struct Planes {
    x: Vec<u64>,
    y: Vec<u64>,
    z: Vec<AtomicU64>,
    /// By chunk: whether it has part of the next layer.
    touched: Vec<AtomicBool>,
    /// By chunk: whether it has part of the current layer.
    pub live: Vec<bool>,
}

/// The size of a layer.
#[derive(Default, Clone, Copy)]
pub(super) struct LayerSize {
    pub positions: usize,
    /// The number of words that have any of those positions.
    pub words: usize,
}

impl Planes {
    pub fn new(positions: usize) -> Result<Self, Stop> {
        // Zeroed pages take no memory until they are written.
        fn zeroed<T: bytemuck::Zeroable>(length: usize) -> Result<Vec<T>, Stop> {
            bytemuck::try_zeroed_vec(length).map_err(|()| Stop::Memory)
        }
        let words = positions / 64 + 2 * VECTOR_WORDS;
        let chunks = words.div_ceil(CHUNK_WORDS);
        let mut planes = Self {
            x: zeroed(words)?,
            y: zeroed(words)?,
            z: zeroed(words)?,
            touched: zeroed(chunks)?,
            live: zeroed(chunks)?,
        };
        if words <= PREFAULT_WORDS {
            // A page that is read before it is written faults twice, and the second time stalls
            // every core.
            for word in (0..words).step_by(PAGE_WORDS) {
                (planes.x[word], planes.y[word], *planes.z[word].get_mut()) =
                    std::hint::black_box((0, 0, 0));
            }
        }
        Ok(planes)
    }

    /// The depth of a position modulo 3, or `None` if it has not been seen. `depth` is that of the
    /// current layer.
    pub fn depth_mod_3(&self, rank: usize, depth: usize) -> Option<usize> {
        let bit = |word: u64| word >> (rank % 64) & 1 == 1;
        match (bit(self.x[rank / 64]), bit(self.y[rank / 64])) {
            (false, false) => None,
            (true, true) => Some(depth % 3),
            (false, true) => Some(1),
            (true, false) => Some(if bit(self.z[rank / 64].load(Relaxed)) { 2 } else { 0 }),
        }
    }

    /// The first position of the current layer in `from..end`, where `end` is a multiple of 64.
    #[inline(always)]
    pub fn next_current(&self, from: usize, end: usize) -> Option<usize> {
        let mut wanted = !low_bits(from % 64);
        for word in from / 64..(end / 64).min(self.x.len()) {
            let current = self.x[word] & self.y[word] & wanted;
            if current != 0 {
                return Some(word * 64 + current.trailing_zeros() as usize);
            }
            wanted = u64::MAX;
        }
        None
    }

    /// Whether some position of the tile has not been seen.
    #[inline(always)]
    pub fn has_unseen(&self, place: TilePlace) -> bool {
        let end = place.first + place.size;
        (place.first / 64..end.div_ceil(64)).any(|word| {
            let own = low_bits(end - word * 64) & !low_bits(place.first.saturating_sub(word * 64));
            own & !(self.x[word] | self.y[word]) != 0
        })
    }

    /// Copies `combine(x, y)` of a tile to the start of `buffer`. Some bits of the next tile come
    /// along. It returns whether any of the copied bits is set.
    #[inline(always)]
    pub fn load(
        &self,
        place: TilePlace,
        buffer: &mut Buffer,
        combine: impl Fn(u64, u64) -> u64,
    ) -> bool {
        let first = place.first / 64;
        let shift = place.first % 64;
        // The compiler can see that this is a whole number of vectors, and emits no scalar tail.
        let words = place.size.div_ceil(64 * VECTOR_WORDS) * VECTOR_WORDS;
        let x = &self.x[first..][..=words];
        let y = &self.y[first..][..=words];
        let mut any = 0;
        for (index, out) in buffer[..words].iter_mut().enumerate() {
            *out = combine(x[index], y[index]) >> shift
                | combine(x[index + 1], y[index + 1]) << 1 << (63 - shift);
            any |= *out;
        }
        any != 0
    }

    /// Puts the unseen ones among a tile's `reached` positions into the next layer.
    /// `alone` promises that no other thread writes this tile meanwhile.
    #[inline(always)]
    pub fn offer(&self, place: TilePlace, reached: &mut Buffer, alone: bool) {
        let first = place.first / 64;
        let last = (place.first + place.size - 1) / 64;
        let shift = place.first % 64;
        reached[place.size / 64] &= low_bits(place.size % 64);
        reached[place.size / 64 + 1] = 0;
        let mut carry = 0;
        let mut any = 0;
        for (index, (&word, x, y, z)) in
            izip!(&*reached, &self.x[first..=last], &self.y[first..=last], &self.z[first..=last])
                .enumerate()
        {
            let fresh = (word << shift | carry) & !(x | y);
            carry = word >> 1 >> (63 - shift);
            any |= fresh;
            // The first and last words may be shared with other tiles, and so with other threads.
            if alone && index != 0 && index != last - first {
                z.store(z.load(Relaxed) | fresh, Relaxed);
            } else if fresh & !z.load(Relaxed) != 0 {
                z.fetch_or(fresh, Relaxed);
            }
        }
        if any != 0 {
            for chunk in [first, last].map(|word| &self.touched[word / CHUNK_WORDS]) {
                if !chunk.load(Relaxed) {
                    chunk.store(true, Relaxed);
                }
            }
        }
    }

    /// Retires the current layer, which is at `depth`, and makes the next one current.
    pub fn promote(&mut self, budget: &Budget, cpu: Cpu, depth: usize) -> Result<LayerSize, Stop> {
        let chunks = izip!(
            self.x.chunks_mut(CHUNK_WORDS),
            self.y.chunks_mut(CHUNK_WORDS),
            self.z.chunks_mut(CHUNK_WORDS),
            &mut self.touched,
            &mut self.live
        );
        let changed = chunks.filter_map(|(x, y, z, touched, live)| {
            (std::mem::take(touched.get_mut()) || *live).then_some(Promotion {
                x,
                y,
                z,
                live,
                phase: depth % 3,
            })
        });
        let sizes = budget.each(changed.collect(), |promotion| Ok(cpu.run(promotion)))?;
        Ok(sizes.iter().fold(LayerSize::default(), |sum, layer| LayerSize {
            positions: sum.positions + layer.positions,
            words: sum.words + layer.words,
        }))
    }
}

/// The work of [`Planes::promote`] on one chunk.
struct Promotion<'a> {
    x: &'a mut [u64],
    y: &'a mut [u64],
    z: &'a mut [AtomicU64],
    live: &'a mut bool,
    /// The depth of the layer that retires, modulo 3.
    phase: usize,
}

impl Kernel for Promotion<'_> {
    type Output = LayerSize;

    #[inline(always)]
    fn run(self, _: impl Bits) -> LayerSize {
        // These masks choose the retiring layer's bits from the table at the top, without a branch.
        let when = |phase: usize| if self.phase == phase { u64::MAX } else { 0 };
        let if_one = when(1);
        let if_two = when(2);
        let mut layer = LayerSize::default();
        for (x, y, z) in izip!(self.x, self.y, self.z) {
            let z = z.get_mut();
            let current = *x & *y;
            let next = *z & !(*x | *y);
            *x = *x & !(current & if_one) | next;
            *y = *y & !(current & !if_one) | next;
            *z = *z & !next | current & if_two;
            layer.positions += next.count_ones() as usize;
            layer.words += usize::from(next != 0);
        }
        *self.live = layer.words > 0;
        layer
    }
}
