//! The reflections and rotations that leave a board's shape as it is.

use itertools::Itertools;

use super::{Board, Square};
use crate::number::fit;

/// A reflection or rotation that takes a board's squares to themselves. It is a symmetry of a
/// piece's moves only if [`MoveTable::has_symmetry`](super::MoveTable::has_symmetry) says so.
#[derive(Debug, Clone)]
pub(crate) struct Symmetry {
    pub name: &'static str,
    /// For the index of each square, the index of the square that it goes to.
    pub image: Vec<usize>,
}

/// One of the eight ways to reflect or rotate a rectangle.
#[derive(Clone, Copy)]
struct Transform {
    name: &'static str,
    axes: Axes,
    /// What is reversed, after any exchange of the axes.
    flip: Flip,
}

/// Whether files become ranks, and ranks become files.
#[derive(Clone, Copy, PartialEq)]
enum Axes {
    Kept,
    Exchanged,
}

#[derive(Clone, Copy)]
enum Flip {
    Neither,
    Files,
    Ranks,
    Both,
}

const TRANSFORMS: [Transform; 8] = [
    Transform { name: "identity", axes: Axes::Kept, flip: Flip::Neither },
    Transform { name: "left-right mirror", axes: Axes::Kept, flip: Flip::Files },
    Transform { name: "top-bottom mirror", axes: Axes::Kept, flip: Flip::Ranks },
    Transform { name: "half turn", axes: Axes::Kept, flip: Flip::Both },
    Transform { name: "rising-diagonal mirror", axes: Axes::Exchanged, flip: Flip::Neither },
    Transform { name: "falling-diagonal mirror", axes: Axes::Exchanged, flip: Flip::Both },
    Transform { name: "quarter turn left", axes: Axes::Exchanged, flip: Flip::Files },
    Transform { name: "quarter turn right", axes: Axes::Exchanged, flip: Flip::Ranks },
];

impl Transform {
    /// Where `square` goes when the rectangle with the corners `low` and `high` is transformed. The
    /// new rectangle has its bottom left corner at `low` too.
    fn apply(self, square: Square, low: Square, high: Square) -> Square {
        let (mut x, mut y) = (square.file - low.file, square.rank - low.rank);
        let (mut last_x, mut last_y) = (high.file - low.file, high.rank - low.rank);
        if self.axes == Axes::Exchanged {
            (x, y) = (y, x);
            (last_x, last_y) = (last_y, last_x);
        }
        low.offset(match self.flip {
            Flip::Neither => (x, y),
            Flip::Files => (last_x - x, y),
            Flip::Ranks => (x, last_y - y),
            Flip::Both => (last_x - x, last_y - y),
        })
    }
}

impl Board {
    /// The board's symmetries, the identity first. Empty margins of the frame do not count. A graph
    /// cannot be reflected or rotated, so it has only the identity.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        let symmetry = |(name, turned): (&'static str, Vec<Square>)| {
            let image = turned.into_iter().map(|square| self.index_of(square));
            Some(Symmetry { name, image: image.collect::<Option<_>>()? })
        };
        let transforms = if self.is_graph() { 1 } else { TRANSFORMS.len() };
        self.turned_squares().take(transforms).filter_map(symmetry).collect()
    }

    /// For each of the eight transforms: its name, and where it takes each square. What is
    /// transformed is the smallest rectangle that holds all squares.
    pub(crate) fn turned_squares(&self) -> impl Iterator<Item = (&'static str, Vec<Square>)> {
        let squares = self.squares().collect_vec();
        let extent = |coordinate: fn(&Square) -> i64| {
            squares.iter().map(coordinate).minmax().into_option().unwrap_or_default()
        };
        let (left, right) = extent(|square| square.file);
        let (bottom, top) = extent(|square| square.rank);
        let (low, high) = (Square::new(left, bottom), Square::new(right, top));
        TRANSFORMS.into_iter().map(move |transform| {
            let turned = squares.iter().map(|&square| transform.apply(square, low, high));
            (transform.name, turned.collect())
        })
    }

    /// Where the squares go under each symmetry of a wrapped frame. Such a symmetry is a transform
    /// that leaves the same sides joined, followed by any shift round the cylinder or torus.
    pub(crate) fn rolled_squares(&self) -> impl Iterator<Item = Vec<Square>> {
        let [files, ranks] = self.circumferences();
        let (low, high) = (Square::new(1, 1), Square::new(fit(self.files()), fit(self.ranks())));
        let keeps_joins =
            move |transform: &Transform| transform.axes == Axes::Kept || files == ranks;
        let transforms = TRANSFORMS.into_iter().filter(keeps_joins);
        let shifts = (0..files.unwrap_or(1)).cartesian_product(0..ranks.unwrap_or(1));
        transforms.cartesian_product(shifts).map(move |(transform, shift)| {
            let roll = |square: Square| self.step(transform.apply(square, low, high), shift);
            self.squares().map(roll).collect()
        })
    }
}
