//! Moves, and replaying them through the rules.

use std::fmt;

use super::{Kind, Metric, Piece, Puzzle};
use crate::board::Square;
use crate::error::{Error, quoted};

/// One piece going from one square to another. It prints as, and parses from, `d4-c2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    /// Where it starts.
    pub from: Square,
    /// Where it lands.
    pub to: Square,
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{}", self.from, self.to)
    }
}

impl std::str::FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (from, to) = text.split_once('-').ok_or_else(|| {
            Error::invalid(
                format!("{} is not a move", quoted(text)),
                "write two squares, as in `d4-c2`",
            )
        })?;
        Ok(Self { from: from.parse()?, to: to.parse()? })
    }
}

/// Moves that have been replayed from a puzzle's start to its goal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<Move>,
    /// The piece that makes each move.
    movers: Vec<Kind>,
    /// The puzzle's kinds of piece, which `movers` refers to.
    pieces: Vec<Piece>,
    metric: Metric,
}

impl Solution {
    /// The length in the puzzle's metric.
    #[must_use]
    pub fn length(&self) -> usize {
        match self.metric {
            Metric::Moves => self.moves.len(),
            Metric::Plays => self.walks().count(),
        }
    }

    /// The single moves, in order.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The runs of consecutive moves by one piece, each with its piece.
    pub fn walks(&self) -> impl Iterator<Item = (&Piece, &[Move])> {
        let mut done = 0;
        self.moves.chunk_by(|first, next| first.to == next.from).map(move |walk| {
            done += walk.len();
            (&self.pieces[self.movers[done - 1].0], walk)
        })
    }
}

/// The result of replaying moves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// Every move is legal, and they end at the goal.
    Valid(Solution),
    /// A move breaks the rules.
    #[non_exhaustive]
    Illegal {
        /// The number of the first such move, from 1.
        number: usize,
        /// The line that it is on, from 1, if the moves were read from text other than JSON.
        line: Option<usize>,
        /// What is wrong with it.
        reason: String,
    },
    /// Every move is legal, but they do not end at the goal.
    #[non_exhaustive]
    Unfinished {
        /// Where the last position differs from the goal.
        reason: String,
    },
}

impl Puzzle {
    /// Replays `moves` from the start.
    ///
    /// ```
    /// use kgraph::{Puzzle, Verdict, read_moves};
    /// let puzzle: Puzzle = r#"start = "B.B/.../W.W""#.parse()?;
    /// let verdict = puzzle.verify(&read_moves(b"a1-b3, b3-a3")?);
    /// assert!(matches!(verdict, Verdict::Illegal { number: 2, .. }));
    /// # Ok::<(), kgraph::ReadError>(())
    /// ```
    #[must_use]
    pub fn verify(&self, moves: &[Move]) -> Verdict {
        let setup = &self.setup;
        let mut position = self.start();
        let mut kinds = Vec::with_capacity(moves.len());
        for (index, &step) in moves.iter().enumerate() {
            if let Err(error) = position.play(step) {
                return Verdict::Illegal {
                    number: index + 1,
                    line: None,
                    reason: error.message().into(),
                };
            }
            kinds.push(position.pieces[&step.to]);
        }
        let unmet: Vec<Square> = self.goal.unmet(&position.pieces).collect();
        if unmet.is_empty() {
            Verdict::Valid(Solution {
                moves: moves.to_vec(),
                movers: kinds,
                pieces: setup.pieces.clone(),
                metric: setup.rules.metric,
            })
        } else {
            Verdict::Unfinished {
                reason: format!(
                    "the moves are legal, but the last position differs from the goal on {}",
                    setup.list(unmet)
                ),
            }
        }
    }
}
