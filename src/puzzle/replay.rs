//! Moves, and replaying them through the rules.

use std::fmt;

use super::{Metric, Piece, Position, Puzzle};
use crate::board::{Square, square_list};

/// One piece going from one square to another. It prints as `d4-c2`.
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

/// Moves that have been replayed from a puzzle's start to its goal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<Move>,
    /// The piece that makes each move.
    movers: Vec<Piece>,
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
            (&self.movers[done - 1], walk)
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
        let (mut position, mut turn): (Position, _) = (setup.start.clone(), setup.rules.first);
        let mut pieces = Vec::with_capacity(moves.len());
        for (index, &step) in moves.iter().enumerate() {
            if let Err(reason) = setup.play(&mut position, &mut turn, step) {
                return Verdict::Illegal { number: index + 1, reason };
            }
            pieces.push(setup.piece(position[&step.to]).clone());
        }
        let unmet: Vec<Square> = self.goal.unmet(&position).collect();
        if unmet.is_empty() {
            Verdict::Valid(Solution {
                moves: moves.to_vec(),
                movers: pieces,
                metric: setup.rules.metric,
            })
        } else {
            Verdict::Unfinished {
                reason: format!(
                    "the moves are legal, but the last position differs from the goal on {}",
                    square_list(unmet)
                ),
            }
        }
    }
}
