//! Shortest paths, from any way of telling how far a square is from the target.

use foldhash::{HashMap, HashMapExt};
use num_bigint::BigUint;

use super::course::Course;
use crate::board::Square;
use crate::error::Error;
use crate::limits::Budget;
use crate::number::fit;
use crate::remedy::Remedy;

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
    pub budget: &'a Budget,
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

    /// The number of shortest paths, unless that takes too long or would pass a limit.
    pub fn count(&self) -> Option<BigUint> {
        let mut lease = self.budget.lease(0).ok()?;
        let mut effort = COUNTING_EFFORT;
        let mut ways: HashMap<Square, BigUint> = [(self.from, 1_u8.into())].into_iter().collect();
        for left in (0..Some(self.distance).filter(|&distance| distance <= LONGEST_COUNTED)?).rev()
        {
            let mut next: HashMap<Square, BigUint> = HashMap::with_capacity(ways.len());
            self.budget.check().ok()?;
            for (&from, count) in &ways {
                // The tables may have twice the room that they use.
                let entry_bytes =
                    2 * size_of::<(Square, BigUint)>() + fit::<usize, _>(count.bits() / 8);
                lease.resize((ways.len() + next.len()) * entry_bytes).ok()?;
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
        let squares =
            self.count().and_then(|count| u64::try_from(count * (self.distance + 1)).ok());
        self.budget.check()?;
        let Some(squares) = squares.filter(|&squares| squares <= most) else {
            return Err(Error::too_large(
                format!("the shortest paths have more than {most} squares between them"),
                Remedy::OmitAllPaths,
            ));
        };
        let count = squares / (self.distance + 1);
        let bytes = fit::<usize, _>(squares) * size_of::<Square>() + fit::<usize, _>(count) * 64;
        let _lease = self.budget.require(bytes, "listing these paths")?;
        let mut paths = Vec::new();
        let mut path = Vec::new();
        let mut untried = vec![(0, self.from)];
        while let Some((depth, square)) = untried.pop() {
            path.truncate(depth);
            path.push(square);
            if let Some(left) = self.distance.checked_sub(path.len() as u64) {
                let onward: Vec<Square> = self.onward(square, left).collect();
                untried.extend(onward.into_iter().rev().map(|next| (depth + 1, next)));
            } else {
                self.budget.check()?;
                paths.push(path.clone());
            }
        }
        Ok(paths)
    }
}
