//! The scene as SVG, in layers that the other formats reuse.

use itertools::Itertools;

use super::drawing::{Area, Drawing, Fragment, Layer};
use super::edges::Style;
use super::lettering::Lettering;
use super::markings::{self, Naming};
use super::scene::{Line, Panel, Scene};
use super::story::{Occupants, Story};
use super::tag::tag;
use super::{marks, pieces, seams};
use crate::board::{Labels, Square};
use crate::graph::Point;
use crate::markup::{Theme, xml};
use crate::puzzle::Kind;

/// How round the corners of a graph's nodes are, in tiles.
pub(super) const NODE_ROUNDING: f64 = 0.2;

/// A path with more segments than this takes much memory to draw.
const SEGMENTS_PER_PATH: usize = 2000;

pub(super) struct Canvas<'a> {
    scene: &'a Scene,
    pub lettering: Lettering,
    layers: Vec<Layer>,
}

pub(super) fn at(place: Point, content: &str) -> String {
    format!(r#"<g transform="translate({:.3} {:.3})">{content}</g>"#, place.x, place.y)
}

/// Markup that stays within the tiles at two places of a panel, and between them.
fn between(panel: &Panel, one: Point, other: Point, svg: String) -> Fragment {
    let [one, other] = [one, other].map(|place| panel.corner + place * panel.scale);
    Fragment { area: Area::around(one, other, 0.52 * panel.scale), svg: svg.into() }
}

/// A line of `width` just inside the edge of a tile.
pub(super) fn frame(width: f64, rounding: f64) -> String {
    let (corner, side) = (format!("{:.3}", width / 2.0 - 0.5), format!("{:.3}", 1.0 - width));
    tag!(
        rect,
        x = corner,
        y = corner,
        width = side,
        height = side,
        rx = rounding,
        fill = "none",
        stroke = Theme::ACCENT,
        stroke_width = width
    )
}

pub(super) fn on_tile(panel: &Panel, place: Point, svg: String) -> Fragment {
    between(panel, place, place, svg + "\n")
}

impl<'a> Canvas<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, lettering: Lettering::new(&scene.id_prefix), layers: Vec::new() }
    }

    fn story(&self) -> &'a Story {
        &self.scene.story
    }

    pub fn add(&mut self, panel: &Panel, fragments: impl IntoIterator<Item = Fragment>) {
        self.add_between(panel, "\n", fragments, "");
    }

    fn add_between(
        &mut self,
        panel: &Panel,
        opening: &str,
        fragments: impl IntoIterator<Item = Fragment>,
        closing: &str,
    ) {
        let Point { x, y } = panel.corner;
        self.layers.push(Layer {
            opening: format!(
                r#"<g transform="translate({x} {y}) scale({})">{opening}"#,
                panel.scale
            ),
            fragments: fragments.into_iter().collect(),
            closing: format!("{closing}</g>"),
        });
    }

    fn add_to_page(&mut self, area: Area, svg: String) {
        self.layers.push(Layer {
            fragments: vec![Fragment { area, svg: svg.into() }],
            ..Layer::default()
        });
    }

    pub fn segments(
        &mut self,
        panel: &Panel,
        edges: &[(usize, usize)],
        style: Style,
        width: f64,
        opacity: f64,
    ) {
        let path = tag!(
            path,
            fill = "none",
            stroke = style.ink,
            stroke_dasharray = style.dashes,
            stroke_width = width,
            stroke_opacity = opacity,
            stroke_linecap = "round"
        );
        let opening = path.replace("/>", " d=\"");
        for edges in edges.chunks(SEGMENTS_PER_PATH) {
            let story = self.story();
            let segments =
                edges.iter().flat_map(|&edge| seams::strokes(story, panel, edge)).map(|(a, b)| {
                    between(panel, a, b, format!("M{:.3} {:.3}L{:.3} {:.3}", a.x, a.y, b.x, b.y))
                });
            self.add_between(panel, &opening, segments, "\"/>");
        }
    }

    pub fn line(&mut self, line: &Line) {
        let text = self.lettering.text(&line.text, line.at, line.size, line.weight, line.ink);
        let middle = line.at + Point::new(0.0, -0.35 * line.size);
        let end = middle + Point::new(line.weight.width(&line.text) * line.size, 0.0);
        self.add_to_page(Area::around(middle, end, 0.8 * line.size), text);
    }

    /// The paper and the text.
    pub fn page(&mut self) {
        let scene = self.scene;
        let Point { x: width, y: height } = scene.size;
        let paper = format!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, Theme::PAPER);
        self.add_to_page(Area::around(Point::default(), scene.size, 0.0), paper);
        for line in &scene.lines {
            self.line(line);
        }
    }

    /// Marks the sides of the board that are joined.
    pub fn seams(&mut self, panel: &Panel) {
        let whole = |svg: String| between(panel, Point::default(), panel.size, svg);
        self.add(panel, seams::marks(self.story(), panel).map(whole));
    }

    /// Everything that never moves. `trails` has a walk to mark in each panel.
    pub fn backdrop(&mut self, trails: &[&[(usize, usize)]]) {
        let scene = self.scene;
        let story = self.story();
        self.page();
        for (number, panel) in scene.panels.iter().enumerate() {
            if panel.is_graph {
                let width = if story.edges.len() > 2 * story.squares.len() { 0.03 } else { 0.045 };
                for group in story.edge_groups(true) {
                    self.segments(panel, &group.edges, group.style, width, 1.0);
                }
                self.add(panel, story.marks.iter().flat_map(|marks| marks.below(panel)));
            }
            self.tiles(panel);
            self.seams(panel);
            let naming = match story.options.labels {
                _ if story.is_tour => {
                    self.segments(panel, &story.edges, Style::solid(Theme::ACCENT), 0.05, 1.0);
                    Naming::Usual
                }
                _ if !panel.is_overlay() => Naming::Usual,
                labels => self.overlay(panel, labels),
            };
            let is_alone = scene.panels.len() == 1;
            self.add(
                panel,
                story.marks.iter().flat_map(|marks| marks.on_tiles(story, panel, is_alone)),
            );
            if let Some(walk) = trails.get(number).filter(|walk| !walk.is_empty()) {
                self.trail(panel, walk);
            }
            let written = panel.places.iter().enumerate().map(|(index, &place)| {
                let svg = markings::of_square(story, index, naming, &mut self.lettering);
                on_tile(panel, place, at(place, &svg))
            });
            let written = written.collect_vec();
            self.add(panel, written);
        }
    }

    fn tiles(&mut self, panel: &Panel) {
        let story = self.story();
        let rounding = if panel.is_graph { NODE_ROUNDING } else { 0.0 };
        let outline = panel
            .is_graph
            .then(|| format!(r#" rx="{rounding}" stroke="{}" stroke-width=".025""#, Theme::EDGE));
        let outline = outline.unwrap_or_default();
        let targets = markings::targets(story);
        let tile = |(&place, square): (&Point, &Square)| {
            let Point { x, y } = place - Point::new(0.5, 0.5);
            let fill = Theme::square(square.is_dark());
            let tile = format!(
                r#"<rect x="{x:.3}" y="{y:.3}" width="1" height="1" fill="{fill}"{outline}/>"#
            );
            let target = targets.contains(square).then(|| at(place, &markings::target(rounding)));
            on_tile(panel, place, tile + &target.unwrap_or_default())
        };
        self.add(panel, panel.places.iter().zip(&story.squares).map(tile));
    }

    /// Draws the edges over a board, and tells where that leaves the squares' names.
    fn overlay(&mut self, panel: &Panel, labels: Labels) -> Naming {
        let story = self.story();
        let anchored = markings::anchored(story, panel);
        for (number, group) in story.edge_groups(false).iter().enumerate() {
            let width = if number == 0 { 0.028 } else { 0.042 };
            self.segments(&anchored, &group.edges, group.style, width, 0.85);
        }
        let dot = markings::dot(story);
        self.add(panel, panel.places.iter().map(|&place| on_tile(panel, place, at(place, &dot))));
        if labels == Labels::Numbers {
            return Naming::OverEdges;
        }
        if !story.options.hidden.names {
            let coordinates = markings::coordinates(story, panel, &mut self.lettering);
            self.add(panel, coordinates.into_iter().map(|(place, svg)| on_tile(panel, place, svg)));
        }
        Naming::Nowhere
    }

    /// The way that a piece has just walked, from a dot where it began.
    fn trail(&mut self, panel: &Panel, walk: &[(usize, usize)]) {
        let ink = Theme::ACCENT;
        let anchored = markings::anchored(self.story(), panel);
        if panel.is_graph {
            // Between the nodes only, which would otherwise hide their names.
            self.add(panel, walk.iter().map(|&step| marks::hop_arrow(panel, step, ink)));
        } else {
            self.segments(&anchored, walk, Style::solid(ink), 0.06, 1.0);
        }
        let dot = format!(r#"<circle r=".12" fill="{ink}"/>"#);
        let frame = frame(0.06, if panel.is_graph { NODE_ROUNDING } else { 0.0 });
        let ends =
            [(anchored.places[walk[0].0], dot), (panel.places[walk[walk.len() - 1].1], frame)];
        self.add(panel, ends.map(|(place, svg)| on_tile(panel, place, at(place, &svg))));
    }

    fn piece(&self, panel: &Panel, kind: Kind, place: Point) -> Fragment {
        let (prefix, Point { x, y }) = (&self.scene.id_prefix, place);
        on_tile(
            panel,
            place,
            format!(r##"<use xlink:href="#{prefix}p{}" x="{x:.3}" y="{y:.3}"/>"##, kind.0),
        )
    }

    pub fn pieces(&mut self, panel: &Panel, occupants: &Occupants) {
        let standing = occupants.iter().zip(&panel.places);
        let pieces = standing.filter_map(|(kind, &place)| Some(self.piece(panel, (*kind)?, place)));
        self.add(panel, pieces.collect_vec());
    }

    /// Marks the two squares of a move, and the way between them.
    pub fn highlight(&mut self, panel: &Panel, (from, to): (usize, usize)) {
        let rounding = if panel.is_graph { NODE_ROUNDING } else { 0.0 };
        let frame = |square: usize| at(panel.places[square], &frame(0.05, rounding));
        self.add(
            panel,
            [from, to].map(|square| on_tile(panel, panel.places[square], frame(square))),
        );
    }

    /// A piece that has come `share` of the way through its move.
    pub fn moving(&mut self, panel: &Panel, kind: Kind, (from, to): (usize, usize), share: f64) {
        let place = panel.places[from] * (1.0 - share) + panel.places[to] * share;
        self.add(panel, [self.piece(panel, kind, place)]);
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
                    r#"<g id="{}p{kind}">{}</g>"#,
                    self.scene.id_prefix,
                    pieces::standing(setup, piece, &mut self.lettering)
                )
            })
            .join("\n");
        format!("<defs>\n{pieces}\n{}\n</defs>", self.lettering.definitions())
    }

    pub fn finish(mut self) -> Drawing {
        let story = self.story();
        let title = xml(&story.title);
        let description = xml(&story.notes.join(" "));
        let head =
            format!("<title>{title}</title>\n<desc>{description}</desc>\n{}", self.definitions());
        Drawing { size: self.scene.size, head, layers: self.layers }
    }
}

pub(super) fn still(scene: &Scene) -> Drawing {
    if let Some(levels) = &scene.story.levels {
        return levels.still(scene);
    }
    if let Some(states) = &scene.story.states {
        return states.still(scene);
    }
    let mut canvas = Canvas::new(scene);
    let mut occupants = scene.story.start();
    let trails = if scene.view.is_strip() {
        [&[][..]].into_iter().chain(scene.story.walks()).collect()
    } else {
        let played = scene.story.played();
        vec![&played[played.len().saturating_sub(1)..]; scene.panels.len()]
    };
    canvas.backdrop(&trails);
    for (panel, trail) in scene.panels.iter().zip(trails) {
        for &(from, to) in trail.iter().filter(|_| scene.view.is_strip()) {
            occupants.swap(from, to);
        }
        canvas.pieces(panel, &occupants);
        if let Some(marks) = &scene.story.marks {
            let numbers = marks.numbers(panel, scene.panels.len() == 1, &mut canvas.lettering);
            canvas.add(panel, numbers);
        }
    }
    canvas.line(&scene.status);
    canvas.finish()
}
