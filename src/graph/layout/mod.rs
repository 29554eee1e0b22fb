//! Untangled drawings of a move graph: the same on every run, and with no outside program.

mod geometry;
mod planar;
mod planarity;
mod polish;
mod stress;
mod symmetric;
mod tree;

use std::f64::consts::{FRAC_PI_2, TAU};

use itertools::Itertools;

pub(crate) use geometry::{Point, at_origin, extent};

use crate::board::{Adjacency, Board};
use crate::error::Error;
use crate::number::float;
use crate::remedy::Remedy;

const MAX_SQUARES: usize = 10_000;
const MAX_EDGES: usize = 200_000;
/// A component of up to this many squares is drawn without crossings if it can be.
const SMALL: usize = 48;

/// A place for each square, at least about 1 from the others, with the top left corner at the
/// origin.
pub(crate) fn untangled_on(board: &Board, graph: &Adjacency) -> Result<Vec<Point>, Error> {
    symmetric::draw(board, graph).map_or_else(|| untangled(graph), |points| Ok(at_origin(points)))
}

fn untangled(graph: &Adjacency) -> Result<Vec<Point>, Error> {
    if graph.len() > MAX_SQUARES || graph.edge_count() > MAX_EDGES {
        let message = format!(
            "{} squares with {} moves are too many to untangle; the limit is 10,000 with 200,000",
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
    let drawings =
        components.iter().map(|nodes| at_origin(component(&graph.subgraph(nodes)))).collect_vec();

    // Components stand side by side, centred on shelves that keep the whole about as wide as a
    // slide.
    let sizes = drawings.iter().map(|points| extent(points) + Point::new(1.2, 1.2)).collect_vec();
    let area: f64 = sizes.iter().map(|size| size.x * size.y).sum();
    let width = sizes.iter().map(|size| size.x + 1.3).fold((2.6 * area).sqrt(), f64::max);
    let mut points = vec![Point::default(); graph.len()];
    let mut top = 0.0;
    let mut first = 0;
    while first < sizes.len() {
        let lefts = sizes[first..]
            .iter()
            .scan(0.0, |right, size| {
                Some(std::mem::replace(right, *right + size.x)).filter(|_| *right <= width)
            })
            .collect_vec();
        let height = sizes[first..][..lefts.len()].iter().map(|size| size.y).fold(0.0, f64::max);
        for (index, &left) in (first..).zip(&lefts) {
            let corner = Point::new(left, top + (height - sizes[index].y) / 2.0);
            for (&node, &point) in components[index].iter().zip(&drawings[index]) {
                points[node] = corner + point;
            }
        }
        top += height;
        first += lefts.len();
    }
    Ok(at_origin(points))
}

fn component(graph: &Adjacency) -> Vec<Point> {
    if graph.edges().count() < graph.len() {
        return tree::draw(graph);
    }
    if let Some(cycle) = graph.chain(&(0..graph.len()).collect_vec()) {
        let turn = TAU / float(cycle.len());
        let mut points = vec![Point::default(); cycle.len()];
        for (index, &node) in cycle.iter().enumerate() {
            points[node] =
                Point::polar(0.6 / (turn / 2.0).sin(), turn * (float(index) - 0.5) - FRAC_PI_2);
        }
        return points;
    }
    let points = if graph.len() <= SMALL {
        small(graph)
    } else {
        stress::spread_out(stress::draw(graph, 0))
    };
    geometry::levelled(&points)
}

/// The best of several stress layouts; or, if that has crossings that it need not have, a planar
/// one.
fn small(graph: &Adjacency) -> Vec<Point> {
    let judge = polish::Judge::new(graph);
    let best = |drawings: Vec<Vec<Point>>| {
        drawings
            .into_iter()
            .map(|points| (judge.cost(&points), points))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, points)| points)
    };
    let mut points = judge.polished(
        best((0..16).map(|seed| judge.scaled(stress::draw(graph, seed))).collect())
            .unwrap_or_default(),
        false,
    );
    if judge.has_crossing(&points) {
        points = best(
            planar::drawings(graph)
                .into_iter()
                .map(|points| judge.polished(points, true))
                .collect(),
        )
        .unwrap_or(points);
    }
    let closest = points
        .iter()
        .enumerate()
        .flat_map(|(index, &point)| {
            points[..index].iter().map(move |&other| (point - other).length())
        })
        .fold(1.0, f64::min);
    points.into_iter().map(|point| point * (1.0 / closest.max(0.2))).collect()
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
            if graph.len() <= SMALL && planarity::is_planar(&graph) {
                assert!(!polish::Judge::new(&graph).has_crossing(&points), "{board:?}");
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
            let judge = polish::Judge::new(&graph);
            let drawings = planar::drawings(&graph);
            assert!(
                !drawings.is_empty() && drawings.iter().all(|points| !judge.has_crossing(points)),
                "{size} {piece}"
            );
        }
    }

    #[test]
    fn the_four_knights_are_a_straight_path_with_one_siding() {
        let (_, points) = laid_out(Setup::read(b"start = '.W.W/.B.#/#..#/##B#'").unwrap().board());
        let off_the_line =
            points.iter().positions(|point| (point.y - points[0].y).abs() > 1e-9).collect_vec();
        assert_eq!(off_the_line, [1]);
    }
}
