//! Distances by depth-first search with iterative deepening.
//!
//! Each round follows paths from the source up to a limit on their moves, and the next round allows
//! one move more. So the round in which a square is first reached gives its distance. The search
//! ends when a round reaches the target, or no new square.
//!
//! Following every path would take exponential time. A path is dropped if it reaches a square later
//! than some other path did, or as soon as another of the same round. It could only repeat that
//! other path's work.

use super::grid::DistanceGrid;
use super::mover::Mover;
use crate::board::{Adjacency, Square, UNREACHED};
use crate::error::Error;
use crate::limits::{Budget, Stop};
use crate::number::fit;
use crate::remedy::Remedy;

const MAX_SQUARES: usize = 10_000;
/// The limits are checked once in this many steps of the search.
const STEPS_PER_CHECK: usize = 1 << 16;

/// The distances from `source`. It stops early on reaching a `target`, which is the only obstacle
/// that it lands on.
pub(super) fn search(
    mover: &Mover,
    source: Square,
    target: Option<Square>,
    budget: &Budget,
) -> Result<DistanceGrid, Error> {
    let Some(board) = mover.terrain.board().filter(|board| board.square_count() <= MAX_SQUARES)
    else {
        return Err(Error::too_large(
            "backtracking takes up to 10,000 squares or vertices",
            Remedy::UseDefaultMethod.then(", or breadth-first search"),
        ));
    };
    board.check_edges(&[mover.movement])?;
    let mut graph = Adjacency::with_capacity(board.square_count(), 0);
    let mut lease = budget.lease(0)?;
    for square in board.squares() {
        budget.check()?;
        graph.push(mover.moves(square, target).filter_map(|to| board.index_of(to)));
        lease.grow(2 * size_of::<u32>() * graph.degree(graph.len() - 1))?;
    }
    let source = board.require(source)?;
    let target = target.map(|target| board.require(target)).transpose()?;

    let mut search = DepthLimitedSearch {
        is_on_path: vec![false; graph.len()],
        soonest: vec![SoonestVisit { moves: UNREACHED, round: 0 }; graph.len()],
        graph,
    };
    search.soonest[source].moves = 0;
    for limit in 1.. {
        let has_reached_target = target.is_some_and(|node| search.soonest[node].moves != UNREACHED);
        if has_reached_target || search.run_round(source, limit, budget)? == 0 {
            break;
        }
    }

    let mut grid = DistanceGrid::new(board, 0, budget)?;
    for (square, visit) in board.squares().zip(&search.soonest) {
        if visit.moves != UNREACHED {
            grid.set(square, visit.moves);
        }
    }
    Ok(grid)
}

/// The shortest path that has reached a square so far.
#[derive(Clone, Copy)]
struct SoonestVisit {
    moves: u32,
    /// The limit of the last round in which so short a path reached it.
    round: u32,
}

/// One square of the path that is being followed.
#[derive(Clone, Copy)]
struct PathEntry {
    square: usize,
    neighbours_tried: usize,
}

struct DepthLimitedSearch {
    graph: Adjacency,
    /// Set on the way down and cleared on return, so that a path never crosses itself.
    is_on_path: Vec<bool>,
    soonest: Vec<SoonestVisit>,
}

impl DepthLimitedSearch {
    /// Follows the paths of up to `limit` moves, and returns how many squares were reached for the
    /// first time.
    fn run_round(&mut self, source: usize, limit: u32, budget: &Budget) -> Result<usize, Stop> {
        // The stack is explicit, because a path can be thousands of squares long.
        let mut path = vec![PathEntry { square: source, neighbours_tried: 0 }];
        self.is_on_path[source] = true;
        let mut new_squares = 0;
        let mut steps = 0_usize;
        while let Some(&PathEntry { square, neighbours_tried }) = path.last() {
            if steps.is_multiple_of(STEPS_PER_CHECK) {
                budget.check()?;
            }
            steps += 1;
            // This is the number of moves to any neighbour of `square`.
            let moves: u32 = fit(path.len());
            let next =
                if moves <= limit { self.graph.neighbour(square, neighbours_tried) } else { None };
            let Some(next) = next else {
                self.is_on_path[square] = false;
                path.pop();
                continue;
            };
            path[moves as usize - 1].neighbours_tried += 1;
            let soonest = self.soonest[next];
            let is_worth_following =
                moves < soonest.moves || (moves == soonest.moves && soonest.round < limit);
            if !self.is_on_path[next] && is_worth_following {
                if soonest.moves == UNREACHED {
                    new_squares += 1;
                }
                self.soonest[next] = SoonestVisit { moves, round: limit };
                self.is_on_path[next] = true;
                path.push(PathEntry { square: next, neighbours_tried: 0 });
            }
        }
        Ok(new_squares)
    }
}
