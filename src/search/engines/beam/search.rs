//! One beam: a breadth-first search that keeps only the best rated positions of each depth.

use std::hash::BuildHasher;

use foldhash::{HashSet, fast::FixedState};

use super::tie_break::TieBreak;
use crate::limits::{Budget, Stop};
use crate::search::bound::{Bound, Estimator};
use crate::search::engine::Task;
use crate::search::model::{Cursor, Direction, Key, Model, Step};

/// How promising a position is, where lower is better. The top 16 bits have its estimated distance
/// from the goal, the next 28 its tie-break, and the low 20 a hash that decides the rest evenly.
type Rating = u64;

const ESTIMATE_SHIFT: u32 = 48;
const TIE_BREAK_SHIFT: u32 = 20;
/// Tasks are kept small, so that the threads can share a narrow beam.
const MAX_PARENTS_PER_TASK: usize = 256;

/// Looks for a solution of at most `longest` steps, keeping `width` positions of each depth. It
/// adds the number of positions that it expands to `work`.
pub(super) fn beam<K: Key>(
    Task { model, budget, .. }: Task<'_>,
    bound: &Bound,
    tie_break: &TieBreak,
    width: usize,
    longest: usize,
    work: &mut u64,
) -> Result<Option<Vec<Step>>, Stop> {
    let bytes_per_parent = model.children_bytes(2 * size_of::<Rating>());
    let task_parents = model.parents_per_task(bytes_per_parent).min(MAX_PARENTS_PER_TASK);
    let mut layers: Vec<Vec<K>> = vec![model.origins(Direction::Forward)];
    let mut seen: HashSet<K> = layers[0].iter().cloned().collect();
    let mut lease = budget.lease(0)?;
    let mut cursor = Cursor::new(model, budget);
    // The lowest estimate so far, and the depth at which it was first met.
    let mut lowest = (u64::MAX, 0);
    for depth in 1..=longest {
        let parents = &layers[depth - 1];
        *work += parents.len() as u64;
        lease.resize(
            (2 * parents.len()).saturating_mul(bytes_per_parent)
                + 4 * (seen.len() + width) * model.codec.key_bytes(),
        )?;
        let tasks: Vec<&[K]> = parents.chunks(task_parents).collect();
        let rated = budget.run(
            tasks.len(),
            || (Cursor::new(model, budget), bound.estimator()),
            |scratch, task| {
                let mut rated = Vec::new();
                for parent in tasks[task] {
                    rate_children(model, tie_break, scratch, parent, longest - depth, &mut rated)?;
                }
                Ok(rated)
            },
        )?;
        let mut rated = rated.concat();

        // The next layer is the best rated children that have not been seen before.
        let mut layer = Vec::with_capacity(width.min(rated.len()));
        // Only the best are sorted, a batch at a time, until enough of them have proved new.
        let mut rest = &mut rated[..];
        while layer.len() < width && !rest.is_empty() {
            budget.check()?;
            let batch = (2 * width).min(rest.len());
            rest.select_nth_unstable(batch - 1);
            let best = rest.split_off_mut(..batch).unwrap_or_default();
            best.sort_unstable();
            lowest = lowest.min((best[0].0 >> ESTIMATE_SHIFT, depth));
            for (rating, key) in &*best {
                if rating >> ESTIMATE_SHIFT == 0 && model.is_goal(cursor.unpack(key)) {
                    return trace(model, &budget.with_overtime(), &layers, key.clone()).map(Some);
                }
                if layer.len() < width && seen.insert(key.clone()) {
                    layer.push(key.clone());
                }
            }
        }
        // A beam that has stalled for so long hardly ever finds its way again.
        let (_, depth_of_lowest) = lowest;
        if layer.is_empty() || depth > depth_of_lowest + model.tuning.beam_stall + width.isqrt() {
            break;
        }
        layer.sort_unstable();
        layers.push(layer);
    }
    Ok(None)
}

/// Adds to `rated` each child of `parent` that may be within `steps_left` of the goal.
#[inline]
fn rate_children<K: Key>(
    model: &Model,
    tie_break: &TieBreak,
    (cursor, estimator): &mut (Cursor<'_>, Estimator<'_>),
    parent: &K,
    steps_left: usize,
    rated: &mut Vec<(Rating, K)>,
) -> Result<(), Stop> {
    cursor.visit(parent, Direction::Forward)?;
    estimator.go_to(&cursor.placement);
    let before = tie_break.of(&cursor.placement);
    for &step in &cursor.steps {
        let estimate = estimator.estimate(step);
        if estimate.bound <= steps_left {
            let child = model.codec.moved(parent, step);
            let luck = FixedState::default().hash_one(&child) % (1 << TIE_BREAK_SHIFT);
            rated.push((
                (estimate.total.min(0xffff) as u64) << ESTIMATE_SHIFT
                    | u64::from(tie_break.after(before, step)) << TIE_BREAK_SHIFT
                    | luck,
                child,
            ));
        }
    }
    Ok(())
}

/// The steps to `key`, which is a child of the last layer.
fn trace<K: Key>(
    model: &Model,
    budget: &Budget,
    layers: &[Vec<K>],
    mut key: K,
) -> Result<Vec<Step>, Stop> {
    let mut cursor = Cursor::new(model, budget);
    let mut steps = Vec::new();
    for layer in layers.iter().rev() {
        let parent = cursor
            .neighbours(&key, Direction::Backward)?
            .find(|(_, parent)| layer.binary_search(parent).is_ok());
        let Some((step, parent)) = parent else {
            unreachable!("each key is a child of the layer before")
        };
        steps.push(step.reversed());
        key = parent;
    }
    steps.reverse();
    Ok(steps)
}
