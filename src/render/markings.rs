//! What is written on the squares: their names, and what the goal asks of them.

use itertools::Itertools;

use super::lettering::{Lettering, Weight};
use super::pieces;
use super::scene::Panel;
use super::story::Story;
use super::tag::tag;
use crate::board::{Square, file_name};
use crate::graph::Point;
use crate::markup::Theme;
use crate::puzzle::Goal;

/// With more wanted squares than this, none stands out.
const MOST_TARGETS: usize = 3;

/// Where a square has its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    /// Under its piece, or in its middle if the board has none.
    Usual,
    /// Over any edges that pass, and away from the dot where its own end.
    OverEdges,
    Nowhere,
}

/// Where the edges over a board meet on each square: below the piece, if there may be one.
fn anchor(story: &Story) -> Point {
    Point::new(0.0, if story.setup.start.is_empty() { 0.0 } else { 0.33 })
}

/// The panel whose places are where its edges end.
pub(super) fn anchored(story: &Story, panel: &Panel) -> Panel {
    let offset =
        if panel.is_overlay() && !story.is_tour { anchor(story) } else { Point::default() };
    Panel { places: panel.places.iter().map(|&place| place + offset).collect(), ..panel.clone() }
}

pub(super) fn dot(story: &Story) -> String {
    tag!(circle, cy = anchor(story).y, r = 0.075, fill = Theme::INK)
}

pub(super) fn of_square(
    story: &Story,
    index: usize,
    naming: Naming,
    lettering: &mut Lettering,
) -> String {
    let square = story.squares[index];
    let goal = story.goal.as_ref().filter(|_| !story.options.hidden.goal);
    let mark = goal.and_then(|goal| goal_mark(story, goal, square, lettering));
    let naming = if story.options.hidden.names { Naming::Nowhere } else { naming };
    name(story, index, naming, lettering) + &mark.unwrap_or_default()
}

fn name(story: &Story, index: usize, naming: Naming, lettering: &mut Lettering) -> String {
    let label = &story.labels[index];
    let square = story.squares[index];
    let mut text = |x: f64, y: f64, size: f64, room: f64| {
        lettering.centred(label, Point::new(x, y), (size, room), Weight::Regular, Theme::INK)
    };
    let disc = |fill: Theme, ink: Theme| {
        tag!(circle, r = 0.25, fill = fill, stroke = ink, stroke_width = 0.03)
    };
    match (naming, story.setup.start.is_empty()) {
        _ if story.is_tour => {
            let fill = if story.given.contains(&square) { Theme::NEUTRAL } else { Theme::PAPER };
            disc(fill, Theme::ACCENT) + &text(0.0, 0.0, 0.27, 0.42)
        }
        (Naming::Nowhere, _) => String::new(),
        (Naming::Usual, true) => text(0.0, 0.0, 0.3, 0.7),
        (Naming::Usual, false) => text(0.0, 0.345, 0.23, 0.7),
        (Naming::OverEdges, true) => disc(Theme::PAPER, Theme::INK) + &text(0.0, 0.0, 0.27, 0.42),
        (Naming::OverEdges, false) => {
            let fill = Theme::square(square.is_dark());
            tag!(rect, x = -0.43, y = 0.23, width = 0.27, height = 0.2, fill = fill)
                + &text(-0.295, 0.33, 0.2, 0.26)
        }
    }
}

fn goal_mark(
    story: &Story,
    goal: &Goal,
    square: Square,
    lettering: &mut Lettering,
) -> Option<String> {
    let setup = &story.setup;
    let is_partial = goal.wanted.len() < story.squares.len();
    let wanted = *goal.wanted.get(&square).filter(|wanted| wanted.is_some() || is_partial)?;
    let by_name = wanted.is_some_and(|kind| {
        setup.needs_label(setup.piece(kind))
            && goal.alike.iter().filter(|&&other| other == goal.alike[kind.0]).count() == 1
    });
    Some(pieces::wanted(wanted.map(|kind| setup.piece(kind)), by_name, lettering))
}

/// The squares that one piece, or a few among many, must reach.
pub(super) fn targets(story: &Story) -> Vec<Square> {
    let goal = story.goal.as_ref().filter(|_| !story.options.hidden.goal);
    let placed = goal.map(Goal::placed).unwrap_or_default().into_keys().collect_vec();
    let is_heroic = placed.len() == 1
        || placed.len() <= MOST_TARGETS && 2 * placed.len() < story.setup.start.len();
    if is_heroic { placed } else { Vec::new() }
}

/// What lies on a target's tile.
pub(super) fn target(rounding: f64) -> String {
    tag!(
        rect,
        x = -0.495,
        y = -0.495,
        width = 0.99,
        height = 0.99,
        rx = rounding,
        fill = Theme::NEUTRAL,
        stroke = Theme::INK,
        stroke_width = 0.04,
        stroke_dasharray = ".14 .09"
    )
}

/// File letters under a board and rank numbers beside it, where no edge can touch them.
pub(super) fn coordinates(
    story: &Story,
    panel: &Panel,
    lettering: &mut Lettering,
) -> Vec<(Point, String)> {
    const SIZE: f64 = 15.0;
    const DISTANCE: f64 = 14.0;
    let places = story.squares.iter().zip(&panel.places);
    let files = places.clone().unique_by(|(square, _)| square.file).map(|(square, place)| {
        (Point::new(place.x, panel.size.y + DISTANCE / panel.scale), file_name(square.file))
    });
    let ranks = places.unique_by(|(square, _)| square.rank).map(|(square, place)| {
        (Point::new(-DISTANCE / panel.scale, place.y), square.rank.to_string())
    });
    let size = (SIZE / panel.scale, 1.6 * DISTANCE / panel.scale);
    let write = |(place, text): (Point, String)| {
        (place, lettering.centred(&text, place, size, Weight::Regular, Theme::INK))
    };
    files.chain(ranks).map(write).collect()
}
