//! Beam search: a breadth-first search that keeps only the most promising positions of each depth.

use std::hash::BuildHasher;

use foldhash::{HashSet, fast::FixedState};

use super::{Guide, strain::Strain};
use crate::limits::{Budget, Stop};
use crate::search::bound::Estimator;
use crate::search::layers::{Cursor, task_size};
use crate::search::model::{Direction, Key, Model, Step};

/// Looks for a solution shorter than `best`, with beams of `width`. Each `round` breaks ties
/// another way. Adds the positions expanded to `work`.
pub(in crate::search) fn improve<K: Key>(
    guide: &Guide<'_>,
    best: &mut Option<Vec<Step>>,
    at_least: usize,
    (round, width): (usize, usize),
    work: &mut usize,
) -> Result<(), Stop> {
    let (model, budget) = (guide.model, guide.budget);
    let can_rework = model.goal.is_some() && !model.rules.alternate();
    // A fresh solution that is a little too long is better to rework than the old one again.
    let longest = best.as_ref().map_or(4 * at_least + 40 + width, |best| {
        if can_rework { best.len() + 2 } else { best.len() - 1 }
    });
    let Some(mut steps) =
        beam::<K>(guide, &Strain::new(model, budget, round)?, width, longest, work)?
            .or_else(|| best.clone())
    else {
        return Ok(());
    };
    // A beam opens well but meets the traffic jam of the ending unprepared. So keep the
    // opening, and search from the other end towards it; then the same the other way round.
    for (pass, kept_percent) in [33, 33, 20, 20, 0].into_iter().enumerate() {
        if best.as_ref().is_none_or(|best| steps.len() <= best.len()) {
            *best = Some(steps.clone());
        }
        if !can_rework || kept_percent == 0 || steps.len() == at_least {
            break;
        }
        let (kept, backwards) = (steps.len() * kept_percent / 100, pass % 2 == 0);
        let range = if backwards { kept..steps.len() } else { 0..steps.len() - kept };
        let part = between(model, &steps, range.clone(), backwards);
        if let Some(mut shorter) = beam::<K>(
            &Guide::forward(&part, budget)?,
            &Strain::new(&part, budget, round)?,
            width,
            range.len(),
            work,
        )? {
            if backwards {
                shorter = shorter.into_iter().rev().map(Step::reversed).collect();
            }
            steps.splice(range, shorter);
        }
    }
    Ok(())
}

/// The puzzle of getting across `range` of `steps`, from its beginning or `backwards`.
fn between(model: &Model, steps: &[Step], range: std::ops::Range<usize>, backwards: bool) -> Model {
    let after = |count: usize| {
        let mut placement = model.start.clone();
        steps[..count].iter().for_each(|&step| placement.apply(step));
        placement
    };
    let (from, to) = if backwards { (range.end, range.start) } else { (range.start, range.end) };
    let mut part = model.clone();
    part.start = after(from);
    part.aim_at(after(to));
    part
}

/// How promising a position is, lowest first: its bound in the top 16 bits, then its strain, and
/// then a hash that decides the rest evenly.
type Rating = u64;

fn beam<K: Key>(
    guide: &Guide<'_>,
    strain: &Strain,
    width: usize,
    longest: usize,
    work: &mut usize,
) -> Result<Option<Vec<Step>>, Stop> {
    let (model, budget) = (guide.model, guide.budget);
    let (task_parents, bytes_per_parent) = task_size::<K>(model, 2 * size_of::<Rating>())?;
    let task_parents = task_parents.min(256);
    let mut layers: Vec<Vec<K>> = vec![model.origins(Direction::Forward)];
    let mut seen: HashSet<K> = layers[0].iter().cloned().collect();
    let mut lease = budget.lease(0)?;
    let mut cursor = Cursor::new(model, budget);
    for depth in 1..=longest {
        let parents = &layers[depth - 1];
        *work += parents.len();
        lease.resize(
            2 * parents.len() * bytes_per_parent
                + 4 * (seen.len() + width) * model.codec.key_bytes::<K>(),
        )?;
        let tasks: Vec<&[K]> = parents.chunks(task_parents).collect();
        let rated = budget.run(
            tasks.len(),
            || (Cursor::new(model, budget), guide.to_goal.estimator()),
            |scratch, task| {
                let mut rated = Vec::new();
                for parent in tasks[task] {
                    rate_children(model, strain, scratch, parent, longest - depth, &mut rated)?;
                }
                Ok(rated)
            },
        )?;
        let mut rated = rated.concat();
        let mut layer = Vec::with_capacity(width.min(rated.len()));
        let mut rest = &mut rated[..];
        while layer.len() < width && !rest.is_empty() {
            budget.check()?;
            let batch = (2 * width).min(rest.len());
            rest.select_nth_unstable(batch - 1);
            let best = rest.split_off_mut(..batch).unwrap_or_default();
            best.sort_unstable();
            for (rating, key) in &*best {
                if rating >> 48 == 0 && model.is_goal(cursor.unpack(key)) {
                    return trace(model, &budget.with_overtime(), &layers, key.clone()).map(Some);
                }
                if layer.len() < width && seen.insert(key.clone()) {
                    layer.push(key.clone());
                }
            }
        }
        if layer.is_empty() {
            break;
        }
        layer.sort_unstable();
        layers.push(layer);
    }
    Ok(None)
}

#[inline]
fn rate_children<K: Key>(
    model: &Model,
    strain: &Strain,
    (cursor, estimator): &mut (Cursor<'_>, Estimator<'_>),
    parent: &K,
    most: usize,
    rated: &mut Vec<(Rating, K)>,
) -> Result<(), Stop> {
    cursor.visit(parent, Direction::Forward)?;
    estimator.go_to(&cursor.placement);
    let before = strain.of(&cursor.placement);
    for &step in &cursor.steps {
        let bound = estimator.after(step);
        if bound <= most {
            let child = model.codec.moved(parent, step);
            let luck = FixedState::default().hash_one(&child) % (1 << 20);
            rated.push((
                (bound.min(0xffff) as u64) << 48
                    | u64::from(strain.after(before, step)) << 20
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
