//! Searches of a part of a large board that provably holds every shortest path.

use super::field::Field;
use super::terrain::{Frame, Terrain};
use crate::board::{Board, Movement, Square};
use crate::error::Error;
use crate::limits::Budget;
use crate::number::fit;
use crate::remedy::{Help, Remedy};

/// On a board too large to store, a search has this range and these legs at most.
const RANGE: u64 = 1000;
const LONGEST_LEG: i64 = 20;
/// With up to this many cells, a complete field is cheap and serves later queries too.
pub(super) const SMALL_BOARD: usize = 1 << 14;

/// Searches ever larger parts of a large board. `None` if that would cost about as much as
/// searching it all.
pub(super) fn nearby(
    board: &Board,
    movement: Movement,
    source: Square,
    target: Square,
    budget: &Budget,
) -> Result<Option<Field>, Error> {
    let cells = board.files() * board.ranks();
    let leg = longest_leg(movement);
    let gap: i64 = fit(source.file.abs_diff(target.file).min(source.rank.abs_diff(target.rank)));
    let mut margin = 4 * leg;
    while cells > SMALL_BOARD && !movement.slides() {
        let window = Frame::of(board).around([source, target], (margin, margin));
        let (files, ranks) = window.sides();
        if fit::<usize, _>(files * ranks) > cells / 16 {
            break;
        }
        let part = board.part(window.low, fit(files), fit(ranks));
        let field = search(window, &part, movement, [source, target], budget)?;
        let needed = field.at(target).map_or(2 * margin, |distance| stray(distance, leg, gap));
        if needed <= margin {
            return Ok(Some(field));
        }
        margin = needed;
    }
    Ok(None)
}

/// Searches a terrain that is too large to store.
pub(super) fn in_vast(
    terrain: &Terrain,
    movement: Movement,
    source: Square,
    target: Square,
    budget: &Budget,
) -> Result<Field, Error> {
    let ends = [source, target];
    let leg = longest_leg(movement);
    let across = source.file.abs_diff(target.file);
    let up = source.rank.abs_diff(target.rank);
    if movement.slides() || leg > LONGEST_LEG || across.max(up) > RANGE {
        return Err(out_of_range());
    }
    let within = |window: Frame| {
        let part = window.board().map_err(|_| out_of_range())?;
        let holes = terrain.far_holes().filter(|&hole| window.contains(hole));
        search(window, &part.without(holes.map(|hole| window.local(hole))), movement, ends, budget)
    };
    // If there is any way, its leaps can be ordered to stay within four legs of the straight
    // line (Steinitz's lemma). The rest of the margin is room to get clear of an edge,
    // or to turn in a strip.
    let clearance = 12 * leg + 2 * leg * leg;
    let near = terrain.frame.around(ends, (clearance, clearance));
    let mut field = within(near)?;
    if field.at(target).is_none() && terrain.far_holes().any(|hole| near.contains(hole)) {
        // Whatever goes farther out than this can be done in the clear ring round all the holes.
        let all = terrain.far_holes().chain(ends);
        field = within(terrain.frame.around(all, (clearance, clearance)))?;
    }
    let Some(distance) = field.at(target) else { return Ok(field) };
    let stray = |gap: u64| stray(distance, leg, fit(gap));
    if stray(across.min(up)) <= clearance {
        return Ok(field);
    }
    within(terrain.frame.around(ends, (stray(across), stray(up))))
}

fn out_of_range() -> Error {
    Error::too_large(
        "this query is out of range on a board larger than 4096x4096",
        Help::from(
            "there a search takes kings and leapers with legs up to 20, and squares and holes up \
             to 1000 files and ranks apart; without holes, a knight has no limit if you ",
        )
        .then(Remedy::UseDefaultMethod),
    )
}

/// Searches `part`, which stands for the squares of `window`.
fn search(
    window: Frame,
    part: &Board,
    movement: Movement,
    [source, target]: [Square; 2],
    budget: &Budget,
) -> Result<Field, Error> {
    let (source, target) = (window.local(source), window.local(target));
    Ok(Field::search(part, movement, source, Some(target), budget)?.moved_to(window))
}

fn longest_leg(movement: Movement) -> i64 {
    movement.directions().iter().map(|&(files, _)| files).fold(1, i64::max)
}

/// How far outside a `gap` a path of `distance` leaps can go, and still get back in time.
fn stray(distance: u64, leg: i64, gap: i64) -> i64 {
    (fit::<i64, _>(distance) * leg - gap) / 2
}
