//! Finds, counts and lists shortest paths, given each square's distance from the target.
//!
//! A path is a shortest one just if each of its moves brings it one nearer to the target. So no
//! further search is needed, and it makes no difference whether the distances come from a grid or
//! from a formula.

use foldhash::{HashMap, HashMapExt};
use num_bigint::BigUint;

use super::mover::Mover;
use crate::board::Square;
use crate::error::Error;
use crate::limits::Budget;
use crate::number::fit;
use crate::remedy::Remedy;

/// A path of more moves than this is not written out.
pub(super) const MAX_PATH_MOVES: u64 = 100_000;
/// Paths of more moves than this are not counted.
const MAX_COUNTED_MOVES: u64 = 10_000;
/// Counting gives up after looking at this many moves, which takes about a second.
const COUNTING_EFFORT: usize = 12_000_000;
/// Paths are not listed if they have more squares than this in all.
const MAX_LISTED_SQUARES: u64 = 5_000_000;

/// The memory that a listed path takes besides its squares.
const BYTES_PER_PATH: usize = 64;

/// The shortest paths from one square to a target that can be reached.
pub(super) struct ShortestPaths<'a> {
    pub mover: &'a Mover,
    /// It must be exact for the squares of the shortest paths, and never too low for others.
    pub distance_to_target: &'a dyn Fn(Square) -> Option<u64>,
    pub from: Square,
    /// The distance of `from`.
    pub distance: u64,
    pub budget: &'a Budget,
}

impl ShortestPaths<'_> {
    /// The neighbours of `from` that are `moves_left` from the target.
    fn next_squares(&self, from: Square, moves_left: u64) -> impl Iterator<Item = Square> {
        let is_next = move |&square: &Square| (self.distance_to_target)(square) == Some(moves_left);
        self.mover.in_sight(from).filter(is_next)
    }

    /// One shortest path, unless it is too long to write out.
    pub fn first(&self) -> Option<Vec<Square>> {
        if self.distance > MAX_PATH_MOVES {
            return None;
        }
        let mut path = vec![self.from];
        for moves_left in (0..self.distance).rev() {
            path.push(self.next_squares(path[path.len() - 1], moves_left).next()?);
        }
        Some(path)
    }

    /// The number of shortest paths, unless counting them takes too long or would pass a limit.
    ///
    /// It goes towards the target one move at a time, and keeps the number of paths to each square
    /// at that distance.
    pub fn count(&self) -> Option<BigUint> {
        if self.distance > MAX_COUNTED_MOVES {
            return None;
        }
        let mut lease = self.budget.lease(0).ok()?;
        let mut effort_left = COUNTING_EFFORT;
        let mut layer: HashMap<Square, BigUint> = [(self.from, 1_u8.into())].into_iter().collect();
        for moves_left in (0..self.distance).rev() {
            let mut next_layer: HashMap<Square, BigUint> = HashMap::with_capacity(layer.len());
            self.budget.check().ok()?;
            for (&from, paths) in &layer {
                // The tables may have twice the room that they use.
                let entry_bytes =
                    2 * size_of::<(Square, BigUint)>() + fit::<usize, _>(paths.bits() / 8);
                lease.resize((layer.len() + next_layer.len()) * entry_bytes).ok()?;
                for square in self.mover.in_sight(from) {
                    effort_left = effort_left.checked_sub(1)?;
                    if (self.distance_to_target)(square) == Some(moves_left) {
                        *next_layer.entry(square).or_default() += paths;
                    }
                }
            }
            layer = next_layer;
        }
        // Only the target is left.
        layer.into_values().next()
    }

    /// Every shortest path. They are counted first, so that too many are refused at once.
    pub fn all(&self) -> Result<Vec<Vec<Square>>, Error> {
        let squares_per_path = self.distance + 1;
        let squares = self.count().and_then(|count| u64::try_from(count * squares_per_path).ok());
        self.budget.check()?;
        let Some(squares) = squares.filter(|&squares| squares <= MAX_LISTED_SQUARES) else {
            return Err(Error::too_large(
                format!(
                    "the shortest paths have more than {MAX_LISTED_SQUARES} steps between them"
                ),
                Remedy::OmitAllPaths,
            ));
        };
        let count = squares / squares_per_path;
        let bytes = fit::<usize, _>(squares) * size_of::<Square>()
            + fit::<usize, _>(count) * BYTES_PER_PATH;
        let _lease = self.budget.require(bytes, "listing these paths")?;

        let mut paths = Vec::new();
        let mut path = Vec::new();
        // A depth-first search. Each entry is a square, after the index that it gets in the path.
        let mut stack = vec![(0, self.from)];
        while let Some((index, square)) = stack.pop() {
            path.truncate(index);
            path.push(square);
            if let Some(moves_left) = self.distance.checked_sub(path.len() as u64) {
                let next_squares: Vec<Square> = self.next_squares(square, moves_left).collect();
                stack.extend(next_squares.into_iter().rev().map(|next| (index + 1, next)));
            } else {
                self.budget.check()?;
                paths.push(path.clone());
            }
        }
        Ok(paths)
    }
}
