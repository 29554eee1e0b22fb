//! Small helpers for calling the parts of the search directly.

use super::oracle::State;
use crate::board::Node;
use crate::limits::{Budget, Limits};
use crate::puzzle::{Color, Move, Puzzle, Verdict};
use crate::search::engine::{Known, Report, Started};
use crate::search::evidence::Evidence;
use crate::search::model::{ArmyId, Model, Placement, SquareId};
use crate::search::solvability::{Solvability, solvability};
use crate::search::tuning::Tuning;

pub fn one_thread() -> Budget {
    Budget::new(&Limits::default().threads(1))
}

/// The model that the engines would be given. `None` if they would never see the puzzle, because it
/// is found impossible without a search.
pub fn model_for_engines(puzzle: &Puzzle, tuning: &Tuning) -> Option<Model> {
    let model = Model::new(&puzzle.setup, Some(&puzzle.goal), tuning, &one_thread()).unwrap();
    let solvability = solvability(puzzle, &model, &one_thread()).unwrap();
    (!matches!(solvability, Solvability::Impossible(_))).then_some(model)
}

/// What is known before any engine has run: only that the start is not the goal.
pub fn nothing_known() -> Known {
    Known::new(1, Evidence::new("nothing"))
}

/// The length of `moves`, which must be a solution.
pub fn replayed_length(puzzle: &Puzzle, moves: &[Move]) -> usize {
    let Verdict::Valid(solution) = puzzle.verify(moves) else { panic!("{moves:?} is no solution") };
    solution.length()
}

/// One of the oracle's states in the terms of the search.
pub fn placement_of(puzzle: &Puzzle, model: &Model, state: &State) -> Placement {
    let mut placement = Placement::new(model.armies.len(), model.squares.len());
    for (square, kind) in &state.pieces {
        if let Some(square) = model.board.index_of(*square) {
            let first_alike = puzzle.goal.alike[kind.0];
            let army = model.armies.iter().position(|army| army.kind == first_alike).unwrap();
            placement.toggle(ArmyId::new(army), SquareId::new(square));
        }
    }
    placement.turn = state.turn.unwrap_or(Color::White);
    placement
}

/// Gives an engine up to `turns` pieces of work, and keeps its guides, bounds and solutions.
pub fn run_for_turns(model: &Model, engine: Started<'_>, known: &mut Known, turns: usize) {
    let Some(mut engine) = engine.unwrap() else { return };
    for _ in 0..turns {
        for report in engine.advance(known).unwrap() {
            match report {
                Report::Guide(guide) => known.guide = Some(guide),
                Report::Tables(tables) => known.add_to_guide(model, tables),
                Report::Bound(length, evidence) if length > known.lower_bound => {
                    (known.lower_bound, known.evidence) = (length, evidence);
                }
                Report::Solution(steps) => known.best = Some(steps),
                Report::Retired => return,
                _ => {}
            }
        }
    }
}
