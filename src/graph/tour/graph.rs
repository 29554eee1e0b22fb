//! The graph that a tour covers, and where the tour begins and ends.
//!
//! Nodes are the board's squares, numbered in reading order. If the graph is bipartite, its two
//! *sides* are the sets of squares that every move goes between. For a knight they are the colours.

use itertools::Itertools;

use crate::board::{Adjacency, Board, MoveTable, Movement, Square};

/// How a tour begins and ends. A `last` square is given only together with a `first`.
#[derive(Debug, Clone, Copy)]
pub(super) enum Ends {
    Closed,
    Open { first: Option<usize>, last: Option<usize> },
}

pub(super) struct TourGraph {
    pub moves: Adjacency,
    pub squares: Vec<Square>,
    /// Each node's side, if the graph is bipartite.
    sides: Option<Vec<bool>>,
    /// The side with more squares, or `false` if they have equally many.
    larger_side: bool,
    /// Whether the squares' files and ranks say where they are. Those of a graph's vertices do not.
    is_on_grid: bool,
}

impl TourGraph {
    pub fn new(board: &Board, movement: Movement) -> Self {
        let squares = board.squares().collect_vec();
        let MoveTable { steps: moves, mut sides, .. } = MoveTable::new(board, movement);
        if board.changes_color(movement) {
            sides = Some(squares.iter().map(|square| square.is_dark()).collect());
        }
        let larger_side = 2 * sides.iter().flatten().filter(|&&side| side).count() > squares.len();
        Self { moves, squares, sides, larger_side, is_on_grid: !board.is_graph() }
    }

    pub fn len(&self) -> usize {
        self.squares.len()
    }

    pub fn squares_of(&self, nodes: &[usize]) -> Vec<Square> {
        nodes.iter().map(|&node| self.squares[node]).collect()
    }

    /// 1 for a square of one side, and -1 for a square of the other. It is 0 if there are no sides.
    pub fn sign(&self, node: usize) -> i32 {
        self.sides.as_ref().map_or(0, |sides| if sides[node] { 1 } else { -1 })
    }

    pub fn is_on_larger_side(&self, node: usize) -> bool {
        self.sides.as_ref().is_none_or(|sides| sides[node] == self.larger_side)
    }

    /// Whether the sides allow a walk of exactly this many `moves` between two squares.
    pub fn parity_allows(&self, one: usize, other: usize, moves: usize) -> bool {
        self.sides
            .as_ref()
            .is_none_or(|sides| (sides[one] == sides[other]) == moves.is_multiple_of(2))
    }

    /// Whether the sides allow a tour to begin or end on `node`.
    pub fn may_end(&self, node: usize) -> bool {
        self.len().is_multiple_of(2) || self.is_on_larger_side(node)
    }

    /// Two nodes that are far apart: the farthest from node 0, and the farthest from that one.
    fn far_ends(&self) -> [usize; 2] {
        let farthest = |from| self.moves.distances([from]).iter().position_max().unwrap_or(0);
        let first = farthest(0);
        [first, farthest(first)]
    }

    /// Orders of the nodes in which neighbours tend to be close together: rank by rank and file by
    /// file, or on a graph its own order and breadth first from either end. The graph must be
    /// connected.
    pub fn sweep_orders(&self) -> Vec<Vec<usize>> {
        if !self.is_on_grid {
            let breadth_first = |root: usize| {
                let others = self.moves.spanning_tree(root).into_iter().map(|(node, _)| node);
                [root].into_iter().chain(others).collect()
            };
            let own = self.moves.nodes().collect();
            return self.far_ends().map(breadth_first).into_iter().chain([own]).collect();
        }
        let keys: [fn(Square) -> (i64, i64); 2] =
            [|square| (square.rank, square.file), |square| (square.file, square.rank)];
        keys.map(|key| self.moves.nodes().sorted_by_key(|&node| key(self.squares[node])).collect())
            .into()
    }

    /// For each square, a number that is greater the nearer it is to the middle of the board. The
    /// searches prefer low numbers, because a tour is found most easily from the rim inwards.
    pub fn nearness_to_middle(&self) -> Vec<i64> {
        if !self.is_on_grid {
            let [one, other] = self.far_ends().map(|end| self.moves.distances([end]));
            return one.into_iter().zip(other).map(|(a, b)| -i64::from(a.max(b))).collect();
        }
        // This is twice the middle, so that it is a whole number.
        let middle = |coordinate: fn(&Square) -> i64| {
            let range = self.squares.iter().map(coordinate).minmax().into_option();
            range.map_or(0, |(low, high)| low + high)
        };
        let file = middle(|square| square.file);
        let rank = middle(|square| square.rank);
        let nearness =
            |square: &Square| -(2 * square.file - file).pow(2) - (2 * square.rank - rank).pow(2);
        self.squares.iter().map(nearness).collect()
    }
}
