//! The orders of pieces over a tile's slots, and the selectors that move them a word at a time.
//!
//! An *army* is a set of pieces that the search does not tell apart. A *tile* is a run of positions
//! that have the same squares occupied, and differ only in the order of some pieces (`mod.rs`).
//! Those pieces are the tile's *content*, and their squares are its *slots*.
//!
//! A content is numbered by its counts of each army, in mixed radix. With armies of 2 and 3 pieces,
//! the content with `a` of the first and `b` of the second has the number `a + 3 * b`. The orders
//! of a content are numbered lexicographically.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instructions"
)]

use std::ops::RangeInclusive;

use super::cpu::Bits;
use super::{BUFFER_WORDS, Buffer};
use crate::number::{arrangements, fit, low_bits, ones};
use crate::search::model::Model;

/// The selected positions in one word of a tile, and where they go when packed together.
#[derive(Clone, Copy)]
struct SelectorWord {
    mask: u64,
    /// The index of the word in the tile.
    word: u16,
    /// The word and the bit at which the selected bits begin when they are packed.
    packed_word: u16,
    shift: u8,
    /// Whether the bits of the next `SelectorWord` begin in a new packed word.
    fills_word: bool,
}

/// The positions of a tile that have one army in one slot.
#[derive(Default)]
pub(super) struct Selector(Box<[SelectorWord]>);

/// The same index, in a form that the compiler knows to be within a buffer.
#[inline(always)]
fn wrapped(index: u16) -> usize {
    usize::from(index) % BUFFER_WORDS
}

impl Selector {
    fn new(mask: &[u64]) -> Self {
        let mut packed = 0;
        let part = |(word, &mask): (usize, &u64)| {
            let at = packed;
            packed += mask.count_ones() as usize;
            SelectorWord {
                mask,
                word: fit(word),
                packed_word: fit(at / 64),
                shift: fit(at % 64),
                fills_word: packed / 64 > at / 64,
            }
        };
        Self(mask.iter().enumerate().filter(|(_, mask)| **mask != 0).map(part).collect())
    }

    /// Packs the selected bits of `tile` at the start of `packed`.
    #[inline(always)]
    pub fn extract(&self, bits: impl Bits, tile: &Buffer, packed: &mut Buffer) {
        // The bits gathered so far for the packed word that is being filled. `>> 1 >> (!shift &
        // 63)` is a shift by `64 - shift` that cannot overflow: it leaves the bits that spill into
        // the next word.
        let mut pending = 0;
        for part in &self.0 {
            let value = bits.extract(tile[wrapped(part.word)], part.mask);
            let low = pending | value << (part.shift & 63);
            packed[wrapped(part.packed_word)] = low;
            pending = std::hint::select_unpredictable(
                part.fills_word,
                value >> 1 >> (!part.shift & 63),
                low,
            );
        }
        if let Some(last) = self.0.last() {
            packed[wrapped(last.packed_word + u16::from(last.fills_word))] = pending;
        }
    }

    /// Adds the bits of `packed` to the selected places of `tile`.
    #[inline(always)]
    pub fn deposit(&self, bits: impl Bits, packed: &Buffer, tile: &mut Buffer) {
        for part in &self.0 {
            // The modulo only spares the bounds checks. `window` is the 64 packed bits from `shift`
            // on.
            let at = usize::from(part.packed_word) % (BUFFER_WORDS / 2);
            let window =
                packed[at] >> (part.shift & 63) | packed[at + 1] << 1 << (!part.shift & 63);
            tile[wrapped(part.word)] |= bits.deposit(window, part.mask);
        }
    }

    /// Clears the bits of `tile` that are not selected.
    pub fn keep_selected(&self, tile: &mut [u64]) {
        let mut parts = self.0.iter().peekable();
        for (index, word) in tile.iter_mut().enumerate() {
            *word &=
                parts.next_if(|part| usize::from(part.word) == index).map_or(0, |part| part.mask);
        }
    }
}

/// One bit for each order of a content.
type Mask = Vec<u64>;

/// What is worked out in advance for one content.
struct ContentFacts {
    pieces: usize,
    /// The armies that it has a piece of, as bits.
    armies: u64,
    /// The number of its orders.
    orders: usize,
    /// Indexed by slot and army. It is empty for a content that no tile has.
    selectors: Vec<Selector>,
}

/// The orders and the selectors of every content.
pub(super) struct SlotOrders {
    /// What one piece of each army adds to a content's number.
    pub strides: Vec<usize>,
    contents: Vec<ContentFacts>,
}

impl SlotOrders {
    /// `slots` is the range of the numbers of slots that a tile can have.
    pub fn new(model: &Model, slots: RangeInclusive<usize>) -> Self {
        let mut strides = Vec::new();
        let mut total = 1;
        for army in &model.armies {
            strides.push(total);
            total *= army.count + 1;
        }
        let content = |number: usize| {
            let counts = model
                .armies
                .iter()
                .zip(&strides)
                .map(|(army, stride)| number / stride % (army.count + 1));
            let armies =
                counts.clone().enumerate().map(|(army, count)| u64::from(count > 0) << army).sum();
            ContentFacts {
                pieces: counts.clone().sum(),
                armies,
                orders: arrangements(counts).unwrap_or(usize::MAX),
                selectors: Vec::new(),
            }
        };
        let mut orders = Self { contents: (0..total).map(content).collect(), strides };
        let mut masks: Vec<Vec<Mask>> = Vec::with_capacity(total);
        for content in 0..total {
            let fits = orders.pieces(content) <= *slots.end();
            masks.push(if fits { orders.masks(content, &masks) } else { Vec::new() });
            if slots.contains(&orders.pieces(content)) {
                orders.contents[content].selectors =
                    masks[content].iter().map(|mask| Selector::new(mask)).collect();
            }
        }
        orders
    }

    /// For each slot and army, the orders of `content` that have that army in that slot.
    ///
    /// The orders come in one group for each army that can be first. Within a group, the later
    /// slots have the orders of a content with one piece fewer, whose masks are in `smaller`.
    fn masks(&self, content: usize, smaller: &[Vec<Mask>]) -> Vec<Mask> {
        let armies = self.strides.len();
        let mut masks =
            vec![vec![0; self.count(content).div_ceil(64) + 1]; self.pieces(content) * armies];
        let mut at = 0;
        for first in ones(self.armies_in(content)) {
            let rest = content - self.strides[first];
            let all: Vec<u64> = (0..self.count(rest))
                .step_by(64)
                .map(|done| low_bits(self.count(rest) - done))
                .collect();
            // In this group, the first slot always has `first`. Each later slot copies the mask of
            // the slot before it in the smaller content.
            for (index, source) in [(first, &all)].into_iter().chain((armies..).zip(&smaller[rest]))
            {
                for (offset, word) in source[..all.len()].iter().enumerate() {
                    masks[index][at / 64 + offset] |= word << (at % 64);
                    masks[index][at / 64 + offset + 1] |= word >> 1 >> (63 - at % 64);
                }
            }
            at += self.count(rest);
        }
        masks
    }

    pub fn bytes(&self) -> usize {
        self.contents
            .iter()
            .flat_map(|content| &content.selectors)
            .map(|selector| size_of::<Selector>() + size_of_val(&*selector.0))
            .sum()
    }

    /// The number of contents. The last of them has all the pieces.
    #[inline(always)]
    pub fn contents(&self) -> usize {
        self.contents.len()
    }

    #[inline(always)]
    pub fn pieces(&self, content: usize) -> usize {
        self.contents[content].pieces
    }

    /// The number of orders of `content`.
    #[inline(always)]
    pub fn count(&self, content: usize) -> usize {
        self.contents[content].orders
    }

    #[inline(always)]
    pub fn armies_in(&self, content: usize) -> u64 {
        self.contents[content].armies
    }

    #[inline(always)]
    pub fn selector(&self, content: usize, slot: usize, army: usize) -> &Selector {
        &self.contents[content].selectors[slot * self.strides.len() + army]
    }

    /// `content` with one piece of `army` taken out, if it has one.
    pub fn without(&self, content: usize, army: usize) -> Option<usize> {
        (self.armies_in(content) >> army & 1 == 1).then(|| content - self.strides[army])
    }

    /// The number of orders that start with an army before `army`.
    pub fn before(&self, content: usize, army: usize) -> usize {
        ones(self.armies_in(content) & low_bits(army))
            .map(|earlier| self.count(content - self.strides[earlier]))
            .sum()
    }

    /// The number of an order, which is given as the army in each slot.
    pub fn rank(&self, mut content: usize, order: impl Iterator<Item = usize>) -> usize {
        let mut rank = 0;
        for army in order {
            rank += self.before(content, army);
            content -= self.strides[army];
        }
        rank
    }

    /// The inverse of [`Self::rank`].
    pub fn order(&self, mut content: usize, mut rank: usize) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let army = ones(self.armies_in(content))
                .take_while(|&army| self.before(content, army) <= rank)
                .last()?;
            rank -= self.before(content, army);
            content -= self.strides[army];
            Some(army)
        })
    }
}
