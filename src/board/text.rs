//! Writes a board as text: as a labelled grid for people, or as the rows of a diagram.

use unicode_width::UnicodeWidthStr;

use super::{Board, Notation, Square, file_name};
use crate::number::fit;

impl Board {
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

    /// Like [`Self::grid`], but yields one line at a time, and labels the files and ranks as
    /// `notation` counts them.
    #[doc(hidden)]
    pub fn grid_lines(
        &self,
        notation: Notation,
        mut text: impl FnMut(Square) -> String,
    ) -> impl Iterator<Item = String> {
        let number = move |count: i64| match notation {
            Notation::FromZero => (count - 1).to_string(),
            Notation::Name | Notation::FromOne => count.to_string(),
        };
        let file_label = move |file: i64| {
            if notation == Notation::Name { file_name(file) } else { number(file) }
        };
        let widest = self.squares().map(|square| text(square).width()).max().unwrap_or(0);
        let width = widest.max(file_label(fit(self.files())).len());
        let margin = number(fit(self.ranks())).len();
        // Rank 0 is the line of the files' labels.
        (0..=fit(self.ranks())).rev().map(move |rank: i64| {
            let mut line =
                format!("{:>margin$} ", if rank == 0 { String::new() } else { number(rank) });
            for square in (1..=fit(self.files())).map(|file| Square::new(file, rank)) {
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

    /// The rows of a diagram, from the top. A hole is `#`, and `gap` separates the cells.
    pub(crate) fn rows<'a>(
        &'a self,
        gap: &'a str,
        text: impl Fn(Square) -> &'a str + 'a,
    ) -> impl Iterator<Item = String> {
        (0..self.ranks()).map(move |row| {
            let cells = row * self.files()..(row + 1) * self.files();
            let texts = cells
                .map(|cell| if self.has_cell(cell) { text(self.square_at(cell)) } else { "#" });
            itertools::join(texts, gap)
        })
    }
}
