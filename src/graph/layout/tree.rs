//! Trees: the longest path straight and level, with the branches above and below it.

use itertools::Itertools;

use super::Point;
use crate::board::Adjacency;
use crate::number::float;

const SPACING: f64 = 1.15;

pub(super) fn draw(tree: &Adjacency) -> Vec<Point> {
    let farthest = |distances: &[u32]| distances.iter().position_max().unwrap_or(0);
    let one_end = farthest(&tree.distances([0]));
    let ends = (one_end, farthest(&tree.distances([one_end])));
    let to_last = tree.distances([ends.0.max(ends.1)]);
    let spine = std::iter::successors(Some(ends.0.min(ends.1)), |&node| {
        tree.neighbours(node).find(|&next| to_last[next] < to_last[node])
    })
    .collect_vec();

    let depths = tree.distances(spine.iter().copied());
    let children = |node: usize| {
        tree.neighbours(node).filter(|&next| depths[next] > depths[node]).collect_vec()
    };
    let mut leaves = vec![0; tree.len()];
    for node in (0..tree.len()).sorted_by_key(|&node| depths[node]).rev() {
        leaves[node] = children(node).into_iter().map(|child| leaves[child]).sum::<usize>().max(1);
    }

    let mut points = vec![Point::default(); tree.len()];
    // How far along each side is taken: above the spine, and below it.
    let mut x = -1.0_f64;
    let mut taken = [f64::MIN; 2];
    for node in spine {
        let mut sides = [Vec::new(), Vec::new()];
        let mut widths = [0.0; 2];
        for child in children(node).into_iter().sorted_by_key(|&child| leaves[child]).rev() {
            let start = |side: usize| taken[side].max(x + 0.5) + widths[side];
            let side = usize::from(start(1) < start(0));
            sides[side].push(child);
            widths[side] += float(leaves[child]);
        }
        x = (0..2)
            .filter(|&side| !sides[side].is_empty())
            .map(|side| taken[side] + widths[side] / 2.0)
            .fold(x + 1.0, f64::max);
        points[node] = Point::new(x, 0.0);
        for (side, upwards) in
            [(0, -1.0), (1, 1.0)].into_iter().filter(|&(side, _)| !sides[side].is_empty())
        {
            taken[side] = x + widths[side] / 2.0;
            let mut rows = vec![(sides[side].clone(), x - widths[side] / 2.0)];
            while let Some((row, mut left)) = rows.pop() {
                for child in row {
                    points[child] = Point::new(
                        left + float(leaves[child]) / 2.0,
                        upwards * f64::from(depths[child]),
                    );
                    rows.push((children(child), left));
                    left += float(leaves[child]);
                }
            }
        }
    }
    points.into_iter().map(|point| point * SPACING).collect()
}
