//! Finds the goal in the bit arrays. A swap takes a search to half the depth.

use std::sync::OnceLock;

use itertools::Itertools;

use super::ranking::{Ranking, Tile};
use super::search::BitSearch;
use super::selectors::Orders;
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
pub(super) fn meetings(
    search: &BitSearch<'_>,
    budget: &Budget,
    mirror: Option<&Mirror>,
) -> Result<Vec<OnSolution>, Stop> {
    let (ranking, model) = (&search.ranking, search.ranking.model);
    if let (Some(goal), None) = (&model.goal, mirror) {
        let rank = ranking.rank(goal);
        let is_reached = search.planes.phase(rank, search.depth).is_some();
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

fn members(tile: &Tile, bits: &Buffer) -> impl Iterator<Item = usize> {
    let words = bits[..tile.place.size.div_ceil(64)].iter().enumerate();
    words
        .flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
        .take_while(|&index| index < tile.place.size)
}

/// Leaves in `bits` the positions that meet the goal; false if none of the tile does.
fn keep_goals(ranking: &Ranking<'_>, tile: &Tile, bits: &mut Buffer) -> bool {
    ranking.model.demands.iter().enumerate().all(|(square, &demand)| {
        match (demand, tile.occupied >> square & 1 == 1) {
            (Demand::Anything, _) | (Demand::Empty, false) => true,
            (Demand::Army(army), true) => {
                match ranking.selector(tile.occupied, tile.place.content, square, army.index()) {
                    Some(selector) => {
                        selector.keep_selected(&mut bits[..tile.place.size.div_ceil(64)]);
                        true
                    }
                    None => usize::from(tile.army_at[square]) == army.index(),
                }
            }
            _ => false,
        }
    })
}

/// The exchange of armies that turns the start into the goal, applied to tiles.
pub(super) struct Mirror {
    pub reversal: Relabelling,
    /// By content: where each order goes in the mirrored tile.
    orders: Vec<OnceLock<Vec<u16>>>,
}

impl Mirror {
    pub fn new(ranking: &Ranking<'_>) -> Option<Self> {
        let reversal = ranking.model.army_exchange()?;
        Some(Self { reversal, orders: vec![OnceLock::new(); ranking.orders.contents()] })
    }

    /// Where each order of `content` goes among those of `image`, its mirror image.
    fn places(&self, orders: &Orders, content: usize, image: usize) -> &[u16] {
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

    /// Reports the `current` positions whose mirror image has been seen.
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
                let is_current = search.planes.phase(image.first + place, search.depth)
                    == Some(search.depth % 3);
                keep(index, 2 * search.depth - usize::from(!is_current));
            }
        }
    }
}
