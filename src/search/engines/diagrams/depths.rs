//! Counts the positions at each distance from the start, with decision diagrams.
//!
//! A layer includes the layer two before it, and so on back. So two consecutive layers together
//! have everything within that distance, and the number at one distance is the growth of their
//! union.
//!
//! An *army* is a set of pieces that the search does not tell apart.

use super::diagram::Pause;
use super::image::LevelMoves;
use crate::limits::{Budget, Stop};
use crate::search::model::{Direction, Model, Placement};

/// Calls `record` with each depth, the number of positions at that depth, and up to `most_examples`
/// of them. It returns `false` at once unless the graph is narrow and the armies are few.
pub(crate) fn count_depths(
    model: &Model,
    budget: &Budget,
    most_examples: usize,
    record: &mut dyn FnMut(usize, usize, Vec<Placement>),
) -> Result<bool, Stop> {
    if !model.has(LevelMoves::REQUIRES) || model.armies.len() > 4 {
        return Ok(false);
    }
    let Some((moves, _)) = LevelMoves::if_narrow(model, model.tuning.diagram_best_width + 1) else {
        return Ok(false);
    };
    // A node has one child for an empty square and one for each army. Only two widths are compiled.
    match model.armies.len() {
        ..=2 => count::<3>(model, &moves, budget, most_examples, record)?,
        _ => count::<5>(model, &moves, budget, most_examples, record)?,
    }
    Ok(true)
}

fn count<const WIDTH: usize>(
    model: &Model,
    moves: &LevelMoves,
    budget: &Budget,
    most_examples: usize,
    record: &mut dyn FnMut(usize, usize, Vec<Placement>),
) -> Result<(), Stop> {
    let mut diagrams = moves.diagrams::<WIDTH>(budget)?;
    let start = moves.positions_meeting(&mut diagrams, &model.demands_of(Direction::Backward))?;
    let mut all_so_far = start;
    let mut last_layer = start;
    let mut reached = 1;
    let mut depth = 0;
    loop {
        budget.check()?;
        diagrams.pause_at = diagrams.work + model.tuning.steps_in_a_turn as u64;
        let grown = moves
            .image(&mut diagrams, 0, last_layer)
            .and_then(|next| Ok((next, diagrams.union(0, next, last_layer)?)));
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
        let new = diagrams.difference_examples(all, all_so_far, most_examples);
        record(
            depth,
            total - reached,
            new.iter().map(|values| moves.placement(model, values)).collect(),
        );
        reached = total;
        let mut roots = [all, next];
        if diagrams.has_much_garbage(model.tuning.diagram_garbage_nodes) {
            diagrams.collect_garbage(&mut roots)?;
        }
        [all_so_far, last_layer] = roots;
    }
}
