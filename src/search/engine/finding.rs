//! The final result of a search: a shortest solution, or the reason why there is none.

use num_bigint::BigUint;

use crate::limits::Stop;
use crate::puzzle::Move;
use crate::search::evidence::Evidence;
use crate::search::model::Direction;
use crate::search::solvability::Reason;

/// What an exact search has established.
pub(crate) enum Finding {
    /// One shortest solution and, if it was asked for, their number.
    Shortest {
        moves: Vec<Move>,
        count: Option<Result<BigUint, Stop>>,
        distinct: Option<BigUint>,
        evidence: Evidence,
    },
    Impossible(Reason),
}

impl Finding {
    /// There is no solution among this many positions, which are all that one end can reach.
    pub fn exhausted(method: &'static str, positions: u64, from: Direction) -> Self {
        let evidence = Evidence::new(method).with("positions", positions);
        Self::Impossible(Reason::Exhausted { evidence, positions: Some(positions), from })
    }
}
