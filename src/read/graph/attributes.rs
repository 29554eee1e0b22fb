//! The attributes that an edge list or node-link JSON gives a vertex: its place, and its piece.
//!
//! They are those that `kgraph export` writes, and networkx's `pos`. Any others are not used.

use itertools::Itertools;
use serde_json::{Map, Value};

use crate::board::{Board, GraphBuilder, Movement, Square};
use crate::keyword::Keywords;
use crate::puzzle::{Color, Piece};
use crate::read::problem::{Problems, Span};

/// What a file says that is a graph and no puzzle.
pub(in crate::read) struct GraphFile {
    pub board: Board,
    pub title: Option<String>,
    pub pieces: Vec<StandingPiece>,
}

/// A piece that an attribute puts on a vertex.
pub(in crate::read) struct StandingPiece {
    pub square: Square,
    pub piece: Piece,
    /// Where the file describes the vertex.
    pub span: Span,
}

/// The attributes of one vertex, and where the file gives them.
pub(super) struct VertexAttributes {
    place: Option<[f64; 2]>,
    piece: Option<Piece>,
    span: Span,
}

impl VertexAttributes {
    pub fn new(values: &Map<String, Value>, span: Span) -> Self {
        let text = |key: &str| values.get(key)?.as_str();
        let coordinates = match values.get("pos").and_then(Value::as_array) {
            Some(pair) if pair.len() == 2 => [pair.first(), pair.last()],
            _ => [values.get("x"), values.get("y")],
        };
        let [x, y] = coordinates.map(|coordinate| coordinate?.as_f64());
        let is_fixed = text("moves") == Some(&Movement::FIXED.to_string());
        let movement = if is_fixed { Movement::FIXED } else { Movement::EDGE };
        let color = text("army").and_then(Color::from_keyword);
        Self {
            place: x.zip(y).map(Into::into),
            piece: text("piece").map(|symbol| Piece::new(symbol, movement, color)),
            span,
        }
    }
}

impl GraphFile {
    /// Finishes the graph. `attributes` belong to its first vertices, in their order.
    pub(super) fn new(
        problems: &mut Problems<'_>,
        mut graph: GraphBuilder,
        attributes: Vec<VertexAttributes>,
        title: Option<String>,
    ) -> Option<Self> {
        if problems.count() > 0 {
            return None;
        }
        let places = attributes.iter().filter_map(|vertex| vertex.place).collect_vec();
        if let Some(placed) = attributes.iter().find(|vertex| vertex.place.is_some())
            && let Err(error) = graph.set_places(places)
        {
            // The file may have been written for another program, so this is no mistake.
            let message = format!("the positions are not used, because {}", error.message());
            problems.warn(&placed.span, message, error.help());
        }
        let board = problems.take_unplaced(graph.into_board())?;
        let standing = |(square, vertex): (Square, VertexAttributes)| {
            Some(StandingPiece { square, piece: vertex.piece?, span: vertex.span })
        };
        let pieces = board.squares().zip(attributes).filter_map(standing).collect();
        Some(Self { board, title, pieces })
    }
}
