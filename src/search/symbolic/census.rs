//! The positions at each distance, counted in decision diagrams.

use super::diagram::{NOTHING, Pause};
use super::image::Moves;
use super::{REQUIRES, narrow_moves};
use crate::limits::{Budget, Stop};
use crate::search::model::{Direction, Model};

/// Records each depth's count. Returns whether it could: the graph must be narrow, and the armies
/// few.
pub(in crate::search) fn by_diagrams(
    model: &Model,
    budget: &Budget,
    record: &mut dyn FnMut(usize, usize),
) -> Result<bool, Stop> {
    if !model.has(REQUIRES) || model.armies.len() > 4 {
        return Ok(false);
    }
    let Some((moves, _)) = narrow_moves(model, model.tuning.census_most_width) else {
        return Ok(false);
    };
    match model.armies.len() {
        ..=2 => count::<3>(model, &moves, budget, record)?,
        _ => count::<5>(model, &moves, budget, record)?,
    }
    Ok(true)
}

fn count<const WIDTH: usize>(
    model: &Model,
    moves: &Moves,
    budget: &Budget,
    record: &mut dyn FnMut(usize, usize),
) -> Result<(), Stop> {
    let mut diagrams = moves.diagrams::<WIDTH>(budget)?;
    let start = moves.meeting(&mut diagrams, &model.demands_of(Direction::Backward))?;
    // Between them, the last two layers hold all that has been reached.
    let mut layers = [NOTHING, start];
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
        record(depth, total - reached);
        reached = total;
        layers = [layers[1], next];
        if diagrams.has_much_garbage(model.tuning.diagram_garbage_nodes) {
            diagrams.collect_garbage(&mut layers)?;
        }
    }
}
