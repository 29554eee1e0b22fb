//! The graph whose nodes are positions.

use std::collections::HashMap;

use super::model::{Cursor, Direction, Key, Model, with_key};
use super::tuning::Tuning;
use crate::error::Error;
use crate::limits::{Budget, Limits, Stop};
use crate::puzzle::{Color, Puzzle};

const MAX_POSITIONS: usize = 100_000;
const MAX_EDGES: usize = 2_000_000;
/// Positions times the cells of the board.
const MAX_CELLS: usize = 20_000_000;

pub(crate) struct PositionNode {
    pub diagram: String,
    /// Who is to move, if turns alternate.
    pub turn: Option<Color>,
    pub depth: usize,
    pub is_goal: bool,
}

/// Every reachable position, in breadth-first order.
pub(crate) struct PositionGraph {
    pub nodes: Vec<PositionNode>,
    /// Each with its move. A move that can be taken back is listed one way only.
    pub edges: Vec<(usize, usize, String)>,
    /// The nodes of one shortest solution; none if there is no solution.
    pub solution: Vec<usize>,
}

pub(crate) fn position_graph(puzzle: &Puzzle) -> Result<PositionGraph, Error> {
    let budget = Budget::new(&Limits::default());
    let model = Model::new(&puzzle.setup, None, &Tuning::USUAL, &budget).map_err(stopped)?;
    with_key!(model, K => build::<K>(puzzle, &model, &budget))
}

fn stopped(stop: Stop) -> Error {
    Error::too_large(format!("listing the positions was stopped by {stop}"), "use a smaller puzzle")
}

fn build<K: Key>(puzzle: &Puzzle, model: &Model, budget: &Budget) -> Result<PositionGraph, Error> {
    let setup = &puzzle.setup;
    let most = MAX_POSITIONS.min(MAX_CELLS / (setup.board.files() * setup.board.ranks()));
    let mut keys: Vec<(K, Option<usize>)> =
        model.origins(Direction::Forward).into_iter().map(|key| (key, None)).collect();
    let mut index: HashMap<K, usize> = keys.iter().map(|(key, _)| key.clone()).zip(0..).collect();
    let mut cursor = Cursor::new(model, budget);
    let mut edges = Vec::new();
    let mut head = 0;
    while let Some((key, _)) = keys.get(head).cloned() {
        for (step, next) in
            cursor.neighbours(&key, Direction::Forward).map_err(stopped)?.take(most + 1)
        {
            let target = *index.entry(next.clone()).or_insert_with(|| {
                keys.push((next, Some(head)));
                keys.len() - 1
            });
            if target > head || setup.rules.alternate() {
                edges.push((
                    head,
                    target,
                    format!("{}-{}", model.squares[step.from], model.squares[step.to]),
                ));
            }
        }
        if keys.len() > most || edges.len() > MAX_EDGES {
            let message = format!(
                "the graph of positions is too large to list; the limit here is {most} \
                 positions and {MAX_EDGES} moves"
            );
            return Err(Error::too_large(
                message,
                "a census (`explore`) counts positions at any size",
            ));
        }
        head += 1;
    }

    let mut nodes: Vec<PositionNode> = Vec::new();
    for (key, parent) in &keys {
        let placement = &*cursor.unpack(key);
        let position = model.occupancy(setup, placement);
        nodes.push(PositionNode {
            diagram: setup.diagram(&position),
            turn: setup.rules.alternate().then_some(placement.turn),
            depth: parent.map_or(0, |parent| nodes[parent].depth + 1),
            is_goal: puzzle.goal.unmet(&position).next().is_none(),
        });
    }
    let mut solution: Vec<usize> =
        std::iter::successors(nodes.iter().position(|node| node.is_goal), |&node| keys[node].1)
            .collect();
    solution.reverse();
    Ok(PositionGraph { nodes, edges, solution })
}
