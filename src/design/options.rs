//! The options of [`design`](crate::design), and the checks that they agree with one another.

use std::ops::RangeInclusive;

use crate::board::{Board, Movement, Square};
use crate::error::Error;
use crate::limits::Limits;
use crate::puzzle::{Color, Metric, Puzzle, Rules, Turns};
use crate::remedy::Remedy;

const MAX_TOP: usize = 100_000;
const MAX_LEVELS: usize = 1_000;

/// The pieces that [`design`](crate::design) places, and what they are to do.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub enum DesignGoal {
    /// Two equal armies change places.
    #[default]
    Swap,
    /// Two equal armies of numbered pieces change places: `W1` with `B1`, `W2` with `B2`, and so
    /// on.
    LabelledSwap,
    /// One more white piece, the hero `H`, must reach this square. With `None`, the search chooses
    /// the square too. The armies are only in its way, and may have any size.
    Hero(Option<Square>),
    /// The pieces and the goal of this puzzle are used instead of the armies.
    /// [`DesignOptions::like`] takes its rules as well.
    ///
    /// A goal in which pieces change places in pairs follows those pieces about the board. Any
    /// other goal stays on its squares. Pieces that never move and attack nothing become holes.
    Like(Puzzle),
}

/// What [`design`](crate::design) should look for. Start from [`Self::new`] or [`Self::like`], and
/// change the fields that you need.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DesignOptions {
    /// The number of white pieces.
    pub white: usize,
    /// The number of black pieces. A swap needs as many black as white.
    pub black: usize,
    /// How those pieces move. By default they are knights.
    pub movement: Movement,
    /// Further white pieces, each with its own way of moving.
    pub white_pieces: Vec<Movement>,
    /// Further black pieces. A swap needs the same ones as white has.
    pub black_pieces: Vec<Movement>,
    /// What the player has to do.
    pub goal: DesignGoal,
    /// What the length counts.
    pub metric: Metric,
    /// Who may move next.
    pub turns: Turns,
    /// Who starts when turns alternate.
    pub first: Option<Color>,
    /// Whether no piece may attack one of the other colour.
    pub no_attack: bool,
    /// Choose the board too: try every set of this many of its squares whose move graph is
    /// connected. With `None`, the whole board is used.
    pub squares: Option<usize>,
    /// With `squares`: try every number of squares from `squares` up to this.
    pub most_squares: Option<usize>,
    /// With `squares`: choose only boards whose squares are all joined side to side.
    pub contiguous: bool,
    /// How many of the hardest puzzles to return, from 1 to 100,000.
    pub top: usize,
    /// Return a pack of this many different puzzles of rising difficulty, from 1 to 1,000, instead
    /// of the `top` hardest.
    pub levels: Option<usize>,
    /// With `levels`: the puzzles that the pack has already. None of them is returned again.
    pub earlier_levels: Vec<Puzzle>,
    /// Keep only puzzles of exactly this length. Prefer `lengths`, which can say the same and more.
    /// If both are set, a puzzle must meet both.
    pub length: Option<usize>,
    /// Keep only puzzles whose length is in this range.
    pub lengths: RangeInclusive<usize>,
    /// Keep only puzzles with one shortest solution. Any solution of a swap can also be played
    /// backwards with the colours exchanged, and those two count as one.
    pub unique: bool,
    /// Keep only puzzles whose number of [distinct](crate::Answer::distinct) shortest solutions is
    /// in this range.
    pub distinct: Option<RangeInclusive<usize>>,
    /// The random seed. It decides where a local search starts, and which of many equally good
    /// levels are taken.
    pub seed: u64,
    /// `(i, n)`: split the search into `n` shards and run shard `i`, counting from 1. The best of
    /// all the shards' results is the best of the whole search.
    pub shard: (usize, usize),
    /// When to give up.
    pub limits: Limits,
}

/// One of `count` equal parts of a search.
#[derive(Clone, Copy)]
pub(super) struct SearchShard {
    /// Counted from 0.
    pub index: usize,
    pub count: usize,
}

impl SearchShard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// This shard's share of a list that every shard makes in the same order.
    pub fn select<T>(self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        items.into_iter().skip(self.index).step_by(self.count)
    }

    /// Whether the item with this `hash` belongs to this shard.
    pub fn owns(self, hash: u64) -> bool {
        hash % self.count as u64 == self.index as u64
    }
}

impl DesignOptions {
    /// Options for the five hardest swaps of `white` knights with `black` knights, counted in
    /// moves.
    #[must_use]
    pub fn new(white: usize, black: usize) -> Self {
        Self {
            white,
            black,
            movement: Movement::KNIGHT,
            white_pieces: Vec::new(),
            black_pieces: Vec::new(),
            earlier_levels: Vec::new(),
            goal: DesignGoal::Swap,
            metric: Metric::Moves,
            turns: Turns::Any,
            first: None,
            no_attack: false,
            squares: None,
            most_squares: None,
            contiguous: false,
            top: 5,
            levels: None,
            length: None,
            lengths: 1..=usize::MAX,
            unique: false,
            distinct: None,
            seed: 0,
            shard: (1, 1),
            limits: Limits::default(),
        }
    }

    /// Options for the five hardest puzzles with the pieces, the goal and the rules of `puzzle`.
    #[must_use]
    pub fn like(puzzle: &Puzzle) -> Self {
        let mut options = Self { goal: DesignGoal::Like(puzzle.clone()), ..Self::new(0, 0) };
        options.set_rules(puzzle.setup.rules);
        options
    }

    // The next three methods are the only code that copies rules field by field. Each one names
    // every field of `Rules`, so a new rule fails to compile until it is handled here.

    /// The rules that the puzzles are designed for.
    pub(super) fn rules(&self) -> Rules {
        let Self { metric, turns, first, no_attack, .. } = *self;
        Rules { metric, turns, first, no_attack }
    }

    /// Replaces all the rules. `first` is dropped unless the colours take turns.
    #[doc(hidden)]
    pub fn set_rules(&mut self, rules: Rules) {
        let Rules { metric, turns, first, no_attack } = rules.normalised();
        self.metric = metric;
        self.turns = turns;
        self.first = first;
        self.no_attack = no_attack;
    }

    /// Replaces the rules that the user has named, and keeps those that are `None`.
    ///
    /// If the colours do not take turns afterwards, an earlier `first` is dropped. A `first` that
    /// is given here is always kept, so that [`design`](crate::design) can report the conflict.
    #[doc(hidden)]
    pub fn override_rules(
        &mut self,
        metric: Option<Metric>,
        turns: Option<Turns>,
        first: Option<Color>,
        no_attack: Option<bool>,
    ) {
        self.set_rules(Rules {
            metric: metric.unwrap_or(self.metric),
            turns: turns.unwrap_or(self.turns),
            first: self.first,
            no_attack: no_attack.unwrap_or(self.no_attack),
        });
        self.first = first.or(self.first);
    }

    pub(super) fn own_shard(&self) -> SearchShard {
        SearchShard { index: self.shard.0 - 1, count: self.shard.1 }
    }

    /// The sizes of the shapes to choose, or `None` if the board is used whole.
    pub(super) fn sizes(&self) -> Option<RangeInclusive<usize>> {
        self.squares.map(|fewest| fewest..=self.most_squares.unwrap_or(fewest))
    }

    pub(super) fn longest_wanted(&self) -> usize {
        self.length.unwrap_or(*self.lengths.end())
    }

    pub(super) fn wants_length(&self, length: usize) -> bool {
        length > 0
            && self.lengths.contains(&length)
            && self.length.is_none_or(|wanted| wanted == length)
    }

    /// Checks the options, and returns the board to design on. That is `board` without the squares
    /// on which the puzzle of [`DesignGoal::Like`] has walls, which are pieces that only stand in
    /// the way.
    pub(super) fn checked_board(&self, board: &Board) -> Result<Board, Error> {
        board.check_size(64, "designing puzzles")?;
        if self.squares.is_some() || self.most_squares.is_some() || self.contiguous {
            board.require_grid("choosing the shape of the board", Remedy::OmitSquares)?;
        }
        let mut board = board.clone();
        if let DesignGoal::Like(Puzzle { setup, .. }) = &self.goal {
            let rules = self.rules();
            let walls = setup.start.iter().filter(|&(_, &kind)| rules.is_wall(setup.piece(kind)));
            board = board.without(walls.map(|(&square, _)| square));
        }
        self.check(board.square_count())?;
        Ok(board)
    }

    /// Fails if the options conflict with one another, or with a board of `whole` squares.
    fn check(&self, whole: usize) -> Result<(), Error> {
        let most = self.sizes().map_or(whole, |sizes| *sizes.end());
        let invalid = |message: &str, help: &str| Err(Error::invalid(message, help));
        let ranges = [self.sizes(), self.distinct.clone(), Some(self.lengths.clone())];
        if let Some(range) = ranges.into_iter().flatten().find(RangeInclusive::is_empty) {
            let message = format!("no number is from {} up to {}", range.start(), range.end());
            invalid(&message, "put the smaller one first")
        } else if most > whole {
            invalid(
                &format!("{most} squares cannot be chosen from a board of {whole}"),
                "ask for fewer squares, or give a larger board",
            )
        } else if self.squares.is_none() && (self.contiguous || self.most_squares.is_some()) {
            let message = "the whole board is used, so there is no shape to choose";
            Err(Error::invalid(message, Remedy::ChooseSquares))
        } else if self.first.is_some() && self.turns != Turns::Alternate {
            Err(Error::invalid("no colour is first unless they take turns", Remedy::AlternateTurns))
        } else if self.unique && self.rules().chains_moves() {
            Err(Error::invalid(
                "a unique solution has no meaning under `plays`: a piece can wander for free",
                Remedy::OmitUnique.then(", or count moves"),
            ))
        } else if self.distinct.is_some() && self.rules().chains_moves() {
            Err(Error::invalid(
                "solutions cannot be counted under `plays`: a piece can wander for free",
                Remedy::OmitDistinct.then(", or count moves"),
            ))
        } else if !(1..=self.shard.1).contains(&self.shard.0) {
            invalid(
                &format!("there is no shard {} of {}", self.shard.0, self.shard.1),
                "shards count from 1: 1/4 to 4/4",
            )
        } else if !(1..=MAX_TOP).contains(&self.top) {
            invalid(&format!("{} puzzles cannot be listed", self.top), "ask for 1 to 100,000")
        } else if let Some(levels) = self.levels.filter(|levels| !(1..=MAX_LEVELS).contains(levels))
        {
            invalid(&format!("a pack cannot have {levels} levels"), "ask for 1 to 1,000")
        } else {
            Ok(())
        }
    }
}
