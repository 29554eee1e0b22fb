//! Solves every placement on every shape, one by one, under rules that cannot be swept.

use std::hash::BuildHasher;

use foldhash::{HashSet, quality::FixedState};

use super::cast::{Aim, Cast};
use super::drawing::{Candidate, Drawing};
use super::search::{Reach, Search};
use crate::limits::Stop;
use crate::number::{float, low_bits, ones};

/// Rough costs, which only decide between this and a local search.
const SECONDS_PER_DRAWING: f64 = 1e-5;
const SECONDS_PER_SOLVE: f64 = 2e-4;
const SECONDS_PER_POSITION: f64 = 2e-8;
/// So many candidates are solved side by side.
const BATCH: usize = 512;

pub(super) fn run(search: &Search<'_>) -> Result<Reach, Stop> {
    let Search { arena, cast, size, .. } = *search;
    let positions = float(cast.positions(size));
    let placements = positions * if cast.aim == Aim::Hero { float(size) } else { 1.0 };
    let symmetries = if arena.chooses { 1 } else { arena.placings(arena.whole()).len() };
    let copies = float(symmetries) * if cast.has_mirror_image() { 2.0 } else { 1.0 };
    let solving = (SECONDS_PER_SOLVE + SECONDS_PER_POSITION * positions) / copies;
    let per_shape = placements * (SECONDS_PER_DRAWING + solving);
    let patience = search.patience();
    let shapes = if per_shape > patience { None } else { search.shapes()? };
    let Some(shapes) = shapes.filter(|shapes| per_shape * float(shapes.len()) <= patience) else {
        return Ok(Reach::OutOfReach);
    };
    shapes.into_iter().try_for_each(|shape| try_shape(search, shape))?;
    Ok(Reach::Swept)
}

fn try_shape(search: &Search<'_>, shape: u64) -> Result<(), Stop> {
    let (shard, shards) = search.options.shard;
    let mut seen = HashSet::default();
    let mut lease = search.budget.lease(0)?;
    let mut batch = Vec::new();
    for_each_placement(search.cast, shape, &mut Vec::new(), &mut |places| {
        search.budget.check()?;
        let candidate = Candidate { shape, places: places.to_vec() };
        let drawing = Drawing::new(search.arena, search.cast, &candidate);
        let is_own = FixedState::default().hash_one(&drawing) % shards as u64 == shard as u64 - 1;
        if is_own && seen.insert(drawing.clone()) {
            lease.grow(128 + 2 * drawing.start.len())?;
            batch.push((candidate, drawing));
        }
        if batch.len() == BATCH { judge(search, std::mem::take(&mut batch)) } else { Ok(()) }
    })?;
    judge(search, batch)
}

fn judge(search: &Search<'_>, batch: Vec<(Candidate, Drawing)>) -> Result<(), Stop> {
    let lengths =
        search.budget.each(batch, |(candidate, drawing)| search.judge(candidate, drawing))?;
    let longest = lengths.iter().copied().max();
    search.finds.report(&search.budget, "trying placements", lengths.len(), longest.unwrap_or(0));
    Ok(())
}

/// Visits each way to go on from the `places` of the first pieces.
fn for_each_placement(
    cast: &Cast,
    shape: u64,
    places: &mut Vec<usize>,
    visit: &mut dyn FnMut(&[usize]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let index = places.len();
    let barred = if index < cast.pieces.len() {
        // Pieces with one role stand in ascending order.
        let twin = (0..index).rfind(|&earlier| cast.role(earlier) == cast.role(index));
        let below = twin.map_or(0, |twin| low_bits(places[twin]));
        places.iter().fold(below, |barred, place| barred | 1 << place)
    } else if index == cast.pieces.len() && cast.aim == Aim::Hero {
        1 << places[0]
    } else {
        return visit(places);
    };
    for square in ones(shape & !barred) {
        places.push(square);
        for_each_placement(cast, shape, places, visit)?;
        places.pop();
    }
    Ok(())
}
