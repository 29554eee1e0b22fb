//! The *image* of a set: all positions that are one move from it. One pass down its diagram finds
//! them all.
//!
//! An *army* is a set of pieces that the search does not tell apart. A decision diagram has one
//! *level* for each square, and the *value* there says what stands on the square (`diagram.rs`).
//!
//! A move exchanges the values of two levels, one of which is empty. At each level, the pass forms
//! the union of two cases. Either the whole move is made further down, or this is the move's
//! *upper* level. Then the pass changes the value here, and asks for the *other half* of the move
//! to be made on one of the levels below.

use super::diagram::{Diagrams, NOTHING, NodeId, Pause, UNKNOWN};
use super::order::narrow_order;
use crate::board::Node;
use crate::limits::{Budget, Stop};
use crate::search::model::{ArmyId, Demand, Model, Placement, Property, SquareId};

/// The value of an empty square. An army's value is its number plus 1.
const EMPTY: usize = 0;

/// The moves between the levels.
pub(super) struct LevelMoves {
    /// The square of each level.
    pub squares: Vec<SquareId>,
    /// `movers[level][upper]` has a bit for each value that can move between those two levels.
    movers: Vec<Vec<u8>>,
    /// For each level, the last level that it has a move to.
    last: Vec<usize>,
    /// `places[level][upper]` is where a node of `level` remembers its results for the other halves
    /// of moves from `upper`. Each army has two results there, for arriving and for leaving.
    places: Vec<Vec<usize>>,
    /// For each level, the number of results that its nodes remember.
    results_each: Vec<usize>,
    armies: usize,
}

/// The other half of a move: `from` turns into `to` on some neighbour of the level `upper`.
#[derive(Clone, Copy)]
struct OtherHalf {
    upper: usize,
    from: usize,
    to: usize,
}

impl LevelMoves {
    pub const REQUIRES: &[Property] =
        &[Property::PebbleMoves, Property::MovesCommute, Property::UnitMoves, Property::Reversible];

    /// The moves between levels and the width of their order, if the graph is narrow enough.
    pub fn if_narrow(model: &Model, most_width: usize) -> Option<(Self, usize)> {
        if model.squares.len() > model.tuning.diagram_most_squares {
            return None;
        }
        let graph = model.joint_graph();
        let cycles = graph.edge_count() + graph.components().len() - graph.len();
        if cycles > model.tuning.diagram_most_cycles {
            return None;
        }
        let (order, width) = narrow_order(&graph);
        (width <= most_width).then(|| (Self::new(model, order), width))
    }

    fn new(model: &Model, squares: Vec<SquareId>) -> Self {
        let between = |one: SquareId, other: SquareId| {
            let armies =
                model.army_ids().filter(|&army| model.table(army).steps.has_edge(one, other));
            armies.map(|army| 1 << Self::value(Some(army))).sum::<u8>()
        };
        let levels = 0..squares.len();
        let movers: Vec<Vec<u8>> = levels
            .clone()
            .map(|level| (0..level).map(|upper| between(squares[upper], squares[level])).collect())
            .collect();
        let last_of =
            |upper: usize| (upper + 1..squares.len()).rfind(|&level| movers[level][upper] != 0);
        let last: Vec<usize> =
            levels.clone().map(|upper| last_of(upper).unwrap_or(upper)).collect();
        let armies = model.armies.len();
        let mut places = Vec::new();
        let mut results_each = Vec::new();
        for level in levels {
            let mut here = vec![0; level];
            // The first result is the image.
            let mut next = 1;
            for upper in (0..level).filter(|&upper| last[upper] >= level) {
                here[upper] = next;
                next += 2 * armies;
            }
            places.push(here);
            results_each.push(next);
        }
        Self { squares, movers, last, places, results_each, armies }
    }

    pub fn diagrams<'a, const WIDTH: usize>(
        &self,
        budget: &'a Budget,
    ) -> Result<Diagrams<'a, WIDTH>, Stop> {
        Diagrams::new(&self.results_each, budget)
    }

    pub fn value(content: Option<ArmyId>) -> usize {
        content.map_or(EMPTY, |army| army.index() + 1)
    }

    pub fn content(value: usize) -> Option<ArmyId> {
        value.checked_sub(1).map(ArmyId::new)
    }

    /// The position with these values on the levels.
    pub fn placement(&self, model: &Model, values: &[usize]) -> Placement {
        let mut placement = Placement::new(model.armies.len(), model.squares.len());
        for (&square, &value) in self.squares.iter().zip(values) {
            if let Some(army) = Self::content(value) {
                placement.toggle(army, square);
            }
        }
        placement
    }

    /// The positions that meet `demands`, with any numbers of pieces.
    pub fn positions_meeting<const WIDTH: usize>(
        &self,
        diagrams: &mut Diagrams<'_, WIDTH>,
        demands: &[Demand],
    ) -> Result<NodeId, Stop> {
        diagrams.product(|level, value| {
            value <= self.armies && demands[self.squares[level]].is_met_by(Self::content(value))
        })
    }

    /// The image of `node` under the moves that stay within `level` and the levels below it.
    pub fn image<const WIDTH: usize>(
        &self,
        diagrams: &mut Diagrams<'_, WIDTH>,
        level: usize,
        node: NodeId,
    ) -> Result<NodeId, Pause> {
        let Some(here) = diagrams.levels.get(level) else { return Ok(NOTHING) };
        let place = node as usize * here.results_each;
        if here.results[place] != UNKNOWN {
            return Ok(here.results[place]);
        }
        diagrams.spend()?;
        let old = diagrams.children(level, node);
        let mut new = [NOTHING; WIDTH];
        for value in 0..WIDTH {
            new[value] = self.image(diagrams, level + 1, old[value])?;
        }
        let has_move_below = self.last[level] > level;
        if has_move_below {
            for piece in 1..=self.armies {
                // The lower square changes from `from` to `to`, and so this square from `to` to
                // `from`.
                for (from, to) in [(EMPTY, piece), (piece, EMPTY)] {
                    let half = OtherHalf { upper: level, from, to };
                    let moved = self.other_half(diagrams, level + 1, old[to], half)?;
                    new[from] = diagrams.union(level + 1, new[from], moved)?;
                }
            }
        }
        let result = diagrams.node(level, new)?;
        diagrams.levels[level].results[place] = result;
        Ok(result)
    }

    /// What `node` turns into if `half` is made on `level` or on a level below it.
    fn other_half<const WIDTH: usize>(
        &self,
        diagrams: &mut Diagrams<'_, WIDTH>,
        level: usize,
        node: NodeId,
        half: OtherHalf,
    ) -> Result<NodeId, Pause> {
        let OtherHalf { upper, from, to } = half;
        let here = &diagrams.levels[level];
        // The results for each army's arrival come first, and then those for its leaving.
        let which = if from == EMPTY { to - 1 } else { self.armies + from - 1 };
        let place = node as usize * here.results_each + self.places[level][upper] + which;
        if here.results[place] != UNKNOWN {
            return Ok(here.results[place]);
        }
        diagrams.spend()?;
        let old = diagrams.children(level, node);
        let mut new = [NOTHING; WIDTH];
        if level < self.last[upper] {
            for value in 0..WIDTH {
                new[value] = self.other_half(diagrams, level + 1, old[value], half)?;
            }
        }
        // One of the two values is `EMPTY`, so the greater is the piece's.
        let piece = from.max(to);
        if self.movers[level][upper] >> piece & 1 == 1 {
            new[to] = diagrams.union(level + 1, new[to], old[from])?;
        }
        let result = diagrams.node(level, new)?;
        diagrams.levels[level].results[place] = result;
        Ok(result)
    }
}
