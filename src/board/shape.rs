//! Which squares a board has, and how they are numbered.
//!
//! A board lies in a rectangular *frame*. Each *cell* of the frame is either a square or a *hole*.
//! Cells and squares are both numbered from 0 in *reading order*: the top rank first, from left to
//! right. The numbers of the squares skip the holes, so in the row `.#.` the last square is cell 2,
//! but has the index 1.

use std::ops::Range;
use std::sync::Arc;

use super::named_graph::NamedGraph;
use super::{Square, Terms, Wrap};
use crate::error::Error;
use crate::number::{fit, low_bits, ones};

/// A finite board of any shape, inside a frame whose bottom left corner is `a1`. It can also be a
/// graph: see [`Self::from_graph`].
///
/// ```
/// let board = kgraph::Board::rectangle(3, 3)?.without(["b2".parse()?]);
/// assert_eq!(board.square_count(), 8);
/// # Ok::<(), kgraph::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    files: usize,
    ranks: usize,
    /// One bit for each cell of the frame, which is set if the cell is a square.
    present: Vec<u64>,
    /// The number of squares before each word of `present`, and then their total. This gives a
    /// square's index in constant time.
    before: Vec<u32>,
    wrap: Wrap,
    /// If the board is a graph, that graph. Its vertices are the cells of the frame's one rank.
    pub(super) graph: Option<Arc<NamedGraph>>,
}

impl Board {
    /// The most cells that a frame may have: 4096x4096, in any proportions.
    pub(crate) const MAX_CELLS: usize = 1 << 24;

    /// The full board of `files` by `ranks` squares.
    ///
    /// # Errors
    /// If a side is 0, or there would be more than 4096x4096 squares.
    pub fn rectangle(files: usize, ranks: usize) -> Result<Self, Error> {
        Self::check_frame(files, ranks)?;
        let cells = files * ranks;
        let present = (0..cells).step_by(64).map(|first| low_bits(cells - first)).collect();
        Ok(Self::from_bits(files, ranks, present))
    }

    /// This board with holes at `holes`.
    #[must_use]
    pub fn without(&self, holes: impl IntoIterator<Item = Square>) -> Self {
        let mut present = self.present.clone();
        for cell in holes.into_iter().filter_map(|hole| self.cell(hole)) {
            present[cell / 64] &= !(1 << (cell % 64));
        }
        self.with_bits(present)
    }

    /// The board that has this frame, and only these `squares`.
    pub(crate) fn with_only(&self, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut present = vec![0; self.present.len()];
        for cell in squares.into_iter().filter_map(|square| self.cell(square)) {
            present[cell / 64] |= 1 << (cell % 64);
        }
        self.with_bits(present)
    }

    /// The board that is like this one, but has the squares whose bits are set in `present`.
    fn with_bits(&self, present: Vec<u64>) -> Self {
        let board = Self::from_bits(self.files, self.ranks, present);
        Self { wrap: self.wrap, graph: self.graph.clone(), ..board }
    }

    /// Cuts out the rectangle of `files` by `ranks` whose bottom left corner is `corner`. The
    /// result is a board of its own, and is not wrapped.
    pub(crate) fn part(&self, corner: Square, files: usize, ranks: usize) -> Self {
        let mut present = vec![0; (files * ranks).div_ceil(64)];
        for row in 0..ranks {
            let Some(first) = self.cell(corner.offset((0, fit(ranks - 1 - row)))) else { continue };
            for file in (0..files).filter(|file| self.has_cell(first + file)) {
                let cell = row * files + file;
                present[cell / 64] |= 1 << (cell % 64);
            }
        }
        Self::from_bits(files, ranks, present)
    }

    /// Refuses a frame that is empty or too large.
    pub(crate) fn check_frame(files: usize, ranks: usize) -> Result<(), Error> {
        if files == 0 || ranks == 0 {
            return Err(Error::invalid(
                format!("a board of {files}x{ranks} has no squares"),
                "make each side at least 1",
            ));
        }
        if files.saturating_mul(ranks) > Self::MAX_CELLS {
            return Err(Error::too_large(
                format!("a board of {files}x{ranks} is too large"),
                "keep it within 16,777,216 cells, as 4096x4096 is",
            ));
        }
        Ok(())
    }

    /// The unwrapped board whose squares are the cells that have their bits set in `present`.
    pub(crate) fn from_bits(files: usize, ranks: usize, present: Vec<u64>) -> Self {
        let mut before = vec![0];
        before.extend(present.iter().scan(0, |total, word| {
            *total += word.count_ones();
            Some(*total)
        }));
        Self { files, ranks, present, before, wrap: Wrap::None, graph: None }
    }

    /// This board with the sides of its frame joined as `wrap` says. A graph has no sides, and is
    /// returned as it is.
    #[must_use]
    pub fn wrapped(self, wrap: Wrap) -> Self {
        if self.is_graph() { self } else { Self { wrap, ..self } }
    }

    /// Which of its sides are joined.
    #[must_use]
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    pub(crate) fn is_wrapped(&self) -> bool {
        self.wrap() != Wrap::None
    }

    /// The number of files if the files wrap round, and the number of ranks if the ranks do.
    pub(crate) fn circumferences(&self) -> [Option<i64>; 2] {
        let joins_files = matches!(self.wrap, Wrap::Files | Wrap::Both);
        let joins_ranks = matches!(self.wrap, Wrap::Ranks | Wrap::Both);
        [joins_files.then(|| fit(self.files)), joins_ranks.then(|| fit(self.ranks))]
    }

    /// Adds `direction`, in files and ranks, to `from`, and wraps round any joined sides. The
    /// result may be a hole or off the board.
    #[inline]
    pub(crate) fn step(&self, from: Square, direction: (i64, i64)) -> Square {
        let to = from.offset(direction);
        if !self.is_wrapped() {
            return to;
        }
        let round = |coordinate: i64, circumference: Option<i64>| match circumference {
            Some(length) if !(1..=length).contains(&coordinate) => {
                (coordinate - 1).rem_euclid(length) + 1
            }
            _ => coordinate,
        };
        let [files, ranks] = self.circumferences();
        Square::new(round(to.file, files), round(to.rank, ranks))
    }

    /// The width of the frame.
    #[must_use]
    pub fn files(&self) -> usize {
        self.files
    }

    /// The height of the frame.
    #[must_use]
    pub fn ranks(&self) -> usize {
        self.ranks
    }

    /// The number of squares, holes not counted.
    #[must_use]
    pub fn square_count(&self) -> usize {
        self.before[self.present.len()] as usize
    }

    /// Whether the board has this square.
    #[must_use]
    pub fn contains(&self, square: Square) -> bool {
        self.cell(square).is_some_and(|cell| self.has_cell(cell))
    }

    /// The squares in reading order: top rank first, left to right.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        self.present
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
            .map(|cell| self.square_at(cell))
    }

    /// The place of `square` in reading order, which is also its node index in a move graph.
    #[must_use]
    pub fn index_of(&self, square: Square) -> Option<usize> {
        let cell = self.cell(square).filter(|&cell| self.has_cell(cell))?;
        let earlier = self.present[cell / 64] & low_bits(cell % 64);
        Some((self.before[cell / 64] + earlier.count_ones()) as usize)
    }

    /// The horizontal runs of squares that have no hole in them. Each is given as its row, counted
    /// from 0 at the top, and its range of files, counted from 0.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        const SQUARE: u64 = 0;
        const HOLE: u64 = u64::MAX;
        // The first square or hole from `cell` on, or `end` if there is none before that. The
        // search goes a word at a time, and looks for a hole by flipping the word's bits.
        let first_from = |mut cell: usize, end: usize, flip: u64| {
            while cell < end {
                let ahead = (self.present[cell / 64] ^ flip) >> (cell % 64);
                if ahead != 0 {
                    return end.min(cell + ahead.trailing_zeros() as usize);
                }
                cell = (cell / 64 + 1) * 64;
            }
            end
        };
        (0..self.ranks).flat_map(move |row| {
            let first = row * self.files;
            let end = (row + 1) * self.files;
            let mut cell = first;
            std::iter::from_fn(move || {
                let start = first_from(cell, end, SQUARE);
                cell = first_from(start, end, HOLE);
                (start < end).then_some((row, start - first..cell - first))
            })
        })
    }

    pub(crate) fn is_rectangle(&self) -> bool {
        !self.is_graph() && self.square_count() == self.files * self.ranks
    }

    /// The number of the cell at `square`, which may be a hole. `None` if it is outside the frame.
    pub(crate) fn cell(&self, square: Square) -> Option<usize> {
        let file = usize::try_from(square.file).ok()?;
        let rank = usize::try_from(square.rank).ok()?;
        ((1..=self.files).contains(&file) && (1..=self.ranks).contains(&rank))
            .then(|| (self.ranks - rank) * self.files + file - 1)
    }

    /// Whether `cell` is a square, and not a hole.
    pub(crate) fn has_cell(&self, cell: usize) -> bool {
        self.present[cell / 64] >> (cell % 64) & 1 == 1
    }

    /// The file and rank of `cell`.
    pub(crate) fn square_at(&self, cell: usize) -> Square {
        Square::new(fit(cell % self.files + 1), fit(self.ranks - cell / self.files))
    }

    /// The index of `square`, or an error that says that it is a hole or off the board.
    pub(crate) fn require(&self, square: Square) -> Result<usize, Error> {
        self.index_of(square).ok_or_else(|| {
            if self.is_graph() {
                let message = format!("{} is not a vertex of the graph", self.written(square));
                return Error::invalid(message, "name one of its vertices").at_square(square);
            }
            let fault = if self.cell(square).is_some() { "is a hole in" } else { "is off" };
            let corner = Square::new(fit(self.files), fit(self.ranks));
            Error::invalid(
                format!("{square} {fault} the board"),
                format!("name one of its squares, which run from a1 to {corner}"),
            )
            .at_square(square)
        })
    }

    pub(crate) fn check_not_empty(&self) -> Result<(), Error> {
        match self.square_count() {
            0 => {
                Err(Error::invalid("the board has no squares", "draw some with `.`; `#` is a hole"))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a board of more than `most` squares. The message says that they are too many for
    /// `purpose`.
    pub(crate) fn check_size(&self, most: usize, purpose: &str) -> Result<(), Error> {
        let Terms { board, squares, .. } = self.terms();
        match self.square_count() {
            count if count > most => Err(Error::too_large(
                format!("{count} {squares} are too many for {purpose}"),
                format!("keep the {board} within {most} {squares}"),
            )),
            _ => Ok(()),
        }
    }
}
