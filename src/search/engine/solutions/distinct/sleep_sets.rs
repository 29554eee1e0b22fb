//! Counts distinct solutions where any two moves that share no square can be exchanged.
//!
//! Each distinct solution has many orders, and only the first of them in a fixed order of the moves
//! is counted. This is done with the *sleep sets* of partial-order reduction. When a path takes
//! some move, each earlier move that it could have taken instead falls asleep: taking that one next
//! would only repeat an order that is counted elsewhere. A move wakes when another touches one of
//! its squares. Paths that reach the same position with the same moves asleep are counted together.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::layer_moves::{LayerMoves, MoveLister};
use crate::limits::Stop;

/// The memory for one entry of the table of paths. Its count adds about a byte for each move.
const BYTES_PER_ENTRY: usize = 128;

/// Where some paths have come to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PathEnd {
    position: usize,
    /// A bit for each of the position's moves that is asleep.
    asleep: u128,
}

impl PathEnd {
    fn is_asleep(self, index: usize) -> bool {
        self.asleep >> index & 1 == 1
    }

    /// Takes the move at `index`. The moves of this layer are `here`, and those of the next
    /// `there`.
    fn after(self, index: usize, here: &LayerMoves, there: &LayerMoves) -> Self {
        let taken = here.by_position[self.position][index];
        let mut asleep = 0;
        for (bit, &next) in there.by_position[taken.child].iter().enumerate() {
            let is_independent = !next.squares.iter().any(|square| taken.squares.contains(square));
            let was_passed_over = |earlier: usize| earlier < index || self.is_asleep(earlier);
            if is_independent && here.find(self.position, next).is_some_and(was_passed_over) {
                asleep |= 1 << bit;
            }
        }
        Self { position: taken.child, asleep }
    }
}

pub(super) fn count(lister: &mut MoveLister<'_>) -> Result<BigUint, Stop> {
    let mut paths: HashMap<PathEnd, BigUint> = HashMap::default();
    paths.insert(PathEnd { position: 0, asleep: 0 }, 1_u8.into());
    let mut here = lister.moves_from(0)?;
    let mut lease = lister.budget.lease(0)?;
    for depth in 1..=lister.graph.length() {
        let there = lister.moves_from(depth)?;
        let mut all_moves = here.by_position.iter().chain(&there.by_position);
        if all_moves.any(|moves| moves.len() > u128::BITS as usize) {
            return Err(Stop::Size);
        }
        let shorter_paths = std::mem::take(&mut paths);
        for (&end, count) in &shorter_paths {
            let move_count = here.by_position[end.position].len();
            lister.spend(move_count)?;
            lease.resize((shorter_paths.len() + 2 * paths.len()) * (BYTES_PER_ENTRY + depth))?;
            for index in (0..move_count).filter(|&index| !end.is_asleep(index)) {
                *paths.entry(end.after(index, &here, &there)).or_default() += count;
            }
        }
        here = there;
    }
    Ok(paths.into_values().sum())
}
