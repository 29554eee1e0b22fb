//! Finds a tour or proves that there is none, by trying the methods from the cheapest up.

use num_bigint::BigUint;

use super::backtracking::{Backtracking, backtrack};
use super::count::FrontierSweep;
use super::graph::{Ends, TourGraph};
use super::options::TourOptions;
use super::prepare::{TourSearch, leased_graph};
use super::{check, construct, reasons, rotation};
use crate::board::{Board, Square};
use crate::error::Error;
use crate::limits::{Budget, Stop};

/// The memory for each square of a graph, its cut squares, and a search.
const BYTES_PER_SQUARE: usize = 900;

/// The result of looking for a tour.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TourOutcome {
    /// Every square once, in the order visited. It has been checked.
    Found(Vec<Square>),
    /// There is no such tour, for this reason.
    Impossible(String),
    /// The search ended early, and proves nothing.
    Stopped(Stop),
}

/// Finds a knight's tour of `board`, or proves that there is none.
///
/// ```
/// use kgraph::{TourOptions, TourOutcome, find_tour};
/// let outcome = find_tour(&"5x5".parse()?, &TourOptions::default())?;
/// assert!(matches!(outcome, TourOutcome::Found(tour) if tour.len() == 25));
/// # Ok::<(), kgraph::Error>(())
/// ```
///
/// # Errors
/// If the piece slides, or a given square or step does not exist on this board. Also if the board
/// has to be searched, and has more than 250,000 squares (2,500 with clues) or a graph too large
/// for the memory limit.
pub fn find_tour(board: &Board, options: &TourOptions) -> Result<TourOutcome, Error> {
    let options = options.normalised(board)?;
    if let Some(reason) = reasons::by_shape(board, &options) {
        return Ok(TourOutcome::Impossible(reason));
    }
    let is_backwards = options.is_easier_backwards();
    let searched = if is_backwards { options.reversed() } else { options.clone() };
    let mut outcome = construct_or_search(board, &searched)?;
    if let TourOutcome::Found(tour) = &mut outcome {
        // A closed tour may have been found from any square.
        let first = tour.iter().position(|&square| Some(square) == searched.from);
        tour.rotate_left(first.unwrap_or(0));
        if is_backwards {
            tour.reverse();
        }
        if tour.len() != board.square_count() || check::first_fault(board, tour, &options).is_some()
        {
            return Err(Error::internal("the tour that was found is not valid"));
        }
    }
    Ok(outcome)
}

fn construct_or_search(board: &Board, options: &TourOptions) -> Result<TourOutcome, Error> {
    let budget = Budget::new(&options.limits);
    match construct::tour(board, options, &budget) {
        Ok(Some(tour)) => return Ok(TourOutcome::Found(tour)),
        Ok(None) => {}
        Err(stop) => return Ok(TourOutcome::Stopped(stop)),
    }
    let (graph, _lease) = leased_graph(board, options, BYTES_PER_SQUARE, &budget)?;
    let found = match TourSearch::choose(board, &graph, options, &budget)? {
        TourSearch::Needless(reason) => return Ok(TourOutcome::Impossible(reason)),
        TourSearch::WithClues(mut search) => search.find(),
        TourSearch::WithoutClues => search(&graph, options.ends(board), &budget),
    };
    Ok(match found {
        Ok(Some(nodes)) => TourOutcome::Found(graph.squares_of(&nodes)),
        Ok(None) => TourOutcome::Impossible("a complete search found none".into()),
        Err(stop) => TourOutcome::Stopped(stop),
    })
}

/// Gives three methods their turns, with more effort in each round. Rotations find tours on large
/// boards, backtracking settles small boards, and counting shows that narrow ones have no tour.
fn search(graph: &TourGraph, ends: Ends, budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
    let mut sweep = FrontierSweep::new(graph, ends, budget).ok().flatten();
    // The first round has enough effort to pass through the board a few times.
    let mut effort = 1000 + 4 * graph.len();
    for seed in 0.. {
        budget.report_visits("looking for a tour", effort);
        for ends in easier_cases(graph, ends, seed) {
            if let Backtracking::Found(tour) = backtrack(graph, ends, seed, effort, budget)? {
                return Ok(Some(tour));
            }
            if let Some(tour) = rotation::tour(graph, ends, seed, 4 * effort, budget)? {
                return Ok(Some(tour));
            }
        }
        match backtrack(graph, ends, seed, effort, budget)? {
            Backtracking::Found(tour) => return Ok(Some(tour)),
            Backtracking::Exhausted => break,
            Backtracking::GaveUp => {}
        }
        if let Some(tour) = rotation::tour(graph, ends, seed, 4 * effort, budget)? {
            return Ok(Some(tour));
        }
        match sweep.as_ref().map(|sweep| sweep.count(budget, effort)) {
            Some(Ok(count)) if count == BigUint::ZERO => break,
            // There is a tour, so counting has no more to tell.
            Some(Ok(_)) => sweep = None,
            Some(Err(_)) | None => {}
        }
        effort = effort.saturating_add(effort / 2);
    }
    Ok(None)
}

/// Stricter kinds of tour that would also do for `ends`: a closed one, or one from a chosen square.
/// They are easier to find, because a free end lets a search cut off squares without noticing.
fn easier_cases(graph: &TourGraph, ends: Ends, seed: u64) -> Vec<Ends> {
    let mut cases = Vec::new();
    let Ends::Open { first, last: None } = ends else { return cases };
    let dead_end = graph.moves.nodes().find(|&node| graph.moves.degree(node) == 1);
    // A closed tour leads from any square, such as node 0, back to itself in `graph.len()` moves.
    if dead_end.is_none() && graph.parity_allows(0, 0, graph.len()) {
        cases.push(Ends::Closed);
    }
    if first.is_none() {
        let starts: Vec<usize> =
            graph.moves.nodes().filter(|&node| graph.is_on_larger_side(node)).collect();
        let first = dead_end.or(fastrand::Rng::with_seed(seed).choice(starts));
        cases.push(Ends::Open { first, last: None });
    }
    cases
}
