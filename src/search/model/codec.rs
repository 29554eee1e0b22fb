//! Packs positions into keys.

use super::army::Army;
use super::ids::{ArmyId, SquareId};
use super::key::Key;
use super::placement::Placement;
use super::step::Step;
use crate::board::Node;
use crate::number::fit;
use crate::puzzle::Color;

/// Evaluates `$body` with `$key` naming the smallest key type that holds `$model`'s positions.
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

/// Each army is stored as a bitboard or as a sorted list of squares, whichever needs the smaller
/// key.
#[derive(Debug, Clone)]
pub(crate) struct Codec {
    pub bits: usize,
    squares: usize,
    /// The bits in one square's number, if armies are lists.
    list_width: Option<usize>,
    /// Each army's first bit and its number of pieces.
    armies: Vec<(usize, usize)>,
    /// Whether the lowest bit tells that black is to move.
    has_turn: bool,
}

impl Codec {
    pub fn new(armies: &[Army], squares: usize, has_turn: bool) -> Self {
        let width = squares.max(2).next_power_of_two().ilog2() as usize;
        let laid_out = |list_width: Option<usize>| {
            let mut codec =
                Self { bits: has_turn.into(), squares, list_width, armies: Vec::new(), has_turn };
            for army in armies {
                codec.armies.push((codec.bits, army.count));
                codec.bits += list_width.map_or(squares, |width| width * army.count);
            }
            codec
        };
        let bitboards = laid_out(None);
        let lists = laid_out(Some(width));
        let words = |codec: &Self| codec.bits.div_ceil(64);
        if words(&bitboards) <= words(&lists) { bitboards } else { lists }
    }

    pub fn key_bytes<K: Key>(&self) -> usize {
        K::bytes(self.bits)
    }

    pub fn encode<K: Key>(&self, placement: &Placement) -> K {
        let mut key = K::zero(self.bits);
        for (army, &(first, _)) in (0..).map(ArmyId::new).zip(&self.armies) {
            if let Some(width) = self.list_width {
                for (index, square) in placement.squares(army).enumerate() {
                    key.flip(first + width * index, square.index() as u64);
                }
            } else {
                for (index, &word) in placement.set(army).iter().enumerate() {
                    key.flip(first + 64 * index, word);
                }
            }
        }
        if self.has_turn && placement.turn == Color::Black {
            key.flip(0, 1);
        }
        key
    }

    #[inline]
    pub fn decode<K: Key>(&self, key: &K, placement: &mut Placement) {
        placement.clear();
        for (army, &(first, count)) in (0..).map(ArmyId::new).zip(&self.armies) {
            if let Some(width) = self.list_width {
                for index in 0..count {
                    let square = key.field(first + width * index, width);
                    placement.toggle(army, SquareId::new(fit(square)));
                }
            } else {
                for word in 0..self.squares.div_ceil(64) {
                    let bits = key.field(first + 64 * word, self.squares - 64 * word);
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
        let (first, count) = self.armies[step.army];
        if let Some(width) = self.list_width {
            // One pass takes `from` out of the sorted list and slips `to` in.
            let mut others = (0..count)
                .map(|index| key.field(first + width * index, width))
                .filter(|&square| square != step.from.index() as u64)
                .peekable();
            let mut arriving = Some(step.to.index() as u64);
            for at in (0..count).map(|index| first + width * index) {
                let next = others
                    .next_if(|&square| arriving.is_none_or(|to| square < to))
                    .or_else(|| arriving.take());
                moved.flip(at, key.field(at, width) ^ next.unwrap_or(0));
            }
        } else {
            moved.flip(first + step.from.index(), 1);
            moved.flip(first + step.to.index(), 1);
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
