//! The reflections and rotations that leave a board's shape as it is.

use itertools::Itertools;

use super::{Board, Square};

/// A reflection or rotation of a board. It holds for a piece only if it keeps that piece's
/// table of moves, as [`MoveTable::is_kept_by`](super::MoveTable::is_kept_by) tells.
#[derive(Debug, Clone)]
pub(crate) struct Symmetry {
    pub name: &'static str,
    /// Where each square goes, by index in reading order.
    pub image: Vec<usize>,
}

/// Each as its name, and whether it exchanges the axes, reverses the files, reverses the ranks.
const TRANSFORMS: [(&str, bool, bool, bool); 8] = [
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

    /// The squares under each of the eight transforms, kept against the same bottom left corner.
    pub(crate) fn turned_squares(&self) -> impl Iterator<Item = (&'static str, Vec<Square>)> {
        let (left, right) =
            self.squares().map(|square| square.file).minmax().into_option().unwrap_or_default();
        let (bottom, top) =
            self.squares().map(|square| square.rank).minmax().into_option().unwrap_or_default();
        TRANSFORMS.into_iter().map(move |(name, exchange, reverse_files, reverse_ranks)| {
            let turn = |square: Square| {
                let mut across = (square.file - left, right - left);
                let mut up = (square.rank - bottom, top - bottom);
                if exchange {
                    std::mem::swap(&mut across, &mut up);
                }
                let along = |(offset, extent): (i64, i64), reverse: bool| {
                    if reverse { extent - offset } else { offset }
                };
                Square::new(left + along(across, reverse_files), bottom + along(up, reverse_ranks))
            };
            (name, self.squares().map(turn).collect())
        })
    }
}
