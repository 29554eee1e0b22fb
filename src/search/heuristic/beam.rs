//! Beam search: a breadth-first search that keeps only the most promising positions of each depth.

use std::hash::BuildHasher;

use foldhash::{HashSet, fast::FixedState};

use super::Guide;
use crate::limits::Stop;
use crate::search::bound::Estimator;
use crate::search::layers::{Cursor, task_size};
use crate::search::model::{Direction, Key, Model, Step};
use crate::search::schedule::knob;

/// Looks for a solution shorter than `best`, with beams of `width`. Adds the positions expanded to `work`.
pub(in crate::search) fn improve<K: Key>(
    guide: &Guide<'_>,
    best: &mut Option<Vec<Step>>,
    at_least: usize,
    width: usize,
    work: &mut usize,
) -> Result<(), Stop> {
    let longest = best.as_ref().map_or(4 * at_least + 40 + width, |best| best.len() - 1);
    if let Some(steps) = beam::<K>(guide, width, longest, work)? {
        *best = Some(steps);
    }
    let (model, budget) = (guide.model, guide.budget);
    if model.goal.is_none() || model.rules.alternate() {
        return Ok(());
    }
    // A beam opens well but meets the traffic jam of the ending unprepared. So keep the
    // opening, and search from the other end towards it; then the same the other way round.
    for (round, share) in [(0, knob(1, 33)), (1, knob(2, 33)), (2, knob(3, 20)), (3, knob(4, 20))] {
        let Some(steps) = best.as_mut().filter(|steps| steps.len() > at_least && share > 0) else {
            break;
        };
        let kept = steps.len() * share / 100;
        let backwards = round % 2 == 0;
        let range = if backwards { kept..steps.len() } else { 0..steps.len() - kept };
        let part = between(model, steps, range.clone(), backwards);
        if let Some(mut shorter) = beam::<K>(&Guide::new(&part, budget)?, width, range.len(), work)?
        {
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
    let mut part = Model { start: after(from), ..model.clone() };
    part.aim_at(after(to));
    part
}

/// How promising a position is, lowest first: its bound, a tie-break, and a hash that decides the rest evenly.
type Rating = (u32, u32, u32);

fn beam<K: Key>(
    guide: &Guide<'_>,
    width: usize,
    longest: usize,
    work: &mut usize,
) -> Result<Option<Vec<Step>>, Stop> {
    let (model, budget) = (guide.model, guide.budget);
    let (task_parents, bytes_per_parent) = task_size::<K>(model, size_of::<Rating>() + 4);
    let task_parents = task_parents.min(256);
    let mut layers: Vec<Vec<K>> = vec![model.origins(Direction::Forward)];
    let mut seen: HashSet<K> = layers[0].iter().cloned().collect();
    let mut lease = budget.lease(0)?;
    let mut cursor = Cursor::new(model);
    let pull = Pull::new(model);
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
            || {
                (
                    Cursor::new(model),
                    guide.to_goal.estimator(),
                    guide.to_start.as_ref().map(|b| b.estimator()),
                )
            },
            |(cursor, estimator, behind), task| {
                let mut rated = Vec::new();
                tasks[task].iter().for_each(|parent| {
                    rate_children(
                        model,
                        &pull,
                        cursor,
                        estimator,
                        behind,
                        parent,
                        longest - depth,
                        &mut rated,
                    )
                });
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
            for ((bound, ..), key) in &*best {
                if *bound == 0 && model.is_goal(cursor.unpack(key)) {
                    return Ok(Some(trace(model, &layers, key.clone())));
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

/// By army and square: how badly a piece there is placed for the long run.
struct Pull(Vec<Vec<u32>>);

impl Pull {
    fn new(model: &Model) -> Self {
        let for_army = |army: usize| {
            let graph = &model.table(army).graph;
            let targets =
                (0..model.squares.len()).filter(|&square| model.demands[square].accepts(army));
            let others =
                (0..model.squares.len()).filter(|&square| !model.demands[square].accepts(army));
            let (outside, inside) = (graph.distances(targets.clone()), graph.distances(others));
            let all: Vec<Vec<u32>> = if knob(5, 1) == 3 {
                targets.map(|t| graph.distances([t])).collect()
            } else {
                Vec::new()
            };
            (0..model.squares.len())
                .map(|square| {
                    let (o, i, deg) = (
                        outside[square].min(30),
                        inside[square].min(30),
                        graph.degree(square).min(8) as u32,
                    );
                    match knob(5, 1) {
                        0 => 0,
                        1 => 1000 + o * o - i * i,
                        2 => {
                            if o == 0 {
                                1000 + deg - 8 * i * i
                            } else {
                                1000 + 8 * o * o - deg
                            }
                        }
                        3 => all.iter().map(|d| d[square].min(30)).sum(),
                        4 => {
                            if o == 0 {
                                1000 + deg * 2 - 16 - 2 * i
                            } else {
                                1000 + 2 * o * o
                            }
                        }
                        _ => {
                            if o == 0 {
                                1000 + deg - 8 * i * i
                            } else {
                                1000 + 8 * o * o + deg
                            }
                        }
                    }
                })
                .collect()
        };
        Self((0..model.armies.len()).map(for_army).collect())
    }
}

#[inline]
fn rate_children<K: Key>(
    model: &Model,
    pull: &Pull,
    cursor: &mut Cursor<'_>,
    estimator: &mut Estimator<'_>,
    behind: &mut Option<Estimator<'_>>,
    parent: &K,
    most: usize,
    rated: &mut Vec<(Rating, K)>,
) {
    cursor.visit(parent, Direction::Forward);
    estimator.go_to(&cursor.placement);
    let mut behind = behind.as_mut().filter(|_| knob(6, 0) > 0);
    behind.as_mut().map(|b| b.go_to(&cursor.placement));
    let strain: u32 = pull
        .0
        .iter()
        .enumerate()
        .map(|(army, pull)| cursor.placement.squares(army).map(|square| pull[square]).sum::<u32>())
        .sum();
    for &step in &cursor.steps {
        let bound = estimator.after(step);
        if bound <= most {
            let child = model.codec.moved(parent, step);
            let strain = strain + pull.0[step.army][step.to] - pull.0[step.army][step.from];
            let strain = strain
                + behind.as_mut().map_or(0, |b| ((1000 - b.after(step)) * knob(6, 0)) as u32);
            rated.push((
                (
                    crate::number::fit(bound),
                    strain,
                    (FixedState::default().hash_one(&child) >> 32) as u32,
                ),
                child,
            ));
        }
    }
}

/// The steps to `key`, which is a child of the last layer.
fn trace<K: Key>(model: &Model, layers: &[Vec<K>], mut key: K) -> Vec<Step> {
    let mut cursor = Cursor::new(model);
    let mut steps = Vec::new();
    for layer in layers.iter().rev() {
        let parent = cursor
            .neighbours(&key, Direction::Backward)
            .find(|(_, parent)| layer.binary_search(parent).is_ok());
        let Some((step, parent)) = parent else {
            unreachable!("each key is a child of the layer before")
        };
        steps.push(step.reversed());
        key = parent;
    }
    steps.reverse();
    steps
}
