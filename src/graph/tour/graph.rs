//! The graph that a tour covers, and where the tour begins and ends.

use itertools::Itertools;

use crate::board::{Adjacency, Board, MoveTable, Movement, Square};

/// How a tour begins and ends. A `last` square comes only with a `first`.
#[derive(Debug, Clone, Copy)]
pub(super) enum Ends {
    Joined,
    Open { first: Option<usize>, last: Option<usize> },
}

pub(super) struct TourGraph {
    pub moves: Adjacency,
    pub squares: Vec<Square>,
    /// Two sides that every move crosses between, if there are such: for a knight, the colours.
    sides: Option<Vec<bool>>,
    /// The side with more squares; `false` if they are equal.
    commoner: bool,
}

impl TourGraph {
    pub fn new(board: &Board, movement: Movement) -> Self {
        let squares = board.squares().collect_vec();
        let MoveTable { steps: moves, mut sides, .. } = MoveTable::new(board, movement);
        if movement.changes_color(board) {
            sides = Some(squares.iter().map(|square| square.is_dark()).collect());
        }
        let commoner = 2 * sides.iter().flatten().filter(|&&side| side).count() > squares.len();
        Self { moves, squares, sides, commoner }
    }

    pub fn len(&self) -> usize {
        self.squares.len()
    }

    /// 1 for a square of one side and -1 for the other; 0 if there are no sides.
    pub fn shade(&self, node: usize) -> i32 {
        self.sides.as_ref().map_or(0, |sides| if sides[node] { 1 } else { -1 })
    }

    pub fn is_on_commoner_side(&self, node: usize) -> bool {
        self.sides.as_ref().is_none_or(|sides| sides[node] == self.commoner)
    }

    /// Whether the sides allow a way of so many `moves` between two squares.
    pub fn parity_allows(&self, one: usize, other: usize, moves: usize) -> bool {
        self.sides
            .as_ref()
            .is_none_or(|sides| (sides[one] == sides[other]) == moves.is_multiple_of(2))
    }

    /// Whether the sides allow a tour to begin or end there.
    pub fn may_end(&self, node: usize) -> bool {
        self.len().is_multiple_of(2) || self.is_on_commoner_side(node)
    }

    /// For each square, how near the middle of the board it is. Tours go best from the rim inwards.
    pub fn centrality(&self) -> Vec<i64> {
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
