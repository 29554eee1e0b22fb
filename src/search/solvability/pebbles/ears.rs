//! Orders the pieces of a block with one gap, as people solve the 15 puzzle: from the outside in.
//!
//! A block is a cycle with *ears* added one by one: paths whose two ends are already there. The
//! last ear is filled by pushing its pieces in from one end, and is then left alone, since the rest
//! is still a block. A small core remains, which `core` sorts.

use itertools::Itertools;

use super::Content;
use super::build::{Allowance, TINY_BLOCK};
use super::core::sort_core;
use super::decide::is_odd;
use super::yard::{Hop, Yard};
use crate::board::{Adjacency, Node, UNREACHED};
use crate::limits::Stop;
use crate::search::model::ArmyId;

/// The gap is on the same node in `start` and `target`, and the target can be reached.
pub(super) fn sort_block(
    block: &Adjacency,
    mut start: Vec<Content>,
    mut target: Vec<Content>,
    allowance: &mut Allowance<'_>,
) -> Result<Vec<Hop>, Stop> {
    let (core, ears) = decompose(block).ok_or(Stop::Size)?;
    let mut closing = Yard::new(block, target);
    closing.vacate(core[0], &[], |_| false);
    let mut opening = Yard::new(block, start);
    opening.vacate(core[0], &[], |_| false);
    (start, target) = (opening.contents.clone(), closing.contents.clone());
    // Unless the core has two pieces alike, it needs the ears to leave it the right parity.
    if core.iter().map(|&node| target[node]).all_unique() {
        number(&mut start, &mut target);
    }
    opening.contents = start;

    let mut slider = Slider { yard: opening, gap: core[0], is_open: vec![true; block.len()] };
    for ear in ears.iter().rev() {
        slider.fill(ear, &target, allowance)?;
    }
    slider.gap_to(core[0], None)?;
    let mut yard = slider.yard;
    let [mut start, mut target] = [&yard.contents, &target]
        .map(|contents| core.iter().map(|&node| contents[node]).collect_vec());
    number(&mut start, &mut target);
    let walk = sort_core(&block.subgraph(&core), &start, &target, allowance)?;
    yard.slide(&walk.into_iter().map(|index| core[index]).collect_vec());
    Ok(yard
        .hops
        .into_iter()
        .chain(closing.hops.into_iter().rev().map(|(from, to)| (to, from)))
        .collect())
}

/// Makes all pieces different, in such a way that the target is an even number of exchanges away
/// if any two were alike.
fn number(start: &mut [Content], target: &mut [Content]) {
    let twins =
        (0..start.len()).array_combinations().find(|&[node, other]| start[node] == start[other]);
    for contents in [&mut *start, &mut *target] {
        let pieces = (0..contents.len()).filter(|&node| contents[node].is_some());
        let order = pieces.sorted_by_key(|&node| contents[node]);
        for (label, node) in order.enumerate() {
            contents[node] = Some(ArmyId::new(label));
        }
    }
    if let Some([node, other]) = twins.filter(|_| is_odd(start, target)) {
        start.swap(node, other);
    }
}

/// The sorted nodes of the core, and the ears beyond it with their ends. The core has more than
/// one cycle, and an odd one if the block has.
fn decompose(block: &Adjacency) -> Option<(Vec<usize>, Vec<Vec<usize>>)> {
    let mut inside = first_cycle(block)?;
    let mut core = None;
    let mut ears = Vec::new();
    loop {
        let is_core = || {
            let nodes = inside.iter().copied().sorted_unstable().collect_vec();
            (nodes.len() > TINY_BLOCK && block.subgraph(&nodes).edge_count() > nodes.len())
                .then_some(nodes)
        };
        core = core.or_else(is_core);
        if inside.len() == block.len() {
            return Some((core?, ears));
        }
        let ear = short_ear(block, &inside)?;
        inside.extend(&ear[1..ear.len() - 1]);
        ears.extend(core.is_some().then_some(ear));
    }
}

/// The nodes from `node` down to the nearest of those at distance 0.
fn descent(graph: &Adjacency, distances: &[u32], node: usize) -> Vec<usize> {
    let nearer =
        |&node: &usize| graph.neighbours(node).find(|&next| distances[next] < distances[node]);
    std::iter::successors(Some(node), nearer).collect()
}

fn first_cycle(block: &Adjacency) -> Option<Vec<usize>> {
    let distances = block.distances([block.len() / 2]);
    let closes_cycle = |&(node, other): &(usize, usize)| {
        let [from_node, from_other] = [node, other].map(|end| descent(block, &distances, end));
        from_node.get(1) != Some(&other) && from_other.get(1) != Some(&node)
    };
    let (node, other) = block.edges().filter(closes_cycle).min_by_key(|&(node, other)| {
        (distances[node] != distances[other], distances[node] + distances[other])
    })?;
    let [mut cycle, mut rest] = [node, other].map(|end| descent(block, &distances, end));
    let shared = cycle.iter().rev().zip(rest.iter().rev()).take_while(|(a, b)| a == b).count();
    cycle.truncate(cycle.len() + 1 - shared);
    rest.truncate(rest.len() - shared);
    cycle.extend(rest);
    Some(cycle)
}

/// A path between two nodes that are `inside`, through nodes that are not.
fn short_ear(block: &Adjacency, inside: &[usize]) -> Option<Vec<usize>> {
    let distances = block.distances(inside.iter().copied());
    let mut roots = block.nodes().collect_vec();
    for node in block.nodes().sorted_by_key(|&node| distances[node]) {
        let parent = block.neighbours(node).find(|&next| distances[next] < distances[node]);
        roots[node] = parent.map_or(node, |parent| roots[parent]);
    }
    let length = |&(node, other): &(usize, usize)| match distances[node] + distances[other] {
        0 => UNREACHED,
        length => length,
    };
    let joining = block.edges().filter(|&(node, other)| roots[node] != roots[other]);
    let (node, other) = joining.min_by_key(length)?;
    let ear = descent(block, &distances, node).into_iter().rev();
    Some(ear.chain(descent(block, &distances, other)).collect())
}

struct Slider<'a> {
    yard: Yard<'a>,
    gap: usize,
    /// The nodes of the block that is left.
    is_open: Vec<bool>,
}

impl Slider<'_> {
    fn slide(&mut self, walk: &[usize]) {
        self.yard.slide(walk);
        self.gap = walk[walk.len() - 1];
    }

    fn gap_to(&mut self, to: usize, around: Option<usize>) -> Result<(), Stop> {
        let is_open = |node: usize| self.is_open[node] && Some(node) != around;
        let path = self.yard.path(self.gap, is_open, |node, _| node == to);
        self.slide(&path.ok_or(Stop::Size)?);
        Ok(())
    }

    /// Takes the piece on the first node of `path` to the last.
    fn carry(&mut self, path: &[usize]) -> Result<(), Stop> {
        for (&here, &next) in path.iter().tuple_windows() {
            self.gap_to(next, Some(here))?;
            self.slide(&[next, here]);
        }
        Ok(())
    }

    /// The ear's first node is its entry and its last the exit.
    fn fill(
        &mut self,
        ear: &[usize],
        target: &[Content],
        allowance: &mut Allowance<'_>,
    ) -> Result<(), Stop> {
        let inner = &ear[1..ear.len() - 1];
        let (entry, exit) = (ear[0], ear[ear.len() - 1]);
        if inner.contains(&self.gap) {
            self.gap_to(entry, None)?;
        }
        for &node in inner {
            self.is_open[node] = false;
        }
        if inner.iter().all(|&node| self.yard.contents[node] == target[node]) {
            return Ok(());
        }
        let inwards = ear.iter().rev().copied().collect_vec();
        for (placed, wanted) in inner.iter().rev().map(|&node| target[node]).enumerate() {
            let way = loop {
                let is_open = |node: usize| self.is_open[node];
                match self.yard.path(entry, is_open, |_, content| content == wanted) {
                    Some(way) => break way,
                    None => self.extract(ear, placed, wanted)?,
                }
            };
            self.carry(&way.into_iter().rev().collect_vec())?;
            self.gap_to(exit, Some(entry))?;
            self.slide(&inwards);
            allowance.check(&self.yard)?;
        }
        Ok(())
    }

    /// Pushes a `wanted` piece out of the ear's exit, and then the `placed` ones back to its entry.
    fn extract(&mut self, ear: &[usize], placed: usize, wanted: Content) -> Result<(), Stop> {
        let (entry, exit) = (ear[0], ear[ear.len() - 1]);
        let inwards = ear.iter().rev().copied().collect_vec();
        let unplaced = &inwards[1..ear.len() - 1 - placed];
        let depth = unplaced.iter().position(|&node| self.yard.contents[node] == wanted);
        let pushes = depth.ok_or(Stop::Size)? + 1;
        for _ in 0..pushes {
            self.gap_to(exit, None)?;
            self.slide(&inwards);
        }
        if placed == 0 {
            return Ok(());
        }
        let graph = self.yard.graph;
        let sides = graph.neighbours(exit).filter(|&node| self.is_open[node]).collect_vec();
        self.carry(&[exit, sides[0]])?;
        for _ in 0..pushes {
            // Any other piece may go back in.
            let side = sides.iter().find(|&&node| self.yard.contents[node] != wanted);
            self.slide(&[exit, *side.ok_or(Stop::Size)?]);
            self.gap_to(entry, Some(exit))?;
            self.slide(ear);
        }
        Ok(())
    }
}
