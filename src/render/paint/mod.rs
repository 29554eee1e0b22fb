//! Gives everything in a scene its look, by turning the scene into SVG.
//!
//! The result is an [`SvgDrawing`]: one for a still picture, and one for each frame of an
//! animation. What is painted later covers what was painted earlier.
//!
//! | Files | Their job |
//! |---|---|
//! | `svg` | single SVG elements |
//! | `drawing` | a picture as layers of such elements |
//! | `lettering` | text |
//! | `canvas` | a picture while it is being painted |
//! | `pieces`, `squares`, `lines`, `annotations` | the parts that pictures are made of |
//! | `board`, `animation`, `search`, `chart` | whole pictures |
//!
//! A *tile* is a square of the board as it is drawn. Unless a comment says otherwise, the unit of
//! length is a tile's side, and a shape's coordinates start at the centre of its tile.

mod animation;
mod annotations;
mod board;
mod canvas;
mod chart;
mod drawing;
mod lettering;
mod lines;
mod pieces;
mod search;
mod squares;
mod svg;

use std::io;

pub(crate) use canvas::Canvas;
pub(crate) use drawing::{AnimationFrame, Backdrop, BoundingBox, SvgDrawing};
pub(crate) use lettering::{Lettering, SetAsideText, TextMode};
pub(crate) use lines::{joined_sides, panel_of_edge_ends};
pub(crate) use squares::{
    NODE_CORNER_RADIUS, NamePlacement, edge_dot, name_and_goal_mark, outer_sides, targets,
};

use super::content::Subject;
use super::layout::Scene;

/// Paints a still picture.
pub(crate) fn still(scene: &Scene, text_mode: TextMode) -> SvgDrawing {
    let mut canvas = Canvas::with_text_mode(scene, text_mode);
    match &scene.content.subject {
        Subject::Search(levels) => search::paint_still(&mut canvas, levels),
        Subject::Positions(positions) => chart::paint(&mut canvas, positions),
        Subject::Board | Subject::Puzzle(_) | Subject::Argument { .. } | Subject::Tour { .. } => {
            board::paint_still(&mut canvas);
        }
    }
    canvas.finish()
}

/// Paints the part of an animation that never changes.
pub(crate) fn backdrop(scene: &Scene) -> Backdrop {
    match &scene.content.subject {
        Subject::Search(_) => search::backdrop(scene),
        _ => animation::backdrop(scene),
    }
}

/// Paints the frames of an animation, and passes each to `show` before painting the next. A frame
/// holds only what lies over the [`backdrop`].
pub(crate) fn frames(
    scene: &Scene,
    show: &mut dyn FnMut(AnimationFrame) -> io::Result<()>,
) -> io::Result<()> {
    match &scene.content.subject {
        Subject::Search(levels) => search::frames(scene, levels, show),
        _ => animation::frames(scene, show),
    }
}
