//! One stage of the sweep, which finishes a square by giving it its two edges in every way.
//!
//! The *frontier* is the unfinished squares next to finished ones. A *boundary* records the edges
//! that they have so far, in one *slot* for each square. `mod.rs` explains the method.
//!
//! A boundary is dropped as soon as it plainly cannot be completed. There are two tests for that:
//!
//! - A square of the frontier may need more edges than it has unfinished neighbours.
//! - In a bipartite graph every edge joins the two sides, so the unfinished squares of both sides
//!   must need equally many edges.
//!
//! Each end of an open tour can make up for one missing edge. A closed tour has no such slack.

use itertools::Itertools;

use super::boundary::{Boundary, FULL, JOINED, LOOSE, MAX_SLOTS};
use crate::graph::tour::graph::{Ends, TourGraph};
use crate::number::fit;

/// A square that is in the frontier at the end of a stage.
#[derive(Clone, Copy)]
pub(super) struct FrontierSquare {
    pub slot: u8,
    pub finished_neighbours: usize,
    pub unfinished_neighbours: usize,
    /// See [`TourGraph::sign`].
    pub sign: i32,
}

pub(super) struct Stage {
    /// The slot of the square that this stage finishes.
    pub slot: u8,
    /// The whole frontier after this stage. It is divided into `onward` and `untouched`.
    pub frontier: Vec<FrontierSquare>,
    /// The square's unfinished neighbours, which are the only ones that can get an edge.
    onward: Vec<FrontierSquare>,
    pub untouched: Vec<FrontierSquare>,
    /// The slots of any given ends of the tour that enter the frontier at this stage.
    arriving_ends: Vec<u8>,
    /// Whether this square may be chosen as an end of the tour.
    may_end: bool,
    pub is_closed: bool,
    /// The sum of the signs of all unfinished squares.
    pub sign_ahead: i32,
    /// Whether every unfinished square is in the frontier.
    has_reached_all: bool,
}

/// What shows how many ends a tour must have, if it is to complete a boundary.
#[derive(Clone, Copy, Default)]
struct EndsNeeded {
    /// The ends that are placed already.
    placed: usize,
    /// The edges that squares need and can no longer get from their neighbours.
    missing_edges: usize,
    /// How many more edges the unfinished squares of one side need than those of the other.
    imbalance: i32,
}

impl EndsNeeded {
    /// Takes into account the edges that `squares` have in `boundary`.
    #[inline]
    fn with(mut self, squares: &[FrontierSquare], boundary: Boundary) -> Self {
        for square in squares {
            let edges = boundary.edges(square.slot);
            self.missing_edges +=
                usize::from(2 - edges).saturating_sub(square.unfinished_neighbours);
            self.imbalance -= square.sign * i32::from(edges);
        }
        self
    }

    #[inline]
    fn total(self) -> usize {
        self.placed + self.missing_edges.max(self.imbalance.unsigned_abs() as usize)
    }
}

impl Stage {
    /// The most memory that a stage takes.
    pub const BYTES: usize = size_of::<Self>() + 100 + 3 * size_of::<FrontierSquare>() * MAX_SLOTS;

    /// Calls `visit` with the stage for each square of `order`. It returns `None` if the frontier
    /// needs more slots than a boundary has.
    pub fn along(
        graph: &TourGraph,
        ends: Ends,
        order: &[usize],
        mut visit: impl FnMut(Self),
    ) -> Option<()> {
        let (given, has_free_end) = match ends {
            Ends::Open { first, last } => ([first, last], last.is_none()),
            Ends::Closed => ([None; 2], false),
        };
        let mut sign_ahead: i32 = order.iter().map(|&node| graph.sign(node)).sum();
        // The square in each slot.
        let mut holders = [None; MAX_SLOTS];
        let mut finished = vec![false; graph.len()];
        for (index, &node) in order.iter().enumerate() {
            let mut arriving_ends = Vec::new();
            // A square that is new to the frontier takes the first free slot.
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
            sign_ahead -= graph.sign(node);
            let frontier = (0..).zip(holders).filter_map(|(slot, holder)| {
                let holder = holder?;
                let finished_neighbours =
                    graph.moves.neighbours(holder).filter(|&next| finished[next]).count();
                Some(FrontierSquare {
                    slot,
                    finished_neighbours,
                    unfinished_neighbours: graph.moves.degree(holder) - finished_neighbours,
                    sign: graph.sign(holder),
                })
            });
            let frontier = frontier.collect_vec();
            let (onward, untouched): (Vec<FrontierSquare>, Vec<FrontierSquare>) =
                frontier.iter().partition(|square| onward.contains(&square.slot));
            visit(Self {
                slot,
                onward,
                arriving_ends,
                untouched,
                may_end: has_free_end && !given.contains(&Some(node)),
                is_closed: matches!(ends, Ends::Closed),
                has_reached_all: index + 1 + frontier.len() == order.len(),
                frontier,
                sign_ahead,
            });
        }
        Some(())
    }

    /// Calls `visit` once for each way to finish this square: with the new boundary, or with `None`
    /// if that way completes a tour.
    #[inline]
    pub fn successors(&self, mut boundary: Boundary, visit: &mut impl FnMut(Option<Boundary>)) {
        // A given end gets its edge out of the board as soon as it has a slot.
        for &slot in &self.arriving_ends {
            boundary.end_at(slot);
        }
        // A closed tour has no ends to account for, and only this square's neighbours can newly
        // run short of edges. `pass_on` tests those.
        let mut needs = EndsNeeded::default();
        if !self.is_closed {
            let slots = self.frontier.iter().map(|square| square.slot).chain([self.slot]);
            needs.placed = slots.filter(|&slot| boundary.get(slot) == LOOSE).count();
            needs.imbalance = 2 * self.sign_ahead;
            needs = needs.with(&self.untouched, boundary);
        }
        self.add_edges(boundary, needs, visit);
        if self.may_end && needs.placed < 2 && boundary.get(self.slot) != FULL {
            needs.placed += 1;
            if boundary.end_at(self.slot) {
                self.count_if_tour(boundary, visit);
            } else {
                self.add_edges(boundary, needs, visit);
            }
        }
    }

    /// Adds edges to the neighbours until the square has its two.
    #[inline]
    fn add_edges(
        &self,
        boundary: Boundary,
        needs: EndsNeeded,
        visit: &mut impl FnMut(Option<Boundary>),
    ) {
        if boundary.get(self.slot) == FULL {
            return self.pass_on(boundary, needs, visit);
        }
        for (index, first) in self.onward.iter().enumerate() {
            let Some(once) = self.with_edge_to(boundary, first.slot, visit) else { continue };
            if once.get(self.slot) == FULL {
                self.pass_on(once, needs, visit);
                continue;
            }
            for second in &self.onward[index + 1..] {
                if let Some(twice) = self.with_edge_to(once, second.slot, visit) {
                    self.pass_on(twice, needs, visit);
                }
            }
        }
    }

    /// The boundary with an edge from this square to the one in slot `other`. `None` if that square
    /// is full, or if the edge completes a cycle or a path between the tour's ends. Nothing can be
    /// added to those, so they are either a whole tour or of no use.
    #[inline]
    fn with_edge_to(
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
            self.count_if_tour(boundary, visit);
        }
        None
    }

    /// Passes the boundary on if the squares ahead can still get their edges.
    #[inline]
    fn pass_on(
        &self,
        mut boundary: Boundary,
        needs: EndsNeeded,
        visit: &mut impl FnMut(Option<Boundary>),
    ) {
        let needs = needs.with(&self.onward, boundary);
        let can_finish = if self.is_closed { needs.missing_edges == 0 } else { needs.total() <= 2 };
        if can_finish {
            boundary.release(self.slot);
            visit(Some(boundary));
        }
    }

    /// Reports a tour, if the cycle or path that has just been completed leaves no square out.
    #[cold]
    fn count_if_tour(&self, boundary: Boundary, visit: &mut impl FnMut(Option<Boundary>)) {
        if self.has_reached_all
            && self.frontier.iter().all(|square| boundary.get(square.slot) == FULL)
        {
            visit(None);
        }
    }
}
