//! Makes each layer from the one before, in one of two ways (direction-optimising search).
//!
//! An *army* is a set of pieces that the search does not tell apart. A *tile* is a run of positions
//! that have the same squares occupied, and differ only in the order of some pieces (`mod.rs`).
//!
//! To *push* is to go through the tiles of the current layer, and mark their neighbours. To *pull*
//! is to go through all tiles, and let each look for current positions among its neighbours.
//! Pushing suits a small layer. Pulling suits a large one, because it writes each tile only once,
//! and skips the tiles that have been seen in full.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instructions"
)]

use itertools::Itertools;

use super::cpu::{Bits, Cpu, Kernel};
use super::planes::{CHUNK_WORDS, Planes};
use super::ranking::{Ranking, Tile, TileMove, TilePlace};
use super::selectors::Selector;
use super::{BUFFER_WORDS, Buffer};
use crate::limits::{Budget, Lease, Stop};
use crate::search::model::Property;

/// The positions in a chunk.
const CHUNK: usize = CHUNK_WORDS * 64;

pub(crate) struct BitSearch<'a> {
    pub(super) ranking: Ranking<'a>,
    pub(super) planes: Planes,
    budget: &'a Budget,
    cpu: Cpu,
    /// The depth of the current layer.
    pub depth: usize,
    /// The number of positions in the current layer.
    pub frontier: usize,
    /// An upper bound on the number of tiles that the current layer touches.
    active_tiles: usize,
    /// One side of the board as a bitboard, if every move of every piece goes between two sides.
    one_side: Option<u64>,
    /// Keeps the memory of the other fields counted against the memory limit.
    _lease: Lease,
}

/// One thread's scratch space. A move's bits are gathered from `source` into `packed`, and
/// scattered from there into `target`.
struct Buffers<'a> {
    source: Buffer,
    packed: Buffer,
    target: Buffer,
    moves: Vec<TileMove<'a>>,
}

impl<'a> BitSearch<'a> {
    /// The memory that the bit arrays take for this many `positions`.
    pub fn bytes(positions: usize) -> usize {
        // Three bits for each position, and a little for the lists of chunks.
        positions / 8 * 3 + positions / 512
    }

    pub fn new(ranking: Ranking<'a>, budget: &'a Budget, cpu: Cpu) -> Result<Self, Stop> {
        let model = ranking.model;
        let lease = budget.lease(Self::bytes(ranking.positions))?;
        let mut planes = Planes::new(ranking.positions)?;
        // The start is offered as a tile of one position, and becomes the first layer.
        let mut start = [0; BUFFER_WORDS];
        start[0] = 1;
        planes.offer(
            TilePlace { first: ranking.rank(&model.start), size: 1, content: 0 },
            &mut start,
            true,
        );
        planes.promote(budget, cpu, 0)?;
        let sides = if model.has(&[Property::UnitMoves]) {
            // All armies must divide the board into the same two sides.
            model.tables.iter().map(|table| table.sides.as_ref()).all_equal_value().ok().flatten()
        } else {
            None
        };
        let one_side =
            sides.map(|sides| sides.iter().positions(|&side| side).map(|square| 1 << square).sum());
        Ok(Self {
            ranking,
            planes,
            budget,
            cpu,
            depth: 0,
            frontier: 1,
            active_tiles: 1,
            one_side,
            _lease: lease,
        })
    }

    pub fn advance(&mut self) -> Result<(), Stop> {
        let pull = self.active_tiles > self.ranking.tiles / self.ranking.model.tuning.pull_one_in;
        let chunks: Vec<usize> = self.planes.live.iter().positions(|&live| live || pull).collect();
        let scratch = || {
            Box::new(Buffers {
                source: [0; BUFFER_WORDS],
                packed: [0; BUFFER_WORDS],
                target: [0; BUFFER_WORDS],
                moves: Vec::new(),
            })
        };
        self.budget.run(chunks.len(), scratch, |scratch, task| {
            self.cpu.run(Expansion { search: self, scratch, chunk: chunks[task], pull })
        })?;
        let layer = self.planes.promote(self.budget, self.cpu, self.depth)?;
        let tiles_per_word = self.ranking.tiles.saturating_mul(64).div_ceil(self.ranking.positions);
        self.depth += 1;
        self.frontier = layer.positions;
        self.active_tiles = layer.positions.min(layer.words.saturating_mul(tiles_per_word));
        Ok(())
    }

    /// The tiles that have a position of the current layer in `chunk`.
    #[inline(always)]
    pub(super) fn current_tiles(&self, chunk: usize) -> impl Iterator<Item = Tile> {
        let mut from = chunk * CHUNK;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let tile =
                    self.ranking.tile_at(self.planes.next_current(from, (chunk + 1) * CHUNK)?);
                from = tile.place.first + tile.place.size;
                Some(tile)
            },
        )
    }

    /// Whether parity lets positions with these squares occupied be in the next layer.
    #[inline(always)]
    fn may_be_next(&self, occupied: u64) -> bool {
        let changes = |side: u64| {
            ((occupied ^ self.ranking.model.start.occupied()) & side).count_ones() as usize
        };
        self.one_side.is_none_or(|side| changes(side) % 2 != self.depth % 2)
    }
}

/// The work of making the next layer, for one chunk.
struct Expansion<'s, 'a> {
    search: &'a BitSearch<'a>,
    scratch: &'s mut Buffers<'a>,
    chunk: usize,
    pull: bool,
}

impl Kernel for Expansion<'_, '_> {
    type Output = Result<(), Stop>;

    #[inline(always)]
    fn run(self, bits: impl Bits) -> Result<(), Stop> {
        if self.pull {
            self.pull(bits);
        } else {
            self.push(bits);
        }
        Ok(())
    }
}

impl Expansion<'_, '_> {
    /// Each tile with current positions offers them to its neighbours.
    #[inline(always)]
    fn push(self, bits: impl Bits) {
        let (planes, Buffers { source, packed, target, moves }) =
            (&self.search.planes, self.scratch);
        for tile in self.search.current_tiles(self.chunk) {
            planes.load(tile.place, source, |x, y| x & y);
            self.search.ranking.moves(&tile, moves);
            for tile_move in &*moves {
                target[..tile_move.neighbour.size.div_ceil(64)].fill(0);
                transfer(
                    bits,
                    (source, tile_move.here),
                    packed,
                    (target, tile_move.there),
                    tile_move.neighbour.size,
                );
                planes.offer(tile_move.neighbour, target, false);
            }
        }
    }

    /// Each tile that starts in the chunk, and has unseen positions, asks its neighbours for
    /// current ones.
    #[inline(always)]
    fn pull(self, bits: impl Bits) {
        let ranking = &self.search.ranking;
        let planes = &self.search.planes;
        let Buffers { source, packed, target, moves } = self.scratch;
        let mut next = self.chunk * CHUNK;
        while next < ranking.positions.min((self.chunk + 1) * CHUNK) {
            let tile = ranking.tile_at(next);
            let starts_here = tile.place.first == next;
            next = tile.place.first + tile.place.size;
            if !starts_here
                || !self.search.may_be_next(tile.occupied)
                || !planes.has_unseen(tile.place)
            {
                continue;
            }
            target[..tile.place.size.div_ceil(64)].fill(0);
            ranking.moves(&tile, moves);
            let mut loaded = usize::MAX;
            let mut has_current = false;
            let mut reached = false;
            for tile_move in &*moves {
                if tile_move.neighbour.first != loaded {
                    // Reading only `y` halves the traffic. It also has some older positions, but
                    // those do no harm, because they have no unseen neighbours.
                    (loaded, has_current) = (
                        tile_move.neighbour.first,
                        planes.load(tile_move.neighbour, source, |_, y| y),
                    );
                }
                if has_current {
                    transfer(
                        bits,
                        (source, tile_move.there),
                        packed,
                        (target, tile_move.here),
                        tile.place.size,
                    );
                    reached = true;
                }
            }
            if reached {
                planes.offer(tile.place, target, true);
            }
        }
    }
}

/// Carries the selected bits of the `source` tile to the selected places of the `target` tile,
/// which has `size` positions. Where there is no selector, the whole tile is selected.
#[inline(always)]
fn transfer(
    bits: impl Bits,
    (source, lift): (&Buffer, Option<&Selector>),
    packed: &mut Buffer,
    (target, land): (&mut Buffer, Option<&Selector>),
    size: usize,
) {
    let moving = match lift {
        Some(selector) => {
            selector.extract(bits, source, packed);
            &*packed
        }
        None => source,
    };
    match land {
        Some(selector) => selector.deposit(bits, moving, target),
        None => target[..size.div_ceil(64)]
            .iter_mut()
            .zip(moving)
            .for_each(|(word, more)| *word |= more),
    }
}
