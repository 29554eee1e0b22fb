//! Lays out the chart of a puzzle's positions.
//!
//! Each position is a dot. The dots stand in columns, one for each distance from the start, and
//! every column is centred on the same height.
//!
//! The order within the columns decides how many lines cross. It is chosen by the barycentre
//! heuristic for layered graphs: sort each column by the mean height of its dots' neighbours in the
//! columns before it. Sweeps from left to right take turns with sweeps from right to left.

use itertools::Itertools;

use super::panel::{Panel, PanelKind};
use crate::graph::Point;
use crate::number::float;
use crate::render::content::ReachablePositions;

/// The dots take about this much room. Like all lengths here, it is in pixels.
const ROOM: Point = Point::new(1240.0, 660.0);
const SIDE_MARGIN: f64 = 24.0;
/// The room above and below the tallest column. The labels "start" and "goal" stand in it.
const VERTICAL_MARGIN: f64 = 30.0;
/// The further room at the bottom, for the axis of distances.
const AXIS_HEIGHT: f64 = 30.0;
/// The number is odd, so that the last sweep runs away from the start, as the first does.
const SWEEPS: usize = 9;

/// The distance between two columns, as `x`, and between two dots of a column, as `y`.
pub(crate) fn chart_spacing(positions: &ReachablePositions) -> Point {
    let columns = positions.by_depth().count();
    let between_columns = (ROOM.x / float(columns)).clamp(4.0, 70.0);
    let between_dots = (ROOM.y / float(tallest_column(positions))).min(26.0);
    Point::new(between_columns, between_dots)
}

fn tallest_column(positions: &ReachablePositions) -> usize {
    positions.by_depth().map(|column| column.len()).max().unwrap_or(1)
}

/// A panel with a place for each position.
pub(super) fn chart_panel(positions: &ReachablePositions) -> Panel {
    let spacing = chart_spacing(positions);
    let middle = VERTICAL_MARGIN + float(tallest_column(positions)) * spacing.y / 2.0;
    let place = |(&depth, row): (&usize, f64)| {
        Point::new(SIDE_MARGIN + float(depth) * spacing.x, middle + row * spacing.y)
    };
    let last_depth = positions.depths.last().copied().unwrap_or(0);
    let width = 2.0 * SIDE_MARGIN + float(last_depth) * spacing.x;
    Panel {
        kind: PanelKind::Chart,
        places: positions
            .depths
            .iter()
            .zip(rows_with_few_crossings(positions))
            .map(place)
            .collect(),
        size: Point::new(width, 2.0 * middle + AXIS_HEIGHT),
        // A panel measures its places in tiles. These are in pixels already, so a tile is one
        // pixel.
        tile_size: 1.0,
        corner: Point::default(),
    }
}

/// Each position's row, counted downwards from the middle of its column. A column of two dots has
/// the rows -0.5 and 0.5.
fn rows_with_few_crossings(positions: &ReachablePositions) -> Vec<f64> {
    let depths = &positions.depths;
    let mut neighbours = vec![Vec::new(); depths.len()];
    for &(from, to) in &positions.edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let mut columns = positions.by_depth().map(Itertools::collect_vec).collect_vec();
    let mut rows = vec![0.0; depths.len()];
    for sweep in 0..SWEEPS {
        let is_forward = sweep % 2 == 0;
        for column in &mut columns {
            for &node in &*column {
                let is_already_swept = |&&other: &&usize| {
                    if is_forward {
                        depths[other] < depths[node]
                    } else {
                        depths[other] > depths[node]
                    }
                };
                let earlier = neighbours[node].iter().filter(is_already_swept);
                let earlier_rows = earlier.map(|&other| rows[other]).collect_vec();
                if !earlier_rows.is_empty() {
                    rows[node] = earlier_rows.iter().sum::<f64>() / float(earlier_rows.len());
                }
            }
            sort_into_rows(column, &mut rows);
        }
        columns.reverse();
    }
    rows
}

/// Sorts a column by the rows that its dots would like, and then gives each dot a row of its own.
fn sort_into_rows(column: &mut [usize], rows: &mut [f64]) {
    column.sort_by(|&one, &other| rows[one].total_cmp(&rows[other]));
    let middle = float(column.len() - 1) / 2.0;
    for (index, &node) in column.iter().enumerate() {
        rows[node] = float(index) - middle;
    }
}
