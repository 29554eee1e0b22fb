//! What is true of a puzzle, in the terms that methods, bounds and reasons depend on.
//!
//! This is the only place where a search looks at the rules. A new rule does not compile until
//! `Properties::of` says which properties survive it, and each method runs only where all that
//! it `REQUIRES` holds. So a method that has never heard of a rule cannot prove anything under it.

use super::army::Table;
use crate::puzzle::{Color, Metric, Rules, Turns};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Property {
    /// A move takes one piece along its table's moves to an empty square, and changes no other.
    PebbleMoves,
    /// Any step can be taken back at once.
    Reversible,
    /// No piece slides, so a move touches its two squares and no other.
    Leapers,
    /// All pieces slide along the same two families of lines, each with two ends, as rooks do.
    TwoAxes,
    /// Each step is one move.
    UnitMoves,
    /// Whether a move is legal depends only on which squares are occupied.
    OccupancyDecides,
    /// Any move to an empty square of the piece's graph is legal, so moves on different squares
    /// commute.
    MovesCommute,
    /// The rules favour no square and no colour, so a symmetry of the move tables keeps them.
    Symmetric,
    /// Every move of each army crosses between two sides of the board.
    Bipartite,
    /// All pieces have the same single steps. A slide is a run of those, so it reaches nothing new.
    SharedGraph,
    /// The goal is one position.
    OneGoal,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Properties {
    holding: u16,
    /// For listing steps: whether a run of moves by one piece is one step.
    pub chains_moves: bool,
    /// Whether the colours take turns, and who begins if that is given.
    pub alternates: bool,
    pub first: Option<Color>,
    /// Whether no move may leave a piece attacking the other colour.
    pub forbids_attacks: bool,
}

impl Properties {
    pub fn of(rules: Rules, tables: &[Table], has_one_goal: bool) -> Self {
        let Rules { metric, turns, first, no_attack } = rules;
        let alternates = match turns {
            Turns::Any => false,
            Turns::Alternate => true,
        };
        let chains_moves = match metric {
            Metric::Moves => false,
            // With turns no piece moves twice in a row.
            Metric::Plays => !alternates,
        };
        let occupancy_decides = !alternates && !no_attack;
        let leap = !tables.iter().any(Table::slides);
        let truths = [
            (Property::PebbleMoves, true),
            (Property::Reversible, !alternates),
            (Property::UnitMoves, !chains_moves),
            (Property::OccupancyDecides, occupancy_decides),
            (Property::Leapers, leap),
            (
                Property::TwoAxes,
                matches!(tables, [table] if table.onward.len() == 4 && !table.rays_wrap),
            ),
            (Property::MovesCommute, occupancy_decides && leap),
            (Property::Symmetric, !alternates),
            (Property::Bipartite, tables.iter().all(|table| table.sides.is_some())),
            (Property::SharedGraph, tables.iter().all(|table| table.steps == tables[0].steps)),
            (Property::OneGoal, has_one_goal),
        ];
        let holding =
            truths.iter().map(|&(property, holds)| u16::from(holds) << property as u16).sum();
        Self { holding, chains_moves, alternates, first, forbids_attacks: no_attack }
    }

    pub fn with_one_goal(self) -> Self {
        Self { holding: self.holding | 1 << Property::OneGoal as u16, ..self }
    }

    pub fn has(self, required: &[Property]) -> bool {
        required.iter().all(|&property| self.holding >> property as u16 & 1 == 1)
    }
}
