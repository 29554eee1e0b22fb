//! Counts tours without listing them, by dynamic programming on a frontier that sweeps the board.
//!
//! A tour is a set of edges with two at each square, which form a single path or cycle. The sweep
//! *finishes* one square at a time, in a *stage*: it gives that square its two edges in every
//! possible way. The *frontier* is the unfinished squares that are next to finished ones.
//!
//! The edges chosen so far form a number of paths. All that the rest of the board needs to know
//! about them is the *boundary*: for each square of the frontier, whether it has no edge, has both,
//! or is the end of a path, and in that case where the path's other end is. Choices with the same
//! boundary can be completed in the same ways, so only their number is kept. A *layer* is all the
//! boundaries after one stage, with those numbers.
//!
//! | File | Job |
//! |---|---|
//! | `boundary.rs` | packs a boundary into 128 bits |
//! | `stage.rs` | finds the boundaries that follow from one boundary |
//! | `layer.rs`, `entry.rs` | store a layer, and advance it by one stage |
//! | `sweep.rs` | chooses the order of the squares, and runs all stages |
//! | `forecast.rs` | estimates the memory that a stopped count would have needed |

mod boundary;
mod entry;
mod forecast;
mod layer;
mod stage;
mod sweep;

use num_bigint::BigUint;

pub(super) use sweep::FrontierSweep;
use sweep::SweepStopped;

use super::graph::Ends;
use super::options::TourOptions;
use super::prepare::{TourSearch, leased_graph};
use super::reasons;
use crate::board::Board;
use crate::error::Error;
use crate::limits::{Budget, Stop};

/// The memory for each square of a graph and its cut squares. The sweep leases its own.
const BYTES_PER_SQUARE: usize = 220;

/// Counts tours: open ones as directed paths, and closed ones as undirected cycles. With clues it
/// counts the ways to number the board. The inner error is what stopped the count.
///
/// To learn also how much memory a stopped count would need, use [`TourCount::of`].
///
/// # Errors
/// As for [`find_tour`](crate::find_tour), or if the board is too wide: for a knight, more than
/// about 11 squares each way.
pub fn count_tours(board: &Board, options: &TourOptions) -> Result<Result<BigUint, Stop>, Error> {
    Ok(TourCount::of(board, options)?.tours)
}

/// A count of tours. It serialises to the JSON of `kgraph tour`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TourCount {
    /// The number of tours, or what stopped the count.
    pub tours: Result<BigUint, Stop>,
    /// If the memory limit stopped the count: a rough estimate of the limit that it needs, in
    /// bytes.
    pub memory_needed: Option<u64>,
}

impl From<Result<BigUint, Stop>> for TourCount {
    fn from(tours: Result<BigUint, Stop>) -> Self {
        Self { tours, memory_needed: None }
    }
}

impl TourCount {
    /// Counts as [`count_tours`] does, and estimates the memory needed if there was too little.
    ///
    /// # Errors
    /// As for [`count_tours`].
    pub fn of(board: &Board, options: &TourOptions) -> Result<Self, Error> {
        // Normalising turns clues for the first and last steps into ends, so this is noted before.
        let has_clues = !options.clues.is_empty();
        let mut options = options.normalised(board)?;
        if reasons::by_shape(board, &options).is_some() {
            return Ok(Ok(BigUint::ZERO).into());
        }
        if options.is_easier_backwards() {
            options = options.reversed();
        }
        let budget = Budget::new(&options.limits);
        let (graph, _lease) = leased_graph(board, &options, BYTES_PER_SQUARE, &budget)?;
        match TourSearch::choose(board, &graph, &options, &budget)? {
            TourSearch::Needless(_) => return Ok(Ok(BigUint::ZERO).into()),
            TourSearch::WithClues(mut search) => return Ok(search.count().into()),
            TourSearch::WithoutClues => {}
        }
        let ends = options.ends(board);
        // With only its first or last step given, a cycle can be numbered either way round.
        let is_two_way = has_clues && matches!(ends, Ends::Closed) && board.square_count() > 2;
        match FrontierSweep::new(&graph, ends, &budget) {
            Ok(Some(sweep)) => Ok(match sweep.count(&budget, usize::MAX) {
                Ok(tours) => Ok(if is_two_way { tours * 2_u8 } else { tours }).into(),
                Err(SweepStopped { stop, memory_needed }) => {
                    Self { tours: Err(stop), memory_needed }
                }
            }),
            Ok(None) if board.is_graph() => Err(Error::too_large(
                "this graph is too widely connected for its tours to be counted",
                "the count takes the vertices one by one, and those that are done may have about \
                 24 neighbours among the rest; use a smaller or sparser graph",
            )),
            Ok(None) => Err(Error::too_large(
                "this board is too wide for its tours to be counted",
                "for a knight, keep one side within 11 squares, or 5 if the other is wrapped; \
                 beyond 7 a count takes much time and memory",
            )),
            Err(stop) => Ok(Err(stop).into()),
        }
    }
}
