//! Where one piece can go: a terrain, its movement, and any pieces in its way.

use itertools::{Either, Itertools};

use super::Terrain;
use super::obstacles::Obstacles;
use crate::board::{Movement, Square};

#[derive(Debug)]
pub(super) struct Course {
    pub terrain: Terrain,
    pub movement: Movement,
    pub obstacles: Obstacles,
    directions: Vec<(i64, i64)>,
}

impl Course {
    pub fn new(terrain: Terrain, movement: Movement, obstacles: Obstacles) -> Self {
        Self { terrain, movement, obstacles, directions: movement.directions() }
    }

    /// Whether a move is a fixed offset between any two squares, as the fast searches need.
    pub fn is_flat(&self) -> bool {
        self.terrain.wrapped_board().is_none() && self.obstacles.is_empty()
    }

    /// Whether every move goes from a dark square to a light one, or back.
    pub fn changes_color(&self) -> bool {
        match self.terrain.wrapped_board() {
            Some(board) => self.movement.changes_color(board),
            None => self.movement.has_odd_leaps(),
        }
    }

    /// The squares in sight of `from`: a ray ends on its first piece. On a wrapped board one may
    /// come twice.
    pub fn rays(&self, from: Square) -> impl Iterator<Item = Square> {
        let is_occupied = |square: Square| self.obstacles.is_occupied(square);
        let ray =
            move |&direction| self.movement.ray_among(&self.terrain, from, direction, is_occupied);
        self.directions.iter().rev().flat_map(ray)
    }

    /// The same with each square once.
    #[inline]
    pub fn reach(&self, from: Square) -> impl Iterator<Item = Square> {
        if self.terrain.wrapped_board().is_some() {
            return Either::Left(Either::Left(self.rays(from).sorted_unstable().dedup()));
        }
        if self.movement.slides() {
            return Either::Left(Either::Right(self.rays(from)));
        }
        // Counting a leaper's paths spends its time here.
        let landings = self.directions.iter().rev().map(move |&leap| from.offset(leap));
        Either::Right(landings.filter(|&square| self.terrain.contains(square)))
    }

    /// Where it can land from `from`, on a way that may have an obstacle at its `end`.
    pub fn moves(&self, from: Square, end: Option<Square>) -> impl Iterator<Item = Square> {
        self.reach(from).filter(move |&to| self.obstacles.is_free(to) || Some(to) == end)
    }
}
