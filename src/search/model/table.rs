//! The moves of one sort of piece, taken from its move graph.

use itertools::Itertools;

use crate::board::{Adjacency, MoveGraph, Movement};
use crate::number::{fit, ones};

/// A square on a ray, and how many squares of that ray lie behind it.
#[derive(Debug, Clone, Copy)]
struct Hop {
    to: u16,
    behind: u16,
}

#[derive(Debug, Clone)]
pub(in crate::search) struct MoveTable {
    pub graph: Adjacency,
    /// Two sides that every move crosses between, if there are such.
    pub sides: Option<Vec<bool>>,
    pub slides: bool,
    /// Each square's rays, one after another, nearest square first. A leap is a ray of one square.
    rays: Vec<Vec<Hop>>,
    /// Each square's neighbours as a bitboard, on a board of up to 64 squares.
    pub masks: Vec<u64>,
}

impl MoveTable {
    pub fn new(move_graph: &MoveGraph, movement: Movement) -> Self {
        let graph = Adjacency::of(move_graph);
        let slides = movement.slides();
        let square = |node: usize| move_graph[petgraph::graph::NodeIndex::new(node)];
        let rays_from = |from: usize| -> Vec<Hop> {
            if !slides {
                return graph.neighbours(from).map(|to| Hop { to: fit(to), behind: 0 }).collect();
            }
            let bearing = |to: usize| {
                let (files, ranks) =
                    (square(to).file - square(from).file, square(to).rank - square(from).rank);
                ((files.signum(), ranks.signum()), files.abs().max(ranks.abs()), to)
            };
            let ends = graph.neighbours(from).map(bearing).sorted_unstable().collect_vec();
            let rays = ends.chunk_by(|near, far| near.0 == far.0);
            rays.flat_map(|ray| {
                ray.iter()
                    .zip((0..ray.len()).rev())
                    .map(|(end, behind)| Hop { to: fit(end.2), behind: fit(behind) })
            })
            .collect()
        };
        let rays = (0..graph.len()).map(rays_from).collect();
        Self { sides: graph.sides(), masks: graph.masks(), graph, slides, rays }
    }

    /// Visits the squares that a piece on `from` moves to or attacks.
    #[inline]
    pub fn reach(
        &self,
        from: usize,
        is_occupied: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize),
    ) {
        let mut index = 0;
        while let Some(hop) = self.rays[from].get(index) {
            visit(hop.to.into());
            index += 1 + if is_occupied(hop.to.into()) { hop.behind.into() } else { 0 };
        }
    }

    /// Where a piece on `from` can go in one move, on a board of up to 64 squares.
    #[inline]
    pub fn destinations(&self, from: usize, occupied: u64) -> u64 {
        let mut reached = self.masks[from];
        if self.slides {
            reached = 0;
            self.reach(from, |square| occupied >> square & 1 == 1, |to| reached |= 1 << to);
        }
        reached & !occupied
    }

    /// Where it can go in any number of moves while the other pieces stand still.
    #[inline]
    pub fn chain_destinations(&self, from: usize, occupied: u64) -> u64 {
        let others = occupied & !(1 << from);
        let (mut reached, mut fresh) = (0, 1 << from);
        while fresh != 0 {
            reached |= fresh;
            fresh = ones(fresh).fold(0, |next, square| next | self.destinations(square, others))
                & !reached;
        }
        reached & !occupied
    }

    pub fn max_degree(&self) -> usize {
        self.rays.iter().map(Vec::len).max().unwrap_or(0)
    }
}
