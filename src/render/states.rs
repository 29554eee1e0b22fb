//! The graph of positions as dots, in a column for each distance from the start.

use itertools::Itertools;

use super::drawing::{Area, Drawing, Fragment};
use super::edges::Style;
use super::lettering::Weight;
use super::scene::{Panel, Scene};
use super::svg::Canvas;
use super::tag::tag;
use crate::error::Error;
use crate::graph::Point;
use crate::limits::Budget;
use crate::markup::Theme;
use crate::number::{float, grouped};
use crate::puzzle::{Metric, Puzzle};
use crate::search::{GraphNeeds, position_graph};

const MAX_EDGES: usize = 200_000;
/// The chart is about this large, in pixels, and has an axis below it.
const ROOM: Point = Point::new(1240.0, 660.0);
const AXIS_HEIGHT: f64 = 50.0;
const SIDE_MARGIN: f64 = 24.0;
const ORDERING_SWEEPS: usize = 8;

#[derive(Debug)]
pub(super) struct States {
    /// The positions at each depth, from the top.
    columns: Vec<Vec<usize>>,
    edges: Vec<(usize, usize)>,
    goals: Vec<usize>,
    solution: Vec<usize>,
    /// The distance between two columns, and between two dots of one.
    pitch: Point,
}

impl States {
    pub fn new(puzzle: &Puzzle, shows_answer: bool, budget: &Budget) -> Result<Self, Error> {
        let needs = GraphNeeds { most_edges: MAX_EDGES, has_names: false };
        let graph = position_graph(puzzle, needs, budget)?;
        let depths = graph.nodes.iter().map(|node| node.depth).collect_vec();
        let nodes = (0..depths.len()).collect_vec();
        let mut columns = nodes
            .chunk_by(|&one, &other| depths[one] == depths[other])
            .map(<[_]>::to_vec)
            .collect_vec();
        let edges = graph.edges;
        untangle(&mut columns, &edges, &depths);
        let tallest = columns.iter().map(Vec::len).max().unwrap_or(1);
        Ok(Self {
            pitch: Point::new(
                (ROOM.x / float(columns.len())).clamp(4.0, 70.0),
                (ROOM.y / float(tallest)).min(26.0),
            ),
            goals: graph.nodes.iter().positions(|node| node.is_goal && shows_answer).collect(),
            solution: if shows_answer { graph.solution } else { Vec::new() },
            columns,
            edges,
        })
    }

    fn count(&self) -> usize {
        self.columns.iter().map(Vec::len).sum()
    }

    /// The number of its dots and lines.
    pub fn marks(&self) -> usize {
        self.count() + self.edges.len()
    }

    pub fn caption(&self, metric: Metric) -> String {
        let dots = match self.count() {
            1 => "The dot is the only position".into(),
            count => format!("Each dot is one of the {} positions", grouped(&count)),
        };
        let line =
            if self.solution.is_empty() { "" } else { " The thick line is a shortest solution." };
        let step = metric.unit();
        format!("{dots} that can be reached, and each line is a {step}.{line}")
    }

    /// A panel whose places are the positions, in pixels.
    pub fn panel(&self) -> Panel {
        let tallest = self.columns.iter().map(Vec::len).max().unwrap_or(1);
        let middle = 30.0 + float(tallest) * self.pitch.y / 2.0;
        let mut places = vec![Point::default(); self.count()];
        for (depth, column) in self.columns.iter().enumerate() {
            for (row, &node) in column.iter().enumerate() {
                places[node] = Point::new(
                    SIDE_MARGIN + float(depth) * self.pitch.x,
                    middle + height(row, column) * self.pitch.y,
                );
            }
        }
        let width = 2.0 * SIDE_MARGIN + float(self.columns.len() - 1) * self.pitch.x;
        Panel {
            places,
            size: Point::new(width, 2.0 * middle + AXIS_HEIGHT - 20.0),
            scale: 1.0,
            corner: Point::default(),
            is_graph: true,
            has_edges: true,
        }
    }

    pub fn still(&self, scene: &Scene) -> Drawing {
        let panel = &scene.panels[0];
        let near = |place: Point, svg: String| Fragment {
            area: Area::around(panel.corner + place, panel.corner + place, 100.0),
            svg: svg.into(),
        };
        let dot = |node: usize, radius: f64, fill: Theme| {
            let place = panel.places[node];
            let [x, y, radius] = [place.x, place.y, radius].map(|length| format!("{length:.2}"));
            near(place, tag!(circle, cx = x, cy = y, r = radius, fill = fill))
        };
        let radius = (0.34 * self.pitch.x.min(self.pitch.y)).clamp(0.7, 5.0);
        let mut canvas = Canvas::new(scene);
        canvas.page();
        let opacity = (2500.0 / float(self.edges.len().max(1))).clamp(0.05, 0.7);
        canvas.segments(panel, &self.edges, Style::solid(Theme::EDGE), 0.8, opacity);
        canvas.add(panel, (0..self.count()).map(|node| dot(node, radius, Theme::MUTED)));
        canvas.add(panel, self.goals.iter().map(|&node| dot(node, radius + 0.6, Theme::SERIES[2])));
        let steps = self.solution.iter().copied().tuple_windows().collect_vec();
        canvas.segments(panel, &steps, Style::solid(Theme::ACCENT), 3.0, 1.0);
        canvas.add(
            panel,
            self.solution.iter().map(|&node| dot(node, radius.max(3.0) + 0.8, Theme::ACCENT)),
        );

        let goal = self.solution.last().filter(|&&goal| goal != 0);
        let mut labels = Vec::new();
        for (&node, word, ink) in
            [Some((&0, "start", Theme::INK)), goal.map(|goal| (goal, "goal", Theme::SERIES[2]))]
                .into_iter()
                .flatten()
        {
            let above = panel.places[node] - Point::new(0.0, 21.0);
            let [x, y] = [above.x - 23.0, above.y - 10.0].map(f64::round);
            let patch = tag!(
                rect,
                x = x,
                y = y,
                width = 46,
                height = 21,
                rx = 6,
                fill = Theme::PAPER,
                stroke = ink
            );
            let text = canvas.lettering.centred(word, above, (14.0, 42.0), Weight::Bold, ink);
            labels.extend([dot(node, 7.0, ink), near(above, patch + &text)]);
        }
        let mut write = |text: &str, place: Point| {
            near(
                place,
                canvas.lettering.centred(text, place, (14.0, 200.0), Weight::Regular, Theme::MUTED),
            )
        };
        let every = [1_u8, 2, 5]
            .into_iter()
            .find(|&every| f64::from(every) * self.pitch.x >= 40.0)
            .unwrap_or(10);
        for (depth, column) in self.columns.iter().enumerate().step_by(every.into()) {
            labels.push(write(
                &depth.to_string(),
                Point::new(panel.places[column[0]].x, panel.size.y - 32.0),
            ));
        }
        let axis = format!("{} from the start", scene.story.setup.rules.metric);
        labels.push(write(&axis, Point::new(panel.size.x / 2.0, panel.size.y - 8.0)));
        canvas.add(panel, labels);
        canvas.finish()
    }
}

/// How far below the middle of its column a dot is, in rows.
fn height(row: usize, column: &[usize]) -> f64 {
    float(row) - float(column.len() - 1) / 2.0
}

/// Sorts each column by the mean height of its dots' neighbours in the column before, and then in
/// the one after, in turn.
fn untangle(columns: &mut [Vec<usize>], edges: &[(usize, usize)], depths: &[usize]) {
    let mut neighbours = vec![Vec::new(); depths.len()];
    for &(from, to) in edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let mut heights = vec![0.0; depths.len()];
    for sweep in 0..=ORDERING_SWEEPS {
        let is_forward = sweep % 2 == 0;
        for step in 0..columns.len() {
            let depth = if is_forward { step } else { columns.len() - 1 - step };
            for &node in &columns[depth] {
                let is_settled = |&&other: &&usize| {
                    depths[other] != depth && (depths[other] < depth) == is_forward
                };
                let settled = neighbours[node]
                    .iter()
                    .filter(is_settled)
                    .map(|&other| heights[other])
                    .collect_vec();
                if !settled.is_empty() {
                    heights[node] = settled.iter().sum::<f64>() / float(settled.len());
                }
            }
            columns[depth].sort_by(|&one, &other| heights[one].total_cmp(&heights[other]));
            for (row, &node) in columns[depth].iter().enumerate() {
                heights[node] = height(row, &columns[depth]);
            }
        }
    }
}
