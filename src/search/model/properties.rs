//! The facts about a puzzle that engines, bounds and reasons depend on.
//!
//! This is the only place where a search looks at the rules. Each method lists the properties that
//! it `REQUIRES`, and runs only where all of them hold. A new rule does not compile until
//! [`Properties::of_rules`] says which properties it keeps. So a method that was written without
//! that rule in mind cannot prove anything false under it.
//!
//! An *army* is a set of pieces that the search does not tell apart.

use super::army::ArmyTable;
use crate::puzzle::{Color, Metric, Rules, Turns};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Property {
    // These depend on the rules. None of them holds if a table of moves is directed.
    /// A move takes one piece along an edge of its undirected graph to an empty square, and changes
    /// no other square. The rules may forbid some such moves.
    PebbleMoves,
    /// The steps that [`Model::steps`](super::Model::steps) lists in the backward direction undo
    /// exactly those that lead to the position. Any search that works from the goal, or retraces
    /// its own path, needs this.
    KnownPredecessors,
    /// Any step can be taken back by the very next step. Alternating turns break this.
    Reversible,
    /// Each step is one move. The `plays` metric breaks this.
    UnitMoves,
    /// Whether a move is legal depends only on which squares are occupied, not on who stands there.
    OccupancyDecides,
    /// Any move along an edge to an empty square is legal. So two moves that share no square can be
    /// made in either order.
    MovesCommute,
    /// The rules favour no square and no colour, so a symmetry of the move tables keeps them.
    Symmetric,

    // These depend only on how the pieces move.
    /// No piece slides, so a move touches its two squares and no other.
    Leapers,
    /// All pieces slide along the same two families of lines, as rooks do, and no line wraps round.
    TwoAxes,
    /// The graph of each army is bipartite.
    Bipartite,
    /// All pieces have the same single steps. A slide is a run of single steps, so it reaches no
    /// position that they do not.
    SharedGraph,

    /// The goal is one position, not a pattern that many positions meet.
    OneGoal,
}

use Property::{
    Bipartite, KnownPredecessors, Leapers, MovesCommute, OccupancyDecides, OneGoal, PebbleMoves,
    Reversible, SharedGraph, Symmetric, TwoAxes, UnitMoves,
};

/// What the default rules give, and what each other rule keeps of that.
const UNDER_DEFAULT_RULES: &[Property] = &[
    PebbleMoves,
    KnownPredecessors,
    Reversible,
    UnitMoves,
    OccupancyDecides,
    MovesCommute,
    Symmetric,
];
const KEPT_BY_TURNS: &[Property] = &[PebbleMoves, KnownPredecessors, UnitMoves];
const KEPT_BY_PLAYS: &[Property] =
    &[PebbleMoves, KnownPredecessors, Reversible, OccupancyDecides, MovesCommute, Symmetric];
const KEPT_BY_NO_ATTACK: &[Property] =
    &[PebbleMoves, KnownPredecessors, Reversible, UnitMoves, Symmetric];

/// The properties that hold, and the rules in the form that listing a position's steps needs.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Properties {
    /// A bit for each property that holds.
    holding: u16,
    /// Whether a run of moves by one piece is one step.
    pub chains_moves: bool,
    /// Whether the colours take turns.
    pub alternates: bool,
    /// The colour that begins, if the rules name one.
    pub first: Option<Color>,
    /// Whether no move may leave a piece attacking the other colour.
    pub forbids_attacks: bool,
}

#[inline]
fn bits(properties: &[Property]) -> u16 {
    properties.iter().fold(0, |bits, &property| bits | 1 << property as u16)
}

impl Properties {
    /// What the rules allow for, before anything is known of the pieces or the goal.
    pub fn of_rules(rules: Rules) -> Self {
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
        let mut holding = bits(UNDER_DEFAULT_RULES);
        for (is_in_force, kept) in [
            (alternates, KEPT_BY_TURNS),
            (chains_moves, KEPT_BY_PLAYS),
            (no_attack, KEPT_BY_NO_ATTACK),
        ] {
            if is_in_force {
                holding &= bits(kept);
            }
        }
        Self { holding, chains_moves, alternates, first, forbids_attacks: no_attack }
    }

    /// What holds under `rules` for pieces that have these `tables` of moves.
    pub fn new(rules: Rules, tables: &[ArmyTable]) -> Self {
        let mut properties = Self::of_rules(rules);
        if !tables.iter().all(ArmyTable::is_undirected) {
            properties.holding = 0;
            return properties;
        }
        let all_leap = !tables.iter().any(ArmyTable::slides);
        if !all_leap {
            // A move can block the path of a sliding piece that it shares no square with.
            properties.holding &= !bits(&[MovesCommute]);
        }
        // Two families of lines make four directions to slide in.
        let has_two_axes = matches!(tables, [table] if table.onward.len() == 4 && !table.rays_wrap);
        for (property, holds) in [
            (Leapers, all_leap),
            (TwoAxes, has_two_axes),
            (Bipartite, tables.iter().all(|table| table.sides.is_some())),
            (SharedGraph, tables.iter().all(|table| table.steps == tables[0].steps)),
        ] {
            if holds {
                properties.holding |= bits(&[property]);
            }
        }
        properties
    }

    pub fn with_one_goal(self) -> Self {
        Self { holding: self.holding | bits(&[OneGoal]), ..self }
    }

    #[inline]
    pub fn has(self, required: &[Property]) -> bool {
        let required = bits(required);
        self.holding & required == required
    }
}
