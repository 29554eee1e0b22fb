//! Tells whether the current layer has reached the goal. In the bit planes (`planes.rs`), `x & y`
//! marks the current layer, and `x | y` all positions that have been seen. There are three cases:
//!
//! - If the goal is one position, its bits are looked up.
//! - If many positions are goals, each tile of the layer is filtered by the goal's demands.
//! - If the goal is the start with its armies exchanged, the search need only go half way. A
//!   position's *mirror image* has the armies exchanged in the same way, and is as far from the
//!   start as the position is from the goal. So a position lies on a solution if its mirror image
//!   has been reached too.
//!
//! An *army* is a set of pieces that the search does not tell apart. A *tile* is a run of positions
//! that have the same squares occupied, and differ only in the order of some pieces (`mod.rs`).
//! Those pieces are the tile's *content*, and their squares are its *slots*.

use std::sync::OnceLock;

use itertools::Itertools;

use super::ranking::{Ranking, Tile};
use super::search::BitSearch;
use super::selectors::SlotOrders;
use super::{BUFFER_WORDS, Buffer};
use crate::board::Node;
use crate::limits::{Budget, Stop};
use crate::number::{fit, ones};
use crate::search::model::{Demand, Placement, Relabelling};

/// A position that is known to lie on a solution.
pub(super) struct OnSolution {
    pub rank: usize,
    /// The length of that solution.
    pub length: usize,
}

/// The positions of the current layer that are known to lie on a solution.
pub(super) fn positions_on_solutions(
    search: &BitSearch<'_>,
    budget: &Budget,
    mirror: Option<&Mirror>,
) -> Result<Vec<OnSolution>, Stop> {
    let (ranking, model) = (&search.ranking, search.ranking.model);
    if let (Some(goal), None) = (&model.goal, mirror) {
        let rank = ranking.rank(goal);
        let is_reached = search.planes.depth_mod_3(rank, search.depth).is_some();
        return Ok(Vec::from_iter(is_reached.then_some(OnSolution { rank, length: search.depth })));
    }
    let chunks = search.planes.live.iter().positions(|&live| live).collect_vec();

    let found = budget.run(
        chunks.len(),
        || (Box::new([0; BUFFER_WORDS]), Box::new([0; BUFFER_WORDS])),
        |(current, seen), task| {
            let mut found = Vec::new();
            for tile in search.current_tiles(chunks[task]) {
                search.planes.load(tile.place, current, |x, y| x & y);
                let mut keep = |index: usize, length: usize| {
                    found.push(OnSolution { rank: tile.place.first + index, length });
                };
                match mirror {
                    Some(mirror) => mirror.meet(search, &tile, current, seen, &mut keep),
                    None if keep_goals(ranking, &tile, current) => {
                        for index in members(&tile, current) {
                            keep(index, search.depth);
                        }
                    }
                    None => {}
                }
            }
            let lease =
                budget.lease(3 * found.len() * (size_of::<usize>() + model.codec.key_bytes()))?;
            Ok((found, lease))
        },
    )?;
    Ok(found.into_iter().flat_map(|(found, _)| found).collect())
}

impl BitSearch<'_> {
    /// The positions of the current layer.
    pub fn layer(&self) -> impl Iterator<Item = Placement> {
        let chunks = self.planes.live.iter().positions(|&live| live);
        // A tile that lies across two chunks is met in both.
        let tiles = chunks
            .flat_map(|chunk| self.current_tiles(chunk))
            .dedup_by(|a, b| a.place.first == b.place.first);
        tiles.flat_map(move |tile| {
            let mut current = [0; BUFFER_WORDS];
            self.planes.load(tile.place, &mut current, |x, y| x & y);
            let indices = members(&tile, &current).collect_vec();
            indices.into_iter().map(move |index| self.ranking.placement(&tile, index))
        })
    }
}

/// The indices of the tile's positions whose bits are set.
fn members(tile: &Tile, bits: &Buffer) -> impl Iterator<Item = usize> {
    let words = bits[..tile.place.size.div_ceil(64)].iter().enumerate();
    words
        .flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
        .take_while(|&index| index < tile.place.size)
}

/// Clears the bits of the positions that do not meet the goal. It returns `false`, and leaves the
/// bits unfinished, if the tile's occupied or outer squares already rule the goal out.
fn keep_goals(ranking: &Ranking<'_>, tile: &Tile, bits: &mut Buffer) -> bool {
    ranking.model.demands.iter().enumerate().all(|(square, &demand)| {
        let is_occupied = tile.occupied >> square & 1 == 1;
        match demand {
            Demand::Anything => true,
            Demand::Empty => !is_occupied,
            Demand::Army(_) if !is_occupied => false,
            Demand::Army(army) => {
                match ranking.selector(tile.occupied, tile.place.content, square, army.index()) {
                    Some(selector) => {
                        selector.keep_selected(&mut bits[..tile.place.size.div_ceil(64)]);
                        true
                    }
                    None => usize::from(tile.army_at[square]) == army.index(),
                }
            }
        }
    })
}

/// The exchange of armies that turns the start into the goal, applied to tiles.
pub(super) struct Mirror {
    pub reversal: Relabelling,
    /// For each content, the index of each order's mirror image within the mirrored tile. It is
    /// worked out when first needed.
    orders: Vec<OnceLock<Vec<u16>>>,
}

impl Mirror {
    pub fn new(ranking: &Ranking<'_>) -> Option<Self> {
        let reversal = ranking.model.army_exchange()?;
        Some(Self { reversal, orders: vec![OnceLock::new(); ranking.orders.contents()] })
    }

    /// The entry of `orders` for `content`, whose mirror image is the content `image`.
    fn places(&self, orders: &SlotOrders, content: usize, image: usize) -> &[u16] {
        self.orders[content].get_or_init(|| {
            let starting_with = |army: usize| {
                let other = self.reversal.armies[army].index();
                let first: u16 = fit(orders.before(image, other));
                self.places(orders, content - orders.strides[army], image - orders.strides[other])
                    .iter()
                    .map(move |rest| first + rest)
            };
            if content == 0 {
                vec![0]
            } else {
                ones(orders.armies_in(content)).flat_map(starting_with).collect()
            }
        })
    }

    /// Calls `keep` for each `current` position whose mirror image has been seen, with its index in
    /// the tile and the length of the solution through it. `seen` is scratch space.
    fn meet(
        &self,
        search: &BitSearch<'_>,
        tile: &Tile,
        current: &Buffer,
        seen: &mut Buffer,
        keep: &mut impl FnMut(usize, usize),
    ) {
        let (ranking, armies) = (&search.ranking, &self.reversal.armies);
        let mut army_at = tile.army_at;
        for square in ones(tile.occupied & ranking.outer) {
            army_at[square] = fit(armies[usize::from(army_at[square])].index());
        }
        let image = ranking.place(tile.occupied, &army_at);
        if !search.planes.load(image, seen, |x, y| x | y) {
            return;
        }
        let places = self.places(&ranking.orders, tile.place.content, image.content);
        for index in members(tile, current) {
            let place = usize::from(places[index]);
            if seen[place / 64] >> (place % 64) & 1 == 1 {
                // Nothing shorter exists, so the image is in this layer or the one before.
                let is_current = search.planes.depth_mod_3(image.first + place, search.depth)
                    == Some(search.depth % 3);
                keep(index, 2 * search.depth - usize::from(!is_current));
            }
        }
    }
}
