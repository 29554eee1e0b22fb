//! The positions at each distance, counted in decision diagrams.

use super::diagram::Pause;
use super::image::Moves;
use super::{REQUIRES, narrow_moves};
use crate::limits::{Budget, Stop};
use crate::search::explore::Tally;
use crate::search::model::{Direction, Model};

/// Records each depth's count. Returns whether it could: the graph must be narrow, and the armies
/// few.
pub(in crate::search) fn by_diagrams(
    model: &Model,
    budget: &Budget,
    tally: &mut Tally<'_>,
) -> Result<bool, Stop> {
    if !model.has(REQUIRES) || model.armies.len() > 4 {
        return Ok(false);
    }
    let Some((moves, _)) = narrow_moves(model, model.tuning.census_most_width) else {
        return Ok(false);
    };
    match model.armies.len() {
        ..=2 => count::<3>(model, &moves, budget, tally)?,
        _ => count::<5>(model, &moves, budget, tally)?,
    }
    Ok(true)
}

fn count<const WIDTH: usize>(
    model: &Model,
    moves: &Moves,
    budget: &Budget,
    tally: &mut Tally<'_>,
) -> Result<(), Stop> {
    let mut diagrams = moves.diagrams::<WIDTH>(budget)?;
    let start = moves.meeting(&mut diagrams, &model.demands_of(Direction::Backward))?;
    // All that has been reached, and the last layer.
    let mut layers = [start, start];
    let mut reached = 1;
    let mut depth = 0;
    loop {
        budget.check()?;
        diagrams.allowed = diagrams.work + model.tuning.diagram_steps_at_a_time as u64;
        let grown = moves
            .image(&mut diagrams, 0, layers[1])
            .and_then(|next| Ok((next, diagrams.union(0, next, layers[1])?)));
        let (next, all) = match grown {
            Ok(sets) => sets,
            Err(Pause::Spent) => continue,
            Err(Pause::Stopped(stop)) => return Err(stop),
        };
        let total = diagrams.count(all)?.ok_or(Stop::Size)?;
        if total == reached {
            return Ok(());
        }
        depth += 1;
        let new = diagrams.beyond(all, layers[0], tally.most);
        tally.record(
            depth,
            total - reached,
            new.iter().map(|values| moves.placement(model, values)),
        );
        reached = total;
        layers = [all, next];
        if diagrams.has_much_garbage(model.tuning.diagram_garbage_nodes) {
            diagrams.collect_garbage(&mut layers)?;
        }
    }
}
