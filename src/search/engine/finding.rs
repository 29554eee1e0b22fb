//! The final result of a search: a shortest solution, or the reason why there is none.

use num_bigint::BigUint;

use crate::limits::Stop;
use crate::puzzle::Move;
use crate::search::evidence::Evidence;
use crate::search::model::Direction;
use crate::search::solvability::Reason;

pub(crate) enum Finding {
    Shortest {
        /// One shortest solution.
        moves: Vec<Move>,
        /// If it was asked for: the number of shortest solutions, or what stopped the count.
        count: Option<Result<BigUint, Stop>>,
        /// If it was asked for and within reach: their number if the order of independent moves is
        /// ignored.
        distinct: Option<BigUint>,
        evidence: Evidence,
    },
    Impossible(Reason),
}

impl Finding {
    /// There is no solution: a search from one end has seen all the `positions` that it can reach.
    pub fn exhausted(method: &'static str, positions: u64, from: Direction) -> Self {
        let evidence = Evidence::new(method).with("positions", positions);
        Self::Impossible(Reason::Exhausted { evidence, positions: Some(positions), from })
    }
}
