//! The attributes that an edge list or node-link JSON gives a vertex: its place, and its piece.
//!
//! They are those that `kgraph export` writes, and networkx's `pos`. Any others are not used.

use itertools::Itertools;
use serde_json::{Map, Value};

use crate::board::{Board, GraphBuilder, Movement, Square};
use crate::error::quoted;
use crate::keyword::Keywords;
use crate::puzzle::{Color, Piece};
use crate::read::built_in::built_in;
use crate::read::problem::{Problems, Span};

/// What a file says that is a graph and no puzzle.
pub(in crate::read) struct GraphFile {
    pub board: Board,
    pub title: Option<String>,
    pub pieces: Vec<StandingPiece>,
    /// Whether the pieces had moves that the edges do not tell: several sorts, or slides.
    pub loses_moves: bool,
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
    /// How its piece moved on the board that was exported, if it moved.
    moves: Option<String>,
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
        // kgraph writes `moves` for every piece, and leaves out `army` only if it has no colour.
        let usual_color = || built_in(text("piece")?, false).filter(|_| text("moves").is_none())?.1;
        let color = text("army").and_then(Color::from_keyword).or_else(usual_color);
        Self {
            place: x.zip(y).map(Into::into),
            piece: text("piece").map(|symbol| Piece::new(symbol, movement, color)),
            moves: text("moves").filter(|_| !is_fixed).map(String::from),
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
        let sorts =
            attributes.iter().filter_map(|vertex| vertex.moves.as_deref()).unique().collect_vec();
        let slides = |name: &&str| name.parse().is_ok_and(Movement::slides);
        let loses_moves = sorts.len() > 1 || sorts.iter().any(slides);
        let standing = |(square, vertex): (Square, VertexAttributes)| {
            Some(StandingPiece { square, piece: vertex.piece?, span: vertex.span })
        };
        let pieces = board.squares().zip(attributes).filter_map(standing).collect_vec();
        let kinds = pieces.iter().unique_by(|it| (&it.piece.symbol, it.piece.nature()));
        if let Some(StandingPiece { piece, span, .. }) =
            kinds.duplicates_by(|it| &it.piece.symbol).next()
        {
            let message = format!("{} stands for two kinds of piece", quoted(&piece.symbol));
            problems.add(span, message, "give it the same `army` and `moves` on every vertex");
            return None;
        }
        Some(Self { board, title, pieces, loses_moves })
    }
}
