//! Lays out a move graph so that it is easy to read. The layout is the same on every run, and needs
//! no outside program.
//!
//! A dense graph on a symmetric board is drawn whole, by `symmetric.rs`. Otherwise each component
//! is drawn on its own, and the drawings are set out in rows:
//!
//! | Component | Method |
//! |---|---|
//! | a tree | its longest path straight, with the branches beside it (`tree.rs`) |
//! | a cycle | a regular polygon |
//! | up to 48 squares | a stress layout (`stress.rs`), improved by annealing (`annealing.rs`) |
//! | the same, if crossings remain | a drawing without any, if one exists (`planar.rs`) |
//! | any larger one | a stress layout |

mod annealing;
mod geometry;
mod planar;
mod planarity;
mod stress;
mod symmetric;
mod tree;

use std::f64::consts::{FRAC_PI_2, TAU};

use itertools::Itertools;

use annealing::Annealer;
pub(crate) use geometry::{Point, at_origin, extent};

use crate::board::{Adjacency, Board};
use crate::error::Error;
use crate::number::float;
use crate::remedy::Remedy;

const MAX_SQUARES: usize = 10_000;
const MAX_EDGES: usize = 200_000;
/// A component of up to this many squares is drawn without crossings if it can be.
const MAX_SMALL_SQUARES: usize = 48;
/// The number of stress layouts from which the best is chosen, for such a component.
const STRESS_TRIES: u64 = 16;

/// The space between two components, and between neighbours on a cycle.
const GAP: f64 = 1.2;

/// Draws the graph with the board's symmetry if that works, and otherwise by its shape alone. The
/// result is a place for each square, at least about 1 from the others, with the top left corner at
/// the origin.
pub(crate) fn untangled_on(board: &Board, graph: &Adjacency) -> Result<Vec<Point>, Error> {
    match symmetric::draw(board, graph) {
        Some(points) => Ok(at_origin(points)),
        None => untangled(graph),
    }
}

/// Like [`untangled_on`], unless the board is a graph whose author has said where its vertices go.
/// Those places are scaled so that the nearest two are 1 apart.
pub(crate) fn given_or_untangled(board: &Board, graph: &Adjacency) -> Result<Vec<Point>, Error> {
    /// Two vertices that nearly coincide are left to overlap, rather than let the drawing be more
    /// than this many times as wide as its vertices would be in a row.
    const MOST_SPREAD: f64 = 4.0;
    let Some(places) = board.given_places() else { return untangled_on(board, graph) };
    board.check_size(MAX_SQUARES, "a drawing")?;
    let points = at_origin(places.into_iter().map(|[x, y]| Point::new(x, -y)).collect());
    let least_unit = extent(&points).length() / (MOST_SPREAD * float(points.len()));
    let unit = geometry::least_distance(&points).max(least_unit).max(f64::MIN_POSITIVE);
    Ok(points.into_iter().map(|point| point * (1.0 / unit)).collect())
}

fn untangled(graph: &Adjacency) -> Result<Vec<Point>, Error> {
    if graph.len() > MAX_SQUARES || graph.edge_count() > MAX_EDGES {
        let message = format!(
            "{} nodes with {} edges are too many to untangle; the limit is 10,000 with 200,000",
            graph.len(),
            graph.edge_count()
        );
        return Err(Error::too_large(message, Remedy::KeepBoardLayout));
    }
    let components = graph
        .components()
        .into_iter()
        .sorted_by_key(|nodes| std::cmp::Reverse(nodes.len()))
        .collect_vec();
    let draw = |nodes: &Vec<usize>| at_origin(draw_component(&graph.subgraph(nodes)));
    let drawings = components.iter().map(draw).collect_vec();
    let margin = Point::new(GAP, GAP);
    let corners =
        pack_in_rows(&drawings.iter().map(|points| extent(points) + margin).collect_vec());
    let mut points = vec![Point::default(); graph.len()];
    for (index, nodes) in components.iter().enumerate() {
        for (&node, &point) in nodes.iter().zip(&drawings[index]) {
            points[node] = corners[index] + point;
        }
    }
    Ok(at_origin(points))
}

/// The top left corners for boxes of these `sizes`, set out in rows. Each box is centred in the
/// height of its row, and the whole is wider than it is high.
fn pack_in_rows(sizes: &[Point]) -> Vec<Point> {
    const WIDTH_PER_HEIGHT: f64 = 2.6;
    /// A row is at least this much wider than the widest box, so that a lone square fits beside it.
    const ROOM_TO_SPARE: f64 = 1.3;
    let area: f64 = sizes.iter().map(|size| size.x * size.y).sum();
    let width_from_area = (WIDTH_PER_HEIGHT * area).sqrt();
    let row_width = sizes.iter().map(|size| size.x + ROOM_TO_SPARE).fold(width_from_area, f64::max);
    let mut corners = Vec::new();
    let mut top = 0.0;
    while corners.len() < sizes.len() {
        let rest = &sizes[corners.len()..];
        let mut lefts = Vec::new();
        let mut right = 0.0;
        for size in rest {
            if right + size.x > row_width {
                break;
            }
            lefts.push(right);
            right += size.x;
        }
        let height = rest[..lefts.len()].iter().map(|size| size.y).fold(0.0, f64::max);
        for (left, size) in lefts.into_iter().zip(rest) {
            corners.push(Point::new(left, top + (height - size.y) / 2.0));
        }
        top += height;
    }
    corners
}

fn draw_component(graph: &Adjacency) -> Vec<Point> {
    let is_tree = graph.edge_count() < graph.len();
    if is_tree {
        return tree::draw(graph);
    }
    // A path is a tree, so here this finds only cycles.
    if let Some(cycle) = graph.path_or_cycle(&graph.nodes().collect_vec()) {
        return draw_cycle(&cycle);
    }
    let points = if graph.len() <= MAX_SMALL_SQUARES {
        draw_small(graph)
    } else {
        stress::spread_out(stress::draw(graph, 0))
    };
    geometry::levelled(&points)
}

/// A regular polygon with sides of [`GAP`], whose first side is level and at the top.
fn draw_cycle(cycle: &[usize]) -> Vec<Point> {
    let turn = TAU / float(cycle.len());
    let radius = GAP / 2.0 / (turn / 2.0).sin();
    let mut points = vec![Point::default(); cycle.len()];
    for (index, &node) in cycle.iter().enumerate() {
        points[node] = Point::polar(radius, turn * (float(index) - 0.5) - FRAC_PI_2);
    }
    points
}

/// The best of several stress layouts. If that has crossings although the graph is planar, a planar
/// drawing is used instead.
fn draw_small(graph: &Adjacency) -> Vec<Point> {
    let annealer = Annealer::new(graph);
    let tries = (0..STRESS_TRIES).map(|seed| annealer.scaled(stress::draw(graph, seed)));
    let mut points = annealer.improved(annealer.best_of(tries.collect()).unwrap_or_default());
    if annealer.has_crossing(&points) {
        let planar = planar::drawings(graph).into_iter();
        let improved = planar.map(|points| annealer.improved_without_crossings(points));
        points = annealer.best_of(improved.collect()).unwrap_or(points);
    }
    // The drawing is enlarged until its nodes are 1 apart, but five times at most.
    let scale = 1.0 / geometry::least_distance(&points).clamp(0.2, 1.0);
    points.into_iter().map(|point| point * scale).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Movement, Setup};

    fn laid_out(board: &Board) -> (Adjacency, Vec<Point>) {
        let graph = board.move_graph(Movement::KNIGHT).unwrap();
        (Adjacency::of(&graph), untangled(&Adjacency::of(&graph)).unwrap())
    }

    #[test]
    fn small_planar_graphs_have_no_crossings_and_no_squares_overlap() {
        let mut rng = fastrand::Rng::with_seed(1);
        let full: Board = "5x5".parse().unwrap();
        let random = std::iter::repeat_with(|| {
            full.without(full.squares().filter(|_| rng.usize(..7) < 2).collect_vec())
        })
        .take(25);
        let mut planar = 0;
        for board in ["3x3", "3x4", "3x5", "4x4", "2x9", "9x9"]
            .map(|size| size.parse().unwrap())
            .into_iter()
            .chain(random)
        {
            let (graph, points) = laid_out(&board);
            assert_eq!(points, laid_out(&board).1);
            assert!(
                (0..points.len()).all(|a| (0..a).all(|b| (points[a] - points[b]).length() > 0.85)),
                "{board:?}"
            );
            if graph.len() <= MAX_SMALL_SQUARES && planarity::is_planar(&graph) {
                assert!(!Annealer::new(&graph).has_crossing(&points), "{board:?}");
                planar += 1;
            }
        }
        assert!(planar > 15, "{planar}");
    }

    #[test]
    fn a_square_board_keeps_its_symmetries() {
        for side in 5..=12 {
            let board = Board::rectangle(side, side).unwrap();
            let graph = Adjacency::of(&board.move_graph(Movement::KNIGHT).unwrap());
            let points = untangled_on(&board, &graph).unwrap();
            let gap = |a: usize, b: usize| (points[a] - points[b]).length();
            for symmetry in board.symmetries() {
                let image = symmetry.image;
                let is_kept =
                    |(a, b): (usize, usize)| (gap(a, b) - gap(image[a], image[b])).abs() < 0.02;
                assert!(graph.edges().all(is_kept), "{side}");
            }
        }
    }

    #[test]
    fn the_planar_fallback_never_crosses() {
        for (size, piece) in
            [("3x4", "knight"), ("3x5", "knight"), ("4x5", "wazir"), ("2x6", "king")]
        {
            let graph = Adjacency::of(
                &size.parse::<Board>().unwrap().move_graph(piece.parse().unwrap()).unwrap(),
            );
            let annealer = Annealer::new(&graph);
            let drawings = planar::drawings(&graph);
            assert!(
                !drawings.is_empty()
                    && drawings.iter().all(|points| !annealer.has_crossing(points)),
                "{size} {piece}"
            );
        }
    }

    #[test]
    fn the_four_knights_are_a_straight_path_with_one_side_branch() {
        let (_, points) = laid_out(Setup::read(b"start = '.W.W/.B.#/#..#/##B#'").unwrap().board());
        let off_the_line =
            points.iter().positions(|point| (point.y - points[0].y).abs() > 1e-9).collect_vec();
        assert_eq!(off_the_line, [1]);
    }
}
