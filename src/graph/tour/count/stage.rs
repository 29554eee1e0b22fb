//! Finishing one square: giving it its two edges in every way.

use itertools::Itertools;

use super::boundary::{Boundary, FULL, JOINED, LOOSE, MAX_SLOTS};
use crate::graph::tour::graph::{Ends, TourGraph};
use crate::number::fit;

/// A square that has a slot and is not finished.
#[derive(Clone, Copy)]
pub(super) struct Waiting {
    pub slot: u8,
    /// The edges that it can have got by the end of this stage, and those that it can get later.
    pub past: usize,
    pub chances: usize,
    pub shade: i32,
}

pub(super) struct Stage {
    pub slot: u8,
    /// Its later neighbours.
    onward: Vec<Waiting>,
    /// The slots that the tour's given ends get at this stage.
    arriving_ends: Vec<u8>,
    /// The slots in use that this stage gives no edge.
    pub untouched: Vec<Waiting>,
    /// Whether an open tour is free to end on this square.
    may_end: bool,
    pub is_closed: bool,
    pub waiting: Vec<Waiting>,
    /// The sum of the shades of all later squares.
    pub shade_ahead: i32,
    /// Whether every later square has a slot by now.
    sees_all: bool,
}

/// What some squares ask of the tour's ends that are not placed yet.
#[derive(Clone, Copy, Default)]
struct Needs {
    /// The ends that are placed.
    placed: usize,
    /// The edges that squares can no longer get from their neighbours.
    stranded: usize,
    /// How many more edges one side needs than the other, though each edge joins the two.
    imbalance: i32,
}

impl Needs {
    #[inline]
    fn with(mut self, squares: &[Waiting], boundary: Boundary) -> Self {
        for square in squares {
            let edges = boundary.edges(square.slot);
            self.stranded += usize::from(2 - edges).saturating_sub(square.chances);
            self.imbalance -= square.shade * i32::from(edges);
        }
        self
    }

    #[inline]
    fn ends(self) -> usize {
        self.placed + self.stranded.max(self.imbalance.unsigned_abs() as usize)
    }
}

impl Stage {
    /// The most memory that a stage takes.
    pub const BYTES: usize = size_of::<Self>() + 100 + 3 * size_of::<Waiting>() * MAX_SLOTS;

    /// Visits the stages of finishing the squares in `order`; `None` if the slots run out.
    pub fn along(
        graph: &TourGraph,
        ends: Ends,
        order: &[usize],
        mut visit: impl FnMut(Self),
    ) -> Option<()> {
        let (given, has_free_end) = match ends {
            Ends::Open { first, last } => ([first, last], last.is_none()),
            Ends::Joined => ([None; 2], false),
        };
        let mut shade_ahead: i32 = order.iter().map(|&node| graph.shade(node)).sum();
        let mut holders = [None; MAX_SLOTS];
        let mut finished = vec![false; graph.len()];
        for (index, &node) in order.iter().enumerate() {
            let mut arriving_ends = Vec::new();
            let mut slot_of = |node: usize| {
                let held = holders.iter().position(|&holder| holder == Some(node));
                let slot = held.or_else(|| holders.iter().position(Option::is_none))?;
                if holders[slot].replace(node).is_none() && given.contains(&Some(node)) {
                    arriving_ends.push(fit(slot));
                }
                Some(fit::<u8, _>(slot))
            };
            let slot = slot_of(node)?;
            let later = graph.moves.neighbours(node).filter(|&next| !finished[next]);
            let onward: Vec<u8> = later.map(slot_of).collect::<Option<_>>()?;
            holders[usize::from(slot)] = None;
            finished[node] = true;
            shade_ahead -= graph.shade(node);
            let waiting = (0..).zip(holders).filter_map(|(slot, holder)| {
                let holder = holder?;
                let past = graph.moves.neighbours(holder).filter(|&next| finished[next]).count();
                Some(Waiting {
                    slot,
                    past,
                    chances: graph.moves.degree(holder) - past,
                    shade: graph.shade(holder),
                })
            });
            let waiting = waiting.collect_vec();
            let (onward, untouched): (Vec<Waiting>, Vec<Waiting>) =
                waiting.iter().partition(|square| onward.contains(&square.slot));
            visit(Self {
                slot,
                onward,
                arriving_ends,
                untouched,
                may_end: has_free_end && !given.contains(&Some(node)),
                is_closed: matches!(ends, Ends::Joined),
                sees_all: index + 1 + waiting.len() == order.len(),
                waiting,
                shade_ahead,
            });
        }
        Some(())
    }

    /// Visits the boundary after each way to finish this square, or `None` for a way that completes
    /// a tour.
    #[inline]
    pub fn successors(&self, mut boundary: Boundary, visit: &mut impl FnMut(Option<Boundary>)) {
        // A given end gets its edge out of the board as soon as it has a slot.
        for &slot in &self.arriving_ends {
            boundary.end_at(slot);
        }
        // For a closed tour, only the neighbours' lost chances can make a difference.
        let mut needs = Needs::default();
        if !self.is_closed {
            let slots = self.waiting.iter().map(|square| square.slot).chain([self.slot]);
            needs.placed = slots.filter(|&slot| boundary.get(slot) == LOOSE).count();
            needs.imbalance = 2 * self.shade_ahead;
            needs = needs.with(&self.untouched, boundary);
        }
        self.fill(boundary, needs, visit);
        if self.may_end && needs.placed < 2 && boundary.get(self.slot) != FULL {
            needs.placed += 1;
            if boundary.end_at(self.slot) {
                self.complete(boundary, visit);
            } else {
                self.fill(boundary, needs, visit);
            }
        }
    }

    /// Adds edges to the neighbours until the square has its two.
    #[inline]
    fn fill(&self, boundary: Boundary, needs: Needs, visit: &mut impl FnMut(Option<Boundary>)) {
        if boundary.get(self.slot) == FULL {
            return self.finish(boundary, needs, visit);
        }
        for (index, first) in self.onward.iter().enumerate() {
            let Some(once) = self.extended(boundary, first.slot, visit) else { continue };
            if once.get(self.slot) == FULL {
                self.finish(once, needs, visit);
                continue;
            }
            for second in &self.onward[index + 1..] {
                if let Some(twice) = self.extended(once, second.slot, visit) {
                    self.finish(twice, needs, visit);
                }
            }
        }
    }

    /// The boundary with an edge to `other`, unless that is full or the edge completes something.
    #[inline]
    fn extended(
        &self,
        mut boundary: Boundary,
        other: u8,
        visit: &mut impl FnMut(Option<Boundary>),
    ) -> Option<Boundary> {
        if boundary.get(other) == FULL {
            return None;
        }
        let is_cycle = boundary.get(self.slot) == JOINED + other;
        if !boundary.connect(self.slot, other) {
            return Some(boundary);
        }
        if is_cycle == self.is_closed {
            self.complete(boundary, visit);
        }
        None
    }

    /// Passes the boundary on if the squares ahead can still get their edges.
    #[inline]
    fn finish(
        &self,
        mut boundary: Boundary,
        needs: Needs,
        visit: &mut impl FnMut(Option<Boundary>),
    ) {
        let needs = needs.with(&self.onward, boundary);
        let can_finish = if self.is_closed { needs.stranded == 0 } else { needs.ends() <= 2 };
        if can_finish {
            boundary.release(self.slot);
            visit(Some(boundary));
        }
    }

    #[cold]
    fn complete(&self, boundary: Boundary, visit: &mut impl FnMut(Option<Boundary>)) {
        if self.sees_all && self.waiting.iter().all(|square| boundary.get(square.slot) == FULL) {
            visit(None);
        }
    }
}
