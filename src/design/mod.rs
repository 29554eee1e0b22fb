//! Finds the hardest swaps on a board.

mod climb;
mod lanes;
mod podium;
mod shapes;
mod states;
mod sweep;

use std::time::Duration;

use crate::board::{Board, MoveTable, Movement, Wrap};
use crate::error::Error;
use crate::limits::{Budget, Limits, Stop};
use crate::number::{arrangements, counted};
use crate::puzzle::{Color, Expectation, Metric, Piece, Puzzle, Spec};
use podium::Podium;
use shapes::Arena;

/// How long a local search runs if no time limit is given.
const LOCAL_SEARCH_TIME: Duration = Duration::from_secs(10);
const MAX_TOP: usize = 100_000;

/// What [`design`] should look for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DesignOptions {
    /// The number of white knights.
    pub white: usize,
    /// The number of black knights; a swap needs as many as white.
    pub black: usize,
    /// How the pieces move: as any leaper, or as kings.
    pub movement: Movement,
    /// Also choose the board: any this many squares whose move graph is connected.
    pub squares: Option<usize>,
    /// How many puzzles to return.
    pub top: usize,
    /// Only puzzles of just this length.
    pub length: Option<usize>,
    /// Only puzzles with one shortest solution. Any solution of a swap can also be played
    /// backwards with the colours exchanged, and those two count as one.
    pub unique: bool,
    /// What the length counts.
    pub metric: Metric,
    /// Where a local search starts.
    pub seed: u64,
    /// Do only this part, counted from 1, of so many parts.
    pub shard: (usize, usize),
    /// When to give up.
    pub limits: Limits,
}

impl DesignOptions {
    /// The five hardest swaps of these armies, in moves.
    #[must_use]
    pub fn new(white: usize, black: usize) -> Self {
        Self {
            white,
            black,
            movement: Movement::KNIGHT,
            squares: None,
            top: 5,
            length: None,
            unique: false,
            metric: Metric::Moves,
            seed: 0,
            shard: (1, 1),
            limits: Limits::default(),
        }
    }

    fn check(&self, board: &Board) -> Result<(), Error> {
        board.check_size(64, "designing puzzles")?;
        let squares = self.squares.unwrap_or(board.square_count());
        let invalid = |message: String, help: &str| Err(Error::invalid(message, help));
        if self.white != self.black || self.white == 0 {
            invalid(
                format!(
                    "a swap needs equal armies, but white has {} and black has {}",
                    counted(self.white, "knight"),
                    self.black
                ),
                "give both the same number, from 1 up",
            )
        } else if self.movement.slides() || self.movement == Movement::FIXED {
            invalid(
                format!("swaps cannot be designed for a {}", self.movement),
                "choose a leaper or the king",
            )
        } else if squares > board.square_count() {
            invalid(
                format!(
                    "{squares} squares cannot be chosen from a board of {}",
                    board.square_count()
                ),
                "ask for fewer squares, or give a larger board",
            )
        } else if self.white.saturating_mul(2) >= squares {
            invalid(
                format!(
                    "two armies of {} do not fit on {} with one left empty",
                    self.white,
                    counted(squares, "square")
                ),
                "use fewer knights or more squares",
            )
        } else if self.unique && self.metric == Metric::Plays {
            invalid(
                "a unique solution has no meaning under `plays`: a piece can wander for free"
                    .into(),
                "do not ask for a unique solution, or count moves",
            )
        } else if !(1..=self.shard.1).contains(&self.shard.0) {
            invalid(
                format!("there is no shard {} of {}", self.shard.0, self.shard.1),
                "shards count from 1: 1/4 to 4/4",
            )
        } else if !(1..=MAX_TOP).contains(&self.top) {
            invalid(format!("{} puzzles cannot be listed", self.top), "ask for 1 to 100,000")
        } else {
            Ok(())
        }
    }

    fn accepts(&self, length: usize, is_unique: bool) -> bool {
        self.length.is_none_or(|wanted| wanted == length) && (is_unique || !self.unique)
    }

    /// The number of positions of both armies on so many squares, or `usize::MAX`.
    fn positions(&self, squares: usize) -> usize {
        arrangements([self.white, self.black, squares - 2 * self.white]).unwrap_or(usize::MAX)
    }
}

/// A swap that [`design`] has found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Design {
    /// Its start, as a diagram with `/` between the rows.
    pub start: String,
    /// The length of its shortest solution, which is proved.
    pub length: usize,
    /// What the length counts.
    pub metric: Metric,
    /// How its pieces move.
    pub movement: Movement,
    /// Which sides of its board are joined.
    pub wrap: Wrap,
}

impl Design {
    /// A puzzle file with its `[expect]`, credited to `source`.
    #[must_use]
    pub fn to_toml(&self, source: &str) -> String {
        let mut spec = self.spec();
        spec.title = Some(format!("A swap in {} {}", self.length, self.metric));
        spec.description = Some(format!("Swap the white {}s with the black ones.", self.movement));
        spec.source = Some(source.into());
        spec.expect = Some(Expectation::Length(self.length));
        Puzzle::new(&spec)
            .map_or_else(|_| unreachable!("it has been solved"), |puzzle| puzzle.to_toml())
    }

    fn spec(&self) -> Spec {
        let ranks = self.start.split('/').count();
        let cells = self.start.replace('/', "");
        let Ok(frame) = Board::rectangle(cells.len() / ranks, ranks) else {
            unreachable!("it is a board's diagram")
        };
        let squares =
            |symbol: char| cells.match_indices(symbol).map(|(cell, _)| frame.square_at(cell));
        let mut spec = Spec::new(frame.without(squares('#')).wrapped(self.wrap));
        for (symbol, color) in [('W', Color::White), ('B', Color::Black)] {
            spec.place(Piece::new(symbol, self.movement, Some(color)), squares(symbol));
        }
        spec.rules.metric = self.metric;
        spec
    }
}

/// The result of [`design`]. It serialises to the JSON of `kgraph design`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Designs {
    /// Hardest first, each once up to symmetry and the exchange of colours.
    pub puzzles: Vec<Design>,
    /// What ended the search before every candidate of the shard had been tried, if anything did.
    pub stopped: Option<Stop>,
    pub(crate) metric: Metric,
    pub(crate) shard: (usize, usize),
}

/// Finds the swaps with the longest shortest solutions.
///
/// It tries every placement if that looks like taking no more than the time limit, or a few
/// minutes without one. Otherwise it searches locally until the time limit, or for 10 seconds.
///
/// ```
/// let designs = kgraph::design(&"3x4".parse()?, &kgraph::DesignOptions::new(3, 3))?;
/// assert_eq!((designs.puzzles[0].length, designs.stopped), (26, None));
/// # Ok::<(), kgraph::Error>(())
/// ```
///
/// # Errors
/// If the armies are unequal or do not fit, the board has more than 64 squares, or the options
/// conflict.
pub fn design(board: &Board, options: &DesignOptions) -> Result<Designs, Error> {
    options.check(board)?;
    let arena = Arena::new(board, MoveTable::new(board, options.movement), options.squares);
    let budget = Budget::new(&options.limits);
    let podium = Podium::new(options, board.wrap());
    let stopped = match sweep::run(&arena, options, &budget, &podium) {
        Ok(sweep::Reach::Swept) => None,
        Ok(sweep::Reach::OutOfReach) | Err(Stop::Memory | Stop::Size) => {
            Some(climb::run(&arena, options, &budget.or_timeout(LOCAL_SEARCH_TIME), &podium))
        }
        Err(stop) => Some(stop),
    };
    Ok(Designs {
        puzzles: podium.into_designs(),
        stopped,
        metric: options.metric,
        shard: options.shard,
    })
}
