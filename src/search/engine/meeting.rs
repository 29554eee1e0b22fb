//! From the place where a search met its goal to the shortest solutions: one of them, and their
//! number.

use num_bigint::BigUint;

use super::distinct::distinct;
use super::finding::Finding;
use super::interface::Task;
use crate::limits::{Budget, Lease, Stop};
use crate::puzzle::Move;
use crate::search::evidence::Evidence;
use crate::search::model::{Cursor, Direction, Key, Model, Step};

/// Where the shortest solutions cross from what a search knows of the start to what it knows of the
/// goal.
pub(crate) struct Meeting<'a, K> {
    pub length: usize,
    /// Positions on shortest solutions, each with its depth; every such solution has at least one.
    pub cut: Vec<(usize, K)>,
    /// Whether a neighbour of a position on a shortest solution is this many steps from the
    /// start (`Forward`) or from the goal (`Backward`).
    pub is_at: &'a (dyn Fn(Direction, usize, &K) -> bool + Sync),
}

impl<K: Key> Meeting<'_, K> {
    pub fn into_finding(
        mut self,
        Task { model, budget, count, distinct: wants_distinct, .. }: Task<'_>,
        evidence: Evidence,
    ) -> Result<Finding, Stop> {
        self.cut.sort_unstable();
        self.cut.dedup();
        let overtime = budget.with_overtime();
        let width = (100_000 / model.max_steps).clamp(1, model.tuning.choice_width);
        let moves = tidiest(model, &overtime, &self.positions(model, &overtime, width)?.0)?;
        let all = count.then(|| self.positions(model, budget, usize::MAX));
        let count = all
            .as_ref()
            .map(|all| number_of_paths(model, budget, &all.as_ref().map_err(|&stop| stop)?.0));
        let distinct = all
            .and_then(Result::ok)
            .filter(|_| wants_distinct)
            .and_then(|(layers, _lease)| distinct(model, budget, &layers));
        Ok(Finding::Shortest { moves, count, distinct, evidence })
    }

    /// The positions on shortest solutions by depth: all of them, or some that still join up.
    fn positions(
        &self,
        model: &Model,
        budget: &Budget,
        width: usize,
    ) -> Result<(Vec<Vec<K>>, Lease), Stop> {
        let mut lease = budget.lease(0)?;
        let cut = &self.cut[..self.cut.len().min(width)];
        let mut layers = self.towards(Direction::Forward, cut, model, budget, width, &mut lease)?;
        if width < usize::MAX {
            // Cutting layers short strands some positions, and the rest must not go on from those.
            keep_reachable(model, budget, &mut layers)?;
        }
        let reached: Vec<(usize, K)> = cut
            .iter()
            .filter(|(depth, key)| layers[*depth].binary_search(key).is_ok())
            .cloned()
            .collect();
        let rest = self.towards(Direction::Backward, &reached, model, budget, width, &mut lease)?;
        for (layer, more) in layers.iter_mut().zip(rest) {
            layer.extend(more);
            layer.sort();
            layer.dedup();
        }
        Ok((layers, lease))
    }

    /// By depth: up to `width` positions between `cut` and the `end` that searched that way.
    /// Each is joined to the cut.
    fn towards(
        &self,
        end: Direction,
        cut: &[(usize, K)],
        model: &Model,
        budget: &Budget,
        width: usize,
        lease: &mut Lease,
    ) -> Result<Vec<Vec<K>>, Stop> {
        let key_bytes = model.codec.key_bytes::<K>();
        let mut layers: Vec<Vec<K>> = vec![Vec::new(); self.length + 1];
        let mut layer: Vec<K> = Vec::new();
        for distance in (0..=self.length).rev() {
            let depth = if end == Direction::Forward { distance } else { self.length - distance };
            let parents: Vec<&[K]> = layer.chunks((4096 / model.max_steps).max(1)).collect();
            let cursor = || Cursor::new(model, budget);
            let nearer = budget.run(parents.len(), cursor, |cursor, task| {
                let mut nearer = Vec::new();
                for key in parents[task] {
                    let neighbours = cursor.neighbours(key, end.reversed())?.map(|(_, next)| next);
                    nearer.extend(neighbours.filter(|next| (self.is_at)(end, distance, next)));
                }
                nearer.sort_unstable();
                nearer.dedup();
                let lease = budget.lease(3 * nearer.len() * key_bytes)?;
                Ok((nearer, lease))
            })?;
            let (nearer, _leases): (Vec<Vec<K>>, Vec<Lease>) = nearer.into_iter().unzip();
            layer = nearer.into_iter().flatten().collect();
            layer.extend(cut.iter().filter(|(at, _)| *at == depth).map(|(_, key)| key.clone()));
            layer.sort();
            layer.dedup();
            layer.truncate(width);
            lease.grow(2 * layer.len() * key_bytes)?;
            layers[depth].clone_from(&layer);
        }
        Ok(layers)
    }
}

/// Drops the positions that no path from the first layer leads to.
fn keep_reachable<K: Key>(
    model: &Model,
    budget: &Budget,
    layers: &mut [Vec<K>],
) -> Result<(), Stop> {
    let mut cursor = Cursor::new(model, budget);
    for depth in 1..layers.len() {
        for key in std::mem::take(&mut layers[depth]) {
            let is_reached = cursor
                .neighbours(&key, Direction::Backward)?
                .any(|(_, parent)| layers[depth - 1].binary_search(&parent).is_ok());
            if is_reached {
                layers[depth].push(key);
            }
        }
    }
    Ok(())
}

fn number_of_paths<K: Key>(
    model: &Model,
    budget: &Budget,
    layers: &[Vec<K>],
) -> Result<BigUint, Stop> {
    let widest = layers.iter().map(Vec::len).max().unwrap_or(0);
    let _lease = budget.lease(2 * widest * (size_of::<BigUint>() + 32 + layers.len()))?;

    let mut counts = vec![BigUint::from(1_u8); layers[0].len()];
    for pair in layers.windows(2) {
        let tasks: Vec<&[K]> = pair[1].chunks((4096 / model.max_steps).max(1)).collect();
        let sums = budget.run(
            tasks.len(),
            || Cursor::new(model, budget),
            |cursor, task| {
                let sum = |key: &K| {
                    Ok(cursor
                        .neighbours(key, Direction::Backward)?
                        .filter_map(|(_, before)| {
                            Some(&counts[pair[0].binary_search(&before).ok()?])
                        })
                        .sum())
                };
                tasks[task].iter().map(sum).collect::<Result<Vec<BigUint>, Stop>>()
            },
        )?;
        counts = sums.into_iter().flatten().collect();
    }
    Ok(counts.into_iter().sum())
}

/// A cheapest way into a position: from which position, by which of its own ways in, and by what
/// step.
#[derive(Clone, Copy)]
struct Arrival {
    parent: usize,
    way: usize,
    step: Step,
}

/// The path through `layers` with the fewest walks or, under `plays`, the fewest single moves.
fn tidiest<K: Key>(model: &Model, budget: &Budget, layers: &[Vec<K>]) -> Result<Vec<Move>, Stop> {
    let mut cursor = Cursor::new(model, budget);
    // Only the cheapest ways in matter: a dearer one saves at most the one walk that it costs.
    let mut best: Vec<Vec<(usize, Vec<Arrival>)>> = vec![vec![(0, Vec::new()); layers[0].len()]];
    for (depth, pair) in layers.windows(2).enumerate() {
        let mut next: Vec<(usize, Vec<Arrival>)> = vec![(usize::MAX, Vec::new()); pair[1].len()];
        for (parent, (cost, arrivals)) in
            best[depth].iter().enumerate().filter(|(_, (cost, _))| *cost != usize::MAX)
        {
            let onward: Vec<(Step, usize)> = cursor
                .neighbours(&pair[0][parent], Direction::Forward)?
                .filter_map(|(step, child)| Some((step, pair[1].binary_search(&child).ok()?)))
                .collect();
            for (step, child) in onward {
                let continued = arrivals.iter().position(|arrival| arrival.step.to == step.from);
                let cost = cost
                    + if model.properties.chains_moves {
                        model.moves_of(&mut cursor.placement, step).len()
                    } else {
                        continued.is_none().into()
                    };
                if cost < next[child].0 {
                    next[child] = (cost, Vec::new());
                }
                if cost == next[child].0 {
                    next[child].1.push(Arrival { parent, way: continued.unwrap_or(0), step });
                }
            }
        }
        best.push(next);
    }
    let last = &best[best.len() - 1];
    let mut index = (0..last.len()).min_by_key(|&index| last[index].0).unwrap_or(0);
    let mut way = 0;
    let mut steps = Vec::new();
    for layer in best[1..].iter().rev() {
        let arrival = layer[index].1[way];
        steps.push(arrival.step);
        index = arrival.parent;
        way = arrival.way;
    }
    steps.reverse();
    Ok(model.spelled_out(&steps))
}
