//! The piece whose distances are measured, and where it can go from any square.
//!
//! Its moves are worked out as they are needed, because the board may be too large for a table.

use itertools::{Either, Itertools};

use super::obstacles::Obstacles;
use super::terrain::Terrain;
use crate::board::{Board, Movement, Square};

#[derive(Debug)]
pub(super) struct Mover {
    pub terrain: Terrain,
    pub movement: Movement,
    pub obstacles: Obstacles,
    directions: Vec<(i64, i64)>,
}

impl Mover {
    pub fn new(terrain: Terrain, movement: Movement, obstacles: Obstacles) -> Self {
        let (movement, directions) = match terrain.graph() {
            Some(graph) => (graph.meaning_of(movement), Vec::new()),
            None => (movement, movement.directions()),
        };
        Self { terrain, movement, obstacles, directions }
    }

    /// Whether the board is a grid with no wrap and no obstacle. Each direction is then the same
    /// offset from every square, which the fast methods need.
    pub fn moves_by_offsets(&self) -> bool {
        self.board_without_offsets().is_none() && self.obstacles.is_empty()
    }

    /// The board, if it is wrapped or a graph, so that it must be asked where a move leads.
    #[inline]
    fn board_without_offsets(&self) -> Option<&Board> {
        self.terrain.wrapped_board().or(self.terrain.graph())
    }

    /// Whether every move goes from a dark square to a light one, or back.
    pub fn changes_color(&self) -> bool {
        match self.board_without_offsets() {
            Some(board) => board.changes_color(self.movement),
            None => self.movement.has_odd_leaps(),
        }
    }

    /// The squares that the piece would attack from `from`. They include occupied and attacked
    /// squares, and a ray ends on the first piece that it meets.
    #[inline]
    pub fn in_sight(&self, from: Square) -> impl Iterator<Item = Square> {
        if self.board_without_offsets().is_some() {
            let each_once = self.in_sight_with_repeats(from).sorted_unstable().dedup();
            return Either::Left(Either::Left(each_once));
        }
        if self.movement.slides() {
            return Either::Left(Either::Right(self.in_sight_with_repeats(from)));
        }
        // Counting a leaper's paths spends its time here, so this case is kept plain.
        let landings = self.directions.iter().rev().map(move |&leap| from.offset(leap));
        Either::Right(landings.filter(|&square| self.terrain.contains(square)))
    }

    /// [`Self::in_sight`], but on a wrapped board a square comes once for each direction that leads
    /// to it.
    pub fn in_sight_with_repeats(&self, from: Square) -> impl Iterator<Item = Square> {
        let is_occupied = |square: Square| self.obstacles.is_occupied(square);
        let ray =
            move |&direction| self.movement.ray_among(&self.terrain, from, direction, is_occupied);
        match self.terrain.graph() {
            Some(graph) => Either::Left(graph.along_edges(self.movement, from)),
            None => Either::Right(self.directions.iter().rev().flat_map(ray)),
        }
    }

    /// The squares that it may land on from `from`: those that are free, and also `end`, where it
    /// may take a piece.
    pub fn moves(&self, from: Square, end: Option<Square>) -> impl Iterator<Item = Square> {
        self.in_sight(from).filter(move |&to| self.obstacles.is_free(to) || Some(to) == end)
    }
}
