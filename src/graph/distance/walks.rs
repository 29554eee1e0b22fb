//! Counts the walks of a given length. Unlike a path, a walk may visit a square more than once.
//!
//! The number of walks of `n + 1` moves to a square is the sum of the numbers of walks of `n` moves
//! to the squares that lead to it. Squares are added to the graph only when a walk first reaches
//! them, so the board may be unbounded.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::mover::Mover;
use super::navigator::Navigator;
use crate::board::Square;
use crate::error::Error;
use crate::limits::{Budget, Lease, Limits, Stop};
use crate::number::fit;

const MAX_MOVES: usize = 100_000;
/// This limit keeps the squares' numbers within 32 bits.
const MAX_SQUARES: usize = 1 << 30;
/// The limits are checked once for this many squares.
const SQUARES_PER_CHECK: usize = 256;
/// The memory of a square's entries in the tables, which may have twice the room that they use.
const BYTES_PER_SQUARE: usize = 320;

/// A number of walks, or what stopped the count. It serialises to the JSON of `kgraph distance`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WalkCount(pub Result<BigUint, Stop>);

impl Navigator {
    /// Counts the walks of exactly `moves` moves that start on `from`. They must end on `to` if
    /// that is given, and may end anywhere otherwise. A walk may come back to a square.
    ///
    /// # Errors
    /// If a square is not on the board, there are more than 100,000 moves, or the piece slides and
    /// the terrain has no [`Terrain::board`](crate::Terrain::board).
    pub fn walks(
        &self,
        from: Square,
        to: Option<Square>,
        moves: usize,
        limits: &Limits,
    ) -> Result<WalkCount, Error> {
        self.mover.terrain.require([from, to.unwrap_or(from)])?;
        if moves > MAX_MOVES {
            return Err(Error::too_large(
                format!("walks of {moves} moves are too long to count"),
                "ask for 100,000 moves at most",
            ));
        }
        if self.mover.movement.slides() {
            self.whole_board()?.check_movement(self.mover.movement)?;
        }
        Ok(WalkCount(count(&self.mover, from, to, moves, &Budget::new(limits))))
    }
}

/// The numbers of the squares that are one move from some square.
type MoveList = Vec<u32>;

/// The part of the move graph that walks have reached. Squares are numbered in the order in which
/// they were reached, so the start is 0.
struct ReachedGraph {
    squares: Vec<Square>,
    numbers: HashMap<Square, u32>,
    /// The moves of the first squares. Those that were reached last have no list yet.
    moves: Vec<MoveList>,
    lease: Lease,
}

impl ReachedGraph {
    /// Lists the moves of the first square that has no list, and numbers any new squares among
    /// them. A walk may take a piece on `end`.
    fn expand_next(&mut self, mover: &Mover, end: Option<Square>) -> Result<(), Stop> {
        let is_start = self.moves.is_empty();
        let from = self.squares[self.moves.len()];
        let known = self.squares.len();
        let mut list = MoveList::new();
        // A walk that has taken a piece goes no further.
        if is_start || mover.obstacles.is_free(from) {
            for to in mover.moves(from, end) {
                list.push(*self.numbers.entry(to).or_insert_with(|| {
                    self.squares.push(to);
                    fit(self.squares.len() - 1)
                }));
            }
        }
        self.lease.grow(
            (self.squares.len() - known) * BYTES_PER_SQUARE + size_of::<u32>() * list.capacity(),
        )?;
        self.moves.push(list);
        if self.squares.len() > MAX_SQUARES { Err(Stop::Size) } else { Ok(()) }
    }
}

fn count(
    mover: &Mover,
    from: Square,
    to: Option<Square>,
    length: usize,
    budget: &Budget,
) -> Result<BigUint, Stop> {
    let end = to.filter(|&to| mover.obstacles.allows_end(to));
    let mut graph = ReachedGraph {
        squares: vec![from],
        numbers: [(from, 0)].into_iter().collect(),
        moves: Vec::new(),
        lease: budget.lease(0)?,
    };
    let mut counts_lease = budget.lease(0)?;
    // For each square, the number of walks that end on it after the moves so far, and after one
    // move more.
    let mut walks = vec![BigUint::from(1_u8)];
    let mut longer_walks: Vec<BigUint> = Vec::new();
    for moves_made in 0..length {
        while graph.moves.len() < walks.len() {
            if graph.moves.len().is_multiple_of(SQUARES_PER_CHECK) {
                budget.check()?;
            }
            graph.expand_next(mover, end)?;
        }
        let most_bits = walks.iter().map(BigUint::bits).max().unwrap_or(0);
        // Each square has two counts, whose digits need a header and room to grow.
        let bytes_per_count = fit::<usize, _>(most_bits / 8) + 32;
        counts_lease.resize(graph.squares.len().saturating_mul(3 * bytes_per_count))?;
        // The old counts are set to zero in place, so that they keep their allocations.
        for count in &mut longer_walks {
            count.assign_from_slice(&[]);
        }
        longer_walks.resize(graph.squares.len(), BigUint::ZERO);
        for (square, count) in walks.iter().enumerate() {
            if square % SQUARES_PER_CHECK == 0 {
                budget.check()?;
            }
            for &next in &graph.moves[square] {
                longer_walks[next as usize] += count;
            }
        }
        std::mem::swap(&mut walks, &mut longer_walks);
        budget.report_visits("counting walks", moves_made);
    }
    Ok(match to {
        Some(to) => graph.numbers.get(&to).map_or(BigUint::ZERO, |&to| walks[to as usize].clone()),
        None => walks.into_iter().sum(),
    })
}
