//! Distances by backtracking: depth-first search, deepened one move at a time.

use super::course::Course;
use super::field::Field;
use crate::board::{Adjacency, Square};
use crate::error::Error;
use crate::limits::{Budget, Stop};
use crate::remedy::Remedy;

const MAX_SQUARES: usize = 10_000;

fn too_large() -> Error {
    Error::too_large(
        "backtracking takes boards of up to 10,000 squares",
        Remedy::UseDefaultMethod.then(", or breadth-first search"),
    )
}

struct Backtracker {
    graph: Adjacency,
    /// Set on the way down and cleared on return, so that a path never crosses itself.
    visited: Vec<bool>,
    /// The fewest moves that each square has been reached in, and the last limit under which it
    /// was.
    best: Vec<(u32, u32)>,
    found_new: bool,
}

impl Backtracker {
    /// Follows every path of up to `limit` moves, except one that reaches a square no sooner
    /// than another did: it could only repeat that one's work.
    fn descend(&mut self, source: usize, limit: u32, budget: &Budget) -> Result<(), Stop> {
        // An explicit stack of (square, moves tried), as a path can be thousands of squares long.
        let mut path = vec![(source, 0)];
        self.visited[source] = true;
        let mut steps = 0_usize;
        while let Some(&(square, tried)) = path.last() {
            if steps.is_multiple_of(1 << 16) {
                budget.check()?;
            }
            steps += 1;
            let depth: u32 = crate::number::fit(path.len());
            let Some(next) = self.graph.neighbour(square, tried).filter(|_| depth <= limit) else {
                self.visited[square] = false;
                path.pop();
                continue;
            };
            path[depth as usize - 1].1 += 1;
            let (soonest, under) = self.best[next];
            if !self.visited[next] && (depth < soonest || (depth == soonest && under < limit)) {
                self.found_new |= soonest == u32::MAX;
                self.best[next] = (depth, limit);
                self.visited[next] = true;
                path.push((next, 0));
            }
        }
        Ok(())
    }
}

/// The distances from `source`, as far as `target` if there is one.
pub(super) fn search(
    course: &Course,
    source: Square,
    target: Option<Square>,
    budget: &Budget,
) -> Result<Field, Error> {
    let board = course.terrain.board().filter(|board| board.square_count() <= MAX_SQUARES);
    let board = board.ok_or_else(too_large)?;
    board.check_edges(&[course.movement])?;
    let mut graph = Adjacency::with_capacity(board.square_count(), 0);
    let mut lease = budget.lease(0)?;
    for square in board.squares() {
        budget.check()?;
        graph.push(course.moves(square, target).filter_map(|to| board.index_of(to)));
        lease.grow(2 * size_of::<u32>() * graph.degree(graph.len() - 1))?;
    }
    let source = board.require(source)?;
    let target = target.map(|target| board.require(target)).transpose()?;
    let mut search = Backtracker {
        visited: vec![false; graph.len()],
        best: vec![(u32::MAX, 0); graph.len()],
        found_new: true,
        graph,
    };
    search.best[source] = (0, 0);
    let mut limit = 0;
    while std::mem::take(&mut search.found_new)
        && target.is_none_or(|target| search.best[target].0 == u32::MAX)
    {
        limit += 1;
        search.descend(source, limit, budget)?;
    }
    let mut field = Field::new(board, 0, budget)?;
    for (square, &(distance, _)) in
        board.squares().zip(&search.best).filter(|(_, best)| best.0 != u32::MAX)
    {
        field.set(square, distance);
    }
    Ok(field)
}
