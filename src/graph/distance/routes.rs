//! Shortest paths, from any way of telling how far a square is from the target.

use foldhash::{HashMap, HashMapExt};
use num_bigint::BigUint;

use super::course::Course;
use crate::board::Square;
use crate::error::Error;

pub(super) const LONGEST_PATH: u64 = 100_000;
const LONGEST_COUNTED: u64 = 10_000;
/// Counting gives up after looking at this many squares, which takes about a second.
const COUNTING_EFFORT: usize = 12_000_000;

pub(super) struct Routes<'a> {
    pub course: &'a Course,
    /// A square's distance from the target.
    pub remaining: &'a dyn Fn(Square) -> Option<u64>,
    pub from: Square,
    pub distance: u64,
}

impl Routes<'_> {
    /// The neighbours of `from` that are `left` moves from the target.
    fn onward(&self, from: Square, left: u64) -> impl Iterator<Item = Square> {
        self.course.reach(from).filter(move |&square| (self.remaining)(square) == Some(left))
    }

    pub fn first(&self) -> Option<Vec<Square>> {
        let mut path = vec![self.from];
        for left in (0..Some(self.distance).filter(|&distance| distance <= LONGEST_PATH)?).rev() {
            path.push(self.onward(path[path.len() - 1], left).next()?);
        }
        Some(path)
    }

    pub fn count(&self) -> Option<BigUint> {
        let mut effort = COUNTING_EFFORT;
        let mut ways: HashMap<Square, BigUint> = [(self.from, 1_u8.into())].into_iter().collect();
        for left in (0..Some(self.distance).filter(|&distance| distance <= LONGEST_COUNTED)?).rev()
        {
            let mut next: HashMap<Square, BigUint> = HashMap::with_capacity(ways.len());
            for (&from, count) in &ways {
                for square in self.course.reach(from) {
                    effort = effort.checked_sub(1)?;
                    if (self.remaining)(square) == Some(left) {
                        *next.entry(square).or_default() += count;
                    }
                }
            }
            ways = next;
        }
        ways.into_values().next()
    }

    /// Every path, unless they have more than `most` squares between them.
    pub fn all(&self, most: u64) -> Result<Vec<Vec<Square>>, Error> {
        if self.count().is_none_or(|count| count * (self.distance + 1) > most.into()) {
            return Err(Error::too_large(
                format!("the shortest paths have more than {most} squares between them"),
                "ask for one path and their number instead",
            ));
        }
        let mut paths = Vec::new();
        let mut path = Vec::new();
        let mut untried = vec![(0, self.from)];
        while let Some((depth, square)) = untried.pop() {
            path.truncate(depth);
            path.push(square);
            match self.distance.checked_sub(path.len() as u64) {
                Some(left) => untried.extend(
                    self.onward(square, left)
                        .map(|next| (depth + 1, next))
                        .collect::<Vec<_>>()
                        .into_iter()
                        .rev(),
                ),
                None => paths.push(path.clone()),
            }
        }
        Ok(paths)
    }
}
