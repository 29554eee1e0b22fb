//! A graph with attributes, in terms that every format can write.

use serde_json::Value;

use crate::graph::Point;
use crate::palette::Rgb;
use crate::puzzle::Color;

/// Named values, in the order that they are written. Each is a string, a number or a boolean.
pub(super) type Attributes = Vec<(&'static str, Value)>;

#[derive(Debug)]
pub(super) struct AttributedGraph {
    pub title: Option<String>,
    pub is_directed: bool,
    /// Whether the IDs hold the names of a graph's vertices, which can be any text. Otherwise they
    /// have no spaces and no `#`.
    pub has_users_names: bool,
    pub nodes: Vec<AttributedNode>,
    pub edges: Vec<AttributedEdge>,
}

#[derive(Debug)]
pub(super) struct AttributedNode {
    /// The name by which edges refer to the node.
    pub id: String,
    /// The lines of text that a drawing shows in the node.
    pub caption: Vec<String>,
    /// Where a drawing should put a square, with `y` growing upwards. A position has no place, nor
    /// has a vertex of a large graph that was given none.
    pub place: Option<Point>,
    /// A position's distance from the start. It is 0 for a square.
    pub depth: usize,
    pub role: NodeRole,
    pub attributes: Attributes,
}

/// What a node stands for, which decides its colours in a drawing.
#[derive(Debug, Clone, Copy)]
pub(super) enum NodeRole {
    /// An empty square of this colour.
    EmptySquare(Rgb),
    /// A square on which a piece of this colour starts.
    OccupiedSquare(Option<Color>),
    StartPosition,
    GoalPosition,
    /// A position that the marked solution passes, between the start and the goal.
    PositionOnSolution,
    OtherPosition,
}

#[derive(Debug)]
pub(super) struct AttributedEdge {
    /// The indices of its two nodes. In a directed graph it leads from the first to the second.
    pub ends: [usize; 2],
    pub is_on_solution: bool,
    pub attributes: Attributes,
}

impl AttributedGraph {
    pub fn ids_of_ends(&self, edge: &AttributedEdge) -> [&str; 2] {
        edge.ends.map(|end| self.nodes[end].id.as_str())
    }
}

/// An attribute's value as text. Unlike in JSON, a string has no quotes around it.
pub(super) fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
