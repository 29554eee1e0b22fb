//! Builds the attributed graph of a puzzle: a node for each reachable position, and an edge for
//! each move.

use std::collections::HashSet;

use itertools::Itertools;

use super::graph::{AttributedEdge, AttributedGraph, AttributedNode, Attributes, NodeRole};
use crate::board::{Board, Labels};
use crate::error::Error;
use crate::limits::{Budget, Limits};
use crate::puzzle::{Move, Puzzle};
use crate::search::{GraphNeeds, PositionNode, position_graph};

const MAX_EDGES: usize = 2_000_000;

pub(super) fn build(puzzle: &Puzzle, labels: Labels) -> Result<AttributedGraph, Error> {
    // An export takes no limits from its caller. The caps on positions and edges bound it instead.
    let needs = GraphNeeds { most_edges: MAX_EDGES, has_names: true };
    let graph = position_graph(puzzle, needs, &Budget::new(&Limits::default()))?;
    let solution_nodes: HashSet<usize> = graph.solution.iter().copied().collect();
    let solution_edges: HashSet<(usize, usize)> =
        graph.solution.iter().copied().tuple_windows().collect();
    let nodes = graph.nodes.into_iter().enumerate();
    let board = &puzzle.setup.board;
    let nodes =
        nodes.map(|(index, position)| node(board, index, position, &solution_nodes, labels));
    let edge = |((from, to), step): ((usize, usize), Move)| {
        let is_on_solution = solution_edges.contains(&(from, to));
        let step = format!("{}-{}", board.written(step.from), board.written(step.to));
        let attributes = vec![("move", step.into()), ("solution", is_on_solution.into())];
        AttributedEdge { ends: [from, to], is_on_solution, attributes }
    };
    Ok(AttributedGraph {
        title: puzzle.setup.title.clone(),
        // When the colours take turns, a move cannot be taken back at once.
        is_directed: puzzle.setup.rules.alternate(),
        has_users_names: board.is_graph(),
        nodes: nodes.collect(),
        edges: graph.edges.into_iter().zip(graph.moves).map(edge).collect(),
    })
}

fn node(
    board: &Board,
    index: usize,
    position: PositionNode,
    solution_nodes: &HashSet<usize>,
    labels: Labels,
) -> AttributedNode {
    let name = name(board, &position);
    let PositionNode { diagram, turn, depth, is_goal } = position;
    // If either colour may begin, there are two starts.
    let is_start = depth == 0;
    let is_on_solution = solution_nodes.contains(&index);
    let role = if is_start {
        NodeRole::StartPosition
    } else if is_goal {
        NodeRole::GoalPosition
    } else if is_on_solution {
        NodeRole::PositionOnSolution
    } else {
        NodeRole::OtherPosition
    };
    let mut caption = if board.is_graph() {
        vec![diagram.clone()]
    } else {
        diagram.split('/').map(|row| row.replace('#', " ")).collect()
    };
    caption.extend(turn.map(|turn| turn.to_string()));
    let mut attributes: Attributes = vec![
        ("name", name.as_str().into()),
        ("position", diagram.into()),
        ("depth", depth.into()),
        ("start", is_start.into()),
        ("goal", is_goal.into()),
        ("solution", is_on_solution.into()),
    ];
    attributes.extend(turn.map(|turn| ("turn", turn.to_string().into())));
    let id = if labels == Labels::Numbers { index.to_string() } else { name };
    AttributedNode { id, caption, place: None, depth, role, attributes }
}

/// The position's diagram and whose turn it is, such as `B.B/.*./W.W:white`. Spaces become commas
/// and `#` becomes `*`, because in an edge list a space ends a name and `#` begins a comment.
/// On a graph the position's placement is kept as it is, since a name in it may have those signs.
fn name(board: &Board, position: &PositionNode) -> String {
    let mut diagram = position.diagram.clone();
    if !board.is_graph() {
        diagram = diagram.replace(' ', ",").replace('#', "*");
    }
    match position.turn {
        Some(turn) => format!("{diagram}:{turn}"),
        None => diagram,
    }
}
