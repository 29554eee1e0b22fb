//! How often every solution crosses each edge, or each small group of edges.
//!
//! It requires steps that are single moves along one edge each. No move is in two groups, so the
//! counts add up to a lower bound. Rules that forbid some moves leave it true.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use itertools::Itertools;

use super::space::{Space, edges};
use super::{Argument, Group};
use crate::limits::{Budget, Stop};
use crate::search::bound::best_split;
use crate::search::model::{Model, Property};

const REQUIRES: &[Property] = &[Property::PebbleMoves, Property::UnitMoves, Property::Leapers];

/// A table of more edges, or a group of more, is nothing that a person would follow.
const MOST_EDGES: usize = 64;
const MOST_IN_GROUP: usize = 6;

/// Groups of a space's edges, by index, each with its count.
pub(super) type Counts = Vec<(Vec<usize>, usize)>;

#[derive(Default)]
pub(super) struct Crossings {
    /// Counted in the puzzle itself, if that is small.
    pub whole: Option<(Space, Counts)>,
    /// Counted in abstractions that share no edge.
    pub split: Vec<(Space, Counts)>,
}

pub(super) fn total(counts: &Counts) -> usize {
    counts.iter().map(|(_, times)| times).sum()
}

impl Crossings {
    /// Tries to show more than the `distances` do, up to `length`. At a limit it keeps what it has.
    pub fn new(model: &Model, distances: usize, length: usize, budget: &Budget) -> Self {
        let mut crossings = Self::default();
        if model.has(REQUIRES) {
            let enough = length - usize::from(model.parity().is_some());
            crossings.whole = whole(model, distances..=enough, budget).ok().flatten();
            if crossings.whole.as_ref().is_none_or(|(_, counts)| total(counts) < enough) {
                crossings.split = split(model, distances..=enough, budget).unwrap_or_default();
            }
        }
        crossings
    }

    pub fn arguments(&self, model: &Model, distances: usize) -> [Argument; 2] {
        let argument = |parts: &[(Space, Counts)], positions: Option<usize>| {
            let groups = parts.iter().flat_map(|(space, counts)| {
                counts.iter().map(|(group, times)| {
                    let ends = |&edge: &usize| {
                        <[_; 2]>::from(space.kept[edge]).map(|square| model.squares[square])
                    };
                    Group { edges: group.iter().map(ends).collect(), times: *times }
                })
            });
            let groups = groups.sorted_by_key(|group| std::cmp::Reverse(group.times)).collect_vec();
            Argument::Crossings {
                total: groups.iter().map(|group| group.times).sum(),
                groups,
                distances,
                positions,
            }
        };
        // One count for all edges would only repeat the answer.
        let is_one = match &self.split[..] {
            [(space, counts)] => counts.len() == 1 && 2 * space.kept.len() > edges(model).len(),
            _ => false,
        };
        let split = if is_one { &[] } else { &self.split[..] };
        [
            argument(
                self.whole.as_slice(),
                self.whole.as_ref().map(|(space, _)| space.positions()),
            ),
            argument(split, None),
        ]
    }
}

fn whole(
    model: &Model,
    wanted: RangeInclusive<usize>,
    budget: &Budget,
) -> Result<Option<(Space, Counts)>, Stop> {
    let (all, tuning) = (edges(model), &model.tuning);
    // On a graph with many cycles nearly every position can be reached.
    let is_large = all.len() > model.squares.len() + 1
        && model.position_count().is_none_or(|count| count > 2 * tuning.argument_positions);
    if all.len() > MOST_EDGES || is_large {
        return Ok(None);
    }
    let most_in_group = MOST_IN_GROUP.min(all.len() / 2);
    let space = Space::new(
        model,
        all,
        (0..model.armies.len()).collect(),
        tuning.argument_positions,
        budget,
    )?;
    let Some(space) = space.filter(Space::has_goal) else { return Ok(None) };
    let counts = grouped(&space, most_in_group, wanted, tuning.argument_crossing_work, budget)?;
    Ok(Some((space, counts)))
}

fn split(
    model: &Model,
    wanted: RangeInclusive<usize>,
    budget: &Budget,
) -> Result<Vec<(Space, Counts)>, Stop> {
    let tuning = &model.tuning;
    let groups = best_split(model, budget, wanted)?;
    let work = tuning.argument_crossing_work / groups.len().max(1);
    let mut parts = Vec::new();
    for (kept, sort_of) in groups {
        let space = Space::new(model, kept, sort_of, 2 * tuning.argument_positions, budget)?;
        let Some(space) = space.filter(Space::has_goal) else { continue };
        let all = (0..space.kept.len()).collect_vec();
        let times = space.crossings(&all);
        let counts = grouped(&space, MOST_IN_GROUP, 0..=times, work, budget)?;
        parts.push((space, if total(&counts) == times { counts } else { vec![(all, times)] }));
    }
    Ok(parts)
}

/// Counts each edge alone, then joins the two groups that gain most, for as long as any do. Groups
/// that need never be crossed are left out.
fn grouped(
    space: &Space,
    most_in_group: usize,
    wanted: RangeInclusive<usize>,
    most_work: usize,
    budget: &Budget,
) -> Result<Counts, Stop> {
    let mut searches = most_work / space.move_count().max(1);
    let mut counts = Counts::new();
    for edge in 0..space.kept.len() {
        budget.check()?;
        counts.push((vec![edge], space.crossings(&[edge])));
    }
    let ends = |group: &[usize]| {
        group.iter().flat_map(|&edge| <[_; 2]>::from(space.kept[edge])).collect_vec()
    };
    let mut known: HashMap<Vec<usize>, usize> = HashMap::default();
    // Where single edges are far behind, each has a way round it, and small groups do too.
    while (wanted.start() / 2..*wanted.end()).contains(&total(&counts)) {
        let mut best = None;
        let mut most_gain = 0;
        let pairs = (0..counts.len()).array_combinations();
        let is_apart = |&[one, other]: &[usize; 2]| {
            !ends(&counts[one].0).iter().any(|end| ends(&counts[other].0).contains(end))
        };
        for [one, other] in pairs.sorted_by_cached_key(is_apart) {
            let joined = counts[one].0.iter().merge(&counts[other].0).copied().collect_vec();
            if !known.contains_key(&joined) && joined.len() <= most_in_group && searches > 0 {
                budget.check()?;
                searches -= 1;
                known.insert(joined.clone(), space.crossings(&joined));
            }
            let Some(&times) = known.get(&joined) else { continue };
            let gain = times - counts[one].1 - counts[other].1;
            if gain > most_gain {
                most_gain = gain;
                best = Some((one, other, (joined, times)));
            }
        }
        let Some((one, other, joined)) = best else { break };
        counts[one] = joined;
        counts.remove(other);
    }
    counts.retain(|(_, times)| *times > 0);
    Ok(counts)
}
