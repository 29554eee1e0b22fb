//! Searches only a *window* of a large board: the rectangle around two squares, with a margin.
//!
//! A path within the window gives an upper bound on the distance. A leap covers at most its longest
//! *leg* along either axis, which is 2 for a knight. So the bound limits how far any shortest path
//! can stray from the two squares and still get back in time. If the margin is at least that wide,
//! the window holds every shortest path, and its answers are those of the whole board. Otherwise
//! the search is repeated in a wider window.

use super::bfs;
use super::frame::Frame;
use super::grid::DistanceGrid;
use super::terrain::Terrain;
use crate::board::{Board, Movement, Square};
use crate::error::Error;
use crate::limits::Budget;
use crate::number::fit;
use crate::remedy::{Help, Remedy};

/// On a board too large to store, the two squares may be this many files and ranks apart.
const MAX_GAP: u64 = 1000;
/// On such a board, a leap may have legs of this length.
const MAX_LEG: i64 = 20;
/// A board of up to this many cells is searched whole. That is cheap, and serves later queries too.
pub(super) const SMALL_BOARD_CELLS: usize = 1 << 14;

/// Searches ever wider windows of a stored board without wrap or obstacles. `None` if the whole
/// board should be searched instead, because it is small, the piece slides, or the window would
/// pass a sixteenth of it.
pub(super) fn search_nearby(
    board: &Board,
    movement: Movement,
    source: Square,
    target: Square,
    budget: &Budget,
) -> Result<Option<DistanceGrid>, Error> {
    let cells = board.files() * board.ranks();
    if cells <= SMALL_BOARD_CELLS || movement.slides() {
        return Ok(None);
    }
    let leg = longest_leg(movement);
    let smaller_gap = source.file.abs_diff(target.file).min(source.rank.abs_diff(target.rank));
    // This is only a first guess, which the loop widens if it has to.
    let mut margin = 4 * leg;
    loop {
        let window = Frame::of(board).around([source, target], (margin, margin));
        let (files, ranks) = window.sides();
        if fit::<usize, _>(files * ranks) > cells / 16 {
            return Ok(None);
        }
        let part = board.part(window.low, fit(files), fit(ranks));
        let grid = search_window(window, &part, movement, [source, target], budget)?;
        let needed = match grid.at(target) {
            Some(distance) => margin_needed(distance, leg, smaller_gap),
            None => 2 * margin,
        };
        if needed <= margin {
            return Ok(Some(grid));
        }
        margin = needed;
    }
}

/// Searches a terrain that is too large to store, and so cannot be searched whole.
///
/// It must be able to tell from a window that there is no path at all. Without holes, the leaps of
/// any path can be reordered to stay within four legs of the straight line, by Steinitz's lemma.
/// The first margin is that, with room to get clear of an edge or to turn in a strip.
pub(super) fn search_unstored(
    terrain: &Terrain,
    movement: Movement,
    source: Square,
    target: Square,
    budget: &Budget,
) -> Result<DistanceGrid, Error> {
    let ends = [source, target];
    let leg = longest_leg(movement);
    let file_gap = source.file.abs_diff(target.file);
    let rank_gap = source.rank.abs_diff(target.rank);
    if movement.slides() || leg > MAX_LEG || file_gap.max(rank_gap) > MAX_GAP {
        return Err(out_of_range());
    }
    let search = |window: Frame| {
        let rectangle = window.board().map_err(|_| out_of_range())?;
        let holes = terrain.unstored_holes().filter(|&hole| window.contains(hole));
        let part = rectangle.without(holes.map(|hole| window.local(hole)));
        search_window(window, &part, movement, ends, budget)
    };
    let margin = 12 * leg + 2 * leg * leg;
    let first_window = terrain.frame.around(ends, (margin, margin));
    let mut grid = search(first_window)?;
    if grid.at(target).is_none() && terrain.unstored_holes().any(|hole| first_window.contains(hole))
    {
        // The path may have to go round the holes. If it goes farther out than this window, that
        // part can be replaced by one in the clear ring around them all.
        let ends_and_holes = terrain.unstored_holes().chain(ends);
        grid = search(terrain.frame.around(ends_and_holes, (margin, margin)))?;
    }
    let Some(distance) = grid.at(target) else { return Ok(grid) };
    let needed = (margin_needed(distance, leg, file_gap), margin_needed(distance, leg, rank_gap));
    if needed.0.max(needed.1) <= margin {
        return Ok(grid);
    }
    search(terrain.frame.around(ends, needed))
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

/// Searches `part`, which is `window` cut out as a board of its own. The two squares and the result
/// use the names of the large board.
fn search_window(
    window: Frame,
    part: &Board,
    movement: Movement,
    [source, target]: [Square; 2],
    budget: &Budget,
) -> Result<DistanceGrid, Error> {
    let (source, target) = (window.local(source), window.local(target));
    Ok(bfs::search_by_offsets(part, movement, source, Some(target), budget)?.moved_to(window))
}

/// The most files that one move crosses. Movements are symmetric, so it is also the most ranks.
fn longest_leg(movement: Movement) -> i64 {
    movement.directions().iter().map(|&(files, _)| files).fold(1, i64::max)
}

/// How far a path of `distance` leaps can stray, along an axis on which its ends are `gap` apart.
/// It travels `distance * leg` at most, and has to cover the gap once and the detour twice.
fn margin_needed(distance: u64, leg: i64, gap: u64) -> i64 {
    (fit::<i64, _>(distance) * leg - fit::<i64, _>(gap)) / 2
}
