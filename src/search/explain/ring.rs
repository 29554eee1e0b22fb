//! The argument for a puzzle whose pieces all stand on one ring of the move graph.
//!
//! Pieces on a ring cannot pass one another. So once it is settled where one piece ends, and how
//! far round it goes, the same is settled for all the others. The cheapest of these few choices is
//! a lower bound on the number of moves.

use itertools::Itertools;

use super::argument::{Argument, PieceRoute};
use super::open_graph::OpenGraph;
use crate::board::Square;
use crate::puzzle::{Kind, Metric, Puzzle};

/// The cheapest way to bring the pieces to their targets without changing their order.
pub(super) struct RingRoutes {
    /// The ring's squares, in their order round it.
    pub ring: Vec<Square>,
    pub routes: Vec<PieceRoute>,
}

/// The argument from a ring, if the puzzle has one that shows more than `other` does.
pub(super) fn if_stronger(puzzle: &Puzzle, other: &Argument) -> Option<Argument> {
    let to_beat = other.total().filter(|_| puzzle.setup.rules.metric == Metric::Moves)?;
    let ring = RingRoutes::new(puzzle).filter(|ring| ring.total() > to_beat)?;
    Some(Argument::Ring { total: ring.total(), routes: ring.routes })
}

impl RingRoutes {
    /// `None` unless all pieces stand on one ring, and the goal gives each of them a place on it.
    pub fn new(Puzzle { setup, goal, .. }: &Puzzle) -> Option<Self> {
        if setup.movements().iter().any(|movement| movement.slides()) {
            return None;
        }
        let open = OpenGraph::new(setup)?;
        let (pieces, targets) = (open.pieces(&setup.start), open.pieces(&goal.placed()));
        let &(first, _) = pieces.first()?;
        let component = open.graph.components().into_iter().find(|it| it.contains(&first))?;
        let is_ring = component.iter().all(|&node| open.graph.degree(node) == 2);
        let ring = open.graph.path_or_cycle(&component).filter(|_| is_ring)?;
        let in_ring_order = |pieces: Vec<(usize, Kind)>| {
            let place = |(node, kind)| Some((ring.iter().position(|&it| it == node)?, kind));
            let places: Option<Vec<_>> = pieces.into_iter().map(place).collect();
            Some(places?.into_iter().sorted().collect_vec())
        };
        let (pieces, targets) = (in_ring_order(pieces)?, in_ring_order(targets)?);
        if pieces.len() != targets.len() {
            return None;
        }

        // The ring is unrolled into a line of five laps, with the pieces in the middle one. Going
        // further round than that would only add moves.
        let lap = ring.len();
        let starts = pieces.iter().map(|&(place, kind)| (place + 2 * lap, kind)).collect_vec();
        let laps = (0..5).cartesian_product(&targets);
        let ends = laps.map(|(count, &(place, kind))| (place + count * lap, kind)).collect_vec();
        let suits = |ends: &&[(usize, Kind)]| {
            starts
                .iter()
                .zip(*ends)
                .all(|(start, end)| goal.alike[start.1.0] == goal.alike[end.1.0])
        };
        let moves = |ends: &&[(usize, Kind)]| -> usize {
            starts.iter().zip(*ends).map(|(start, end)| start.0.abs_diff(end.0)).sum()
        };
        let best = ends.windows(starts.len()).filter(suits).min_by_key(moves)?;

        let ring = ring.into_iter().map(|node| open.squares[node]).collect_vec();
        let route = |(&(from, kind), &(to, _)): (&(usize, Kind), &(usize, Kind))| {
            let places = from.min(to)..=from.max(to);
            let mut squares = places.map(|place| ring[place % lap]).collect_vec();
            if to < from {
                squares.reverse();
            }
            PieceRoute { piece: setup.piece(kind).clone(), squares }
        };
        let routes = starts.iter().zip(best).map(route).collect();
        Some(Self { ring, routes })
    }

    pub fn total(&self) -> usize {
        self.routes.iter().map(|route| route.squares.len() - 1).sum()
    }

    /// Whether every piece goes exactly half way round.
    pub fn is_half_turn(&self) -> bool {
        self.routes.iter().all(|route| 2 * (route.squares.len() - 1) == self.ring.len())
    }
}
