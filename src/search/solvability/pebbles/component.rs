//! Turns a puzzle into problems of pebble motion, one for each connected part of its board.
//!
//! An *army* is a set of pieces that the search does not tell apart.
//!
//! Two squares are joined if any army can go from one to the other in a single step. If the armies
//! differ in their steps, this graph allows each army more than its own does. What is impossible
//! on it is then still impossible in the puzzle, but not the other way round.

use itertools::Itertools;

use super::Occupant;
use crate::board::{Adjacency, Movement, Node};
use crate::limits::{Budget, Lease, Stop};
use crate::search::model::{Demand, Model, Placement, SquareId};

/// A connected part of the graph, which no piece can leave. A piece that never moves has a
/// component of one square.
pub(crate) struct Component {
    /// The square of each node.
    pub squares: Vec<SquareId>,
    pub graph: Adjacency,
    pub start: Vec<Occupant>,
    pub demands: Vec<Demand>,
}

impl Component {
    /// The components of `model` with the pieces standing as in `placement`, and a lease on their
    /// memory.
    pub fn all(
        model: &Model,
        placement: &Placement,
        budget: &Budget,
    ) -> Result<(Vec<Self>, Lease), Stop> {
        const BYTES_PER_SQUARE: usize = 100;
        const BYTES_PER_EDGE: usize = 16;
        let contents = placement.contents(model.squares.len());
        let is_passable = |square: &SquareId| {
            contents[*square]
                .is_none_or(|army| model.armies[army].piece.movement != Movement::FIXED)
        };
        let mut joint_graph = Adjacency::with_capacity(model.squares.len(), 0);
        let mut lease = budget.lease(0)?;
        for square in model.square_ids() {
            let steps = model.tables.iter().flat_map(|table| table.steps.neighbours(square));
            joint_graph.push(steps.filter(|next| is_passable(&square) && is_passable(next)));
            if square.index() % 256 == 255 {
                budget.check()?;
                lease.resize(
                    BYTES_PER_SQUARE * square.index() + BYTES_PER_EDGE * joint_graph.edge_count(),
                )?;
            }
        }
        let component = |squares: Vec<SquareId>| Self {
            graph: joint_graph.subgraph(&squares),
            start: squares.iter().map(|&square| contents[square]).collect(),
            demands: squares.iter().map(|&square| model.demands[square]).collect(),
            squares,
        };
        Ok((joint_graph.components().into_iter().map(component).collect_vec(), lease))
    }

    pub fn empty_count(&self) -> usize {
        self.start.iter().filter(|occupant| occupant.is_none()).count()
    }
}
