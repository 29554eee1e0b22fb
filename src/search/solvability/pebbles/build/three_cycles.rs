//! Sorts the core of a block with one gap, three pieces at a time, much as people solve Rubik's
//! cube.
//!
//! A *block* is a graph that stays connected without any one of its nodes. Its *core* is the small
//! block that is left to sort when `large_block.rs` has filled the rest. The *gap* is the one empty
//! node. Each move exchanges the gap with a piece, so a list of moves is a *walk* of the gap.
//!
//! The gap rests on node 0. Each closed walk of the gap from there permutes the pieces. The walks
//! round the core's fundamental cycles are the *generators*: every other closed walk is a product
//! of them.
//!
//! 1. If the target is an odd permutation, one walk round an odd cycle makes it even.
//! 2. A *3-cycle* is found: a product of generators that moves only three pieces.
//! 3. A breadth-first search finds, for any three nodes, a setup that brings their pieces to the
//!    three nodes of that 3-cycle.
//! 4. The setup, the 3-cycle and the setup backwards move just those three pieces. Each time that
//!    is done it puts at least one piece right, and 3-cycles suffice for every even permutation.

use std::collections::{HashSet, VecDeque};

use itertools::Itertools;

use super::limits::{BuildLimits, GAVE_UP};
use super::recorder::Recorder;
use crate::board::Adjacency;
use crate::limits::{Budget, Stop};
use crate::number::fit;
use crate::search::solvability::pebbles::Occupant;
use crate::search::solvability::pebbles::orders::is_odd_permutation;

/// The table of setups grows with the cube of the core's size, and so does a solution's length.
/// This cap also lets a node's number fit in a byte.
const MAX_CORE_NODES: usize = 200;
/// A [`SetupTable`] takes one byte for each triple, and the queue of its search about four more.
const BYTES_PER_TRIPLE: usize = 5;

/// Three different nodes, in order.
type Triple = [usize; 3];

/// A walk of the gap from node 0 and back, with the permutation that it brings about.
#[derive(Clone)]
struct ClosedWalk {
    nodes: Vec<usize>,
    /// For each node, where the piece on it ends.
    image: Vec<usize>,
}

impl ClosedWalk {
    fn new(nodes: Vec<usize>, core_size: usize) -> Self {
        // For each node, where the piece that ends on it began.
        let mut origins = (0..core_size).collect_vec();
        for (&gap, &next) in nodes.iter().tuple_windows() {
            origins.swap(gap, next);
        }
        // The image is the inverse of that permutation.
        let mut image = vec![0; core_size];
        for (end, origin) in origins.into_iter().enumerate() {
            image[origin] = end;
        }
        Self { nodes, image }
    }

    fn inverse(&self) -> Self {
        Self::new(self.nodes.iter().rev().copied().collect(), self.image.len())
    }

    /// This walk and then `next`, without the moves that cancel where they meet.
    fn then(&self, next: &Self) -> Self {
        let mut nodes = self.nodes.clone();
        for &node in &next.nodes[1..] {
            if nodes.len() > 1 && nodes[nodes.len() - 2] == node {
                nodes.pop();
            } else {
                nodes.push(node);
            }
        }
        Self { nodes, image: self.image.iter().map(|&node| next.image[node]).collect() }
    }

    /// `setup`, this walk, and `setup` backwards. It makes the same change to other pieces.
    fn conjugate(&self, setup: &Self) -> Self {
        setup.then(self).then(&setup.inverse())
    }

    /// This walk, `other`, this walk backwards, and `other` backwards.
    fn commutator(&self, other: &Self) -> Self {
        other.conjugate(self).then(&other.inverse())
    }

    /// Each move is one exchange, so an odd number of moves makes an odd permutation.
    fn is_odd(&self) -> bool {
        (self.nodes.len() - 1) % 2 == 1
    }

    /// The nodes whose pieces do not end where they began.
    fn moved_nodes(&self) -> Vec<usize> {
        (0..self.image.len()).filter(|&node| self.image[node] != node).collect()
    }
}

/// The walk of the gap from `start` to `target`. Both have the gap on node 0, and no two pieces
/// alike.
pub(super) fn sort_core(
    core: &Adjacency,
    start: &[Occupant],
    target: &[Occupant],
    limits: &mut BuildLimits<'_>,
) -> Result<Vec<usize>, Stop> {
    if start == target {
        return Ok(Vec::new());
    }
    if core.len() > MAX_CORE_NODES {
        return Err(Stop::Size);
    }
    let generators = generators(core);
    let mut recorder = Recorder::new(core, start.to_vec());
    if is_odd_permutation(start, target) {
        let odd_walk = generators.iter().find(|walk| walk.is_odd()).ok_or(GAVE_UP)?;
        recorder.walk_gap(&odd_walk.nodes);
    }
    // The permutation is now even, so 3-cycles can do the rest.
    let three_cycle = find_three_cycle(&generators, limits.budget)?;
    let first = three_cycle.moved_nodes()[0];
    let second = three_cycle.image[first];
    let cycled_nodes = [first, second, three_cycle.image[second]];
    let _lease = limits.budget.lease(BYTES_PER_TRIPLE * core.len().pow(3))?;
    let setups = SetupTable::new(cycled_nodes, &generators, limits.budget)?;

    while let Some(wrong) = core.nodes().find(|&node| recorder.occupants[node] != target[node]) {
        let triple = triple_to_cycle(wrong, &recorder.occupants, target).ok_or(GAVE_UP)?;
        let setup = setups.setup_for(triple).ok_or(GAVE_UP)?;
        recorder.walk_gap(&three_cycle.conjugate(&setup).nodes);
        limits.check(&recorder)?;
    }
    Ok([0].into_iter().chain(recorder.hops.iter().map(|hop| hop.from)).collect())
}

/// Chooses the next three pieces to move, as the nodes `[source, wrong, third]`. Each piece will go
/// to the next node of the list, and the last piece to `source`.
///
/// `wrong` must be the lowest node that does not have its target piece. That piece stands on
/// `source`. If possible, `third` is where the piece on `wrong` belongs, so that two pieces come
/// right at once. Otherwise it is any other node that has a wrong piece.
fn triple_to_cycle(wrong: usize, occupants: &[Occupant], target: &[Occupant]) -> Option<Triple> {
    let source = occupants.iter().position(|&piece| piece == target[wrong])?;
    let destination = target.iter().position(|&piece| piece == occupants[wrong]);
    let other_wrong = (wrong + 1..target.len()).filter(|&node| occupants[node] != target[node]);
    let third = destination.into_iter().chain(other_wrong).find(|&node| node != source)?;
    Some([source, wrong, third])
}

/// A walk round each cycle that an edge closes in a spanning tree, in both directions. So the
/// generators `2i` and `2i + 1` undo each other.
fn generators(core: &Adjacency) -> Vec<ClosedWalk> {
    let mut from_root = vec![vec![0]; core.len()];
    for (node, parent) in core.spanning_tree(0) {
        from_root[node] = [&from_root[parent][..], &[node]].concat();
    }
    let is_in_tree = |&(node, other): &(usize, usize)| {
        from_root[node].ends_with(&[other, node]) || from_root[other].ends_with(&[node, other])
    };
    let both_directions = |(node, other): (usize, usize)| {
        let nodes = from_root[node].iter().chain(from_root[other].iter().rev()).copied().collect();
        let walk = ClosedWalk::new(nodes, core.len());
        [walk.inverse(), walk]
    };
    core.edges().filter(|edge| !is_in_tree(edge)).flat_map(both_directions).collect()
}

/// Finds a closed walk that moves exactly three pieces.
///
/// The commutator of two cycles that meet moves only a few pieces, near where they meet. The search
/// takes the generator or commutator that moves the fewest, and tries its conjugates breadth first.
/// One of them overlaps it in such a way that the two together move only three.
fn find_three_cycle(generators: &[ClosedWalk], budget: &Budget) -> Result<ClosedWalk, Stop> {
    let commutators =
        generators.iter().array_combinations().map(|[one, other]| one.commutator(other));
    let candidates = generators.iter().cloned().chain(commutators);
    // Moving two pieces is no better than moving the three that are wanted, so the shorter walk
    // wins.
    let smallest = candidates
        .filter(|walk| !walk.moved_nodes().is_empty())
        .min_by_key(|walk| (walk.moved_nodes().len().max(3), walk.nodes.len()))
        .ok_or(GAVE_UP)?;
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([smallest.clone()]);
    while let Some(conjugate) = queue.pop_front() {
        budget.check()?;
        let products =
            [smallest.clone(), smallest.then(&conjugate), smallest.commutator(&conjugate)];
        if let Some(found) = products.into_iter().find(|walk| walk.moved_nodes().len() == 3) {
            return Ok(found);
        }
        let next = generators.iter().map(|generator| conjugate.conjugate(generator));
        queue.extend(next.filter(|walk| seen.insert(walk.image.clone())));
    }
    Err(GAVE_UP)
}

/// How to bring the pieces on any three nodes to the three nodes of `destination`.
struct SetupTable<'a> {
    destination: Triple,
    generators: &'a [ClosedWalk],
    core_size: usize,
    /// For each triple, the number of a generator that brings its pieces one step nearer.
    next_generators: Vec<u8>,
}

impl<'a> SetupTable<'a> {
    const NOT_REACHED: u8 = u8::MAX;
    /// A generator's number must be a byte other than `NOT_REACHED`, and so must its inverse's. Any
    /// further generators are not used. If a triple then cannot be reached, the sort gives up.
    const MAX_GENERATORS: u8 = 254;

    /// Searches breadth first, outwards from `destination`.
    fn new(
        destination: Triple,
        generators: &'a [ClosedWalk],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let core_size = generators[0].image.len();
        let next_generators = vec![Self::NOT_REACHED; core_size.pow(3)];
        let mut table = Self { destination, generators, core_size, next_generators };
        let mut queue: VecDeque<[u8; 3]> = VecDeque::from([destination.map(fit)]);
        while let Some(triple) = queue.pop_front() {
            // Reading the clock is slow, so it is done only for the triples that begin with one
            // arbitrary node, which are about one in `core_size`.
            let is_time_to_check = triple[0] == 1;
            if is_time_to_check {
                budget.check()?;
            }
            for (number, generator) in (0..Self::MAX_GENERATORS).zip(generators) {
                let moved = triple.map(|node| generator.image[usize::from(node)]);
                let index = table.index(moved);
                if table.next_generators[index] == Self::NOT_REACHED {
                    // The way back is by this generator's inverse, whose number differs in the
                    // lowest bit.
                    table.next_generators[index] = number ^ 1;
                    queue.push_back(moved.map(fit));
                }
            }
        }
        Ok(table)
    }

    fn index(&self, [first, second, third]: Triple) -> usize {
        (first * self.core_size + second) * self.core_size + third
    }

    /// A walk that brings the pieces on `triple` to the destination.
    fn setup_for(&self, mut triple: Triple) -> Option<ClosedWalk> {
        let mut setup = ClosedWalk::new(vec![0], self.core_size);
        while triple != self.destination {
            let number = self.next_generators[self.index(triple)];
            let generator = self.generators.get(usize::from(number))?;
            setup = setup.then(generator);
            triple = triple.map(|node| generator.image[node]);
        }
        Some(setup)
    }
}
