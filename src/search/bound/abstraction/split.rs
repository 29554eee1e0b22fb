//! Splits of the edges into groups, and the local search for one whose tables add up high.

use std::cmp::Reverse;
use std::sync::Arc;

use fastrand::Rng;
use foldhash::HashMap;
use itertools::Itertools;

use super::regions::{Edge, Regions};
use super::table::DistanceTable;
use crate::board::Adjacency;
use crate::limits::{Budget, Stop};
use crate::number::float;
use crate::search::model::{Demand, Model, SquareId};
use crate::search::tuning::Tuning;

/// In entries: the work on a group besides its table, and on a table that proves too large.
const WORK_OF_GROUP: usize = 200;
const WORK_OF_FAILURE: usize = 20_000;

/// The graph of everyone's moves, with its edges numbered.
pub(crate) struct Edges {
    pub graph: Adjacency<SquareId>,
    pub all: Vec<Edge>,
    /// The edges of each block. A cycle that is shared out costs next to nothing to go round.
    blocks: Vec<Vec<usize>>,
}

impl Edges {
    pub fn new(model: &Model) -> Self {
        let graph = model.joint_graph();
        let all = graph.edges().collect_vec();
        let within = |block: Vec<SquareId>| {
            all.iter()
                .positions(|(square, other)| block.contains(square) && block.contains(other))
                .collect()
        };
        Self { blocks: graph.blocks().into_iter().map(within).collect(), graph, all }
    }

    /// Whether most edges are in blocks too large for a table.
    pub fn is_roomy(&self, tuning: &Tuning) -> bool {
        let large =
            self.blocks.iter().map(Vec::len).filter(|&edges| edges > tuning.abstraction_most_block);
        4 * large.sum::<usize>() > 3 * self.all.len()
    }

    /// The size of table to try, after so much work.
    pub fn size_after(&self, work: usize, tuning: &Tuning) -> f64 {
        tuning.abstraction_first_size
            + float(work) / tuning.abstraction_tries / float(self.all.len())
    }

    /// The table of the way to `demands` that counts the moves along `group`.
    pub fn table(
        &self,
        model: &Model,
        demands: &[Demand],
        group: &[usize],
        budget: &Budget,
    ) -> Result<Option<DistanceTable>, Stop> {
        let Some(regions) = Regions::new(model, demands, &self.all, group) else { return Ok(None) };
        let crossings = regions.crossings(model, group.iter().map(|&edge| self.all[edge]));
        DistanceTable::new(regions, &crossings, model.tuning.abstraction_most_entries, budget)
    }

    fn touch(&self, group: &[usize], other: &[usize]) -> bool {
        let ends = |edge: &usize| <[SquareId; 2]>::from(self.all[*edge]);
        group
            .iter()
            .flat_map(ends)
            .any(|square| other.iter().any(|edge| ends(edge).contains(&square)))
    }

    /// Random groups of the `loose` edges, each within `size`. They grow from the rim inwards,
    /// since a whole branch has the smallest table for its edges.
    pub fn grouped(
        &self,
        model: &Model,
        loose: &[usize],
        size: f64,
        rng: &mut Rng,
    ) -> Vec<Vec<usize>> {
        let fits = |group: &[usize]| {
            Regions::new(model, &model.demands, &self.all, group)
                .is_some_and(|regions| regions.size() <= size)
        };
        let mut parts = Vec::new();
        for block in &self.blocks {
            let block = block.iter().copied().filter(|edge| loose.contains(edge)).collect_vec();
            if block.len() > 1 && rng.u8(..4) > 0 && fits(&block) {
                parts.push(block);
            } else {
                parts.extend(block.into_iter().map(|edge| vec![edge]));
            }
        }
        let depths = self.graph.distances(rng.choice(loose).map(|&edge| self.all[edge].0));
        let depth = |edge: &usize| depths[self.all[*edge].0].max(depths[self.all[*edge].1]);
        rng.shuffle(&mut parts);
        parts.sort_by_key(|part| Reverse(part.iter().map(depth).min()));
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for mut part in parts {
            rng.shuffle(&mut groups);
            groups.retain(|group| {
                let merged = self
                    .touch(group, &part)
                    .then(|| part.iter().merge(group).copied().collect_vec());
                let merged = merged.filter(|merged| fits(merged));
                merged.map(|merged| part = merged).is_none()
            });
            groups.push(part);
        }
        groups
    }
}

#[derive(Clone)]
pub(crate) struct Group {
    pub edges: Vec<usize>,
    pub table: Arc<DistanceTable>,
    /// Its distance at the start.
    pub value: usize,
}

/// One split, which is improved a few neighbouring groups at a time.
pub(crate) struct Climber {
    pub groups: Vec<Group>,
    /// The value of each group that has been tried.
    tried: HashMap<Vec<usize>, usize>,
    rng: Rng,
    /// The entries that it has worked out, and their worth of other work.
    pub work: usize,
}

impl Climber {
    pub fn new(seed: usize) -> Self {
        Self {
            groups: Vec::new(),
            tried: HashMap::default(),
            rng: Rng::with_seed(seed as u64),
            work: 0,
        }
    }

    pub fn value(&self) -> usize {
        self.groups.iter().map(|group| group.value).sum()
    }

    /// Regroups some edges within `size`, and keeps the result unless it is lower.
    pub fn climb(
        &mut self,
        model: &Model,
        edges: &Edges,
        size: f64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.rng.shuffle(&mut self.groups);
        let mut loose = Vec::new();
        let mut dissolved = 0;
        for _ in 0..self.rng.usize(2..=4) {
            let is_next = |group: &Group| loose.is_empty() || edges.touch(&group.edges, &loose);
            let Some(next) = self.groups[dissolved..].iter().position(is_next) else { break };
            self.groups.swap(dissolved, dissolved + next);
            loose.extend(&self.groups[dissolved].edges);
            dissolved += 1;
        }
        let is_grouped = |edge: &usize| self.groups.iter().any(|group| group.edges.contains(edge));
        loose.extend((0..edges.all.len()).filter(|edge| !is_grouped(edge)));
        self.work += loose.len() * (40 + model.squares.len());

        // A smaller size now and then moves the borders that the largest would always draw.
        let size = size / [1.0, 1.0, 3.0][self.rng.usize(..3)];
        let new = edges.grouped(model, &loose, size, &mut self.rng);
        let mut built: Vec<Group> = self.groups[..dissolved]
            .iter()
            .filter(|group| new.contains(&group.edges))
            .cloned()
            .collect();
        let old: usize = self.groups[..dissolved].iter().map(|group| group.value).sum();
        let (known, unknown): (Vec<_>, Vec<_>) =
            new.into_iter().partition(|group| self.tried.contains_key(group));
        for group in unknown {
            built.extend(self.build(model, edges, group, budget)?);
        }
        let missing = known
            .into_iter()
            .filter(|group| built.iter().all(|other| other.edges != *group))
            .collect_vec();
        let value = built
            .iter()
            .map(|group| group.value)
            .chain(missing.iter().map(|group| self.tried[group]))
            .sum::<usize>();
        if value > old || value == old && missing.is_empty() && built.len() <= dissolved {
            for group in missing {
                built.extend(self.build(model, edges, group, budget)?);
            }
            self.groups.splice(..dissolved, built);
        }
        Ok(())
    }

    fn build(
        &mut self,
        model: &Model,
        edges: &Edges,
        group: Vec<usize>,
        budget: &Budget,
    ) -> Result<Option<Group>, Stop> {
        let table = edges.table(model, &model.demands, &group, budget)?;
        let value =
            table.as_ref().map_or(0, |table| table.distance(table.code(&model.start)).into());
        self.work += table.as_ref().map_or(WORK_OF_FAILURE, |table| WORK_OF_GROUP + table.work);
        self.tried.insert(group.clone(), value);
        Ok(table.map(|table| Group { edges: group, table: Arc::new(table), value }))
    }
}
