//! Sets aside the file and rank labels on a grid's rim, and turns the grid the way that they say.
//!
//! Letters can only be labels. Numbers can also be pieces, so they are taken for labels without a
//! warning only where the layout sets them apart: outside a frame, or beside file labels.

use itertools::Itertools;

use super::table::{BARS, Cell, Remark, Row, Separator, Side, Table};
use crate::board::file_name;
use crate::number::counted;
use crate::read::built_in::is_number;
use crate::read::legend::Legend;

/// The order of labels, as they are read from left to right or from top to bottom.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LabelOrder {
    Up,
    Down,
}

impl LabelOrder {
    /// Which way the numbers count, if they go up from 0 or 1, or down to that.
    pub fn of<'t>(words: impl Iterator<Item = &'t str>) -> Option<Self> {
        let number = |word: &str| if is_number(word) { word.parse().ok() } else { None };
        let numbers: Vec<usize> = words.map(number).collect::<Option<_>>()?;
        let least = *numbers.iter().min().filter(|&&least| least <= 1)?;
        let run = least..least + numbers.len();
        if numbers.iter().copied().eq(run.clone().rev()) {
            return Some(Self::Down);
        }
        numbers.into_iter().eq(run).then_some(Self::Up)
    }

    /// Which way the letters go, if they begin or end with `a`.
    fn of_letters(words: &[&str]) -> Option<Self> {
        let is_alphabet = |words: &mut dyn Iterator<Item = &&str>| {
            words.zip(1..).all(|(word, file)| word.eq_ignore_ascii_case(&file_name(file)))
        };
        if is_alphabet(&mut words.iter().rev()) {
            return Some(Self::Down);
        }
        is_alphabet(&mut words.iter()).then_some(Self::Up)
    }
}

/// A row of file labels, such as `a b c`, that has been taken out of the table.
pub(super) struct FileLabels<'t> {
    row: Row<'t>,
    labels: Vec<&'t str>,
    order: LabelOrder,
}

fn words<'t>(row: &Row<'t>) -> Vec<&'t str> {
    row.cells.iter().flat_map(|cell| cell.text().split_whitespace()).collect()
}

/// Takes the file labels from the last row, the first, or both.
pub(super) fn take_files<'t>(table: &mut Table<'t>, legend: &Legend) -> Option<FileLabels<'t>> {
    let mut found: Option<FileLabels<'t>> = None;
    for is_top in [false, true] {
        let Some(last) = table.rows.len().checked_sub(1).filter(|&last| last > 0) else { break };
        let index = if is_top { 0 } else { last };
        let labels =
            file_letters(&table.rows[index], legend).or_else(|| file_numbers(table, index, legend));
        if let Some((labels, order)) = labels
            && found.as_ref().is_none_or(|found| found.labels == labels)
        {
            found = Some(FileLabels { row: table.remove_row(index), labels, order });
        }
    }
    found
}

/// The labels in `row`, if it holds the alphabet from `a` on, forwards or backwards.
fn file_letters<'t>(row: &Row<'t>, legend: &Legend) -> Option<(Vec<&'t str>, LabelOrder)> {
    let labels = match words(row)[..] {
        [word] if !legend.mentions(word) => word.split_inclusive(|_| true).collect(),
        ref words => words.to_vec(),
    };
    let is_symbol = |label: &&str| label.eq_ignore_ascii_case("a") && legend.mentions(label);
    let order = LabelOrder::of_letters(&labels)?;
    (labels.len() > 1 && !labels.iter().any(is_symbol)).then_some((labels, order))
}

/// The labels in the row with this index, if it holds consecutive numbers and is unlike the other
/// rows, because those begin with rank labels or are drawn in boxes.
fn file_numbers<'t>(
    table: &Table<'t>,
    index: usize,
    legend: &Legend,
) -> Option<(Vec<&'t str>, LabelOrder)> {
    let own = &table.rows[index];
    let labels = words(own);
    if labels.len() < 2 {
        return None;
    }
    let order = LabelOrder::of(labels.iter().copied())?;
    let others = table.rows.iter().filter(|row| words(row) != labels).collect_vec();
    let width = |row: &Row<'_>| {
        let blanks = row.cells.iter().skip(1).dropping_back(1).filter(|cell| cell.is_blank());
        words(row).len() + blanks.count()
    };
    let has_blank_corner = table.separator != Separator::Spaces
        && own.cells.len() == labels.len() + 1
        && own.cells[0].is_blank();
    let is_longer =
        |row: &&Row<'_>| width(row) > labels.len() || has_blank_corner && !row.cells[0].is_blank();
    let have_ranks = others.iter().all(is_longer)
        && LabelOrder::of(others.iter().map(|row| words(row).first().copied().unwrap_or_default()))
            .is_some();
    let is_unboxed = table.separator != Separator::Spaces
        && own.cells.len() == 1
        && others.iter().any(|row| row.cells.len() > 1);
    let are_symbols = labels.iter().all(|label| legend.mentions(label));
    (have_ranks && (!are_symbols || others.len() > 2) || is_unboxed).then_some((labels, order))
}

/// Takes the rank labels that are cells of their own, from either side or both.
pub(super) fn take_ranks(table: &mut Table<'_>, files: Option<&FileLabels<'_>>, legend: &Legend) {
    if table.ranks_side.is_some() {
        return;
    }
    let Some((sides, order)) = counting_sides(table) else {
        return;
    };
    if let Some(files) = files {
        if files.leave_room_for_ranks(table) {
            remove_ranks(table, &sides, order);
        }
        return;
    }
    // Inside a frame, and in a file's plain diagram, such numbers must stay pieces, because saved
    // puzzle files rely on that.
    let is_labelled_style = match table.separator {
        Separator::Spaces | Separator::Tabs => legend.is_pasted,
        Separator::Delimiter(_) | Separator::Bars => !table.was_framed,
    };
    if is_labelled_style && could_be_ranks(table, &sides, legend) {
        warn_of_labels(table, table.rows[0].end(sides[0]), "rank", legend);
        remove_ranks(table, &sides, order);
    }
}

/// The sides, left or right, whose cells are consecutive numbers, and which way those run.
fn counting_sides(table: &Table<'_>) -> Option<(Vec<Side>, LabelOrder)> {
    let order = |side: Side| LabelOrder::of(table.column(side).map(Cell::text));
    // Labels on the right, or on both sides, must leave at least one cell in each row.
    let has_width = |width: usize| table.rows.iter().all(|row| row.cells.len() >= width);
    match (order(Side::Left), order(Side::Right)) {
        (Some(left), right) if right == Some(left) && has_width(3) => {
            Some((vec![Side::Left, Side::Right], left))
        }
        (Some(left), _) => Some((vec![Side::Left], left)),
        (None, Some(right)) if has_width(2) => Some((vec![Side::Right], right)),
        (None, _) => None,
    }
}

/// Removes the rank labels from these sides, and turns the rows so that the top rank comes first.
pub(super) fn remove_ranks(table: &mut Table<'_>, sides: &[Side], order: LabelOrder) {
    let first = table.rows[0].end(sides[0]).text();
    if first == "0" && order == LabelOrder::Up {
        table.warn(
            first,
            "the rows are numbered from the top, so the board was turned over to put row 0 at the \
             bottom",
            "to keep the board as it is drawn, leave out the row numbers",
        );
    }
    for &side in sides {
        table.remove_column(side);
    }
    if order == LabelOrder::Up {
        table.rows.reverse();
    }
    table.ranks_side = Some(sides[0]);
}

/// Whether a cell holds a number that the user has given no meaning.
fn is_bare_number(cell: Cell<'_>, legend: &Legend) -> bool {
    is_number(cell.text()) && !legend.mentions(cell.text())
}

/// Whether the numbers on these sides are unlike every other cell.
fn could_be_ranks(table: &Table<'_>, sides: &[Side], legend: &Legend) -> bool {
    let left = usize::from(sides.contains(&Side::Left));
    let has_other_numbers = |row: &Row<'_>| {
        let mut inner = row.cells.iter().skip(left).take(row.cells.len() - sides.len());
        inner.any(|&cell| is_bare_number(cell, legend))
    };
    table.rows.len() > 1
        && !legend.is_numbered
        && table.rows.iter().all(|row| row.cells.len() > 1 && !has_other_numbers(row))
        && table.column(sides[0]).any(|cell| is_bare_number(cell, legend))
}

fn warn_of_labels<'t>(table: &mut Table<'t>, first: Cell<'t>, axis: &str, legend: &Legend) {
    let place =
        if legend.is_pasted { "write a puzzle file and declare them" } else { "declare them" };
    table.warn(
        first.text(),
        format!("the numbers that begin here were read as {axis} labels, and not as pieces"),
        format!(
            "if they are knights, {place} under `[pieces]`, as in `{} = {{}}`; a board \
             with file letters, such as `a b c`, gets no warning",
            first.text()
        ),
    );
}

/// Takes numbers that are laid out just like cells, as in `3B.B` or a header `1,2,3`. They are
/// labels only in a pasted grid that has other pieces and no other numbers.
pub(super) fn take_doubtful(table: &mut Table<'_>, legend: &Legend) {
    let cells = table.rows.iter().flat_map(|row| &row.cells);
    let has_pieces = cells.map(|cell| cell.symbol()).any(|symbol| {
        !is_number(symbol) && !["", ".", "#"].contains(&symbol) && !legend.mentions(symbol)
    });
    if !(legend.is_pasted && table.has_lines && has_pieces && !legend.is_numbered) {
        return;
    }
    if let Some((sides, order)) = counting_sides(table)
        && table.ranks_side.is_none()
        && could_be_ranks(table, &sides, legend)
    {
        warn_of_labels(table, table.rows[0].end(sides[0]), "rank", legend);
        return remove_ranks(table, &sides, order);
    }
    let has_numbers = |row: &Row<'_>| row.cells.iter().any(|&cell| is_bare_number(cell, legend));
    let Ok(index) = table.rows.iter().positions(has_numbers).exactly_one() else { return };
    let cells = &table.rows[index].cells;
    let is_on_rim = index == 0 || index + 1 == table.rows.len();
    let has_same_width = table.rows.iter().all(|row| row.cells.len() == cells.len());
    if let Some(order) = LabelOrder::of(cells.iter().map(|cell| cell.text()))
        && is_on_rim
        && has_same_width
        && cells.len() > 1
    {
        let header = table.remove_row(index);
        warn_of_labels(table, header.cells[0], "file", legend);
        turn_files(table, order);
    }
}

/// Reverses each row if the file labels run backwards, as on a board seen from Black's side.
fn turn_files(table: &mut Table<'_>, order: LabelOrder) {
    if order == LabelOrder::Down {
        table.rows.iter_mut().for_each(|row| row.cells.reverse());
    }
}

impl<'t> FileLabels<'t> {
    /// Whether the column with this index has a label.
    pub fn has_label_at(&self, index: usize) -> bool {
        self.row.cells.get(index).is_some_and(|cell| !cell.is_blank())
    }

    /// Whether the rows have a column that these labels do not cover.
    fn leave_room_for_ranks(&self, table: &Table<'_>) -> bool {
        let first_label = self.row.columns_of(self.labels[0]).start;
        // Without delimiters a row may leave out its holes, so its width alone does not tell.
        let begins_in_margin = |row: &Row<'_>| {
            table.separator == Separator::Spaces
                && row.columns_of(row.end(Side::Left).text()).end <= first_label
        };
        table.rows.iter().any(|row| row.cells.len() != self.labels.len() || begins_in_margin(row))
    }

    /// Gives every row one cell for each label, from the first file on. Where a row has nothing
    /// under a label, it gets the cell that `gap` makes.
    pub fn arrange(
        &self,
        table: &mut Table<'t>,
        gap: fn(&'t str) -> Cell<'t>,
        legend: &Legend,
    ) -> Result<(), Remark<'t>> {
        // Rank labels that touch the cells, as in `3B.B`, show only once the runs are split.
        if table.rows.iter().all(|row| row.cells.len() > self.labels.len()) {
            take_ranks(table, Some(self), legend);
        }
        let ends = self.labels.iter().map(|label| self.row.columns_of(label).end).collect_vec();
        let can_leave_gaps = matches!(table.separator, Separator::Spaces | Separator::Bars);
        for row in table.rows.iter_mut().filter(|row| row.cells.len() != ends.len()) {
            let mut cells = vec![gap(&row.line[..0]); ends.len()];
            let is_boxed =
                [row.line, self.row.line].iter().any(|line| line.matches(BARS).count() > 2);
            if !can_leave_gaps || is_boxed || row.cells.len() > ends.len() {
                return Err(self.misfit(row));
            }
            for &cell in row.cells.iter().filter(|cell| !cell.is_blank()) {
                let file = ends.binary_search(&row.columns_of(cell.text()).end);
                cells[file.map_err(|_| self.misfit(row))?] = cell;
            }
            row.cells = cells;
        }
        turn_files(table, self.order);
        Ok(())
    }

    fn misfit(&self, row: &Row<'t>) -> Remark<'t> {
        let message = format!(
            "this row has {}, but {} are labelled",
            counted(row.cells.len(), "cell"),
            counted(self.labels.len(), "file")
        );
        Remark::new(row.line.trim(), message, "give each file a cell, writing `#` for a hole")
    }
}
