//! Cuts up the text between two separators where it holds several cells, as `B.B` or `B . B` does.

use itertools::Itertools;

use super::table::{Cell, Row, Separator, Table};
use crate::read::grid;
use crate::read::legend::Legend;

/// Replaces each cell that is really a run of cells by those cells. With file labels, no warning
/// about blank cells is needed, because the labels show which file each symbol is on.
pub(super) fn split(table: &mut Table<'_>, has_file_labels: bool, legend: &Legend) {
    let is_one_column = table.rows.iter().all(|row| row.cells.len() == 1);
    let is_spaced = table.separator == Separator::Spaces;
    if is_one_column && !is_spaced && !has_file_labels && split_by_columns(table, legend) {
        return;
    }
    for row in &mut table.rows {
        let is_run = |cell: &Cell<'_>| {
            !cell.text().is_empty() && (is_one_column || cell.text().contains([' ', '\t']))
        };
        let mut cells = Vec::new();
        for cell in &row.cells {
            if is_run(cell) {
                cells.extend(grid::cells(cell.text()).map(Cell::new));
            } else {
                cells.push(*cell);
            }
        }
        row.cells = cells;
    }
    if (is_spaced || is_one_column) && !has_file_labels {
        check_gaps(table, legend);
    }
}

/// Inside a frame or quotes, a space can be a blank cell, as in `|B B|` above `| W |`. Splitting at
/// spaces would move those symbols to other files. In that case this reads each character as a
/// cell, or every second one, and returns true.
fn split_by_columns(table: &mut Table<'_>, legend: &Legend) -> bool {
    let insides = table.rows.iter().map(|row| row.cells[0].padded()).collect_vec();
    let mut words = insides.iter().flat_map(|inside| inside.split_whitespace());
    let has_long_symbol = words.any(|word| word.chars().count() > 1 && legend.is_cell(word));
    let filled = |inside: &&str| inside.chars().positions(|letter| letter != ' ').collect_vec();
    let filled = insides.iter().map(filled).collect_vec();
    let Ok(width) = insides.iter().map(|inside| inside.chars().count()).all_equal_value() else {
        return false;
    };
    let is_lined_up = filled.iter().all_equal() && !filled[0].is_empty();
    if has_long_symbol || is_lined_up {
        return false;
    }
    let all_filled = filled.iter().flatten();
    let is_padded = all_filled.clone().all(|&column| column > 0 && column + 1 < width);
    let is_spaced = is_padded && width % 2 == 1 && all_filled.clone().all(|column| column % 2 == 1);
    for (row, inside) in table.rows.iter_mut().zip(&insides) {
        let letters = inside.split_inclusive(|_| true).map(Cell::new);
        row.cells =
            if is_spaced { letters.skip(1).step_by(2).collect() } else { letters.collect() };
    }
    if is_padded || all_filled.map(|column| column % 2).all_equal() {
        let cell = if is_spaced { "every second character" } else { "each character" };
        table.warn(
            insides[0],
            format!(
                "{cell} of a row was read as a cell, which gives {} files",
                table.rows[0].cells.len()
            ),
            "for another reading, write `.` or `#` in each blank cell",
        );
    }
    true
}

/// Warns if white space that was read as a mere gap may hold blank cells.
fn check_gaps(table: &mut Table<'_>, legend: &Legend) {
    let Some(first) = table.rows.first() else { return };
    // A puzzle file may be indented in any way.
    if !(legend.is_pasted || legend.has_blank()) {
        return;
    }
    let cells = table.rows.iter().flat_map(|row| &row.cells);
    let widest = cells.map(|cell| cell.text().chars().count()).max().unwrap_or(0);
    let is_spaced = table.rows.iter().any(|row| row.line.trim().contains([' ', '\t']));
    // A gap this much wider than another could hide a cell. A tab counts as this wide.
    let room_for_a_cell = widest + usize::from(is_spaced);
    let first_gaps = gaps(first, room_for_a_cell, table.has_lines).collect_vec();
    let is_shifted = |row: &&Row<'_>| {
        let gaps = gaps(row, room_for_a_cell, table.has_lines);
        gaps.zip(&first_gaps).any(|(own, &other)| own.abs_diff(other) >= room_for_a_cell)
    };
    // A wide gap in the same place in every row may be a blank file, or lie between two boards.
    let inner_gaps = first_gaps.iter().skip(usize::from(table.has_lines)).minmax().into_option();
    let has_wide_gap = inner_gaps.is_some_and(|(least, most)| most - least >= room_for_a_cell);
    // Rows of unequal width are refused, unless some are runs of cells.
    let has_equal_rows = table.rows.iter().map(|row| row.cells.len()).all_equal();
    let doubtful_row = if has_equal_rows && let Some(row) = table.rows.iter().find(is_shifted) {
        Some(row)
    } else if legend.is_pasted && has_wide_gap {
        Some(first)
    } else if legend.is_pasted && legend.has_blank() {
        table.rows.iter().find(|row| row.line.contains(' '))
    } else {
        None
    };
    if let Some(row) = doubtful_row {
        table.warn(
            row.line,
            "the white space in this grid was read as gaps between cells, and not as blank cells",
            "if any of it is a cell, write `.` there for an empty square or `#` for no square; \
             give only one board",
        );
    }
}

/// The width of the text before each of a row's cells, back to the cell before. The indentation
/// counts only if the row `has_own_line`.
fn gaps(row: &Row<'_>, tab_width: usize, has_own_line: bool) -> impl Iterator<Item = usize> {
    let offset = |text: &str| text.as_ptr().addr() - row.line.as_ptr().addr();
    let mut end = 0;
    let gaps = row.cells.iter().map(move |cell| {
        let start = offset(cell.text());
        let gap = &row.line[end..start];
        end = start + cell.text().len();
        gap.chars().map(|letter| if letter == '\t' { tab_width } else { 1 }).sum()
    });
    gaps.skip(usize::from(!has_own_line))
}
