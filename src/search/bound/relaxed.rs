//! The assignment bound of a whole puzzle, for use outside the search. The further a shortest
//! solution is above this bound, the more the pieces get in one another's way.

use super::assignment::Assignment;
use crate::limits::{Budget, Stop};
use crate::puzzle::{Metric, Puzzle, Rules, Setup};
use crate::search::model::{Direction, Model};
use crate::search::tuning::Tuning;

/// The length of a shortest solution if pieces could pass through one another, and there were no
/// rules on turns or attacks. `puzzle` must have a solution.
pub(crate) fn assignment_bound(puzzle: &Puzzle, budget: &Budget) -> Result<usize, Stop> {
    let metric = if puzzle.setup.rules.chains_moves() { Metric::Plays } else { Metric::Moves };
    let setup =
        Setup { rules: Rules { metric, ..Rules::default() }, ..Setup::clone(&puzzle.setup) };
    let model = Model::new(&setup, Some(&puzzle.goal), &Tuning::USUAL, budget)?;
    Ok(Assignment::new(&model, budget, Direction::Forward)?.estimator().go_to(&model.start))
}
