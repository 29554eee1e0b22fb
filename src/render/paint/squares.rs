//! The tiles, and what is written on them: the squares' names, and what the goal asks of them.

use itertools::Itertools;

use super::canvas::Canvas;
use super::drawing::SvgFragment;
use super::lettering::{LabelStyle, Lettering};
use super::pieces::GoalMark;
use super::svg::{element, rounded, translated};
use crate::board::{Board, Square, file_name};
use crate::graph::Point;
use crate::number::float;
use crate::palette::Rgb;
use crate::puzzle::Goal;
use crate::render::content::{PictureContent, Subject};
use crate::render::layout::{Font, Panel, PanelKind, VERTEX_NAME_WIDTH};

/// The nodes of a graph have round corners, which sets them apart from the squares of a board.
pub(crate) const NODE_CORNER_RADIUS: f64 = 0.2;
/// If the goal places more pieces than this, none of its squares is highlighted.
const MAX_TARGETS: usize = 3;

/// Where the name of a square is written.
#[derive(Clone, Copy)]
pub(crate) enum NamePlacement {
    /// Below the piece, or in the middle of the tile if the board has no pieces.
    Usual,
    /// On a small patch that hides any edges which pass under it.
    OverEdges,
    /// The square's name is left out.
    Nowhere,
}

fn corner_radius(panel: &Panel) -> f64 {
    if panel.kind == PanelKind::Graph { NODE_CORNER_RADIUS } else { 0.0 }
}

/// Adds a tile for each square, light or dark as on a chessboard, and highlights the [`targets`].
pub(super) fn add_tiles(canvas: &mut Canvas<'_>, panel: &Panel) {
    let outline = if panel.kind == PanelKind::Graph {
        format!(r#" rx="{NODE_CORNER_RADIUS}" stroke="{}" stroke-width=".025""#, Rgb::EDGE)
    } else {
        String::new()
    };
    let targets = targets(canvas.content);
    let tile = |(&place, &square): (&Point, &Square)| {
        let Point { x, y } = place - Point::new(0.5, 0.5);
        let fill = Rgb::of_square(&canvas.content.setup.board, square);
        let mut svg =
            format!(r#"<rect x="{x:.3}" y="{y:.3}" width="1" height="1" fill="{fill}"{outline}/>"#);
        if targets.contains(&square) {
            svg += &translated(place, &target_highlight(panel));
        }
        SvgFragment::within_tile(panel, place, svg)
    };
    canvas.add(panel, panel.places.iter().zip(&canvas.content.squares).map(tile));
}

/// The sides of a board's square that border on a hole or on the outside, as the commands of an SVG
/// path. `place` is the middle of the square's tile.
pub(crate) fn outer_sides(board: &Board, square: Square, place: Point) -> String {
    let side = |(files, ranks, corner, line): (i64, i64, Point, &str)| {
        let is_outer = !board.contains(Square::new(square.file + files, square.rank + ranks));
        let Point { x, y } = place + corner;
        is_outer.then(|| format!("M{} {}{line}", rounded(x), rounded(y)))
    };
    let sides = [
        (0, 1, Point::new(-0.5, -0.5), "h1"),
        (0, -1, Point::new(-0.5, 0.5), "h1"),
        (-1, 0, Point::new(-0.5, -0.5), "v1"),
        (1, 0, Point::new(0.5, -0.5), "v1"),
    ];
    sides.into_iter().filter_map(side).collect()
}

/// Adds a line round the board and its holes, which would otherwise look like light squares.
pub(super) fn add_outline(canvas: &mut Canvas<'_>, panel: &Panel) {
    let content = canvas.content;
    let outline = |(&place, &square): (&Point, &Square)| {
        let sides = outer_sides(&content.setup.board, square, place);
        (!sides.is_empty()).then(|| {
            let svg = element!(
                path,
                d = sides,
                stroke = Rgb::MUTED,
                stroke_width = 0.035,
                stroke_linecap = "square"
            );
            SvgFragment::within_tile(panel, place, svg)
        })
    };
    canvas.add(panel, panel.places.iter().zip(&content.squares).filter_map(outline));
}

/// The goal's squares, if they are few enough to stand out. That is so if the goal places one
/// piece, or places up to three that are fewer than half of all pieces.
pub(crate) fn targets(content: &PictureContent) -> Vec<Square> {
    let placed = content.marked_goal().map(Goal::placed).unwrap_or_default();
    let are_few_among_many =
        placed.len() <= MAX_TARGETS && 2 * placed.len() < content.setup.start.len();
    if placed.len() == 1 || are_few_among_many { placed.into_keys().collect() } else { Vec::new() }
}

/// A yellow tile with a dashed rim.
fn target_highlight(panel: &Panel) -> String {
    element!(
        rect,
        x = -0.495,
        y = -0.495,
        width = 0.99,
        height = 0.99,
        rx = corner_radius(panel),
        fill = Rgb::YELLOW,
        stroke = Rgb::INK,
        stroke_width = 0.04,
        stroke_dasharray = ".14 .09"
    )
}

/// A border in the accent colour that follows the shape of this panel's tiles.
pub(super) fn accent_border_in(panel: &Panel, line_width: f64) -> String {
    accent_border(line_width, corner_radius(panel))
}

/// A border in the accent colour, just inside the sides of a tile around the origin.
pub(super) fn accent_border(line_width: f64, corner_radius: f64) -> String {
    let (corner, side) = (rounded(line_width / 2.0 - 0.5), rounded(1.0 - line_width));
    element!(
        rect,
        x = corner,
        y = corner,
        width = side,
        height = side,
        rx = corner_radius,
        fill = "none",
        stroke = Rgb::ACCENT,
        stroke_width = line_width
    )
}

/// Where the edges of an overlay meet on a tile. If the board has pieces, that is below the piece,
/// which would otherwise hide the edges' ends.
pub(super) fn edge_meeting_point(content: &PictureContent) -> Point {
    Point::new(0.0, if content.setup.start.is_empty() { 0.0 } else { 0.33 })
}

/// The dot at the [`edge_meeting_point`] of a tile around the origin.
pub(crate) fn edge_dot(content: &PictureContent) -> String {
    element!(circle, cy = edge_meeting_point(content).y, r = 0.075, fill = Rgb::INK)
}

/// Adds each square's name and goal mark.
pub(super) fn add_names_and_goal_marks(
    canvas: &mut Canvas<'_>,
    panel: &Panel,
    placement: NamePlacement,
) {
    let write = |(index, &place): (usize, &Point)| {
        let svg = name_and_goal_mark(canvas.content, index, placement, &mut canvas.lettering);
        SvgFragment::moved_to_tile(panel, place, &svg)
    };
    let fragments = panel.places.iter().enumerate().map(write).collect_vec();
    canvas.add(panel, fragments);
}

/// What is written on the square with this index, for a tile around the origin.
pub(crate) fn name_and_goal_mark(
    content: &PictureContent,
    index: usize,
    placement: NamePlacement,
    lettering: &mut Lettering,
) -> String {
    let placement = if content.options.hidden.names { NamePlacement::Nowhere } else { placement };
    let name = name(content, index, placement, lettering);
    match goal_mark(content, content.squares[index]) {
        Some(mark) => name + &mark.svg(lettering),
        None => name,
    }
}

fn name(
    content: &PictureContent,
    index: usize,
    placement: NamePlacement,
    lettering: &mut Lettering,
) -> String {
    const ON_BARE_TILE: LabelStyle =
        LabelStyle { size: 0.3, max_width: 0.7, font: Font::Regular, color: Rgb::INK };
    const BELOW_PIECE: LabelStyle = LabelStyle { size: 0.23, ..ON_BARE_TILE };
    const ON_DISC: LabelStyle = LabelStyle { size: 0.27, max_width: 0.42, ..ON_BARE_TILE };
    const IN_CORNER: LabelStyle = LabelStyle { size: 0.2, max_width: 0.26, ..ON_BARE_TILE };

    let (square, text) = (content.squares[index], &content.labels[index]);
    let middle = Point::default();
    let disc = |fill: Rgb, rim: Rgb| {
        element!(circle, r = 0.25, fill = fill, stroke = rim, stroke_width = 0.03)
    };
    let board = &content.setup.board;
    let fitted = |style: LabelStyle| fitted_to_names(content, style);
    let below_piece = Point::new(0.0, 0.345);
    if let Subject::Tour { given_squares } = &content.subject {
        let fill = if given_squares.contains(&square) { Rgb::YELLOW } else { Rgb::PAPER };
        let step = disc(fill, Rgb::ACCENT) + &lettering.label(text, middle, ON_DISC);
        if !board.is_graph() {
            return step;
        }
        // A vertex cannot be told by where it stands, so it keeps its name.
        let name = lettering.label(&board.name(square), below_piece, fitted(BELOW_PIECE));
        return translated(Point::new(0.0, -0.12), &step) + &name;
    }
    let has_pieces = !content.setup.start.is_empty();
    match placement {
        NamePlacement::Nowhere => String::new(),
        NamePlacement::Usual if has_pieces => {
            lettering.label(text, below_piece, fitted(BELOW_PIECE))
        }
        NamePlacement::Usual => lettering.label(text, middle, fitted(ON_BARE_TILE)),
        // The edges meet below the piece, so the name moves aside into the bottom left corner.
        NamePlacement::OverEdges if has_pieces => {
            let fill = Rgb::of_square(&content.setup.board, square);
            let patch =
                element!(rect, x = -0.43, y = 0.23, width = 0.27, height = 0.2, fill = fill);
            patch + &lettering.label(text, Point::new(-0.295, 0.33), IN_CORNER)
        }
        NamePlacement::OverEdges => {
            disc(Rgb::PAPER, Rgb::INK) + &lettering.label(text, middle, ON_DISC)
        }
    }
}

/// The style for the names of a graph's vertices. They may be long, so they get the tile's whole
/// width, and one size that suits most of them.
pub(super) fn fitted_to_names(content: &PictureContent, style: LabelStyle) -> LabelStyle {
    /// The usual width of a character, as a share of the text's size.
    const CHARACTER_WIDTH: f64 = 0.55;
    /// One very long name is made smaller by itself, rather than make all others as small.
    const LEAST_SIZE: f64 = 0.12;
    if !content.setup.board.is_graph() {
        return style;
    }
    let fitting_size = VERTEX_NAME_WIDTH / (CHARACTER_WIDTH * float(content.longest_name));
    LabelStyle {
        size: fitting_size.clamp(LEAST_SIZE, style.size),
        max_width: VERTEX_NAME_WIDTH,
        ..style
    }
}

fn goal_mark(content: &PictureContent, square: Square) -> Option<GoalMark<'_>> {
    let goal = content.marked_goal()?;
    let Some(kind) = *goal.wanted.get(&square)? else {
        // If the goal speaks of every square, it goes without saying that unmarked ones end empty.
        let leaves_squares_open = goal.wanted.len() < content.squares.len();
        return leaves_squares_open.then_some(GoalMark::Empty);
    };
    let piece = content.setup.piece(kind);
    let accepted_kinds = goal.alike.iter().filter(|&&other| other == goal.alike[kind.0]).count();
    Some(if content.setup.shows_symbol(piece) && accepted_kinds == 1 {
        GoalMark::Exactly(piece)
    } else {
        GoalMark::AnyLike(piece)
    })
}

/// Adds the files' letters below a board and the ranks' numbers to its left. An overlay has these
/// instead of a name on each square, because no edge can run through them there.
pub(super) fn add_coordinates(canvas: &mut Canvas<'_>, panel: &Panel) {
    const TEXT_SIZE_IN_PIXELS: f64 = 15.0;
    const DISTANCE_IN_PIXELS: f64 = 14.0;
    let distance = DISTANCE_IN_PIXELS / panel.tile_size;
    let style = LabelStyle {
        size: TEXT_SIZE_IN_PIXELS / panel.tile_size,
        max_width: 1.6 * DISTANCE_IN_PIXELS / panel.tile_size,
        font: Font::Regular,
        color: Rgb::INK,
    };
    let squares = canvas.content.squares.iter().zip(&panel.places);
    let files = squares.clone().unique_by(|(square, _)| square.file).map(|(square, place)| {
        (file_name(square.file), Point::new(place.x, panel.size.y + distance))
    });
    let ranks = squares
        .unique_by(|(square, _)| square.rank)
        .map(|(square, place)| (square.rank.to_string(), Point::new(-distance, place.y)));
    let write = |(text, place): (String, Point)| {
        SvgFragment::within_tile(panel, place, canvas.lettering.label(&text, place, style))
    };
    let fragments = files.chain(ranks).map(write).collect_vec();
    canvas.add(panel, fragments);
}
