//! Builds the attributed graph of a board: a node for each square, and an edge for each move.

use petgraph::visit::EdgeRef;

use super::graph::{AttributedEdge, AttributedGraph, AttributedNode, Attributes, NodeRole};
use super::options::Layout;
use crate::board::{Adjacency, Board, Labels, MoveGraph, Square};
use crate::error::Error;
use crate::graph::{Point, given_or_untangled, untangled_on};
use crate::number::float;
use crate::palette::Rgb;
use crate::puzzle::{Piece, Puzzle, Setup};

const MAX_SQUARES: usize = 250_000;
/// A graph without positions has no layout of its own. Up to this size it is untangled without
/// being asked, as that is quick.
const MAX_QUICKLY_UNTANGLED: usize = 300;

pub(super) fn build(
    setup: &Setup,
    layout: Layout,
    labels: Labels,
) -> Result<AttributedGraph, Error> {
    setup.board.check_size(MAX_SQUARES, "an export")?;
    let graph = setup.move_graph()?;
    let board = &setup.board;
    let places = places(board, &graph, layout)?;
    // A graph's own positions are kept in its attributes as they were given.
    let given = board.given_places().filter(|_| layout == Layout::Board);
    let nodes = board.squares().enumerate().map(|(index, square)| {
        let place = places.get(index).copied();
        let coordinates = given.as_ref().map(|given| given[index]).or(place.map(|it| [it.x, it.y]));
        AttributedNode { place, ..node(setup, square, labels, coordinates) }
    });
    let edges = graph.edge_references().map(|edge| AttributedEdge {
        ends: [edge.source().index(), edge.target().index()],
        is_on_solution: false,
        attributes: Attributes::new(),
    });
    Ok(AttributedGraph {
        title: setup.title.clone(),
        is_directed: false,
        has_users_names: board.is_graph(),
        nodes: nodes.collect(),
        edges: edges.collect(),
    })
}

/// Where a drawing should put each square. The list is empty for a large graph without positions.
fn places(board: &Board, graph: &MoveGraph, layout: Layout) -> Result<Vec<Point>, Error> {
    let has_quick_layout = || {
        let most = if board.given_places().is_some() {
            Puzzle::MAX_SQUARES
        } else {
            MAX_QUICKLY_UNTANGLED
        };
        board.square_count() <= most
    };
    Ok(match layout {
        Layout::Untangled => as_on_board(untangled_on(board, &Adjacency::of(graph))?),
        Layout::Board if !board.is_graph() => board
            .squares()
            .map(|square| Point::new(float(square.file), float(square.rank)))
            .collect(),
        Layout::Board if has_quick_layout() => {
            as_on_board(given_or_untangled(board, &Adjacency::of(graph))?)
        }
        Layout::Board => Vec::new(),
    })
}

/// A layout in the coordinates of a board: counted from 1, with `y` growing upwards.
fn as_on_board(points: Vec<Point>) -> Vec<Point> {
    let bottom = points.iter().map(|point| point.y).fold(0.0, f64::max);
    let rounded = |coordinate: f64| (coordinate * 1000.0).round() / 1000.0;
    let place = |point: Point| Point::new(rounded(point.x + 1.0), rounded(bottom - point.y + 1.0));
    points.into_iter().map(place).collect()
}

/// The node of a square, as yet without its place.
fn node(
    setup: &Setup,
    square: Square,
    labels: Labels,
    coordinates: Option<[f64; 2]>,
) -> AttributedNode {
    let board = &setup.board;
    let id = board.bare_label(square, labels);
    let mut attributes: Attributes = vec![("name", board.name(square).into())];
    if !board.is_graph() {
        attributes.extend([("file", square.file.into()), ("rank", square.rank.into())]);
    }
    if let Some([x, y]) = coordinates {
        attributes.extend([("x", x.into()), ("y", y.into())]);
    }
    let mut caption = vec![id.clone()];
    let mut role = NodeRole::EmptySquare(Rgb::of_square(board, square));
    if let Some(piece) = setup.piece_at(square) {
        attributes.push(("piece", piece.symbol.as_str().into()));
        attributes.push(("moves", piece.movement.to_string().into()));
        attributes.extend(piece.color.map(|color| ("army", color.to_string().into())));
        caption.insert(0, piece_caption(setup, piece));
        role = NodeRole::OccupiedSquare(piece.color);
    }
    AttributedNode { id, caption, place: None, depth: 0, role, attributes }
}

/// A piece's chess glyph, its symbol if it has no glyph, or both if the glyph alone is ambiguous.
fn piece_caption(setup: &Setup, piece: &Piece) -> String {
    match piece.glyph() {
        Some(glyph) if setup.needs_label(piece) => format!("{glyph}{}", piece.symbol),
        Some(glyph) => glyph.to_string(),
        None => piece.symbol.clone(),
    }
}
