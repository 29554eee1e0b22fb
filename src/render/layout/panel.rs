//! A panel: one view of the board or of the graph, with a place for each square. It is measured
//! in *tiles*. A tile is what is drawn for one square of the board, or for one node of the graph.

use super::font::Font;
use crate::board::{Adjacency, Square};
use crate::error::Error;
use crate::graph::{Point, at_origin, extent, given_or_untangled};
use crate::number::float;
use crate::render::content::{PictureContent, Subject};

/// The least side of a tile, in pixels. Labels must stay legible, so a large board makes a large
/// picture rather than small tiles.
const MIN_TILE_SIZE: f64 = 42.0;
const MAX_BOARD_TILE_SIZE: f64 = 84.0;
const MAX_GRAPH_TILE_SIZE: f64 = 66.0;
/// How much of its tile's width the name of a vertex may take.
pub(crate) const VERTEX_NAME_WIDTH: f64 = 0.86;
/// The side of a node, as a share of the least distance between two nodes of a graph.
const NODE_SHARE: f64 = 0.74;
/// Given positions leave less room for edges than an untangled layout does.
const PLACED_NODE_SHARE: f64 = 0.6;
/// Nodes are smaller in an argument, which needs room on the edges for arrows and numbers.
const ANNOTATED_NODE_SHARE: f64 = 0.52;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PanelKind {
    /// The board.
    Board,
    /// The board, with the edges of the move graph over it.
    Overlay,
    /// The untangled move graph.
    Graph,
    /// The chart of positions. It has no tiles, so it is measured in pixels.
    Chart,
}

#[derive(Debug, Clone)]
pub(crate) struct Panel {
    pub kind: PanelKind,
    /// The middle of each square, in tiles from the panel's top left corner.
    pub places: Vec<Point>,
    /// The width and height, in tiles.
    pub size: Point,
    /// The side of a tile, in pixels.
    pub tile_size: f64,
    /// The top left corner on the page, in pixels.
    pub corner: Point,
}

/// The least side of a graph's tile in pixels. It is larger if that keeps long names legible.
pub(super) fn least_graph_tile_size(content: &PictureContent) -> f64 {
    const LEGIBLE_TEXT_SIZE: f64 = 11.0;
    const MAX_TILE_SIZE_FOR_NAMES: f64 = 130.0;
    let board = &content.setup.board;
    let names =
        content.squares.iter().map(|&square| board.bare_label(square, content.options.labels));
    let widest = names.map(|name| Font::Regular.width(&name)).fold(0.0, f64::max);
    let fitting_size = widest * LEGIBLE_TEXT_SIZE / VERTEX_NAME_WIDTH;
    fitting_size.clamp(MIN_TILE_SIZE, MAX_TILE_SIZE_FOR_NAMES).floor()
}

impl Panel {
    /// The board, in about as many pixels as `room` has.
    pub(super) fn board(content: &PictureContent, room: Point) -> Self {
        // Ranks count upwards, but `y` grows downwards.
        let place = |square: &Square| Point::new(float(square.file), -float(square.rank));
        let places = content.squares.iter().map(place).collect();
        Self::fitted(PanelKind::Board, places, room, MAX_BOARD_TILE_SIZE)
    }

    /// The board with its edges, in about as many pixels as `room` has.
    pub(super) fn overlay(content: &PictureContent, room: Point) -> Self {
        Self { kind: PanelKind::Overlay, ..Self::board(content, room) }
    }

    /// The graph: untangled, or with its vertices where its author has put them.
    pub(super) fn graph(content: &PictureContent) -> Result<Self, Error> {
        let (node_share, room) = match content.subject {
            Subject::Argument { .. } => (ANNOTATED_NODE_SHARE, Point::new(1060.0, 640.0)),
            _ if content.setup.board.given_places().is_some() => {
                (PLACED_NODE_SHARE, Point::new(900.0, 640.0))
            }
            _ => (NODE_SHARE, Point::new(900.0, 640.0)),
        };
        let board = &content.setup.board;
        let graph =
            Adjacency::from_edges(content.squares.len(), board.joint_edges(&content.movements));
        let points = given_or_untangled(board, &graph)?;
        // The nearest two points are about 1 apart. A tile's side is 1, so they are spread out.
        let places = points.into_iter().map(|point| point * (1.0 / node_share)).collect();
        let panel = Self::fitted(PanelKind::Graph, places, room, MAX_GRAPH_TILE_SIZE);
        Ok(Self { tile_size: panel.tile_size.max(least_graph_tile_size(content)), ..panel })
    }

    /// A panel just around a tile at each of `places`. Its tiles are as large as `room` allows,
    /// within their limits. It stands at the page's corner until it is given a place.
    fn fitted(kind: PanelKind, places: Vec<Point>, room: Point, max_tile_size: f64) -> Self {
        let places = at_origin(places);
        let size = extent(&places) + Point::new(1.0, 1.0);
        let fitting_size = (room.x / size.x).min(room.y / size.y);
        Self {
            kind,
            places: places.into_iter().map(|place| place + Point::new(0.5, 0.5)).collect(),
            size,
            tile_size: fitting_size.clamp(MIN_TILE_SIZE, max_tile_size).floor(),
            corner: Point::default(),
        }
    }

    /// Whether the squares stand where they do on the board.
    pub fn shows_board(&self) -> bool {
        matches!(self.kind, PanelKind::Board | PanelKind::Overlay)
    }

    pub(super) fn size_in_pixels(&self) -> Point {
        self.size * self.tile_size
    }

    /// Where a place in the panel is on the page.
    pub fn on_page(&self, place: Point) -> Point {
        self.corner + place * self.tile_size
    }
}
