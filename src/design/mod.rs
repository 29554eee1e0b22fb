//! Finds the hardest puzzles on a board, or a pack of levels.

mod cast;
mod casting;
mod climb;
mod confirm;
mod drawing;
mod finds;
mod lanes;
mod levels;
mod listing;
mod options;
mod podium;
mod results;
mod search;
mod shapes;
mod solving;
mod states;
mod sweep;

use std::sync::Arc;
use std::time::Duration;

pub use options::{DesignGoal, DesignOptions};
pub use results::{Design, Designs, Level};

use crate::board::Board;
use crate::error::Error;
use crate::limits::{Budget, Stop};
use crate::number::fit;
use cast::Cast;
use finds::{Finds, Keeper};
use search::{Reach, Search};
use shapes::Arena;
use solving::Fault;

/// How long local searches run in all, if no time limit is given.
const LOCAL_SEARCH_TIME: Duration = Duration::from_secs(10);

/// Finds the puzzles with the longest shortest solutions, or levels of rising difficulty.
///
/// It tries every placement if that looks like taking no more than the time limit, or a few
/// minutes without one. Otherwise it searches locally until the time limit, or for 10 seconds.
///
/// ```
/// let designs = kgraph::design(&"3x4".parse()?, &kgraph::DesignOptions::new(3, 3))?;
/// assert_eq!((designs.puzzles[0].length, designs.stopped), (26, None));
/// # Ok::<(), kgraph::Error>(())
/// ```
///
/// # Errors
/// If a swap's armies are unequal, the pieces do not fit, the board has more than 64 squares, or
/// the options conflict. It is an internal error if [`solve`](crate::solve) meets one, or
/// disagrees with a length.
pub fn design(board: &Board, options: &DesignOptions) -> Result<Designs, Error> {
    let board = &options.checked_board(board)?;
    let cast = Arc::new(Cast::new(board, options)?);
    let arena = Arena::new(board, &cast, options.sizes().is_some());
    let budget = Budget::new(&options.limits);
    let finds = Finds::new(options, &cast, board, &budget)?;
    let fault = Fault::default();
    // Levels are rated in the second half of the time.
    let searching = budget.first_part(if options.levels.is_some() { 2 } else { 1 });
    let mut stopped = search_each_size(&arena, &cast, options, &searching, &finds, &fault).err();
    let mut is_truncated = false;
    let puzzles = match finds.keeper {
        Keeper::Podium(podium) => {
            is_truncated = podium.is_truncated();
            let puzzles = podium.into_designs(&cast);
            // Only the sweep finds lengths without `solve`. Levels are solved as they are rated.
            if cast.is_plain_swap() {
                let budget = budget.with_timeout(Some(confirm::TIME_ALLOWED));
                confirm::confirm_lengths(&puzzles, &budget)?;
            }
            puzzles
        }
        Keeper::Pool(pool) => {
            let rating = budget.or_moment();
            let (levels, stop) = levels::pack(pool, &arena, &cast, options, rating, &fault);
            stopped = if stopped == Some(Stop::Interrupt) { stopped } else { stop.or(stopped) };
            levels
        }
    };
    fault.into_result()?;
    Ok(Designs { puzzles, stopped, is_truncated, metric: options.metric, shard: options.shard })
}

/// Fails with what kept it from trying every candidate.
fn search_each_size(
    arena: &Arena<'_>,
    cast: &Cast,
    options: &DesignOptions,
    budget: &Budget,
    finds: &Finds,
    fault: &Fault,
) -> Result<(), Stop> {
    let whole = arena.squares.len();
    let sizes = options.sizes().unwrap_or(whole..=whole);
    let parts = sizes.clone().count();
    let mut ending = Ok(());
    for (done, size) in sizes.enumerate() {
        let budget = budget.first_part(parts - done);
        let search = Search { arena, cast, options, size, parts, budget, finds, fault };
        let reach = if cast.is_plain_swap() { sweep::run(&search) } else { listing::run(&search) };
        ending = match reach {
            Ok(Reach::Swept) => ending,
            Ok(Reach::OutOfReach) | Err(Stop::Memory | Stop::Size) => {
                let budget = search.budget.or_timeout(LOCAL_SEARCH_TIME / fit::<u32, _>(parts));
                match climb::run(&Search { budget, ..search }) {
                    // More memory, and not more time, would have let every placement be tried.
                    Stop::Timeout if matches!(reach, Err(Stop::Memory)) => Err(Stop::Memory),
                    stop => Err(stop),
                }
            }
            Err(stop) => Err(stop),
        };
    }
    ending
}
