//! Counts the walks of a given length.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::Navigator;
use super::course::Course;
use crate::board::Square;
use crate::error::Error;
use crate::limits::{Budget, Lease, Limits, Stop};
use crate::number::fit;

const LONGEST_WALK: usize = 100_000;
/// The clock is read once for this many squares.
const BATCH: usize = 256;
/// A square's entries in the tables, which may have twice the room that they use.
const BYTES_PER_SQUARE: usize = 320;

/// A number of walks, or what stopped the count. It serialises to the JSON of `kgraph distance`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WalkCount(pub Result<BigUint, Stop>);

impl Navigator {
    /// Counts the walks of just so many `moves` from `from`, and to `to` if that is given. A walk
    /// may come back to a square.
    ///
    /// # Errors
    /// If a square is not on the board, there are more than 100,000 moves, or the piece slides and
    /// the terrain has no [`Terrain::board`](super::Terrain::board).
    pub fn walks(
        &self,
        from: Square,
        to: Option<Square>,
        moves: usize,
        limits: &Limits,
    ) -> Result<WalkCount, Error> {
        self.course.terrain.require([from, to.unwrap_or(from)])?;
        if moves > LONGEST_WALK {
            return Err(Error::too_large(
                format!("walks of {moves} moves are too long to count"),
                "ask for 100,000 moves at most",
            ));
        }
        if self.course.movement.slides() {
            self.whole_board()?.check_movement(self.course.movement)?;
        }
        Ok(WalkCount(count(&self.course, from, to, moves, &Budget::new(limits))))
    }
}

/// The squares that walks have come to, numbered in that order, with the moves of those that they
/// have left.
struct Explored {
    squares: Vec<Square>,
    numbers: HashMap<Square, u32>,
    moves: Vec<Vec<u32>>,
    lease: Lease,
}

impl Explored {
    /// Finds the moves of the first square that lacks them.
    fn expand(&mut self, course: &Course, end: Option<Square>) -> Result<(), Stop> {
        let from = self.squares[self.moves.len()];
        let known = self.squares.len();
        let mut moves = Vec::new();
        if self.moves.is_empty() || course.obstacles.is_free(from) {
            for to in course.moves(from, end) {
                moves.push(*self.numbers.entry(to).or_insert_with(|| {
                    self.squares.push(to);
                    fit(self.squares.len() - 1)
                }));
            }
        }
        self.lease.grow((self.squares.len() - known) * BYTES_PER_SQUARE + 4 * moves.capacity())?;
        self.moves.push(moves);
        if self.squares.len() > 1 << 30 { Err(Stop::Size) } else { Ok(()) }
    }
}

fn count(
    course: &Course,
    from: Square,
    to: Option<Square>,
    moves: usize,
    budget: &Budget,
) -> Result<BigUint, Stop> {
    let end = to.filter(|&to| course.obstacles.allows_end(to));
    let mut explored = Explored {
        squares: vec![from],
        numbers: [(from, 0)].into_iter().collect(),
        moves: Vec::new(),
        lease: budget.lease(0)?,
    };
    let mut digits = budget.lease(0)?;
    let mut walks = vec![BigUint::from(1_u8)];
    let mut longer: Vec<BigUint> = Vec::new();
    for made in 0..moves {
        while explored.moves.len() < walks.len() {
            if explored.moves.len().is_multiple_of(BATCH) {
                budget.check()?;
            }
            explored.expand(course, end)?;
        }
        let bits = walks.iter().map(BigUint::bits).max().unwrap_or(0);
        digits
            .resize(explored.squares.len().saturating_mul(3 * (fit::<usize, _>(bits / 8) + 32)))?;
        // Cleared, not dropped, so that each number keeps its room.
        for count in &mut longer {
            count.assign_from_slice(&[]);
        }
        longer.resize(explored.squares.len(), BigUint::ZERO);
        for (square, count) in walks.iter().enumerate() {
            if square % BATCH == 0 {
                budget.check()?;
            }
            for &next in &explored.moves[square] {
                longer[next as usize] += count;
            }
        }
        std::mem::swap(&mut walks, &mut longer);
        budget.report_visits("counting walks", made);
    }
    Ok(match to {
        Some(to) => {
            explored.numbers.get(&to).map_or(BigUint::ZERO, |&to| walks[to as usize].clone())
        }
        None => walks.into_iter().sum(),
    })
}
