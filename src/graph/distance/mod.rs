//! Distances for one piece, on boards from one square to infinite.

mod backtrack;
mod course;
mod field;
mod formula;
mod journey;
mod meeting;
mod obstacles;
mod ordering;
mod routes;
mod terrain;
mod walks;
mod window;

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use num_bigint::BigUint;

pub use journey::{Journey, JourneyOptions};
pub use meeting::{Meeting, MeetingOptions};
pub use obstacles::Avoid;
pub use terrain::Terrain;
pub use walks::WalkCount;

use crate::board::{Board, Movement, Notation, Square};
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, Limits, Stop};
use crate::number::fit;
use crate::puzzle::Setup;
use crate::remedy::{Help, Remedy};
use course::Course;
use field::Field;
use formula::KnightFormula;
use obstacles::Obstacles;
use routes::Routes;

/// The fields kept for later queries may have this many cells between them.
const CACHED_CELLS: usize = 1 << 24;
const MOST_LISTED_SQUARES: u64 = 5_000_000;

/// How to measure a distance. All methods agree.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DistanceMethod {
    /// A closed form for a knight on a plain rectangle or an unbounded board, and otherwise `Bfs`.
    #[default]
    Auto,
    /// Breadth-first search with a queue.
    Bfs,
    /// Backtracking, deepened step by step, on up to 10,000 squares.
    Dfs,
}

/// The shortest ways from one square to another.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The number of moves.
    pub distance: u64,
    /// One shortest path, both ends included; left out beyond 100,000 moves.
    pub path: Option<Vec<Square>>,
    /// The number of shortest paths; left out beyond 10,000 moves, or if they cover millions of
    /// squares.
    pub count: Option<BigUint>,
}

/// The distance to every square of a board. It serialises to the JSON of `kgraph distance`.
#[derive(Debug, Clone)]
pub struct DistanceMap {
    pub(crate) board: Board,
    field: Field,
    pub(crate) notation: Notation,
}

impl DistanceMap {
    /// The distance to `square`; `None` if there is no way, or no such square.
    #[must_use]
    pub fn at(&self, square: Square) -> Option<u32> {
        self.field.at(square).map(fit)
    }
}

impl PartialEq for DistanceMap {
    fn eq(&self, other: &Self) -> bool {
        (&self.board, self.notation) == (&other.board, other.notation)
            && self.board.squares().all(|square| self.at(square) == other.at(square))
    }
}

impl Eq for DistanceMap {}

/// Answers distance queries for one piece on one [`Terrain`], reusing its work between them.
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
    course: Course,
    method: DistanceMethod,
    formula: Option<KnightFormula>,
    /// Complete fields, by the square that they measure from.
    fields: HashMap<Square, Field>,
    /// The ends of the last query that needed a search.
    last_ends: Vec<Square>,
    /// The work of the latest searches that shared an end.
    cells_searched: usize,
    /// A panic in a progress listener cannot leave a budget in a broken state.
    budget: AssertUnwindSafe<Arc<Budget>>,
}

impl Navigator {
    /// A navigator for a piece that moves by `movement`.
    #[must_use]
    pub fn new(terrain: Terrain, movement: Movement, method: DistanceMethod) -> Self {
        Self::on(Course::new(terrain, movement, Obstacles::default()), method)
    }

    /// A navigator for a piece that starts on `from`, while the other pieces of `setup` stand
    /// still. Unless `movement` is given, it moves as the piece on that square does, or else as a
    /// knight.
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
        if movement.is_none() && own == Some(Movement::FIXED) {
            return Err(Error::invalid(
                format!("the piece on {from} is a pawn or never moves"),
                Help::from("start from another square, or ").then(Remedy::NamePiece),
            ));
        }
        let movement = movement.or(own).unwrap_or_default();
        let obstacles = Obstacles::new(setup, from, avoid);
        Ok(Self::on(Course::new(setup.board().clone().into(), movement, obstacles), method))
    }

    fn on(course: Course, method: DistanceMethod) -> Self {
        let formula = (course.movement == Movement::KNIGHT
            && method == DistanceMethod::Auto
            && course.is_flat()
            && !course.terrain.has_holes())
        .then(|| KnightFormula::new(course.terrain.frame));
        Self {
            course,
            method,
            formula,
            fields: HashMap::new(),
            last_ends: Vec::new(),
            cells_searched: 0,
            budget: AssertUnwindSafe(Budget::new(&Limits::default()).into()),
        }
    }

    /// Holds all later queries to `limits`, with one clock that starts now. A query that reaches a
    /// limit fails with [`ErrorKind::Stopped`]. Methods that take limits of their own use those.
    pub fn set_limits(&mut self, limits: &Limits) {
        self.fields.clear();
        self.budget = AssertUnwindSafe(Budget::new(limits).into());
    }

    /// The terrain that it measures on.
    #[must_use]
    pub fn terrain(&self) -> &Terrain {
        &self.course.terrain
    }

    /// How its piece moves.
    #[must_use]
    pub fn movement(&self) -> Movement {
        self.course.movement
    }

    /// Why its piece may not stay on `square`, in words that follow the square's name, such as
    /// "is attacked by the black queen on d5".
    #[doc(hidden)]
    #[must_use]
    pub fn obstacle(&self, square: Square) -> Option<String> {
        self.course.obstacles.in_words(square)
    }

    /// The number of moves from `from` to `to`, or `None` if there is no way.
    ///
    /// # Errors
    /// If a square is not on the board, or the query is beyond the method's range.
    pub fn distance(&mut self, from: Square, to: Square) -> Result<Option<u64>, Error> {
        let budget = self.budget.clone();
        self.distance_within(from, to, &budget)
    }

    fn distance_within(
        &mut self,
        from: Square,
        to: Square,
        budget: &Budget,
    ) -> Result<Option<u64>, Error> {
        self.making_room(|navigator| navigator.measure(from, to, budget))
    }

    /// Runs `query`, and if memory runs short, runs it again without the fields that were kept.
    fn making_room<T>(
        &mut self,
        query: impl Fn(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let lacks_memory = |error: &Error| {
            matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::Stopped(Stop::Memory))
        };
        match query(self) {
            Err(error) if lacks_memory(&error) && !self.fields.is_empty() => {
                self.fields.clear();
                query(self)
            }
            result => result,
        }
    }

    fn measure(&mut self, from: Square, to: Square, budget: &Budget) -> Result<Option<u64>, Error> {
        self.course.terrain.require([from, to])?;
        if let Some(formula) = &self.formula {
            return Ok(formula.distance(from, to));
        }
        // Only between free squares is the way back as long as the way there.
        if !(self.course.obstacles.is_free(from) && self.course.obstacles.is_free(to)) {
            return Ok(self.field(from, to, budget)?.and_then(|field| field.at(from)));
        }
        if let Some(distance) = [(from, to), (to, from)]
            .into_iter()
            .find_map(|(source, other)| Some(self.fields.get(&source)?.at(other)))
        {
            return Ok(distance);
        }
        let Some(board) =
            self.course.terrain.board().filter(|_| self.method != DistanceMethod::Dfs)
        else {
            return Ok(self.field(from, to, budget)?.and_then(|field| field.at(from)));
        };
        // Queries tend to share an end. Once they have cost as much as its complete field, that is
        // made.
        let cells = board.files() * board.ranks();
        let (source, other) = if self.last_ends.contains(&to) { (to, from) } else { (from, to) };
        if !self.last_ends.contains(&source) {
            self.cells_searched = 0;
        }
        self.last_ends = vec![from, to];
        if (self.cells_searched < cells || !budget.affords(5 * cells))
            && cells > window::SMALL_BOARD
            && let Some(field) = self.field(from, to, budget)?
        {
            self.cells_searched += field.searched;
            return Ok(field.at(from));
        }
        if self.fields.len() * cells >= CACHED_CELLS {
            self.fields.clear();
        }
        let field = self.search(board, source, None, budget)?;
        Ok(self.fields.entry(source).or_insert(field).at(other))
    }

    /// The distance with a path and the number of paths, or `None` if there is no way.
    ///
    /// # Errors
    /// As for [`Self::distance`].
    pub fn route(&mut self, from: Square, to: Square) -> Result<Option<Route>, Error> {
        let budget = self.budget.clone();
        self.with_routes(from, to, &budget, |routes| Route {
            distance: routes.distance,
            path: routes.first(),
            count: routes.count(),
        })
    }

    /// The same without the number of paths.
    fn way(&mut self, from: Square, to: Square, budget: &Budget) -> Result<Option<Route>, Error> {
        self.with_routes(from, to, budget, |routes| Route {
            distance: routes.distance,
            path: routes.first(),
            count: None,
        })
    }

    /// Every shortest path; none if there is no way.
    ///
    /// # Errors
    /// As for [`Self::distance`], or if the paths have more than 5,000,000 squares between them.
    pub fn all_paths(&mut self, from: Square, to: Square) -> Result<Vec<Vec<Square>>, Error> {
        let budget = self.budget.clone();
        self.with_routes(from, to, &budget, |routes| routes.all(MOST_LISTED_SQUARES))?
            .unwrap_or(Ok(Vec::new()))
    }

    /// The distance from `from` to each square of the board, in reading order.
    ///
    /// # Errors
    /// If `from` is not on the board, or the terrain has no [`Terrain::board`].
    pub fn distances(
        &mut self,
        from: Square,
    ) -> Result<impl Iterator<Item = Option<u64>> + use<'_>, Error> {
        let budget = self.budget.clone();
        let field = self.whole_field(from, &budget)?;
        Ok(self.whole_board()?.squares().map(move |square| field.at(square)))
    }

    fn whole_field(&mut self, from: Square, budget: &Budget) -> Result<Field, Error> {
        self.course.terrain.require([from])?;
        self.making_room(|navigator| navigator.search(navigator.whole_board()?, from, None, budget))
    }

    /// The same as a map, whose squares are written in `notation`.
    ///
    /// # Errors
    /// As for [`Self::distances`].
    pub fn map(&mut self, from: Square, notation: Notation) -> Result<DistanceMap, Error> {
        let budget = self.budget.clone();
        let field = self.whole_field(from, &budget)?.handed_over();
        Ok(DistanceMap { board: self.whole_board()?.clone(), field, notation })
    }

    fn whole_board(&self) -> Result<&Board, Error> {
        self.terrain().board().ok_or_else(|| {
            Error::too_large(
                "this board has too many squares to list them all",
                "ask for the way between two squares, or use a board within 4096x4096",
            )
        })
    }

    fn search(
        &self,
        board: &Board,
        source: Square,
        target: Option<Square>,
        budget: &Budget,
    ) -> Result<Field, Error> {
        board.check_movement(self.course.movement)?;
        match self.method {
            DistanceMethod::Dfs => backtrack::search(&self.course, source, target, budget),
            _ if self.course.is_flat() => {
                Field::search(board, self.course.movement, source, target, budget)
            }
            _ => Field::search_course(&self.course, board, source, target, budget),
        }
    }

    /// Distances to `to`, exact for every square on a shortest path from `from`. `None` if no
    /// move may end there.
    fn field(&self, from: Square, to: Square, budget: &Budget) -> Result<Option<Field>, Error> {
        let Course { terrain, movement, obstacles, .. } = &self.course;
        if from != to && !obstacles.allows_end(to) {
            return Ok(None);
        }
        let field = match (terrain.board(), self.method) {
            (_, DistanceMethod::Dfs) => backtrack::search(&self.course, to, Some(from), budget),
            (None, _) => window::in_vast(terrain, *movement, to, from, budget),
            (Some(board), _) => {
                if self.course.is_flat()
                    && let Some(field) = window::nearby(board, *movement, to, from, budget)?
                {
                    return Ok(Some(field));
                }
                self.search(board, to, Some(from), budget)
            }
        };
        field.map(Some)
    }

    fn with_routes<T>(
        &mut self,
        from: Square,
        to: Square,
        budget: &Budget,
        use_them: impl FnOnce(&Routes<'_>) -> T,
    ) -> Result<Option<T>, Error> {
        self.course.terrain.require([from, to])?;
        let field = match self.formula {
            Some(_) => None,
            None => self.making_room(|navigator| navigator.field(from, to, budget))?,
        };
        let remaining = |square: Square| {
            field.as_ref().map_or_else(
                || self.formula.as_ref()?.distance(square, to),
                |field| field.at(square),
            )
        };
        let routes = |distance: u64| Routes {
            course: &self.course,
            remaining: &remaining,
            from,
            distance,
            budget,
        };
        Ok(remaining(from).map(|distance| use_them(&routes(distance))))
    }
}
