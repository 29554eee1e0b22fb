//! The reflections and rotations that leave a board's shape as it is.

use itertools::Itertools;

use super::{Board, Square};
use crate::number::fit;

/// A reflection or rotation of a board. It holds for a piece only if it keeps that piece's
/// table of moves, as [`MoveTable::is_kept_by`](super::MoveTable::is_kept_by) tells.
#[derive(Debug, Clone)]
pub(crate) struct Symmetry {
    pub name: &'static str,
    /// Where each square goes, by index in reading order.
    pub image: Vec<usize>,
}

/// A name, and whether it exchanges the axes, reverses the files, reverses the ranks.
type Transform = (&'static str, bool, bool, bool);

const TRANSFORMS: [Transform; 8] = [
    ("identity", false, false, false),
    ("left-right mirror", false, true, false),
    ("top-bottom mirror", false, false, true),
    ("half turn", false, true, true),
    ("rising-diagonal mirror", true, false, false),
    ("falling-diagonal mirror", true, true, true),
    ("quarter turn left", true, true, false),
    ("quarter turn right", true, false, true),
];

impl Board {
    /// The board's symmetries, the identity first. Empty margins of the frame do not count.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        self.turned_squares()
            .filter_map(|(name, turned)| {
                let image = turned
                    .into_iter()
                    .map(|square| self.index_of(square))
                    .collect::<Option<_>>()?;
                Some(Symmetry { name, image })
            })
            .collect()
    }

    /// The squares of a wrapped board under each turn of its frame that keeps the joins, rolled
    /// round to every place.
    pub(crate) fn rolled_squares(&self) -> impl Iterator<Item = Vec<Square>> {
        let [files, ranks] = self.circumferences();
        let corner = Square::new(fit(self.files()), fit(self.ranks()));
        let turns =
            TRANSFORMS.into_iter().filter(move |&(_, exchange, ..)| !exchange || files == ranks);
        let shifts = (0..files.unwrap_or(1)).cartesian_product(0..ranks.unwrap_or(1));
        turns.cartesian_product(shifts).map(move |(transform, shift)| {
            let roll = |square: Square| {
                self.step(turned(square, Square::new(1, 1), corner, transform), shift)
            };
            self.squares().map(roll).collect()
        })
    }

    /// The squares under each of the eight transforms, kept against the same bottom left corner.
    pub(crate) fn turned_squares(&self) -> impl Iterator<Item = (&'static str, Vec<Square>)> {
        let squares = self.squares().collect_vec();
        let extent = |coordinate: fn(&Square) -> i64| {
            squares.iter().map(coordinate).minmax().into_option().unwrap_or_default()
        };
        let (left, right) = extent(|square| square.file);
        let (bottom, top) = extent(|square| square.rank);
        let low = Square::new(left, bottom);
        let high = Square::new(right, top);
        TRANSFORMS.into_iter().map(move |transform| {
            (
                transform.0,
                squares.iter().map(|&square| turned(square, low, high, transform)).collect(),
            )
        })
    }
}

/// Where a transform of the rectangle from `low` to `high` takes `square`.
fn turned(square: Square, low: Square, high: Square, transform: Transform) -> Square {
    let (_, exchange, reverse_files, reverse_ranks) = transform;
    let mut across = (square.file - low.file, high.file - low.file);
    let mut up = (square.rank - low.rank, high.rank - low.rank);
    if exchange {
        std::mem::swap(&mut across, &mut up);
    }
    let along = |(offset, extent): (i64, i64), reverse: bool| {
        if reverse { extent - offset } else { offset }
    };
    low.offset((along(across, reverse_files), along(up, reverse_ranks)))
}
