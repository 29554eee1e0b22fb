//! Packs positions into keys, unpacks them, and makes a step directly on a key.
//!
//! An *army* is a set of pieces that the search does not tell apart. A *key* is a position packed
//! into bits.

use super::army::Army;
use super::ids::{ArmyId, SquareId};
use super::key::Key;
use super::placement::Placement;
use super::step::Step;
use crate::board::Node;
use crate::number::fit;
use crate::puzzle::Color;

/// Evaluates `$body` with `$key` naming the smallest type of key that holds `$model`'s positions,
/// as in `with_key!(model, K => search::<K>(model))`.
macro_rules! with_key {
    ($model:expr, $key:ident => $body:expr) => {
        match $model.codec.bits {
            0..=64 => {
                type $key = u64;
                $body
            }
            65..=128 => {
                type $key = u128;
                $body
            }
            129..=256 => {
                type $key = [u64; 4];
                $body
            }
            _ => {
                type $key = Box<[u64]>;
                $body
            }
        }
    };
}
pub(crate) use with_key;

/// The layout of one puzzle's keys.
///
/// The armies follow one another. Either each is a bitboard, with a bit for each square, or each is
/// a sorted list of the numbers of its squares. Lists are used only if they make the key shorter,
/// as for a few pieces on a large board. If turns alternate, the lowest bit comes before the armies
/// and is set when black is to move.
#[derive(Debug, Clone)]
pub(crate) struct Codec {
    /// The length of a key.
    pub bits: usize,
    squares: usize,
    /// The bits in one square's number, if armies are lists.
    list_width: Option<usize>,
    armies: Vec<ArmyField>,
    has_turn: bool,
}

/// Where one army lies in a key.
#[derive(Debug, Clone, Copy)]
struct ArmyField {
    first_bit: usize,
    pieces: usize,
}

impl Codec {
    pub fn new(armies: &[Army], squares: usize, has_turn: bool) -> Self {
        // The bits in one square's number, of which there is at least one.
        let width = squares.max(2).next_power_of_two().ilog2() as usize;
        let laid_out = |list_width: Option<usize>| {
            let turn_bits = usize::from(has_turn);
            let mut codec =
                Self { bits: turn_bits, squares, list_width, armies: Vec::new(), has_turn };
            for army in armies {
                codec.armies.push(ArmyField { first_bit: codec.bits, pieces: army.count });
                codec.bits += list_width.map_or(squares, |width| width * army.count);
            }
            codec
        };
        let bitboards = laid_out(None);
        let lists = laid_out(Some(width));
        let words = |codec: &Self| codec.bits.div_ceil(64);
        if words(&bitboards) <= words(&lists) { bitboards } else { lists }
    }

    /// The memory that one key takes, in the type that [`with_key`] picks.
    pub fn key_bytes(&self) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 16;
        match self.bits.div_ceil(64) {
            words @ ..=4 => 8 * words.next_power_of_two(),
            words => size_of::<Box<[u64]>>() + 8 * words + ALLOCATOR_OVERHEAD,
        }
    }

    pub fn encode<K: Key>(&self, placement: &Placement) -> K {
        let mut key = K::zero(self.bits);
        for (army, &ArmyField { first_bit, .. }) in (0..).map(ArmyId::new).zip(&self.armies) {
            if let Some(width) = self.list_width {
                for (index, square) in placement.squares(army).enumerate() {
                    key.flip(first_bit + width * index, square.index() as u64);
                }
            } else {
                for (index, &word) in placement.set(army).iter().enumerate() {
                    key.flip(first_bit + 64 * index, word);
                }
            }
        }
        if self.has_turn && placement.turn == Color::Black {
            key.flip(0, 1);
        }
        key
    }

    /// Overwrites `placement` with the position of `key`.
    #[inline]
    pub fn decode<K: Key>(&self, key: &K, placement: &mut Placement) {
        placement.clear();
        for (army, &ArmyField { first_bit, pieces }) in (0..).map(ArmyId::new).zip(&self.armies) {
            if let Some(width) = self.list_width {
                for index in 0..pieces {
                    let square = key.field(first_bit + width * index, width);
                    placement.toggle(army, SquareId::new(fit(square)));
                }
            } else {
                for word in 0..self.squares.div_ceil(64) {
                    let bits = key.field(first_bit + 64 * word, self.squares - 64 * word);
                    placement.toggle_word(army, word, bits);
                }
            }
        }
        placement.turn =
            if self.has_turn && key.field(0, 1) == 1 { Color::Black } else { Color::White };
    }

    /// The key after `step`.
    #[inline]
    pub fn moved<K: Key>(&self, key: &K, step: Step) -> K {
        let mut moved = key.clone();
        let ArmyField { first_bit, pieces } = self.armies[step.army];
        if let Some(width) = self.list_width {
            // The list is rewritten in one pass, which leaves out `from` and merges in `to`.
            let mut others = (0..pieces)
                .map(|index| key.field(first_bit + width * index, width))
                .filter(|&square| square != step.from.index() as u64)
                .peekable();
            let mut arriving = Some(step.to.index() as u64);
            for at in (0..pieces).map(|index| first_bit + width * index) {
                let next = others
                    .next_if(|&square| arriving.is_none_or(|to| square < to))
                    .or_else(|| arriving.take());
                moved.flip(at, key.field(at, width) ^ next.unwrap_or(0));
            }
        } else {
            moved.flip(first_bit + step.from.index(), 1);
            moved.flip(first_bit + step.to.index(), 1);
        }
        if self.has_turn {
            moved.flip(0, 1);
        }
        moved
    }

    /// The same position with the other colour to move, if turns alternate.
    pub fn other_turn<K: Key>(&self, key: &K) -> Option<K> {
        self.has_turn.then(|| {
            let mut other = key.clone();
            other.flip(0, 1);
            other
        })
    }
}
