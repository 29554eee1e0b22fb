//! A graph with attributes, in terms that every format can take.

use std::collections::HashSet;

use itertools::Itertools;
use petgraph::visit::EdgeRef;
use serde_json::Value;

use super::Layout;
use crate::board::{Adjacency, Labels};
use crate::error::Error;
use crate::graph::{Point, untangled_on};
use crate::limits::{Budget, Limits};
use crate::number::float;
use crate::puzzle::Move;
use crate::puzzle::{Color, Puzzle, Setup};
use crate::search::{GraphNeeds, position_graph};

const MAX_SQUARES: usize = 250_000;

pub(super) type Attributes = Vec<(&'static str, Value)>;

/// How a node should stand out in a drawing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    Square { dark: bool },
    Piece(Option<Color>),
    Position { start: bool, goal: bool, solution: bool },
}

#[derive(Debug)]
pub(super) struct Vertex {
    pub id: String,
    /// The lines that a drawing shows in it.
    pub caption: Vec<String>,
    /// With `y` growing upwards.
    pub place: Option<Point>,
    pub look: Look,
    /// For a position, its distance from the start.
    pub depth: usize,
    pub attributes: Attributes,
}

#[derive(Debug)]
pub(super) struct Edge {
    pub ends: [usize; 2],
    pub is_marked: bool,
    pub attributes: Attributes,
}

#[derive(Debug)]
pub(super) struct AttributedGraph {
    pub title: Option<String>,
    pub is_directed: bool,
    pub nodes: Vec<Vertex>,
    pub edges: Vec<Edge>,
}

impl AttributedGraph {
    pub fn of_moves(setup: &Setup, layout: Layout, labels: Labels) -> Result<Self, Error> {
        setup.board.check_size(MAX_SQUARES, "an export")?;
        let graph = setup.move_graph()?;
        let places = match layout {
            Layout::Board => graph
                .node_weights()
                .map(|square| Point::new(float(square.file), float(square.rank)))
                .collect_vec(),
            Layout::Untangled => {
                let points = untangled_on(&setup.board, &Adjacency::of(&graph))?;
                let bottom = points.iter().map(|point| point.y).fold(0.0, f64::max);
                let rounded = |value: f64| (value * 1000.0).round() / 1000.0;
                points
                    .iter()
                    .map(|point| {
                        Point::new(rounded(point.x + 1.0), rounded(bottom - point.y + 1.0))
                    })
                    .collect()
            }
        };
        let node = |(index, (&square, place)): (usize, (&crate::Square, Point))| {
            let id = labels.of(index, square);
            let piece = setup.piece_at(square);
            let mut attributes: Attributes = vec![
                ("name", square.to_string().into()),
                ("file", square.file.into()),
                ("rank", square.rank.into()),
                ("x", place.x.into()),
                ("y", place.y.into()),
            ];
            attributes.extend(piece.map(|piece| ("piece", piece.symbol.as_str().into())));
            attributes.extend(piece.map(|piece| ("moves", piece.movement.to_string().into())));
            attributes
                .extend(piece.and_then(|piece| Some(("army", piece.color?.to_string().into()))));
            let caption = piece.map(|piece| {
                piece
                    .glyph()
                    .map(String::from)
                    .into_iter()
                    .chain(
                        [piece.symbol.clone()]
                            .into_iter()
                            .filter(|_| piece.glyph().is_none() || setup.needs_label(piece)),
                    )
                    .join("")
            });
            let look = piece
                .map_or(Look::Square { dark: square.is_dark() }, |piece| Look::Piece(piece.color));
            Vertex {
                caption: caption.into_iter().chain([id.clone()]).collect(),
                id,
                place: Some(place),
                look,
                depth: 0,
                attributes,
            }
        };
        let nodes = graph.node_weights().zip(places).enumerate().map(node).collect();
        let edges = graph.edge_references().map(|edge| Edge {
            ends: [edge.source().index(), edge.target().index()],
            is_marked: false,
            attributes: Vec::new(),
        });
        Ok(Self { title: setup.title.clone(), is_directed: false, nodes, edges: edges.collect() })
    }

    pub fn of_positions(puzzle: &Puzzle, labels: Labels) -> Result<Self, Error> {
        // An export takes no limits. Its size is bounded by these caps instead.
        let needs = GraphNeeds { most_edges: 2_000_000, has_names: true };
        let graph = position_graph(puzzle, needs, &Budget::new(&Limits::default()))?;
        let on_solution: HashSet<usize> = graph.solution.iter().copied().collect();
        let solution_steps: HashSet<(usize, usize)> =
            graph.solution.iter().copied().tuple_windows().collect();
        let node = |(index, node): (usize, crate::search::PositionNode)| {
            let start = node.depth == 0;
            let goal = node.is_goal;
            let solution = on_solution.contains(&index);
            // An ID with no spaces or `#` in it survives every format, the bare edge list too.
            let name = node.diagram.replace(' ', ",").replace('#', "*")
                + &node.turn.map(|turn| format!(":{turn}")).unwrap_or_default();
            let caption = node
                .diagram
                .split('/')
                .map(|row| row.replace('#', " "))
                .chain(node.turn.map(|turn| turn.to_string()))
                .collect();
            let mut attributes: Attributes = vec![
                ("name", name.as_str().into()),
                ("position", node.diagram.into()),
                ("depth", node.depth.into()),
                ("start", start.into()),
                ("goal", goal.into()),
                ("solution", solution.into()),
            ];
            attributes.extend(node.turn.map(|turn| ("turn", turn.to_string().into())));
            Vertex {
                id: if labels == Labels::Numbers { index.to_string() } else { name },
                caption,
                place: None,
                depth: node.depth,
                look: Look::Position { start, goal, solution },
                attributes,
            }
        };
        let edge = |((from, to), step): ((usize, usize), Move)| {
            let is_marked = solution_steps.contains(&(from, to));
            Edge {
                ends: [from, to],
                is_marked,
                attributes: vec![("move", step.to_string().into()), ("solution", is_marked.into())],
            }
        };
        let nodes = graph.nodes.into_iter().enumerate().map(node).collect();
        let edges = graph.edges.into_iter().zip(graph.moves).map(edge).collect();
        Ok(Self {
            title: puzzle.setup.title.clone(),
            is_directed: puzzle.setup.rules.alternate(),
            nodes,
            edges,
        })
    }

    pub fn ids(&self, edge: &Edge) -> [&str; 2] {
        edge.ends.map(|end| self.nodes[end].id.as_str())
    }
}

/// A value as bare text: a string without its quotes.
pub(super) fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
