//! Sorts a small block with one gap, three pieces at a time.
//!
//! Each walk of the gap round a cycle permutes the pieces. Some product of those moves only three
//! pieces. Any three can be brought to their places, changed there, and taken back.

use std::collections::{HashSet, VecDeque};

use itertools::Itertools;

use super::Content;
use super::build::Allowance;
use super::decide::is_odd;
use super::yard::Yard;
use crate::board::Adjacency;
use crate::limits::Stop;
use crate::number::fit;

/// The table of triples grows with the cube of this, and so does a solution's length.
const MOST_NODES: usize = 200;

/// A walk of the gap from node 0 and back, and where it takes the piece on each node.
#[derive(Clone)]
struct Round {
    walk: Vec<usize>,
    image: Vec<usize>,
}

impl Round {
    fn new(walk: Vec<usize>, nodes: usize) -> Self {
        let mut origins = (0..nodes).collect_vec();
        for (&gap, &next) in walk.iter().tuple_windows() {
            origins.swap(gap, next);
        }
        Self { walk, image: (0..nodes).sorted_by_key(|&node| origins[node]).collect() }
    }

    fn undone(&self) -> Self {
        Self::new(self.walk.iter().rev().copied().collect(), self.image.len())
    }

    fn then(&self, next: &Self) -> Self {
        let mut walk = self.walk.clone();
        for &node in &next.walk[1..] {
            if walk.len() > 1 && walk[walk.len() - 2] == node {
                walk.pop();
            } else {
                walk.push(node);
            }
        }
        Self { walk, image: self.image.iter().map(|&node| next.image[node]).collect() }
    }

    /// The same change, made to the pieces that `setup` brings.
    fn after(&self, setup: &Self) -> Self {
        setup.then(self).then(&setup.undone())
    }

    fn commutator(&self, other: &Self) -> Self {
        other.after(self).then(&other.undone())
    }

    fn moved(&self) -> Vec<usize> {
        (0..self.image.len()).filter(|&node| self.image[node] != node).collect()
    }
}

/// The walk of the gap, which is on node 0, from `start` to `target`. All pieces differ.
pub(super) fn sort_core(
    core: &Adjacency,
    start: &[Content],
    target: &[Content],
    allowance: &mut Allowance<'_>,
) -> Result<Vec<usize>, Stop> {
    let nodes = core.len();
    if start == target {
        return Ok(Vec::new());
    }
    if nodes > MOST_NODES {
        return Err(Stop::Size);
    }
    let rounds = rounds(core);
    let mut yard = Yard::new(core, start.to_vec());
    if is_odd(start, target) {
        let odd = rounds.iter().find(|round| round.walk.len().is_multiple_of(2));
        yard.slide(&odd.ok_or(Stop::Size)?.walk);
    }
    let cycle = three_cycle(&rounds, allowance)?;
    let first = cycle.moved()[0];
    let stage = [first, cycle.image[first], cycle.image[cycle.image[first]]];
    let _lease = allowance.budget.lease(5 * nodes.pow(3))?;
    let ways = ways_to(stage, &rounds, allowance)?;
    while let Some(wrong) = (0..nodes).find(|&node| yard.contents[node] != target[node]) {
        let place_of = |contents: &[Content], piece: Content| {
            contents.iter().position(|&other| other == piece)
        };
        let source = place_of(&yard.contents, target[wrong]).ok_or(Stop::Size)?;
        let others = (wrong + 1..nodes).filter(|&node| yard.contents[node] != target[node]);
        let mut thirds = place_of(target, yard.contents[wrong]).into_iter().chain(others);
        let mut triple = [source, wrong, thirds.find(|&node| node != source).ok_or(Stop::Size)?];
        let mut setup = Round::new(vec![0], nodes);
        while triple != stage {
            let round = rounds.get(usize::from(ways[index(triple, nodes)])).ok_or(Stop::Size)?;
            setup = setup.then(round);
            triple = triple.map(|node| round.image[node]);
        }
        yard.slide(&cycle.after(&setup).walk);
        allowance.check(&yard)?;
    }
    Ok([0].into_iter().chain(yard.hops.iter().map(|&(from, _)| from)).collect())
}

/// A round for each cycle of a spanning tree's, each followed by its reverse.
fn rounds(core: &Adjacency) -> Vec<Round> {
    let mut paths = vec![vec![0]; core.len()];
    for (node, parent) in core.spanning_tree(0) {
        paths[node] = [&paths[parent][..], &[node]].concat();
    }
    let is_in_tree = |&(node, other): &(usize, usize)| {
        paths[node].ends_with(&[other, node]) || paths[other].ends_with(&[node, other])
    };
    let both_ways = |(node, other): (usize, usize)| {
        let walk = paths[node].iter().chain(paths[other].iter().rev()).copied().collect();
        let round = Round::new(walk, core.len());
        [round.undone(), round]
    };
    core.edges().filter(|edge| !is_in_tree(edge)).flat_map(both_ways).collect()
}

/// Two cycles that meet have a commutator that moves few pieces. Two copies of that which overlap
/// just so cancel but for three.
fn three_cycle(rounds: &[Round], allowance: &Allowance<'_>) -> Result<Round, Stop> {
    let commutators = rounds.iter().array_combinations().map(|[one, other]| one.commutator(other));
    let few = rounds.iter().cloned().chain(commutators).filter(|round| !round.moved().is_empty());
    let few =
        few.min_by_key(|round| (round.moved().len().max(3), round.walk.len())).ok_or(Stop::Size)?;
    let mut seen = HashSet::new();
    let mut copies = VecDeque::from([few.clone()]);
    while let Some(copy) = copies.pop_front() {
        allowance.budget.check()?;
        let products = [few.clone(), few.then(&copy), few.commutator(&copy)];
        if let Some(cycle) = products.into_iter().find(|round| round.moved().len() == 3) {
            return Ok(cycle);
        }
        let shifted = rounds.iter().map(|round| copy.after(round));
        copies.extend(shifted.filter(|copy| seen.insert(copy.image.clone())));
    }
    Err(Stop::Size)
}

fn index([first, second, third]: [usize; 3], nodes: usize) -> usize {
    (first * nodes + second) * nodes + third
}

/// For each triple of nodes, the round that brings its pieces nearer to `stage`.
fn ways_to(
    stage: [usize; 3],
    rounds: &[Round],
    allowance: &Allowance<'_>,
) -> Result<Vec<u8>, Stop> {
    let nodes = rounds[0].image.len();
    let mut ways = vec![u8::MAX; nodes.pow(3)];
    let mut queue: VecDeque<[u8; 3]> = VecDeque::from([stage.map(fit)]);
    while let Some(triple) = queue.pop_front() {
        if triple[0] == 1 {
            allowance.budget.check()?;
        }
        for (number, round) in (0..u8::MAX - 1).zip(rounds) {
            let moved = triple.map(|node| round.image[usize::from(node)]);
            if ways[index(moved, nodes)] == u8::MAX {
                ways[index(moved, nodes)] = number ^ 1;
                queue.push_back(moved.map(fit));
            }
        }
    }
    Ok(ways)
}
