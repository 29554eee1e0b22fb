//! The [`Navigator`]: it chooses a method for each query, and keeps what later queries can reuse.
//!
//! A search for one pair of squares runs backwards, from `to` until it reaches `from`. Its grid
//! then tells for each square on the way how far the target is, which is what `paths.rs` needs.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use num_bigint::BigUint;

use super::formula::KnightFormula;
use super::grid::DistanceGrid;
use super::map::DistanceMap;
use super::mover::Mover;
use super::obstacles::{Avoid, Obstacles};
use super::paths::ShortestPaths;
use super::terrain::Terrain;
use super::{bfs, dfs, window};
use crate::board::{Board, Movement, Notation, Square};
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, Limits, Stop};
use crate::puzzle::Setup;
use crate::remedy::{Help, Remedy};

/// The cache is emptied when its grids have this many cells in all.
const MAX_CACHED_CELLS: usize = 1 << 24;
/// The memory of a search of a whole board for each cell, rounded up.
const BYTES_PER_CELL: usize = 5;

/// How to measure a distance. All methods give the same answers, so use `Auto` unless you want to
/// compare them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DistanceMethod {
    /// A closed form for a knight on a plain rectangle or an unbounded board, and otherwise `Bfs`.
    #[default]
    Auto,
    /// Breadth-first search.
    Bfs,
    /// Depth-first search with iterative deepening, on boards of up to 10,000 squares.
    Dfs,
}

/// The shortest paths from one square to another.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The number of moves.
    pub distance: u64,
    /// One shortest path, with both ends. It is `None` beyond 100,000 moves.
    pub path: Option<Vec<Square>>,
    /// The number of shortest paths. It is `None` beyond 10,000 moves, if the paths cover millions
    /// of squares, or if counting them would pass a limit.
    pub count: Option<BigUint>,
}

/// Answers distance queries for one piece on one [`Terrain`], reusing its work between them.
///
/// | To get | Use |
/// |---|---|
/// | the number of moves between two squares | [`Self::distance`] |
/// | that with a path and the number of paths | [`Self::route`] |
/// | every shortest path | [`Self::all_paths`] |
/// | the distance to every square | [`Self::map`], or [`Self::distances`] to iterate |
/// | the shortest way through given squares | [`Self::via`] |
/// | the best square for several pieces to meet on | [`Self::meet`] |
/// | the number of walks of a given length | [`Self::walks`] |
///
/// ```
/// use kgraph::{DistanceMethod, Movement, Navigator};
/// let mut knight = Navigator::new("8x8".parse()?, Movement::KNIGHT, DistanceMethod::Auto);
/// let route = knight.route("a1".parse()?, "h8".parse()?)?.expect("it is reachable");
/// assert_eq!((route.distance, route.count), (6, Some(108_u32.into())));
/// # Ok::<(), kgraph::Error>(())
/// ```
#[derive(Debug)]
pub struct Navigator {
    pub(super) mover: Mover,
    method: DistanceMethod,
    /// The closed form, if it applies. No search is then needed for a pair of squares.
    formula: Option<KnightFormula>,
    /// Grids of the whole board, by the square that they measure from.
    cache: HashMap<Square, DistanceGrid>,
    /// The two squares of the last query that needed a search.
    last_query: Option<[Square; 2]>,
    /// The cells searched by the latest run of queries in which each shared a square with the last.
    cells_searched: usize,
    /// The wrapper keeps the navigator `UnwindSafe`. That is sound, because a panic in a progress
    /// listener cannot leave a budget in a broken state.
    budget: AssertUnwindSafe<Arc<Budget>>,
}

impl Navigator {
    /// A navigator for a piece that moves by `movement`, and is alone on the board.
    #[must_use]
    pub fn new(terrain: Terrain, movement: Movement, method: DistanceMethod) -> Self {
        Self::for_mover(Mover::new(terrain, movement, Obstacles::default()), method)
    }

    /// A navigator for a piece that starts on `from`, while the other pieces of `setup` stand
    /// still. Unless `movement` is given, it moves as the piece on that square does, or as a knight
    /// if the square is empty.
    ///
    /// # Errors
    /// If `from` is not on the board, or holds a piece that has no move.
    pub fn among(
        setup: &Setup,
        from: Square,
        avoid: Avoid,
        movement: Option<Movement>,
        method: DistanceMethod,
    ) -> Result<Self, Error> {
        setup.board().require(from)?;
        let own = setup.piece_at(from).map(|piece| piece.movement);
        if own == Some(Movement::FIXED) && setup.board.is_graph() {
            let message = format!("the piece on {} never moves", setup.board.written(from));
            return Err(Error::invalid(message, "start from another vertex"));
        }
        if movement.is_none() && own == Some(Movement::FIXED) {
            return Err(Error::invalid(
                format!("the piece on {from} is a pawn or never moves"),
                Help::from("start from another square, or ").then(Remedy::NamePiece),
            ));
        }
        let movement = movement.or(own).unwrap_or_default();
        let obstacles = Obstacles::new(setup, from, avoid);
        Ok(Self::for_mover(Mover::new(setup.board().clone().into(), movement, obstacles), method))
    }

    fn for_mover(mover: Mover, method: DistanceMethod) -> Self {
        let has_formula = mover.movement == Movement::KNIGHT
            && method == DistanceMethod::Auto
            && mover.moves_by_offsets()
            && !mover.terrain.has_holes();
        Self {
            formula: has_formula.then(|| KnightFormula::new(mover.terrain.frame)),
            mover,
            method,
            cache: HashMap::new(),
            last_query: None,
            cells_searched: 0,
            budget: AssertUnwindSafe(Budget::new(&Limits::default()).into()),
        }
    }

    /// Holds all later queries to `limits`, with one clock that starts now. A query that reaches a
    /// limit fails with [`ErrorKind::Stopped`]. Methods that take limits of their own use those.
    pub fn set_limits(&mut self, limits: &Limits) {
        self.clear_cache();
        self.budget = AssertUnwindSafe(Budget::new(limits).into());
    }

    /// The terrain that it measures on.
    #[must_use]
    pub fn terrain(&self) -> &Terrain {
        &self.mover.terrain
    }

    /// How its piece moves.
    #[must_use]
    pub fn movement(&self) -> Movement {
        self.mover.movement
    }

    /// Why its piece may not stay on `square`, in words that follow the square's name, such as
    /// "is attacked by the black queen on d5".
    #[doc(hidden)]
    #[must_use]
    pub fn obstacle(&self, square: Square) -> Option<String> {
        self.mover.obstacles.describe(square)
    }

    /// Whether its piece may end a path on `square`, by taking an enemy there if need be.
    #[doc(hidden)]
    #[must_use]
    pub fn may_end_on(&self, square: Square) -> bool {
        self.mover.obstacles.allows_end(square)
    }

    /// The number of moves from `from` to `to`, or `None` if there is no way.
    ///
    /// # Errors
    /// If a square is not on the board, or the query is beyond the method's range.
    pub fn distance(&mut self, from: Square, to: Square) -> Result<Option<u64>, Error> {
        let budget = self.budget.clone();
        self.distance_within(from, to, &budget)
    }

    /// The distance with one shortest path and the number of such paths, or `None` if there is no
    /// way. If you need only the distance, [`Self::distance`] is faster.
    ///
    /// # Errors
    /// As for [`Self::distance`].
    pub fn route(&mut self, from: Square, to: Square) -> Result<Option<Route>, Error> {
        let budget = self.budget.clone();
        self.with_shortest_paths(from, to, &budget, |paths| Route {
            distance: paths.distance,
            path: paths.first(),
            count: paths.count(),
        })
    }

    /// Every shortest path, with both ends. The list is empty if there is no way.
    ///
    /// # Errors
    /// As for [`Self::distance`], or if the paths have more than 5,000,000 squares between them.
    pub fn all_paths(&mut self, from: Square, to: Square) -> Result<Vec<Vec<Square>>, Error> {
        let budget = self.budget.clone();
        #[expect(clippy::redundant_closure_for_method_calls, reason = "the lifetime must be open")]
        let listed = self.with_shortest_paths(from, to, &budget, |paths| paths.all())?;
        listed.unwrap_or(Ok(Vec::new()))
    }

    /// The distance from `from` to each square of the board, in reading order. It is `None` for a
    /// square that cannot be reached. To look squares up by name, use [`Self::map`].
    ///
    /// # Errors
    /// If `from` is not on the board, or the terrain has no [`Terrain::board`].
    pub fn distances(
        &mut self,
        from: Square,
    ) -> Result<impl Iterator<Item = Option<u64>> + use<'_>, Error> {
        let budget = self.budget.clone();
        let grid = self.whole_grid(from, &budget)?;
        Ok(self.whole_board()?.squares().map(move |square| grid.at(square)))
    }

    /// The distance from `from` to each square of the board, as a map. Its JSON writes the squares
    /// in `notation`.
    ///
    /// # Errors
    /// As for [`Self::distances`].
    pub fn map(&mut self, from: Square, notation: Notation) -> Result<DistanceMap, Error> {
        let budget = self.budget.clone();
        let grid = self.whole_grid(from, &budget)?.without_lease();
        Ok(DistanceMap { board: self.whole_board()?.clone(), grid, notation })
    }

    /// [`Self::distance`] under another budget.
    pub(super) fn distance_within(
        &mut self,
        from: Square,
        to: Square,
        budget: &Budget,
    ) -> Result<Option<u64>, Error> {
        self.retrying_without_cache(|navigator| navigator.measure(from, to, budget))
    }

    /// [`Self::route`] under another budget, and without counting the paths.
    pub(super) fn uncounted_route(
        &mut self,
        from: Square,
        to: Square,
        budget: &Budget,
    ) -> Result<Option<Route>, Error> {
        self.with_shortest_paths(from, to, budget, |paths| Route {
            distance: paths.distance,
            path: paths.first(),
            count: None,
        })
    }

    /// The distances from `from` to the whole board.
    pub(super) fn whole_grid(
        &mut self,
        from: Square,
        budget: &Budget,
    ) -> Result<DistanceGrid, Error> {
        self.mover.terrain.require([from])?;
        self.retrying_without_cache(|navigator| {
            navigator.search_board(navigator.whole_board()?, from, None, budget)
        })
    }

    /// The terrain's board, or an error if it is too large to be stored.
    pub(super) fn whole_board(&self) -> Result<&Board, Error> {
        self.terrain().board().ok_or_else(|| {
            Error::too_large(
                "this board has too many squares to list them all",
                "ask for the way between two squares, or use a board within 4096x4096",
            )
        })
    }

    pub(super) fn clear_cache(&mut self) {
        self.cache.clear();
    }

    /// Runs `query`. If memory runs short, it empties the cache and runs the query once more.
    fn retrying_without_cache<T>(
        &mut self,
        query: impl Fn(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let lacks_memory = |error: &Error| {
            matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::Stopped(Stop::Memory))
        };
        match query(self) {
            Err(error) if lacks_memory(&error) && !self.cache.is_empty() => {
                self.clear_cache();
                query(self)
            }
            result => result,
        }
    }

    /// Finds a distance by the formula, from the cache, or by a search.
    fn measure(&mut self, from: Square, to: Square, budget: &Budget) -> Result<Option<u64>, Error> {
        self.mover.terrain.require([from, to])?;
        if let Some(formula) = &self.formula {
            return Ok(formula.distance(from, to));
        }
        // A cached grid serves in both directions. That is only right between free squares, where
        // the way back is as long as the way there.
        let obstacles = &self.mover.obstacles;
        if obstacles.is_free(from) && obstacles.is_free(to) {
            for (source, other) in [(from, to), (to, from)] {
                if let Some(grid) = self.cache.get(&source) {
                    return Ok(grid.at(other));
                }
            }
            if self.method != DistanceMethod::Dfs && self.terrain().board().is_some() {
                return self.measure_and_consider_caching(from, to, budget);
            }
        }
        Ok(self.search_pair(from, to, budget)?.and_then(|grid| grid.at(from)))
    }

    /// Finds a distance that is not in the cache, on a board that is stored.
    ///
    /// Queries tend to share a square, and a whole grid from that square would answer them all. On
    /// a large board that grid is made only once such queries have cost as much as it does.
    fn measure_and_consider_caching(
        &mut self,
        from: Square,
        to: Square,
        budget: &Budget,
    ) -> Result<Option<u64>, Error> {
        let last_query = self.last_query.replace([from, to]);
        let was_in_last_query = |square| last_query.is_some_and(|ends| ends.contains(&square));
        let (source, other) = if was_in_last_query(to) { (to, from) } else { (from, to) };
        if !was_in_last_query(source) {
            self.cells_searched = 0;
        }
        let board = self.whole_board()?;
        let cells = board.files() * board.ranks();
        let is_worth_caching = cells <= window::SMALL_BOARD_CELLS
            || self.cells_searched >= cells && budget.affords(BYTES_PER_CELL * cells);
        if !is_worth_caching && let Some(grid) = self.search_pair(from, to, budget)? {
            self.cells_searched += grid.cells_searched;
            return Ok(grid.at(from));
        }
        if self.cache.len() * cells >= MAX_CACHED_CELLS {
            self.clear_cache();
        }
        let grid = self.search_board(self.whole_board()?, source, None, budget)?;
        Ok(self.cache.entry(source).or_insert(grid).at(other))
    }

    /// Searches all of `board` from `source`, but stops early on reaching a `target`.
    fn search_board(
        &self,
        board: &Board,
        source: Square,
        target: Option<Square>,
        budget: &Budget,
    ) -> Result<DistanceGrid, Error> {
        board.check_movement(self.mover.movement)?;
        if self.method == DistanceMethod::Dfs {
            dfs::search(&self.mover, source, target, budget)
        } else if self.mover.moves_by_offsets() {
            bfs::search_by_offsets(board, self.mover.movement, source, target, budget)
        } else {
            bfs::search_by_moves(&self.mover, board, source, target, budget)
        }
    }

    /// A grid of distances to `to` that is exact for every square on a shortest path from `from`.
    /// `None` if no move may end on `to`.
    fn search_pair(
        &self,
        from: Square,
        to: Square,
        budget: &Budget,
    ) -> Result<Option<DistanceGrid>, Error> {
        let Mover { terrain, movement, obstacles, .. } = &self.mover;
        if from != to && !obstacles.allows_end(to) {
            return Ok(None);
        }
        if self.method == DistanceMethod::Dfs {
            return dfs::search(&self.mover, to, Some(from), budget).map(Some);
        }
        let Some(board) = terrain.board() else {
            return window::search_unstored(terrain, *movement, to, from, budget).map(Some);
        };
        if self.mover.moves_by_offsets()
            && let Some(grid) = window::search_nearby(board, *movement, to, from, budget)?
        {
            return Ok(Some(grid));
        }
        self.search_board(board, to, Some(from), budget).map(Some)
    }

    /// Calls `read` with the shortest paths from `from` to `to`. `None` if there are none.
    fn with_shortest_paths<T>(
        &mut self,
        from: Square,
        to: Square,
        budget: &Budget,
        read: impl FnOnce(&ShortestPaths<'_>) -> T,
    ) -> Result<Option<T>, Error> {
        self.mover.terrain.require([from, to])?;
        let grid = match self.formula {
            Some(_) => None,
            None => self.retrying_without_cache(|this| this.search_pair(from, to, budget))?,
        };
        let distance_to_target = |square: Square| match &grid {
            Some(grid) => grid.at(square),
            None => self.formula.as_ref()?.distance(square, to),
        };
        Ok(distance_to_target(from).map(|distance| {
            let distance_to_target = &distance_to_target;
            read(&ShortestPaths { mover: &self.mover, distance_to_target, from, distance, budget })
        }))
    }
}
