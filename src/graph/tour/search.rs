//! Complete backtracking over edges.
//!
//! Every square needs two edges. Taking or refusing one edge often forces others, and those
//! consequences are drawn before the next choice. An open tour is a closed one through an extra
//! node, the hub, whose two edges lead to the tour's ends.

use fastrand::Rng;
use itertools::Itertools;

use super::graph::{Ends, TourGraph};
use crate::limits::{Budget, Stop};

pub(super) enum Backtracking {
    Found(Vec<usize>),
    Exhausted,
    GaveUp,
}

#[derive(Clone, Copy)]
enum Change {
    Decided(usize),
    FarEnd(usize, usize),
}

struct Solver {
    edges: Vec<[usize; 2]>,
    /// Each node's edges, with the node at their other end.
    incident: Vec<Vec<(usize, usize)>>,
    taken: Vec<Option<bool>>,
    /// Each node's edges that are taken, and those that are taken or undecided.
    used: Vec<usize>,
    possible: Vec<usize>,
    /// For the end of a path of taken edges, its other end.
    far_end: Vec<usize>,
    length: usize,
    trail: Vec<Change>,
    pending: Vec<(usize, bool)>,
}

impl Solver {
    fn new(nodes: usize, edges: Vec<[usize; 2]>) -> Self {
        let mut incident = vec![Vec::new(); nodes];
        for (edge, &[a, b]) in edges.iter().enumerate() {
            incident[a].push((edge, b));
            incident[b].push((edge, a));
        }
        let possible = incident.iter().map(Vec::len).collect();
        Self {
            taken: vec![None; edges.len()],
            edges,
            incident,
            used: vec![0; nodes],
            possible,
            far_end: (0..nodes).collect(),
            length: 0,
            trail: Vec::new(),
            pending: Vec::new(),
        }
    }

    fn undecided(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        self.incident[node].iter().copied().filter(|&(edge, _)| self.taken[edge].is_none())
    }

    /// Queues what a node's counts force; false if they cannot be met.
    fn examine(&mut self, node: usize) -> bool {
        let (used, possible) = (self.used[node], self.possible[node]);
        if used < possible && (used == 2 || possible == 2) {
            self.pending.extend(
                self.incident[node]
                    .iter()
                    .filter(|&&(edge, _)| self.taken[edge].is_none())
                    .map(|&(edge, _)| (edge, used < 2)),
            );
        }
        used <= 2 && possible >= 2
    }

    /// Makes the pending decisions and all that they force; false on a contradiction.
    fn settle(&mut self) -> bool {
        while let Some((edge, take)) = self.pending.pop() {
            if !self.taken[edge].map_or_else(|| self.decide(edge, take), |decided| decided == take)
            {
                self.pending.clear();
                return false;
            }
        }
        true
    }

    fn decide(&mut self, edge: usize, take: bool) -> bool {
        let [a, b] = self.edges[edge];
        self.taken[edge] = Some(take);
        self.trail.push(Change::Decided(edge));
        self.length += usize::from(take);
        for node in [a, b] {
            if take { self.used[node] += 1 } else { self.possible[node] -= 1 }
        }
        for node in [a, b] {
            // Only the count that has just changed can force anything new. Queueing the hub's
            // edges after every decision would take memory in the square of the board.
            let changed = if take { self.used[node] } else { self.possible[node] };
            if self.used[node] > 2 || self.possible[node] < 2 || changed == 2 && !self.examine(node)
            {
                return false;
            }
        }
        let (far_a, far_b) = (self.far_end[a], self.far_end[b]);
        if take && far_a == b {
            return self.length == self.used.len();
        }
        if take {
            for (end, other) in [(far_a, far_b), (far_b, far_a)] {
                self.trail
                    .push(Change::FarEnd(end, std::mem::replace(&mut self.far_end[end], other)));
            }
            // The edge between the path's ends would close it too soon.
            let (quiet, busy) = if self.incident[far_a].len() < self.incident[far_b].len() {
                (far_a, far_b)
            } else {
                (far_b, far_a)
            };
            let closing = self
                .undecided(quiet)
                .find(|&(_, other)| other == busy && self.length + 1 < self.used.len());
            self.pending.extend(closing.map(|(edge, _)| (edge, false)));
        }
        true
    }

    fn undo_to(&mut self, mark: usize) {
        for change in self.trail.drain(mark..).rev() {
            match change {
                Change::FarEnd(end, other) => self.far_end[end] = other,
                Change::Decided(edge) => {
                    let was_taken = self.taken[edge].take() == Some(true);
                    self.length -= usize::from(was_taken);
                    for node in self.edges[edge] {
                        if was_taken { self.used[node] -= 1 } else { self.possible[node] += 1 }
                    }
                }
            }
        }
    }

    /// The cycle from `start`, setting out towards `second` if that is given.
    fn cycle(&self, start: usize, second: Option<usize>) -> Vec<usize> {
        let mut cycle = [start].into_iter().chain(second).collect_vec();
        while cycle.len() < self.used.len() {
            let behind = cycle.len().checked_sub(2).map(|index| cycle[index]);
            let onward = self.incident[cycle[cycle.len() - 1]]
                .iter()
                .find(|&&(edge, other)| self.taken[edge] == Some(true) && Some(other) != behind);
            cycle.extend(onward.map(|&(_, other)| other));
        }
        cycle
    }
}

/// Searches until `effort` choices have been made. Each `seed` tries another order.
pub(super) fn backtrack(
    graph: &TourGraph,
    ends: Ends,
    seed: u64,
    effort: usize,
    budget: &Budget,
) -> Result<Backtracking, Stop> {
    let hub = graph.len();
    let mut edges = graph.moves.edges().map(<[usize; 2]>::from).collect_vec();
    let mut forced = Vec::new();
    if let Ends::Open { first, last } = ends {
        if hub == 1 {
            return Ok(Backtracking::Found(vec![0]));
        }
        let may_end = |node: usize| match (first, last) {
            _ if [first, last].contains(&Some(node)) => true,
            (_, Some(_)) => false,
            (Some(first), None) => graph.parity_allows(first, node, hub - 1),
            (None, None) => graph.may_end(node),
        };
        edges.extend((0..hub).filter(|&node| may_end(node)).map(|node| [node, hub]));
        forced.extend(
            edges
                .iter()
                .positions(|&[node, other]| other == hub && Some(node) == first)
                .map(|edge| (edge, true)),
        );
    }
    let mut solver = Solver::new(hub + usize::from(!matches!(ends, Ends::Joined)), edges);
    solver.pending = forced;
    let mut sound = (0..solver.used.len()).all(|node| solver.examine(node)) && solver.settle();

    let mut rng = Rng::with_seed(seed);
    let centrality = graph.centrality();
    let (mut choices, mut head): (Vec<(usize, usize, usize)>, usize) =
        (Vec::new(), rng.usize(..hub));
    for step in 0..effort {
        if step % 256 == 0 {
            budget.check()?;
        }
        if !sound {
            let Some((mark, edge, node)) = choices.pop() else {
                return Ok(Backtracking::Exhausted);
            };
            solver.undo_to(mark);
            solver.pending.push((edge, false));
            sound = solver.settle();
            head = node;
            continue;
        }
        if solver.length == solver.used.len() {
            return Ok(Backtracking::Found(match ends {
                Ends::Joined => solver.cycle(0, None),
                Ends::Open { first, .. } => solver.cycle(hub, first).split_off(1),
            }));
        }
        // Go on from the last square if it is still open, else from the nearest that is.
        let open = |node: &usize| *node != hub && solver.used[*node] < 2;
        let recent = solver.trail.iter().rev().take(64).filter_map(|change| {
            if let Change::FarEnd(end, _) = change { Some(*end) } else { None }
        });
        let node = [head]
            .into_iter()
            .chain(recent)
            .chain(head..hub)
            .chain(0..head)
            .find(open)
            .unwrap_or(head);
        let rating = |&(_, other): &(usize, usize)| {
            (
                other == hub,
                solver.possible[other],
                centrality.get(other).filter(|_| seed == 0),
                rng.u16(..),
            )
        };
        let Some((edge, other)) = solver.undecided(node).min_by_key(rating) else {
            unreachable!("an open square has an undecided edge")
        };
        choices.push((solver.trail.len(), edge, node));
        head = Some(solver.far_end[other]).filter(|&end| end != hub).unwrap_or(node);
        solver.pending.push((edge, true));
        sound = solver.settle();
    }
    Ok(Backtracking::GaveUp)
}
