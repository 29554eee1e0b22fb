//! Builds the attributed graph of a board: a node for each square, and an edge for each move.

use petgraph::visit::EdgeRef;

use super::graph::{AttributedEdge, AttributedGraph, AttributedNode, Attributes, NodeRole};
use super::options::Layout;
use crate::board::{Adjacency, Board, Labels, MoveGraph, Square};
use crate::error::Error;
use crate::graph::{Point, untangled_on};
use crate::number::float;
use crate::puzzle::{Piece, Setup};

const MAX_SQUARES: usize = 250_000;

pub(super) fn build(
    setup: &Setup,
    layout: Layout,
    labels: Labels,
) -> Result<AttributedGraph, Error> {
    setup.board.check_size(MAX_SQUARES, "an export")?;
    let graph = setup.move_graph()?;
    let places = match layout {
        Layout::Board => places_on_board(&setup.board),
        Layout::Untangled => untangled_places(&setup.board, &graph)?,
    };
    let squares = setup.board.squares().enumerate().zip(places);
    let nodes = squares
        .map(|((index, square), place)| node(setup, square, labels.of(index, square), place));
    let edges = graph.edge_references().map(|edge| AttributedEdge {
        ends: [edge.source().index(), edge.target().index()],
        is_on_solution: false,
        attributes: Attributes::new(),
    });
    Ok(AttributedGraph {
        title: setup.title.clone(),
        is_directed: false,
        nodes: nodes.collect(),
        edges: edges.collect(),
    })
}

fn places_on_board(board: &Board) -> Vec<Point> {
    board.squares().map(|square| Point::new(float(square.file), float(square.rank))).collect()
}

/// The untangled layout in the coordinates of a board: counted from 1, with `y` growing upwards.
fn untangled_places(board: &Board, graph: &MoveGraph) -> Result<Vec<Point>, Error> {
    let points = untangled_on(board, &Adjacency::of(graph))?;
    let bottom = points.iter().map(|point| point.y).fold(0.0, f64::max);
    let rounded = |coordinate: f64| (coordinate * 1000.0).round() / 1000.0;
    let place = |point: Point| Point::new(rounded(point.x + 1.0), rounded(bottom - point.y + 1.0));
    Ok(points.into_iter().map(place).collect())
}

fn node(setup: &Setup, square: Square, id: String, place: Point) -> AttributedNode {
    let mut attributes: Attributes = vec![
        ("name", square.to_string().into()),
        ("file", square.file.into()),
        ("rank", square.rank.into()),
        ("x", place.x.into()),
        ("y", place.y.into()),
    ];
    let mut caption = vec![id.clone()];
    let mut role = NodeRole::EmptySquare(square);
    if let Some(piece) = setup.piece_at(square) {
        attributes.push(("piece", piece.symbol.as_str().into()));
        attributes.push(("moves", piece.movement.to_string().into()));
        attributes.extend(piece.color.map(|color| ("army", color.to_string().into())));
        caption.insert(0, piece_caption(setup, piece));
        role = NodeRole::OccupiedSquare(piece.color);
    }
    AttributedNode { id, caption, place: Some(place), depth: 0, role, attributes }
}

/// A piece's chess glyph, its symbol if it has no glyph, or both if the glyph alone is ambiguous.
fn piece_caption(setup: &Setup, piece: &Piece) -> String {
    match piece.glyph() {
        Some(glyph) if setup.needs_label(piece) => format!("{glyph}{}", piece.symbol),
        Some(glyph) => glyph.to_string(),
        None => piece.symbol.clone(),
    }
}
