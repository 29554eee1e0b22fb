//! Sorts a large block with one gap as people solve the 15 puzzle: from the outside in.
//!
//! An *army* is a set of pieces that the search does not tell apart. A *block* is a part of the
//! graph that stays connected without any one of its nodes. The *gap* is the empty node, where
//! there is only one.
//!
//! The block is split into a core and ears (`ears.rs`). The last ear is filled with its pieces and
//! then left alone. What remains is still a block, so the next ear can be filled in the same way.
//! In the end only the core is left, and `three_cycles.rs` sorts that.
//!
//! An ear is filled like a queue. Its first node is the *entry*, and its last node is the *exit*.
//! To *push* is to walk the gap through the ear from the exit to the entry. That draws the piece on
//! the entry in, moves each piece in the ear one place on, and puts the last one out on the exit:
//!
//! ```text
//!          entry           exit
//! before     A   x   y   z   .
//! after      .   A   x   y   z
//! ```

use itertools::Itertools;

use super::ears::EarDecomposition;
use super::limits::{BuildLimits, GAVE_UP};
use super::recorder::{Hop, Recorder};
use super::three_cycles::sort_core;
use crate::board::{Adjacency, Node};
use crate::limits::Stop;
use crate::search::model::ArmyId;
use crate::search::solvability::pebbles::Occupant;
use crate::search::solvability::pebbles::orders::is_odd_permutation;

/// The moves from `start` to `target`, which must be reachable and have its gap on the same node.
pub(super) fn sort_large_block(
    block: &Adjacency,
    start: Vec<Occupant>,
    target: Vec<Occupant>,
    limits: &mut BuildLimits<'_>,
) -> Result<Vec<Hop>, Stop> {
    let EarDecomposition { core, ears } = EarDecomposition::of(block).ok_or(GAVE_UP)?;
    // The gap is first brought into the core, both in the start and in the target. The moves from
    // the target are played backwards at the end.
    let mut from_target = Recorder::new(block, target);
    from_target.vacate(core[0], &[]);
    let mut target = from_target.occupants;
    let mut recorder = Recorder::new(block, start);
    recorder.vacate(core[0], &[]);
    // A core with two pieces alike can mend its own parity. Otherwise it matters which of several
    // like pieces go into the ears, and so they are told apart from the beginning.
    if core.iter().map(|&node| target[node]).all_unique() {
        make_distinct(&mut recorder.occupants, &mut target);
    }

    let mut filler = EarFiller { recorder, gap: core[0], is_in_play: vec![true; block.len()] };
    for ear in ears.iter().rev() {
        filler.fill(ear, &target, limits)?;
    }
    filler.bring_gap_to(core[0], None)?;
    let mut recorder = filler.recorder;

    let mut core_start = core.iter().map(|&node| recorder.occupants[node]).collect_vec();
    let mut core_target = core.iter().map(|&node| target[node]).collect_vec();
    make_distinct(&mut core_start, &mut core_target);
    let walk = sort_core(&block.subgraph(&core), &core_start, &core_target, limits)?;
    recorder.walk_gap(&walk.into_iter().map(|index| core[index]).collect_vec());

    let mut hops = recorder.hops;
    hops.extend(from_target.hops.into_iter().rev().map(Hop::reversed));
    Ok(hops)
}

/// Gives every piece an army of its own. If any two pieces were alike, it does so in a way that
/// makes the target an even permutation of the start.
fn make_distinct(start: &mut [Occupant], target: &mut [Occupant]) {
    let like_pair =
        (0..start.len()).array_combinations().find(|&[node, other]| start[node] == start[other]);
    for occupants in [&mut *start, &mut *target] {
        let occupied = (0..occupants.len()).filter(|&node| occupants[node].is_some());
        for (label, node) in occupied.sorted_by_key(|&node| occupants[node]).enumerate() {
            occupants[node] = Some(ArmyId::new(label));
        }
    }
    if let Some([node, other]) = like_pair
        && is_odd_permutation(start, target)
    {
        start.swap(node, other);
    }
}

struct EarFiller<'a> {
    recorder: Recorder<'a>,
    gap: usize,
    /// For each node, whether it is outside the ears that are filled or being filled. The nodes in
    /// play form a block, so the gap can get round any one of them.
    is_in_play: Vec<bool>,
}

impl EarFiller<'_> {
    /// Brings the pieces of `target` onto the inner nodes of `ear`, and takes those out of play.
    fn fill(
        &mut self,
        ear: &[usize],
        target: &[Occupant],
        limits: &mut BuildLimits<'_>,
    ) -> Result<(), Stop> {
        let inner = &ear[1..ear.len() - 1];
        let (entry, exit) = (ear[0], ear[ear.len() - 1]);
        if inner.contains(&self.gap) {
            self.bring_gap_to(entry, None)?;
        }
        for &node in inner {
            self.is_in_play[node] = false;
        }
        if inner.iter().all(|&node| self.recorder.occupants[node] == target[node]) {
            return Ok(());
        }
        let exit_to_entry = ear.iter().rev().copied().collect_vec();
        // The piece that belongs nearest to the exit is pushed in first.
        for (placed, wanted) in inner.iter().rev().map(|&node| target[node]).enumerate() {
            let mut path = loop {
                let is_in_play = |node: usize| self.is_in_play[node];
                match self.recorder.path(entry, is_in_play, |_, occupant| occupant == wanted) {
                    Some(path) => break path,
                    None => self.fetch_from_ear(ear, placed, wanted)?,
                }
            };
            path.reverse();
            self.carry(&path)?;
            self.bring_gap_to(exit, Some(entry))?;
            self.walk_gap(&exit_to_entry);
            limits.check(&self.recorder)?;
        }
        Ok(())
    }

    /// Brings a `wanted` piece into play from inside the ear, by pushing until it comes out. The
    /// `placed` pieces that were pushed in before are then drawn back to where they stood.
    fn fetch_from_ear(
        &mut self,
        ear: &[usize],
        placed: usize,
        wanted: Occupant,
    ) -> Result<(), Stop> {
        let (entry, exit) = (ear[0], ear[ear.len() - 1]);
        let exit_to_entry = ear.iter().rev().copied().collect_vec();
        let unplaced = &exit_to_entry[1..ear.len() - 1 - placed];
        let depth = unplaced.iter().position(|&node| self.recorder.occupants[node] == wanted);
        let pushes = depth.ok_or(GAVE_UP)? + 1;
        for _ in 0..pushes {
            self.bring_gap_to(exit, None)?;
            self.walk_gap(&exit_to_entry);
        }
        if placed == 0 {
            return Ok(());
        }
        let graph = self.recorder.graph;
        let beside_exit =
            graph.neighbours(exit).filter(|&node| self.is_in_play[node]).collect_vec();
        self.carry(&[exit, beside_exit[0]])?;
        for _ in 0..pushes {
            // Each push is undone from the other end, with any piece but the wanted one.
            let other = beside_exit.iter().find(|&&node| self.recorder.occupants[node] != wanted);
            self.walk_gap(&[exit, *other.ok_or(GAVE_UP)?]);
            self.bring_gap_to(entry, Some(exit))?;
            self.walk_gap(ear);
        }
        Ok(())
    }

    /// Takes the piece on the first node of `path` to the last. Before each of its moves, the gap
    /// goes round it.
    fn carry(&mut self, path: &[usize]) -> Result<(), Stop> {
        for (&here, &next) in path.iter().tuple_windows() {
            self.bring_gap_to(next, Some(here))?;
            self.walk_gap(&[next, here]);
        }
        Ok(())
    }

    /// Walks the gap to `to` through nodes in play, and not through the node to `avoid`.
    fn bring_gap_to(&mut self, to: usize, avoid: Option<usize>) -> Result<(), Stop> {
        let may_enter = |node: usize| self.is_in_play[node] && Some(node) != avoid;
        let path = self.recorder.path(self.gap, may_enter, |node, _| node == to);
        self.walk_gap(&path.ok_or(GAVE_UP)?);
        Ok(())
    }

    fn walk_gap(&mut self, walk: &[usize]) {
        self.recorder.walk_gap(walk);
        self.gap = walk[walk.len() - 1];
    }
}
