//! Knight's tours: found, refuted and counted.

mod construct;
mod count;
mod reasons;
mod rotation;
mod search;

use fixedbitset::FixedBitSet;
use num_bigint::BigUint;

use crate::board::{Adjacency, Board, MoveGraph, Movement, Square};
use crate::error::Error;
use crate::limits::{Budget, Limits, Stop};
use search::{Ends, Search};

/// The largest board that is searched. Rectangles are constructed instead, at any size.
const MAX_SEARCHED: usize = 250_000;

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
/// If `from` is not on the board, or a board with holes has more than 250,000 squares.
pub fn find_tour(board: &Board, options: &TourOptions) -> Result<TourOutcome, Error> {
    let budget = Budget::new(&options.limits);
    if let Some(reason) = reasons::by_shape(board, options)? {
        return Ok(TourOutcome::Impossible(reason));
    }
    let tour = match construct::tour(board, options, &budget) {
        Ok(None) => {
            let move_graph = searched_graph(board)?;
            let graph = Adjacency::of(&move_graph);
            if let Some(reason) = reasons::by_graph(&move_graph, &graph, options) {
                return Ok(TourOutcome::Impossible(reason));
            }
            let squares: Vec<Square> = board.squares().collect();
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
    let move_graph = searched_graph(board)?;
    let graph = Adjacency::of(&move_graph);
    if reasons::by_graph(&move_graph, &graph, options).is_some() {
        return Ok(Ok(BigUint::ZERO));
    }
    let sweep = count::Sweep::new(&graph, &board.squares().collect::<Vec<_>>());
    let sweep = sweep.ok_or_else(|| {
        Error::too_large(
            "this board is too wide for its tours to be counted",
            "keep one side within 11 squares; beyond 6 a count takes much time and memory",
        )
    })?;
    Ok(sweep.count(ends(board, options), &Budget::new(&options.limits), usize::MAX))
}

fn searched_graph(board: &Board) -> Result<MoveGraph, Error> {
    board.check_size(MAX_SEARCHED, "a search for tours")?;
    board.move_graph(Movement::KNIGHT)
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
    let _lease = budget.lease(400 * graph.len())?;
    let sweep = count::Sweep::new(graph, squares);
    let (mut effort, mut worth_counting) = (1000 + 4 * graph.len(), true);
    for seed in 0.. {
        budget.report_visits("looking for a tour", effort);
        match search::backtrack(graph, squares, ends, seed, effort, budget)? {
            Search::Found(tour) => return Ok(Some(tour)),
            Search::Exhausted => break,
            Search::GaveUp => {}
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
