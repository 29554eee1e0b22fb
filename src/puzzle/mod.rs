//! A valid puzzle: its pieces, its goal and its rules.
//!
//! A [`Spec`] is plain data, which may be wrong. Checking it gives a [`Setup`], which is a board
//! with pieces and rules, and then a [`Puzzle`], which adds a goal. A [`Position`] plays a puzzle
//! one move at a time. `legal` states which moves are allowed, and `replay` checks a whole
//! solution.

mod goal;
mod legal;
mod meta;
mod piece;
mod position;
mod replay;
mod rules;
mod setup;
mod spec;
mod task;

use std::sync::Arc;

pub(crate) use goal::Goal;
pub use goal::Want;
pub use meta::Meta;
pub use piece::{Color, Piece};
pub(crate) use piece::{Kind, Occupancy};
pub use position::Position;
pub use replay::{Move, Solution, Verdict};
pub use rules::{Metric, Rules, Turns};
pub use setup::Setup;
pub use spec::Spec;
pub(crate) use spec::{Flaw, Part};
pub(crate) use task::GoalSquares;

use crate::board::{Labels, Square};

/// The answer that a puzzle file says it has. No search looks at it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Expectation {
    /// The shortest solution has this length, in the puzzle's metric.
    Length(usize),
    /// There is no solution.
    Impossible,
}

/// A [`Setup`] with pieces on it and a goal for them. It cannot be invalid.
///
/// ```
/// let puzzle: kgraph::Puzzle = r#"start = "B.B/.../W.W""#.parse()?;
/// assert_eq!(puzzle.setup().board().square_count(), 9);
/// # Ok::<(), kgraph::ReadError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Puzzle {
    pub(crate) setup: Arc<Setup>,
    pub(crate) goal: Arc<Goal>,
    pub(crate) expectation: Option<Expectation>,
}

impl Puzzle {
    pub(crate) const MAX_SQUARES: usize = 10_000;
    pub(crate) const MAX_PIECES: usize = 1_000;
    pub(crate) const MAX_KINDS: usize = 250;
    pub(crate) const MAX_MOVES: usize = 1_000_000;

    /// The board, the pieces where they start, and the rules.
    #[must_use]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The same puzzle, with these labels for the squares in its reasons and explanations. With
    /// numbers, [`Self::verify_text`] also reads moves such as `3-8`.
    #[must_use]
    pub fn with_labels(mut self, labels: Labels) -> Self {
        Arc::make_mut(&mut self.setup).labels = labels;
        self
    }

    /// What the goal asks of `square`.
    #[must_use]
    pub fn want(&self, square: Square) -> Want<'_> {
        match self.goal.wanted.get(&square) {
            None => Want::Anything,
            Some(None) => Want::Empty,
            Some(&Some(kind)) => Want::Piece(self.setup.piece(kind)),
        }
    }

    /// The goal as a placement, such as `W=f,g B=a,b`. If some pieces may end anywhere, `.` lists
    /// the squares that must end empty.
    pub(crate) fn goal_placement(&self) -> String {
        let (setup, placed) = (&self.setup, self.goal.placed());
        let has_free_pieces = placed.len() < setup.start.len();
        let empty = self.goal.wanted.iter().filter(|(_, kind)| has_free_pieces && kind.is_none());
        let empty = setup.board.placement(empty.map(|(&square, _)| (square, ".")), setup.labels);
        format!("{} {empty}", setup.placement(&placed)).trim().into()
    }

    /// The file's `[expect]`.
    #[must_use]
    pub fn expectation(&self) -> Option<Expectation> {
        self.expectation
    }
}
