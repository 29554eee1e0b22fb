//! Turns single steps into the puzzle's own steps, and drops those that lead nowhere.
//!
//! The steps are first regrouped into *runs*, in each of which one piece moves while all others
//! stand still. A run that returns to a square loses that loop. What remains of each run is then
//! covered by the longest steps that the rules allow.

use crate::board::Node;
use crate::puzzle::Puzzle;
use crate::search::model::{ArmyId, Model, SquareId, Step};

/// The squares that one piece goes through while the others stand still.
struct Run {
    army: ArmyId,
    squares: Vec<SquareId>,
}

/// Steps of `model` that lead to the same position as `singles`. Occupancy alone must decide what
/// is legal. `None` if they come to more moves than a solution may have.
pub(crate) fn tidied(model: &Model, singles: &[Step]) -> Option<Vec<Step>> {
    // Where a whole run is one step: the number of single moves that the steps stand for.
    let mut moves = 0;
    let mut placement = model.start.clone();
    let mut steps = Vec::new();
    // Each square's index in the current run. The entries of other squares are left over.
    let mut places = vec![0; model.squares.len()];
    for Run { army, squares } in runs(model.squares.len(), singles) {
        for (place, &square) in squares.iter().enumerate() {
            places[square] = place;
        }
        let mut place = 0;
        while place + 1 < squares.len() {
            let from = squares[place];
            if model.properties.chains_moves {
                place = squares.len() - 1;
                moves += place;
            } else {
                // The piece goes to the last square of the run that it can reach in one move.
                let is_occupied = |square: SquareId| placement.is_occupied(square);
                model.table(army).reach(from, is_occupied, |to| {
                    if squares.get(places[to]) == Some(&to) {
                        place = place.max(places[to]);
                    }
                });
            }
            steps.push(Step { army, from, to: squares[place] });
            placement.apply(steps[steps.len() - 1]);
        }
    }
    (moves.max(steps.len()) <= Puzzle::MAX_MOVES).then_some(steps)
}

/// Groups single steps into runs. A step is added to its piece's last run if no later run has
/// touched the square that it goes to, and otherwise begins a new run. Cutting a loop out of one
/// run frees its squares, which may let other runs be joined and cut in turn.
fn runs(squares: usize, singles: &[Step]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    // For each square, the runs through it, in order.
    let mut visits: Vec<Vec<usize>> = vec![Vec::new(); squares];
    for &Step { army, from, to } in singles {
        let last_there = visits[to].last().copied();
        let index = match visits[from].last() {
            Some(&arrival) if last_there.is_none_or(|other| other <= arrival) => arrival,
            _ => {
                visits[from].push(runs.len());
                runs.push(Run { army, squares: vec![from] });
                runs.len() - 1
            }
        };
        let run = &mut runs[index].squares;
        if last_there != Some(index) {
            run.push(to);
            visits[to].push(index);
            continue;
        }
        // The run has come back to `to`, so the loop is cut out. If nothing else is left, it is
        // emptied.
        while let Some(&last) = run.last().filter(|&&last| last != to || run.len() == 1) {
            run.pop();
            let visits = &mut visits[last.index()];
            visits.remove(visits.partition_point(|&earlier| earlier < index));
        }
    }
    runs
}
