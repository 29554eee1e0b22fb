//! Makes each layer from the one before.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instructions"
)]

use itertools::Itertools;

use super::cpu::{Bits, Cpu, Kernel};
use super::planes::{CHUNK_WORDS, Planes};
use super::ranking::{Link, Place, Ranking, Tile};
use super::selectors::Selector;
use super::{BUFFER_WORDS, Buffer};
use crate::limits::{Budget, Lease, Stop};
use crate::search::model::Property;

const CHUNK: usize = CHUNK_WORDS * 64;

pub(crate) struct BitSearch<'a> {
    pub(super) ranking: Ranking<'a>,
    pub(super) planes: Planes,
    budget: &'a Budget,
    cpu: Cpu,
    /// The depth of the current layer.
    pub depth: usize,
    /// The number of positions in it.
    pub frontier: usize,
    /// At most how many tiles it has a position in.
    active_tiles: usize,
    /// Squares that every move of every piece enters or leaves, if there are such.
    one_side: Option<u64>,
    _lease: Lease,
}

struct Buffers<'a> {
    source: Buffer,
    packed: Buffer,
    target: Buffer,
    links: Vec<Link<'a>>,
}

impl<'a> BitSearch<'a> {
    /// The memory that the bit arrays of so many positions take.
    pub fn bytes(positions: usize) -> usize {
        positions / 8 * 3 + positions / 512
    }

    pub fn new(ranking: Ranking<'a>, budget: &'a Budget, cpu: Cpu) -> Result<Self, Stop> {
        let model = ranking.model;
        let lease = budget.lease(Self::bytes(ranking.positions))?;
        let mut planes = Planes::new(ranking.positions)?;
        let mut start = [0; BUFFER_WORDS];
        start[0] = 1;
        planes.offer(
            Place { first: ranking.rank(&model.start), size: 1, content: 0 },
            &mut start,
            true,
        );
        planes.promote(budget, cpu, 0)?;
        let sides = model
            .tables
            .iter()
            .map(|table| table.sides.as_ref())
            .all_equal_value()
            .ok()
            .flatten()
            .filter(|_| model.has(&[Property::UnitMoves]));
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
        // Pulling visits every tile, but writes each once and skips those that are all seen.
        let pull = self.active_tiles > self.ranking.tiles / self.ranking.model.tuning.pull_one_in;
        let chunks: Vec<usize> = self.planes.live.iter().positions(|&live| live || pull).collect();
        let scratch = || {
            Box::new(Buffers {
                source: [0; BUFFER_WORDS],
                packed: [0; BUFFER_WORDS],
                target: [0; BUFFER_WORDS],
                links: Vec::new(),
            })
        };
        self.budget.run(chunks.len(), scratch, |scratch, task| {
            self.cpu.run(Expansion { search: self, scratch, chunk: chunks[task], pull })
        })?;
        let tally = self.planes.promote(self.budget, self.cpu, self.depth)?;
        let tiles_per_word = self.ranking.tiles.saturating_mul(64).div_ceil(self.ranking.positions);
        self.depth += 1;
        self.frontier = tally.positions;
        self.active_tiles = tally.positions.min(tally.words.saturating_mul(tiles_per_word));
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
        let (planes, Buffers { source, packed, target, links }) =
            (&self.search.planes, self.scratch);
        for tile in self.search.current_tiles(self.chunk) {
            planes.load(tile.place, source, |x, y| x & y);
            self.search.ranking.links(&tile, links);
            for link in &*links {
                target[..link.neighbour.size.div_ceil(64)].fill(0);
                transfer(
                    bits,
                    (source, link.here),
                    packed,
                    (target, link.there),
                    link.neighbour.size,
                );
                planes.offer(link.neighbour, target, false);
            }
        }
    }

    /// Each tile that starts in the chunk, and has unseen positions, asks its neighbours for
    /// current ones.
    #[inline(always)]
    fn pull(self, bits: impl Bits) {
        let ranking = &self.search.ranking;
        let planes = &self.search.planes;
        let Buffers { source, packed, target, links } = self.scratch;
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
            ranking.links(&tile, links);
            let mut loaded = usize::MAX;
            let mut has_current = false;
            let mut reached = false;
            for link in &*links {
                if link.neighbour.first != loaded {
                    // One plane is half the reading. The older positions in it have no unseen
                    // neighbours.
                    (loaded, has_current) =
                        (link.neighbour.first, planes.load(link.neighbour, source, |_, y| y));
                }
                if has_current {
                    transfer(
                        bits,
                        (source, link.there),
                        packed,
                        (target, link.here),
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

/// Adds the selected positions of one tile to the selected places of another, of `size` positions.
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
