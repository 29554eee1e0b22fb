//! A puzzle being played.

use std::fmt;
use std::sync::Arc;

use super::{Color, Metric, Move, Occupancy, Piece, Puzzle, Setup};
use crate::board::Square;
use crate::error::Error;

/// A position of a puzzle, reached by legal moves from its start. It prints as a diagram, or on a
/// graph as a list of each symbol's vertices, such as `W=a,b B=f,g`.
///
/// ```
/// let puzzle: kgraph::Puzzle = r#"start = "B.B/.../W.W""#.parse()?;
/// let mut position = puzzle.start();
/// assert_eq!(position.legal_moves().len(), 8);
/// position.play("a1-b3".parse()?)?;
/// assert_eq!(position.to_string(), "BWB/.../..W");
/// let refusal = position.play("c1-b3".parse()?).unwrap_err();
/// assert_eq!(refusal.message(), "b3 is taken by the white knight W");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Position {
    puzzle: Puzzle,
    pub(crate) pieces: Occupancy,
    turn: Option<Color>,
    /// Where the last move ended. Under `plays`, a move from there continues the same play.
    last: Option<Square>,
    length: usize,
}

impl Puzzle {
    /// The position before any move.
    #[must_use]
    pub fn start(&self) -> Position {
        Position {
            puzzle: self.clone(),
            pieces: self.setup.start.clone(),
            turn: self.setup.rules.first,
            last: None,
            length: 0,
        }
    }
}

impl Position {
    /// The piece on `square`.
    #[must_use]
    pub fn piece_at(&self, square: Square) -> Option<&Piece> {
        self.pieces.get(&square).map(|&kind| self.puzzle.setup.piece(kind))
    }

    /// The colour that must move, if one must.
    #[must_use]
    pub fn turn(&self) -> Option<Color> {
        self.turn
    }

    /// The length of the moves so far, in the puzzle's metric.
    #[must_use]
    pub fn length(&self) -> usize {
        self.length
    }

    /// Whether it is what the puzzle asks for.
    #[must_use]
    pub fn is_goal(&self) -> bool {
        self.puzzle.goal.unmet(&self.pieces).next().is_none()
    }

    /// Every move that may be played now.
    #[must_use]
    pub fn legal_moves(&self) -> Vec<Move> {
        let setup = &self.puzzle.setup;
        let moves = self.pieces.keys().flat_map(|&from| {
            setup.reach(&self.pieces, from).into_iter().map(move |to| Move { from, to })
        });
        let free = moves.filter(|step| !self.pieces.contains_key(&step.to));
        free.filter(|&step| self.check(step).is_ok()).collect()
    }

    /// Fails if `step` is illegal, and says why.
    pub(crate) fn check(&self, step: Move) -> Result<(), Error> {
        let illegal = |reason| Error::invalid(reason, "choose one of the legal moves");
        self.puzzle.setup.check(&self.pieces, self.turn, step).map_err(illegal)
    }

    /// Plays a move. After an error the position is as it was.
    ///
    /// # Errors
    /// With the reason why the move is illegal.
    pub fn play(&mut self, step: Move) -> Result<(), Error> {
        self.check(step)?;
        let rules = self.puzzle.setup.rules;
        if let Some(kind) = self.pieces.remove(&step.from) {
            self.pieces.insert(step.to, kind);
        }
        if rules.alternate() {
            self.turn = self.piece_at(step.to).and_then(|piece| piece.color).map(Color::other);
        }
        let continues_play = rules.metric == Metric::Plays && self.last == Some(step.from);
        if !continues_play {
            self.length += 1;
        }
        self.last = Some(step.to);
        Ok(())
    }

    /// The puzzle of reaching the same goal from here. Under `plays` its first move begins a new
    /// play.
    #[must_use]
    pub fn to_puzzle(&self) -> Puzzle {
        let mut setup = Setup { start: self.pieces.clone(), ..Setup::clone(&self.puzzle.setup) };
        setup.rules.first = self.turn;
        Puzzle { setup: Arc::new(setup), goal: self.puzzle.goal.clone(), expectation: None }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.puzzle.setup.diagram(&self.pieces))
    }
}
