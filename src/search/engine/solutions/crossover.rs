//! Finds the positions on shortest solutions, working outwards from where a search met its goal.
//!
//! A *key* is a position packed into bits.

use super::count::count_solutions;
use super::distinct::count_distinct;
use super::fewest_walks::fewest_walks;
use super::graph::{SolutionGraph, SolutionKeys, positions_per_task};
use crate::limits::{Budget, Lease, Stop};
use crate::search::engine::finding::Finding;
use crate::search::engine::interface::{Question, Task};
use crate::search::evidence::Evidence;
use crate::search::model::{Cursor, Direction, Key, Model, Placement, with_key};

/// In choosing a solution, the positions of each depth may have about this many steps in all.
const MAX_STEPS_PER_DEPTH: usize = 100_000;

/// Asks a search whether a position lies at some distance from the start (`Forward`) or from the
/// goal (`Backward`). It is asked only about the neighbours of positions on shortest solutions.
type IsAt<'a, Position> = &'a (dyn Fn(Direction, usize, &Position) -> bool + Sync);

/// Where the shortest solutions cross over, from the positions whose distance from the start is
/// known to those whose distance from the goal is known.
pub(crate) struct Crossover<'a, K> {
    /// The length of the shortest solutions.
    pub length: usize,
    /// Positions on shortest solutions, each with its depth. For a count to be right, every
    /// shortest solution must pass through at least one of these positions.
    pub cut: Vec<(usize, K)>,
    pub is_at: IsAt<'a, K>,
}

/// [`Crossover::into_finding`] for a search that has no keys, and whose `cut` is all at one
/// `depth`.
pub(crate) fn finding_from_placements(
    task: Task<'_>,
    evidence: Evidence,
    length: usize,
    (depth, cut): (usize, &mut dyn Iterator<Item = Placement>),
    is_at: IsAt<'_, Placement>,
) -> Result<Finding, Stop> {
    let Task { model, budget, .. } = task;
    with_key!(model, K => {
        let cut = cut.map(|placement| (depth, model.codec.encode(&placement))).collect();
        let is_at = |end: Direction, distance: usize, key: &K| {
            is_at(end, distance, Cursor::new(model, budget).unpack(key))
        };
        Crossover { length, cut, is_at: &is_at }.into_finding(task, evidence)
    })
}

impl<K: Key> Crossover<'_, K> {
    /// Picks a shortest solution, and counts them all if the task asks for that.
    pub fn into_finding(mut self, task: Task<'_>, evidence: Evidence) -> Result<Finding, Stop> {
        let Task { model, budget, question } = task;
        self.cut.sort_unstable();
        self.cut.dedup();
        // The proof is complete, so a limit that runs out now should not cost the solution.
        let overtime = budget.with_overtime();
        let width = (MAX_STEPS_PER_DEPTH / model.steps_per_position.most)
            .clamp(1, model.tuning.choice_width);
        let moves = fewest_walks(model, &overtime, &self.graph(model, &overtime, Some(width))?)?;

        let (mut count, mut distinct) = (None, None);
        if question.wants_count() {
            match self.graph(model, budget, None) {
                Ok(graph) => {
                    count = Some(count_solutions(model, budget, &graph));
                    if question == Question::CountDistinct {
                        distinct = count_distinct(model, budget, &graph).ok();
                    }
                }
                Err(stop) => count = Some(Err(stop)),
            }
        }
        Ok(Finding::Shortest { moves, count, distinct, evidence })
    }

    /// The positions on shortest solutions. With a `width`, each end keeps only that many of each
    /// depth, and at least one solution still runs through them.
    fn graph(
        &self,
        model: &Model,
        budget: &Budget,
        width: Option<usize>,
    ) -> Result<SolutionKeys<K>, Stop> {
        let most = width.unwrap_or(usize::MAX);
        let mut cut = self.cut[..self.cut.len().min(most)].to_vec();
        let mut graph = self.trace(Direction::Forward, &cut, model, budget, most)?;
        if width.is_some() {
            // A position may have lost all its parents when a layer was cut short.
            drop_unreachable(model, budget, &mut graph)?;
            cut.retain(|(depth, key)| graph.layers[*depth].binary_search(key).is_ok());
        }
        let to_goal = self.trace(Direction::Backward, &cut, model, budget, most)?;
        for (layer, more) in graph.layers.iter_mut().zip(to_goal.layers) {
            graph.lease.grow(2 * more.len() * model.codec.key_bytes())?;
            layer.extend(more);
            layer.sort_unstable();
            layer.dedup();
        }
        Ok(graph)
    }

    /// Follows the shortest solutions from `cut` to the start, if `end` is `Forward`, or else to
    /// the goal. It keeps up to `most` positions of each depth.
    fn trace(
        &self,
        end: Direction,
        cut: &[(usize, K)],
        model: &Model,
        budget: &Budget,
        most: usize,
    ) -> Result<SolutionKeys<K>, Stop> {
        let key_bytes = model.codec.key_bytes();
        let mut graph =
            SolutionKeys { layers: vec![Vec::new(); self.length + 1], lease: budget.lease(0)? };
        let mut layer: Vec<K> = Vec::new();
        for distance in (0..=self.length).rev() {
            let tasks: Vec<&[K]> = layer.chunks(positions_per_task(model)).collect();
            let nearer_positions = |cursor: &mut Cursor<'_>, task: usize| {
                let mut nearer = Vec::new();
                for key in tasks[task] {
                    for (_, next) in cursor.neighbours(key, end.reversed())? {
                        if (self.is_at)(end, distance, &next) {
                            nearer.push(next);
                        }
                    }
                }
                nearer.sort_unstable();
                nearer.dedup();
                let lease = budget.lease(3 * nearer.len() * key_bytes)?;
                Ok((nearer, lease))
            };
            let mut found: Vec<(Vec<K>, Lease)> =
                budget.run(tasks.len(), || Cursor::new(model, budget), nearer_positions)?;

            let depth = if end == Direction::Forward { distance } else { self.length - distance };
            layer.clear();
            for (keys, _) in &mut found {
                layer.append(keys);
            }
            layer.extend(cut.iter().filter(|(at, _)| *at == depth).map(|(_, key)| key.clone()));
            layer.sort_unstable();
            layer.dedup();
            layer.truncate(most);
            graph.lease.grow(2 * layer.len() * key_bytes)?;
            graph.layers[depth].clone_from(&layer);
        }
        Ok(graph)
    }
}

/// Drops the positions that no path from the first layer leads to.
fn drop_unreachable<K: Key>(
    model: &Model,
    budget: &Budget,
    graph: &mut SolutionKeys<K>,
) -> Result<(), Stop> {
    let mut cursor = Cursor::new(model, budget);
    for depth in 1..=graph.length() {
        let mut reachable = Vec::new();
        for (index, key) in graph.layers[depth].iter().enumerate() {
            if !graph.steps(&mut cursor, depth, index, Direction::Backward)?.is_empty() {
                reachable.push(key.clone());
            }
        }
        graph.layers[depth] = reachable;
    }
    Ok(())
}
