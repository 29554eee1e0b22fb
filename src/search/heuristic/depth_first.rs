//! Iterative deepening (IDA*), which goes on in a fixed amount of memory when the layers no longer fit.

use std::hash::BuildHasher;

use super::Guide;
use crate::limits::Stop;
use crate::number::fit;
use crate::search::layers::Cursor;
use crate::search::model::{Direction, Key, Step};

/// A solution of `length`, given that none is shorter. Each position visited uses up one of `allowance`.
pub(in crate::search) fn deepen<K: Key>(
    guide: &Guide<'_>,
    length: usize,
    allowance: &mut usize,
) -> Result<Option<Vec<Step>>, Stop> {
    let (model, budget) = (guide.model, guide.budget);
    // The table remembers recent positions with their depth; forgetting one only repeats work.
    let entry_bytes = model.codec.key_bytes::<K>() + 16;
    let slots = (4..=22)
        .rev()
        .map(|power| 1_usize << power)
        .find(|slots| budget.affords(2 * slots * entry_bytes))
        .ok_or(Stop::Memory)?;
    let mut lease = budget.lease(slots * entry_bytes)?;
    let mut deepest = 0;
    let mut table: Vec<Option<(K, usize)>> = vec![None; slots];
    let (mut cursor, mut estimator) = (Cursor::new(model, budget), guide.to_goal.estimator());
    for origin in model.origins::<K>(Direction::Forward) {
        let mut path: Vec<Step> = Vec::new();
        let mut frames: Vec<(K, Vec<Step>)> = Vec::new();
        let mut entering = Some(origin);
        loop {
            if let Some(key) = entering.take() {
                *allowance = allowance.checked_sub(1).ok_or(Stop::Memory)?;
                if allowance.is_multiple_of((4096 / model.max_steps).max(1)) {
                    budget.check()?;
                }
                cursor.visit(&key, Direction::Forward)?;
                if estimator.go_to(&cursor.placement) == 0 && model.is_goal(&cursor.placement) {
                    return Ok(Some(path));
                }
                let promising = cursor
                    .steps
                    .iter()
                    .copied()
                    .filter(|&step| path.len() + 1 + estimator.after(step) <= length)
                    .collect();
                if frames.len() == deepest {
                    deepest += 1;
                    lease.grow(entry_bytes + model.max_steps * size_of::<Step>())?;
                }
                frames.push((key, promising));
            }
            let Some((key, untried)) = frames.last_mut() else { break };
            let Some(step) = untried.pop() else {
                frames.pop();
                path.pop();
                continue;
            };
            let child = model.codec.moved(key, step);
            let slot = &mut table[fit::<usize, _>(
                foldhash::fast::FixedState::default().hash_one(&child) % slots as u64,
            )];
            if !slot
                .as_ref()
                .is_some_and(|(known, depth)| *known == child && *depth <= frames.len())
            {
                *slot = Some((child.clone(), frames.len()));
                path.push(step);
                entering = Some(child);
            }
        }
    }
    Ok(None)
}
