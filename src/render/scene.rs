//! Gives everything in a story its place on the page.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use itertools::Itertools;

use super::lettering::{Weight, wrapped};
use super::states::States;
use super::story::Story;
use super::{PictureFormat, View};
use crate::board::Adjacency;
use crate::error::Error;
use crate::graph::{Point, at_origin, extent, untangled_on};
use crate::markup::Theme;
use crate::number::{float, whole};

const MARGIN: f64 = 28.0;
const GAP: f64 = 48.0;
const NARROWEST: f64 = 470.0;
/// A node of the graph is this share of the least distance between two nodes.
const NODE_SHARE: f64 = 0.74;
/// The same where the edges have marks to carry.
const MARKED_NODE_SHARE: f64 = 0.52;
const MAX_STRIP_SQUARES: usize = 50_000;
const MAX_STRIP_EDGES: usize = 200_000;
/// Labels must stay legible, so a large board makes a large picture.
const SMALLEST_TILE: f64 = 42.0;

/// A drawing of the board or of the graph.
#[derive(Debug, Clone)]
pub(super) struct Panel {
    /// The middle of each square, from the panel's corner, in tiles.
    pub places: Vec<Point>,
    /// In tiles.
    pub size: Point,
    /// The side of a tile on the page.
    pub scale: f64,
    pub corner: Point,
    pub is_graph: bool,
    pub has_edges: bool,
}

impl Panel {
    fn new(places: Vec<Point>, is_graph: bool, has_edges: bool, room: Point) -> Self {
        let places = at_origin(places);
        let size = extent(&places) + Point::new(1.0, 1.0);
        let scale = (room.x / size.x)
            .min(room.y / size.y)
            .clamp(SMALLEST_TILE, if is_graph { 66.0 } else { 84.0 })
            .floor();
        Self {
            places: places.into_iter().map(|place| place + Point::new(0.5, 0.5)).collect(),
            size,
            scale,
            corner: Point::default(),
            is_graph,
            has_edges,
        }
    }

    pub fn board(story: &Story, has_edges: bool, room: Point) -> Self {
        Self::new(
            story
                .squares
                .iter()
                .map(|square| Point::new(float(square.file), -float(square.rank)))
                .collect(),
            false,
            has_edges,
            room,
        )
    }

    fn graph(story: &Story) -> Result<Self, Error> {
        let share = if story.marks.is_some() { MARKED_NODE_SHARE } else { NODE_SHARE };
        Ok(Self::new(
            untangled_on(
                &story.setup.board,
                &Adjacency::from_edges(story.squares.len(), story.edges.iter().copied()),
            )?
            .into_iter()
            .map(|place| place * (1.0 / share))
            .collect(),
            true,
            true,
            Point::new(if story.marks.is_some() { 1060.0 } else { 900.0 }, 640.0),
        ))
    }

    pub fn is_overlay(&self) -> bool {
        self.has_edges && !self.is_graph
    }

    fn extent(&self) -> Point {
        self.size * self.scale
    }
}

/// A line of text, placed by the left end of its baseline.
#[derive(Debug, Clone)]
pub(super) struct Line {
    pub text: String,
    pub at: Point,
    pub size: f64,
    pub weight: Weight,
    pub ink: Theme,
}

#[derive(Debug)]
pub(super) struct Scene {
    pub story: Story,
    pub view: View,
    pub size: Point,
    /// In a strip: the start, and then one for each walk.
    pub panels: Vec<Panel>,
    pub lines: Vec<Line>,
    /// The line under the panels: a key in a still picture, the counter in an animation.
    pub status: Line,
    /// Begins every ID, so that two pictures can stand in one page.
    pub id_prefix: String,
    /// How much larger than usual the text is, to suit a large picture.
    zoom: f64,
}

impl Scene {
    pub fn new(story: Story, view: View) -> Result<Self, Error> {
        let board = |has_edges: bool| {
            Panel::board(
                &story,
                has_edges,
                Point::new(
                    640.0,
                    if story.is_tour || story.levels.is_some() { 640.0 } else { 520.0 },
                ),
            )
        };
        let panels = match view {
            // An argument is about the graph, and the board only shows where that comes from.
            View::Both if story.marks.is_some() => {
                vec![Panel::board(&story, false, Point::new(220.0, 220.0)), Panel::graph(&story)?]
            }
            View::Both => vec![board(false), Panel::graph(&story)?],
            View::Board => vec![board(false)],
            View::Graph => vec![Panel::graph(&story)?],
            View::Overlay => vec![board(true)],
            View::OverlayAndGraph => vec![board(true), Panel::graph(&story)?],
            View::States => story.states.iter().map(States::panel).collect(),
            View::Strip | View::GraphStrip
                if story.walks().count() * story.squares.len() > MAX_STRIP_SQUARES =>
            {
                return Err(Error::too_large(
                    format!("the strip would have more than {MAX_STRIP_SQUARES} squares"),
                    "animate the solution instead, as .gif or .html",
                ));
            }
            View::Strip => vec![
                Panel::board(&story, false, Point::new(200.0, 240.0));
                story.walks().count() + 1
            ],
            View::GraphStrip => {
                if story.walks().count() * story.edges.len() > MAX_STRIP_EDGES {
                    return Err(Error::too_large(
                        format!("the strip would have more than {MAX_STRIP_EDGES} edges"),
                        "draw the strip on the board, or animate the solution",
                    ));
                }
                vec![
                    Panel { scale: SMALLEST_TILE, ..Panel::graph(&story)? };
                    story.walks().count() + 1
                ]
            }
        };
        let columns = match view {
            View::Strip => (3 * panels.len() / 2).isqrt() + 1,
            // As many as make the whole a little wider than it is tall.
            View::GraphStrip => {
                let each = panels[0].extent() + Point::new(GAP, GAP);
                whole((1.3 * float(panels.len()) * each.y / each.x).sqrt().round()).max(1)
            }
            _ => panels.len(),
        }
        .min(panels.len());
        let content =
            panels[..columns].iter().map(|panel| panel.extent().x + GAP).sum::<f64>() - GAP;
        let mut scene = Self::blank(story, view, panels, content);
        scene.lay_out(columns, content);
        Ok(scene)
    }

    /// A puzzle in a cell of just this `size`, whose text and board are where every other's are.
    pub fn card(story: Story, view: View, size: Point) -> Result<Self, Error> {
        const TOP: f64 = 132.0;
        const FOOT: f64 = 62.0;
        const INSET: f64 = 16.0;
        let mut panel = if view == View::Graph {
            Panel::graph(&story)?
        } else {
            Panel::board(&story, view == View::Overlay, size)
        };
        let room = size - Point::new(2.0 * (MARGIN + INSET), TOP + FOOT);
        panel.scale = (room.x / panel.size.x).min(room.y / panel.size.y).min(76.0);
        panel.corner = Point::new(MARGIN + INSET, TOP) + (room - panel.extent()) * 0.5;
        let mut scene = Self::blank(story, view, vec![panel], size.x - 2.0 * MARGIN);
        scene.size = Point::new(size.x, 12.0);
        let title = scene.story.title.clone();
        let fitting = (size.x - 2.0 * MARGIN) / (Weight::Bold.width(&title) + 1.1);
        scene.paragraph(&title, fitting.clamp(16.0, 22.0), Weight::Bold, Theme::INK, 1);
        // The rules come first, so that it is never they that are cut short.
        let notes = scene.story.notes.iter().rev().join(" ");
        scene.paragraph(&notes, 14.5, Weight::Regular, Theme::INK, 4);
        scene.size.y = size.y - FOOT + 26.0;
        if let Some(source) = scene.story.setup.source.clone() {
            scene.paragraph(&format!("Source: {source}"), 11.5, Weight::Regular, Theme::MUTED, 2);
        }
        Ok(Self { size, ..scene })
    }

    fn blank(story: Story, view: View, panels: Vec<Panel>, content: f64) -> Self {
        let zoom = (content / 1300.0).max(1.0);
        let status = Line {
            text: String::new(),
            at: Point::default(),
            size: 15.0 * zoom,
            weight: Weight::Regular,
            ink: Theme::MUTED,
        };
        let size = Point::new(content.max(NARROWEST) + 2.0 * MARGIN * zoom, MARGIN * zoom);
        let setup = &story.setup;
        let look = format!(
            "{:?}",
            (
                &story.title,
                &story.notes,
                &setup.pieces,
                &setup.start,
                &setup.board,
                &story.labels,
                story.options
            )
        );
        let id_prefix = format!("k{:08x}", FixedState::default().hash_one(look) >> 32);
        Self { id_prefix, story, view, size, panels, lines: Vec::new(), status, zoom }
    }

    /// The characters of its text that the font lacks.
    pub fn missing_characters(&self) -> Vec<char> {
        let setup = &self.story.setup;
        let labelled = setup.pieces.iter().filter(|piece| setup.needs_label(piece));
        let symbols = labelled.map(|piece| (&piece.symbol, Weight::Bold));
        // A browser sets a page's own text, in any font that it has.
        let lines = self.lines.iter().filter(|_| self.story.options.format != PictureFormat::Html);
        let texts = lines.map(|line| (&line.text, line.weight)).chain(symbols);
        let missing = texts
            .flat_map(|(text, weight)| text.chars().filter(move |&letter| weight.lacks(letter)));
        missing.unique().collect()
    }

    fn lay_out(&mut self, columns: usize, content: f64) {
        // An argument is read from the back of a room.
        let scale = if self.story.marks.is_some() {
            (content / 900.0 / self.zoom).clamp(1.0, 1.4)
        } else {
            1.0
        };
        self.paragraph(&self.story.title.clone(), 26.0 * scale, Weight::Bold, Theme::INK, 8);
        self.size.y += 4.0;
        for note in self.story.notes.clone() {
            self.paragraph(&note, 16.0 * scale, Weight::Regular, Theme::INK, 8);
        }
        let captions = self.strip_captions();
        for row in &(0..self.panels.len()).chunks(columns) {
            let row = row.collect_vec();
            let height = row.iter().map(|&index| self.panels[index].extent().y).fold(0.0, f64::max);
            let mut left = (self.size.x - content) / 2.0;
            let top = self.size.y + 22.0 * self.zoom;
            self.size.y = top + height;
            for index in row {
                let extent = self.panels[index].extent();
                self.panels[index].corner =
                    Point::new(left.round(), (top + (height - extent.y) / 2.0).round());
                for (number, text) in captions
                    .get(index)
                    .iter()
                    .flat_map(|caption| {
                        wrapped(caption, Weight::Regular, (extent.x + GAP / 2.0) / 15.0, 12)
                    })
                    .enumerate()
                {
                    let at = Point::new(left, top + height + 20.0 * float(number + 1));
                    self.size.y = self.size.y.max(at.y);
                    self.lines.push(Line {
                        text,
                        at,
                        size: 15.0,
                        weight: Weight::Regular,
                        ink: Theme::INK,
                    });
                }
                left += extent.x + GAP;
            }
        }
        self.footer();
        self.size = Point::new(self.size.x.ceil(), (self.size.y + MARGIN * self.zoom).ceil());
    }

    fn footer(&mut self) {
        let story = &self.story;
        if self.panels.iter().any(Panel::is_overlay) && !story.is_tour {
            // Room for the letters of the files.
            self.size.y += 18.0;
        }
        if self.view.has_moves() && story.movements.len() > 1 {
            self.key();
        }
        let story = &self.story;
        let shows_goal =
            story.goal.is_some() && !story.options.hidden.goal && story.states.is_none();
        if shows_goal || story.levels.is_some() || story.options.format == PictureFormat::Gif {
            self.size.y += 36.0 * self.zoom;
            self.status.at = Point::new(MARGIN * self.zoom, self.size.y);
        }
        if shows_goal {
            self.status.text = "The small marks in the corners show the goal.".into();
        }
        if let Some(source) = self.story.setup.source.clone() {
            self.size.y += 8.0;
            self.paragraph(&format!("Source: {source}"), 13.0, Weight::Regular, Theme::MUTED, 8);
        }
    }

    /// Says whose moves each kind of line shows.
    fn key(&mut self) {
        let size = self.status.size;
        let margin = MARGIN * self.zoom;
        let mut left = self.size.x;
        for (movement, style) in self.story.styles() {
            let text = format!("{} {movement}", style.sample);
            let width = (Weight::Bold.width(&text) + 1.5) * size;
            if left + width > self.size.x {
                left = margin;
                self.size.y += 2.0 * size;
            }
            let at = Point::new(left, self.size.y);
            self.lines.push(Line { text, at, size, weight: Weight::Bold, ink: style.ink });
            left += width;
        }
    }

    fn paragraph(&mut self, text: &str, size: f64, weight: Weight, ink: Theme, most: usize) {
        let size = size * self.zoom;
        let margin = MARGIN * self.zoom;
        for text in wrapped(text, weight, (self.size.x - 2.0 * margin) / size, most) {
            self.lines.push(Line {
                text,
                at: Point::new(margin, self.size.y + size),
                size,
                weight,
                ink,
            });
            self.size.y += 1.4 * size;
        }
    }

    fn strip_captions(&self) -> Vec<String> {
        let labels = &self.story.labels;
        let walk = |(index, walk): (usize, &[(usize, usize)])| {
            format!(
                "{}. {}-{}",
                index + 1,
                labels[walk[0].0],
                walk.iter().map(|&(_, to)| &labels[to]).join("-")
            )
        };
        ["Start".to_owned()]
            .into_iter()
            .chain(self.story.walks().enumerate().map(walk))
            .take_while(|_| self.view.is_strip())
            .collect()
    }
}
