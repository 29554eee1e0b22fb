//! The table of cells that the stages of reading a pasted grid work on.

use crate::error::Error;
use crate::remedy::Help;

/// The size of the largest text that is made into a table. A larger grid must be a plain diagram,
/// which is read without storing its cells.
pub(super) const MAX_BYTES: usize = 1 << 20;

/// The characters that stand between cells as upright lines.
pub(super) const BARS: [char; 5] = ['|', '│', '┃', '║', '¦'];

/// An error or a warning, with the part of the text that it is about.
pub(in crate::read) struct Remark<'t> {
    pub place: &'t str,
    pub error: Error,
}

impl<'t> Remark<'t> {
    pub fn new(place: &'t str, message: impl Into<String>, help: impl Into<Help>) -> Self {
        Self { place, error: Error::invalid(message, help) }
    }
}

#[derive(Clone, Copy)]
pub(in crate::read) struct Cell<'t> {
    /// A slice of the row's line, with any spaces that pad it.
    padded: &'t str,
    /// Whether the drawing has no box here, so that the board has no square.
    is_hole: bool,
}

impl<'t> Cell<'t> {
    pub(super) fn new(padded: &'t str) -> Self {
        Self { padded, is_hole: false }
    }

    pub(super) fn hole(place: &'t str) -> Self {
        Self { padded: place, is_hole: true }
    }

    pub(super) fn padded(self) -> &'t str {
        self.padded
    }

    /// What is written in it.
    pub fn text(self) -> &'t str {
        self.padded.trim()
    }

    /// What it stands for.
    pub fn symbol(self) -> &'t str {
        if self.is_hole { "#" } else { self.text() }
    }

    pub(super) fn is_hole(self) -> bool {
        self.is_hole
    }

    pub(super) fn is_blank(self) -> bool {
        self.symbol().is_empty()
    }
}

pub(in crate::read) struct Row<'t> {
    pub line: &'t str,
    pub cells: Vec<Cell<'t>>,
    /// Whether a blank line stands between it and the line above.
    pub(super) follows_blank_line: bool,
    /// The ruled line, such as `+---+`, that is drawn directly above it.
    pub(super) rule_above: Option<&'t str>,
    /// The ruled line that is drawn directly below it.
    pub(super) rule_below: Option<&'t str>,
}

impl<'t> Row<'t> {
    pub(super) fn new(line: &'t str, cells: impl IntoIterator<Item = &'t str>) -> Self {
        let cells = cells.into_iter().map(Cell::new).collect();
        Self { line, cells, follows_blank_line: false, rule_above: None, rule_below: None }
    }

    pub(super) fn is_between_rules(&self) -> bool {
        self.rule_above.is_some() && self.rule_below.is_some()
    }

    /// The cell at one end. A row that has lost all its cells has a blank one there.
    pub(super) fn end(&self, side: Side) -> Cell<'t> {
        let cell = if side == Side::Left { self.cells.first() } else { self.cells.last() };
        cell.copied().unwrap_or(Cell::new(&self.line[..0]))
    }

    /// The columns, counted in characters, that `part` of the line takes up.
    pub(super) fn columns_of(&self, part: &str) -> std::ops::Range<usize> {
        let offset = part.as_ptr().addr() - self.line.as_ptr().addr();
        let start = self.line[..offset].chars().count();
        start..start + part.chars().count()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

/// What stands between the cells of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    /// Any run of white space, or nothing at all. No cell can be blank.
    Spaces,
    /// One tab, as in a copy from a spreadsheet.
    Tabs,
    /// A comma or a semicolon.
    Delimiter(u8),
    /// An upright line. Only these can also frame the grid.
    Bars,
}

pub(super) struct Table<'t> {
    pub rows: Vec<Row<'t>>,
    pub separator: Separator,
    /// Whether nothing has been set aside so far, so that the text may be a plain diagram.
    pub is_plain: bool,
    /// Whether the rows are on lines of their own, and not separated by slashes or semicolons.
    pub has_lines: bool,
    /// Whether a frame has been removed from both sides.
    pub was_framed: bool,
    /// The side that rank labels have been removed from, if any have.
    pub ranks_side: Option<Side>,
    pub warnings: Vec<Remark<'t>>,
}

impl<'t> Table<'t> {
    pub fn new(rows: Vec<Row<'t>>, separator: Separator) -> Self {
        Self {
            rows,
            separator,
            is_plain: separator == Separator::Spaces,
            has_lines: true,
            was_framed: false,
            ranks_side: None,
            warnings: Vec::new(),
        }
    }

    /// The first or the last cell of each row.
    pub fn column(&self, side: Side) -> impl Iterator<Item = Cell<'t>> + Clone {
        self.rows.iter().map(move |row| row.end(side))
    }

    pub fn remove_column(&mut self, side: Side) {
        for row in self.rows.iter_mut().filter(|row| !row.cells.is_empty()) {
            row.cells.remove(if side == Side::Left { 0 } else { row.cells.len() - 1 });
        }
        self.is_plain = false;
    }

    pub fn remove_row(&mut self, index: usize) -> Row<'t> {
        self.is_plain = false;
        self.rows.remove(index)
    }

    pub fn warn(&mut self, place: &'t str, message: impl Into<String>, help: impl Into<Help>) {
        self.warnings.push(Remark::new(place, message, help));
    }
}
