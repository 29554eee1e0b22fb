//! The peers that are written in Rust: breadth-first search and A* for a swap of knights, as a
//! programmer would write them with the `pathfinding` crate.
//!
//! A set of squares is a bitboard: a `u64` with one bit for each square.

use kgraph::{Color, Setup};
use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::prelude::{Matrix, astar, bfs_reach, dijkstra_all};

/// The squares of the white knights, and the squares of the black ones.
type State = (u64, u64);

/// A puzzle in which white and black knights swap places, on up to 64 squares.
pub struct Swap {
    /// For each square, the squares that are a knight's move away.
    moves: Vec<u64>,
    start: State,
}

/// The squares of a bitboard, in rising order.
fn squares(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let square = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(square)
    })
}

impl Swap {
    pub fn new(setup: &Setup) -> Self {
        let graph = setup.move_graph().expect("the board is small");
        let army = |color: Color| {
            setup
                .board()
                .squares()
                .enumerate()
                .filter(|&(_, square)| {
                    setup.piece_at(square).is_some_and(|piece| piece.color == Some(color))
                })
                .map(|(index, _)| 1 << index)
                .sum()
        };
        let moves = graph
            .node_indices()
            .map(|node| graph.neighbors(node).map(|next| 1 << next.index()).sum())
            .collect();
        Self { moves, start: (army(Color::White), army(Color::Black)) }
    }

    fn successors(&self, (white, black): State) -> impl Iterator<Item = State> {
        squares(white | black).flat_map(move |from| {
            let changes =
                squares(self.moves[from] & !(white | black)).map(move |to| 1 << from | 1 << to);
            changes.map(move |change: u64| {
                if white >> from & 1 == 1 {
                    (white ^ change, black)
                } else {
                    (white, black ^ change)
                }
            })
        })
    }

    /// Counts the reachable positions, by breadth-first search.
    pub fn census(&self) -> usize {
        bfs_reach(self.start, |&state| self.successors(state)).count()
    }

    /// The length of a shortest solution, by A*. The heuristic is the assignment bound: the least
    /// total distance over all ways to match an army's knights to its targets. It is cached for
    /// each placement of an army.
    pub fn shortest(&self) -> Option<i32> {
        // A square that cannot be reached gets a distance of 1,000.
        let distances_from = |source: usize| {
            let reached =
                dijkstra_all(&source, |&square| squares(self.moves[square]).map(|next| (next, 1)));
            (0..self.moves.len())
                .map(|square| {
                    if square == source {
                        0
                    } else {
                        reached.get(&square).map_or(1000, |&(_, distance)| distance)
                    }
                })
                .collect()
        };
        let distances: Vec<Vec<i32>> = (0..self.moves.len()).map(distances_from).collect();
        let goal = (self.start.1, self.start.0);
        let mut cache = foldhash::HashMap::default();
        let mut assignment = |army: u64, targets: u64| {
            let rows = squares(army).map(|square| {
                squares(targets).map(|target| distances[square][target]).collect::<Vec<_>>()
            });
            *cache.entry((army, targets)).or_insert_with(|| {
                kuhn_munkres_min(&Matrix::from_rows(rows).expect("the rows are equal")).0
            })
        };
        let bound = |&(white, black): &State| assignment(white, goal.0) + assignment(black, goal.1);
        astar(
            &self.start,
            |&state| self.successors(state).map(|next| (next, 1)),
            bound,
            |&state| state == goal,
        )
        .map(|(_, length)| length)
    }
}
