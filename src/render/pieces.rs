//! The pieces, as paths in a box of 100 by 100.

use super::lettering::{Lettering, Weight};
use super::tag::tag;
use crate::board::Movement;
use crate::graph::Point;
use crate::markup::Theme;
use crate::number::float;
use crate::puzzle::{Color, Piece, Setup};

/// An outline, and the lines drawn inside it.
type Silhouette = (&'static str, &'static str);

const KNIGHT: Silhouette = (
    "M26 90H82C84 62 81 34 59 21L55 8L46 19L38 11L35 25C28 31 24 42 14 56C11 62 14 67 20 69C25 70 \
     28 66 32 62C38 59 45 58 49 51C50 64 30 70 26 90Z",
    "M36 38l3 -2M61 33C70 44 73 62 72 81",
);
const ROOK: Silhouette = (
    "M22 90V80H29L33 40L26 33V14H37V23H44V14H56V23H63V14H74V33L67 40L71 80H78V90Z",
    "M37 40H63M34 80H66",
);
const BISHOP: Silhouette = (
    "M24 90V82C32 80 38 78 39 70C22 58 30 36 46 24A8 8 0 1 1 54 24C70 36 78 58 61 70C62 78 68 80 \
     76 82V90Z",
    "M42 70H58M56 39L47 52",
);
const QUEEN: Silhouette =
    ("M25 90L28 72L10 28L32 50L32 17L44 46L50 9L56 46L68 17L68 50L90 28L72 72L75 90Z", "M33 75H67");
const KING: Silhouette = (
    "M26 90L28 72C6 52 18 28 45 40V28H37V18H45V8H55V18H63V28H55V40C82 28 94 52 72 72L74 90Z",
    "M33 75H67M50 48V66",
);
const STONE: Silhouette =
    ("M18 88L11 60L27 31L56 21L80 37L89 66L80 88Z", "M34 42L44 60L36 76M44 60L70 56");
/// Leapers with no shape of their own are discs that show their legs.
const DISC: Silhouette = ("M12 52a38 38 0 1 0 76 0a38 38 0 1 0 -76 0Z", "");

fn inks(piece: &Piece) -> (Theme, Theme) {
    (
        Theme::piece(piece.color),
        if piece.color == Some(Color::Black) { Theme::PAPER } else { Theme::INK },
    )
}

fn body(piece: &Piece, stroke: f64, lettering: &mut Lettering) -> String {
    let (outline, details) = match piece.movement {
        Movement::KNIGHT => KNIGHT,
        Movement::ROOK => ROOK,
        Movement::BISHOP => BISHOP,
        Movement::QUEEN => QUEEN,
        Movement::KING => KING,
        Movement::FIXED => STONE,
        _ => DISC,
    };
    let (fill, ink) = inks(piece);
    let inside = if details.is_empty() {
        legs(piece.movement, ink, lettering)
    } else {
        tag!(
            path,
            d = details,
            fill = "none",
            stroke = ink,
            stroke_width = 4,
            stroke_linecap = "round"
        )
    };
    tag!(
        path,
        d = outline,
        fill = fill,
        stroke = Theme::INK,
        stroke_width = stroke,
        stroke_linejoin = "round"
    ) + &inside
}

/// A disc's leaps, one under the other, or of many their number.
fn legs(movement: Movement, ink: Theme, lettering: &mut Lettering) -> String {
    let leaps = movement.leaps();
    let lines: Vec<String> = match leaps.len() {
        ..=3 => leaps.iter().map(|(short, long)| format!("{short},{long}")).collect(),
        count => vec![count.to_string(), "leaps".into()],
    };
    let size = (58.0 / float(lines.len())).min(32.0);
    let top = 51.0 - size * float(lines.len() - 1) / 2.0;
    let line = |(index, text): (usize, &String)| {
        let middle = Point::new(50.0, top + size * float(index));
        lettering.centred(
            text,
            middle,
            (size, if lines.len() == 1 { 62.0 } else { 48.0 }),
            Weight::Bold,
            ink,
        )
    };
    lines.iter().enumerate().map(line).collect()
}

fn badge(piece: &Piece, middle: Point, radius: f64, lettering: &mut Lettering) -> String {
    let (fill, ink) = inks(piece);
    let text =
        lettering.centred(&piece.symbol, middle, (1.3 * radius, 1.55 * radius), Weight::Bold, ink);
    let Point { x, y } = middle;
    tag!(circle, cx = x, cy = y, r = radius, fill = fill, stroke = ink, stroke_width = 3.5) + &text
}

/// A piece as it stands on a tile of side 1 around the origin.
pub(super) fn standing(setup: &Setup, piece: &Piece, lettering: &mut Lettering) -> String {
    let drawing = match (setup.needs_label(piece), piece.glyph()) {
        (false, _) => body(piece, 4.5, lettering),
        (true, Some(_)) => {
            body(piece, 4.5, lettering) + &badge(piece, Point::new(63.0, 69.0), 26.0, lettering)
        }
        // A disc has room for its label or for its legs, and the label matters more.
        (true, None) => badge(piece, Point::new(50.0, 52.0), 38.0, lettering),
    };
    format!(r#"<g transform="translate(-.39 -.43) scale(.0068)">{drawing}</g>"#)
}

/// The mark in a tile's corner that asks for a piece, or for none. With `by_name` only that very
/// symbol will do.
pub(super) fn wanted(piece: Option<&Piece>, by_name: bool, lettering: &mut Lettering) -> String {
    let mark = match piece {
        Some(piece) if by_name => badge(piece, Point::new(50.0, 50.0), 52.0, lettering),
        Some(piece) => body(piece, 8.0, lettering),
        None => tag!(
            path,
            d = "M25 25L75 75M75 25L25 75",
            stroke = Theme::MUTED,
            stroke_width = 12,
            stroke_linecap = "round"
        ),
    };
    format!(r#"<g transform="translate(.17 -.45) scale(.0028)">{mark}</g>"#)
}
