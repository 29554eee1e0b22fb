//! A puzzle as pebbles: each connected part of the graph of everyone's single steps.

use itertools::Itertools;

use super::Content;
use crate::board::{Adjacency, Movement, Node};
use crate::limits::{Budget, Lease, Stop};
use crate::search::model::{Demand, Model, Placement, SquareId};

/// No piece leaves a component. If pieces differ in their steps, the graph allows each more than it
/// has.
pub(crate) struct Component {
    /// The square of each node.
    pub squares: Vec<SquareId>,
    pub graph: Adjacency,
    pub start: Vec<Content>,
    pub demands: Vec<Demand>,
}

impl Component {
    /// Those of `model`, with the pieces standing as in `placement`.
    pub fn all(
        model: &Model,
        placement: &Placement,
        budget: &Budget,
    ) -> Result<(Vec<Self>, Lease), Stop> {
        const BYTES_PER_SQUARE: usize = 100;
        let contents = placement.contents(model.squares.len());
        let is_open = |square: &SquareId| {
            contents[*square]
                .is_none_or(|army| model.armies[army].piece.movement != Movement::FIXED)
        };
        let mut joint = Adjacency::with_capacity(model.squares.len(), 0);
        let mut lease = budget.lease(0)?;
        for square in model.square_ids() {
            let steps = model.tables.iter().flat_map(|table| table.steps.neighbours(square));
            joint.push(steps.filter(|next| is_open(&square) && is_open(next)));
            if square.index() % 256 == 255 {
                budget.check()?;
                lease.resize(BYTES_PER_SQUARE * square.index() + 16 * joint.edge_count())?;
            }
        }
        let component = |squares: Vec<SquareId>| Self {
            graph: joint.subgraph(&squares),
            start: squares.iter().map(|&square| contents[square]).collect(),
            demands: squares.iter().map(|&square| model.demands[square]).collect(),
            squares,
        };
        Ok((joint.components().into_iter().map(component).collect_vec(), lease))
    }

    pub fn empty(&self) -> usize {
        self.start.iter().filter(|content| content.is_none()).count()
    }
}
