//! Sets aside what lies outside the grid: the margins of a frame, and stray delimiters.

use itertools::Itertools;

use super::labels::{FileLabels, LabelOrder, remove_ranks};
use super::split::{is_bar, without_emphasis};
use super::table::{Cell, MAX_BYTES, Row, Side, Table};
use crate::read::legend::Legend;

/// Lines up the boxes of a grid with bars, and removes the margins outside its frame.
pub(super) fn remove_frame(table: &mut Table<'_>, legend: &Legend) {
    line_up_boxes(table, legend);
    // A framed row has a margin on each side, and at least one cell between them.
    if table.rows.iter().any(|row| row.cells.len() < 3) {
        return;
    }
    let is_blank = |side: Side| table.column(side).all(Cell::is_blank);
    let ranks = |side: Side| LabelOrder::of(table.column(side).map(Cell::text));
    match (is_blank(Side::Left), is_blank(Side::Right)) {
        (true, true) => {
            check_outer_blanks(table, &[Side::Left, Side::Right], legend);
            table.remove_column(Side::Left);
            table.remove_column(Side::Right);
        }
        (false, false) => return,
        // One margin is blank, so the other is a margin only if it holds the rank labels.
        (is_left_blank, _) => {
            let (blank, other) =
                if is_left_blank { (Side::Left, Side::Right) } else { (Side::Right, Side::Left) };
            let Some(order) = ranks(other) else {
                return warn_of_blank_file(table, blank, legend);
            };
            check_outer_blanks(table, &[blank], legend);
            table.remove_column(blank);
            remove_ranks(table, &[other], order);
        }
    }
    table.was_framed = true;
}

/// Warns if the margins are as wide as cells, as they are in a grid with no frame.
fn check_outer_blanks(table: &mut Table<'_>, sides: &[Side], legend: &Legend) {
    let is_wide = |&side: &Side| table.column(side).all(|cell| !cell.padded().is_empty());
    // Spaces on the left alone are only indentation.
    if legend.has_blank()
        && !table.rows.is_empty()
        && sides.contains(&Side::Right)
        && sides.iter().all(is_wide)
    {
        table.warn(
            table.rows[0].line,
            "the first and last bars were read as a frame, with no cells outside it",
            "if the blanks outside them are cells, put a bar before and after each row",
        );
    }
}

/// A blank file on one side is kept. If blanks have no meaning, it is refused later.
fn warn_of_blank_file(table: &mut Table<'_>, side: Side, legend: &Legend) {
    if legend.has_blank() && !table.rows.is_empty() {
        let end = if side == Side::Left { "start" } else { "end" };
        table.warn(
            table.rows[0].end(side).padded(),
            format!("the blank at the {end} of every row was read as a file of the board"),
            format!("if there is no such file, remove the separator at the {end} of each row"),
        );
    }
}

/// An irregular board may be drawn with boxes only where it has squares. Its rows then differ in
/// their bars, but the bars stand in shared columns.
fn line_up_boxes(table: &mut Table<'_>, legend: &Legend) {
    let bars =
        |row: &Row<'_>| row.line.chars().positions(|letter| is_bar(letter, legend)).collect_vec();
    let own_bars = table.rows.iter().map(bars).collect_vec();
    let all_bars = own_bars.iter().flatten().copied().sorted_unstable().dedup().collect_vec();
    if own_bars.iter().all_equal() || all_bars.len() * table.rows.len() > MAX_BYTES {
        return;
    }
    let boxes =
        table.rows.iter().zip(&own_bars).map(|(row, own)| boxes(row, own, &all_bars, legend));
    let Some(boxes) = boxes.collect::<Option<Vec<_>>>() else { return };
    let is_ruled = table.rows.iter().all(Row::is_between_rules);
    let fits_outline = is_ruled && !boxes.iter().any(|boxes| boxes.has_unsure_box);
    let is_unsure = |boxes: &Boxes<'_>| {
        boxes.has_unsure_hole || !fits_outline && boxes.cells.iter().any(|cell| cell.is_hole())
    };
    let unsure_row = table.rows.iter().zip(&boxes).find(|(_, boxes)| is_unsure(boxes));
    let unsure_line = unsure_row.map(|(row, _)| row.line.trim());
    match unsure_line {
        // Rows with equally many cells need no holes, and may only be indented unevenly.
        Some(line) if own_bars.iter().map(Vec::len).all_equal() => {
            if table.has_lines && legend.is_pasted {
                table.warn(
                    line,
                    "the rows are indented unevenly, but were read as starting on the same file",
                    "if the gaps are holes, draw a box with `#` in it for each",
                );
            }
            return;
        }
        Some(line) => table.warn(
            line,
            "this row has fewer boxes than the board has files, so it was read with a hole",
            "add the missing cell or bar; if it is a hole, draw a box with `#` in it",
        ),
        None => {}
    }
    for (row, boxes) in table.rows.iter_mut().zip(boxes) {
        row.cells = boxes.cells;
    }
}

/// One row, cut at every column in which some row has a bar.
struct Boxes<'t> {
    /// The left margin, a cell between each two columns of bars, and the right margin.
    cells: Vec<Cell<'t>>,
    /// Whether it has a hole that the outline of the rules does not show.
    has_unsure_hole: bool,
    /// Whether it has a box outside that outline.
    has_unsure_box: bool,
}

/// Cuts a row at `all` the columns where any row has a bar. The row's `own` bars are among those.
/// Returns `None` if that would cut through its text.
fn boxes<'t>(row: &Row<'t>, own: &[usize], all: &[usize], legend: &Legend) -> Option<Boxes<'t>> {
    let line = row.line;
    let offsets = line.char_indices().map(|(offset, _)| offset).collect_vec();
    let offset = |column: usize| offsets.get(column).copied().unwrap_or(line.len());
    let has_bar = |column: usize| own.binary_search(&column).is_ok();
    let rules = [row.rule_above, row.rule_below]
        .into_iter()
        .flatten()
        .map(|rule| rule.chars().collect_vec())
        .collect_vec();
    let is_outside_rule = |column: usize| {
        rules.iter().any(|rule| rule.get(column).is_none_or(|letter| letter.is_whitespace()))
    };
    if own.is_empty() {
        return None;
    }
    let cells = vec![Cell::new(&line[..offset(*all.first()?)])];
    let mut boxes = Boxes { cells, has_unsure_hole: false, has_unsure_box: false };
    for (&left, &right) in all.iter().tuple_windows() {
        let inside = &line[offset(left + 1)..offset(right)];
        if has_bar(left) && has_bar(right) {
            boxes.cells.push(Cell::new(without_emphasis(inside, legend)));
            boxes.has_unsure_box |= is_outside_rule(left.midpoint(right));
        } else if line[offset(left + usize::from(has_bar(left)))..offset(right)].trim().is_empty() {
            boxes.cells.push(Cell::hole(inside));
            boxes.has_unsure_hole |= !is_outside_rule(left.midpoint(right));
        } else {
            return None;
        }
    }
    let last = *all.last()?;
    boxes.cells.push(Cell::new(&line[offset(last + usize::from(has_bar(last)))..]));
    Some(boxes)
}

/// Removes the delimiter that a program which prints cells in a loop leaves after each row, or
/// after each but the last.
pub(super) fn remove_trailing_delimiters(table: &mut Table<'_>, legend: &Legend) {
    let Some((last, others)) = table.rows.split_last_mut() else { return };
    let ends_blank = |row: &Row<'_>| row.cells.len() > 1 && row.end(Side::Right).is_blank();
    if !others.iter().all(ends_blank) {
        return;
    }
    let is_last_shorter =
        !others.is_empty() && others.iter().all(|row| row.cells.len() == last.cells.len() + 1);
    if is_last_shorter {
        let last_line = last.line.trim();
        for row in others {
            row.cells.pop();
        }
        if legend.has_blank() {
            table.warn(
                last_line,
                "this row is shorter, so the separators that end the other rows were not read as \
                 blank cells",
                "if they are cells, end this row with a separator too",
            );
        }
    } else if ends_blank(last) && legend.has_blank() {
        warn_of_blank_file(table, Side::Right, legend);
    } else if ends_blank(last) {
        table.remove_column(Side::Right);
    }
}

/// Removes the blank columns that come from tabs typed to indent a grid or to widen it. It also
/// fills up short rows, because editors drop the tabs that end a line.
pub(super) fn remove_stray_tabs(
    table: &mut Table<'_>,
    labels: Option<&FileLabels<'_>>,
    legend: &Legend,
) {
    let width = table.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if width * table.rows.len() > MAX_BYTES {
        return;
    }
    let is_blank = |file: usize| {
        table.rows.iter().all(|row| row.cells.get(file).is_none_or(|cell| cell.is_blank()))
    };
    let blank_files = (0..width).map(is_blank).collect_vec();
    let first = blank_files.iter().position(|&is_blank| !is_blank).unwrap_or(0);
    let last = blank_files.iter().rposition(|&is_blank| !is_blank).unwrap_or(width);
    let is_stray = |file: usize| {
        let is_outside = !(first..=last).contains(&file);
        let could_be_file = match labels {
            Some(labels) => labels.has_label_at(file),
            None => legend.has_blank() && (legend.is_pasted || !is_outside),
        };
        blank_files[file] && !could_be_file
    };
    let mut short_line = None;
    for row in &mut table.rows {
        if (row.cells.len()..width).any(|file| !is_stray(file) || legend.is_pasted) {
            short_line = short_line.or(Some(row.line.trim()));
        }
        row.cells.resize(width, Cell::new(&row.line[row.line.len()..]));
        let mut files = 0..;
        row.cells.retain(|_| files.next().is_some_and(|file| !is_stray(file)));
    }
    if let Some(line) = short_line {
        table.warn(
            line,
            "this row is shorter than the others, so it was read as ending in blank cells",
            "add the missing cell, or write `.` or `#` for each blank one",
        );
    }
    if labels.is_some() {
        return;
    }
    if (0..width)
        .any(|file| is_stray(file) && (legend.has_blank() || (first..last).contains(&file)))
    {
        table.warn(
            table.rows[0].line,
            "a column with nothing but tabs in it was not read as a file of the board",
            "if it is one, write `.` or `#` in its cells",
        );
    }
    for side in [Side::Left, Side::Right] {
        if table.column(side).all(Cell::is_blank) {
            warn_of_blank_file(table, side, legend);
        }
    }
}
