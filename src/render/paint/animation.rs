//! Paints a solution as an animation.
//!
//! The first frame shows the start. Each move then takes a few frames, in which its piece glides
//! from one square to the other in every panel at once, and the status line counts the moves.

use std::io;

use itertools::Itertools;

use super::board::paint_all_but_pieces;
use super::canvas::Canvas;
use super::drawing::{AnimationFrame, Backdrop, SvgDrawing, SvgFragment};
use super::squares::accent_border_in;
use crate::number::{fit, whole};
use crate::palette::Rgb;
use crate::puzzle::{Kind, Metric};
use crate::render::content::{LineStyle, NodePair, PiecesBySquare};
use crate::render::layout::{Font, Scene, TextLine};

/// The share of its way that a piece has come in each frame of a move. It starts and stops gently.
const PROGRESS: [f64; 5] = [0.12, 0.36, 0.64, 0.88, 1.0];

// How long a frame stays at the usual speed, in hundredths of a second.
const DELAY_IN_FLIGHT: u16 = 5;
const DELAY_WITHIN_WALK: u16 = 14;
const DELAY_AFTER_WALK: u16 = 55;
const DELAY_AT_START_AND_END: u16 = 220;
/// Browsers replace any shorter delay by a much longer one.
const MIN_DELAY: u16 = 2;

pub(super) fn backdrop(scene: &Scene) -> Backdrop {
    let mut canvas = Canvas::new(scene);
    paint_all_but_pieces(&mut canvas, &[]);
    let usual_colors = [
        Rgb::PAPER,
        Rgb::INK,
        Rgb::MUTED,
        Rgb::EDGE,
        Rgb::LIGHT_SQUARE,
        Rgb::DARK_SQUARE,
        Rgb::ACCENT,
        Rgb::YELLOW,
    ];
    let line_colors = LineStyle::SERIES.map(|style| style.color);
    let colors = usual_colors.into_iter().chain(line_colors).unique().collect();
    Backdrop { drawing: canvas.finish(), colors }
}

pub(super) fn frames(
    scene: &Scene,
    show: &mut dyn FnMut(AnimationFrame) -> io::Result<()>,
) -> io::Result<()> {
    let content = &scene.content;
    let speed = content.options.speed.unwrap_or(1.0);
    let mut show = |drawing: SvgDrawing, usual_delay: u16| {
        let delay: u16 = fit(whole((f64::from(usual_delay) / speed).round()));
        show(AnimationFrame { drawing, delay: delay.max(MIN_DELAY) })
    };
    let mut position = content.first_position();
    show(first_frame(scene, &position), DELAY_AT_START_AND_END)?;

    let shares = progress_at_speed(speed);
    let walks = content.walks().count();
    let mut move_number = 0;
    for (walk, walk_number) in content.walks().zip(1..) {
        for (index, &(from, to)) in walk.iter().enumerate() {
            move_number += 1;
            let Some(kind) = position[from].take() else {
                unreachable!("the solution has been replayed")
            };
            let counter = counter(scene, move_number, walk_number, walks);
            let delay_on_landing = if move_number == content.moves().len() {
                DELAY_AT_START_AND_END
            } else if index + 1 == walk.len() {
                DELAY_AFTER_WALK
            } else {
                DELAY_WITHIN_WALK
            };
            for &share in &shares {
                let mover = MovingPiece { kind, ends: (from, to), share };
                let delay = if share < 1.0 { DELAY_IN_FLIGHT } else { delay_on_landing };
                show(frame_of_move(scene, &position, &mover, &counter), delay)?;
            }
            position[to] = Some(kind);
        }
    }
    Ok(())
}

/// The entries of [`PROGRESS`] that get a frame. At a high speed, frames would be shorter than
/// [`MIN_DELAY`], so some are skipped. The landing never is.
fn progress_at_speed(speed: f64) -> Vec<f64> {
    let skipped_between_frames = whole(speed * f64::from(MIN_DELAY) / f64::from(DELAY_IN_FLIGHT));
    PROGRESS.into_iter().rev().step_by(skipped_between_frames + 1).rev().collect()
}

/// The status line during a move, such as "Move 3 of 16   a1-b3". Under the metric of plays it
/// counts the walks too. Both numbers count from 1.
fn counter(scene: &Scene, move_number: usize, walk_number: usize, walks: usize) -> TextLine {
    let content = &scene.content;
    let (from, to) = content.moves()[move_number - 1];
    let (from, to) = (&content.labels[from], &content.labels[to]);
    let mut text = format!("Move {move_number} of {}   {from}-{to}", content.moves().len());
    if content.setup.rules.metric == Metric::Plays {
        text = format!("Play {walk_number} of {walks}   {text}");
    }
    let size = 1.2 * scene.status.size;
    TextLine { text, size, font: Font::Bold, color: Rgb::INK, ..scene.status }
}

fn first_frame(scene: &Scene, position: &PiecesBySquare) -> SvgDrawing {
    let mut canvas = Canvas::new(scene);
    for panel in &scene.panels {
        canvas.add_pieces(panel, position);
    }
    canvas.add_text(&scene.status);
    canvas.finish()
}

struct MovingPiece {
    kind: Kind,
    ends: NodePair,
    /// The share of its way that the piece has come, from 0 to 1.
    share: f64,
}

/// A border on the two squares of the move, the pieces that are `standing`, and the moving piece.
fn frame_of_move(
    scene: &Scene,
    standing: &PiecesBySquare,
    mover: &MovingPiece,
    counter: &TextLine,
) -> SvgDrawing {
    let MovingPiece { kind, ends: (from, to), share } = *mover;
    let mut canvas = Canvas::new(scene);
    for panel in &scene.panels {
        let (start, end) = (panel.places[from], panel.places[to]);
        let border = accent_border_in(panel, 0.05);
        canvas.add(
            panel,
            [start, end].map(|place| SvgFragment::moved_to_tile(panel, place, &border)),
        );
        canvas.add_pieces(panel, standing);
        canvas.add_piece(panel, kind, start * (1.0 - share) + end * share);
    }
    canvas.add_text(counter);
    canvas.finish()
}
