//! What an argument draws over a board or a graph: shaded squares, thick edges, arrows and numbers.

use itertools::Itertools;

use super::drawing::{Area, Fragment};
use super::lettering::{Lettering, Weight};
use super::scene::Panel;
use super::seams;
use super::story::Story;
use super::tag::tag;
use crate::graph::Point;
use crate::markup::Theme;
use crate::number::float;

#[derive(Debug, Default)]
pub(super) struct Marks {
    /// Sets of squares. Later ones are drawn over earlier ones, and narrower.
    pub shades: Vec<(Vec<usize>, Theme)>,
    pub bands: Vec<Band>,
    pub routes: Vec<(Vec<usize>, Theme)>,
}

/// Edges that are drawn thick, with one number for them all.
#[derive(Debug)]
pub(super) struct Band {
    pub edges: Vec<(usize, usize)>,
    pub ink: Theme,
    pub count: Option<usize>,
}

/// Markup that stays near the line between two places.
fn near(panel: &Panel, one: Point, other: Point, svg: String) -> Fragment {
    let [one, other] = [one, other].map(|place| panel.corner + place * panel.scale);
    Fragment { area: Area::around(one, other, 0.8 * panel.scale), svg: (svg + "\n").into() }
}

fn stroke(a: Point, b: Point, ink: Theme, width: f64) -> String {
    let way = format!("M{:.3} {:.3}L{:.3} {:.3}", a.x, a.y, b.x, b.y);
    tag!(
        path,
        d = way,
        stroke = ink,
        stroke_width = format!("{width:.3}"),
        stroke_linecap = "round"
    )
}

fn arrow(tail: Point, tip: Point, ink: Theme, width: f64) -> String {
    let along = (tip - tail) * (3.0 * width / (tip - tail).length());
    let (base, across) = (tip - along, Point::new(-along.y, along.x) * 0.5);
    let corners =
        [tip, base + across, base - across].map(|Point { x, y }| format!("{x:.3},{y:.3}"));
    stroke(tail, base, ink, width) + &tag!(polygon, points = corners.join(" "), fill = ink)
}

/// An arrow on a board that stops short of the middles of its squares. Across a join it has two
/// parts.
pub(super) fn move_arrow(
    story: &Story,
    panel: &Panel,
    step: (usize, usize),
    ink: Theme,
    width: f64,
) -> Vec<Fragment> {
    let strokes = seams::strokes(story, panel, step);
    let part = |(index, &(from, to)): (usize, &(Point, Point))| {
        let along = (to - from) * (1.0 / (to - from).length());
        let aside = Point::new(-along.y, along.x) * 0.045;
        let tail = from + aside + along * if index == 0 { 0.24 } else { 0.0 };
        let tip = to + aside - along * if index + 1 == strokes.len() { 0.3 } else { 0.0 };
        near(panel, from, to, arrow(tail, tip, ink, width))
    };
    strokes.iter().enumerate().map(part).collect()
}

/// An arrow along an edge of a graph, from one node's rim to the other's.
pub(super) fn hop_arrow(panel: &Panel, (from, to): (usize, usize), ink: Theme) -> Fragment {
    let [from, to] = [from, to].map(|node| panel.places[node]);
    let along = (to - from) * (1.0 / (to - from).length());
    let clear = along * (0.48 / along.x.abs().max(along.y.abs()));
    near(panel, from, to, arrow(from + clear, to - clear, ink, 0.095))
}

fn number(
    panel: &Panel,
    middle: Point,
    radius: f64,
    count: usize,
    ink: Theme,
    lettering: &mut Lettering,
) -> Fragment {
    let (x, y) = (format!("{:.3}", middle.x), format!("{:.3}", middle.y));
    let disc = tag!(
        circle,
        cx = x,
        cy = y,
        r = radius,
        fill = ink,
        stroke = Theme::PAPER,
        stroke_width = 0.03
    );
    let text = lettering.centred(
        &count.to_string(),
        middle,
        (1.15 * radius, 1.6 * radius),
        Weight::Bold,
        Theme::PAPER,
    );
    near(panel, middle, middle, disc + &text)
}

fn halo(panel: &Panel, place: Point, side: f64, ink: Theme, opacity: f64) -> Fragment {
    let [x, y] = [place.x, place.y].map(|middle| format!("{:.3}", middle - side / 2.0));

    near(
        panel,
        place,
        place,
        tag!(
            rect,
            x = x,
            y = y,
            width = side,
            height = side,
            rx = 0.3,
            fill = ink,
            fill_opacity = opacity
        ),
    )
}

impl Marks {
    /// What lies between a graph's edges and its nodes.
    pub fn below(&self, panel: &Panel) -> Vec<Fragment> {
        let mut fragments = Vec::new();
        for (index, (squares, ink)) in self.shades.iter().enumerate() {
            let side = if index + 1 == self.shades.len() { 1.26 } else { 1.5 };
            let opacity = if index + 1 == self.shades.len() { 0.9 } else { 0.35 };
            fragments.extend(
                squares.iter().map(|&index| halo(panel, panel.places[index], side, *ink, opacity)),
            );
        }
        let most = self.bands.iter().filter_map(|band| band.count).max().unwrap_or(1);
        for band in &self.bands {
            let width =
                0.1 + 0.18 * float(band.count.unwrap_or(0)) / float(most * band.edges.len().max(1));
            for &(a, b) in &band.edges {
                let (a, b) = (panel.places[a], panel.places[b]);
                fragments.push(near(panel, a, b, stroke(a, b, band.ink, width)));
            }
        }
        // Each edge has an arrow for each way and colour, and pieces keep to the right.
        let hops = self
            .routes
            .iter()
            .flat_map(|(route, ink)| route.windows(2).map(|hop| (hop[0], hop[1], ink.0)));
        for (from, to, ink) in hops.unique() {
            let (from, to, ink) = (panel.places[from], panel.places[to], Theme(ink));
            let along = (to - from) * (1.0 / (to - from).length());
            let aside =
                Point::new(-along.y, along.x) * if ink == Theme::ACCENT { 0.13 } else { 0.27 };
            let clear = along * (0.56 / along.x.abs().max(along.y.abs()));
            fragments.push(near(
                panel,
                from,
                to,
                arrow(from + aside + clear, to + aside - clear, ink, 0.075),
            ));
        }
        fragments
    }

    /// What lies on the tiles, under the pieces. A board shows the routes if it is `alone`.
    pub fn on_tiles(&self, story: &Story, panel: &Panel, is_alone: bool) -> Vec<Fragment> {
        if panel.is_graph {
            return Vec::new();
        }
        let frame = |place: Point, ink: Theme| {
            let [x, y] = [place.x, place.y].map(|middle| format!("{:.3}", middle - 0.475));
            near(
                panel,
                place,
                place,
                tag!(
                    rect,
                    x = x,
                    y = y,
                    width = 0.95,
                    height = 0.95,
                    fill = "none",
                    stroke = ink,
                    stroke_width = 0.05
                ),
            )
        };
        let shaded = self.shades.last().into_iter().flat_map(|(squares, ink)| {
            squares.iter().map(|&index| frame(panel.places[index], *ink))
        });
        let routes = self.routes.iter().filter(|_| is_alone).flat_map(|(route, ink)| {
            route.windows(2).flat_map(|hop| move_arrow(story, panel, (hop[0], hop[1]), *ink, 0.04))
        });
        shaded.chain(routes).collect()
    }

    /// The numbers, which lie over everything.
    pub fn numbers(
        &self,
        panel: &Panel,
        is_alone: bool,
        lettering: &mut Lettering,
    ) -> Vec<Fragment> {
        let mut fragments = Vec::new();
        for band in self.bands.iter().filter(|_| panel.is_graph) {
            let middles = band
                .edges
                .iter()
                .map(|&(a, b)| (panel.places[a] + panel.places[b]) * 0.5)
                .collect_vec();
            let spread = |middle: &Point| {
                middles.iter().map(|other| (*other - *middle).length()).sum::<f64>()
            };
            let central = middles.iter().min_by(|a, b| spread(a).total_cmp(&spread(b)));
            fragments.extend(
                central.zip(band.count).map(|(&middle, count)| {
                    number(panel, middle, 0.31, count, band.ink, lettering)
                }),
            );
        }
        for (route, ink) in self.routes.iter().filter(|_| panel.is_graph || is_alone) {
            let (corner, radius) = if panel.is_graph { (-0.45, 0.22) } else { (-0.33, 0.15) };
            let middle = panel.places[route[0]] + Point::new(corner, corner);
            fragments.push(number(panel, middle, radius, route.len() - 1, *ink, lettering));
        }
        fragments
    }
}
