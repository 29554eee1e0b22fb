//! Gives everything in a story its place on the page.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use itertools::Itertools;

use super::View;
use super::lettering::{Weight, wrapped};
use super::story::Story;
use crate::board::Adjacency;
use crate::error::Error;
use crate::graph::{Point, at_origin, extent, untangled};
use crate::markup::Theme;
use crate::number::float;

const MARGIN: f64 = 28.0;
const GAP: f64 = 48.0;
const NARROWEST: f64 = 470.0;
/// A node of the graph is this share of the least distance between two nodes.
const NODE_SHARE: f64 = 0.74;
/// The same where the edges have marks to carry.
const MARKED_NODE_SHARE: f64 = 0.52;
const MAX_STRIP_SQUARES: usize = 50_000;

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
        // Labels must stay legible, so a large board makes a large picture.
        let scale = (room.x / size.x)
            .min(room.y / size.y)
            .clamp(42.0, if is_graph { 66.0 } else { 84.0 })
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
            untangled(&Adjacency::from_edges(story.squares.len(), story.edges.iter().copied()))?
                .into_iter()
                .map(|place| place * (1.0 / share))
                .collect(),
            true,
            true,
            Point::new(if story.marks.is_some() { 1060.0 } else { 900.0 }, 640.0),
        ))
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
            View::Strip if story.walks().count() * story.squares.len() > MAX_STRIP_SQUARES => {
                return Err(Error::too_large(
                    format!("the strip would have more than {MAX_STRIP_SQUARES} squares"),
                    "animate the solution instead, as .gif or .html",
                ));
            }
            View::Strip => vec![
                Panel::board(&story, false, Point::new(200.0, 240.0));
                story.walks().count() + 1
            ],
        };
        let columns = if view == View::Strip {
            ((3 * panels.len() / 2).isqrt() + 1).min(panels.len())
        } else {
            panels.len()
        };
        let content =
            panels[..columns].iter().map(|panel| panel.extent().x + GAP).sum::<f64>() - GAP;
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
                view
            )
        );
        let id_prefix = format!("k{:08x}", FixedState::default().hash_one(look) >> 32);
        let mut scene =
            Self { id_prefix, story, view, size, panels, lines: Vec::new(), status, zoom };
        scene.lay_out(columns, content);
        Ok(scene)
    }

    fn lay_out(&mut self, columns: usize, content: f64) {
        // An argument is read from the back of a room.
        let scale = if self.story.marks.is_some() {
            (content / 900.0 / self.zoom).clamp(1.0, 1.4)
        } else {
            1.0
        };
        self.paragraph(&self.story.title.clone(), 26.0 * scale, Weight::Bold, Theme::INK);
        self.size.y += 4.0;
        for note in self.story.notes.clone() {
            self.paragraph(&note, 16.0 * scale, Weight::Regular, Theme::INK);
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
        if self.story.goal.is_some() || self.story.levels.is_some() {
            self.size.y += 36.0 * self.zoom;
            self.status.at = Point::new(MARGIN * self.zoom, self.size.y);
        }
        if self.story.goal.is_some() {
            self.status.text = "The small marks in the corners show the goal.".into();
        }
        if let Some(source) = self.story.setup.source.clone() {
            self.size.y += 8.0;
            self.paragraph(&format!("Source: {source}"), 13.0, Weight::Regular, Theme::MUTED);
        }
        self.size = Point::new(self.size.x.ceil(), (self.size.y + MARGIN * self.zoom).ceil());
    }

    fn paragraph(&mut self, text: &str, size: f64, weight: Weight, ink: Theme) {
        let size = size * self.zoom;
        let margin = MARGIN * self.zoom;
        for text in wrapped(text, weight, (self.size.x - 2.0 * margin) / size, 8) {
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
            .take_while(|_| self.view == View::Strip)
            .collect()
    }
}
