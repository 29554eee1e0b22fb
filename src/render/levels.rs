//! Breadth-first search on its board: each level in a colour, and a shortest path.

use std::io::{self, Write};

use itertools::Itertools;

use super::drawing::Drawing;
use super::lettering::Weight;
use super::marks::move_arrow;
use super::reel::Reel;
use super::scene::{Line, Scene};
use super::story::Story;
use super::svg::{Canvas, at, frame, on_tile};
use super::tag::tag;
use super::{PictureFormat, PictureOptions};
use crate::board::{Notation, Square};
use crate::error::Error;
use crate::graph::{Navigator, Point};
use crate::limits::Budget;
use crate::markup::Theme;
use crate::number::{counted, fit};
use crate::puzzle::Setup;

const MAX_ANIMATED_LEVELS: usize = 200;
/// Levels take these in turn. Dark text is legible on each.
const TINTS: [Theme; 6] = [
    Theme([0xff, 0xd4, 0x3b]),
    Theme([0xff, 0xc0, 0x9f]),
    Theme([0xf3, 0xb8, 0xe0]),
    Theme([0xbf, 0xb8, 0xff]),
    Theme([0x9f, 0xd8, 0xf5]),
    Theme([0xb2, 0xea, 0xb4]),
];
/// Delays, in hundredths of a second.
const EACH_LEVEL: u16 = 130;
const EACH_STEP_BACK: u16 = 60;
const AT_THE_END: u16 = 300;

/// Squares are indices in reading order.
#[derive(Debug)]
pub(super) struct Levels {
    /// Each square's level, if the search got there.
    depths: Vec<Option<usize>>,
    /// The move that first reaches each square but the start.
    discoveries: Vec<(usize, usize)>,
    attacked: Vec<bool>,
    target: Option<usize>,
    path: Vec<usize>,
    deepest: usize,
}

pub(super) fn story(
    setup: &Setup,
    navigator: &mut Navigator,
    (from, to): (Square, Option<Square>),
    notation: Notation,
    options: PictureOptions,
) -> Result<Story, Error> {
    let board = &setup.board;
    if navigator.terrain().board() != Some(board) {
        return Err(Error::invalid(
            "the navigator is for another board",
            "draw the board that it searches",
        ));
    }
    let mut story = Story::new(setup, options)?;
    let movement = navigator.movement();
    let route = to.map(|to| navigator.route(from, to)).transpose()?.flatten();
    let path = route.and_then(|route| route.path).unwrap_or_default();
    let path = path.iter().filter_map(|&square| board.index_of(square)).collect_vec();
    // The search ends with the level that holds its target.
    let is_searched = |level: &usize| path.is_empty() || *level < path.len();
    let levels = navigator.distances(from)?.map(|level| level.map(fit).filter(is_searched));
    let mut levels = levels.collect_vec();
    for (level, &square) in path.iter().enumerate() {
        levels[square] = Some(level);
    }
    let deepest = levels.iter().flatten().copied().max().unwrap_or(0);
    if options.format == PictureFormat::Gif && deepest > MAX_ANIMATED_LEVELS {
        return Err(Error::too_large(
            format!("{deepest} levels are too many to animate; the limit is {MAX_ANIMATED_LEVELS}"),
            "draw a still picture, as .svg or .png",
        ));
    }
    let is_occupied = |square: Square| square != from && setup.start.contains_key(&square);
    let discovery = |(index, &square): (usize, &Square)| {
        let before = levels[index]?.checked_sub(1)?;
        let neighbours = setup.reach_of(movement, square, is_occupied).into_iter();
        let parent = neighbours
            .filter_map(|square| board.index_of(square))
            .find(|&other| levels[other] == Some(before))?;
        Some((parent, index))
    };
    let discoveries = story
        .squares
        .iter()
        .enumerate()
        .filter(|_| !options.format.is_still())
        .filter_map(discovery)
        .collect();
    let is_attacked = |&square: &Square| {
        !is_occupied(square) && square != from && navigator.obstacle(square).is_some()
    };
    let attacked = story.squares.iter().map(is_attacked).collect_vec();

    story.labels = story.squares.iter().map(|square| square.written(notation)).collect();
    story.title = format!("Breadth-first search from {}", from.written(notation));
    let answer = to.map(|to| match path.len() {
        0 => format!("No level holds {}, so there is no way there.", to.written(notation)),
        _ => format!(
            "The search ends at {}, after {}.",
            to.written(notation),
            counted(deepest, "move")
        ),
    });
    let method = format!(
        "Each level holds the squares that the {movement} first reaches in that many moves."
    );
    let crosses = attacked.contains(&true).then(|| "Crossed squares are attacked.".to_owned());
    story.notes = [Some(method), crosses, story.joins(), answer].into_iter().flatten().collect();
    story.movements = vec![movement];
    let target = to.and_then(|to| board.index_of(to));
    story.levels = Some(Levels { depths: levels, discoveries, attacked, target, path, deepest });
    Ok(story)
}

impl Levels {
    pub fn still(&self, scene: &Scene) -> Drawing {
        let mut canvas = Canvas::new(scene);
        canvas.page();
        self.draw(&mut canvas, scene, self.deepest, &self.steps().collect_vec(), true);
        canvas.line(&Line { text: self.summary(&scene.story), ..scene.status });
        canvas.finish()
    }

    /// A frame for each level, and then for each step of the path as it is traced back.
    pub fn animate(&self, scene: &Scene, budget: &Budget, out: &mut dyn Write) -> io::Result<()> {
        let mut page = Canvas::new(scene);
        page.page();
        let inks = [Theme::PAPER, Theme::INK, Theme::MUTED, Theme::LIGHT, Theme::ACCENT];
        let mut reel = Reel::new(&page.finish(), &[&inks[..], &TINTS].concat(), None, budget, out)?;
        let mut show =
            |level: usize, arrows: &[(usize, usize)], is_path: bool, text: String, delay: u16| {
                let mut canvas = Canvas::new(scene);
                self.draw(&mut canvas, scene, level, arrows, is_path);
                canvas.line(&Line { text, weight: Weight::Bold, ink: Theme::INK, ..scene.status });
                reel.add(canvas.finish(), delay)
            };
        for level in 0..=self.deepest {
            let arrows =
                self.discoveries.iter().copied().filter(|&(_, to)| self.depths[to] == Some(level));
            let text = format!("Level {level}: {}", counted(self.size(level), "new square"));
            show(level, &arrows.collect_vec(), false, text, EACH_LEVEL)?;
        }
        let steps = self.steps().collect_vec();
        for level in (0..steps.len()).rev() {
            let text = format!("Back to level {level}: {}", scene.story.labels[self.path[level]]);
            show(self.deepest, &steps[level..], true, text, EACH_STEP_BACK)?;
        }
        show(self.deepest, &steps, true, self.summary(&scene.story), AT_THE_END)?;
        reel.finish()
    }

    fn steps(&self) -> impl Iterator<Item = (usize, usize)> {
        self.path.iter().copied().tuple_windows()
    }

    fn size(&self, level: usize) -> usize {
        self.depths.iter().filter(|&&other| other == Some(level)).count()
    }

    /// The path or the levels' sizes, if they fit a line.
    fn summary(&self, story: &Story) -> String {
        const LONGEST: usize = 52;
        let text = if self.path.is_empty() {
            format!(
                "Squares by level: {}",
                (0..=self.deepest.min(LONGEST)).map(|level| self.size(level)).join(", ")
            )
        } else {
            format!(
                "A shortest path: {}",
                self.path.iter().map(|&square| &story.labels[square]).join(" ")
            )
        };
        if text.len() <= LONGEST { text } else { format!("The last level is {}.", self.deepest) }
    }

    /// The board with its levels up to `last`, and some moves.
    fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        scene: &Scene,
        last: usize,
        arrows: &[(usize, usize)],
        is_path: bool,
    ) {
        let story = &scene.story;
        let panel = &scene.panels[0];
        let level = |square: usize| self.depths[square].filter(|&level| level <= last);
        let place = |square: usize, svg: &str| {
            on_tile(panel, panel.places[square], at(panel.places[square], svg))
        };
        let tile = |square: usize| {
            let fill = level(square).map_or(Theme::LIGHT, |level| TINTS[level % TINTS.len()]);
            place(
                square,
                &tag!(
                    rect,
                    x = -0.48,
                    y = -0.48,
                    width = 0.96,
                    height = 0.96,
                    rx = 0.06,
                    fill = fill
                ),
            )
        };
        let squares = 0..story.squares.len();
        canvas.add(panel, squares.clone().map(tile));
        canvas.seams(panel);
        canvas.add(panel, self.target.map(|target| place(target, &frame(0.06, 0.06))));
        let (ink, width) = if is_path { (Theme::ACCENT, 0.065) } else { (Theme::MUTED, 0.03) };
        canvas
            .add(panel, arrows.iter().flat_map(|&step| move_arrow(story, panel, step, ink, width)));
        let occupants = story.start();
        let mut markings = Vec::new();
        for square in squares {
            let mut write = |text: &str, y: f64, size: f64, weight: Weight, ink: Theme| {
                canvas.lettering.centred(text, Point::new(0.0, y), (size, 0.7), weight, ink)
            };
            let mut svg = write(&story.labels[square], 0.35, 0.2, Weight::Regular, Theme::MUTED);
            if let Some(level) = level(square).filter(|_| occupants[square].is_none()) {
                svg += &write(&level.to_string(), -0.03, 0.4, Weight::Bold, Theme::INK);
            } else if self.attacked[square] {
                svg += &tag!(
                    path,
                    d = "M-.13 -.16l.26 .26m0 -.26l-.26 .26",
                    stroke = Theme::MUTED,
                    stroke_width = 0.04
                );
            }
            markings.push(place(square, &svg));
        }
        canvas.add(panel, markings);
        canvas.pieces(panel, &occupants);
    }
}
