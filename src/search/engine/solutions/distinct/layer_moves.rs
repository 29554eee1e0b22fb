//! Lists the moves from each layer of the solution graph to the next, and caps the work of a count.

use crate::limits::{Budget, Lease, Stop};
use crate::search::engine::solutions::graph::SolutionGraph;
use crate::search::model::{Cursor, Direction, Model, SquareId};

/// The memory for one position's list of moves, besides the moves themselves.
const BYTES_PER_LIST: usize = 64;

/// A move from a position to one of the next layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LayerMove {
    /// The square that it leaves and the square that it enters.
    pub squares: [SquareId; 2],
    /// The index, in the next layer, of the position that it leads to.
    pub child: usize,
}

/// The moves from each position of one layer.
pub(super) struct LayerMoves {
    /// Each position's moves are sorted by their squares.
    pub by_position: Vec<Vec<LayerMove>>,
    /// Keeps the memory of the other fields counted against the memory limit.
    _lease: Lease,
}

impl LayerMoves {
    /// The index, among the moves from `position`, of the move with the same squares as `like`.
    pub fn find(&self, position: usize, like: LayerMove) -> Option<usize> {
        self.by_position[position].binary_search_by_key(&like.squares, |own| own.squares).ok()
    }
}

pub(super) struct MoveLister<'a> {
    model: &'a Model,
    pub budget: &'a Budget,
    pub graph: &'a dyn SolutionGraph,
    /// The moves and paths that the count has looked at so far.
    work: usize,
}

impl<'a> MoveLister<'a> {
    pub fn new(model: &'a Model, budget: &'a Budget, graph: &'a dyn SolutionGraph) -> Self {
        Self { model, budget, graph, work: 0 }
    }

    /// Records some work, and fails if the count has done too much or a limit has been reached.
    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work;
        if self.work > self.model.tuning.distinct_most_work {
            return Err(Stop::Size);
        }
        self.budget.check()
    }

    /// The moves from the layer at `depth`.
    ///
    /// The first layer is merged into one position, and so is the last. Either can hold the same
    /// squares twice, once with each colour to move.
    pub fn moves_from(&mut self, depth: usize) -> Result<LayerMoves, Stop> {
        let mut lease = self.budget.lease(0)?;
        if depth == self.graph.length() {
            return Ok(LayerMoves { by_position: vec![Vec::new()], _lease: lease });
        }
        let leads_to_last = depth + 1 == self.graph.length();
        let mut cursor = Cursor::new(self.model, self.budget);
        let mut by_position = Vec::new();
        for index in 0..self.graph.layer_size(depth) {
            let steps = self.graph.steps(&mut cursor, depth, index, Direction::Forward)?;
            let moves = steps.into_iter().map(|onward| LayerMove {
                squares: [onward.step.from, onward.step.to],
                child: if leads_to_last { 0 } else { onward.target },
            });
            let moves: Vec<LayerMove> = moves.collect();
            self.spend(moves.len())?;
            lease.grow(BYTES_PER_LIST + 2 * size_of_val(&moves[..]))?;
            by_position.push(moves);
        }
        if depth == 0 {
            by_position = vec![by_position.concat()];
        }
        for moves in &mut by_position {
            moves.sort_unstable();
        }
        Ok(LayerMoves { by_position, _lease: lease })
    }
}
