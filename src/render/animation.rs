//! The solution as the frames of a GIF.

use std::io::{self, Write};

use super::edges;
use super::lettering::Weight;
use super::reel::Reel;
use super::scene::{Line, Scene};
use super::svg::Canvas;
use crate::limits::Budget;
use crate::markup::Theme;
use crate::number::{fit, whole};
use crate::puzzle::Metric;

/// How far a piece has come in each frame of a move.
const SHARES: [f64; 5] = [0.12, 0.36, 0.64, 0.88, 1.0];
/// Delays, in hundredths of a second.
const IN_FLIGHT: u16 = 5;
const MID_WALK: u16 = 14;
const AFTER_WALK: u16 = 55;
const AT_THE_ENDS: u16 = 220;
/// Browsers slow any shorter delay right down.
const SHORTEST: u16 = 2;

pub(super) fn write(
    scene: &Scene,
    scale: Option<f64>,
    budget: &Budget,
    out: &mut dyn Write,
) -> io::Result<()> {
    let story = &scene.story;
    if let Some(levels) = &story.levels {
        return levels.animate(scene, budget, out);
    }
    let mut backdrop = Canvas::new(scene);
    backdrop.backdrop(&[]);
    let inks = Theme::ALL.into_iter().chain(edges::STYLES[1..].iter().map(|style| style.ink));
    let mut reel = Reel::new(&backdrop.finish(), &inks.collect::<Vec<_>>(), scale, budget, out)?;
    let speed = story.options.speed.unwrap_or(1.0);
    let timed = |delay: u16| fit::<u16, _>(whole((f64::from(delay) / speed).round())).max(SHORTEST);
    // Frames that would be too short are left out.
    let shares =
        SHARES.iter().rev().step_by(whole(speed * f64::from(SHORTEST) / f64::from(IN_FLIGHT)) + 1);
    let mut occupants = story.start();
    let mut opening = Canvas::new(scene);
    for panel in &scene.panels {
        opening.pieces(panel, &occupants);
    }
    opening.line(&scene.status);
    reel.add(opening.finish(), timed(AT_THE_ENDS))?;

    let plays = story.walks().count();
    let moves = story.walks().enumerate().flat_map(|(play, walk)| {
        walk.iter().enumerate().map(move |(index, &step)| (play, step, index + 1 == walk.len()))
    });
    for (index, (play, step, ends_walk)) in moves.enumerate() {
        let Some(kind) = occupants[step.0].take() else {
            unreachable!("the solution has been replayed")
        };
        let play = if story.setup.rules.metric == Metric::Plays {
            format!("Play {} of {plays}   ", play + 1)
        } else {
            String::new()
        };
        let text = format!(
            "{play}Move {} of {}   {}-{}",
            index + 1,
            story.moves.len(),
            story.labels[step.0],
            story.labels[step.1]
        );
        let size = 1.2 * scene.status.size;
        let counter = Line { text, size, weight: Weight::Bold, ink: Theme::INK, ..scene.status };
        for &share in shares.clone().rev() {
            let pause = if index + 1 == story.moves.len() {
                AT_THE_ENDS
            } else if ends_walk {
                AFTER_WALK
            } else {
                MID_WALK
            };
            let mut frame = Canvas::new(scene);
            for panel in &scene.panels {
                frame.highlight(panel, step);
                frame.pieces(panel, &occupants);
                frame.moving(panel, kind, step, share);
            }
            frame.line(&counter);
            reel.add(frame.finish(), timed(if share < 1.0 { IN_FLIGHT } else { pause }))?;
        }
        occupants[step.1] = Some(kind);
    }
    reel.finish()
}
