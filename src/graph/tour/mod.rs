//! Tours: found, refuted, checked and counted.

mod check;
mod clauses;
mod clues;
mod construct;
mod count;
mod graph;
mod options;
mod reasons;
mod rotation;
mod search;

use num_bigint::BigUint;

pub use check::{TourCheck, check_tour};
pub use options::TourOptions;

use crate::board::{Board, Square};
use crate::error::Error;
use crate::limits::{Budget, Lease, Stop};
use clues::Clues;
use count::FrontierSweep;
use graph::{Ends, TourGraph};
use search::Backtracking;

/// The largest board that is searched. Rectangles are constructed instead, at any size.
const MAX_SEARCHED: usize = 250_000;
/// The memory for each square of a piece with eight moves: of the graph and its cut squares, and
/// of those and a search.
const GRAPH_BYTES: usize = 220;
const SEARCH_BYTES: usize = 900;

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
/// If the piece slides, or a given square or step is not of this board. Or if the board has to be
/// searched, and has more than 250,000 squares (2,500 with clues) or a graph too large for the
/// memory limit.
pub fn find_tour(board: &Board, options: &TourOptions) -> Result<TourOutcome, Error> {
    let options = options.settled(board)?;
    if let Some(reason) = reasons::by_shape(board, &options) {
        return Ok(TourOutcome::Impossible(reason));
    }
    let is_backwards = options.is_backwards();
    let mut outcome =
        find(board, &if is_backwards { options.turned_round() } else { options.clone() })?;
    if let TourOutcome::Found(tour) = &mut outcome {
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

fn find(board: &Board, options: &TourOptions) -> Result<TourOutcome, Error> {
    let budget = Budget::new(&options.limits);
    let tour = match construct::tour(board, options, &budget) {
        Ok(None) => {
            let (graph, _lease) = searched_graph(board, options, SEARCH_BYTES, &budget)?;
            let mut clues = match constraints(board, &graph, options, &budget)? {
                Ok(clues) => clues,
                Err(reason) => return Ok(TourOutcome::Impossible(reason)),
            };
            let nodes = clues
                .as_mut()
                .map_or_else(|| search(&graph, options.ends(board), &budget), Clues::find);
            nodes.map(|nodes| Some(nodes?.into_iter().map(|node| graph.squares[node]).collect()))
        }
        constructed => constructed,
    };
    Ok(match tour {
        Ok(Some(mut tour)) => {
            // A cycle may have been found from anywhere.
            let first = tour.iter().position(|&square| Some(square) == options.from);
            tour.rotate_left(first.unwrap_or(0));
            TourOutcome::Found(tour)
        }
        Ok(None) => TourOutcome::Impossible("a complete search found none".into()),
        Err(stop) => TourOutcome::Stopped(stop),
    })
}

/// The search for a tour with clues, if there are any; or a reason why there is no tour.
fn constraints<'a>(
    board: &Board,
    graph: &'a TourGraph,
    options: &TourOptions,
    budget: &'a Budget,
) -> Result<Result<Option<Clues<'a>>, String>, Error> {
    if let Some(reason) = reasons::by_graph(graph, options) {
        return Ok(Err(reason));
    }
    if options.clues.is_empty() {
        return Ok(Ok(None));
    }
    let clues = Clues::new(board, graph, options, budget)?;
    Ok(clues.conflict().map_or(Ok(Some(clues)), Err))
}

/// Counts tours: open ones as directed paths, closed ones as undirected cycles. With clues it
/// counts the ways to number the board. The inner error is what stopped the count.
///
/// # Errors
/// As for [`find_tour`], or if the board is too wide: for a knight, more than about 11 squares each
/// way.
pub fn count_tours(board: &Board, options: &TourOptions) -> Result<Result<BigUint, Stop>, Error> {
    Ok(TourCount::of(board, options)?.tours)
}

/// A count of tours. It serialises to the JSON of `kgraph tour`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TourCount {
    /// Their number, or what stopped the count.
    pub tours: Result<BigUint, Stop>,
    /// If that was the memory limit: a rough estimate of the limit that it needs, in bytes.
    pub memory_needed: Option<u64>,
}

impl From<Result<BigUint, Stop>> for TourCount {
    fn from(tours: Result<BigUint, Stop>) -> Self {
        Self { tours, memory_needed: None }
    }
}

impl TourCount {
    /// Counts as [`count_tours`] does.
    ///
    /// # Errors
    /// The same.
    pub fn of(board: &Board, options: &TourOptions) -> Result<Self, Error> {
        let has_clues = !options.clues.is_empty();
        let mut options = options.settled(board)?;
        if reasons::by_shape(board, &options).is_some() {
            return Ok(Ok(BigUint::ZERO).into());
        }
        if options.is_backwards() {
            options = options.turned_round();
        }
        let budget = Budget::new(&options.limits);
        let (graph, _lease) = searched_graph(board, &options, GRAPH_BYTES, &budget)?;
        match constraints(board, &graph, &options, &budget)? {
            Err(_) => return Ok(Ok(BigUint::ZERO).into()),
            Ok(Some(mut clues)) => return Ok(clues.count().into()),
            Ok(None) => {}
        }
        let ends = options.ends(board);
        // With only its first or last step given, a cycle can be numbered either way round.
        let is_two_way = has_clues && matches!(ends, Ends::Joined) && board.square_count() > 2;
        match FrontierSweep::new(&graph, ends, &budget) {
            Ok(Some(sweep)) => {
                let count = sweep.count(&budget, usize::MAX);
                let tours = count.tours.map(|tours| if is_two_way { tours * 2_u8 } else { tours });
                Ok(Self { tours, ..count })
            }
            Ok(None) => Err(Error::too_large(
                "this board is too wide for its tours to be counted",
                "for a knight, keep one side within 11 squares, or 5 if the other is wrapped; \
                 beyond 7 a count takes much time and memory",
            )),
            Err(stop) => Ok(Err(stop).into()),
        }
    }
}

fn searched_graph(
    board: &Board,
    options: &TourOptions,
    bytes_per_square: usize,
    budget: &Budget,
) -> Result<(TourGraph, Lease), Error> {
    board.check_size(MAX_SEARCHED, "a search for tours")?;
    let bytes = bytes_per_square * options.movement.directions().len().div_ceil(8);
    let lease = budget.require(bytes * board.square_count(), "this board's graph")?;
    Ok((TourGraph::new(board, options.movement), lease))
}

/// Gives three methods their turns, with more effort each round: rotations find tours on large
/// boards, backtracking settles small ones, and counting refutes narrow ones.
fn search(graph: &TourGraph, ends: Ends, budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
    let mut sweep = FrontierSweep::new(graph, ends, budget).ok().flatten();
    let mut effort = 1000 + 4 * graph.len();
    for seed in 0.. {
        budget.report_visits("looking for a tour", effort);
        for ends in special_cases(graph, ends, seed) {
            if let Backtracking::Found(tour) = search::backtrack(graph, ends, seed, effort, budget)?
            {
                return Ok(Some(tour));
            }
            if let Some(tour) = rotation::tour(graph, ends, seed, 4 * effort, budget)? {
                return Ok(Some(tour));
            }
        }
        match search::backtrack(graph, ends, seed, effort, budget)? {
            Backtracking::Found(tour) => return Ok(Some(tour)),
            Backtracking::Exhausted => break,
            Backtracking::GaveUp => {}
        }
        if let Some(tour) = rotation::tour(graph, ends, seed, 4 * effort, budget)? {
            return Ok(Some(tour));
        }
        match sweep.as_ref().map(|sweep| sweep.count(budget, effort).tours) {
            Some(Ok(count)) if count == BigUint::ZERO => break,
            Some(Ok(_)) => sweep = None,
            _ => {}
        }
        effort = effort.saturating_add(effort / 2);
    }
    Ok(None)
}

/// Kinds of tour that would also do for `ends`. They are easier to find, as a loose end lets a
/// search strand squares without noticing.
fn special_cases(graph: &TourGraph, ends: Ends, seed: u64) -> Vec<Ends> {
    let mut cases = Vec::new();
    let Ends::Open { first, last: None } = ends else { return cases };
    let dead_end = graph.moves.nodes().find(|&node| graph.moves.degree(node) == 1);
    if dead_end.is_none() && graph.parity_allows(0, 0, graph.len()) {
        cases.push(Ends::Joined);
    }
    if first.is_none() {
        let starts: Vec<usize> =
            graph.moves.nodes().filter(|&node| graph.is_on_commoner_side(node)).collect();
        let first = dead_end.or(fastrand::Rng::with_seed(seed).choice(starts));
        cases.push(Ends::Open { first, last: None });
    }
    cases
}
