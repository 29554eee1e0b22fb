//! The optional rules of a puzzle.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Color, Piece};
use crate::board::Movement;
use crate::error::Error;
use crate::number::counted;
use crate::remedy::Remedy;

/// What the length of a solution counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Metric {
    /// Every move counts.
    #[default]
    Moves,
    /// Consecutive moves of one piece count once.
    Plays,
}

impl Metric {
    /// The word for what it counts, in the singular.
    pub(crate) fn unit(self) -> &'static str {
        match self {
            Self::Moves => "move",
            Self::Plays => "play",
        }
    }

    /// `1 move`, `7 plays`.
    pub(crate) fn counted(self, length: usize) -> String {
        counted(length, self.unit())
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}s", self.unit())
    }
}

/// Who may move next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Turns {
    /// Any piece may move at any time.
    #[default]
    Any,
    /// The colours take turns, with no passing.
    Alternate,
}

/// How moves are counted, and which are allowed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// What the length of a solution counts.
    pub metric: Metric,
    /// Who may move next.
    pub turns: Turns,
    /// Who starts when turns alternate; left out, the better of the two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<Color>,
    /// After every move, no piece may attack one of the other colour.
    pub no_attack: bool,
}

// Some methods name every field, so that a new rule does not compile until it is dealt with there.
impl Rules {
    /// The same rules, but without `first` if turns do not alternate, as it then has no effect.
    pub(crate) fn normalised(self) -> Self {
        Self { first: if self.alternate() { self.first } else { None }, ..self }
    }

    pub(crate) fn alternate(self) -> bool {
        self.turns == Turns::Alternate
    }

    /// Whether a piece's colour has any bearing on its moves.
    pub(crate) fn heeds_colors(self) -> bool {
        let Self { metric: _, turns: _, first: _, no_attack } = self;
        no_attack || self.alternate()
    }

    /// Whether `piece` only stands in the way, so that its square can be treated as a hole. That is
    /// so for a fixed piece, unless `no_attack` protects it.
    pub(crate) fn is_wall(self, piece: &Piece) -> bool {
        let Self { metric: _, turns: _, first: _, no_attack } = self;
        piece.movement == Movement::FIXED && !(no_attack && piece.color.is_some())
    }

    /// Refuses a piece that moves but would never have its turn.
    pub(crate) fn check_color(self, piece: &Piece) -> Result<(), Error> {
        if !self.alternate() || piece.color.is_some() || piece.movement == Movement::FIXED {
            return Ok(());
        }
        let symbol = &piece.symbol;
        let message = format!("the colours take turns, but `{symbol}` has no colour");
        let help = Remedy::GiveColor(symbol.clone()).then("; or ").then(Remedy::DropTurns);
        Err(Error::invalid(message, help))
    }

    /// Whether a run of moves by one piece counts as one step. When turns alternate, no piece can
    /// move twice in a row.
    pub(crate) fn chains_moves(self) -> bool {
        self.metric == Metric::Plays && !self.alternate()
    }
}
