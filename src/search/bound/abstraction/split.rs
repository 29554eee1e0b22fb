//! Searches for a good split of the edges into groups, by hill climbing.
//!
//! An *army* is a set of pieces that the search does not tell apart. An *abstraction* is a smaller
//! puzzle, in which squares are merged into regions that only count their pieces. A *split* divides
//! the edges into groups, each of which gives one abstraction.
//!
//! The *value* of a group is the distance from the start to the goal in its abstraction. The value
//! of a split is the sum over its groups, which is the bound that it gives. Larger groups have
//! higher values, but also larger tables, so each step of the search has a limit on their size.
//!
//! Work is measured in table entries, not in time, so that every run takes the same course.

use std::cmp::Reverse;
use std::sync::Arc;

use fastrand::Rng;
use foldhash::HashMap;
use itertools::Itertools;

use super::regions::AbstractPuzzle;
use super::table::DistanceTable;
use crate::board::Adjacency;
use crate::limits::{Budget, Stop};
use crate::number::float;
use crate::search::bound::contraction::GraphEdge;
use crate::search::model::{Demand, Model, SquareId};
use crate::search::tuning::Tuning;

/// The work that a group takes besides the entries of its table.
const WORK_OF_GROUP: usize = 200;
/// The work that goes into a table before it turns out to be too large.
const WORK_OF_FAILURE: usize = 20_000;
/// The work of finding a group for one edge, besides one unit for each square of the board.
const WORK_OF_EDGE: usize = 40;

/// The graph of all armies' moves. A group is a sorted list of indices into its edges.
pub(crate) struct NumberedEdges {
    graph: Adjacency<SquareId>,
    pub all: Vec<GraphEdge>,
    /// The edges of each block (biconnected component). A block is best kept in one group, because
    /// contracting a part of a cycle lets pieces go round the rest almost for free.
    blocks: Vec<Vec<usize>>,
}

impl NumberedEdges {
    pub fn new(model: &Model) -> Self {
        let graph = model.joint_graph();
        let all = graph.edges().collect_vec();
        let edges_within = |block: Vec<SquareId>| {
            all.iter()
                .positions(|(square, other)| block.contains(square) && block.contains(other))
                .collect()
        };
        Self { blocks: graph.blocks().into_iter().map(edges_within).collect(), graph, all }
    }

    /// Whether more than three quarters of the edges are in blocks that are too large for a table.
    /// Abstractions are of no use on such a board.
    pub fn is_roomy(&self, tuning: &Tuning) -> bool {
        let large =
            self.blocks.iter().map(Vec::len).filter(|&edges| edges > tuning.abstraction_most_block);
        4 * large.sum::<usize>() > 3 * self.all.len()
    }

    /// The largest table to try once the search has done this much `work`.
    pub fn size_after(&self, work: usize, tuning: &Tuning) -> f64 {
        tuning.abstraction_first_size
            + float(work) / tuning.abstraction_tries / float(self.all.len())
    }

    /// The table of `group`, for the goal of meeting `demands`. Returns `None` if it is too large.
    pub fn table(
        &self,
        model: &Model,
        demands: &[Demand],
        group: &[usize],
        budget: &Budget,
    ) -> Result<Option<DistanceTable>, Stop> {
        let Some(puzzle) = AbstractPuzzle::new(model, demands, &self.all, group) else {
            return Ok(None);
        };
        let crossings = puzzle.crossings(model, group.iter().map(|&edge| self.all[edge]));
        DistanceTable::new(puzzle, &crossings, model.tuning.most_table_entries, budget)
    }

    fn share_a_square(&self, group: &[usize], other: &[usize]) -> bool {
        let ends = |edge: &usize| <[SquareId; 2]>::from(self.all[*edge]);
        group
            .iter()
            .flat_map(ends)
            .any(|square| other.iter().any(|edge| ends(edge).contains(&square)))
    }

    /// Divides the `loose` edges into random groups, which grow while their tables stay within
    /// `max_size`.
    fn random_groups(
        &self,
        model: &Model,
        loose: &[usize],
        max_size: f64,
        rng: &mut Rng,
    ) -> Vec<Vec<usize>> {
        let fits = |group: &[usize]| {
            AbstractPuzzle::new(model, &model.demands, &self.all, group)
                .is_some_and(|puzzle| puzzle.size() <= max_size)
        };
        // Groups are put together from parts. Three times in four, a block that fits is one part.
        // Otherwise each of its edges is a part.
        let mut parts = Vec::new();
        for block in &self.blocks {
            let block = block.iter().copied().filter(|edge| loose.contains(edge)).collect_vec();
            if block.len() > 1 && rng.u8(..4) > 0 && fits(&block) {
                parts.push(block);
            } else {
                parts.extend(block.into_iter().map(|edge| vec![edge]));
            }
        }
        // The parts that are farthest from a random square come first. Groups then grow inwards
        // from the dead ends, and a whole branch has the smallest table for its number of edges.
        let depths = self.graph.distances(rng.choice(loose).map(|&edge| self.all[edge].0));
        let depth = |edge: &usize| depths[self.all[*edge].0].max(depths[self.all[*edge].1]);
        rng.shuffle(&mut parts);
        parts.sort_by_key(|part| Reverse(part.iter().map(depth).min()));

        // Each part absorbs the earlier groups that it touches, as far as they fit.
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for mut part in parts {
            rng.shuffle(&mut groups);
            for group in std::mem::take(&mut groups) {
                if self.share_a_square(&group, &part) {
                    let merged = part.iter().merge(&group).copied().collect_vec();
                    if fits(&merged) {
                        part = merged;
                        continue;
                    }
                }
                groups.push(group);
            }
            groups.push(part);
        }
        groups
    }
}

#[derive(Clone)]
pub(crate) struct ValuedGroup {
    pub edges: Vec<usize>,
    pub table: Arc<DistanceTable>,
    /// The table's distance from the start to the goal.
    pub value: usize,
}

/// One split, which is improved a few neighbouring groups at a time.
pub(crate) struct SplitClimber {
    pub groups: Vec<ValuedGroup>,
    /// The value of each group that has been tried. Its table is not kept.
    known_values: HashMap<Vec<usize>, usize>,
    rng: Rng,
    /// The work done so far.
    pub work: usize,
}

impl SplitClimber {
    /// A split that has no groups yet.
    pub fn new(seed: usize) -> Self {
        Self {
            groups: Vec::new(),
            known_values: HashMap::default(),
            rng: Rng::with_seed(seed as u64),
            work: 0,
        }
    }

    /// The bound that the split gives at the start.
    pub fn value(&self) -> usize {
        total_value(&self.groups)
    }

    /// Dissolves a few groups and groups their edges anew, with tables of up to `max_size`. The
    /// change is kept if it raises the value. It is also kept if it leaves the value the same,
    /// makes no more groups than before, and needs no table to be built a second time.
    pub fn climb(
        &mut self,
        model: &Model,
        edges: &NumberedEdges,
        max_size: f64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let dissolved = self.choose_groups(edges);
        let mut loose =
            self.groups[..dissolved].iter().flat_map(|group| &group.edges).copied().collect_vec();
        let is_grouped = |edge: &usize| self.groups.iter().any(|group| group.edges.contains(edge));
        loose.extend((0..edges.all.len()).filter(|edge| !is_grouped(edge)));
        self.work += loose.len() * (WORK_OF_EDGE + model.squares.len());

        // One step in three has a lower limit. With a single limit, groups would always end at the
        // same edges.
        let max_size = max_size / [1.0, 1.0, 3.0][self.rng.usize(..3)];
        let proposed = edges.random_groups(model, &loose, max_size, &mut self.rng);

        // A proposed group that is one of the dissolved groups has its table already. A group that
        // has never been tried needs a table to get its value. For any other group, the table can
        // wait until the change is accepted.
        let old_groups = &self.groups[..dissolved];
        let old_value = total_value(old_groups);
        let mut built =
            old_groups.iter().filter(|old| proposed.contains(&old.edges)).cloned().collect_vec();
        let (tried, untried): (Vec<_>, Vec<_>) =
            proposed.into_iter().partition(|group| self.known_values.contains_key(group));
        for group in untried {
            built.extend(self.build(model, edges, group, budget)?);
        }
        let unbuilt = tried
            .into_iter()
            .filter(|group| built.iter().all(|other| other.edges != *group))
            .collect_vec();
        let unbuilt_value: usize = unbuilt.iter().map(|group| self.known_values[group]).sum();
        let value = total_value(&built) + unbuilt_value;
        let costs_nothing = unbuilt.is_empty() && built.len() <= dissolved;
        if value > old_value || value == old_value && costs_nothing {
            for group in unbuilt {
                built.extend(self.build(model, edges, group, budget)?);
            }
            self.groups.splice(..dissolved, built);
        }
        Ok(())
    }

    /// Moves up to four random groups that touch one another to the front of the list, and returns
    /// how many they are.
    fn choose_groups(&mut self, edges: &NumberedEdges) -> usize {
        self.rng.shuffle(&mut self.groups);
        let mut chosen = 0;
        for _ in 0..self.rng.usize(2..=4) {
            let (front, rest) = self.groups.split_at(chosen);
            let touches_front = |group: &ValuedGroup| {
                front.is_empty()
                    || front.iter().any(|other| edges.share_a_square(&group.edges, &other.edges))
            };
            let Some(next) = rest.iter().position(touches_front) else { break };
            self.groups.swap(chosen, chosen + next);
            chosen += 1;
        }
        chosen
    }

    /// Builds the table of `group` and records its value, which is 0 if the table is too large.
    fn build(
        &mut self,
        model: &Model,
        edges: &NumberedEdges,
        group: Vec<usize>,
        budget: &Budget,
    ) -> Result<Option<ValuedGroup>, Stop> {
        let table = edges.table(model, &model.demands, &group, budget)?;
        let value =
            table.as_ref().map_or(0, |table| table.distance(table.code(&model.start)).into());
        self.work += table.as_ref().map_or(WORK_OF_FAILURE, |table| WORK_OF_GROUP + table.work);
        self.known_values.insert(group.clone(), value);
        Ok(table.map(|table| ValuedGroup { edges: group, table: Arc::new(table), value }))
    }
}

fn total_value(groups: &[ValuedGroup]) -> usize {
    groups.iter().map(|group| group.value).sum()
}
