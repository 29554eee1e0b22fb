//! A bound for the `plays` metric, from the pieces that must step aside to let another one in.
//!
//! Each piece that is not on a target of its army needs a last play, which brings it to one. This
//! bound counts other plays. An *army* is a set of pieces that the search does not tell apart.
//!
//! Call the squares that the goal fills *homes*. The *depth* of a target is its distance from the
//! nearest square that is no home, or that a piece of the target's army starts on. The piece that
//! ends on a target of depth `d` must cross `d` homes to get there.
//!
//! Suppose that it stops `s` times on the way, which takes `s` more plays. Then one of its plays
//! crosses at least `d / (s + 1)` homes, and those are all empty at the same time. There are as
//! many homes as pieces, so for each empty home, one piece stands away from the homes. Each such
//! piece has either started there, or has spent a play on stepping aside.
//!
//! For example, take a swap of two armies in which one corner can be reached only through its own
//! army's squares. The corner has a depth of 2, so the swap takes at least two more plays than
//! there are pieces.

use crate::board::UNREACHED;
use crate::limits::{Budget, Stop};
use crate::search::model::{Model, Property};

/// A lower bound on the length of a solution, or `None` if the argument does not apply.
pub(crate) fn making_way_bound(model: &Model, budget: &Budget) -> Result<Option<usize>, Stop> {
    let applies = model.has(&[Property::PebbleMoves]) && model.properties.chains_moves;
    let Some(goal) = model.goal.as_ref().filter(|_| applies) else { return Ok(None) };
    let (mut misplaced, mut started_away, mut greatest_depth) = (0, 0, 0);
    for army in model.army_ids() {
        budget.check()?;
        let pieces = model.start.squares(army);
        misplaced += pieces.clone().filter(|&square| !goal.holds(army, square)).count();
        started_away += pieces.clone().filter(|&square| !goal.is_occupied(square)).count();
        let outside = model.square_ids().filter(|&square| !goal.is_occupied(square));
        let on_homes = pieces.filter(|&square| goal.is_occupied(square));
        // A slide counts as the single steps that it is made of, since it needs them all empty.
        let depths = model.table(army).steps.distances(outside.chain(on_homes));
        for target in goal.squares(army).filter(|&target| depths[target] != UNREACHED) {
            greatest_depth = greatest_depth.max(depths[target] as usize);
        }
    }
    let other_plays =
        |stops: usize| stops + greatest_depth.div_ceil(stops + 1).saturating_sub(started_away);
    Ok((0..=greatest_depth).map(|stops| misplaced + other_plays(stops)).min())
}
