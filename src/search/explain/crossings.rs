//! Counts how often every solution must cross each edge, or each small group of edges.
//!
//! It requires steps that are single moves along one edge each. The count of a group is the length
//! of a shortest solution in which all other moves are free. No edge is in two groups, so the
//! counts add up to a lower bound. The bound still holds under rules that forbid some moves.
//!
//! A group can count for more than its edges do alone. If a piece must go round a cycle by one side
//! or the other, each edge alone can be avoided, but a pair with an edge from each side cannot.
//!
//! An *abstraction* is a smaller puzzle, in which squares are merged into regions that only count
//! their pieces. A *split* divides the edges into groups, each of which gives one abstraction.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use foldhash::HashMap;
use itertools::Itertools;

use super::argument::{Argument, CrossedEdges};
use super::space::{StateSpace, usable_edges};
use crate::limits::{Budget, Stop};
use crate::search::bound::{KeptEdges, best_split};
use crate::search::model::{Model, Property};

const REQUIRES: &[Property] = &[Property::PebbleMoves, Property::UnitMoves, Property::Leapers];

/// Nobody would follow an argument about a graph with more edges than this.
const MAX_EDGES: usize = 64;
/// Edges are joined into groups of up to this many, which a person can still take in.
const MAX_GROUP_EDGES: usize = 6;

/// Every solution crosses these edges of a state space at least `times` in all.
pub(super) struct GroupCount {
    pub edges: Vec<usize>,
    pub times: usize,
}

/// A state space, with the counts of some groups of its edges.
pub(super) struct CountedSpace {
    pub space: StateSpace,
    pub groups: Vec<GroupCount>,
}

impl CountedSpace {
    pub fn total(&self) -> usize {
        total(&self.groups)
    }
}

fn total(groups: &[GroupCount]) -> usize {
    groups.iter().map(|group| group.times).sum()
}

#[derive(Default)]
pub(super) struct CrossingCounts {
    /// The counts in the puzzle itself, if it is small enough.
    pub whole: Option<CountedSpace>,
    /// The counts in abstractions that share no edge, if those in the puzzle itself fall short.
    pub split: Vec<CountedSpace>,
}

impl CrossingCounts {
    /// Looks for counts that add up to more than the pieces' `distances`, and if possible to the
    /// `length` of the solution. If a limit is reached, it returns what it has finished.
    pub fn new(model: &Model, distances: usize, length: usize, budget: &Budget) -> Self {
        let mut counts = Self::default();
        if model.has(REQUIRES) {
            // If all solutions have the same parity, that supplies the last move of the bound.
            let enough = length - usize::from(model.parity().is_some());
            counts.whole = count_in_puzzle(model, distances..=enough, budget).ok().flatten();
            if counts.whole.as_ref().is_none_or(|whole| whole.total() < enough) {
                counts.split =
                    count_in_abstractions(model, distances..=enough, budget).unwrap_or_default();
            }
        }
        counts
    }

    /// The argument from the whole puzzle, and the one from abstractions. Either may be empty.
    pub fn arguments(&self, model: &Model, distances: usize) -> [Argument; 2] {
        let argument = |spaces: &[CountedSpace], positions: Option<usize>| {
            let mut crossed = Vec::new();
            for CountedSpace { space, groups } in spaces {
                let ends = |&edge: &usize| {
                    <[_; 2]>::from(space.kept[edge]).map(|square| model.squares[square])
                };
                crossed.extend(groups.iter().map(|group| CrossedEdges {
                    edges: group.edges.iter().map(ends).collect(),
                    times: group.times,
                }));
            }
            crossed.sort_by_key(|group| Reverse(group.times));
            let total = spaces.iter().map(CountedSpace::total).sum();
            Argument::Crossings { total, groups: crossed, distances, positions }
        };
        // A single count for most of the edges would only repeat the answer, and explain nothing.
        let repeats_answer = match &self.split[..] {
            [only] => {
                only.groups.len() == 1 && 2 * only.space.kept.len() > usable_edges(model).len()
            }
            _ => false,
        };
        let split = if repeats_answer { &[] } else { &self.split[..] };
        let positions = self.whole.as_ref().map(|whole| whole.space.position_count());
        [argument(self.whole.as_slice(), positions), argument(split, None)]
    }
}

/// Counts crossings among the puzzle's own positions. Returns `None` if there are too many.
fn count_in_puzzle(
    model: &Model,
    wanted: RangeInclusive<usize>,
    budget: &Budget,
) -> Result<Option<CountedSpace>, Stop> {
    let (edges, tuning) = (usable_edges(model), &model.tuning);
    // On a graph with many cycles, nearly every position can be reached. So it is known without a
    // search whether there are too many.
    let has_many_cycles = edges.len() > model.squares.len() + 1;
    let is_too_large = has_many_cycles
        && model.position_count().is_none_or(|count| count > 2 * tuning.argument_positions);
    if edges.len() > MAX_EDGES || is_too_large {
        return Ok(None);
    }
    let max_group_edges = MAX_GROUP_EDGES.min(edges.len() / 2);
    let everything = KeptEdges { edges, sort_of: (0..model.armies.len()).collect() };
    let space = StateSpace::new(model, everything, tuning.argument_positions, budget)?;
    let Some(space) = space.filter(StateSpace::has_goal) else { return Ok(None) };
    let max_work = tuning.argument_crossing_work;
    let groups = count_groups(&space, max_group_edges, wanted, max_work, budget)?;
    Ok(Some(CountedSpace { space, groups }))
}

/// Counts crossings in each abstraction of a good split of the edges.
fn count_in_abstractions(
    model: &Model,
    wanted: RangeInclusive<usize>,
    budget: &Budget,
) -> Result<Vec<CountedSpace>, Stop> {
    let tuning = &model.tuning;
    let split = best_split(model, budget, wanted)?;
    let max_work = tuning.argument_crossing_work / split.len().max(1);
    let mut counted = Vec::new();
    for kept in split {
        let space = StateSpace::new(model, kept, 2 * tuning.argument_positions, budget)?;
        let Some(space) = space.filter(StateSpace::has_goal) else { continue };
        let edges = (0..space.kept.len()).collect_vec();
        let times = space.fewest_crossings(&edges);
        // Small groups are easier to follow, but are used only if they show as much as one large
        // one.
        let small = count_groups(&space, MAX_GROUP_EDGES, 0..=times, max_work, budget)?;
        let groups = if total(&small) == times { small } else { vec![GroupCount { edges, times }] };
        counted.push(CountedSpace { space, groups });
    }
    Ok(counted)
}

/// Counts each edge alone, and then greedily joins the two groups whose union gains the most. It
/// stops when no union gains, or the total reaches the end of `wanted`. Groups with a count of 0
/// are left out.
///
/// `max_work` limits the number of moves that the searches for unions go through.
fn count_groups(
    space: &StateSpace,
    max_group_edges: usize,
    wanted: RangeInclusive<usize>,
    max_work: usize,
    budget: &Budget,
) -> Result<Vec<GroupCount>, Stop> {
    let mut searches_left = max_work / space.move_count().max(1);
    let mut groups = Vec::new();
    for edge in 0..space.kept.len() {
        budget.check()?;
        groups.push(GroupCount { edges: vec![edge], times: space.fewest_crossings(&[edge]) });
    }
    let squares = |group: &GroupCount| {
        group.edges.iter().flat_map(|&edge| <[_; 2]>::from(space.kept[edge])).collect_vec()
    };
    let mut known: HashMap<Vec<usize>, usize> = HashMap::default();
    // If single edges give less than half of a useful total, there are ways round most of them.
    // Small groups would have ways round them too, so none are tried.
    while (wanted.start() / 2..*wanted.end()).contains(&total(&groups)) {
        let mut best = None;
        let mut best_gain = 0;
        // Groups that share a square are tried first, in case the searches run out.
        let are_apart = |&[one, other]: &[usize; 2]| {
            !squares(&groups[one]).iter().any(|square| squares(&groups[other]).contains(square))
        };
        for [one, other] in (0..groups.len()).array_combinations().sorted_by_cached_key(are_apart) {
            let edges = groups[one].edges.iter().merge(&groups[other].edges).copied().collect_vec();
            if !known.contains_key(&edges) && edges.len() <= max_group_edges && searches_left > 0 {
                budget.check()?;
                searches_left -= 1;
                known.insert(edges.clone(), space.fewest_crossings(&edges));
            }
            let Some(&times) = known.get(&edges) else { continue };
            let gain = times - groups[one].times - groups[other].times;
            if gain > best_gain {
                best_gain = gain;
                best = Some((one, other, GroupCount { edges, times }));
            }
        }
        let Some((one, other, union)) = best else { break };
        groups[one] = union;
        groups.remove(other);
    }
    groups.retain(|group| group.times > 0);
    Ok(groups)
}
