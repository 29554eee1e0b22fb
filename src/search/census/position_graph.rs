//! The graph whose nodes are positions.

use foldhash::HashMap;

use crate::error::Error;
use crate::limits::Budget;
use crate::puzzle::{Color, Move, Puzzle};
use crate::search::model::{Cursor, Direction, Key, Model, with_key};
use crate::search::tuning::Tuning;

/// With a picture's cap on edges, this keeps the graph within about 20 MiB. A memory limit allows
/// that much beside its tables, so the graph is not leased.
const MAX_POSITIONS: usize = 100_000;
/// Positions times the cells of the board.
const MAX_CELLS: usize = 20_000_000;

/// How much of the graph a caller can use.
#[derive(Clone, Copy)]
pub(crate) struct GraphNeeds {
    pub most_edges: usize,
    /// Whether each node needs its diagram, and each edge its move.
    pub has_names: bool,
}

pub(crate) struct PositionNode {
    /// Empty unless names were asked for.
    pub diagram: String,
    /// Who is to move, if turns alternate.
    pub turn: Option<Color>,
    pub depth: usize,
    pub is_goal: bool,
}

/// Every reachable position, in breadth-first order.
pub(crate) struct PositionGraph {
    pub nodes: Vec<PositionNode>,
    /// A move that can be taken back is listed one way only.
    pub edges: Vec<(usize, usize)>,
    /// The move of each edge. Empty unless names were asked for.
    pub moves: Vec<Move>,
    /// The nodes of one shortest solution; none if there is no solution.
    pub solution: Vec<usize>,
}

pub(crate) fn position_graph(
    puzzle: &Puzzle,
    needs: GraphNeeds,
    budget: &Budget,
) -> Result<PositionGraph, Error> {
    let model = Model::new(&puzzle.setup, None, &Tuning::USUAL, budget)?;
    with_key!(model, K => build::<K>(puzzle, &model, needs, budget))
}

fn build<K: Key>(
    puzzle: &Puzzle,
    model: &Model,
    GraphNeeds { most_edges, has_names }: GraphNeeds,
    budget: &Budget,
) -> Result<PositionGraph, Error> {
    let setup = &puzzle.setup;
    let most = MAX_POSITIONS.min(MAX_CELLS / (setup.board.files() * setup.board.ranks()));
    let mut keys: Vec<(K, Option<usize>)> =
        model.origins(Direction::Forward).into_iter().map(|key| (key, None)).collect();
    let mut index: HashMap<K, usize> = keys.iter().map(|(key, _)| key.clone()).zip(0..).collect();
    let mut cursor = Cursor::new(model, budget);
    let mut edges = Vec::new();
    let mut moves = Vec::new();
    let mut head = 0;
    while let Some((key, _)) = keys.get(head).cloned() {
        budget.check()?;
        for (step, next) in cursor.neighbours(&key, Direction::Forward)?.take(most + 1) {
            let target = *index.entry(next.clone()).or_insert_with(|| {
                keys.push((next, Some(head)));
                keys.len() - 1
            });
            if target > head || setup.rules.alternate() {
                edges.push((head, target));
                let step = Move { from: model.squares[step.from], to: model.squares[step.to] };
                moves.extend(has_names.then_some(step));
            }
        }
        if keys.len() > most || edges.len() > most_edges {
            let message = format!(
                "the graph of positions is too large; the limit on a board of this size is {} \
                 positions and {} moves",
                crate::number::grouped(&most),
                crate::number::grouped(&most_edges)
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
            diagram: if has_names { setup.diagram(&position) } else { String::new() },
            turn: setup.rules.alternate().then_some(placement.turn),
            depth: parent.map_or(0, |parent| nodes[parent].depth + 1),
            is_goal: puzzle.goal.unmet(&position).next().is_none(),
        });
    }
    let mut solution: Vec<usize> =
        std::iter::successors(nodes.iter().position(|node| node.is_goal), |&node| keys[node].1)
            .collect();
    solution.reverse();
    Ok(PositionGraph { nodes, edges, moves, solution })
}
