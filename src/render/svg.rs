//! The scene as SVG, in layers that the other formats reuse.

use itertools::Itertools;

use super::lettering::{Lettering, Weight};
use super::scene::{Line, Panel, Scene};
use super::story::{Occupants, Story};
use super::{View, pieces};
use crate::graph::Point;
use crate::markup::{Theme, xml};
use crate::puzzle::Kind;

/// How round the corners of a graph's nodes are, in tiles.
pub(super) const NODE_ROUNDING: f64 = 0.2;

pub(super) struct Canvas<'a> {
    scene: &'a Scene,
    lettering: Lettering,
    pub body: Vec<String>,
}

fn at(place: Point, content: &str) -> String {
    format!(r#"<g transform="translate({:.3} {:.3})">{content}</g>"#, place.x, place.y)
}

fn segments(
    panel: &Panel,
    edges: &[(usize, usize)],
    ink: Theme,
    width: f64,
    opacity: f64,
) -> String {
    let data = edges
        .iter()
        .map(|&(a, b)| (panel.places[a], panel.places[b]))
        .map(|(a, b)| format!("M{:.3} {:.3}L{:.3} {:.3}", a.x, a.y, b.x, b.y))
        .join("");
    format!(
        r#"<path d="{data}" fill="none" stroke="{ink}" stroke-width="{width}" stroke-opacity="{opacity}" stroke-linecap="round"/>"#
    )
}

impl<'a> Canvas<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, lettering: Lettering::default(), body: Vec::new() }
    }

    fn story(&self) -> &'a Story {
        &self.scene.story
    }

    fn add(&mut self, panel: &Panel, content: &[String]) {
        self.body.push(format!(
            "<g transform=\"translate({} {}) scale({})\">\n{}\n</g>",
            panel.corner.x,
            panel.corner.y,
            panel.scale,
            content.join("\n")
        ));
    }

    pub fn line(&mut self, line: &Line) {
        let text = self.lettering.text(&line.text, line.at, line.size, line.weight, line.ink);
        self.body.push(text);
    }

    /// What is written on a square: its label, and what the goal asks of it.
    pub fn markings(&mut self, index: usize) -> String {
        let story = self.story();
        let (label, square) = (&story.labels[index], story.squares[index]);
        if story.setup.start.is_empty() {
            let text = self.lettering.centred(
                label,
                Point::default(),
                (0.27, 0.42),
                Weight::Regular,
                Theme::INK,
            );
            let fill = match (story.is_tour, label.as_str()) {
                (true, "1") => Theme::NEUTRAL,
                (true, _) => Theme::PAPER,
                (false, _) => Theme::square(square.is_dark()),
            };
            let outline = if story.is_tour {
                format!(r#" stroke="{}" stroke-width=".03""#, Theme::ACCENT)
            } else {
                String::new()
            };
            return format!(r#"<circle r=".25" fill="{fill}"{outline}/>{text}"#);
        }
        let mark = story.goal.as_ref().and_then(|goal| {
            let wanted = goal
                .wanted
                .get(&square)
                .filter(|wanted| wanted.is_some() || goal.wanted.len() < story.squares.len())?;
            let by_name = wanted.is_some_and(|kind| {
                story.setup.needs_label(story.setup.piece(kind))
                    && goal.alike.iter().filter(|&&other| other == goal.alike[kind.0]).count() == 1
            });
            Some(pieces::wanted(
                wanted.map(|kind| story.setup.piece(kind)),
                by_name,
                &mut self.lettering,
            ))
        });
        // A patch of the square's colour keeps edges from running through the label.
        let width = (0.23 * Weight::Regular.width(label)).min(0.7);
        let patch = format!(
            r#"<rect x="{:.3}" y=".24" width="{width:.3}" height=".2" fill="{}"/>"#,
            -width / 2.0,
            Theme::square(square.is_dark())
        );
        patch
            + &self.lettering.centred(
                label,
                Point::new(0.0, 0.345),
                (0.23, 0.7),
                Weight::Regular,
                Theme::INK,
            )
            + &mark.unwrap_or_default()
    }

    /// Everything that never moves. `trails` has a walk to mark in each panel.
    pub fn backdrop(&mut self, trails: &[&[(usize, usize)]]) {
        let (scene, story) = (self.scene, self.story());
        self.body.push(format!(
            r#"<rect width="{}" height="{}" fill="{}"/>"#,
            scene.size.x,
            scene.size.y,
            Theme::PAPER
        ));
        scene.lines.iter().for_each(|line| self.line(line));
        for (number, panel) in scene.panels.iter().enumerate() {
            let edges = match (panel.has_edges, panel.is_graph, story.is_tour) {
                (false, ..) => String::new(),
                (_, true, _) => segments(
                    panel,
                    &story.edges,
                    Theme::EDGE,
                    if story.edges.len() > 2 * story.squares.len() { 0.03 } else { 0.045 },
                    1.0,
                ),
                (_, _, true) => segments(panel, &story.edges, Theme::ACCENT, 0.05, 1.0),
                _ => segments(panel, &story.edges, Theme::MUTED, 0.028, 0.8),
            };
            let outline = if panel.is_graph {
                format!(r#" rx="{NODE_ROUNDING}" stroke="{}" stroke-width=".025""#, Theme::EDGE)
            } else {
                String::new()
            };
            let tile = |(place, square): (&Point, &crate::Square)| {
                format!(
                    r#"<rect x="{:.3}" y="{:.3}" width="1" height="1" fill="{}"{outline}/>"#,
                    place.x - 0.5,
                    place.y - 0.5,
                    Theme::square(square.is_dark())
                )
            };
            let tiles = panel.places.iter().zip(&story.squares).map(tile).join("\n");
            let mut content = if panel.is_graph { vec![edges, tiles] } else { vec![tiles, edges] };
            content.extend(
                trails.get(number).filter(|walk| !walk.is_empty()).map(|walk| trail(panel, walk)),
            );
            content.extend(
                panel
                    .places
                    .iter()
                    .enumerate()
                    .map(|(index, &place)| at(place, &self.markings(index))),
            );
            self.add(panel, &content);
        }
    }

    pub fn pieces(&mut self, panel: &Panel, occupants: &Occupants) {
        self.add(
            panel,
            &occupants
                .iter()
                .zip(&panel.places)
                .filter_map(|(kind, &place)| Some(piece((*kind)?, place)))
                .collect_vec(),
        );
    }

    /// Marks the two squares of a move, and the way between them.
    pub fn highlight(&mut self, panel: &Panel, (from, to): (usize, usize)) {
        let frame = |square: usize| {
            at(
                panel.places[square],
                &format!(
                    r#"<rect x="-.48" y="-.48" width=".96" height=".96" rx="{}" fill="none" stroke="{}" stroke-width=".05"/>"#,
                    if panel.is_graph { NODE_ROUNDING } else { 0.0 },
                    Theme::ACCENT
                ),
            )
        };
        self.add(panel, &[frame(from), frame(to)]);
    }

    /// A piece that has come `share` of the way through its move.
    pub fn moving(&mut self, panel: &Panel, kind: Kind, (from, to): (usize, usize), share: f64) {
        self.add(
            panel,
            &[piece(kind, panel.places[from] * (1.0 - share) + panel.places[to] * share)],
        );
    }

    /// The pieces, and the glyphs of everything drawn so far.
    pub fn definitions(&mut self) -> String {
        let setup = &self.story().setup;
        let pieces = setup
            .pieces
            .iter()
            .enumerate()
            .map(|(kind, piece)| {
                format!(
                    r#"<g id="p{kind}">{}</g>"#,
                    pieces::standing(setup, piece, &mut self.lettering)
                )
            })
            .join("\n");
        format!("<defs>\n{pieces}\n{}\n</defs>", self.lettering.definitions())
    }

    pub fn finish(mut self) -> String {
        let (story, Point { x: width, y: height }) = (self.story(), self.scene.size);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\n<title>{}</title>\n<desc>{}</desc>\n{}\n{}\n</svg>\n",
            xml(&story.title),
            xml(&story.notes.join(" ")),
            self.definitions(),
            self.body.join("\n")
        )
    }
}

fn piece(kind: Kind, place: Point) -> String {
    format!(r##"<use href="#p{}" x="{:.3}" y="{:.3}"/>"##, kind.0, place.x, place.y)
}

/// The way that a piece has just walked, from a dot where it began.
fn trail(panel: &Panel, walk: &[(usize, usize)]) -> String {
    let end = at(
        panel.places[walk[walk.len() - 1].1],
        &format!(
            r#"<rect x="-.47" y="-.47" width=".94" height=".94" fill="none" stroke="{}" stroke-width=".06"/>"#,
            Theme::ACCENT
        ),
    );
    segments(panel, walk, Theme::ACCENT, 0.06, 1.0)
        + &at(panel.places[walk[0].0], &format!(r#"<circle r=".12" fill="{}"/>"#, Theme::ACCENT))
        + &end
}

pub(super) fn still(scene: &Scene) -> String {
    let (mut canvas, mut occupants) = (Canvas::new(scene), scene.story.start());
    let trails = [&[][..]]
        .into_iter()
        .chain(scene.story.walks())
        .take_while(|_| scene.view == View::Strip)
        .collect_vec();
    canvas.backdrop(&trails);
    for (number, panel) in scene.panels.iter().enumerate() {
        trails
            .get(number)
            .into_iter()
            .copied()
            .flatten()
            .for_each(|&(from, to)| occupants.swap(from, to));
        canvas.pieces(panel, &occupants);
    }
    canvas.line(&scene.status);
    canvas.finish()
}
