//! A complete search for a tour, by backtracking over edges.
//!
//! Every square needs exactly two edges, and no cycle may close before it has all the squares. So
//! taking or refusing one edge often forces others, and all those consequences are drawn before the
//! next choice (constraint propagation).
//!
//! The search looks only for cycles. An open tour is a cycle through one extra node, the *hub*,
//! whose two edges lead to the tour's ends.

use fastrand::Rng;
use itertools::Itertools;

use super::graph::{Ends, TourGraph};
use crate::limits::{Budget, Stop};

/// The limits are checked once in this many steps of the search.
const STEPS_PER_CHECK: usize = 256;
/// A path counts as having grown lately if one of this many latest changes moved its end.
const RECENT_CHANGES: usize = 64;

/// How a search has ended.
pub(super) enum Backtracking {
    Found(Vec<usize>),
    /// There is no tour.
    Exhausted,
    /// The effort was spent, and nothing is proved.
    GaveUp,
}

/// An edge that the search chose to take, and can come back to refuse.
struct ChoicePoint {
    trail_length: usize,
    edge: usize,
    /// The node at which the edge was chosen.
    node: usize,
}

/// Searches until `effort` choices have been made or taken back. Each `seed` tries another order.
pub(super) fn backtrack(
    graph: &TourGraph,
    ends: Ends,
    seed: u64,
    effort: usize,
    budget: &Budget,
) -> Result<Backtracking, Stop> {
    let hub = graph.len();
    let mut cycle = match ends {
        Ends::Closed => PartialCycle::new(graph.len(), edges_of(graph)),
        Ends::Open { .. } if graph.len() == 1 => return Ok(Backtracking::Found(vec![0])),
        Ends::Open { first, last } => cycle_through_hub(graph, first, last),
    };
    let mut is_consistent =
        (0..cycle.nodes()).all(|node| cycle.queue_forced_edges(node)) && cycle.propagate();

    let mut rng = Rng::with_seed(seed);
    let nearness_to_middle = graph.nearness_to_middle();
    let mut choices: Vec<ChoicePoint> = Vec::new();
    // The end of the path that was extended last.
    let mut head = rng.usize(..hub);
    for step in 0..effort {
        if step % STEPS_PER_CHECK == 0 {
            budget.check()?;
        }
        if !is_consistent {
            let Some(choice) = choices.pop() else { return Ok(Backtracking::Exhausted) };
            cycle.undo_to(choice.trail_length);
            cycle.pending.push(EdgeDecision { edge: choice.edge, take: false });
            is_consistent = cycle.propagate();
            head = choice.node;
            continue;
        }
        if cycle.edges_taken == cycle.nodes() {
            return Ok(Backtracking::Found(match ends {
                Ends::Closed => cycle.in_order(0, None),
                Ends::Open { first, .. } => cycle.in_order(hub, first).split_off(1),
            }));
        }
        let node = cycle.node_to_extend(head, hub);
        // Warnsdorff's rule prefers the neighbour with the fewest edges left. The first search
        // breaks ties towards the rim, and later ones at random.
        let rating = |&IncidentEdge { other, .. }: &IncidentEdge| {
            let nearness = if seed == 0 { nearness_to_middle.get(other) } else { None };
            (other == hub, cycle.possible_at[other], nearness, rng.u16(..))
        };
        let Some(IncidentEdge { edge, other }) = cycle.undecided(node).min_by_key(rating) else {
            unreachable!("an open square has an undecided edge")
        };
        choices.push(ChoicePoint { trail_length: cycle.trail.len(), edge, node });
        head = if cycle.far_end[other] == hub { node } else { cycle.far_end[other] };
        cycle.pending.push(EdgeDecision { edge, take: true });
        is_consistent = cycle.propagate();
    }
    Ok(Backtracking::GaveUp)
}

fn edges_of(graph: &TourGraph) -> Vec<[usize; 2]> {
    graph.moves.edges().map(<[usize; 2]>::from).collect()
}

/// Adds the hub, with an edge to each square that the tour may end on. The edge to a given `first`
/// square is to be taken at once.
fn cycle_through_hub(graph: &TourGraph, first: Option<usize>, last: Option<usize>) -> PartialCycle {
    let hub = graph.len();
    let may_end = |node: usize| {
        if [first, last].contains(&Some(node)) {
            true
        } else if last.is_some() {
            false
        } else if let Some(first) = first {
            graph.parity_allows(first, node, graph.len() - 1)
        } else {
            graph.may_end(node)
        }
    };
    let mut edges = edges_of(graph);
    edges.extend((0..hub).filter(|&node| may_end(node)).map(|node| [node, hub]));
    let to_first = edges.iter().position(|&[node, other]| other == hub && Some(node) == first);
    let mut cycle = PartialCycle::new(hub + 1, edges);
    cycle.pending.extend(to_first.map(|edge| EdgeDecision { edge, take: true }));
    cycle
}

/// An edge at some node, with the node at its other end.
#[derive(Clone, Copy)]
struct IncidentEdge {
    edge: usize,
    other: usize,
}

#[derive(Clone, Copy)]
struct EdgeDecision {
    edge: usize,
    take: bool,
}

/// A change to a [`PartialCycle`], with what is needed to undo it.
#[derive(Clone, Copy)]
enum TrailEntry {
    Decided { edge: usize },
    FarEndChanged { end: usize, old: usize },
}

/// The edges that have been taken and refused so far. The taken ones form separate paths.
struct PartialCycle {
    edges: Vec<[usize; 2]>,
    /// The edges at each node.
    incident: Vec<Vec<IncidentEdge>>,
    /// For each edge, whether it is taken, or `None` while it is undecided.
    is_taken: Vec<Option<bool>>,
    edges_taken: usize,
    /// For each node, the number of its edges that are taken.
    taken_at: Vec<usize>,
    /// For each node, the number of its edges that are taken or undecided.
    possible_at: Vec<usize>,
    /// For each end of a path, its other end. A node with no taken edge is its own other end.
    far_end: Vec<usize>,
    /// Every change so far, in order.
    trail: Vec<TrailEntry>,
    /// The decisions that are still to be carried out.
    pending: Vec<EdgeDecision>,
}

impl PartialCycle {
    fn new(nodes: usize, edges: Vec<[usize; 2]>) -> Self {
        let mut incident = vec![Vec::new(); nodes];
        for (edge, &[a, b]) in edges.iter().enumerate() {
            incident[a].push(IncidentEdge { edge, other: b });
            incident[b].push(IncidentEdge { edge, other: a });
        }
        Self {
            is_taken: vec![None; edges.len()],
            edges_taken: 0,
            taken_at: vec![0; nodes],
            possible_at: incident.iter().map(Vec::len).collect(),
            far_end: (0..nodes).collect(),
            trail: Vec::new(),
            pending: Vec::new(),
            edges,
            incident,
        }
    }

    fn nodes(&self) -> usize {
        self.taken_at.len()
    }

    fn undecided(&self, node: usize) -> impl Iterator<Item = IncidentEdge> {
        self.incident[node].iter().copied().filter(|at| self.is_taken[at.edge].is_none())
    }

    /// A square that still needs an edge. It is `head` if possible, or else the end of a path that
    /// has grown lately, or else the next such square after `head`.
    fn node_to_extend(&self, head: usize, hub: usize) -> usize {
        let recent_ends =
            self.trail.iter().rev().take(RECENT_CHANGES).filter_map(|entry| match entry {
                TrailEntry::FarEndChanged { end, .. } => Some(*end),
                TrailEntry::Decided { .. } => None,
            });
        let mut nodes = [head].into_iter().chain(recent_ends).chain(head..hub).chain(0..head);
        nodes.find(|&node| node != hub && self.taken_at[node] < 2).unwrap_or(head)
    }

    /// A node with two edges taken must refuse its others, and a node with only two possible edges
    /// must take both. This queues those decisions. It returns `false` if the node cannot end with
    /// exactly two edges.
    fn queue_forced_edges(&mut self, node: usize) -> bool {
        let (taken, possible) = (self.taken_at[node], self.possible_at[node]);
        if taken < possible && (taken == 2 || possible == 2) {
            let undecided =
                self.incident[node].iter().filter(|at| self.is_taken[at.edge].is_none());
            self.pending
                .extend(undecided.map(|at| EdgeDecision { edge: at.edge, take: taken < 2 }));
        }
        taken <= 2 && possible >= 2
    }

    /// Carries out the pending decisions and all that they force. It returns `false` on a
    /// contradiction.
    fn propagate(&mut self) -> bool {
        while let Some(EdgeDecision { edge, take }) = self.pending.pop() {
            let is_consistent = match self.is_taken[edge] {
                Some(is_taken) => is_taken == take,
                None => self.decide(edge, take),
            };
            if !is_consistent {
                self.pending.clear();
                return false;
            }
        }
        true
    }

    /// Takes or refuses one edge, and queues what that forces. It returns `false` on a
    /// contradiction.
    fn decide(&mut self, edge: usize, take: bool) -> bool {
        let [a, b] = self.edges[edge];
        self.is_taken[edge] = Some(take);
        self.trail.push(TrailEntry::Decided { edge });
        self.edges_taken += usize::from(take);
        for node in [a, b] {
            if take { self.taken_at[node] += 1 } else { self.possible_at[node] -= 1 }
        }
        for node in [a, b] {
            if self.taken_at[node] > 2 || self.possible_at[node] < 2 {
                return false;
            }
            // Only the count that has just changed can force anything new. Queueing the hub's
            // edges after every decision would take memory quadratic in the size of the board.
            let changed = if take { self.taken_at[node] } else { self.possible_at[node] };
            if changed == 2 && !self.queue_forced_edges(node) {
                return false;
            }
        }
        !take || self.join_paths(a, b)
    }

    /// Joins the paths that end on `a` and `b`. It returns `false` if they are one path, and so
    /// become a cycle, while some node is still left out.
    fn join_paths(&mut self, a: usize, b: usize) -> bool {
        let (far_a, far_b) = (self.far_end[a], self.far_end[b]);
        if far_a == b {
            return self.edges_taken == self.nodes();
        }
        for (end, other) in [(far_a, far_b), (far_b, far_a)] {
            let old = std::mem::replace(&mut self.far_end[end], other);
            self.trail.push(TrailEntry::FarEndChanged { end, old });
        }
        // An edge between the new path's ends would close it too soon. It is looked for from the
        // end with fewer edges, because the other end may be the hub.
        if self.edges_taken + 1 < self.nodes() {
            let a_has_fewer = self.incident[far_a].len() < self.incident[far_b].len();
            let (end, other) = if a_has_fewer { (far_a, far_b) } else { (far_b, far_a) };
            let closing = self.undecided(end).find(|at| at.other == other);
            self.pending.extend(closing.map(|at| EdgeDecision { edge: at.edge, take: false }));
        }
        true
    }

    fn undo_to(&mut self, trail_length: usize) {
        for entry in self.trail.drain(trail_length..).rev() {
            match entry {
                TrailEntry::FarEndChanged { end, old } => self.far_end[end] = old,
                TrailEntry::Decided { edge } => {
                    let was_taken = self.is_taken[edge].take() == Some(true);
                    self.edges_taken -= usize::from(was_taken);
                    for node in self.edges[edge] {
                        if was_taken {
                            self.taken_at[node] -= 1;
                        } else {
                            self.possible_at[node] += 1;
                        }
                    }
                }
            }
        }
    }

    /// The nodes of the finished cycle from `start`, setting out towards `second` if that is given.
    fn in_order(&self, start: usize, second: Option<usize>) -> Vec<usize> {
        let mut order = [start].into_iter().chain(second).collect_vec();
        while order.len() < self.nodes() {
            let behind = order.len().checked_sub(2).map(|index| order[index]);
            let onward = self.incident[order[order.len() - 1]]
                .iter()
                .find(|at| self.is_taken[at.edge] == Some(true) && Some(at.other) != behind);
            order.extend(onward.map(|at| at.other));
        }
        order
    }
}
