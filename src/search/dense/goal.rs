//! Solves a puzzle in the bit arrays. A swap takes a search to half the depth.

use std::sync::OnceLock;

use itertools::Itertools;

use super::cpu::Cpu;
use super::ranking::{Ranking, Tile};
use super::selectors::Orders;
use super::sweep::Sweep;
use super::{BUFFER_WORDS, Buffer};
use crate::limits::{Budget, Stop};
use crate::number::{fit, ones};
use crate::search::layers::Cursor;
use crate::search::model::{Demand, Direction, Key, Relabelling};
use crate::search::paths::{Finding, Meeting};

/// Finds the shortest solutions, raising `at_least` as lengths are ruled out.
pub(in crate::search) fn solve<K: Key>(
    ranking: &Ranking<'_>,
    budget: &Budget,
    cpu: Cpu,
    count: bool,
    at_least: &mut usize,
) -> Result<Finding, Stop> {
    let model = ranking.model;
    let mirror =
        model.reversals().into_iter().next().filter(|reversal| reversal.keeps_squares).map(
            |reversal| Mirror {
                reversal,
                orders: vec![OnceLock::new(); ranking.orders.contents()],
            },
        );
    let mut sweep = Sweep::new(ranking, budget, cpu)?;
    let mut positions = 0;
    while sweep.frontier > 0 {
        positions += sweep.frontier;
        let (depth, longest) =
            (sweep.depth, if mirror.is_some() { 2 * sweep.depth } else { sweep.depth });
        let found = if longest >= *at_least {
            meetings::<K>(&sweep, budget, mirror.as_ref())?
        } else {
            Vec::new()
        };
        if let Some(length) = found.iter().map(|(length, _)| *length).min() {
            let is_at = |end: Direction, distance: usize, key: &K| {
                let (mut cursor, mut image) = (Cursor::new(model, budget), model.start.clone());
                let placement = match &mirror {
                    Some(mirror) if end == Direction::Backward => {
                        mirror.reversal.apply(cursor.unpack(key), &mut image);
                        &image
                    }
                    _ => cursor.unpack(key),
                };
                sweep.planes.phase(ranking.rank(placement), depth) == Some(distance % 3)
            };
            let cut = found
                .into_iter()
                .filter(|(through, _)| *through == length)
                .map(|(_, key)| (depth, key))
                .collect();
            return Meeting { length, cut, is_at: &is_at }.into_finding(model, budget, count);
        }
        *at_least = model.feasible_length(longest + 1).max(*at_least);
        budget.report(|progress| progress.at_least = Some(*at_least));
        budget.report_visits("breadth-first search", positions);
        sweep.advance()?;
    }
    Ok(Finding::Exhausted { positions, from: Direction::Forward })
}

/// The positions of the current layer that are known to be on a solution, each with its length.
fn meetings<K: Key>(
    sweep: &Sweep<'_>,
    budget: &Budget,
    mirror: Option<&Mirror>,
) -> Result<Vec<(usize, K)>, Stop> {
    let (ranking, model) = (sweep.ranking, sweep.ranking.model);
    if let (Some(goal), None) = (&model.goal, mirror) {
        return Ok(sweep
            .planes
            .phase(ranking.rank(goal), sweep.depth)
            .map(|_| (sweep.depth, model.codec.encode(goal)))
            .into_iter()
            .collect());
    }
    let chunks = sweep.planes.live.iter().positions(|&live| live).collect_vec();
    let lease = std::sync::Mutex::new(budget.lease(0)?);
    let found = budget.run(
        chunks.len(),
        || (Box::new([0; BUFFER_WORDS]), Box::new([0; BUFFER_WORDS])),
        |(current, seen), task| {
            let mut found = Vec::new();
            for tile in sweep.current_tiles(chunks[task]) {
                sweep.planes.load(tile.place, current, |x, y| x & y);
                let mut keep = |index: usize, length: usize| {
                    found.push((length, model.codec.encode(&ranking.placement(&tile, index))));
                };
                match mirror {
                    Some(mirror) => mirror.meet(sweep, &tile, current, seen, &mut keep),
                    None if keep_goals(ranking, &tile, current) => {
                        members(&tile, current).for_each(|index| keep(index, sweep.depth));
                    }
                    None => {}
                }
            }
            lease
                .lock()
                .map_err(|_| Stop::Memory)?
                .grow(3 * found.len() * size_of::<(usize, K)>())?;
            Ok(found)
        },
    )?;
    Ok(found.concat())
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
                match ranking.selector(tile.occupied, tile.place.content, square, army) {
                    Some(selector) => {
                        selector.keep_selected(&mut bits[..tile.place.size.div_ceil(64)]);
                        true
                    }
                    None => usize::from(tile.army_at[square]) == army,
                }
            }
            _ => false,
        }
    })
}

/// The exchange of armies that turns the start into the goal, applied to tiles.
struct Mirror {
    reversal: Relabelling,
    /// By content: where each order goes in the mirrored tile.
    orders: Vec<OnceLock<Vec<u16>>>,
}

impl Mirror {
    /// Where each order of `content` goes among those of `image`, its mirror image.
    fn places(&self, orders: &Orders, content: usize, image: usize) -> &[u16] {
        self.orders[content].get_or_init(|| {
            let starting_with = |army: usize| {
                let other = self.reversal.armies[army];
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
        sweep: &Sweep<'_>,
        tile: &Tile,
        current: &Buffer,
        seen: &mut Buffer,
        keep: &mut impl FnMut(usize, usize),
    ) {
        let (ranking, armies) = (sweep.ranking, &self.reversal.armies);
        let mut army_at = tile.army_at;
        ones(tile.occupied & ranking.outer)
            .for_each(|square| army_at[square] = fit(armies[usize::from(army_at[square])]));
        let image = ranking.place(tile.occupied, &army_at);
        if !sweep.planes.load(image, seen, |x, y| x | y) {
            return;
        }
        let places = self.places(&ranking.orders, tile.place.content, image.content);
        for index in members(tile, current) {
            let place = usize::from(places[index]);
            if seen[place / 64] >> (place % 64) & 1 == 1 {
                // Nothing shorter exists, so the image is in this layer or the one before.
                let is_current =
                    sweep.planes.phase(image.first + place, sweep.depth) == Some(sweep.depth % 3);
                keep(index, 2 * sweep.depth - usize::from(!is_current));
            }
        }
    }
}
