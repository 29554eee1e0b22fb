//! The shapes of the pieces.
//!
//! Each piece is drawn in a box of 100 by 100, and then scaled to stand on a tile, or to be the
//! small mark of the goal in a tile's corner. Chess pieces have their usual shapes, a piece that
//! never moves is a stone, and any other piece is a round *token*, usually with its symbol on it.
//! If two kinds of chess piece would look the same, each gets a *badge*: a circle with its symbol.

use super::lettering::{LabelStyle, Lettering};
use super::svg::element;
use crate::board::Movement;
use crate::graph::Point;
use crate::palette::Rgb;
use crate::puzzle::{Piece, Setup};
use crate::render::layout::Font;

/// A piece's shape, as the commands of two SVG paths.
struct PieceShape {
    outline: &'static str,
    /// The lines inside the outline.
    details: &'static str,
}

const KNIGHT: PieceShape = PieceShape {
    outline: "M26 90H82C84 62 81 34 59 21L55 8L46 19L38 11L35 25C28 31 24 42 14 56C11 62 14 67 20 \
              69C25 70 28 66 32 62C38 59 45 58 49 51C50 64 30 70 26 90Z",
    details: "M36 38l3 -2M61 33C70 44 73 62 72 81",
};
const ROOK: PieceShape = PieceShape {
    outline: "M22 90V80H29L33 40L26 33V14H37V23H44V14H56V23H63V14H74V33L67 40L71 80H78V90Z",
    details: "M37 40H63M34 80H66",
};
const BISHOP: PieceShape = PieceShape {
    outline: "M24 90V82C32 80 38 78 39 70C22 58 30 36 46 24A8 8 0 1 1 54 24C70 36 78 58 61 70C62 \
              78 68 80 76 82V90Z",
    details: "M42 70H58M56 39L47 52",
};
const QUEEN: PieceShape = PieceShape {
    outline: "M25 90L28 72L10 28L32 50L32 17L44 46L50 9L56 46L68 17L68 50L90 28L72 72L75 90Z",
    details: "M33 75H67",
};
const KING: PieceShape = PieceShape {
    outline: "M26 90L28 72C6 52 18 28 45 40V28H37V18H45V8H55V18H63V28H55V40C82 28 94 52 72 72L74 \
              90Z",
    details: "M33 75H67M50 48V66",
};
const STONE: PieceShape = PieceShape {
    outline: "M18 88L11 60L27 31L56 21L80 37L89 66L80 88Z",
    details: "M34 42L44 60L36 76M44 60L70 56",
};
const TOKEN: PieceShape = PieceShape {
    outline: "M12 52a38 38 0 1 0 76 0a38 38 0 1 0 -76 0Z",
    details: "M25 52a25 25 0 1 0 50 0a25 25 0 1 0 -50 0Z",
};

const OUTLINE_WIDTH: f64 = 4.5;
/// A goal mark is so small that it needs a heavier outline.
const GOAL_MARK_OUTLINE_WIDTH: f64 = 8.0;

/// What the mark in the corner of a tile asks for.
#[derive(Clone, Copy)]
pub(super) enum GoalMark<'a> {
    /// No piece. The mark is a cross.
    Empty,
    /// Any piece that looks like this one. The mark is the piece's shape.
    AnyLike(&'a Piece),
    /// This very kind of piece, which is known by its symbol. The mark is its badge.
    Exactly(&'a Piece),
}

impl GoalMark<'_> {
    /// The mark, in the top right corner of a tile around the origin.
    pub fn svg(self, lettering: &mut Lettering) -> String {
        let mark = match self {
            Self::Exactly(piece) => badge(piece, Point::new(50.0, 50.0), 52.0, lettering),
            Self::AnyLike(piece) => body(piece, GOAL_MARK_OUTLINE_WIDTH),
            Self::Empty => element!(
                path,
                d = "M25 25L75 75M75 25L25 75",
                stroke = Rgb::MUTED,
                stroke_width = 12,
                stroke_linecap = "round"
            ),
        };
        element!(g, transform = "translate(.17 -.45) scale(.0028)"; mark)
    }
}

/// A piece on a tile around the origin. It stands a little up and to the left, which leaves room
/// for the square's name and the goal mark.
pub(super) fn on_tile(setup: &Setup, piece: &Piece, lettering: &mut Lettering) -> String {
    let is_chess_piece = piece.glyph().is_some();
    let drawing = if !setup.shows_symbol(piece) {
        body(piece, OUTLINE_WIDTH)
    } else if is_chess_piece {
        body(piece, OUTLINE_WIDTH) + &badge(piece, Point::new(63.0, 69.0), 26.0, lettering)
    } else {
        badge(piece, Point::new(50.0, 52.0), 38.0, lettering)
    };
    element!(g, transform = "translate(-.39 -.43) scale(.0068)"; drawing)
}

/// A piece without a badge.
fn body(piece: &Piece, outline_width: f64) -> String {
    let shape = match piece.movement {
        Movement::KNIGHT => KNIGHT,
        Movement::ROOK => ROOK,
        Movement::BISHOP => BISHOP,
        Movement::QUEEN => QUEEN,
        Movement::KING => KING,
        Movement::FIXED => STONE,
        _ => TOKEN,
    };
    let outline = element!(
        path,
        d = shape.outline,
        fill = Rgb::of_piece(piece.color),
        stroke = Rgb::INK,
        stroke_width = outline_width,
        stroke_linejoin = "round"
    );
    let details = element!(
        path,
        d = shape.details,
        fill = "none",
        stroke = Rgb::on_piece(piece.color),
        stroke_width = 4,
        stroke_linecap = "round"
    );
    outline + &details
}

fn badge(piece: &Piece, middle: Point, radius: f64, lettering: &mut Lettering) -> String {
    let (fill, color) = (Rgb::of_piece(piece.color), Rgb::on_piece(piece.color));
    let Point { x, y } = middle;
    let circle = element!(
        circle,
        cx = x,
        cy = y,
        r = radius,
        fill = fill,
        stroke = color,
        stroke_width = 3.5
    );
    let style =
        LabelStyle { size: 1.3 * radius, max_width: 1.55 * radius, font: Font::Bold, color };
    circle + &lettering.label(&piece.symbol, middle, style)
}
