//! The assignment bound of a whole puzzle, as a measure of how much its pieces hinder one another.

use super::assignment::Assignment;
use crate::limits::{Budget, Stop};
use crate::puzzle::{Metric, Puzzle, Rules, Setup};
use crate::search::model::{Direction, Model};
use crate::search::tuning::Tuning;

/// The length of a solution if pieces could pass through one another, whoever's turn it is.
/// `puzzle` must have a solution.
pub(crate) fn assignment_bound(puzzle: &Puzzle, budget: &Budget) -> Result<usize, Stop> {
    let metric = if puzzle.setup.rules.chains_moves() { Metric::Plays } else { Metric::Moves };
    let setup =
        Setup { rules: Rules { metric, ..Rules::default() }, ..Setup::clone(&puzzle.setup) };
    let model = Model::new(&setup, Some(&puzzle.goal), &Tuning::USUAL, budget)?;
    Ok(Assignment::new(&model, budget, Direction::Forward)?.pairing().go_to(&model.start))
}
