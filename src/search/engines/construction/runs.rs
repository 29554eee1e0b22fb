//! Turns single steps into the puzzle's own steps, and drops those that lead nowhere.

use crate::board::Node;
use crate::puzzle::Puzzle;
use crate::search::model::{ArmyId, Model, SquareId, Step};

/// The squares that one piece goes through while the others stand still.
struct Run {
    army: ArmyId,
    squares: Vec<SquareId>,
}

/// Steps of `model` to the same end as `singles`, where occupancy alone decides what is legal.
/// `None` if they are more moves than a solution may have.
pub(crate) fn tidied(model: &Model, singles: &[Step]) -> Option<Vec<Step>> {
    let mut moves = 0;
    let mut placement = model.start.clone();
    let mut steps = Vec::new();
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

/// Each step joins its piece's last run if its square has been free since. A run that comes back
/// to a square loses the loop, which may let other runs do the same.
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
        while let Some(&last) = run.last().filter(|&&last| last != to || run.len() == 1) {
            run.pop();
            let visits = &mut visits[last.index()];
            visits.remove(visits.partition_point(|&earlier| earlier < index));
        }
    }
    runs
}
