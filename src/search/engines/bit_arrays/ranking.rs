//! Gives every possible position a number, its *rank*, without gaps: a minimal perfect hash.
//!
//! The *model* is the puzzle compiled for search. An *army* is a set of pieces that the search does
//! not tell apart. A *tile* is a run of positions that have the same squares occupied, and differ
//! only in the order of some pieces (`mod.rs`). Those pieces are the tile's *content*, and their
//! squares are its *slots*.
//!
//! Positions are sorted by three things in turn:
//!
//! 1. what stands on the outer squares, in lexicographic order with an empty square first;
//! 2. the subset of the inner squares that is occupied, in the combinatorial number system;
//! 3. the order of the pieces over those slots, as `selectors.rs` numbers it.
//!
//! The first two choose the tile, so each tile's ranks are consecutive.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instructions"
)]

use itertools::Itertools;

use super::MAX_TILE;
use super::selectors::{Selector, SlotOrders};
use crate::board::Node;
use crate::limits::{Budget, Lease, Stop};
use crate::number::{arrangements, fit, low_bits, ones};
use crate::search::model::{ArmyId, Model, Placement, SquareId};

/// The most sub-multisets of the pieces that the tables are built for.
const MAX_CONTENTS: usize = 1 << 14;
/// The selectors may have half as many bits as there are positions, but within these limits.
const MIN_SELECTOR_BITS: u64 = 1 << 19;
const MAX_SELECTOR_BITS: u64 = 1 << 24;

/// The positions that agree on the outer squares, and on which inner ones are occupied.
#[derive(Clone)]
pub(super) struct Tile {
    pub occupied: u64,
    /// The army on each occupied outer square.
    pub army_at: [u8; 64],
    pub place: TilePlace,
}

/// Where a tile lies in the bit arrays.
#[derive(Clone, Copy)]
pub(super) struct TilePlace {
    /// The rank of its first position.
    pub first: usize,
    /// The number of its positions.
    pub size: usize,
    /// The pieces on the inner squares, as [`SlotOrders`] numbers them.
    pub content: usize,
}

/// One move shared by positions of a tile, and where it takes them.
pub(super) struct TileMove<'a> {
    /// The tile that it leads to.
    pub neighbour: TilePlace,
    /// The positions that can make it, or `None` for all of them.
    pub here: Option<&'a Selector>,
    /// The positions of the neighbour that they become, in the same order.
    pub there: Option<&'a Selector>,
}

pub(crate) struct Ranking<'a> {
    pub(super) model: &'a Model,
    pub(super) orders: SlotOrders,
    /// The inner squares and the outer squares, as bitboards.
    pub(super) inner: u64,
    pub(super) outer: u64,
    pub(super) positions: usize,
    pub(super) tiles: usize,
    /// What an army on an outer square adds to the rank. It is indexed by the square, by the
    /// content that is left for this square and all later ones, and by the army.
    before: Vec<usize>,
    /// `choose[n][k]`, the binomial coefficients.
    choose: Vec<[usize; 65]>,
    /// What one byte of the bitboard of occupied inner squares adds to the subset's number. It is
    /// indexed by the byte's place, by the number of pieces in lower bytes, and by the byte's
    /// value.
    byte_ranks: Vec<[usize; 256]>,
    /// Keeps the memory of the other fields counted against the memory limit.
    _lease: Lease,
}

impl<'a> Ranking<'a> {
    /// The number of positions, if this model can be searched in bit arrays: all positions of
    /// a tile must share their moves, and every move must be reversible.
    pub fn size(model: &Model) -> Option<usize> {
        let contents = model
            .armies
            .iter()
            .try_fold(1_usize, |contents, army| contents.checked_mul(army.count + 1))?;
        let suits =
            model.squares.len() <= 64 && contents <= MAX_CONTENTS && model.has(super::REQUIRES);
        if !suits {
            return None;
        }
        // The cap keeps sums and small multiples of ranks from overflowing.
        model.position_count().filter(|&positions| positions < usize::MAX / 8)
    }

    /// The most inner squares for which every tile fits the cache, and the selectors stay small
    /// compared with the bit arrays.
    fn best_inner_count(model: &Model, positions: usize) -> usize {
        let contents = model.armies.iter().map(|army| 0..=army.count).multi_cartesian_product();
        // For each content, its number of pieces and its number of orders.
        let sizes = contents
            .map(|counts| {
                (counts.iter().sum::<usize>(), arrangements(counts).unwrap_or(usize::MAX))
            })
            .collect_vec();
        let suits = |inner: &usize| {
            let sizes = sizes.iter().filter(|(pieces, _)| pieces <= inner);
            sizes.clone().all(|&(_, size)| size <= MAX_TILE.min(model.tuning.most_tile_positions))
                && sizes
                    .map(|(pieces, size)| (pieces * size * model.armies.len()) as u64)
                    .sum::<u64>()
                    <= (positions as u64 / 2).clamp(MIN_SELECTOR_BITS, MAX_SELECTOR_BITS)
        };
        (0..=model.squares.len()).rev().find(suits).unwrap_or(0)
    }

    /// `positions` is the model's [`Self::size`].
    pub fn new(model: &'a Model, positions: usize, budget: &Budget) -> Result<Self, Stop> {
        let inner_count = Self::best_inner_count(model, positions);
        let squares = model.squares.len();
        let pieces = model.piece_count();
        let armies = model.armies.len();
        // Moves between outer squares are the cheapest, so the busiest squares go there.
        let traffic = |&square: &usize| {
            model
                .army_ids()
                .map(|army| model.table(army).degree(SquareId::new(square)))
                .sum::<usize>()
        };
        let inner: u64 =
            (0..squares).sorted_by_key(traffic).take(inner_count).map(|square| 1 << square).sum();
        let outer = low_bits(squares) & !inner;
        let orders =
            SlotOrders::new(model, pieces.saturating_sub(squares - inner_count)..=inner_count);
        let before_entries = squares * orders.contents() * armies;
        // A bitboard has 8 bytes, each with 256 values.
        let byte_rank_entries = 8 * 256 * (pieces + 1);
        let lease = budget.lease(orders.bytes() + 8 * (before_entries + byte_rank_entries))?;

        // Pascal's triangle.
        let mut choose = vec![[0_usize; 65]; 65];
        for n in 0..=64 {
            choose[n][0] = 1;
            for k in 1..=n {
                choose[n][k] = choose[n - 1][k - 1].saturating_add(choose[n - 1][k]);
            }
        }
        // `left` has the numbers of positions and of tiles in which each content can be placed on
        // the squares handled so far. It begins with the inner squares, and then takes in the outer
        // squares from the last to the first. Contents that cannot occur may overflow, harmlessly.
        let tiles_of = |content: usize| choose[inner_count][orders.pieces(content)];
        let mut left: Vec<(usize, usize)> = (0..orders.contents())
            .map(|content| {
                (tiles_of(content).saturating_mul(orders.count(content)), tiles_of(content))
            })
            .collect();
        let mut before = vec![0; before_entries];
        for square in ones(outer).collect_vec().into_iter().rev() {
            for content in (0..orders.contents()).rev() {
                for army in 0..armies {
                    before[(square * orders.contents() + content) * armies + army] =
                        left[content].0;
                    let (positions, tiles) =
                        orders.without(content, army).map_or((0, 0), |rest| left[rest]);
                    left[content] = (
                        left[content].0.saturating_add(positions),
                        left[content].1.saturating_add(tiles),
                    );
                }
            }
        }
        // If the `k`th piece stands on inner square number `n`, it adds `choose[n][k]` to the
        // subset's number. A byte's share is that of its top bit, plus the share of its other bits.
        let byte_rank = |(byte, lower): (usize, usize)| {
            let mut shares = [0; 256];
            for bits in 1..256_usize {
                let top = bits.ilog2() as usize;
                let slot = (inner & low_bits(8 * byte + top)).count_ones() as usize;
                shares[bits] = choose[slot][(lower + bits.count_ones() as usize).min(64)]
                    .saturating_add(shares[bits ^ 1 << top]);
            }
            shares
        };
        let byte_ranks =
            (0..squares.div_ceil(8)).cartesian_product(0..=pieces).map(byte_rank).collect();
        let (positions, tiles) = left[orders.contents() - 1];
        Ok(Self {
            model,
            orders,
            inner,
            outer,
            positions,
            tiles,
            before,
            choose,
            byte_ranks,
            _lease: lease,
        })
    }

    /// What each army on an outer `square` adds to the rank, with `content` still to be placed.
    #[inline(always)]
    fn offsets(&self, square: usize, content: usize) -> &[usize] {
        let armies = self.model.armies.len();
        &self.before[(square * self.orders.contents() + content) * armies..][..armies]
    }

    /// Finds the tile that has these squares occupied, and these armies on its outer squares.
    #[inline(always)]
    pub(super) fn place(&self, occupied: u64, army_at: &[u8; 64]) -> TilePlace {
        let mut first = 0;
        let mut content = self.orders.contents() - 1;
        let row = self.orders.pieces(content) + 1;
        for square in ones(occupied & self.outer) {
            let army = usize::from(army_at[square]);
            first += self.offsets(square, content)[army];
            content -= self.orders.strides[army];
        }
        // The occupied inner squares are numbered a byte at a time. `lower` counts the pieces in
        // the earlier bytes, and `table` is where the current byte's entries begin.
        let mut subset = 0;
        let mut lower = 0;
        let mut rest = occupied & self.inner;
        let mut table = 0;
        while rest != 0 {
            let byte = rest.to_le_bytes()[0];
            subset += self.byte_ranks[table + lower][usize::from(byte)];
            lower += byte.count_ones() as usize;
            rest >>= 8;
            table += row;
        }
        let size = self.orders.count(content);
        TilePlace { first: first + subset * size, size, content }
    }

    /// The tile of the position with this rank.
    #[inline(always)]
    pub(super) fn tile_at(&self, rank: usize) -> Tile {
        let mut occupied = 0;
        let mut army_at = [0; 64];
        let mut rest = rank;
        let mut content = self.orders.contents() - 1;
        for square in ones(self.outer) {
            let offsets = self.offsets(square, content);
            if let Some(army) = offsets.iter().rposition(|&offset| offset <= rest) {
                occupied |= 1 << square;
                army_at[square] = fit(army);
                rest -= offsets[army];
                content -= self.orders.strides[army];
            }
        }
        let size = self.orders.count(content);
        // The subset's number is decoded greedily, from the highest inner square down.
        let mut subset = rest / size;
        let mut pieces = self.orders.pieces(content);
        let mut squares = self.inner;
        for slot in (0..self.inner.count_ones() as usize).rev() {
            let square = 1 << squares.ilog2();
            squares ^= square;
            let is_taken = pieces > 0 && self.choose[slot][pieces] <= subset;
            subset -= if is_taken { self.choose[slot][pieces] } else { 0 };
            occupied |= if is_taken { square } else { 0 };
            pieces -= usize::from(is_taken);
        }
        Tile { occupied, army_at, place: TilePlace { first: rank - rest % size, size, content } }
    }

    /// The selector of the positions of a tile that have `army` on `square`. `None` for an outer
    /// square.
    #[inline(always)]
    pub(super) fn selector(
        &self,
        occupied: u64,
        content: usize,
        square: usize,
        army: usize,
    ) -> Option<&Selector> {
        let slot = (occupied & self.inner & ((1 << square) - 1)).count_ones() as usize;
        (self.inner >> square & 1 == 1).then(|| self.orders.selector(content, slot, army))
    }

    /// Replaces `moves` with the moves of `tile`.
    #[inline(always)]
    pub(super) fn moves<'s>(&'s self, tile: &Tile, moves: &mut Vec<TileMove<'s>>) {
        moves.clear();
        let model = self.model;
        let empty = (self.inner | self.outer) & !tile.occupied;
        let beside_empty = model.tables.iter().fold(0, |near, table| {
            ones(empty).fold(near, |near, square| near | table.masks[square])
        });
        let mut army_at = tile.army_at;
        for from in ones(tile.occupied & beside_empty) {
            let is_outer = self.outer >> from & 1 == 1;
            let armies = if is_outer {
                1 << tile.army_at[from]
            } else {
                self.orders.armies_in(tile.place.content)
            };
            for army in ones(armies) {
                let here = self.selector(tile.occupied, tile.place.content, from, army);
                for to in
                    ones(model.destinations(ArmyId::new(army), SquareId::new(from), tile.occupied))
                {
                    let occupied = tile.occupied ^ (1 << from | 1 << to);
                    army_at[to] = fit(army);
                    let neighbour = self.place(occupied, &army_at);
                    moves.push(TileMove {
                        neighbour,
                        here,
                        there: self.selector(occupied, neighbour.content, to, army),
                    });
                }
            }
        }
    }

    pub(super) fn rank(&self, placement: &Placement) -> usize {
        let mut army_at = [0; 64];
        for army in self.model.army_ids() {
            for square in placement.squares(army) {
                army_at[square.index()] = fit(army.index());
            }
        }
        let place = self.place(placement.occupied(), &army_at);
        place.first
            + self.orders.rank(
                place.content,
                ones(placement.occupied() & self.inner).map(|square| army_at[square].into()),
            )
    }

    /// The position that has this rank.
    pub(super) fn unrank(&self, rank: usize) -> Placement {
        let tile = self.tile_at(rank);
        self.placement(&tile, rank - tile.place.first)
    }

    /// The position at `index` within `tile`.
    pub(super) fn placement(&self, tile: &Tile, index: usize) -> Placement {
        let mut placement = Placement::new(self.model.armies.len(), self.model.squares.len());
        let outer =
            ones(tile.occupied & self.outer).map(|square| (square, tile.army_at[square].into()));
        let inner =
            ones(tile.occupied & self.inner).zip(self.orders.order(tile.place.content, index));
        for (square, army) in outer.chain(inner) {
            placement.toggle(ArmyId::new(army), SquareId::new(square));
        }
        placement
    }
}
