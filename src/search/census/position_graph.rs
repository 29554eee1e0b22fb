//! The graph whose nodes are positions and whose edges are steps, for export and for pictures.

use std::iter::successors;

use super::traversal::{Visit, traverse};
use crate::error::Error;
use crate::limits::{Budget, Stop};
use crate::number::grouped;
use crate::puzzle::{Color, Move, Puzzle};
use crate::search::model::{Direction, Model, Property};
use crate::search::tuning::Tuning;

/// Together with a picture's cap on edges, this keeps the graph within about 20 MiB. A memory limit
/// leaves that much to spare, so the graph is not counted against the limit.
const MAX_POSITIONS: usize = 100_000;
/// The cap on the positions times the cells of the board, which is the size of all the diagrams.
const MAX_CELLS: usize = 20_000_000;

/// How much of the graph a caller can use.
#[derive(Clone, Copy)]
pub(crate) struct GraphNeeds {
    /// A graph with more edges is refused.
    pub most_edges: usize,
    /// Whether each node needs its diagram, and each edge its move.
    pub has_names: bool,
}

pub(crate) struct PositionNode {
    /// The position drawn as text. Empty unless names were asked for.
    pub diagram: String,
    /// Who is to move, if turns alternate.
    pub turn: Option<Color>,
    /// The distance from the start.
    pub depth: usize,
    pub is_goal: bool,
}

/// Every reachable position, in breadth-first order.
#[derive(Default)]
pub(crate) struct PositionGraph {
    pub nodes: Vec<PositionNode>,
    /// Pairs of indices into `nodes`. A move that can be taken back is listed one way only.
    pub edges: Vec<(usize, usize)>,
    /// The move of each edge. Empty unless names were asked for.
    pub moves: Vec<Move>,
    /// The nodes of one shortest solution. Empty if there is no solution.
    pub solution: Vec<usize>,
}

pub(crate) fn position_graph(
    puzzle: &Puzzle,
    needs: GraphNeeds,
    budget: &Budget,
) -> Result<PositionGraph, Error> {
    let setup = &puzzle.setup;
    let model = Model::new(setup, None, &Tuning::USUAL, budget)?;
    let most_nodes = MAX_POSITIONS.min(MAX_CELLS / (setup.board.files() * setup.board.ranks()));
    let is_reversible = model.has(&[Property::Reversible]);
    let mut graph = PositionGraph::default();
    // For each node, the node from which it was first reached.
    let mut parents: Vec<Option<usize>> =
        vec![None; model.origin_placements(Direction::Forward).len()];

    let mut add_node = |visit: Visit<'_>| {
        parents.resize(visit.numbered, Some(visit.number));
        let pieces = model.occupancy(setup, visit.placement);
        graph.nodes.push(PositionNode {
            diagram: if needs.has_names { setup.diagram(&pieces) } else { String::new() },
            turn: model.properties.alternates.then_some(visit.placement.turn),
            depth: parents[visit.number].map_or(0, |parent| graph.nodes[parent].depth + 1),
            is_goal: puzzle.goal.unmet(&pieces).next().is_none(),
        });
        for &(step, target) in visit.steps {
            if target > visit.number || !is_reversible {
                graph.edges.push((visit.number, target));
                if needs.has_names {
                    let (from, to) = (model.squares[step.from], model.squares[step.to]);
                    graph.moves.push(Move { from, to });
                }
            }
        }
        if graph.edges.len() > needs.most_edges { Err(Stop::Size) } else { Ok(()) }
    };
    match traverse(&model, budget, most_nodes, &mut add_node) {
        Err(Stop::Size) => return Err(too_large(most_nodes, needs.most_edges)),
        result => result?,
    }

    let nearest_goal = graph.nodes.iter().position(|node| node.is_goal);
    graph.solution = successors(nearest_goal, |&node| parents[node]).collect();
    graph.solution.reverse();
    Ok(graph)
}

fn too_large(most_nodes: usize, most_edges: usize) -> Error {
    Error::too_large(
        format!(
            "the graph of positions is too large; the limit for this puzzle is {} \
             positions and {} moves",
            grouped(&most_nodes),
            grouped(&most_edges)
        ),
        "`explore` can count the positions of a larger puzzle",
    )
}
