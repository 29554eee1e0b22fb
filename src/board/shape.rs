//! Which squares a board has.

use super::{Labels, Notation, Square, Wrap, file_name};
use crate::error::Error;
use crate::number::{fit, low_bits, ones};

/// A finite board of any shape, inside a frame whose bottom left corner is `a1`.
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
    /// One bit for each cell of the frame, in reading order.
    present: Vec<u64>,
    /// The number of squares before each word of `present`, and then their total.
    before: Vec<u32>,
    wrap: Wrap,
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
        Self::from_bits(self.files, self.ranks, present).wrapped(self.wrap)
    }

    /// The board in the same frame with just `squares`.
    pub(crate) fn with_only(&self, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut present = vec![0; self.present.len()];
        for cell in squares.into_iter().filter_map(|square| self.cell(square)) {
            present[cell / 64] |= 1 << (cell % 64);
        }
        Self::from_bits(self.files, self.ranks, present).wrapped(self.wrap)
    }

    /// The part of so many files and ranks whose bottom left corner is `corner`, as an unwrapped
    /// board of its own.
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

    pub(crate) fn from_bits(files: usize, ranks: usize, present: Vec<u64>) -> Self {
        let mut before = vec![0];
        before.extend(present.iter().scan(0, |total, word| {
            *total += word.count_ones();
            Some(*total)
        }));
        Self { files, ranks, present, before, wrap: Wrap::None }
    }

    /// This board with the sides of its frame joined as `wrap` says.
    #[must_use]
    pub fn wrapped(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Which of its sides are joined.
    #[must_use]
    pub fn wrap(&self) -> Wrap {
        self.wrap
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

    /// Lays out one text per square as a grid with file letters and rank numbers.
    ///
    /// ```
    /// let grid = kgraph::Board::rectangle(2, 1)?.grid(|square| square.file.to_string());
    /// assert_eq!(grid, ["1  1 2", "   a b"]);
    /// # Ok::<(), kgraph::Error>(())
    /// ```
    pub fn grid(&self, text: impl FnMut(Square) -> String) -> Vec<String> {
        self.grid_lines(Notation::Name, text).collect()
    }

    /// The same a line at a time, with files and ranks labelled as `notation` counts them.
    #[doc(hidden)]
    pub fn grid_lines(
        &self,
        notation: Notation,
        mut text: impl FnMut(Square) -> String,
    ) -> impl Iterator<Item = String> {
        use unicode_width::UnicodeWidthStr;
        let number =
            move |count: i64| (count - i64::from(notation == Notation::FromZero)).to_string();
        let file_label = move |file: i64| {
            if notation == Notation::Name { file_name(file) } else { number(file) }
        };
        let widest = self.squares().map(|square| text(square).width()).max().unwrap_or(0);
        let width = widest.max(file_label(fit(self.files)).len());
        let margin = number(fit(self.ranks)).len();
        // Rank 0 is the line of the files' labels.
        (0..=fit(self.ranks)).rev().map(move |rank: i64| {
            let mut line =
                format!("{:>margin$} ", if rank == 0 { String::new() } else { number(rank) });
            for square in (1..=fit(self.files)).map(|file| Square::new(file, rank)) {
                let cell = match rank {
                    0 => file_label(square.file),
                    _ if self.contains(square) => text(square),
                    _ => " ".into(),
                };
                line.extend(std::iter::repeat_n(' ', width + 1 - cell.width()));
                line += &cell;
            }
            line
        })
    }

    /// The unbroken runs of squares, each as its row from the top and its files from 0.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (usize, std::ops::Range<usize>)> {
        let first_from = |mut cell: usize, end: usize, flip: u64| {
            while cell < end && (self.present[cell / 64] ^ flip) >> (cell % 64) == 0 {
                cell = (cell / 64 + 1) * 64;
            }
            if cell < end {
                end.min(
                    cell + ((self.present[cell / 64] ^ flip) >> (cell % 64)).trailing_zeros()
                        as usize,
                )
            } else {
                end
            }
        };
        (0..self.ranks).flat_map(move |row| {
            let first = row * self.files;
            let end = (row + 1) * self.files;
            let mut cell = first;
            std::iter::from_fn(move || {
                let start = first_from(cell, end, 0);
                cell = first_from(start, end, u64::MAX);
                (start < end).then_some((row, start - first..cell - first))
            })
        })
    }

    pub(crate) fn is_rectangle(&self) -> bool {
        self.square_count() == self.files * self.ranks
    }

    /// The place of `square` among the cells of the frame, holes included.
    pub(crate) fn cell(&self, square: Square) -> Option<usize> {
        let file = usize::try_from(square.file).ok()?;
        let rank = usize::try_from(square.rank).ok()?;
        ((1..=self.files).contains(&file) && (1..=self.ranks).contains(&rank))
            .then(|| (self.ranks - rank) * self.files + file - 1)
    }

    pub(crate) fn has_cell(&self, cell: usize) -> bool {
        self.present[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub(crate) fn square_at(&self, cell: usize) -> Square {
        Square::new(fit(cell % self.files + 1), fit(self.ranks - cell / self.files))
    }

    /// What `square` is called under `labels`. One that is not on the board has only its name.
    #[doc(hidden)]
    #[must_use]
    pub fn label(&self, square: Square, labels: Labels) -> String {
        let index = (labels == Labels::Numbers).then(|| self.index_of(square)).flatten();
        index.map_or_else(|| square.to_string(), |index| labels.of(index, square))
    }

    /// Passes a square of the board, and says of any other what is wrong with it.
    pub(crate) fn require(&self, square: Square) -> Result<usize, Error> {
        self.index_of(square).ok_or_else(|| {
            let fault = if self.cell(square).is_some() { "is a hole in" } else { "is off" };
            let corner = Square::new(fit(self.files), fit(self.ranks));
            Error::invalid(
                format!("{square} {fault} the board"),
                format!("name one of its squares, which run from a1 to {corner}"),
            )
            .at(square)
        })
    }

    pub(crate) fn check_not_empty(&self) -> Result<(), Error> {
        match self.square_count() {
            0 => Err(Error::invalid(
                "the board has no squares",
                "draw some with `.`; `#` is a missing square",
            )),
            _ => Ok(()),
        }
    }

    /// Rows of cells from the top, with `#` for a missing square and `gap` between cells.
    pub(crate) fn rows<'a>(
        &'a self,
        gap: &'a str,
        text: impl Fn(Square) -> &'a str + 'a,
    ) -> impl Iterator<Item = String> {
        (0..self.ranks).map(move |row| {
            let cells = row * self.files..(row + 1) * self.files;
            let texts = cells
                .map(|cell| if self.has_cell(cell) { text(self.square_at(cell)) } else { "#" });
            itertools::join(texts, gap)
        })
    }

    /// Refuses a board of more than `most` squares for `purpose`.
    pub(crate) fn check_size(&self, most: usize, purpose: &str) -> Result<(), Error> {
        match self.square_count() {
            count if count > most => Err(Error::too_large(
                format!("{count} squares are too many for {purpose}"),
                format!("keep the board within {most} squares"),
            )),
            _ => Ok(()),
        }
    }
}
