//! Knight's tours: found, refuted and counted.

mod construct;
mod count;
mod reasons;
mod rotation;
mod search;

use fixedbitset::FixedBitSet;
use num_bigint::BigUint;

use crate::board::{Adjacency, Board, MoveTable, Movement, Square};
use crate::error::Error;
use crate::limits::{Budget, Lease, Limits, Stop};
use search::{Backtracking, Ends};

/// The largest board that is searched. Rectangles are constructed instead, at any size.
const MAX_SEARCHED: usize = 250_000;
/// The memory for each square: of the graph and its cut squares, and of those and a search.
const GRAPH_BYTES: usize = 220;
const SEARCH_BYTES: usize = 900;

/// Which tours are wanted.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct TourOptions {
    /// Whether the last square must be a move from the first.
    pub closed: bool,
    /// The first square, if it is given.
    pub from: Option<Square>,
    /// When to give up.
    pub limits: Limits,
}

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
/// If `from` is not on the board, or a board with holes has more than 250,000 squares
/// or a graph too large for the memory limit.
pub fn find_tour(board: &Board, options: &TourOptions) -> Result<TourOutcome, Error> {
    let budget = Budget::new(&options.limits);
    if let Some(reason) = reasons::by_shape(board, options)? {
        return Ok(TourOutcome::Impossible(reason));
    }
    let tour = match construct::tour(board, options, &budget) {
        Ok(None) => {
            let (graph, _lease) = searched_graph(board, SEARCH_BYTES, &budget)?;
            let squares: Vec<Square> = board.squares().collect();
            if let Some(reason) = reasons::by_graph(&graph, &squares, options) {
                return Ok(TourOutcome::Impossible(reason));
            }
            search(&graph, &squares, ends(board, options), &budget)
                .map(|tour| tour.map(|nodes| nodes.into_iter().map(|node| squares[node]).collect()))
        }
        constructed => constructed,
    };
    Ok(match tour {
        Ok(Some(tour)) => TourOutcome::Found(checked(board, options, tour)),
        Ok(None) => TourOutcome::Impossible("a complete search found none".into()),
        Err(stop) => TourOutcome::Stopped(stop),
    })
}

/// Counts knight's tours: open ones as directed paths, closed ones as undirected cycles.
/// The inner error is what stopped the count.
///
/// # Errors
/// If `from` is not on the board, or the board is too wide: more than about 11 squares each way.
pub fn count_tours(board: &Board, options: &TourOptions) -> Result<Result<BigUint, Stop>, Error> {
    if reasons::by_shape(board, options)?.is_some() {
        return Ok(Ok(BigUint::ZERO));
    }
    let budget = Budget::new(&options.limits);
    let (graph, _lease) = searched_graph(board, GRAPH_BYTES, &budget)?;
    let squares: Vec<Square> = board.squares().collect();
    if reasons::by_graph(&graph, &squares, options).is_some() {
        return Ok(Ok(BigUint::ZERO));
    }
    let sweep = match count::FrontierSweep::new(&graph, &squares, &budget) {
        Ok(sweep) => sweep,
        Err(stop) => return Ok(Err(stop)),
    };
    let sweep = sweep.ok_or_else(|| {
        Error::too_large(
            "this board is too wide for its tours to be counted",
            "keep one side within 11 squares; beyond 6 a count takes much time and memory",
        )
    })?;
    Ok(sweep.count(ends(board, options), &budget, usize::MAX))
}

fn searched_graph(
    board: &Board,
    bytes_per_square: usize,
    budget: &Budget,
) -> Result<(Adjacency, Lease), Error> {
    board.check_size(MAX_SEARCHED, "a search for tours")?;
    let lease = budget.require(bytes_per_square * board.square_count(), "this board's graph")?;
    Ok((MoveTable::new(board, Movement::KNIGHT).steps, lease))
}

fn ends(board: &Board, options: &TourOptions) -> Ends {
    if options.closed {
        Ends::Joined
    } else {
        Ends::Open { first: options.from.and_then(|from| board.index_of(from)), last: None }
    }
}

/// Gives three methods their turns, with more effort each round: rotations find tours on large
/// boards, backtracking settles small ones, and counting refutes narrow ones.
fn search(
    graph: &Adjacency,
    squares: &[Square],
    ends: Ends,
    budget: &Budget,
) -> Result<Option<Vec<usize>>, Stop> {
    let sweep = count::FrontierSweep::new(graph, squares, budget).ok().flatten();
    let mut effort = 1000 + 4 * graph.len();
    let mut worth_counting = true;
    for seed in 0.. {
        budget.report_visits("looking for a tour", effort);
        for ends in special_cases(graph, squares, ends, seed) {
            if let Backtracking::Found(tour) =
                search::backtrack(graph, squares, ends, seed, effort, budget)?
            {
                return Ok(Some(tour));
            }
            if let Some(tour) = rotation::tour(graph, squares, ends, seed, 4 * effort, budget)? {
                return Ok(Some(tour));
            }
        }
        match search::backtrack(graph, squares, ends, seed, effort, budget)? {
            Backtracking::Found(tour) => return Ok(Some(tour)),
            Backtracking::Exhausted => break,
            Backtracking::GaveUp => {}
        }
        if let Some(tour) = rotation::tour(graph, squares, ends, seed, 4 * effort, budget)? {
            return Ok(Some(tour));
        }
        match sweep
            .as_ref()
            .filter(|_| worth_counting)
            .map(|sweep| sweep.count(ends, budget, effort))
        {
            Some(Ok(count)) if count == BigUint::ZERO => break,
            Some(Ok(_)) => worth_counting = false,
            _ => {}
        }
        effort = effort.saturating_add(effort / 2);
    }
    Ok(None)
}

/// Kinds of tour that would also do for `ends`. They are easier to find, as a loose end lets a
/// search strand squares without noticing.
fn special_cases(graph: &Adjacency, squares: &[Square], ends: Ends, seed: u64) -> Vec<Ends> {
    let mut cases = Vec::new();
    let Ends::Open { first, .. } = ends else { return cases };
    let dead_end = (0..graph.len()).find(|&node| graph.degree(node) == 1);
    if dead_end.is_none() && graph.len().is_multiple_of(2) {
        cases.push(Ends::Joined);
    }
    if first.is_none() {
        let mostly_dark = search::is_mostly_dark(squares);
        let starts: Vec<usize> =
            (0..graph.len()).filter(|&node| squares[node].is_dark() == mostly_dark).collect();
        let first = dead_end.or(fastrand::Rng::with_seed(seed).choice(starts));
        cases.push(Ends::Open { first, last: None });
    }
    cases
}

/// Turns a closed tour to begin at `from`, and checks the tour against the rules.
fn checked(board: &Board, options: &TourOptions, mut tour: Vec<Square>) -> Vec<Square> {
    let first = tour.iter().position(|&square| Some(square) == options.from).unwrap_or(0);
    tour.rotate_left(first);
    let is_leap = |a: Square, b: Square| a.file.abs_diff(b.file) * a.rank.abs_diff(b.rank) == 2;
    let mut seen = FixedBitSet::with_capacity(board.square_count());
    let covers = tour.len() == board.square_count()
        && tour.iter().all(|&square| board.index_of(square).is_some_and(|index| !seen.put(index)));
    let joins_up = tour.windows(2).all(|pair| is_leap(pair[0], pair[1]))
        && (!options.closed || is_leap(tour[0], tour[tour.len() - 1]));
    assert!(
        covers && joins_up && options.from.is_none_or(|from| from == tour[0]),
        "the tour that was found is not valid"
    );
    tour
}
