//! What finding and counting both do before they search: build the graph within the limits, and
//! look for a reason not to search at all.

use super::clues::ClueSearch;
use super::graph::TourGraph;
use super::options::TourOptions;
use super::reasons;
use crate::board::Board;
use crate::error::Error;
use crate::limits::{Budget, Lease};

/// The largest board that is searched. Tours of rectangles are constructed instead, at any size.
const MAX_SEARCHED_SQUARES: usize = 250_000;

/// The board's graph, with the memory for the work on it reserved in a [`Lease`].
/// `bytes_per_square` is what that work takes for a piece with eight moves.
pub(super) fn leased_graph(
    board: &Board,
    options: &TourOptions,
    bytes_per_square: usize,
    budget: &Budget,
) -> Result<(TourGraph, Lease), Error> {
    board.check_size(MAX_SEARCHED_SQUARES, "a search for tours")?;
    let bytes = bytes_per_square * board.degree_bound(options.movement).div_ceil(8);
    let lease = budget.require(bytes * board.square_count(), "the graph of this tour")?;
    Ok((TourGraph::new(board, options.movement), lease))
}

/// The kind of search that is needed.
pub(super) enum TourSearch<'a> {
    /// There is no tour, for this reason.
    Needless(String),
    WithClues(Box<ClueSearch<'a>>),
    WithoutClues,
}

impl<'a> TourSearch<'a> {
    pub fn choose(
        board: &Board,
        graph: &'a TourGraph,
        options: &TourOptions,
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        if let Some(reason) = reasons::by_graph(board, graph, options) {
            return Ok(Self::Needless(reason));
        }
        if options.clues.is_empty() {
            return Ok(Self::WithoutClues);
        }
        let search = ClueSearch::new(board, graph, options, budget)?;
        Ok(match search.conflict(board) {
            Some(reason) => Self::Needless(reason),
            None => Self::WithClues(Box::new(search)),
        })
    }
}
