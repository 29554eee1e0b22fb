//! Counts tours without listing them, by sweeping across the board (frontier dynamic programming).
//!
//! Squares are finished one at a time. All that the rest of the board needs to know of the edges
//! chosen so far is how they leave the squares just ahead: unused, used twice, or as the end of a
//! path, and then which is its other end. Choices that agree on that are counted together.

use std::hash::BuildHasher;

use foldhash::{HashMap, fast::FixedState};
use itertools::Itertools;
use num_bigint::BigUint;

use super::search::Ends;
use crate::board::{Adjacency, Square};
use crate::limits::{Budget, Lease, Stop};
use crate::number::fit;

const SLOT_BITS: usize = 5;
const MAX_SLOTS: usize = 128 / SLOT_BITS;
const SHARDS: usize = 64;

/// What a slot of the frontier can hold. From `JOINED` up: the slot of the path's other end.
const UNUSED: u8 = 0;
const FULL: u8 = 1;
/// The end of a path whose other end is an end of the tour.
const LOOSE: u8 = 2;
const JOINED: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Boundary(u128);

impl Boundary {
    #[inline]
    fn get(self, slot: u8) -> u8 {
        (self.0 >> (SLOT_BITS * usize::from(slot))).to_le_bytes()[0] % (1 << SLOT_BITS)
    }

    #[inline]
    fn set(&mut self, slot: u8, value: u8) {
        self.0 ^= u128::from(self.get(slot) ^ value) << (SLOT_BITS * usize::from(slot));
    }

    /// Gives a slot one more edge, and returns the far end of the path that this edge continues.
    #[inline]
    fn use_once(&mut self, slot: u8) -> u8 {
        let far = self.get(slot);
        self.set(slot, FULL);
        if far == UNUSED { JOINED + slot } else { far }
    }

    /// Adds an edge between two slots, or from one out of the board. True if that completes a cycle
    /// or a whole path.
    #[inline]
    fn connect(&mut self, slot: u8, other: Option<u8>) -> bool {
        let ends = (self.use_once(slot), other.map_or(LOOSE, |other| self.use_once(other)));
        let completes =
            ends == (LOOSE, LOOSE) || other.is_some_and(|other| ends.0 == JOINED + other);
        for (end, far) in
            [ends, (ends.1, ends.0)].into_iter().filter(|&(end, _)| end != LOOSE && !completes)
        {
            self.set(end - JOINED, far);
        }
        completes
    }
}

/// Finishing one square.
struct Stage {
    node: usize,
    slot: u8,
    /// The slots of its later neighbours.
    onward: Vec<u8>,
    /// The squares that get their slots at this stage.
    arriving: Vec<(u8, usize)>,
    /// The other slots in use, each with the edges that its square can still get after this stage,
    /// and its shade: 1 for a dark square and -1 for a light one.
    waiting: Vec<(u8, usize, i32)>,
    /// The sum of the shades of all later squares.
    shade_ahead: i32,
    /// Whether every later square has a slot by now.
    sees_all: bool,
}

/// The most memory that a stage takes.
const STAGE_BYTES: usize = size_of::<Stage>() + 100 + 32 * MAX_SLOTS;

pub(super) struct FrontierSweep {
    stages: Vec<Stage>,
    _lease: Lease,
}

impl FrontierSweep {
    /// The sweep with the narrowest frontier, unless even that is too wide.
    pub fn new(
        graph: &Adjacency,
        squares: &[Square],
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let keys: [fn(Square) -> (i64, i64); 2] =
            [|square| (square.rank, square.file), |square| (square.file, square.rank)];
        let orders = keys
            .map(|key| (0..graph.len()).sorted_by_key(|&node| key(squares[node])).collect_vec());
        let width = |order: &Vec<usize>| {
            let mut width = 0;
            Self::along(graph, squares, order, |stage| width += stage.waiting.len()).map(|()| width)
        };
        let narrowest = orders.iter().filter_map(|order| Some((width(order)?, order))).min();
        let Some((_, order)) = narrowest else { return Ok(None) };
        let lease = budget.lease(STAGE_BYTES * order.len())?;
        let mut stages = Vec::with_capacity(order.len());
        Self::along(graph, squares, order, |stage| stages.push(stage));
        Ok(Some(Self { stages, _lease: lease }))
    }

    /// Visits the stages of finishing the squares in `order`; `None` if the slots run out.
    fn along(
        graph: &Adjacency,
        squares: &[Square],
        order: &[usize],
        mut visit: impl FnMut(Stage),
    ) -> Option<()> {
        let shade = |node: usize| if squares[node].is_dark() { 1 } else { -1 };
        let mut shade_ahead: i32 = order.iter().map(|&node| shade(node)).sum();
        let mut holders = [None; MAX_SLOTS];
        let mut finished = vec![false; graph.len()];
        for (index, &node) in order.iter().enumerate() {
            let mut arriving = Vec::new();
            let mut slot_of = |node: usize| {
                let slot = holders
                    .iter()
                    .position(|&holder| holder == Some(node))
                    .or_else(|| holders.iter().position(Option::is_none))?;
                if holders[slot].replace(node).is_none() {
                    arriving.push((fit(slot), node));
                }
                Some(fit::<u8, _>(slot))
            };
            let slot = slot_of(node)?;
            let onward = graph
                .neighbours(node)
                .filter(|&next| !finished[next])
                .map(slot_of)
                .collect::<Option<_>>()?;
            holders[usize::from(slot)] = None;
            finished[node] = true;
            let chances =
                |node: usize| graph.neighbours(node).filter(|&next| !finished[next]).count();
            let waiting = (0..)
                .zip(holders)
                .filter_map(|(slot, holder)| Some((slot, chances(holder?), shade(holder?))))
                .collect_vec();
            shade_ahead -= shade(node);
            visit(Stage {
                shade_ahead,
                node,
                slot,
                onward,
                arriving,
                sees_all: index + 1 + waiting.len() == order.len(),
                waiting,
            });
        }
        Some(())
    }

    /// Gives up, for its size, after `effort` frontiers.
    pub fn count(&self, ends: Ends, budget: &Budget, effort: usize) -> Result<BigUint, Stop> {
        let mut shards: Vec<Vec<(Boundary, BigUint)>> = vec![vec![(Boundary(0), 1_u8.into())]];
        let mut total = BigUint::ZERO;
        let mut visited = 0;
        let mut lease = budget.lease(0)?;
        for (index, stage) in self.stages.iter().enumerate() {
            let size: usize = shards.iter().map(Vec::len).sum();
            visited += size;
            budget.report_visits("counting tours", visited);
            let (next, closed) = if visited <= effort {
                advance(stage, ends, &shards, budget, index / 4)?
            } else {
                return Err(Stop::Size);
            };
            lease.resize(
                next.iter().map(Vec::len).sum::<usize>()
                    * (size_of::<(Boundary, BigUint)>() + index / 4),
            )?;
            shards = next;
            total += closed;
        }
        Ok(match ends {
            Ends::Open { .. } if self.stages.len() == 1 => 1_u8.into(),
            Ends::Open { first: None, .. } => total * 2_u8,
            _ => total,
        })
    }
}

type Shards = Vec<Vec<(Boundary, BigUint)>>;

/// The frontiers after a stage, and the tours that it completes.
fn advance(
    stage: &Stage,
    ends: Ends,
    shards: &Shards,
    budget: &Budget,
    count_bytes: usize,
) -> Result<(Shards, BigUint), Stop> {
    let tasks = shards.iter().flat_map(|shard| shard.chunks(8192)).collect_vec();
    let shard_count =
        if tasks.iter().map(|task| task.len()).sum::<usize>() > 4096 { SHARDS } else { 1 };

    let outputs = budget.each(tasks, |task| {
        let (mut successors, mut completed): (Vec<Vec<(Boundary, &BigUint)>>, _) =
            (vec![Vec::new(); shard_count], BigUint::ZERO);
        for (frontier, count) in task {
            stage.successors(*frontier, ends, &mut |next| match next {
                Some(next) => successors
                    [fit::<usize, _>(FixedState::with_seed(1).hash_one(next) % shard_count as u64)]
                .push((next, count)),
                None => completed += count,
            });
        }
        let bytes = successors.iter().map(Vec::len).sum::<usize>() * (112 + count_bytes);
        Ok((successors, completed, budget.lease(bytes)?))
    })?;
    let merged = budget.run(
        shard_count,
        || (),
        |(), shard| {
            let mut sums: HashMap<Boundary, BigUint> = HashMap::default();
            for (successors, ..) in &outputs {
                budget.check()?;
                for &(frontier, count) in &successors[shard] {
                    *sums.entry(frontier).or_default() += count;
                }
            }
            Ok(sums.into_iter().collect())
        },
    )?;
    Ok((merged, outputs.iter().map(|(_, completed, _)| completed).sum()))
}

impl Stage {
    /// Visits the frontier after each way to finish this square, or `None` for a way that completes
    /// a tour.
    fn successors(&self, frontier: Boundary, ends: Ends, visit: &mut impl FnMut(Option<Boundary>)) {
        // A given first square gets its edge out of the board as soon as it has a slot.
        let mut frontier = frontier;
        if let Ends::Open { first: Some(first), .. } = ends
            && let Some(&(slot, _)) = self.arriving.iter().find(|&&(_, node)| node == first)
        {
            frontier.connect(slot, None);
        }
        self.fill(frontier, ends, 0, visit);
        let is_first = matches!(ends, Ends::Open { first, .. } if first == Some(self.node));
        if matches!(ends, Ends::Open { .. }) && !is_first && frontier.get(self.slot) != FULL {
            let mut ending = frontier;
            if ending.connect(self.slot, None) {
                self.complete(ending, visit);
            } else {
                self.fill(ending, ends, 0, visit);
            }
        }
    }

    /// Adds edges to the neighbours from number `from` on until the square has its two.
    fn fill(
        &self,
        mut frontier: Boundary,
        ends: Ends,
        from: usize,
        visit: &mut impl FnMut(Option<Boundary>),
    ) {
        if frontier.get(self.slot) == FULL {
            frontier.set(self.slot, UNUSED);
            if self.can_finish(frontier, ends) {
                visit(Some(frontier));
            }
            return;
        }
        for (index, &other) in self
            .onward
            .iter()
            .enumerate()
            .skip(from)
            .filter(|&(_, &other)| frontier.get(other) != FULL)
        {
            let mut next = frontier;
            let is_cycle = frontier.get(self.slot) == JOINED + other;
            if !next.connect(self.slot, Some(other)) {
                self.fill(next, ends, index + 1, visit);
            } else if is_cycle == matches!(ends, Ends::Joined) {
                self.complete(next, visit);
            }
        }
    }

    fn complete(&self, frontier: Boundary, visit: &mut impl FnMut(Option<Boundary>)) {
        if self.sees_all && self.waiting.iter().all(|&(slot, ..)| frontier.get(slot) == FULL) {
            visit(None);
        }
    }

    /// Whether the squares ahead can still get their edges, with no more ends than a tour has.
    fn can_finish(&self, frontier: Boundary, ends: Ends) -> bool {
        let spare = if matches!(ends, Ends::Joined) { 0 } else { 2 };
        // Each edge joins a dark square to a light one, so only ends can make up a difference in
        // their needs.
        let mut loose = 0;
        let mut stranded = 0;
        let mut imbalance = 2 * self.shade_ahead;
        for &(slot, chances, shade) in &self.waiting {
            let content = frontier.get(slot);
            let used = u8::from(content != UNUSED) + u8::from(content == FULL);
            loose += usize::from(content == LOOSE);
            stranded += usize::from(2 - used).saturating_sub(chances);
            imbalance -= shade * i32::from(used);
        }
        loose + stranded.max(imbalance.unsigned_abs() as usize) <= spare
    }
}
