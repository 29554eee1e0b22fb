//! Rectangles of squares, which may be far too large to be boards.

use crate::board::{Board, Square};
use crate::error::Error;
use crate::number::fit;

/// A rectangle of squares, by its bottom left and top right corners.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Frame {
    pub low: Square,
    pub high: Square,
}

impl Frame {
    pub fn of(board: &Board) -> Self {
        Self { low: Square::new(1, 1), high: Square::new(fit(board.files()), fit(board.ranks())) }
    }

    #[inline]
    pub fn contains(self, square: Square) -> bool {
        (self.low.file..=self.high.file).contains(&square.file)
            && (self.low.rank..=self.high.rank).contains(&square.rank)
    }

    /// The numbers of files and of ranks.
    pub fn sides(self) -> (i64, i64) {
        (self.high.file - self.low.file + 1, self.high.rank - self.low.rank + 1)
    }

    /// The smallest rectangle that holds `squares`, with a margin of `files` to its left and right
    /// and of `ranks` above and below, and then clipped to this frame.
    pub fn around(
        self,
        squares: impl IntoIterator<Item = Square>,
        (files, ranks): (i64, i64),
    ) -> Self {
        let mut low = self.high;
        let mut high = self.low;
        for Square { file, rank } in squares {
            low = Square::new(low.file.min(file - files), low.rank.min(rank - ranks));
            high = Square::new(high.file.max(file + files), high.rank.max(rank + ranks));
        }
        Self {
            low: Square::new(low.file.max(self.low.file), low.rank.max(self.low.rank)),
            high: Square::new(high.file.min(self.high.file), high.rank.min(self.high.rank)),
        }
    }

    /// What `square` is called if the frame's bottom left corner is called `a1`.
    pub fn local(self, square: Square) -> Square {
        square.offset((1 - self.low.file, 1 - self.low.rank))
    }

    /// A full board of this size, or an error if that is too large to store.
    pub fn board(self) -> Result<Board, Error> {
        let (files, ranks) = self.sides();
        Board::rectangle(
            files.try_into().unwrap_or(usize::MAX),
            ranks.try_into().unwrap_or(usize::MAX),
        )
    }
}
