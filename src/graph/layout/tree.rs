//! Draws a tree with its longest path, the *spine*, straight and level.
//!
//! The branches hang above and below the spine, one row for each edge away from it. A branch is as
//! wide as it has leaves, and each node is centred on its part of that width.

use itertools::Itertools;

use super::geometry::Point;
use crate::board::Adjacency;
use crate::number::float;

/// The distance between rows, and between neighbours in a row.
const SPACING: f64 = 1.15;

/// The space above the spine, or below it.
struct SpineSide {
    /// -1 above the spine, and 1 below.
    direction: f64,
    /// Everything to the left of this is taken by the branches of earlier nodes.
    taken_to: f64,
    /// The first nodes of the current node's branches on this side.
    branches: Vec<usize>,
    /// The width of those branches together.
    width: f64,
}

pub(super) fn draw(tree: &Adjacency) -> Vec<Point> {
    let spine = longest_path(tree);
    let depths = tree.distances(spine.iter().copied());
    let children = |node: usize| {
        tree.neighbours(node).filter(|&next| depths[next] > depths[node]).collect_vec()
    };
    let mut leaves = vec![0; tree.len()];
    for node in tree.nodes().sorted_by_key(|&node| depths[node]).rev() {
        leaves[node] = children(node).into_iter().map(|child| leaves[child]).sum::<usize>().max(1);
    }

    let mut points = vec![Point::default(); tree.len()];
    let mut sides = [-1.0, 1.0].map(|direction| SpineSide {
        direction,
        taken_to: f64::MIN,
        branches: Vec::new(),
        width: 0.0,
    });
    let mut x = -1.0_f64;
    for node in spine {
        // Each branch, widest first, goes to the side on which it would begin farther left.
        for child in children(node).into_iter().sorted_by_key(|&child| leaves[child]).rev() {
            let start = |side: &SpineSide| side.taken_to.max(x + 0.5) + side.width;
            let [above, below] = &mut sides;
            let side = if start(below) < start(above) { below } else { above };
            side.branches.push(child);
            side.width += float(leaves[child]);
        }
        // The node goes far enough right for its branches to be centred on it.
        x += 1.0;
        for side in sides.iter().filter(|side| !side.branches.is_empty()) {
            x = x.max(side.taken_to + side.width / 2.0);
        }
        points[node] = Point::new(x, 0.0);
        for side in sides.iter_mut().filter(|side| !side.branches.is_empty()) {
            let half_width = std::mem::take(&mut side.width) / 2.0;
            side.taken_to = x + half_width;
            // Each entry is a list of siblings, with the left edge of their space.
            let mut stack = vec![(std::mem::take(&mut side.branches), x - half_width)];
            while let Some((siblings, mut left)) = stack.pop() {
                for child in siblings {
                    let width = float(leaves[child]);
                    let y = side.direction * f64::from(depths[child]);
                    points[child] = Point::new(left + width / 2.0, y);
                    stack.push((children(child), left));
                    left += width;
                }
            }
        }
    }
    points.into_iter().map(|point| point * SPACING).collect()
}

/// A longest path, from its end with the lower number. In a tree, the node farthest from any node
/// is an end of such a path.
fn longest_path(tree: &Adjacency) -> Vec<usize> {
    let farthest_from = |node: usize| tree.distances([node]).iter().position_max().unwrap_or(0);
    let one_end = farthest_from(0);
    let other_end = farthest_from(one_end);
    let to_last = tree.distances([one_end.max(other_end)]);
    let nearer = |&node: &usize| tree.neighbours(node).find(|&next| to_last[next] < to_last[node]);
    std::iter::successors(Some(one_end.min(other_end)), nearer).collect()
}
